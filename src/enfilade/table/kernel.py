"""Puts the geometric tests to one point or line at a time, piece after piece.

These loops are compiled where Numba is installed. Elsewhere they run as Python on the few pieces
that are near, and `bulk` takes the place of those that work on many lines.
"""

import math
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enfilade.chance.kernels import Row, helper
from enfilade.table import predicates as test
from enfilade.table.columns import Flags, Indexes, Test
from enfilade.table.predicates import HAIR, NEVER, SKY

Complexes = NDArray[np.complex128]

NONE = -1
_BATCH = 512
"""Lines that fit the processor's nearest cache."""


@helper
def level(pieces: Row, edges: Row, point: complex) -> int:
    """The hills under a point, less the depressions. Those pieces come first."""
    height = 0
    for piece in pieces:
        if piece.rise == 0:
            break
        if test.inside(True, piece, edges, point):
            height += piece.rise
    return height


def around(pieces: Row, edges: Row, point: complex, touching: bool) -> list[int]:
    """The pieces that hold a point, and if asked, also those that a stand there touches."""
    found = []
    for piece in pieces:
        if test.in_box(piece, point, piece.touch) and (
            test.inside(True, piece, edges, point) or test.touches(touching, piece, edges, point)
        ):
            found.append(piece.index)
    return found


@helper
def _blocks(piece: Any, pieces: Row, edges: Row, a: complex, b: complex) -> bool:
    a, b = (a, b) if test.comes_first(a, b) else (b, a)
    if not test.hides(piece, edges, a, b):
        return False
    if piece.hides_up_to == SKY:
        return True
    return bool(max(level(pieces, edges, a), level(pieces, edges, b)) <= piece.hides_up_to)


@helper
def blocker(pieces: Row, edges: Row, a: complex, b: complex) -> int:
    """The first piece that blocks sight between a and b, or NONE."""
    for piece in pieces:
        if not (piece.blocks or piece.rise):
            break  # Those that can block come before the rest.
        if piece.blocks & test.near(piece, a, b) and _blocks(piece, pieces, edges, a, b):
            return int(piece.index)
    return NONE


def blockers(pieces: Row, edges: Row, a: complex, b: complex) -> list[int]:
    found = []
    for piece in pieces:
        if piece.blocks & test.near(piece, a, b) and _blocks(piece, pieces, edges, a, b):
            found.append(piece.index)
    return found


def cover(pieces: Row, edges: Row, firer: complex, target: complex, barrage: bool) -> int:
    """The best cover that any piece gives the target."""
    best = 0
    for piece in pieces:
        worth = piece.barrage_cover if barrage else piece.cover
        if (
            worth > best
            and test.in_box(piece, target, piece.touch)
            and test.shelters(piece, edges, firer, target)
            and level(pieces, edges, firer) <= piece.covers_up_to
        ):
            best = worth
    return best


@helper
def reach(pieces: Row, edges: Row, a: complex, b: complex, vehicle: bool) -> tuple[float, int]:
    """The share of the way to b that one move can go, and the piece that stops it, or NONE."""
    entered = NEVER
    for piece in pieces:
        if piece.stops and not piece.linear and test.near(piece, a, b):
            entered = min(entered, test.entry(piece, edges, a, b))
    limit, stopper, touch = NEVER, NONE, 0.0
    for piece in pieces:
        barred = piece.bars_vehicles if vehicle else piece.bars_foot
        if (piece.stops or barred) and test.near(piece, a, b):
            share = test.halt(piece, edges, a, b, abs(b - a), barred, entered)
            if share < limit:
                limit, stopper, touch = share, piece.index, piece.touch
    if stopper == NONE:
        return 1.0, NONE
    # Stop a little short of the limit, but still inside any area that was entered.
    since = entered if entered < limit - HAIR else 0.0
    return max(limit - touch / 2 / abs(b - a), (since + limit) / 2), stopper


@partial(helper, makes_rows=True)
def crossings(pieces: Row, edges: Row, a: complex, b: complex) -> list[tuple[float, int]]:
    """Every meeting of a line with an edge: the share of the way, and the piece."""
    found = []
    for piece in pieces:
        if test.near(piece, a, b):
            share = test.crossing(True, piece, edges, a, b, -1.0)
            while share < NEVER:
                found.append((share, piece.index))
                share = test.crossing(True, piece, edges, a, b, share + HAIR)
    return found


def waypoints(pieces: Row, edges: Row, a: complex, b: complex, apart: float) -> Complexes:
    """Points at most `apart` inches apart, with one in every stretch between edges, and then b."""
    met = crossings(pieces, edges, a, b)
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


def watch(pieces: Row, edges: Row, points: Complexes, watchers: Complexes) -> NDArray[np.int64]:
    """For each watcher, a mask of the points that it sees."""
    seen = np.zeros(len(watchers), np.int64)
    for row, a in enumerate(watchers):
        last = NONE
        for bit, b in enumerate(points):
            # Whatever hid the last point is likely to hide this one.
            if last == NONE or not _blocks(pieces[last], pieces, edges, a, b):
                last = blocker(pieces, edges, a, b)
            if last == NONE:
                seen[row] |= 1 << bit
    return seen


@helper
def _sift(piece: Any, a: Complexes, b: Complexes, wanted: Flags, lines: int, found: Row) -> int:
    """Of so many `lines`, put the wanted ones near a piece at the start of `found`, and count."""
    # Neither loop branches, and the first is done several lines at a time.
    for line in range(lines):
        found[line] = wanted[line] & test.near(piece, a[line], b[line])
    count = np.uint32(0)
    for line in range(lines):
        near, found[count] = found[line], line
        count = np.uint32(count + near)
    return int(count)


@helper
def _pack(a: Complexes, b: Complexes, lines: Row, wanted: Flags) -> int:
    """Move the wanted lines to the start of each row, and count them."""
    count = 0
    for line in range(len(wanted)):
        a[count], b[count], lines[count] = a[line], b[line], lines[line]
        count += wanted[line]
    wanted[:] = True
    return count


@partial(helper, makes_rows=True)
def _passing(
    stops: Test, tried: Indexes, pieces: Row, edges: Row, starts: Complexes, ends: Complexes
) -> Flags:
    """Which lines pass all the pieces that are `tried`. It is quickest a piece at a time."""
    passed, found = np.zeros(len(starts), np.bool_), np.empty(_BATCH, np.uint32)
    for first in range(0, len(starts), _BATCH):
        a, b = starts[first : first + _BATCH].copy(), ends[first : first + _BATCH].copy()
        count, stopped = len(a), 0
        lines, still = np.arange(first, first + count), np.ones(count, np.bool_)
        for index in tried:
            piece = pieces[index]
            for line in found[: _sift(piece, a, b, still, count, found)]:
                still[line] = not stops(piece, pieces, edges, a[line], b[line])
                stopped += not still[line]
            if 2 * stopped > count:
                count, stopped = _pack(a, b, lines, still[:count]), 0
        for line in range(count):
            passed[lines[line]] = still[line]
    return passed


def sight_lines(
    pieces: Row, edges: Row, blocking: Indexes, starts: Complexes, ends: Complexes
) -> Flags:
    """Whether each line is clear."""
    return _passing(_blocks, blocking, pieces, edges, starts, ends)


@helper
def _goes_through(piece: Any, _: Row, edges: Row, a: complex, b: complex) -> bool:
    return bool(test.goes_through(piece, edges, a, b))


def moves(
    pieces: Row, edges: Row, areas: Indexes, starts: Complexes, ends: Complexes, vehicle: bool
) -> Flags:
    """Whether one move leads from each start to its end. `areas` are those that end a move."""
    legal = _passing(_goes_through, areas, pieces, edges, starts, ends)
    for line in range(len(legal)):
        if legal[line]:
            legal[line] = reach(pieces, edges, starts[line], ends[line], vehicle)[1] == NONE
    return legal
