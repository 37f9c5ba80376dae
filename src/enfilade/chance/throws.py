"""The kinds of throw that a rule can ask for.

A throw says what matters about its dice, so that exact odds branch on a few scores and not
on every arrangement of faces.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Protocol, TypeVar

from msgspec import Struct

Score = TypeVar("Score")


class Throw(Protocol[Score]):
    @property
    def count(self) -> int: ...

    @property
    def sides(self) -> int: ...

    def score(self, faces: Sequence[int]) -> Score:
        """What these faces amount to."""

    def ways(self) -> Mapping[Score, int]:
        """How many of the sides ** count arrangements give each score."""


class Total(Struct, frozen=True):
    """Dice added up. One d6, unless told otherwise."""

    count: int = 1
    sides: int = 6

    def score(self, faces: Sequence[int]) -> int:
        return sum(faces)

    def ways(self) -> Mapping[int, int]:
        return _ways_to_total(self)


class Hits(Struct, frozen=True):
    """How many dice reach the number that each needs, after dropping the highest `dropped`."""

    needs: tuple[int, ...]
    dropped: int = 0
    sides: int = 6

    @property
    def count(self) -> int:
        return len(self.needs)

    def score(self, faces: Sequence[int]) -> int:
        return self.kept(sum(face >= need for face, need in zip(faces, self.needs, strict=True)))

    def kept(self, hits: int) -> int:
        # The highest dice are the ones that hit, so each die dropped takes a hit with it.
        return max(hits - self.dropped, 0)

    def ways(self) -> Mapping[int, int]:
        return _ways_to_hit(self)


class Faces(Struct, frozen=True):
    """The faces themselves, in order, for the few rules that mind doubles."""

    count: int
    sides: int = 6

    def score(self, faces: Sequence[int]) -> tuple[int, ...]:
        return tuple(faces)

    def ways(self) -> Mapping[tuple[int, ...], int]:
        return _ways_to_show(self)


@lru_cache(maxsize=256)
def _ways_to_total(throw: Total) -> Mapping[int, int]:
    return _add_up([range(1, throw.sides + 1)] * throw.count)


@lru_cache(maxsize=1024)
def _ways_to_hit(throw: Hits) -> Mapping[int, int]:
    faces = range(1, throw.sides + 1)
    ways: Counter[int] = Counter()
    for hits, count in _add_up([face >= need for face in faces] for need in throw.needs).items():
        ways[throw.kept(hits)] += count
    return ways


@lru_cache(maxsize=16)
def _ways_to_show(throw: Faces) -> Mapping[tuple[int, ...], int]:
    return dict.fromkeys(product(range(1, throw.sides + 1), repeat=throw.count), 1)


def _add_up(dice: Iterable[Iterable[int]]) -> dict[int, int]:
    """The ways to reach each sum, given what every face of every die is worth."""
    ways = {0: 1}
    for die in dice:
        before, ways = ways, {}
        for worth, faces in Counter(die).items():
            for total, count in before.items():
                ways[total + worth] = ways.get(total + worth, 0) + count * faces
    return ways
