"""The sides of bunkers, where the rules tell closed ones from doors, slits and open ones."""

import numpy as np
from numpy.typing import NDArray

from enfilade.crossfire.terrain import WAYS_IN, Wall
from enfilade.table.geometry import Point, bearing
from enfilade.table.layout import Feature
from enfilade.table.polygons import centroid
from enfilade.table.spots import Spot
from enfilade.table.table import Table


class Walls:
    """Each side spans a quarter of the circle round the middle of its feature."""

    def __init__(self, table: Table) -> None:
        self._walled = {
            feature.number: (centroid(feature.points), feature.facing, sides.clockwise())
            for feature in table.features
            if feature.facing is not None and (sides := table.kind(feature).sides)
        }
        self.any = bool(self._walled)

    def towards(self, feature: Feature, point: Point) -> Wall:
        middle, facing, sides = self._walled[feature.number]
        return sides[int(round(bearing(middle, point) - facing + 45, 6) % 360 // 90)]

    def between(self, inside: Spot, other: Spot) -> Wall | None:
        """The side of the first spot's bunker that the other lies beyond, if there is one."""
        feature = inside.feature
        if not feature or feature is other.feature or feature.number not in self._walled:
            return None
        return self.towards(feature, other.point)

    def parts(self, a: Spot, b: Spot) -> bool:
        """Whether a move between two spots would need a door where there is none."""
        return any(
            wall and wall not in WAYS_IN for wall in (self.between(a, b), self.between(b, a))
        )

    def bar(self, moves: NDArray[np.bool_], spots: list[Spot]) -> None:
        """Strike such moves out of a matrix."""
        for start, end in zip(*moves.nonzero(), strict=True) if self.any else ():
            moves[start, end] = not self.parts(spots[start], spots[end])
