"""Chooses the points of a table that bots consider."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product, repeat

from enfilade.table.banks import landings
from enfilade.table.complexes import complexes, sections_by_corner
from enfilade.table.geometry import (
    Point,
    ahead,
    along,
    area,
    bearing,
    bounds,
    distance,
    edges,
    middle,
    rounded,
)
from enfilade.table.layout import Feature
from enfilade.table.pieces import TOUCH
from enfilade.table.polygons import centroid, inner_point
from enfilade.table.shapes import Shape
from enfilade.table.table import Table

# These are in stand widths.
ABREAST = 1.1
_LINING = 1.3
_SCATTERED = 3.6
_OPEN_GRID = 4.8
_OFF_CORNER = 1.3
_APART_IN_THE_OPEN = 1.5
_BLOCK = 3
"""Sections that together make a block, with streets round it."""
_HUDDLE = 9
"""Places together in the middle of an area, so that a platoon can form a firegroup there."""


def sites(table: Table, wanted: Iterable[Point]) -> list[Point]:
    """Points in the features, in `wanted` and in the open, if there is room.

    There is room for a point if a stand there would overlap none at an earlier point.
    """
    chosen: list[Point] = []
    near: dict[tuple[int, int], list[Point]] = defaultdict(list)
    """The chosen points that are in or beside each square of a grid."""
    square = 2 * _APART_IN_THE_OPEN * table.stand_width

    def add(points: Iterable[Point], apart: float = 1) -> None:
        for point in points:
            x, y = int(point[0] // square), int(point[1] // square)
            if (
                table.holds(point)
                and _apart(point, near[x, y], apart * table.stand_width)
                and not any(table.kind(each).impassable for each in table.features_at(point))
            ):
                chosen.append(point)
                for beside in product(range(x - 1, x + 2), range(y - 1, y + 2)):
                    near[beside].append(point)

    # Small areas choose first, since they have the least choice.
    areas = [feature for feature in table.features if not table.kind(feature).linear]
    for feature in sorted(areas, key=lambda feature: round(area(feature.points), 2)):
        add(_inside(table, feature))
    for feature in table.features:
        add(_against(table, feature) if table.kind(feature).linear else ())
    add(_street_corners(table))
    for span in (feature for feature in areas if table.kind(feature).spans):
        add(landings(table, span) or ())
    add(wanted)
    pitch = _OPEN_GRID * table.stand_width
    across, down = spread(table.width, pitch), spread(table.depth, pitch)
    grid = (rounded((x * table.width, y * table.depth)) for y, x in product(down, across))
    add((point for point in grid if not table.touching(point)), apart=_APART_IN_THE_OPEN)
    return chosen


def _inside(table: Table, feature: Feature) -> list[Point]:
    """A huddle in the middle of an area, and enough other spots to reach its far ends."""
    outline, centre = Shape(feature.points), centroid(feature.points)
    if not (outline.contains(centre) and outline.clearance(centre)):
        centre = inner_point(feature.points)
    pitch = ABREAST * table.stand_width
    west, north, east, south = bounds(feature.points)
    # A structure's spots straddle its middle, so that a small one still has room for two.
    shift = pitch / 2 if table.capacity(feature) else 0
    centre = rounded(centre)
    grid = product(
        _steps(centre[0] + shift, west, east, pitch), _steps(centre[1] + shift, north, south, pitch)
    )
    spots = [
        spot
        for spot in sorted(map(rounded, grid), key=lambda at: round(distance(at, centre), 1))
        if table.feature_at(spot) is feature and outline.clearance(spot) > pitch / 8
    ]
    if not spots:
        return [centre] if table.feature_at(centre) is feature else []
    chosen = spots[:_HUDDLE]
    for spot in reversed(spots):
        if _apart(spot, chosen, _SCATTERED * table.stand_width):
            chosen.append(spot)
    return chosen


def _against(table: Table, feature: Feature) -> Iterator[Point]:
    for start, end in edges(feature.points, closed=False):
        length = distance(start, end)
        gap = 0.87 * TOUCH * table.stand_width / length
        east, south = gap * (start[1] - end[1]), gap * (end[0] - start[0])
        for share in spread(length, _LINING * table.stand_width):
            x, y = along(start, end, share)
            yield from (rounded((x + east, y + south)), rounded((x - east, y - south)))


def _street_corners(table: Table) -> Iterator[Point]:
    """Off the outer corners of blocks. The grid in the open is too coarse to follow a street."""
    for block in complexes(each for each in table.features if table.capacity(each)):
        corners = sections_by_corner(block) if len(block) >= _BLOCK else {}
        for corner, (section, *others) in corners.items():
            outward = bearing(middle(section.points), corner)
            point = rounded(ahead(corner, outward, _OFF_CORNER * table.stand_width))
            if not (others or table.touching(point)):
                yield point


def _apart(spot: Point, others: list[Point], inches: float) -> bool:
    return min(map(distance, repeat(spot), others), default=inches) >= inches


def spread(length: float, pitch: float) -> list[float]:
    """Shares of a length, evenly spaced about `pitch` apart."""
    count = max(1, round(length / pitch))
    return [(step + 0.5) / count for step in range(count)]


def _steps(origin: float, low: float, high: float, pitch: float) -> list[float]:
    first, last = math.ceil((low - origin) / pitch), math.floor((high - origin) / pitch)
    return [origin + step * pitch for step in range(first, last + 1)]
