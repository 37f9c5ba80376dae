"""Ways across the table: how far each place is from a goal, and who overlooks each step."""

import heapq
from math import inf

import numpy as np

from enfilade.game import OTHER, Battle
from enfilade.game.deployment import zone_places
from enfilade.scenario.model import Seat
from enfilade.table.places import members
from enfilade.table.spots import Spot

Goal = tuple[int, ...]
"""Places, any of which will do."""

_INCHES_A_MOVE = 8
_IN_THE_OPEN = 1.5
_LIKELY = 40
_OVERLOOKED = 3
_BOGGY = 8
_ONWARD = 6


class Ways:
    """What terrain alone says of getting about, on foot or by vehicle. It learns as it is asked."""

    def __init__(self, battle: Battle, seat: Seat, vehicle: bool) -> None:
        self._places = places = battle.places
        self._table, self._vehicle = battle.table, vehicle
        self._sheltered = [battle.gives_cover(spot) for spot in places.spots]
        self._overlooked: dict[tuple[int, int], tuple[int, int]] = {}
        enemy = battle.roster[OTHER[seat]][0]
        likely = battle.once(zone_places, enemy, enemy.platoon.zones)[:_LIKELY]
        self._lookouts = sum(1 << place for place in likely)
        self._into: list[list[tuple[int, float]]] = [[] for _ in places.spots]
        self._out: list[list[tuple[int, float]]] = []
        for spot in places.spots:
            steps = [(to, self._toll(spot, to)) for to in places.steps(spot, vehicle)]
            self._out.append(steps)
            for to, toll in steps:
                self._into[to].append((spot.index, toll))
        self._fields: dict[Goal, Field] = {}

    def _toll(self, start: Spot, to: int) -> float:
        """What a step costs. Long moves, open ground and mud are all worth avoiding."""
        end = self._places.spots[to]
        toll: float = 0.5 + (abs(end.z - start.z) / _INCHES_A_MOVE) ** 1.5
        if self._vehicle:
            toll += _BOGGY * (self._places.route(start, end, True).bog is not None)
        elif not self._sheltered[to]:
            toll += _IN_THE_OPEN
        seen = self.overlooking(start.index, to, self._lookouts).bit_count()
        return round(toll + _OVERLOOKED * (seen / _LIKELY) ** 0.5, 3)

    def towards(self, goal: Goal) -> "Field":
        if goal not in self._fields:
            far = [inf] * len(self._into)
            frontier = [(0.0, place) for place in sorted(goal)]
            while frontier:
                cost, place = heapq.heappop(frontier)
                if cost < far[place]:
                    far[place] = cost
                    for source, toll in self._into[place]:
                        if far[source] == inf:
                            heapq.heappush(frontier, (cost + toll, source))
            self._fields[goal] = Field(far, self._out)
        return self._fields[goal]

    def overlooking(self, start: int, end: int, among: int) -> int:
        """Those of a set of places that see any part of a step."""
        asked, seeing = self._overlooked.get((start, end), (0, 0))
        if new := among & ~asked:
            spots, places = self._places.spots, members(new)
            route = self._places.route(spots[start], spots[end], self._vehicle)
            masks = self._table.watch(route.array, np.array([spots[each].z for each in places]))
            seeing |= sum(1 << each for each, mask in zip(places, masks, strict=True) if mask)
            self._overlooked[start, end] = asked | new, seeing
        return seeing & among


class Field:
    """For each place: how `far` it is from one goal, and the best steps `onward`, best first."""

    def __init__(self, far: list[float], steps: list[list[tuple[int, float]]]) -> None:
        self.far = far
        self.onward = [
            [to for _, to in sorted((toll + far[to], to) for to, toll in out if far[to] < here)][
                :_ONWARD
            ]
            for here, out in zip(far, steps, strict=True)
        ]
