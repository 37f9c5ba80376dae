"""Shapes that come and go during a game, or are secret: minefields, wire and zones."""

from collections.abc import Sequence

from enfilade.crossfire.terrain import Terrain
from enfilade.table import kernel
from enfilade.table.geometry import Point, bounds
from enfilade.table.layout import STAND_WIDTH
from enfilade.table.pieces import pack


class Shape:
    """An area, tested by the same code as terrain, but apart from it."""

    def __init__(self, points: Sequence[Point], stand_width: float = STAND_WIDTH) -> None:
        self.points = tuple(points)
        self._west, self._north, self._east, self._south = bounds(points)
        self._pieces, self._corners, _ = pack([(points, Terrain())], stand_width)

    def contains(self, point: Point) -> bool:
        return self._near(point, point) and bool(
            kernel.around(self._pieces, self._corners, complex(*point), False)
        )

    def touches(self, point: Point) -> bool:
        """Whether a stand at this point is in the shape or against it."""
        return bool(kernel.around(self._pieces, self._corners, complex(*point), True))

    def span(self, start: Point, end: Point) -> tuple[float, float] | None:
        """The shares of the way at which a line is first and last in the shape, if it ever is."""
        if not self._near(start, end):
            return None
        met = kernel.crossings(self._pieces, self._corners, complex(*start), complex(*end))
        shares = [share for share, _ in met]
        shares += [share for share, point in ((0.0, start), (1.0, end)) if self.contains(point)]
        return (min(shares), max(shares)) if shares else None

    def _near(self, a: Point, b: Point) -> bool:
        # Most lines are nowhere near, and this costs less than a call to the kernel.
        (ax, ay), (bx, by) = a, b
        return not (
            (ax < self._west and bx < self._west)
            or (ax > self._east and bx > self._east)
            or (ay < self._north and by < self._north)
            or (ay > self._south and by > self._south)
        )
