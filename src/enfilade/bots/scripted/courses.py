"""Which way each kind of stand heads, by bounds that shun known fire, mines and wire."""

from collections.abc import Callable
from functools import lru_cache
from math import inf

import numpy as np
from msgspec import Struct

from enfilade.bots.scripted.enemy import KnownEnemy
from enfilade.bots.tactics import chances
from enfilade.bots.tactics.arrays import Numbers, TerrainArrays
from enfilade.bots.tactics.paths import Bounds, DistanceField
from enfilade.bots.tactics.place_sets import Goal, mask_of
from enfilade.bots.tactics.risks import among_obstacles, from_one
from enfilade.game import Battle, Profile, Stand, View
from enfilade.game.rules.aiming import can_fire_on
from enfilade.scenario.model import Seat
from enfilade.table.places import members

# In plain moves, as all distances are.
_COST_OF_RISK = 18  # For each unit of log risk. A rifle squad's shot at the open is 0.3.
_HELD_COST = 6  # To go by way of a post that has to be charged.
_WALK_ON_FACTOR = 2  # Where a vehicle stops short of the goal, for each move on foot from there.
_SET_DOWN_IN_SIGHT_COST = 10
_ENEMIES_CACHED = 512
ANYWHERE = -1


class Course(Struct, frozen=True, gc=False):
    field: DistanceField
    """The way to some posts."""
    places: int = ANYWHERE
    """The set of their places that will do."""
    limit: float = -inf
    """It goes no nearer than this to its side's goal."""


class Courses:
    """They hold good until an enemy moves, appears or dies, or the known obstacles change.

    The suppressed and NO FIRE count in full, so that a way does not change with every throw.
    """

    def __init__(self, view: View, enemy: KnownEnemy) -> None:
        self._view, self._battle, self._enemy = view, view.battle, enemy
        self._on_foot = view.battle.cached(Bounds, view.seat, False)
        self._found: dict[object, Course] = {}
        self._costs: dict[Profile | None, Numbers] = {}

    def towards(self, mover: Stand, goal: Goal, exactly: bool = False) -> Course:
        """Unless it must get there `exactly`, a vehicle goes as near as is worth its while."""
        vehicle, loaded = mover.profile.vehicle, bool(mover.passengers)
        if not (vehicle or self._view.enemy or self._view.sections):  # Games share this one.
            return Course(self._on_foot.towards(goal), mask_of(goal) if exactly else ANYWHERE)
        if (key := (goal, exactly, vehicle, loaded)) not in self._found:
            ends = self._on_foot.at(goal)
            if vehicle and not exactly:
                seen = self._seen_from(self._enemy.held | mask_of(goal)) if loaded else 0
                ends = _WALK_ON_FACTOR * self._on_foot.towards(goal).distances
                ends += _SET_DOWN_IN_SIGHT_COST * self._battle.cached(TerrainArrays).flags(seen)
            self._found[key] = Course(
                self._field(mover, ends), mask_of(goal) if exactly else ANYWHERE
            )
        return self._found[key]

    def to_a_target(self, mover: Stand, goal: Goal, squads: list[int]) -> Course | None:
        """Infantry join any squads that have one, and a vehicle goes no further on than they.

        The squads are given by their places.
        """
        post_of, vehicle = self._on_foot.posts.of, mover.profile.vehicle
        seen = self._seen_from(self._enemy.open_to(mover))
        posts = {post_of[place] for place in squads if vehicle or seen >> place & 1}
        if not seen or (squads and not posts):
            return None
        by_terrain = self._on_foot.towards(goal)
        front = min([by_terrain.distance[post] for post in posts], default=0)
        if (
            key := (seen, goal, vehicle, front if vehicle else frozenset(posts))
        ) not in self._found:
            good = self._battle.cached(TerrainArrays).flags(seen) & (by_terrain.distances >= front)
            ends = self._on_foot.at(posts) if posts and not vehicle else np.where(good, 0, np.inf)
            self._found[key] = Course(self._field(mover, ends), seen)
        course = self._found[key]
        return course if course.field.distance[post_of[mover.spot.near]] < np.inf else None

    def _seen_from(self, places: int) -> int:
        seen = 0
        for place in members(places):
            seen |= self._battle.places.sight[place]
        return seen

    def _field(self, mover: Stand, end_costs: Numbers) -> DistanceField:
        vehicle = self._battle.cached(chances.first_of_kind, mover.profile)
        bounds = self._battle.cached(Bounds, self._view.seat, vehicle is not None)
        if vehicle not in self._costs:
            self._costs[vehicle] = self._price(bounds, vehicle)
        return bounds.field(end_costs, self._costs[vehicle])

    def _price(self, bounds: Bounds, vehicle: Profile | None) -> Numbers:
        view, battle, costs = self._view, self._battle, bounds.costs
        if view.sections:
            obstacles = among_obstacles(battle, bounds.moves, view.sections, vehicle)
            costs = costs + _COST_OF_RISK * (obstacles.log_risk + obstacles.harm)
        armed = [each for each in view.enemy.values() if can_fire_on(each, vehicle is not None)]
        for stand in armed:
            costs = costs + battle.cached(_fire_costs, view.seat, vehicle)(
                stand.profile, stand.spot.near
            )
        held = np.zeros(len(battle.places))
        held[[bounds.posts.of[place] for place in self._enemy.at]] = _HELD_COST
        return np.asarray(costs + held[bounds.entering])


def _fire_costs(
    battle: Battle, seat: Seat, vehicle: Profile | None
) -> Callable[[Profile, int], Numbers]:
    """By bound: what one enemy adds, if he is at a place and can turn to any side."""
    moves = battle.cached(Bounds, seat, vehicle is not None).moves

    @lru_cache(_ENEMIES_CACHED)
    def of(firer: Profile, place: int) -> Numbers:
        spot = battle.places.spots[place]
        exposure = moves.exposure_from(spot, None, ())
        return _COST_OF_RISK * from_one(battle, moves, firer, spot, exposure, vehicle).log_risk

    return of
