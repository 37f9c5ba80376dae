"""Looks over a table alone, for what would make a poor game. It is quick enough for every edit."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice
from typing import Literal

import numpy as np
from msgspec import Struct

from enfilade.crossfire.terrain import Terrain
from enfilade.inputs.words import number_of, sentence
from enfilade.scenario.model import Outline
from enfilade.table.banks import landings
from enfilade.table.coverage import covered_share
from enfilade.table.geometry import Point, ahead, bounds, boxes_overlap, edges, strip
from enfilade.table.layout import Feature
from enfilade.table.polygons import Crossings, partly_overlap
from enfilade.table.table import Table

ENOUGH_TERRAIN = 1 / 3
SLIVER = 0.05
"""Square inches that two shapes may share by a slip of rounding."""
_MOST_CLEAR = 0.02
"""The share of lines across the table that may be clear. A few always thread a road or a gap."""
_MOST_OVERLAPS_TOLD = 5

Lanes = tuple[tuple[Point, Point], ...]


class SightLines(Struct, frozen=True):
    """The lines of sight between two opposite edges."""

    edges: str
    clear: float
    example: tuple[Point, Point] | None


class GroundCaution(Struct, frozen=True):
    """A caution about the terrain, with what a map should mark for it."""

    topic: Literal["cover", "lanes", "features"]
    words: str
    lanes: Lanes = ()
    features: tuple[Feature, ...] = ()


class GroundReview(Struct, frozen=True):
    covered: float
    """The share of the table that is under terrain which gives cover or blocks sight."""
    sight_lines: tuple[SightLines, SightLines]
    cautions: tuple[GroundCaution, ...]


def review_ground(table: Table) -> GroundReview:
    share = covered_share(shelter_of(table), table.width, table.depth)
    down, across = _sight_lines(table, False), _sight_lines(table, True)
    cautions = (*_thin_cover(share, table), *_fire_lanes(*down), *_fire_lanes(*across))
    cautions += (*_overlaps(table), *_short_spans(table))
    return GroundReview(share, (down[0], across[0]), cautions)


def shelter_of(table: Table) -> list[Outline]:
    """The terrain that gives cover or blocks sight. A hedge or wall is a strip one stand wide."""
    shapes: list[Outline] = []
    for feature in table.features:
        if (kind := table.kind(feature)).cover or kind.blocks_sight or kind.rise:
            shapes += (
                _widened(feature.points, table.stand_width) if kind.linear else [feature.points]
            )
    return shapes


def _widened(line: Outline, width: float) -> Iterator[Outline]:
    """A strip along each length of a line, and a patch at each bend."""
    yield from (strip(*edge, width) for edge in edges(line, closed=False))
    for bend in line[1:-1]:
        yield tuple(ahead(bend, heading, width / 2) for heading in range(0, 360, 45))


def _thin_cover(share: float, table: Table) -> Iterator[GroundCaution]:
    if share < ENOUGH_TERRAIN:
        lacking = (ENOUGH_TERRAIN - share) * table.width * table.depth
        more = number_of(int(lacking / 30) + 1, "more feature")
        yield GroundCaution(
            "cover",
            f"Cover is thin: terrain lies on {int(share * 100)}% of the table, and Crossfire needs "
            f"a third. Add about {more} of 6 by 5 inches.",
        )


def _sight_lines(table: Table, west_to_east: bool) -> tuple[SightLines, Lanes]:
    length, across = (table.depth, table.width) if west_to_east else (table.width, table.depth)
    marks = [float(inches) for inches in range(2, int(length) - 1)]
    starts, ends = (
        [(edge, mark) if west_to_east else (mark, edge) for mark in marks] for edge in (0.0, across)
    )
    clear = table.sight_matrix(starts, ends)
    lanes = tuple((starts[start], ends[end]) for start, end in np.argwhere(clear).tolist())
    between = "west to east" if west_to_east else "north to south"
    example = lanes[len(lanes) // 2] if lanes else None
    return SightLines(between, float(clear.mean()), example), lanes


def _fire_lanes(lines: SightLines, lanes: Lanes) -> Iterator[GroundCaution]:
    if lines.example and lines.clear > _MOST_CLEAR:
        near, far = lines.edges.split(" to ")
        start, end = (point[near == "west"] for point in lines.example)
        words = (
            f"{lines.clear:.0%} of the lines from {lines.edges} are clear, such as that "
            f"from {start:g} inches along the {near} edge to {end:g} along the {far}. Fire has no "
            "range limit, so put something across them."
        )
        yield GroundCaution("lanes", words, lanes)


def _overlaps(table: Table) -> Iterator[GroundCaution]:
    """One feature may lie wholly within another, but half in is nearly always a slip."""
    if pairs := list(islice(_overlapping(table), _MOST_OVERLAPS_TOLD + 1)):
        told = pairs[:_MOST_OVERLAPS_TOLD]
        names = [f"{one} and {other}" for one, other in told] + ["others"] * (pairs != told)
        yield GroundCaution(
            "features",
            f"Some features partly overlap: {'; '.join(names)}. "
            "Part them, or put one wholly inside.",
            features=tuple(feature for pair in told for feature in pair),
        )


def _overlapping(table: Table) -> Iterator[tuple[Feature, Feature]]:
    areas = [f for f in table.features if (kind := table.kind(f)).ends_move and not kind.linear]
    boxed, met = [(feature, bounds(feature.points)) for feature in areas], Crossings()
    for (one, a), (other, b) in combinations(boxed, 2):
        if boxes_overlap(a, b) and not _climbs(table.kind(one), table.kind(other)):
            overlap, crossings = _overlap(one.points, other.points)
            met.add(crossings)
            if overlap:
                yield one, other


@lru_cache(maxsize=2048)
def _overlap(one: Outline, other: Outline) -> tuple[bool, int]:
    """Whether they partly overlap, and how often their outlines were found to meet."""
    met = Crossings()
    return partly_overlap(one, [other], SLIVER, met), met.count


def _climbs(one: Terrain, other: Terrain) -> bool:
    """Whether one is bare slope, which the other may well run up."""
    return any(a.rise > 0 and not a.cover and not b.rise for a, b in ((one, other), (other, one)))


def _short_spans(table: Table) -> Iterator[GroundCaution]:
    for span in (feature for feature in table.features if table.kind(feature).spans):
        if (banks := landings(table, span)) is not None and len(banks) < 2:
            words = f"{sentence(str(span))} does not reach both banks. Lengthen it, or turn it."
            yield GroundCaution("features", words, features=(span,))
