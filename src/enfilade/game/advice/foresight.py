"""What may come of an action: found from a view, by refereeing it with every fall of the dice."""

from collections import defaultdict
from collections.abc import Hashable
from fractions import Fraction

from msgspec import Struct

from enfilade.game import actions as do
from enfilade.game import events as happened
from enfilade.game.actions import Action
from enfilade.game.advice import groups
from enfilade.game.advice.imagining import branches, imagine
from enfilade.game.events import Event
from enfilade.game.position.pieces import OTHER
from enfilade.game.position.state import View
from enfilade.game.referee import Game, why_not
from enfilade.game.rules import aiming, reaction
from enfilade.inputs.errors import IllegalActionError
from enfilade.table.geometry import Point
from enfilade.table.places import members

_EFFECTS = ("none", "pin", "suppress", "kill")
_MISHAPS = ("none", "halted", "bogged", "pin", "suppress", "mired", "kill")


class Outlook(Struct, frozen=True):
    """Exact odds, from what one side knows."""

    outcomes: dict[str, Fraction]
    keeps_initiative: Fraction
    """The chance that this side has the initiative afterwards: for reactive fire, of seizing it."""


class Threat(Struct, frozen=True):
    """The points on a mover's path at which a known enemy can fire on it."""

    mover: int
    enemy: int
    points: tuple[Point, ...]


def outlook(view: View, action: Action) -> Outlook:
    """The odds of a legal action, supposing that the enemy hides nothing.

    For a move, every known enemy that can react does so, where the mover has least cover and in
    the largest firegroup or crossfire. The outcome is the worst that befalls any mover.
    """
    if refusal := why_not(view, action):
        raise IllegalActionError(refusal)
    outcomes: defaultdict[str, Fraction] = defaultdict(Fraction)
    kept = Fraction(0)
    going = [(imagine(view), action, "none", Fraction(1))]
    while going:
        onward: dict[Hashable, tuple[Game, str, Fraction]] = {}
        for game, step, so_far, chance in going:
            for branch, share in branches(game, step).items():
                outcome, after = _outcome(action, so_far, step, branch.events), branch.game
                if after.state.reaction:
                    key = _alike(after, outcome)
                    before = onward[key][2] if key in onward else 0
                    onward[key] = (after, outcome, before + chance * share)
                else:
                    outcomes[outcome] += chance * share
                    kept += chance * share * _has_initiative(after, view)
        going = [(g, _reply(g, view), outcome, chance) for g, outcome, chance in onward.values()]
    return Outlook(dict(outcomes), kept)


def threats(view: View, action: Action) -> list[Threat]:
    """Where known enemies can fire on the stands that a legal action moves."""
    if refusal := why_not(view, action):
        raise IllegalActionError(refusal)
    found: defaultdict[tuple[int, int], list[Point]] = defaultdict(list)
    game, step = imagine(view), action
    while paused := [each for each in branches(game, step) if each.game.state.reaction]:
        luckiest = min(paused, key=lambda each: _MISHAPS.index(_mishap("none", each.events)))
        game, step = luckiest.game, do.HoldFire()
        theirs = game.view(OTHER[game.state.phasing])
        assert theirs.reaction
        for _, stop, enemy in sorted(_shots(theirs), key=lambda shot: shot[1]):
            found[theirs.reaction.mover, enemy].append(theirs.reaction.stops[stop])
    return [Threat(mover, enemy, tuple(points)) for (mover, enemy), points in found.items()]


def _shots(view: View) -> list[tuple[int, int, int]]:
    """Every single reactive shot on offer: the target's cover, the stop and the firer."""
    assert view.reaction
    return [
        (aiming.cover(view, view.own[stand], reaction.mover_at(view, stop)), stop, stand)
        for stand, mask in view.reaction.watchers.items()
        for stop in members(mask)
        if not why_not(view, do.React((stand,), stop))
    ]


def _reply(game: Game, asker: View) -> Action:
    if game.deciding == asker.seat:
        return do.HoldFire()
    view = game.view(OTHER[asker.seat])
    best: dict[int, int] = {}
    for _, stop, stand in sorted(_shots(view)):
        best.setdefault(stand, stop)
    if not best:
        return do.HoldFire()
    stop = min(best.values())
    mover = reaction.mover_at(view, stop)
    leads = [view.own[stand] for stand in best if best[stand] == stop]
    volleys = [groups.largest_volley(view, lead, mover) for lead in leads]
    stands, commander = max(volleys, key=lambda volley: len(volley[0]))
    return do.React(stands, stop, commander)


def _alike(game: Game, outcome: str) -> Hashable:
    """Paused games with the same key end alike, so a long group move needs few of them."""
    state, march = game.state, game.state.march
    assert march
    assert state.reaction
    movers = state.forces[state.phasing].units
    leaders = tuple((u.spot.point, u.status) for u in movers.values() if u.piece.kind.commands)
    mover = movers[state.reaction.mover]
    progress = (len(march.legs), march.failed, march.in_contact, frozenset(march.fired))
    place = (mover.piece.id, mover.spot.point, mover.mines, state.sections)
    # Who missed matters only to the moves that are still to come.
    no_fire = frozenset(state.no_fire + (() if march.queue else march.fired))
    return outcome, no_fire, progress, place, leaders, len(state.lost)


def _has_initiative(game: Game, view: View) -> bool:
    if ended := game.ended:
        return ended.winner == view.seat and ended.how not in ("time", "hold")
    return game.state.phasing == view.seat


def _outcome(action: Action, so_far: str, step: Action, events: list[Event]) -> str:
    """The name of what has come of `action`, now that `step` has had these events."""
    if isinstance(action, do.Assault):
        fought = [event for event in events if isinstance(event, happened.Fought)]
        return ("attacker" if fought[0].won else "defender") if fought else "stopped"
    if not isinstance(
        action, do.Fire | do.React | do.Barrage | do.Rally | do.Smoke | do.Recon | do.Clear
    ):
        return _mishap(so_far, events)
    for event in events if step is action else ():
        match event:
            case happened.Fired(status=status) | happened.Shelled(status=status):
                return _EFFECTS[status]
            case happened.TriedGoing(footing=footing):
                return footing.value.replace("free", "freed")
            case (
                happened.Rallied(success=success)
                | happened.Reconnoitred(success=success)
                | happened.Cleared(success=success)
                | happened.SmokeFired(landed=success)
            ):
                return "success" if success else "failure"
    return so_far


def _mishap(so_far: str, events: list[Event]) -> str:
    met = [so_far]
    for event in events:
        match event:
            case happened.Fired(status=status) | happened.MinesAttacked(status=status):
                met.append(_EFFECTS[status])
            case happened.TriedGoing(footing=footing):
                met.append(_GOING.get(footing.value, footing.value))
            case happened.TriedWire(success=False):
                met.append("halted")
    return max(met, key=_MISHAPS.index)


_GOING = {"free": "none", "pinned": "pin", "suppressed": "suppress"}
