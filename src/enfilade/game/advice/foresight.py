"""What may come of an action: found from a view, by refereeing it with every fall of the dice."""

from collections import defaultdict
from collections.abc import Hashable
from fractions import Fraction

from msgspec import Struct

from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import actions as do
from enfilade.game.actions import Action
from enfilade.game.advice.imagining import branches, imagine
from enfilade.game.advice.outcomes import MISHAPS, mishap, outcome_of
from enfilade.game.advice.replies import Enemy, stops_for
from enfilade.game.events import Fired
from enfilade.game.position.pieces import OTHER
from enfilade.game.position.state import View
from enfilade.game.referee import Game, insist
from enfilade.table.geometry import Point

Chances = dict[str, Fraction]


class Outlook(Struct, frozen=True):
    """Exact odds, from what one side knows."""

    outcomes: dict[str, Fraction]
    keeps_initiative: Fraction
    """For reactive fire, the chance that the enemy has lost the initiative once it is over."""


class Threat(Struct, frozen=True):
    """The points on a mover's path at which a known enemy can fire on it."""

    mover: int
    enemy: int
    points: tuple[Point, ...]


def outlook(view: View, action: Action) -> Outlook:
    """The odds of a legal action, supposing that the enemy hides nothing.

    For a move, every known enemy that can react does so, where his dice are best and in the
    largest firegroup or crossfire. The outcome is the worst that befalls any mover.
    """
    insist(view, action)
    if view.reaction:
        return _of_reaction(view, action)
    outcomes: Chances = defaultdict(Fraction)
    kept, enemy = Fraction(0), Enemy(OTHER[view.seat])
    going = [(imagine(view), action, {"none": Fraction(1)})]
    while going:
        paused: dict[Hashable, tuple[Game, Chances]] = {}
        for game, step, so_far in going:
            for branch, share in branches(game, step).items():
                after, march = branch.game, branch.game.state.march
                for before, chance in so_far.items():
                    outcome = outcome_of(action, before, branch.events)
                    # Once the worst has happened, the rest of a move can change nothing.
                    if march and not (march.failed and outcome in ("kill", "stopped")):
                        alike = paused.setdefault(_alike(after), (after, defaultdict(Fraction)))
                        alike[1][outcome] += chance * share
                    else:
                        outcomes[outcome] += chance * share
                        kept += chance * share if _has_initiative(after, view) else 0
        going = [(game, enemy.reply(game), chances) for game, chances in paused.values()]
    return Outlook(dict(outcomes), kept)


def _of_reaction(view: View, action: Action) -> Outlook:
    """The shot alone is counted, since the rest of the enemy's move is not known."""
    assert view.reaction
    outcomes: Chances = defaultdict(Fraction)
    seized = Fraction(0)
    for branch, chance in branches(imagine(view), action).items():
        outcomes[outcome_of(action, "none", branch.events)] += chance
        shots = (event for event in branch.events if isinstance(event, Fired))
        if view.reaction.failed or any(shot.status >= SUPPRESSED for shot in shots):
            seized += chance
    return Outlook(dict(outcomes), seized)


def threats(view: View, action: Action) -> list[Threat]:
    """Where known enemies can fire on the stands that a legal action moves."""
    insist(view, action)
    found: defaultdict[tuple[int, int], list[Point]] = defaultdict(list)
    game, step = imagine(view), action
    while paused := [each for each in branches(game, step) if each.game.state.reaction]:
        luckiest = min(paused, key=lambda each: MISHAPS.index(mishap("none", each.events)))
        game, step = luckiest.game, do.HoldFire()
        theirs = game.view(OTHER[game.state.phasing])
        assert theirs.reaction
        shots = [(stop, by) for by in theirs.reaction.watchers for stop in stops_for(theirs, by)]
        for stop, enemy in sorted(shots, key=lambda shot: shot[0]):
            found[theirs.reaction.mover, enemy].append(theirs.reaction.stops[stop])
    return [Threat(mover, enemy, tuple(points)) for (mover, enemy), points in found.items()]


def _alike(game: Game) -> Hashable:
    """Paused games with the same key end alike, so a long group move needs few of them."""
    state, march = game.state, game.state.march
    assert march
    assert state.reaction
    movers = state.forces[state.phasing].units
    leaders = tuple((u.spot.point, u.status) for u in movers.values() if u.piece.kind.commands)
    mover = movers[state.reaction.mover]
    contact = tuple((stand, movers[stand].spot.point) for stand in march.in_contact)
    progress = (len(march.legs), march.failed, contact, frozenset(march.fired))
    place = (mover.piece.id, mover.spot.point, mover.mines, state.sections)
    # Who missed matters only to the moves that are still to come.
    no_fire = frozenset(state.no_fire + (() if march.queue else march.fired))
    return no_fire, progress, place, leaders, len(state.lost)


def _has_initiative(game: Game, view: View) -> bool:
    if ended := game.ended:
        return ended.winner == view.seat and ended.how not in ("time", "hold")
    return game.state.phasing == view.seat and not game.state.march
