"""The finite set of places that bots consider, with all that terrain decides worked out once.

Sets of places are bit masks: place `n` is in a set if `mask >> n & 1`.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from enfilade.chance import progress
from enfilade.table.columns import split
from enfilade.table.geometry import Point, bearing, distance
from enfilade.table.pieces import as_points
from enfilade.table.predicates import squared_distance
from enfilade.table.siting import sites
from enfilade.table.spots import OFF_PLACE, Route, Spot
from enfilade.table.table import Table
from enfilade.table.walls import Walls

_STEPS_TO_A_FEATURE = 4
_DIRECTIONS = 8


class BarePlaces:
    """Spots in every feature, against both sides of every line, and here and there in the open.

    Points in `wanted` become places too, if there is room for them.
    """

    def __init__(self, table: Table, wanted: Iterable[Point] = ()) -> None:
        self.table, self.walls = table, Walls(table)
        self.points = points = tuple(sites(table, wanted))
        self.index = {point: place for place, point in enumerate(points)}
        self.spots = [Spot(table, point, place) for place, point in enumerate(points)]
        self.within: dict[int, list[int]] = {feature.number: [] for feature in table.features}
        """By feature number: the places in an area, nested ones included, or against a line."""
        for spot in self.spots:
            lines = (each for each in spot.touching if table.kind(each).linear)
            for feature in (*spot.areas, *lines):
                self.within[feature.number].append(spot.index)
        self._array = np.array(points).reshape(-1, 2)
        self._zs = split(as_points(self._array))

    def cut_off(self, starts: Iterable[int], features: Iterable[int]) -> list[int]:
        """Those of these features that infantry cannot get to from any of the places `starts`."""
        reached, tried = np.zeros((2, len(self.points)), np.bool_)
        reached[list(starts)] = True
        missed = []
        for number in features:
            goals = self.within[number]
            squares = squared_distance(complex(*self.table.feature(number).points[0]), self._zs)
            # By always going on from the nearest place, few of the table's moves need be found.
            while not reached[goals].any() and len(ways := np.flatnonzero(reached & ~tried)):
                progress.report("Surveying the table", int(tried.sum()))
                tried[place := ways[squares[ways].argmin()]] = True
                start, ends = self.spots[place], np.flatnonzero(~reached)
                for end in ends[self.table.move_matrix([start.point], self._array[ends])[0]]:
                    reached[end] = not self.walls.parts(start, self.spots[end])
            if not reached[goals].any():
                missed.append(number)
        return missed


class Places(BarePlaces):
    """The same, with sight, cover and moves between every two.

    The methods take any spots, and only look their answers up faster for places.
    """

    def __init__(self, table: Table, wanted: Iterable[Point] = ()) -> None:
        super().__init__(table, wanted)
        array = self._array
        self._eyes = np.array([spot.eye for spot in self.spots]).reshape(-1, 2)
        self.sight = masks(table.sight_among(self._eyes))
        """By place: the set of places that it sees."""
        for spot, sight in zip(self.spots, self.sight, strict=True):
            spot.sight = sight
        self.cover: list[bytes] = [row.tobytes() for row in table.cover_matrix(array, array)]
        """`cover[firer][target]` is the value of a `Cover`."""
        self.barrage_cover: list[bytes] = [
            row.tobytes() for row in table.cover_matrix(array, array, True)
        ]
        self._routes: dict[tuple[int, int, bool], Route] = {}
        self._steps: dict[tuple[int, bool], tuple[int, ...]] = {}

    @cached_property
    def moves(self) -> list[int]:
        """By place: the set of places that infantry reaches in one move."""
        return self._moves(vehicle=False)

    @cached_property
    def vehicle_moves(self) -> list[int]:
        return self._moves(vehicle=True)

    def _moves(self, vehicle: bool) -> list[int]:
        legal = self.table.move_matrix(self._array, self._array, vehicle)
        np.fill_diagonal(legal, False)
        self.walls.bar(legal, self.spots)
        return masks(legal)

    def __len__(self) -> int:
        return len(self.points)

    def spot(self, point: Point) -> Spot:
        if (place := self.index.get(point)) is not None:
            return self.spots[place]
        spot = Spot(self.table, point)
        squares = squared_distance(spot.z, self._zs)
        spot.near = int(squares.argmin()) if len(squares) else OFF_PLACE
        for place in (squares < self.table.stand_width**2).nonzero()[0].tolist():
            spot.overlaps |= 1 << place
        return spot

    def nearest(self, point: Point) -> int:
        return self.spot(point).near

    def sees(self, a: Spot, b: Spot) -> bool:
        if a.index < 0 or b.index < 0:
            return self.table.sees(a.eye, b.eye)
        return self.sight[a.index] >> b.index & 1 == 1

    def sight_of(self, spot: Spot) -> int:
        """The set of places that a spot sees."""
        if spot.sight is None:
            spot.sight = masks(self.table.sight_matrix([spot.eye], self._eyes))[0]
        return spot.sight

    def moves_of(self, spot: Spot) -> int:
        """The set of places that infantry reaches from a spot in one move."""
        if spot.index >= 0:
            return self.moves[spot.index]
        if spot.moves is None:
            spot.moves = masks(self.table.move_matrix([spot.point], self._array))[0]
        return spot.moves

    def cover_of(self, firer: Spot, target: Spot, barrage: bool = False) -> int:
        """The value of the target's `Cover`."""
        if firer.index < 0 or target.index < 0:
            return self.table.cover(firer.point, target.point, barrage)
        return (self.barrage_cover if barrage else self.cover)[firer.index][target.index]

    def route(self, start: Spot, end: Spot, vehicle: bool = False) -> Route:
        key = (start.index, end.index, vehicle)
        if (route := self._routes.get(key)) is None:
            route = Route(self.table, start, end, vehicle)
            if start.index >= 0 and end.index >= 0:
                self._routes[key] = route
        return route

    def steps(self, start: Spot, vehicle: bool = False) -> tuple[int, ...]:
        """A few dozen of the places that are one move away, nearest first.

        They are the nearest few in each feature, and the nearest open ground in each direction.
        """
        if start.index < 0:
            legal = self.table.move_matrix([start.point], self._array, vehicle)
            return self._few(start, np.flatnonzero(legal).tolist())
        if (steps := self._steps.get((start.index, vehicle))) is None:
            reached = members((self.vehicle_moves if vehicle else self.moves)[start.index])
            steps = self._steps[start.index, vehicle] = self._few(start, reached)
        return steps

    def _few(self, start: Spot, reached: Iterable[int]) -> tuple[int, ...]:
        taken: Counter[int] = Counter()
        few = []
        for place in sorted(
            reached, key=lambda at: round(distance(start.point, self.points[at]), 4)
        ):
            spot = self.spots[place]
            if feature := spot.feature or next(iter(spot.touching), None):
                group, most = feature.number, _STEPS_TO_A_FEATURE
            else:
                heading = round(bearing(start.point, spot.point), 4)
                group, most = -int(heading * _DIRECTIONS / 360), 1
            if taken[group] < most or (feature and feature is start.feature):
                taken[group] += 1
                few.append(place)
        return tuple(few)


def masks(rows: NDArray[np.bool_]) -> list[int]:
    packed = np.packbits(rows, axis=1, bitorder="little")
    return [int.from_bytes(row.tobytes(), "little") for row in packed]


@lru_cache(maxsize=4096)
def members(mask: int) -> tuple[int, ...]:
    """The places in a set, in order."""
    found = []
    while mask:
        lowest = mask & -mask
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return tuple(found)
