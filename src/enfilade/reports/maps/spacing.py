"""Finds where the marks that fill or edge a shape should go."""

from collections.abc import Iterator, Sequence
from random import Random

import shapely

from enfilade.table.geometry import Point, ahead, along, bearing, bounds, distance, edges


def paces(points: Sequence[Point], pitch: float, closed: bool) -> Iterator[tuple[Point, float]]:
    """Points about `pitch` apart along a line, each with the line's bearing there."""
    sides = edges(points, closed)
    length = sum(distance(*side) for side in sides)
    pitch = length / max(1, round(length / pitch))
    to_go = pitch / 2
    for start, end in sides:
        while to_go < distance(start, end):
            yield along(start, end, to_go / distance(start, end)), bearing(start, end)
            to_go += pitch
        to_go -= distance(start, end)


def scattered(points: Sequence[Point], pitch: float, margin: float) -> list[tuple[Point, float]]:
    """Points strewn evenly over an area, each with a share from 0 to 1 to vary its looks."""
    west, north, east, south = bounds(points)
    chance = Random(round(west * 1000 + north * 10)).random
    inner = shapely.Polygon(points).buffer(-margin)
    found = []
    for row in range(int((south - north) / (0.87 * pitch)) + 1):
        for column in range(int((east - west) / pitch) + 1):
            x = west + (column + row % 2 / 2 + 0.4 * chance()) * pitch
            y = north + (row + 0.4 * chance()) * 0.87 * pitch
            if shapely.contains_xy(inner, x, y):
                found.append(((x, y), chance()))
    return found


def inset(points: Sequence[Point], inches: float) -> list[list[Point]]:
    """The outlines that lie this far inside an area."""
    parts = shapely.get_parts(shapely.Polygon(points).buffer(-inches, join_style="mitre"))
    return [list(part.exterior.coords)[:-1] for part in parts if not part.is_empty]


def rows(points: Sequence[Point], pitch: float, margin: float) -> Iterator[list[Point]]:
    """Parallel lines across an area, along its longest side."""
    start, end = max(edges(points), key=lambda edge: round(distance(*edge), 1))
    heading, inner = (
        bearing(start, end),
        shapely.Polygon(points).buffer(-margin, join_style="mitre"),
    )
    reach = max(distance(start, point) for point in points)
    centre = middle(points)
    for step in range(-int(reach / pitch), int(reach / pitch) + 1):
        through = ahead(centre, heading + 90, step * pitch)
        line = shapely.LineString([ahead(through, heading, way * reach) for way in (-1, 1)])
        yield from (list(part.coords) for part in shapely.get_parts(line & inner) if part.length)


def middle(points: Sequence[Point]) -> Point:
    centre = shapely.Polygon(points).centroid
    return centre.x, centre.y
