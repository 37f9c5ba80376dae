"""The bounds from post to post, and how far each post is from a goal by them.

Costs and distances are counted in plain moves of about eight inches.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from operator import or_

import numpy as np

from enfilade.bots.tactics.arrays import Numbers
from enfilade.bots.tactics.dijkstra import extend_paths
from enfilade.bots.tactics.exposure import MoveSet
from enfilade.bots.tactics.hideouts import hideouts
from enfilade.bots.tactics.place_sets import Goal, mask_of
from enfilade.bots.tactics.posts import Posts
from enfilade.game import Battle
from enfilade.scenario.model import Seat
from enfilade.table.geometry import bearing
from enfilade.table.places import members

_INCHES_PER_MOVE, _LONGEST_INCHES = 8, 24
_INCHES_PER_DRIVE = 24  # A vehicle has few moves, so it makes them long.
_OPEN_HALT_COST = 3
_SMALL_POST_COST = 1.5  # To halt in cover that cannot hold a platoon.
_OVERLOOKED_COST = 3  # To halt in sight of all the enemy's likely places.
_NARROW_COST = 3  # For a bound that the rest of a platoon cannot make from where they are.
_BOG_COST = 6
_LIKELY_ENEMY_PLACES = 60
_DIRECTIONS = 8
_BOUNDS_KEPT = 8  # Of the best from each post.
_FIELDS_CACHED = 256


class Bounds:
    """One side's, on foot or by vehicle. Each stands for all the moves from a post to another.

    They follow from terrain and the side's brief, so every game on a table shares them.
    """

    def __init__(self, battle: Battle, seat: Seat, vehicle: bool) -> None:
        self._battle, self._vehicle, self.posts = battle, vehicle, battle.cached(Posts)
        places, post_of = battle.places, self.posts.of
        self._reach = places.vehicle_moves if vehicle else places.moves
        # Distances to a goal are found by searching backwards from it.
        pairs = sorted((to, post) for post in set(post_of) for to in self._neighbours(post))
        self.lines = [self._line(post, to) for to, post in pairs]
        """By bound: the places between which it is measured."""
        starts, ends = [places.spots[at] for at, _ in self.lines], [at for _, at in self.lines]
        self.moves = MoveSet(battle, starts, ends)
        self.entering, self._froms = np.array(pairs, np.intp).reshape(-1, 2).T.copy()
        """By bound: the post at which it ends."""
        self._first = self.entering.searchsorted(np.arange(len(places) + 1))
        self.leaving: list[dict[int, int]] = [{} for _ in post_of]
        """By post, and by each that is one bound from it: that bound."""
        for bound, (to, post) in enumerate(pairs):
            self.leaving[post][to] = bound
        lookouts = mask_of(battle.cached(hideouts, seat)[:_LIKELY_ENEMY_PLACES])
        halts = np.array([self._halt_cost(post, lookouts) for post in post_of])
        self.costs: Numbers = (self._move_costs(pairs) + halts[self.entering]).round(3)
        self.towards = lru_cache(_FIELDS_CACHED)(self._towards)
        """The field of a goal, by terrain alone."""

    def at(self, goal: Iterable[int]) -> Numbers:
        """What it costs to end at each post, if only these places will do."""
        costs = np.full(len(self.leaving), np.inf)
        costs[[self.posts.of[place] for place in goal]] = 0
        return costs

    def field(self, end_costs: Numbers, costs: Numbers) -> "DistanceField":
        """Given what it costs to end at each post, and to make each bound."""
        distance = end_costs.copy()
        extend_paths((self._first, self._froms, costs), distance, np.zeros(len(distance), np.bool_))
        return DistanceField(self, distance, costs)

    def _towards(self, goal: Goal) -> "DistanceField":
        return self.field(self.at(goal), self.costs)

    def _neighbours(self, post: int) -> Iterator[int]:
        """All clusters and cover within a move, and some open ground in each direction."""
        battle, posts, spots = self._battle, self.posts, self._battle.places.spots
        reached = reduce(or_, [self._reach[place] for place in posts.places[post]])
        others = {posts.of[place] for place in members(reached)} - {post}
        ranked = sorted((round(abs(spots[to].z - spots[post].z), 3), to) for to in others)
        by_direction: dict[tuple[int, bool], list[int]] = {}
        for to in [to for inches, to in ranked if inches < _LONGEST_INCHES] or others:
            if len(posts.places[to]) > 1:
                yield to
            else:
                heading = round(bearing(spots[post].point, spots[to].point), 3) * _DIRECTIONS / 360
                way = round(heading) % _DIRECTIONS, battle.gives_cover(spots[to])
                by_direction.setdefault(way, []).append(to)
        for lone in by_direction.values():
            yield from {lone[0], lone[len(lone) // 2], lone[-1]} if self._vehicle else lone[:1]

    def _line(self, post: int, to: int) -> tuple[int, int]:
        """The move between two posts that is nearest to their middles."""
        posts, reach = self.posts, self._reach
        start = next(place for place in posts.places[post] if reach[place] & posts.masks[to])
        return start, next(place for place in posts.places[to] if reach[start] >> place & 1)

    def _move_costs(self, pairs: list[tuple[int, int]]) -> Numbers:
        if self._vehicle:
            return self.moves.inches / _INCHES_PER_DRIVE + _BOG_COST * self.moves.boggy
        places, masks, reach = self.posts.places, self.posts.masks, self._reach
        barred = [[not reach[at] & masks[to] for at in places[post]] for to, post in pairs]
        shares = np.array([sum(each) / len(each) for each in barred])
        return np.asarray((self.moves.inches / _INCHES_PER_MOVE) ** 1.5 + _NARROW_COST * shares)

    def _halt_cost(self, post: int, lookouts: int) -> float:
        places = self._battle.places
        seen = (places.sight[post] & lookouts).bit_count()
        cost: float = 0.5 + _OVERLOOKED_COST * (seen / _LIKELY_ENEMY_PLACES) ** 0.5
        if not (self._vehicle or post in self.posts.large):
            in_cover = self._battle.gives_cover(places.spots[post])
            cost += _SMALL_POST_COST if in_cover else _OPEN_HALT_COST
        return cost


class DistanceField:
    """The `distance` of each post from one goal, and the bounds that lead nearer."""

    def __init__(self, bounds: Bounds, distances: Numbers, costs: Numbers) -> None:
        self.bounds, self.distances, self._costs = bounds, distances, costs.data
        self.distance: list[float] = distances.tolist()
        self._onward: dict[int, list[tuple[float, int]]] = {}

    def onward(self, post: int) -> list[tuple[float, int]]:
        """The best few posts that are nearer, each after the detour that it makes."""
        if (found := self._onward.get(post)) is None:
            distance, costs, here = self.distance, self._costs, self.distance[post]
            detours = [
                (costs[bound] + distance[to] - here, to)
                for to, bound in self.bounds.leaving[post].items()
                if distance[to] < here
            ]
            found = self._onward[post] = sorted(detours)[:_BOUNDS_KEPT]
        return found

    def after(self, post: int) -> int:
        """The next post on the best way, or this one if none is nearer."""
        onward = self.onward(post)
        return onward[0][1] if onward else post
