"""What comes and goes between two points: smoke, and other stands. Terrain is the table's affair.

Points here are complex numbers, x + yj, since these loops run for every move and shot.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from math import sqrt
from typing import Any

from enfilade.game.events import Screen
from enfilade.game.position.battle import Battle
from enfilade.game.position.state import Sightline, Stand, View
from enfilade.game.rules import works
from enfilade.table.geometry import Point
from enfilade.table.pieces import Cover
from enfilade.table.spots import Spot


def sees(view: View, a: Spot, b: Spot) -> bool:
    if view.sightlines and (seen := sight_set(view.sightlines, a.point, b.point)) is not None:
        return seen
    if a.sight is not None and b.index >= 0:
        clear = a.sight >> b.index & 1 == 1
    elif b.sight is not None and a.index >= 0:
        clear = b.sight >> a.index & 1 == 1
    else:
        clear = view.battle.table.sees(a.eye, b.eye)
    return clear and not (view.smoke and smoked(view.smoke, a.z, b.z))


def sight_set(sightlines: Sequence[Sightline], a: Point, b: Point) -> bool | None:
    """Whether the players have found that two points see each other, if they have looked."""
    found = (each.seen for each in reversed(sightlines) if {each.start, each.end} == {a, b})
    return next((seen for seen in found if seen is not None), None)


def granted(view: View) -> list[tuple[Stand, Stand]]:
    """Each own stand and enemy that the players have found to see each other."""
    pairs = product(view.own.values(), view.enemy.values()) if view.sightlines else ()
    return [(a, b) for a, b in pairs if sight_set(view.sightlines, a.spot.point, b.spot.point)]


def why_unseen(view: View, viewer: Stand, spot: Spot, what: str) -> str | None:
    if sees(view, viewer.spot, spot):
        return None
    if sight_set(view.sightlines, viewer.spot.point, spot.point) is False:
        return f"{viewer.name} cannot see {what} on the real table."
    blocker = view.battle.table.blocker(viewer.spot.eye, spot.eye) or "smoke"
    return f"{viewer.name} cannot see {what}: {blocker} blocks the line of sight."


def in_sight(view: View, spot: Spot, stands: Iterable[Stand]) -> list[Stand]:
    """Those of `stands` that can see a spot, and so be seen from it."""
    if view.sightlines:
        return [stand for stand in stands if sees(view, stand.spot, spot)]
    found = overlooked_by(view.battle, spot, stands)
    if found and view.smoke:
        return [stand for stand in found if not smoked(view.smoke, spot.z, stand.spot.z)]
    return found


def overlooked_by(battle: Battle, spot: Spot, stands: Iterable[Stand]) -> list[Stand]:
    """Those of `stands` that terrain lets see a spot."""
    seen, sees = spot.sight or battle.places.sight_of(spot), battle.table.sees
    return [
        stand
        for stand in stands
        if (seen & bit if (bit := stand.spot.bit) else sees(stand.spot.eye, spot.eye))
    ]


def cover(view: View, firer: Stand, target: Stand) -> int:
    """The value of the target's `Cover` from this firer. Kinds of cover never add up."""
    battle = view.battle
    lying_low = target.hugging or (firer.hugging and battle.rules.movement.hugging_spoils_aim)
    if battle.walls.any and battle.walls.between(target.spot, firer.spot) == "open":
        shelter = 0
    else:
        shelter = battle.places.cover_of(firer.spot, target.spot)
    if view.works:
        shelter = max(shelter, works.shelter(battle, view.works, target))
    if view.sightlines:
        shelter = cover_set(view, firer.spot, target.spot, shelter)
    return shelter or int(lying_low)


def cover_set(view: View, firer: Spot, target: Spot, by_map: int) -> int:
    """The cover that the players have found, or else the map's."""
    for each in reversed(view.sightlines):
        if each.cover is not None and (each.start, each.end) == (firer.point, target.point):
            return max(by_map, Cover.COVER.value) if each.cover else Cover.OPEN.value
    return by_map


def smoked(smoke: Iterable[Screen], a: complex, b: complex) -> bool:
    """Whether the line from a to b meets any screen."""
    for screen in smoke:
        if meets(screen, a, b):
            return a != b
    return False


def meets(screen: Screen, a: complex, b: Any) -> Any:
    """Whether the line from a to b meets a screen. Given an array for b, it answers for each.

    They are apart if a gap shows along the screen, across it, or across the line.
    """
    start, end = complex(*screen.start), complex(*screen.end)
    long, deep = abs(end - start) / 2, screen.depth / 2
    # Turned so, the screen lies along the real axis with its middle at 0.
    turn = 2 * long / (end - start) if long else 1
    middle, half = (a + b - start - end) / 2 * turn, (b - a) / 2 * turn
    along, across = abs(half.real), abs(half.imag)
    aside = abs(middle.real * half.imag - middle.imag * half.real)
    return (
        (abs(middle.real) < long + along)
        & (abs(middle.imag) < deep + across)
        & (aside < long * across + deep * along)
    )


def in_the_way(
    a: complex, b: complex, stands: Iterable[Stand], clearance: float
) -> list[tuple[float, Stand]]:
    """The stands ahead that a line passes too near, each after how many inches it does so."""
    length = abs(b - a)
    if not length:
        return []
    # Turned so, the line runs along the real axis. Most stands are well to one side of it.
    turn = length / (b - a)
    cos, sin, aside = turn.real, turn.imag, (a * turn).imag
    left, right = aside - clearance, aside + clearance
    met = []
    for stand in stands:
        x, y = stand.spot.point
        if left < x * sin + y * cos < right:
            offset = (stand.spot.z - a) * turn
            inches = offset.real - sqrt(max(clearance**2 - offset.imag**2, 0))
            if offset.real > 0 and inches < length:
                met.append((inches, stand))
    return met


def watched(view: View) -> list[Stand]:
    """A side's stands that may be in sight of a revealed enemy: a quick sift that misses none."""
    if view.sightlines:
        return list(view.own.values())
    places, seen = view.battle.places, 0
    for enemy in view.enemy.values():
        seen |= enemy.spot.sight or places.sight_of(enemy.spot)
    if not seen:
        return []
    return [stand for stand in view.own.values() if seen & stand.spot.bit == stand.spot.bit]
