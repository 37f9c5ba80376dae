"""Points, distances and bearings.

A point is inches from the west edge, then inches from the north edge, as a page is read.
A bearing is degrees clockwise from north.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

Point = tuple[float, float]
Edge = tuple[Point, Point]
Box = tuple[float, float, float, float]
"""West, north, east and south."""

distance = math.dist


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def off_facing(facing: float, start: Point, end: Point) -> float:
    """How far `end` lies to either side of straight ahead, from 0 to 180 degrees."""
    return abs((bearing(start, end) - facing + 180) % 360 - 180)


def ahead(start: Point, facing: float, inches: float) -> Point:
    angle = math.radians(facing)
    return start[0] + inches * math.sin(angle), start[1] - inches * math.cos(angle)


def along(start: Point, end: Point, share: float) -> Point:
    """The point that is this share of the way from `start` to `end`."""
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def rounded(point: Point) -> Point:
    """To the hundredth of an inch, which hides the last digits in which platforms differ."""
    # The nudge keeps a value such as 2.125 from falling either way; adding 0.0 mends -0.0.
    return round(point[0] + 1e-9, 2) + 0.0, round(point[1] + 1e-9, 2) + 0.0


def rectangle(centre: Point, width: float, depth: float, turn: float = 0) -> tuple[Point, ...]:
    """Corners clockwise from the north-west, before it is turned clockwise about its centre."""
    return tuple(
        rounded(ahead(ahead(centre, turn + 90, east * width / 2), turn, north * depth / 2))
        for east, north in ((-1, 1), (1, 1), (1, -1), (-1, -1))
    )


def strip(start: Point, end: Point, width: float) -> tuple[Point, ...]:
    """The rectangle of this width that has a line down its middle."""
    heading = bearing(start, end)
    corners = ((start, -90), (end, -90), (end, 90), (start, 90))
    return tuple(ahead(point, heading + side, width / 2) for point, side in corners)


def edges(points: Sequence[Point], closed: bool = True) -> list[Edge]:
    return list(pairwise((*points, points[0]) if closed else points))


def bounds(points: Sequence[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def boxes_meet(a: Box, b: Box) -> bool:
    return a[0] <= b[2] and a[1] <= b[3] and b[0] <= a[2] and b[1] <= a[3]


def boxes_overlap(a: Box, b: Box) -> bool:
    """Whether they do more than touch."""
    return a[0] < b[2] and a[1] < b[3] and b[0] < a[2] and b[1] < a[3]


def area(points: Sequence[Point]) -> float:
    return abs(signed_area(points))


def signed_area(points: Sequence[Point]) -> float:
    """Positive if the corners run clockwise on the page."""
    return sum(p[0] * q[1] - q[0] * p[1] for p, q in edges(points)) / 2


def middle(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def nearest_along(start: Point, end: Point, point: Point) -> Point:
    """The point of a straight line, between its ends, that is nearest to another."""
    line = complex(*end) - complex(*start)
    share = ((complex(*point) - complex(*start)) / line).real if line else 0
    return along(start, end, min(max(share, 0), 1))
