"""Runs the kernel on a table's pieces: compiled if it can be, and otherwise in Python and NumPy."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import accumulate
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np

from enfilade.chance.kernels import can_compile, compiled
from enfilade.table import bulk, kernel
from enfilade.table.columns import Indexes, rows_of
from enfilade.table.occluders import Occluders
from enfilade.table.pieces import Edge, Piece, as_records
from enfilade.table.predicates import SKY

P = ParamSpec("P")
T = TypeVar("T")


class Runner:
    """The functions of `kernel`, with the pieces and edges filled in."""

    def __init__(self, pieces: list[Piece], edges: list[Edge]) -> None:
        records, index = as_records(pieces, edges), _Index(pieces)
        columns = rows_of(records[0]), rows_of(records[1])
        arrays = records if can_compile() else columns

        def for_one(run: Callable[Concatenate[Any, Any, P], T], end: int) -> Callable[P, T]:
            """Its first argument is where a line starts, and `end` says which is its end."""
            if can_compile():
                return partial(compiled(run), *arrays)
            plain: Callable[..., T] = run
            return lambda *given, **_: plain(index.between(given[0], given[end]), edges, *given)

        def for_many(
            run: Callable[Concatenate[Any, Any, P], T],
            in_bulk: Callable[Concatenate[Any, Any, P], T],
        ) -> Callable[P, T]:
            return partial(compiled(run) if can_compile() else in_bulk, *arrays)

        self.level = for_one(kernel.level, 0)
        self.around = for_one(kernel.around, 0)
        self.blocker = for_one(kernel.blocker, 1)
        self.blockers = for_one(kernel.blockers, 1)
        self.cover = for_one(kernel.cover, 1)
        self.reach = for_one(kernel.reach, 1)
        self.crossings = for_one(kernel.crossings, 1)
        self.waypoints = for_one(kernel.waypoints, 1)
        self.watch = for_many(kernel.watch, bulk.watch)
        self.cover_matrix = partial(bulk.cover_matrix, *columns)
        blocking = [each for each in pieces if each.blocks]
        areas = [each for each in pieces if each.stops and not each.linear]
        self.sight_lines = partial(
            for_many(kernel.sight_lines, bulk.sight_lines), _indexes(blocking)
        )
        self.moves = partial(for_many(kernel.moves, bulk.moves), _indexes(areas))
        self.against_sight = Occluders(
            [p for p in blocking if p.hides_up_to == SKY and p.rise >= 0]
        )
        self.against_moves = Occluders(areas)


def _indexes(pieces: list[Piece]) -> Indexes:
    return np.array([each.index for each in pieces], np.intp)


class _Index:
    """Finds the few pieces near a line, so that plain Python need not try them all."""

    def __init__(self, pieces: list[Piece]) -> None:
        across = _Spans([(p.middle.real, p.extent.real + p.touch) for p in pieces])
        down = _Spans([(p.middle.imag, p.extent.imag + p.touch) for p in pieces])
        self._across, self._down = across.between, down.between
        self._members = lru_cache(4096)(lambda mask: [p for p in pieces if mask >> p.index & 1])

    def between(self, a: complex, b: complex) -> list[Piece]:
        """In order, all that a stand could touch anywhere in the box that a and b span."""
        return self._members(self._across(a.real, b.real) & self._down(a.imag, b.imag))


class _Spans:
    """Stretches of one axis, each a middle and half a length."""

    def __init__(self, spans: list[tuple[float, float]]) -> None:
        starts = sorted((middle - half, 1 << bit) for bit, (middle, half) in enumerate(spans))
        ends = sorted((middle + half, 1 << bit) for bit, (middle, half) in enumerate(spans))
        self._starts, self._ends = [at for at, _ in starts], [at for at, _ in ends]
        self._begun = [0, *accumulate(bit for _, bit in starts)]
        self._ended = [0, *accumulate(bit for _, bit in ends)]

    def between(self, one: float, other: float) -> int:
        """A bit mask of those that overlap this stretch."""
        low, high = (one, other) if one < other else (other, one)
        begun = self._begun[bisect_right(self._starts, high)]
        return begun & ~self._ended[bisect_left(self._ends, low)]
