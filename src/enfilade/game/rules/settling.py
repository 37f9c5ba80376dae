"""Where a stand comes to rest, when it has stopped somewhere that it did not choose.

Its owner places it, so his own hidden stands have a say, but no secret of the enemy's does.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, product, repeat
from math import ceil

from msgspec.structs import replace

from enfilade.crossfire.hidden import found_in
from enfilade.game.events import Dismounted, Moved
from enfilade.game.position.battle import Battle
from enfilade.game.position.profiles import Profile
from enfilade.game.position.ruling import Ruling
from enfilade.game.position.state import Stand, View
from enfilade.game.rules.moves import Friends, why_no_room
from enfilade.scenario.model import OTHER
from enfilade.table.geometry import Point, ahead, along, bearing, distance, rounded
from enfilade.table.layout import Feature
from enfilade.table.spots import Spot

_WIDTHS = [n / 4 for n in range(1, 11)]
_AROUND = tuple(product(_WIDTHS, (0, 45, -45, 90, -90, 135, -135, 180)))
"""Stand widths, and degrees from the way back: the least of each first."""
_BETWEEN = tuple(product(_WIDTHS, [degrees for degrees in range(15, 360, 15) if degrees % 45]))
"""Further ways, for a crowd in a narrow place such as the edge of a minefield."""
_FURTHEST = 12
"""Stand widths within which a last resort is looked for. That is room for the largest force."""
_HAIR = 0.01


def settle(ruling: Ruling, stand: Stand, came_from: Point | None = None) -> Stand:
    """Nudge a stand off any other, and out of a structure that is full or held against it."""
    flush_out(ruling, stand)
    view = ruling.view(stand.seat)
    friends = view.own
    if _has_room(view, stand, stand.spot, friends):
        return stand
    start = came_from or stand.spot.point
    near = (
        spot
        for spot in _nudges(view.battle, stand, start, friends)
        if _has_room(view, stand, spot, friends) and _is_open(ruling, stand, spot.point)
    )
    far = (s for s in _last_resorts(ruling, stand, start) if _has_room(view, stand, s, friends))
    if not (spot := next(chain(near, far), None)):
        return stand
    stand, shape = ruling.reveal(stand), view.battle.shape
    ruling.events.append(Moved(stand.id, stand.spot.point, spot.point, stand.facing, "nudge"))
    stays = [stay for stay in stand.mines if shape(stay.section.outline).contains(spot.point)]
    # It may have come up against a hidden enemy there.
    return settle(ruling, ruling.put(replace(stand, spot=spot, mines=tuple(stays))), came_from)


def settle_survivors(ruling: Ruling) -> None:
    """Spread out the passengers who have just got clear of a lost carrier."""
    for event in [event for event in ruling.events if isinstance(event, Dismounted)]:
        stands = ruling.state.forces[ruling.battle.profiles[event.stand].seat].stands
        if event.vehicle not in stands and event.stand in stands:
            settle(ruling, stands[event.stand])


def settle_shifted(ruling: Ruling) -> None:
    """A shift finds no hidden stand, so one that took its place gives way once both are seen."""
    for stand_id in ruling.state.shifted:
        seat = ruling.battle.profiles[stand_id].seat
        shown = ruling.state.forces[seat].shown
        if (stand := shown.get(stand_id)) and not _has_room(
            ruling.view(seat), stand, stand.spot, shown
        ):
            settle(ruling, stand)


def flush_out(ruling: Ruling, stand: Stand, met: tuple[int, ...] = ()) -> None:
    """Reveal the enemies that a stand has `met` or is on top of, or whose feature it is in."""
    enemy, here = ruling.state.forces[OTHER[stand.seat]], stand.spot
    if len(enemy.stands) > len(enemy.shown):
        hiding = [other for other in enemy.stands.values() if other.hidden]
        under = _under(ruling.battle, here, hiding)
        inside = found_in(here.feature, {other.id: other.spot.feature for other in hiding})
        for other in hiding:
            if other.id in inside or other.id in met or other in under:
                ruling.reveal(other)


def _under(battle: Battle, spot: Spot, enemies: Iterable[Stand]) -> list[Stand]:
    """A charger may be nearer than a stand width to an enemy, with a wall between them."""
    here, near = spot.z, battle.contact - _HAIR
    return [
        each
        for each in enemies
        if abs(each.spot.z - here) < near and each.spot.structure is spot.structure
    ]


def _has_room(view: View, stand: Stand, spot: Spot, friends: Friends) -> bool:
    return not (
        why_no_room(view, stand, spot, friends) or _under(view.battle, spot, view.enemy.values())
    )


def _nudges(battle: Battle, stand: Stand, came_from: Point, friends: Friends) -> Iterator[Spot]:
    """Best first: on the same ground and no further on, back the way that it came, or anywhere."""
    here, width = stand.spot, battle.width
    come = distance(came_from, here.point)
    back = bearing(here.point, came_from) if come else stand.facing + 180
    near = [each.spot.point for each in friends.values() if abs(each.spot.z - here.z) < 2 * width]
    near.remove(here.point)

    def reached(ways: Iterable[tuple[float, int]]) -> Iterator[Spot]:
        for widths, degrees in ways:
            point = ahead(here.point, back + degrees, widths * width)
            # Most are ruled out by a friend close by, which is quick to see.
            if min(map(distance, repeat(point), near), default=width) > battle.contact - _HAIR:
                spot = battle.spot(rounded(point))
                if all(area in here.areas for area in spot.areas):
                    yield spot

    for spot in reached(_AROUND):
        no_further = distance(came_from, spot.point) < come + width / 2
        if no_further and (spot.areas, spot.touching) == (here.areas, here.touching):
            yield spot
    yield from reached((pace / 4, 0) for pace in range(1, int(4 * come / width) + 1))
    yield from reached(_AROUND + _BETWEEN)


def _last_resorts(ruling: Ruling, stand: Stand, came_from: Point) -> Iterator[Spot]:
    """For a stand that is hemmed in: back out of the mines, wire or feature that it came into,
    or further afield, or at last across whatever is in the way."""
    battle, here = ruling.battle, stand.spot.point
    paces = ceil(4 * distance(here, came_from) / battle.width)
    way_back = (rounded(along(here, came_from, (pace + 1) / paces)) for pace in range(paces))
    rings = [
        rounded(ahead(here, stand.facing + 180 + degrees, halves * battle.width / 2))
        for halves, degrees in product(range(1, 2 * _FURTHEST + 1), range(0, 360, 15))
    ]
    reached = (point for point in rings if _is_open(ruling, stand, point))
    for point in filter(battle.table.holds, chain(way_back, reached, rings)):
        if not barred_from(battle, stand.profile, spot := battle.spot(point)):
            yield spot


def barred_from(battle: Battle, profile: Profile, spot: Spot) -> Feature | None:
    """Any terrain at a spot in which this stand may never be."""
    for feature in spot.areas:
        if battle.table.kind(feature).bars(profile.vehicle is not None):
            return feature
    return None


def _is_open(ruling: Ruling, stand: Stand, point: Point) -> bool:
    """Whether the way to a point crosses no line, and no edge of known mines or wire."""
    battle, start = ruling.battle, stand.spot.point
    table, (ours, theirs) = battle.table, ruling.state.forces.values()
    return (
        table.holds(point)
        and not table.stop(start, point, stand.profile.vehicle is not None).feature
        and not any(table.kind(feature).linear for feature in table.crossed(start, point))
        and all(
            battle.span(section.outline, start, point) in (None, (0, 1))
            for section in ours.sections
            if section in theirs.sections
        )
    )
