"""What each move is likely to cost, and a stand's cheapest path to every place."""

from functools import cache

import numpy as np
from msgspec import Struct

from enfilade.bots.search.knowing.move_graph import MoveGraph
from enfilade.bots.search.knowing.weights import Weights
from enfilade.bots.tactics.arrays import Flags, Indexes, Numbers
from enfilade.bots.tactics.dijkstra import extend_paths
from enfilade.bots.tactics.exposure import MoveSet, free_to_react
from enfilade.bots.tactics.overwatch import Overwatch, silenced_in
from enfilade.bots.tactics.risks import Belief, Risks, among_obstacles, under_fire
from enfilade.game import Battle, Profile, Stand, View
from enfilade.table.spots import Spot

MOVE_COST = 0.003  # Even a safe move costs a little, so that it goes straight and does not fidget.
_DRIVE_COST, _RETREAT_COST, _COST_PER_INCH = 0.08, 0.12, 0.0003
# Shares of a stand's worth.
_BOG_TEST_HARM = 0.25
_VEHICLE_WORTH = 2
_TRUST_IN_GUESSES = 0.7  # Multiplies their chances. A real opponent is less predictable.


class GuessedRisks:
    """The risks from hidden troops, which are cached for as long as the beliefs last."""

    def __init__(self, battle: Battle, beliefs: list[Belief]) -> None:
        self._battle, self.beliefs = battle, beliefs
        alike: dict[tuple[Spot, str, str | None], Belief] = {}
        for stand, chance in beliefs:
            key = stand.spot, stand.profile.kind.name, stand.profile.entry.carries
            alike[key] = stand, _TRUST_IN_GUESSES * chance + alike.get(key, (stand, 0))[1]
        self._enemies = list(alike.values())
        self._risks: dict[tuple[MoveSet, Profile | None], Risks] = {}

    def on(self, moves: MoveSet, vehicle: Profile | None) -> Risks:
        if (key := (moves, vehicle)) not in self._risks:
            self._risks[key] = under_fire(self._battle, moves, self._enemies, (), vehicle)
        return self._risks[key]


class CheapestPaths(Struct, frozen=True):
    """By place: what it costs one stand to get there, and its last halt on the way."""

    costs: Numbers
    before: Indexes

    def to(self, place: int) -> list[int]:
        """The halts, ending with this one."""
        halts = [place]
        while (place := int(self.before[place])) >= 0:
            halts.append(place)
        return halts[::-1]


class PathCosts:
    """The cost of every move at one moment, on foot or for one kind of vehicle."""

    def __init__(
        self,
        view: View,
        weights: Weights,
        guessed: GuessedRisks,
        overwatch: Overwatch,
        vehicle: Profile | None,
    ) -> None:
        self._view, self._weights, self._guessed, self.vehicle = view, weights, guessed, vehicle
        self.graph = view.battle.cached(MoveGraph, vehicle is not None)
        self.watchers = free_to_react(view, vehicle is not None)
        self._overwatch, self._silenced = overwatch, silenced_in(view)
        self.retreats = cache(self._retreats)
        """The places to which a stand can back away, out of sight, and draw no fire."""
        self._priced: dict[MoveSet, tuple[Risks, Numbers]] = {}

    def risks(self, moves: MoveSet) -> Risks:
        return self._price(moves)[0]

    def log_risk(self, start: Spot, end: int) -> tuple[float, float] | None:
        """Of one move, if there is such a move: in all, and from guesses alone."""
        if not (found := self.graph.find(start, end)):
            return None
        moves, move = found
        in_all, guessed = self.risks(moves), self._guessed.on(moves, self.vehicle)
        return float(in_all.log_risk[move]), float(guessed.log_risk[move])

    def paths(self, stand: Stand, closed: Flags, not_first: Flags | None = None) -> CheapestPaths:
        """The cheapest for a stand that halt at no place that is `closed`."""
        moves, span = self.graph.leaving(start := stand.spot)
        costs, closed = np.full(len(closed), np.inf), closed.copy()
        costs[moves.ends[span]] = self._price(moves)[1][span]
        costs[self.retreats(stand)] = _RETREAT_COST
        costs[closed if not_first is None else closed | not_first] = np.inf
        if start.index >= 0:
            costs[start.index], closed[start.index] = 0, True
        moves = self.graph.between_places
        graph = self.graph.first, moves.ends, self._price(moves)[1]
        return CheapestPaths(costs, extend_paths(graph, costs, closed))

    def _retreats(self, stand: Stand) -> list[int]:
        reach = 0 if self.vehicle else self._view.battle.places.moves_of(stand.spot)
        return self._overwatch.retreats(self._silenced, stand, reach)

    def _price(self, moves: MoveSet) -> tuple[Risks, Numbers]:
        if moves in self._priced:
            return self._priced[moves]
        view, weights, vehicle = self._view, self._weights, self.vehicle
        watchers = [(stand, 1) for stand in self.watchers]
        known = under_fire(view.battle, moves, watchers, view.smoke, vehicle)
        guessed = self._guessed.on(moves, vehicle)
        harm, log_risk = known.harm + guessed.harm, known.log_risk + guessed.log_risk
        if view.sections:
            obstacles = among_obstacles(view.battle, moves, view.sections, vehicle)
            harm, log_risk = harm + obstacles.harm, log_risk + obstacles.log_risk
        if vehicle:
            harm = _VEHICLE_WORTH * (harm + _BOG_TEST_HARM * moves.boggy)
        per_shot = weights.own_squad * harm + weights.initiative * log_risk
        costs = weights.doctrine.shots_faced * per_shot
        costs += _COST_PER_INCH * moves.inches
        costs += _DRIVE_COST if vehicle else MOVE_COST
        for stand in view.enemy.values():
            costs[moves.through(stand.spot)] = np.inf
        self._priced[moves] = Risks(harm, log_risk), costs
        return self._priced[moves]
