"""Finds where the marks that fill or edge a shape should go."""

from collections.abc import Iterator, Sequence
from random import Random

from enfilade.table.geometry import Point, ahead, along, bearing, bounds, distance, edges
from enfilade.table.insets import inset
from enfilade.table.polygons import centroid, stretches
from enfilade.table.shapes import Shape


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
    shape, found = Shape(points), []
    for row in range(int((south - north) / (0.87 * pitch)) + 1):
        for column in range(int((east - west) / pitch) + 1):
            x = west + (column + row % 2 / 2 + 0.4 * chance()) * pitch
            y = north + (row + 0.4 * chance()) * 0.87 * pitch
            if shape.contains((x, y)) and shape.clearance((x, y)) > margin:
                found.append(((x, y), chance()))
    return found


def rows(points: Sequence[Point], pitch: float, margin: float) -> Iterator[list[Point]]:
    """Parallel lines across an area, along its longest side."""
    start, end = max(edges(points), key=lambda edge: round(distance(*edge), 1))
    centre, turn = complex(*centroid(points)), complex(*ahead((0, 0), bearing(start, end), 1))
    reach = int(max(distance(start, point) for point in points) / pitch)
    for outline in inset(points, margin):
        # Turned so, the rows run from west to east.
        turned = [_point((complex(*point) - centre) / turn) for point in outline]
        for row in (step * pitch for step in range(-reach, reach + 1)):
            for ends in stretches(turned, row):
                if ends[0] < ends[1]:
                    yield [_point(centre + complex(x, row) * turn) for x in ends]


def _point(z: complex) -> Point:
    return z.real, z.imag
