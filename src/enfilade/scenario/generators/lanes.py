"""Fire has no range limit, so a table must have few lines of sight from edge to edge."""

from collections.abc import Sequence

import numpy as np

from enfilade.scenario.generators.draws import tenths
from enfilade.scenario.generators.landscape import Landscape, PoorGroundError
from enfilade.table.bulk import every_pair
from enfilade.table.columns import Flags
from enfilade.table.geometry import Point, ahead, along, bearing, strip
from enfilade.table.shapes import Shapes

_MOST_CLEAR = 0.017
"""A little under the share at which a review warns."""
_SCREENS = ("Woods", "Orchard", "Field", "Boulder field", "Hill", "Contour", "Building", "Bunker")
_TRIES = 12
_MOST_HEDGES = 8


def plant_hedges(land: Landscape) -> None:
    """Across the lanes, until few are left. Raises if that cannot be done."""
    for west_to_east in (False, True):
        lanes = Lanes(land, west_to_east)
        for _ in range(_MOST_HEDGES):
            if lanes.are_few():
                break
            if hedges := lanes.hedges():
                hedge = max(hedges, key=lambda each: lanes.stopped_by(_thin(each)))
                land.put("Hedge", points=hedge)
                lanes.block(_thin(hedge))
        if not lanes.are_few():
            raise PoorGroundError


class Lanes:
    """The lines between two opposite edges, an inch apart, that are still clear."""

    def __init__(self, land: Landscape, west_to_east: bool) -> None:
        self._land = land
        marks = np.arange(2.0, (land.depth if west_to_east else land.width) - 1)
        near = marks * (1j if west_to_east else 1 + 0j)
        far = near + (land.width if west_to_east else land.depth * 1j)
        self._starts, self._ends = every_pair(near, far)
        self._allowed = _MOST_CLEAR * len(self._starts)
        for kind, outline in land.areas:
            if kind in _SCREENS:
                self.block(outline)
        for hedge in land.terrain.get("hedge", ()):
            if land.is_inland(hedge["points"], margin=1):
                self.block(_thin(hedge["points"]))

    def are_few(self) -> bool:
        return len(self._starts) <= self._allowed

    def block(self, outline: Sequence[Point]) -> None:
        clear = ~self._crossing(outline)
        self._starts, self._ends = self._starts[clear], self._ends[clear]

    def stopped_by(self, outline: Sequence[Point]) -> int:
        return int(self._crossing(outline).sum())

    def _crossing(self, outline: Sequence[Point]) -> Flags:
        """Sight goes into an area, and out of one's own."""
        shape, starts, ends = Shapes([outline]), self._starts, self._ends
        return shape.meet(starts, ends) & ~shape.contain(starts) & ~shape.contain(ends)

    def hedges(self) -> list[list[Point]]:
        """Some that would fit, each across one of the lines."""
        land, found = self._land, []
        for _ in range(_TRIES):
            line = land.draws.pick(range(len(self._starts)))
            start, end = ((z.real, z.imag) for z in (self._starts[line], self._ends[line]))
            centre = along(start, end, land.draws.between(10, 90) / 100)
            heading, half = bearing(start, end) + land.draws.between(60, 120), 3.5
            while half >= 1.5:
                hedge = [tenths(ahead(centre, heading, sign * half)) for sign in (-1, 1)]
                if land.is_inland(hedge, margin=1) and land.gap(hedge) > 0.4:
                    found.append([(float(x), float(y)) for x, y in hedge])
                    break
                half -= 1
        return found


def _thin(hedge: Sequence[Point]) -> Sequence[Point]:
    return [(round(x, 3), round(y, 3)) for x, y in strip(hedge[0], hedge[1], 0.01)]
