"""Where a stand comes to rest, when it has stopped somewhere that it did not choose.

The enemy watches it happen, so only revealed stands and known obstacles have any say.
"""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from enfilade.game.events import Dismounted, Moved
from enfilade.game.position.pieces import OTHER
from enfilade.game.position.state import Unit
from enfilade.game.position.turn import Turn
from enfilade.game.rules.moves import why_no_room
from enfilade.table.geometry import Point, ahead, rounded
from enfilade.table.spots import Spot

_NUDGES = tuple(product([quarter / 4 for quarter in range(1, 11)], range(180, 540, 45)))
"""Stand widths, and degrees from the way that its side faces: the least first, and backwards."""
_HAIR = 0.01


def settle(turn: Turn, unit: Unit) -> Unit:
    """Nudge a stand off any other, and out of a structure that is full or held against it."""
    while True:
        flush_out(turn, unit)
        if _has_room(turn, unit, unit.spot) or not (spot := _nearest_room(turn, unit)):
            return unit
        turn.events.append(Moved(unit.piece.id, unit.spot.point, spot.point, unit.facing, True))
        unit = turn.put(replace(unit, spot=spot))


def settle_survivors(turn: Turn) -> None:
    """Spread out the passengers who have just got clear of a lost carrier."""
    for event in [event for event in turn.events if isinstance(event, Dismounted)]:
        units = turn.state.forces[turn.battle.pieces[event.stand].seat].units
        if event.vehicle not in units and event.stand in units:
            settle(turn, units[event.stand])


def flush_out(turn: Turn, unit: Unit, met: tuple[int, ...] = ()) -> None:
    """Reveal the enemies that a stand has `met` or is on top of, or whose feature it is in."""
    enemy, here = turn.state.forces[OTHER[unit.piece.seat]], unit.spot
    for stand, other in enemy.units.items() if len(enemy.units) > len(enemy.shown) else ():
        if other.hidden and (
            stand in met
            or (here.feature and other.spot.feature is here.feature)
            or _on_top(turn, here, other)
        ):
            turn.reveal(other)


def _on_top(turn: Turn, spot: Spot, enemy: Unit) -> bool:
    """A charger may be nearer than a stand width to an enemy, with a wall between them."""
    near = abs(enemy.spot.z - spot.z) < turn.battle.contact - _HAIR
    return near and enemy.spot.structure is spot.structure


def _has_room(turn: Turn, unit: Unit, spot: Spot) -> bool:
    seat = unit.piece.seat
    view, friends = turn.view(seat), turn.state.forces[seat].shown
    return not (
        why_no_room(view, unit, spot, friends)
        or any(_on_top(turn, spot, enemy) for enemy in view.enemy.values())
    )


def _nearest_room(turn: Turn, unit: Unit) -> Spot | None:
    """On the same ground if there is room there, so that it neither gains cover nor loses it."""
    elsewhere = None
    for spot in _within_a_nudge(turn, unit):
        if _has_room(turn, unit, spot):
            if spot.areas == unit.spot.areas:
                return spot
            elsewhere = elsewhere or spot
    return elsewhere


def _within_a_nudge(turn: Turn, unit: Unit) -> Iterator[Spot]:
    battle, here, seat = turn.battle, unit.spot, unit.piece.seat
    facing, friends = battle.scenario.side(seat).facing, turn.state.forces[seat].shown.values()
    near = [u.spot.z for u in friends if u is not unit and abs(u.spot.z - here.z) < battle.width]
    for widths, degrees in _NUDGES:
        point = rounded(ahead(here.point, facing + degrees, widths * battle.width))
        # Most are ruled out by the friend that it is on, which is quick to see.
        if all(abs(complex(*point) - z) >= battle.contact for z in near) and _is_open(
            turn, unit, point
        ):
            spot = battle.spot(point)
            if spot.structure in (None, here.structure):
                yield spot


def _is_open(turn: Turn, unit: Unit, point: Point) -> bool:
    """Whether the way to a point crosses no line, and no edge of known mines or wire."""
    battle, start = turn.battle, unit.spot.point
    table, (ours, theirs) = battle.table, turn.state.forces.values()
    return (
        table.holds(point)
        and not table.stop(start, point, unit.piece.vehicle is not None).feature
        and not any(table.kind(feature).linear for feature in table.crossed(start, point))
        and all(
            battle.shape(section.outline).span(start, point) in (None, (0, 1))
            for section in ours.sections
            if section in theirs.sections
        )
    )
