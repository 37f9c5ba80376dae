"""The reactive fire that the odds of a move suppose: every known enemy, where it hurts most."""

from collections.abc import Hashable, Iterator

from msgspec.structs import replace

from enfilade.game import actions as do
from enfilade.game.actions import Action
from enfilade.game.advice import groups
from enfilade.game.position.state import View
from enfilade.game.referee import Game, why_not
from enfilade.game.rules import aiming, overwatch, reaction
from enfilade.scenario.model import Seat
from enfilade.table.places import members

Shot = tuple[int, list[int]]
"""How weak a watcher's best shot is, and the stops at which it can be taken."""


class Enemy:
    """He stands still through a move, so he need weigh the shots on each stretch only once."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._best: dict[Hashable, Shot | None] = {}

    def reply(self, game: Game) -> Action:
        """His answer to a pause. Each watcher waits while its shot gets no worse, for company."""
        view = game.view(self._seat)
        assert view.reaction
        shots = self._best_shots(view)
        for later in _later_stretches(game, view) if shots else ():
            for stand, (weakness, _) in self._best_shots(later).items():
                if stand in shots and weakness <= shots[stand][0]:
                    del shots[stand]
        if not shots:
            return do.HoldFire()
        stop = min(stops[-1] for _, stops in shots.values())
        ready = {stand: 1 << stop for stand, (_, stops) in shots.items() if stop in stops}
        view = replace(view, reaction=replace(view.reaction, watchers=ready))
        mover = reaction.mover_at(view, stop)
        volleys = [groups.largest_volley(view, view.own[lead], mover) for lead in ready]
        stands, commander = max(volleys, key=lambda volley: len(volley[0]))
        return do.React(stands, stop, commander)

    def _best_shots(self, view: View) -> dict[int, Shot]:
        assert view.reaction
        stretch = view.reaction.mover, tuple(view.reaction.stops), view.reaction.charging
        found = {}
        for stand, mask in view.reaction.watchers.items():
            if (key := (stretch, stand, mask)) not in self._best:
                self._best[key] = _best_shot(view, stand)
            if best := self._best[key]:
                found[stand] = best
        return found


def stops_for(view: View, stand: int) -> list[int]:
    """The stops at which a watcher may fire."""
    assert view.reaction
    seen = members(view.reaction.watchers[stand])
    return [stop for stop in seen if not why_not(view, do.React((stand,), stop))]


def _best_shot(view: View, stand: int) -> Shot | None:
    shots: dict[int, list[int]] = {}
    for stop in stops_for(view, stand):
        shots.setdefault(_weakness(view, stand, stop), []).append(stop)
    return min(shots.items(), default=None)


def _weakness(view: View, stand: int, stop: int) -> int:
    """A vehicle's cover, or else the fewer the faces that hit, the weaker."""
    firer, mover = view.own[stand], reaction.mover_at(view, stop)
    if mover.piece.vehicle:
        return aiming.cover(view, firer, mover)
    throw = reaction.aim(view, firer, mover).throw
    return -sum(throw.sides + 1 - need for need in throw.needs)


def _later_stretches(game: Game, view: View) -> Iterator[View]:
    """The pauses still to come in this stand's move, beyond mud, mines or wire."""
    march = game.state.march
    assert march
    for leg in march.legs[1:]:
        if leg.stops:
            watchers = overwatch.free_to_fire(game.battle, game.state, march, leg.stops)
            offered = overwatch.reaction_to(march, leg.stops, watchers, leg is march.legs[-1])
            yield replace(view, reaction=offered)
