"""Packs features and their kinds' settings into the arrays that the kernel reads."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from enfilade.crossfire.terrain import Terrain
from enfilade.table import kernel
from enfilade.table.geometry import Point, area, bounds, edges

TOUCH = 0.6
"""A stand touches whatever is within this many stand widths of its centre."""


class Cover(IntEnum):
    OPEN = 0
    COVER = 1
    BUNKER = 2


def pack(
    shapes: Sequence[tuple[Sequence[Point], Terrain]], stand_width: float
) -> tuple[kernel.Pieces, kernel.Points, list[int]]:
    """The pieces, their corners, and for each piece the position in `shapes` of its owner."""
    parts = [
        (owner, kind, part)
        for owner, (points, kind) in enumerate(shapes)
        for part in (edges(points, closed=False) if kind.linear else [(*points, points[0])])
    ]
    # The kernel needs hills first, then whatever blocks sight. The largest are likeliest to.
    parts.sort(key=lambda part: (not _rise(part[1]), not part[1].blocks_sight, -area(part[2])))
    pieces = np.zeros(len(parts), kernel.PIECE)
    corners: list[Point] = []
    for piece, (_, kind, part) in zip(pieces, parts, strict=True):
        west, north, east, south = bounds(part)
        piece["middle"] = complex(west + east, north + south) / 2
        piece["extent"] = complex(east - west, south - north) / 2
        piece["first"], piece["last"] = len(corners), len(corners) + len(part) - 1
        piece["touch"] = TOUCH * stand_width
        _describe(piece, kind)
        corners += part
    packed = as_points(corners)
    kernel.find_cores(pieces, packed)
    bases = [_base(pieces, packed, part, _rise(kind)) for _, kind, part in parts]
    summit = _summit(pieces)
    for piece, (_, kind, _), base in zip(pieces, parts, bases, strict=True):
        _set_levels(piece, kind, base, summit)
    return pieces, packed, [owner for owner, _, _ in parts]


def as_points(points: Sequence[Point] | np.ndarray) -> kernel.Points:
    return np.ascontiguousarray(points, np.float64).reshape(-1).view(np.complex128)


def _rise(kind: Terrain) -> int:
    return 0 if kind.linear else kind.rise


def _describe(piece: np.void, kind: Terrain) -> None:
    worth = Cover.BUNKER if kind.bunker else Cover.COVER
    piece["cover"], piece["barrage_cover"] = worth * kind.cover, worth * kind.barrage_cover
    piece["linear"], piece["rise"], piece["stops"] = kind.linear, _rise(kind), kind.ends_move
    piece["blocks"] = kind.blocks_sight or _rise(kind) < 0
    piece["bars_foot"] = kind.impassable
    piece["bars_vehicles"] = kind.impassable or kind.bars_vehicles


def _base(pieces: kernel.Pieces, corners: kernel.Points, part: Sequence[Point], rise: int) -> int:
    """The lowest ground under a piece's corners, leaving out the piece itself."""
    return min(kernel.level(pieces, corners, complex(*point)) for point in part) - rise


def _summit(pieces: kernel.Pieces) -> int:
    """A level that no ground is above: the most hills whose boxes meet any one hill's."""
    hills = pieces[pieces["rise"] > 0]
    gap = hills["middle"] - hills["middle"][:, None]
    reach = hills["extent"] + hills["extent"][:, None]
    meeting = (abs(gap.real) <= reach.real + 0.01) & (abs(gap.imag) <= reach.imag + 0.01)
    return int(meeting.sum(axis=1).max(initial=0))


def _set_levels(piece: np.void, kind: Terrain, base: int, summit: int) -> None:
    top = base + max(_rise(kind), 0)
    # Where no ground is high enough to overlook it, the kernel is spared finding levels.
    overlooked = (kind.low or _rise(kind)) and top < summit
    piece["hides_up_to"] = top if overlooked else kernel.SKY
    piece["covers_up_to"] = kernel.SKY if kind.cover_from_above else base
