"""The corrections that a player may mean by pointing at a stand, and then at another or a point."""

from collections.abc import Iterator

from msgspec import Struct

from enfilade.crossfire.terms import Status
from enfilade.game import Stand, View, why_not
from enfilade.game import actions as do
from enfilade.game.rules import reaction, sight
from enfilade.inputs.errors import IllegalActionError
from enfilade.inputs.words import sentence
from enfilade.table.geometry import rounded
from enfilade.web.games.planning.gestures import Gesture
from enfilade.web.games.showing.instructions import where
from enfilade.web.games.showing.journal import Journal


class Corrections(Struct, frozen=True):
    title: str
    """What the map says now."""
    choices: list[tuple[str, do.Correction]]
    refusals: list[str]


def corrections(view: View, gesture: Gesture) -> Corrections:
    stand = _known(view, gesture.stands[0] if gesture.stands else None)
    name = Journal(view.battle, view.seat).name
    found: list[tuple[str, do.Correction]]
    if gesture.target is not None:
        other = _known(view, gesture.target)
        seen = sight.sees(view, stand.spot, other.spot)
        title = f"{name(stand.id)} {'can' if seen else 'cannot'} see {name(other.id)}"
        found = list(_of_line(view, stand, other, seen))
    elif gesture.at:
        title = f"shift {name(stand.id)} to {where(view.battle, [gesture.at])}"
        found = [("Shift it there", do.Shift(stand.id, rounded(gesture.at)))]
    else:
        title = f"{name(stand.id)} is {stand.status.name.lower()}"
        title += ". To be hit will reveal it" * stand.hidden
        others = (each for each in Status if each is not stand.status or stand.stuck)
        found = [(each.name.title(), do.SetStatus(stand.id, each)) for each in others]
    judged = [(label, action, why_not(view, action)) for label, action in found]
    return Corrections(
        sentence(f"{title}."),
        [(label, action) for label, action, refusal in judged if not refusal],
        list(dict.fromkeys(sentence(refusal) for _, _, refusal in judged if refusal)),
    )


def _known(view: View, stand_id: int | None) -> Stand:
    """A moving enemy is taken as it will be at the end of its stretch."""
    if view.reaction and view.reaction.mover == stand_id:
        return reaction.mover_at(view, len(view.reaction.stops) - 1)
    if stand_id is None or not (stand := view.own.get(stand_id) or view.enemy.get(stand_id)):
        raise IllegalActionError("no such stand is in view.")
    return stand


def _of_line(view: View, a: Stand, b: Stand, seen: bool) -> Iterator[tuple[str, do.Correction]]:
    # Along a move, the map may say one thing at the end and another on the way.
    moving = view.reaction is not None and view.reaction.mover in (a.id, b.id)
    for sees in (True, False):
        if moving or sees != seen:
            yield (
                f"They {'can' if sees else 'cannot'} see each other",
                do.SetSight((a.id,), b.id, sees),
            )
    for firer, target in ((a, b), (b, a)) if a.seat != b.seat else ():
        whose = "Yours" if target.seat == view.seat else "The enemy"
        for cover in (True, False):
            if moving or cover != bool(sight.cover(view, firer, target)):
                label = f"{whose} has {'no ' * (not cover)}cover"
                yield label, do.SetCover((firer.id,), target.id, cover)
