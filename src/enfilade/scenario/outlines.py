"""Turns the ways of writing a shape into checked outlines that lie on the table."""

import math
from collections.abc import Sequence
from itertools import groupby, pairwise
from random import Random

from msgspec import Struct

from enfilade.inputs.errors import InputError, about
from enfilade.inputs.words import number_of
from enfilade.scenario import schema
from enfilade.scenario.model import Edge, Outline
from enfilade.table.geometry import Point, ahead, along, area, bearing, distance, rectangle, rounded
from enfilade.table.insets import deepest, inset
from enfilade.table.polygons import cut, is_simple

SMALLEST_AREA = 0.2
_ROUND_CORNERS = 14
_NARROWEST_LEVEL = 0.7
"""Inches from one level of a hill to the next."""


def refuse(spec: Struct, keys: str, reason: str) -> None:
    """Object to any of these keys that was given, since it would do nothing."""
    for key in keys.split():
        if getattr(spec, key, None) not in (None, ""):
            raise InputError(f"{reason} Take this out.", (key,))


def point_in_words(point: Point) -> str:
    west, north = rounded(point)
    return f"{number_of(west, 'inch', 'inches')} from the west and {north:g} from the north"


class Surveyor:
    """Marks out shapes on a table of one size."""

    def __init__(self, width: float, depth: float) -> None:
        self.width, self.depth = width, depth

    def point(self, pair: Sequence[float]) -> Point:
        if len(pair) != 2:
            raise InputError("expected [inches from the west edge, inches from the north edge].")
        x, y = pair
        if x > self.width or y > self.depth:
            raise InputError(
                f"{point_in_words((x, y))} is off the table, which is {self.width:g} inches "
                f"by {self.depth:g}."
            )
        return rounded((x, y))

    def line(self, spec: schema.Area, fewest: int = 2) -> Outline:
        if spec.points is None:
            raise InputError("this is missing. Give a list such as [[3, 4], [9, 4]].", ("points",))
        refuse(spec, "at size turn shape", "its corners already give the shape.")
        if getattr(spec, "sections", 1) > 1:
            raise InputError("only a box can be divided.", ("sections",))
        refuse(spec, "grid", "only a box can be divided.")
        points = []
        for position, pair in enumerate(spec.points, 1):
            with about("points", position):
                points.append(self.point(pair))
        points = [point for point, _ in groupby(points)]
        if len(set(points)) < fewest:
            raise InputError(f"this needs at least {fewest} different points.", ("points",))
        return tuple(points)

    def areas(self, spec: schema.Area, round_: bool = False) -> list[Outline]:
        """One outline for each section."""
        return [self._trimmed(part) for part in self._untrimmed(spec, round_)]

    def levels(self, spec: schema.Area, round_: bool, count: int) -> list[Outline]:
        """A hill's foot, and then the outline of each level above it."""
        foot, *others = self._untrimmed(spec, round_)
        if others:
            raise InputError("a hill in sections cannot have levels too.", ("levels",))
        # Levels are found before trimming, so that a hill at the edge rises to the edge.
        outlines, step = [self._trimmed(foot)], round(deepest(foot) / count + 1e-9, 2)
        for level in range(1, count):
            rings = outlines_of(inset(foot, level * step)) if step >= _NARROWEST_LEVEL else []
            rings = [ring for each in rings if is_simple(each) and (ring := self._on_table(each))]
            if not rings:
                problem = f"it is too small for {count} levels. Enlarge it, or give it fewer."
                raise InputError(problem, ("levels",))
            outlines += sorted(rings)
        return outlines

    def _untrimmed(self, spec: schema.Area, round_: bool) -> list[Outline]:
        if spec.points is not None:
            points = self.line(spec, 3)
            return [points[:-1] if points[0] == points[-1] else points]
        if spec.at is None or spec.size is None:
            raise InputError(
                "it has no place on the table.", tip="Give at and size, or else points."
            )
        with about("at"):
            centre = self.point(spec.at)
        if len(spec.size) not in (1, 2):
            raise InputError("expected [width, depth] in inches.", ("size",))
        width, depth, turn = spec.size[0], spec.size[-1], spec.turn or 0
        sections, grid = getattr(spec, "sections", 1), getattr(spec, "grid", None)
        if round_ and (sections > 1 or grid):
            key = "grid" if grid else "sections"
            raise InputError("only a box can be divided.", (key,), tip='Add shape = "box".')
        if round_:
            return [_round(centre, width, depth, turn)]
        box = rectangle(centre, width, depth, turn)
        if grid is None:
            return _divided(box, sections)
        if sections > 1:
            raise InputError("it is divided into a grid already. Take this out.", ("sections",))
        if len(grid) != 2:
            raise InputError("expected [sections across, sections down].", ("grid",))
        return _in_a_grid(box, *grid)

    def ribbon(self, spec: schema.Area, width: float, strips: int = 1) -> list[Outline]:
        """A road or stream of this width along the points, with its bends eased, in strips."""
        path = list(self.line(spec))
        for end, inner in ((0, 1), (-1, -2)):
            if path[end][0] in (0, self.width) or path[end][1] in (0, self.depth):
                # It runs on past the edge, so that trimming leaves it flush.
                path[end] = ahead(path[end], bearing(path[inner], path[end]), 2 * width)
        path = _eased(path, width)
        headings = [
            bearing(path[max(at - 1, 0)], path[min(at + 1, len(path) - 1)])
            for at in range(len(path))
        ]
        offsets = (width * (strip / strips - 0.5) for strip in range(strips + 1))
        banks = [
            [rounded(ahead(p, h + 90, right)) for p, h in zip(path, headings, strict=True)]
            for right in offsets
        ]
        outlines = [(*left, *reversed(right)) for left, right in pairwise(banks)]
        if not all(map(is_simple, outlines)):
            raise InputError("it crosses itself, or bends too sharply for its width.", ("points",))
        return [*map(self._trimmed, outlines)]

    def strip(self, edge: Edge, depth: float) -> Outline:
        west = max(0.0, self.width - depth) if edge == "east" else 0.0
        north = max(0.0, self.depth - depth) if edge == "south" else 0.0
        east = min(depth, self.width) if edge == "west" else self.width
        south = min(depth, self.depth) if edge == "north" else self.depth
        return (west, north), (east, north), (east, south), (west, south)

    def _trimmed(self, points: Outline) -> Outline:
        if not is_simple(points):
            raise InputError(
                "the outline crosses itself.", tip="List its corners in order round it."
            )
        if not (points := self._on_table(points)):
            raise InputError("this covers almost none of the table. Check its place and size.")
        return points

    def _on_table(self, points: Outline) -> Outline:
        """The part of an area that is on the table, or nothing if that is a sliver."""
        if not all(0 <= x <= self.width and 0 <= y <= self.depth for x, y in points):
            table = self.strip("north", self.depth)
            points = next(iter(outlines_of(cut(points, [table], keep_inside=True))), ())
        return () if not points or _too_small(points) else points


def outlines_of(parts: list[list[Point]]) -> list[Outline]:
    """The areas that cutting has left, rounded, less any slivers."""
    rings = ([*part, part[0]] for part in parts if not _too_small(part))
    return [tuple(point for point, _ in groupby(map(rounded, ring)))[:-1] for ring in rings]


def _too_small(points: Sequence[Point]) -> bool:
    return round(area(points), 6) < SMALLEST_AREA


def _round(centre: Point, width: float, depth: float, turn: float) -> Outline:
    """A plump, slightly uneven oval. The same size always gives the same outline."""
    wobble = Random(round(width * 1000 + depth * 10))
    points = []
    for corner in range(_ROUND_CORNERS):
        angle = math.tau * corner / _ROUND_CORNERS
        across, down = math.cos(angle), math.sin(angle)
        radius = (0.92 + 0.08 * wobble.random()) / (abs(across) ** 3 + abs(down) ** 3) ** (1 / 3)
        east = ahead(centre, turn + 90, across * radius * width / 2)
        points.append(rounded(ahead(east, turn + 180, down * radius * depth / 2)))
    return tuple(points)


def _divided(box: Outline, sections: int) -> list[Outline]:
    """Equal parts along the longer side, which share their walls exactly."""
    a, b, c, d = box
    if distance(a, b) + 0.05 < distance(a, d):
        b, d = d, b
    walls = [
        (rounded(along(a, b, step / sections)), rounded(along(d, c, step / sections)))
        for step in range(sections + 1)
    ]
    return [(near[0], far[0], far[1], near[1]) for near, far in pairwise(walls)]


def _in_a_grid(box: Outline, across: int, down: int) -> list[Outline]:
    """Equal parts, row by row from the north-west as it was before it was turned."""
    a, b, c, d = box
    walls = [
        [
            rounded(along(along(a, d, row / down), along(b, c, row / down), column / across))
            for column in range(across + 1)
        ]
        for row in range(down + 1)
    ]
    return [
        (near[at], near[at + 1], far[at + 1], far[at])
        for near, far in pairwise(walls)
        for at in range(across)
    ]


def _eased(path: list[Point], width: float) -> list[Point]:
    """A path with each corner replaced by a short curve."""
    eased = [path[0]]
    for before, corner, after in zip(path, path[1:], path[2:], strict=False):
        start, end = (
            along(corner, other, min(0.4, 2 * width / distance(corner, other)))
            for other in (before, after)
        )
        eased += [start, along(along(start, end, 0.5), corner, 0.5), end]
    return [*eased, path[-1]]
