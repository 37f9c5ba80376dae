"""The compiled geometry of sight, cover and moves. Every check of terrain comes here.

A piece is an area, or one straight length of a line. Points are complex numbers. An area
includes its outline. What each kind of terrain does arrives as data, in the pieces.

Mispredicted branches are most of the cost, hence & and | where `and` and `or` would read better.
"""

import math
from functools import partial
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from enfilade.chance.kernels import compiled

Pieces = NDArray[np.void]
Points = NDArray[np.complex128]
Flags = NDArray[np.bool_]
Lines = NDArray[np.uint32]

PIECE = np.dtype(
    [
        ("middle", np.complex128),  # Of the box round it.
        ("extent", np.complex128),  # Half of that box's width and depth.
        ("core", np.float64),  # The squared radius of a circle about the middle that lies inside.
        ("touch", np.float64),  # A stand whose centre is this near touches it.
        ("first", np.uint32),  # Its edges join corners[first] to corners[last].
        ("last", np.uint32),
        ("rise", np.int32),
        ("hides_up_to", np.int32),  # It blocks sight unless an end is above this level.
        ("covers_up_to", np.int32),  # It is cover unless the firer is above this level.
        ("cover", np.uint8),
        ("barrage_cover", np.uint8),
        *((name, np.bool_) for name in ("linear", "blocks", "stops", "bars_foot", "bars_vehicles")),
    ],
    align=True,
)
NONE = -1
SKY = 1_000
"""A level above every hill."""
NEVER = 2.0
"""A share of a line that lies beyond its end."""
_HAIR = 1e-9
_ONE = np.uint32(1)  # With unsigned indexes, Numba need not allow for negative ones.
_FIRST = cast(int, np.int64(0))  # Given a plain 0, Numba would compile a second copy.
_BATCH = 512
"""Lines that fit the processor's nearest cache."""
_making = partial(compiled, forceinline=True)
_inlined = partial(compiled, forceinline=True, _nrt=False)
"""For a kernel that makes no list or array. Counting references would double its cost."""


@_inlined
def _dot(u: complex, v: complex) -> float:
    return u.real * v.real + u.imag * v.imag


@_inlined
def _side(a: complex, b: complex, point: complex) -> float:
    """Positive on one side of the line through a and b, and negative on the other."""
    return (b.real - a.real) * (point.imag - a.imag) - (b.imag - a.imag) * (point.real - a.real)


@_inlined
def _near(middle: complex, extent: complex, a: complex, b: complex) -> bool:
    """A quick test that most pieces fail: does the line from a to b meet this box?"""
    east, south = (b.real - a.real) / 2, (b.imag - a.imag) / 2
    x, y = middle.real - (a.real + b.real) / 2, middle.imag - (a.imag + b.imag) / 2
    wide, deep = extent.real, extent.imag
    return (
        (abs(east * y - south * x) - abs(east) * deep - abs(south) * wide <= _HAIR)
        & (abs(x) - abs(east) - wide <= _HAIR)
        & (abs(y) - abs(south) - deep <= _HAIR)
    )


@_inlined
def _inside(piece: Any, corners: Points, point: complex) -> bool:
    gap, extent = point - piece.middle, piece.extent
    if piece.linear or max(abs(gap.real) - extent.real, abs(gap.imag) - extent.imag) > _HAIR:
        return False
    if _dot(gap, gap) < piece.core:
        return True
    inside = on_edge = False
    for corner in range(piece.first, piece.last):
        p, q = corners[corner], corners[corner + _ONE]
        side = _side(p, q, point)
        on_edge |= (side == 0) & (_dot(point - p, point - q) <= 0)
        straddles = (p.imag > point.imag) != (q.imag > point.imag)
        inside ^= straddles & ((side > 0) == (q.imag > p.imag))
    return inside | on_edge


@_inlined
def _clearance(piece: Any, corners: Points, point: complex) -> float:
    """The square of the distance to the nearest edge."""
    least = math.inf
    for corner in range(piece.first, piece.last):
        edge, offset = corners[corner + _ONE] - corners[corner], point - corners[corner]
        gap = offset - min(1.0, max(0.0, _dot(offset, edge) / _dot(edge, edge))) * edge
        least = min(least, _dot(gap, gap))
    return least


@_inlined
def _touches(piece: Any, corners: Points, point: complex) -> bool:
    return bool(_clearance(piece, corners, point) <= piece.touch**2)


@_inlined
def _meets(piece: Any, corners: Points, a: complex, b: complex) -> bool:
    """Whether the line from a to b is anywhere in or on the piece, if neither end is inside it."""
    line = b - a
    length, ahead = _dot(line, line), _dot(line, piece.middle - a)
    if (_side(a, b, piece.middle) ** 2 < piece.core * length) & (ahead > 0) & (ahead < length):
        return True
    met = False
    for corner in range(piece.first, piece.last):
        p, q = corners[corner], corners[corner + _ONE]
        start, end = _side(p, q, a), _side(p, q, b)
        met |= (_side(a, b, p) * _side(a, b, q) <= 0) & (start * end <= 0) & (start != end)
    return met


@_inlined
def find_cores(pieces: Pieces, corners: Points) -> None:
    for piece in pieces:
        if _inside(piece, corners, piece.middle):
            piece.core = 0.999 * _clearance(piece, corners, piece.middle)


@_inlined
def _crossing(piece: Any, corners: Points, a: complex, b: complex, after: float) -> float:
    """The share of the way from a to b at which the line next meets the piece's edges."""
    soonest = NEVER
    for corner in range(piece.first, piece.last):
        p, q = corners[corner], corners[corner + _ONE]
        if _side(a, b, p) * _side(a, b, q) <= 0:
            start, end = _side(p, q, a), _side(p, q, b)
            if start * end <= 0 and start != end and start / (start - end) > after:
                soonest = min(soonest, start / (start - end))
    return soonest


@_inlined
def level(pieces: Pieces, corners: Points, point: complex) -> int:
    """The hills under a point, less the depressions. Those pieces come first."""
    height = 0
    for piece in pieces:
        if piece.rise == 0:
            break
        if _inside(piece, corners, point):
            height += piece.rise
    return height


@_inlined
def _hides(piece: Any, corners: Points, a: complex, b: complex) -> bool:
    """Whether a piece comes between two stands that are not high enough to see over it."""
    if piece.linear:
        crossed = _meets(piece, corners, a, b)
        return crossed and not (_touches(piece, corners, a) or _touches(piece, corners, b))
    holds_a, holds_b = _inside(piece, corners, a), _inside(piece, corners, b)
    if piece.rise < 0:
        return holds_a != holds_b and not _touches(piece, corners, b if holds_a else a)
    return not (holds_a or holds_b) and _meets(piece, corners, a, b)


@_inlined
def _in_order(a: complex, b: complex) -> tuple[complex, complex]:
    """A sight line's ends, sorted so that rounding cannot let one see without being seen."""
    swap = (b.real < a.real) | ((b.real == a.real) & (b.imag < a.imag))
    return (b if swap else a), (a if swap else b)


@_inlined
def _blocks(piece: Any, pieces: Pieces, corners: Points, a: complex, b: complex) -> bool:
    if not _hides(piece, corners, a, b):
        return False
    if piece.hides_up_to == SKY:
        return True
    return bool(max(level(pieces, corners, a), level(pieces, corners, b)) <= piece.hides_up_to)


@_inlined
def blocker(pieces: Pieces, corners: Points, a: complex, b: complex, start: int) -> int:
    """The first piece from `start` on that blocks sight between a and b, or NONE."""
    a, b = _in_order(a, b)
    for index in range(start, len(pieces)):
        piece = pieces[np.uint32(index)]
        if not (piece.blocks or piece.rise):
            break  # Those that can block come before the rest.
        if piece.blocks & _near(piece.middle, piece.extent, a, b) and _blocks(
            piece, pieces, corners, a, b
        ):
            return index
    return NONE


@_inlined
def _sift(piece: Any, starts: Points, ends: Points, wanted: Flags, found: Lines) -> int:
    """Put the wanted lines that come near a piece at the start of `found`, and count them."""
    # Neither loop branches, and the first is done several lines at a time.
    middle, extent = piece.middle, piece.extent
    for line in range(len(starts)):
        found[line] = wanted[line] & _near(middle, extent, starts[line], ends[line])
    count = np.uint32(0)
    for line in range(len(starts)):
        near, found[count] = found[line], line
        count = np.uint32(count + near)
    return int(count)


@_inlined
def cover(pieces: Pieces, corners: Points, firer: complex, target: complex, barrage: bool) -> int:
    """The best cover that any piece gives the target."""
    best = 0
    for piece in pieces:
        worth = piece.barrage_cover if barrage else piece.cover
        if worth <= best or not _near(piece.middle, piece.extent, firer, target):
            continue
        if piece.linear:
            shelters = _meets(piece, corners, firer, target) and _touches(piece, corners, target)
        else:
            shelters = _inside(piece, corners, target)
        if shelters and level(pieces, corners, firer) <= piece.covers_up_to:
            best = worth
    return best


@_inlined
def _entry(piece: Any, corners: Points, a: complex, b: complex) -> float:
    """Where a move first meets a piece that it did not start in. Grazing a corner is nothing."""
    if not _near(piece.middle, piece.extent, a, b) or _inside(piece, corners, a):
        return NEVER
    share = _crossing(piece, corners, a, b, -1.0)
    if piece.linear or _inside(piece, corners, b):
        return share
    return share if _crossing(piece, corners, a, b, share + _HAIR) < NEVER else NEVER


@_inlined
def reach(
    pieces: Pieces, corners: Points, a: complex, b: complex, vehicle: bool
) -> tuple[float, int]:
    """The share of the way to b that one move can go, and the piece that stops it, or NONE."""
    entered = NEVER
    for piece in pieces:
        if piece.stops and not piece.linear:
            entered = min(entered, _entry(piece, corners, a, b))
    limit, stopper = NEVER, NONE
    for index, piece in enumerate(pieces):
        barred = piece.bars_vehicles if vehicle else piece.bars_foot
        share = _entry(piece, corners, a, b) if piece.stops or barred else NEVER
        if share == NEVER:
            continue
        if not barred and piece.linear and _touches(piece, corners, a):
            # Crossing a line is a move of its own, which ends against its far side.
            share = NEVER if _touches(piece, corners, b) else share + piece.touch / abs(b - a)
        elif not (barred or piece.linear) and share <= entered + _HAIR:
            within = _inside(piece, corners, b)
            share = NEVER if within else _crossing(piece, corners, a, b, share + _HAIR)
        if share < limit:
            limit, stopper = share, index
    if stopper == NONE:
        return 1.0, NONE
    # Stop a little short of the limit, but still inside any area that was entered.
    since = entered if entered < limit - _HAIR else 0.0
    return max(limit - pieces[stopper].touch / 2 / abs(b - a), (since + limit) / 2), stopper


@_making
def crossings(pieces: Pieces, corners: Points, a: complex, b: complex) -> list[tuple[float, int]]:
    """Every meeting of a line with an edge: the share of the way, and the piece."""
    found = []
    for index, piece in enumerate(pieces):
        share = (
            _crossing(piece, corners, a, b, -1.0)
            if _near(piece.middle, piece.extent, a, b)
            else NEVER
        )
        while share < NEVER:
            found.append((share, index))
            share = _crossing(piece, corners, a, b, share + _HAIR)
    return found


@_making
def waypoints(pieces: Pieces, corners: Points, a: complex, b: complex, apart: float) -> Points:
    """Points at most `apart` inches apart, with one in every stretch between edges, and then b."""
    met = crossings(pieces, corners, a, b)
    found, near = [], 0.0
    while near < 1:
        far = 1.0
        for share, _ in met:
            if near < share < far:
                far = share
        steps = math.ceil((far - near) * abs(b - a) / apart - 1e-6)
        for step in range(steps):
            found.append(a + (b - a) * (near + (far - near) * (step + 0.5) / steps))
        near = far
    found.append(b)
    return np.array(found)


@_making
def watch(pieces: Pieces, corners: Points, points: Points, watchers: Points) -> NDArray[np.int64]:
    """For each watcher, a mask of the points that it sees."""
    seen = np.zeros(len(watchers), np.int64)
    for row, watcher in enumerate(watchers):
        last = _FIRST
        for bit, point in enumerate(points):
            # Whatever hid the last point is likely to hide this one, so the search starts there.
            found = blocker(pieces, corners, watcher, point, last)
            if found == NONE and last:
                found = blocker(pieces, corners, watcher, point, _FIRST)
            if found == NONE:
                seen[row] |= 1 << bit
            last = max(found, 0)
    return seen


@_making
def around(pieces: Pieces, corners: Points, point: complex, touching: bool) -> list[int]:
    """The pieces that hold a point, and if asked, also those that a stand there touches."""
    found = []
    for index, piece in enumerate(pieces):
        if _inside(piece, corners, point) or (touching and _touches(piece, corners, point)):
            found.append(index)
    return found


@_making
def nearest(points: Points, point: complex, inches: float) -> tuple[int, list[int]]:
    """The nearest of some points, or NONE, and all that are nearer than so many inches."""
    best, least, close = NONE, math.inf, []
    for index, other in enumerate(points):
        squared = _dot(other - point, other - point)
        if squared < least:
            best, least = index, squared
        if squared < inches**2:
            close.append(index)
    return best, close


@_making
def sight_lines(pieces: Pieces, corners: Points, starts: Points, ends: Points) -> Flags:
    """Whether each line is clear. Many lines go fastest a piece at a time."""
    clear, room = np.ones(len(starts), np.bool_), np.empty(_BATCH, np.uint32)
    for first in range(0, len(starts), _BATCH):
        batch = slice(first, first + _BATCH)
        a, b, still = starts[batch], ends[batch], clear[batch]
        for piece in pieces:
            if piece.blocks:
                for line in room[: _sift(piece, a, b, still, room)]:
                    still[line] = not _blocks(piece, pieces, corners, *_in_order(a[line], b[line]))
    return clear


@_making
def sight_matrix(pieces: Pieces, corners: Points, starts: Points, ends: Points) -> Flags:
    clear = np.empty((len(starts), len(ends)), np.bool_)
    for row, a in enumerate(starts):
        for column, seen in enumerate(sight_lines(pieces, corners, np.full(len(ends), a), ends)):
            clear[row, column] = seen
    return clear


@_making
def covers_of(
    pieces: Pieces, corners: Points, firers: Points, target: complex, barrage: bool
) -> NDArray[np.uint8]:
    covers = np.empty(len(firers), np.uint8)
    for row, firer in enumerate(firers):
        covers[row] = cover(pieces, corners, firer, target, barrage)
    return covers


@_making
def moves_from(pieces: Pieces, corners: Points, a: complex, ends: Points, vehicle: bool) -> Flags:
    legal, room = np.ones(len(ends), np.bool_), np.empty(len(ends), np.uint32)
    starts = np.full(len(ends), a)
    # Going into an area and out again rules out most long moves, and is quicker to test.
    for piece in pieces:
        if piece.stops and not (piece.linear or _inside(piece, corners, a)):
            for line in room[: _sift(piece, starts, ends, legal, room)]:
                b = ends[line]
                legal[line] = _inside(piece, corners, b) or _entry(piece, corners, a, b) == NEVER
    for line, b in enumerate(ends):
        legal[line] = legal[line] and reach(pieces, corners, a, b, vehicle)[1] == NONE
    return legal
