"""Puts the geometric tests to many points or lines at once, with NumPy alone.

Each function finds the pairs of a piece and a line that come near each other, tests all the pairs
as arrays, and gathers the answers by line. Those that `kernel` also has give the same answers.
"""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from enfilade.table import predicates as test
from enfilade.table.columns import Flags, Indexes, Points, Rows, split
from enfilade.table.kernel import Complexes
from enfilade.table.predicates import NEVER, SKY

_PAIRS = 16_000
"""About how many are sifted at once. Arrays of this size stay in the processor's cache."""


def at_points(pieces: Rows, points: Points, margin: float = 0.0) -> tuple[Rows, Indexes]:
    """Pairs of a piece and the position of a point that is within this margin of its box."""
    return _pairs(pieces, len(points), lambda some: test.in_box(some, points, margin))


def along_lines(pieces: Rows, a: Points, b: Points) -> tuple[Rows, Indexes]:
    """Pairs of a piece and the position of a line that meets its box."""
    return _pairs(pieces, len(a), lambda some: test.near(some, a, b))


def _pairs(pieces: Rows, count: int, sift: Callable[[Rows], Flags]) -> tuple[Rows, Indexes]:
    step = _PAIRS // (count + 1) + 1
    groups = range(0, len(pieces), step)
    found = [np.flatnonzero(sift(pieces[at : at + step, None])) + at * count for at in groups]
    which, positions = np.divmod(np.concatenate([np.empty(0, np.intp), *found]), count or 1)
    return pieces[which], positions


def levels(pieces: Rows, edges: Rows, points: Points) -> NDArray[np.float64]:
    piece, at = at_points(pieces[pieces.rise != 0], points)
    rises = piece.rise * test.inside(True, piece, edges, points[at])
    return np.asarray(np.bincount(at, rises, len(points)), np.float64)


def sight_lines(
    pieces: Rows, edges: Rows, blocking: Indexes, starts: Complexes, ends: Complexes
) -> Flags:
    def blocks(piece: Rows, a: Points, b: Points) -> Flags:
        hidden: Flags = test.hides(piece, edges, a, b)
        low = np.flatnonzero(hidden & (piece.hides_up_to < SKY))
        if len(low):
            highest = np.maximum(levels(pieces, edges, a[low]), levels(pieces, edges, b[low]))
            hidden[low] = highest <= piece.hides_up_to[low]
        return hidden

    clear = np.zeros(len(starts), np.bool_)
    for batch in _batches(len(starts)):
        a, b = starts[batch], ends[batch]
        in_order = test.comes_first(a, b)
        lines = split(np.where(in_order, a, b)), split(np.where(in_order, b, a))
        clear[batch][_passing(pieces[blocking], blocks, *lines)] = True
    return clear


def watch(pieces: Rows, edges: Rows, points: Complexes, watchers: Complexes) -> NDArray[np.int64]:
    seen = sight_lines(pieces, edges, np.flatnonzero(pieces.blocks), *every_pair(watchers, points))
    bits = 1 << np.arange(len(points), dtype=np.int64)
    return np.asarray(seen.reshape(len(watchers), len(points)) @ bits, np.int64)


def cover_matrix(
    pieces: Rows, edges: Rows, firers: Complexes, targets: Complexes, barrage: bool
) -> NDArray[np.uint8]:
    """The best cover from every firer, by row, of every target."""
    field, a, b = "barrage_cover" if barrage else "cover", split(firers), split(targets)
    covering, heights = pieces[getattr(pieces, field) > 0], levels(pieces, edges, a)
    near, at = at_points(covering, b, covering.touch.max(initial=0))
    in_area = test.inside(True, near, edges, b[at])
    held = np.flatnonzero(in_area | test.touches(near.linear, near, edges, b[at]))
    found, worth = np.zeros((len(b), len(a)), np.uint8), getattr(near, field).astype(np.uint8)
    for pair in held:
        sheltered = heights <= near.covers_up_to[pair]
        if not in_area[pair]:  # An area is cover from every side, but a line only from beyond it.
            every = np.full(len(a), pair)
            sheltered &= test.shelters(near[every], edges, a, b[at[every]])
        np.maximum(found[at[pair]], worth[pair] * sheltered, out=found[at[pair]])
    return found.T


def moves(
    pieces: Rows, edges: Rows, areas: Indexes, starts: Complexes, ends: Complexes, vehicle: bool
) -> Flags:
    def goes_through(piece: Rows, a: Points, b: Points) -> Flags:
        return np.asarray(test.goes_through(piece, edges, a, b), np.bool_)

    legal, field = np.zeros(len(starts), np.bool_), "bars_vehicles" if vehicle else "bars_foot"
    stopping = pieces[pieces.stops | getattr(pieces, field)]
    for batch in _batches(len(starts)):
        a, b = split(starts[batch]), split(ends[batch])
        left = _passing(pieces[areas], goes_through, a, b)
        piece, line = along_lines(stopping, a[left], b[left])
        line = left[line]
        entered, a, b = np.full(len(a), NEVER), a[line], b[line]
        entries = np.where(piece.stops & ~piece.linear, test.entry(piece, edges, a, b), NEVER)
        np.minimum.at(entered, line, entries)
        inches = np.hypot(b.real - a.real, b.imag - a.imag)
        halts = test.halt(piece, edges, a, b, inches, getattr(piece, field), entered[line])
        legal[batch][left] = True
        legal[batch][line[halts < NEVER]] = False
    return legal


def every_pair(starts: Complexes, ends: Complexes) -> tuple[Complexes, Complexes]:
    """The lines from each start in turn to every end."""
    return starts.repeat(len(ends)), np.tile(ends, len(starts))


def _passing(
    pieces: Rows, stops: Callable[[Rows, Points, Points], Flags], a: Points, b: Points
) -> Indexes:
    """The lines that no piece stops. A line that one has stopped is put to no more."""
    left, done = np.arange(len(a)), 0
    while done < len(pieces) and len(left):
        step = 4 * _PAIRS // len(left)
        piece, line = along_lines(pieces[done : done + step], a, b)
        active = np.ones(len(left), np.bool_)
        active[line[stops(piece, a[line], b[line])]] = False
        kept = active.nonzero()[0]
        left, a, b, done = left[kept], a[kept], b[kept], done + step
    return left


def _batches(count: int) -> Iterator[slice]:
    return (slice(first, first + _PAIRS) for first in range(0, count, _PAIRS))
