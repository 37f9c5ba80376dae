"""What comes and goes between two points: smoke, and other stands. Terrain is the table's affair.

Points here are complex numbers, x + yj, since these loops run for every move and shot.
"""

from collections.abc import Iterable
from math import sqrt

from enfilade.game.events import Screen
from enfilade.game.position.battle import Battle
from enfilade.game.position.state import Unit, View
from enfilade.table.spots import Spot


def sees(view: View, a: Spot, b: Spot) -> bool:
    if a.sight is not None and b.index >= 0:
        clear = a.sight >> b.index & 1 == 1
    elif b.sight is not None and a.index >= 0:
        clear = b.sight >> a.index & 1 == 1
    else:
        clear = view.battle.table.sees(a.point, b.point)
    return clear and not (view.smoke and smoked(view.smoke, a.z, b.z))


def why_unseen(view: View, viewer: Unit, spot: Spot, what: str) -> str | None:
    if sees(view, viewer.spot, spot):
        return None
    blocker = view.battle.table.blocker(viewer.spot.point, spot.point) or "smoke"
    return f"{viewer.piece.name} cannot see {what}: {blocker} blocks the line of sight."


def in_sight(view: View, spot: Spot, units: Iterable[Unit]) -> list[Unit]:
    """Those of `units` that can see a spot, and so be seen from it."""
    found = overlooked_by(view.battle, spot, units)
    if found and view.smoke:
        return [unit for unit in found if not smoked(view.smoke, spot.z, unit.spot.z)]
    return found


def overlooked_by(battle: Battle, spot: Spot, units: Iterable[Unit]) -> list[Unit]:
    """Those of `units` that terrain lets see a spot."""
    seen, sees = spot.sight or battle.places.sight_of(spot), battle.table.sees
    return [
        unit
        for unit in units
        if (seen & bit if (bit := unit.spot.bit) else sees(unit.spot.point, spot.point))
    ]


def smoked(smoke: Iterable[Screen], a: complex, b: complex) -> bool:
    """Whether the line from a to b crosses any screen."""
    if a == b:
        return False
    for screen in smoke:
        # Seen from here, the line runs from 0 to 1 along the real axis.
        p, q = (complex(*screen.start) - a) / (b - a), (complex(*screen.end) - a) / (b - a)
        if p.imag * q.imag < 0 < p.real + (q.real - p.real) * p.imag / (p.imag - q.imag) < 1:
            return True
    return False


def in_the_way(
    a: complex, b: complex, units: Iterable[Unit], clearance: float
) -> list[tuple[float, Unit]]:
    """The stands ahead that a line passes too near, each after how many inches it does so."""
    length = abs(b - a)
    if not length:
        return []
    # Turned so, the line runs along the real axis. Most stands are well to one side of it.
    turn = length / (b - a)
    cos, sin, aside = turn.real, turn.imag, (a * turn).imag
    left, right = aside - clearance, aside + clearance
    met = []
    for unit in units:
        x, y = unit.spot.point
        if left < x * sin + y * cos < right:
            offset = (unit.spot.z - a) * turn
            inches = offset.real - sqrt(max(clearance**2 - offset.imag**2, 0))
            if offset.real > 0 and inches < length:
                met.append((inches, unit))
    return met


def watched(view: View) -> list[Unit]:
    """A side's stands that may be in sight of a revealed enemy: a quick sift that misses none."""
    places, seen = view.battle.places, 0
    for enemy in view.enemy.values():
        seen |= enemy.spot.sight or places.sight_of(enemy.spot)
    if not seen:
        return []
    return [unit for unit in view.own.values() if seen & unit.spot.bit == unit.spot.bit]
