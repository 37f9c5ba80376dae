"""All that one side makes of the table at one moment, worked out as its plans ask for it."""

from functools import cached_property

import numpy as np

from enfilade.bots.search.knowing.fields_of_fire import FieldsOfFire
from enfilade.bots.search.knowing.move_graph import MoveGraph
from enfilade.bots.search.knowing.path_costs import GuessedRisks, PathCosts
from enfilade.bots.search.knowing.weights import weights_of
from enfilade.bots.tactics import chances
from enfilade.bots.tactics.arrays import Numbers, TerrainArrays
from enfilade.bots.tactics.dijkstra import costs_from
from enfilade.bots.tactics.mission import Mission
from enfilade.bots.tactics.overwatch import Overwatch
from enfilade.bots.tactics.place_sets import full_for, held_by
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Battle, Profile, Stand, View
from enfilade.game.rules.sight import sees

# For a hidden stand to show itself by moving. Only an observer can do his work and stay hidden.
_REVEALING_COST, _OBSERVER_REVEALING_COST = 0.4, 1.2
_FETCHING_COST = 0.05  # For a commander to come for a stand, beside the cost of his path.
# The share of a rally's cost that falls on a move. The suppressed must rally in any case.
_PINNED_RALLY_SHARE, _SUPPRESSED_RALLY_SHARE = 0.7, 0.3
_COST_PER_INCH_TO_GO, _EXTRA_AT_FULL_HASTE = 0.012, 0.03
_FARTHEST_INCHES = 100


class Survey:
    """Arrays are by place."""

    def __init__(self, view: View, guessed: GuessedRisks, cleared: set[int], idled: int) -> None:
        self.view, self._guessed, self.beliefs = view, guessed, guessed.beliefs
        self.mission = Mission(view, cleared)
        self.weights = weights_of(view, self.mission, idled)
        self.doctrine, self.terrain = self.weights.doctrine, view.battle.cached(TerrainArrays)
        self.fields = FieldsOfFire(view, self.mission, self.weights, self.beliefs)
        self.held = self.terrain.flags(held_by(view.battle, view.enemy.values()))
        self.full = full_for(view.battle, view.own.values())
        self.overwatch = Overwatch(view)
        self._path_costs: dict[Profile | None, PathCosts] = {}
        self._travel: dict[int, Numbers] = {}

    def path_costs(self, mover: Profile) -> PathCosts:
        vehicle = self.view.battle.cached(chances.first_of_kind, mover)
        if vehicle not in self._path_costs:
            self._path_costs[vehicle] = PathCosts(
                self.view, self.weights, self._guessed, self.overwatch, vehicle
            )
        return self._path_costs[vehicle]

    def travel(self, stand: Stand) -> Numbers:
        """What it costs a stand to get to each place, with all that it must do before it can go."""
        if (stand_id := stand.id) not in self._travel:
            paths = self.path_costs(stand.profile).paths(stand, self.held)
            costs = self._travel[stand_id] = paths.costs + self._starting_cost(stand)
            if stand.spot.index >= 0:
                costs[stand.spot.index] = 0
        return self._travel[stand_id]

    @cached_property
    def remoteness(self) -> Numbers:
        """What it costs a platoon to be so far from its side's goal."""
        inches = self.view.battle.cached(_inches_to, self.mission.goal())
        return (_COST_PER_INCH_TO_GO + _EXTRA_AT_FULL_HASTE * self.weights.haste) * inches

    def _starting_cost(self, stand: Stand) -> float:
        """Of showing itself, rallying, getting up, and having its commander with it."""
        view, initiative = self.view, self.weights.initiative
        if stand.stuck or stand.profile.kind.sniper:
            return np.inf
        seen = bool(self.fields.watched[stand.spot.near])
        revealing = _OBSERVER_REVEALING_COST if stand.missions else _REVEALING_COST
        cost = revealing * stand.hidden + initiative * (stand.hugging and seen)
        if stand.status:
            chance = chances.of_rally(view, stand, not seen)
            share = _SUPPRESSED_RALLY_SHARE if stand.status is SUPPRESSED else _PINNED_RALLY_SHARE
            cost += share * initiative * (1 - chance) / max(chance, 0.05)
        leader_id = stand.profile.leader_to_see
        if leader_id is None or not view.battle.must_see_leader[view.seat].at_start:
            return cost
        if not (leader := view.own.get(leader_id)):
            return np.inf if leader_id in view.waiting else cost
        if not sees(view, stand.spot, leader.spot):
            fetching = self.travel(leader)[self.terrain.seen_from(stand.spot)]
            cost += _FETCHING_COST + fetching.min(initial=np.inf)
        elif leader.status:
            cost += self._starting_cost(leader) / 2
        return cost


def _inches_to(battle: Battle, goal: tuple[int, ...]) -> Numbers:
    graph = battle.cached(MoveGraph, False)
    moves = graph.between_places
    inches = costs_from((graph.first, moves.ends, moves.inches), list(goal))
    return inches.clip(max=_FARTHEST_INCHES)
