"""Which way each kind of stand heads, by bounds that shun known fire, mines and wire."""

import numpy as np

from enfilade.bots.scripted.enemy import KnownEnemy
from enfilade.bots.tactics import chances
from enfilade.bots.tactics.arrays import Numbers, TerrainArrays
from enfilade.bots.tactics.paths import Bounds, DistanceField
from enfilade.bots.tactics.place_sets import Goal, mask_of
from enfilade.bots.tactics.risks import among_obstacles, under_fire
from enfilade.game import Profile, Stand, View
from enfilade.table.places import members

# In plain moves, as all distances are.
_COST_OF_RISK = 6  # For each unit of log risk. A rifle squad's shot at the open is 0.3.
_HELD_COST = 6  # To go by way of a post that has to be charged.
_WALK_ON_FACTOR = 2  # Where a vehicle stops short of the goal, for each move on foot from there.
_SET_DOWN_IN_SIGHT_COST = 10
ANYWHERE = -1

Heading = tuple[DistanceField, int]
"""The way to some posts, and the set of their places that will do."""


class Headings:
    """They hold good until an enemy moves, appears or dies, or the known obstacles change.

    The suppressed and NO FIRE count in full, so that a way does not change with every throw.
    """

    def __init__(self, view: View, enemy: KnownEnemy) -> None:
        self._view, self._battle, self._enemy = view, view.battle, enemy
        self._on_foot = view.battle.cached(Bounds, view.seat, False)
        self._found: dict[object, Heading] = {}
        self._costs: dict[Profile | None, Numbers] = {}

    def towards(self, mover: Stand, goal: Goal, exactly: bool = False) -> Heading:
        """Unless it must get there `exactly`, a vehicle goes as near as is worth its while."""
        vehicle, loaded = mover.profile.vehicle, bool(mover.passengers)
        if not (vehicle or self._view.enemy or self._view.sections):  # Games share this one.
            return self._on_foot.towards(goal), mask_of(goal) if exactly else ANYWHERE
        if (key := (goal, exactly, vehicle, loaded)) not in self._found:
            ends = self._on_foot.at(goal)
            if vehicle and not exactly:
                seen = self._seen_from(self._enemy.held | mask_of(goal)) if loaded else 0
                ends = _WALK_ON_FACTOR * self._on_foot.towards(goal).distances
                ends += _SET_DOWN_IN_SIGHT_COST * self._battle.cached(TerrainArrays).flags(seen)
            self._found[key] = self._field(mover, ends), mask_of(goal) if exactly else ANYWHERE
        return self._found[key]

    def to_a_target(self, mover: Stand, goal: Goal, squads: list[Stand]) -> Heading | None:
        """Infantry join any squads that have one, and a vehicle goes no further on than they."""
        post_of, vehicle = self._on_foot.posts.of, mover.profile.vehicle
        seen = self._seen_from(self._enemy.open_to(mover))
        posts = {post_of[s.spot.near] for s in squads if vehicle or seen >> s.spot.near & 1}
        if not seen or (squads and not posts):
            return None
        by_terrain = self._on_foot.towards(goal)
        front = min([by_terrain.distance[post] for post in posts], default=0)
        if (
            key := (seen, goal, vehicle, front if vehicle else frozenset(posts))
        ) not in self._found:
            good = self._battle.cached(TerrainArrays).flags(seen) & (by_terrain.distances >= front)
            ends = self._on_foot.at(posts) if posts and not vehicle else np.where(good, 0, np.inf)
            self._found[key] = self._field(mover, ends), seen
        heading = self._found[key]
        return heading if heading[0].distance[post_of[mover.spot.near]] < np.inf else None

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
        if view.enemy:
            known = [(stand, 1) for stand in view.enemy.values()]
            fire = under_fire(battle, bounds.moves, known, (), vehicle, roughly=True)
            held = np.zeros(len(battle.places))
            held[[bounds.posts.of[place] for place in self._enemy.at]] = _HELD_COST
            costs = costs + _COST_OF_RISK * fire.log_risk + held[bounds.entering]
        return costs
