"""Who has a shot at a mover, and so whether a move must pause for the enemy to decide."""

from collections.abc import Iterable
from itertools import compress, starmap
from operator import attrgetter

import numpy as np
from msgspec.structs import replace

from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game.position.battle import Battle
from enfilade.game.position.pieces import OTHER
from enfilade.game.position.state import March, Reaction, Unit, View
from enfilade.game.position.turn import Turn
from enfilade.game.rules.aiming import can_hurt, why_no_shot, why_obstructed
from enfilade.game.rules.sight import overlooked_by, smoked
from enfilade.table.geometry import Point

_WHERE = attrgetter("spot.z")


def offer(turn: Turn, march: March, stops: list[Point]) -> bool:
    """Put the chance of reactive fire to the enemy, if he has one or might have."""
    assert march.move
    state = turn.state
    mover, seat = turn.unit(march.move.stand), OTHER[state.phasing]
    enemy, busy = state.forces[seat], state.no_fire + march.fired
    watchers = {}
    # An enemy who cannot see where a retreat ends has the feature between them all the way.
    least = 1 << len(stops) - 1 if march.retreat else 1
    for unit, mask in overlooking(turn.battle, enemy.units.values(), mover, stops):
        if mask >= least and unit.piece.id not in busy and can_hurt(unit, mover):
            watchers[unit.piece.id] = mask
    if watchers and not _any_shot(turn.view(seat), mover, stops, watchers):
        watchers = {}
    # Pausing only when a hidden stand could fire would give it away.
    if watchers or (state.discreet and len(enemy.units) > len(enemy.shown)):
        charging = march.target if len(march.legs) == 1 and not march.meets else None
        state.reaction = Reaction(mover.piece.id, stops, watchers, charging)
        return True
    return False


def overlooking(
    battle: Battle, enemies: Iterable[Unit], mover: Unit, stops: list[Point]
) -> list[tuple[Unit, int]]:
    """The armed enemies that terrain lets see any of the stops, each with a mask of those."""
    armed = [unit for unit in enemies if unit.piece.armed and unit.status is not SUPPRESSED]
    if stops == [mover.spot.point]:
        return [(unit, 1) for unit in overlooked_by(battle, mover.spot, armed)]
    if not armed:
        return []
    path = np.fromiter(starmap(complex, stops), complex)
    masks = battle.table.watch(path, np.fromiter(map(_WHERE, armed), complex))
    return list(compress(zip(armed, masks, strict=True), masks)) if any(masks) else []


def _any_shot(view: View, mover: Unit, stops: list[Point], watchers: dict[int, int]) -> bool:
    for stand, mask in watchers.items():
        firer = view.own[stand]
        while mask:
            mask ^= 1 << (stop := mask.bit_length() - 1)
            if has_shot(view, firer, mover, stops[stop]):
                return True
    return False


def has_shot(view: View, firer: Unit, mover: Unit, stop: Point) -> bool:
    """Whether a watcher has a shot at a stop that terrain lets it see."""
    if mover.piece.vehicle:
        return not why_no_shot(view, firer, replace(mover, spot=view.battle.spot(stop)))
    if view.smoke and smoked(view.smoke, firer.spot.z, complex(*stop)):
        return False
    return not why_obstructed(view, firer, stop, "")
