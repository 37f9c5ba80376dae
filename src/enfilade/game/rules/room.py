"""Where a stand comes to rest, when it has stopped somewhere that it did not choose.

The enemy watches it happen, so only revealed stands and known obstacles have any say.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, product

from msgspec.structs import replace

from enfilade.game.events import Dismounted, Moved
from enfilade.game.position.pieces import OTHER
from enfilade.game.position.state import Unit
from enfilade.game.position.turn import Turn
from enfilade.game.rules.moves import why_no_room
from enfilade.table.geometry import Point, ahead, bearing, distance, rounded
from enfilade.table.spots import Spot

_AROUND = tuple(product([n / 4 for n in range(1, 11)], (0, 45, -45, 90, -90, 135, -135, 180)))
"""Stand widths, and degrees from the way back: the least of each first."""
_HAIR = 0.01


def settle(turn: Turn, unit: Unit, came_from: Point | None = None) -> Unit:
    """Nudge a stand off any other, and out of a structure that is full or held against it."""
    while True:
        flush_out(turn, unit)
        spots = chain([unit.spot], _nudges(turn, unit, came_from or unit.spot.point))
        spot = next((spot for spot in spots if _has_room(turn, unit, spot)), unit.spot)
        if spot is unit.spot:
            return unit
        turn.events.append(Moved(unit.piece.id, unit.spot.point, spot.point, unit.facing, "nudge"))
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


def _nudges(turn: Turn, unit: Unit, came_from: Point) -> Iterator[Spot]:
    """Best first: on the same ground and no further on, back the way that it came, or anywhere."""
    battle, here = turn.battle, unit.spot
    come = distance(came_from, here.point)
    back = bearing(here.point, came_from) if come else unit.facing + 180
    around = [(back + degrees, widths * battle.width) for widths, degrees in _AROUND]
    for spot in _reached(turn, unit, around):
        no_further = distance(came_from, spot.point) < come + battle.width / 2
        if no_further and (spot.areas, spot.touching) == (here.areas, here.touching):
            yield spot
    paces = (pace * battle.width / 4 for pace in range(1, int(4 * come / battle.width) + 1))
    yield from _reached(turn, unit, ((back, inches) for inches in paces))
    yield from _reached(turn, unit, around)


def _reached(turn: Turn, unit: Unit, ways: Iterable[tuple[float, float]]) -> Iterator[Spot]:
    """The spots at these bearings and distances that take a stand into no other feature."""
    battle, here = turn.battle, unit.spot
    friends = turn.state.forces[unit.piece.seat].shown.values()
    under = [
        u.spot.point for u in friends if u is not unit and abs(u.spot.z - here.z) < battle.width
    ]
    for way in ways:
        point = rounded(ahead(here.point, *way))
        # Most are ruled out by the friend that it is on, which is quick to see.
        if all(distance(point, each) >= battle.contact for each in under):
            spot = battle.spot(point)
            if all(area in here.areas for area in spot.areas) and _is_open(turn, unit, point):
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
