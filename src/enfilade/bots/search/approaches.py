"""The ways between posts, costed afresh for an enemy who is known or guessed at."""

from collections.abc import Iterable, Sequence
from math import exp

import numpy as np
from numpy.typing import NDArray

from enfilade.bots.search.guesses import Belief
from enfilade.bots.tactics import chances
from enfilade.bots.tactics.ways import Field, Goal, Steps, Ways, spread_from
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Battle
from enfilade.scenario.model import Seat
from enfilade.table.spots import Spot

_IN_COVER = 0.45
"""What a shot at a mover in cover is worth, beside one in the open."""
_FIRE = 6
_GARRISON = 3
"""The cost of a sure suppression on the way, and of each enemy at the end. A step is about 2."""
_SUSPECT = 0.05
"""The fire from hidden troops at which a step no longer counts as safe."""

Numbers = NDArray[np.float64]


class Approaches:
    """Every step from post to post, and how exposed it is to every place."""

    def __init__(self, battle: Battle, seat: Seat) -> None:
        ways, spots = battle.once(Ways, seat, False), battle.places.spots
        self._battle, self.posts = battle, ways.posts
        tolls = {
            (post, to): toll for post in sorted(set(ways.posts.of)) for to, toll in ways.out[post]
        }
        self.steps = {step: number for number, step in enumerate(tolls)}
        self._tolls = np.array([*tolls.values()], np.float64)
        self._ends = np.array([to for _, to in tolls], np.intp)
        self._points = np.array([spot.z for spot in spots], np.complex128)
        self.overlooked = np.zeros((len(spots), len(tolls)))
        """By place and then by step: as `exposure`."""
        for (post, to), number in self.steps.items():
            self.overlooked[:, number] = self._exposure(spots[post], spots[to])

    def exposure(self, start: int, end: int) -> Numbers:
        """By place: 1 if it sees some of a step in the open, less if only in cover, and else 0."""
        if (number := self.steps.get((start, end))) is not None:
            return self.overlooked[:, number]
        return self._exposure(self._battle.places.spots[start], self._battle.places.spots[end])

    def _exposure(self, start: Spot, end: Spot) -> Numbers:
        battle, line = self._battle, (start.point, end.point)
        stops = battle.places.route(start, end).array
        leaves, enters = 0.0, 1.0
        if start.feature and (span := battle.shape(start.feature.points).span(*line)):
            leaves = span[1]
        if end.feature and (span := battle.shape(end.feature.points).span(*line)):
            enters = span[0]
        shares = (abs(stops - start.z) / (abs(end.z - start.z) or 1)).round(6).tolist()
        in_the_open = sum([1 << stop for stop, at in enumerate(shares) if leaves < at <= enters])
        seen = np.array(battle.table.watch(stops, self._points))
        return np.where(seen & in_the_open, 1.0, _IN_COVER * (seen > 0))

    def fire(self, enemies: Iterable[Belief]) -> Numbers:
        """By step: the suppressions that one mover can expect from these enemies."""
        by_place: dict[int, float] = {}
        for unit, belief in enemies:
            if unit.piece.shoots:
                chance = self._battle.once(chances.of_small_arms, unit.piece, 0) * belief
                chance /= 2 if unit.status is SUPPRESSED else 1  # He may well have rallied by then.
                by_place[unit.spot.near] = by_place.get(unit.spot.near, 0) + chance
        fire = np.zeros(len(self.steps))
        for place, chance in by_place.items():
            fire += chance * self.overlooked[place]
        return fire

    def suspect(self, hidden: Iterable[Belief]) -> dict[tuple[int, int], float]:
        """The steps that hidden troops are likely to cover, each with its safety."""
        fire = self.fire(hidden).round(4).tolist()
        return {step: exp(-fire[n]) for step, n in self.steps.items() if fire[n] > _SUSPECT}

    def against(self, enemies: Sequence[Belief]) -> "Going":
        of, garrisons = self.posts.of, np.zeros(len(self.posts.of))
        for unit, belief in enemies:
            garrisons[of[unit.spot.near]] += belief * unit.piece.shoots
        costs = self._tolls + _FIRE * self.fire(enemies) + _GARRISON * garrisons[self._ends]
        return Going(self, costs.round(2).tolist())


class Going:
    """The approaches, with a cost on each step."""

    def __init__(self, approaches: Approaches, costs: list[float]) -> None:
        self._posts = posts = approaches.posts
        self._out: Steps = [[] for _ in posts.of]
        self._into: Steps = [[] for _ in posts.of]
        for (post, to), cost in zip(approaches.steps, costs, strict=True):
            self._out[post].append((to, cost))
            self._into[to].append((post, cost))

    def towards(self, goal: Goal) -> Field:
        of = self._posts.of
        far = spread_from({of[place] for place in goal}, self._into)
        return Field([far[post] for post in of], [self._out[post] for post in of], self._posts)

    def costs_from(self, post: int) -> list[float]:
        return spread_from([post], self._out)
