"""Fields of fire: from each place, what a side could shoot at and what could shoot at it."""

from collections.abc import Iterable
from functools import cache, cached_property

import numpy as np

from enfilade.bots.search.knowing.approaches import bounds_watched, enemys_way_out
from enfilade.bots.search.knowing.doctrine import HORIZON_INITIATIVES, LESSER_VOLLEY_SHARE
from enfilade.bots.search.knowing.weights import Weights, mission_strength, worth_of
from enfilade.bots.tactics import chances
from enfilade.bots.tactics.arrays import Flags, Numbers, TerrainArrays
from enfilade.bots.tactics.exposure import IN_COVER, IN_THE_OPEN
from enfilade.bots.tactics.mission import Mission
from enfilade.bots.tactics.place_sets import places_in
from enfilade.bots.tactics.risks import Belief, of_one_shot
from enfilade.bots.tactics.volleys import volley_key
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Battle, Profile, Stand, View
from enfilade.game.rules.aiming import can_fire_on
from enfilade.game.rules.proximity import guard_of
from enfilade.table.pieces import Cover

# How much an enemy counts for, beside one who is known and ready.
_HIDDEN_TARGET_SHARE, _HIDDEN_THREAT_SHARE, _SUPPRESSED_THREAT_SHARE = 0.3, 0.35, 0.6
_OBJECTIVE_FACTOR = 1.3  # Multiplies the worth of a target that is on one.
_BARRAGE_HARM_IN_COVER, _BARRAGE_HARM = 0.09, 0.13  # Shares of a squad's worth.
_WATCH_WORTH, _WEAPON_WATCH_FACTOR = 0.32, 1.6  # For each of his bounds that a stand sees.
_FAR_INCHES = 1e3  # Enough to put one kind of target after all those of another.


def chance_by_cover(battle: Battle, firer: Profile) -> Numbers:
    """By the target's cover: that a stand's shot at infantry suppresses or kills."""
    return np.array([battle.cached(chances.of_small_arms, firer, each.value) for each in Cover])


class FieldsOfFire:
    """Arrays are by place. Smoke is left out, since it soon lifts."""

    def __init__(
        self, view: View, mission: Mission, weights: Weights, beliefs: list[Belief]
    ) -> None:
        self._view, self._weights, self._terrain = view, weights, view.battle.cached(TerrainArrays)
        self._mission, known = mission, view.enemy.values()
        self._threats: list[Belief] = [
            *[(s, _SUPPRESSED_THREAT_SHARE if s.status is SUPPRESSED else 1) for s in known],
            *[(stand, chance * _HIDDEN_THREAT_SHARE) for stand, chance in beliefs],
        ]
        targets: list[Belief] = [(stand, 1) for stand in known if not guard_of(view, stand)]
        targets += [(s, chance * _HIDDEN_TARGET_SHARE) for s, chance in beliefs if s.profile.counts]
        targets = [(stand, chance) for stand, chance in targets if not stand.profile.vehicle]
        seen = self.count_seen([(stand, chance * self._worth(stand)) for stand, chance in targets])
        self.target_supply: Numbers = 1.5 * seen / (seen + 1)
        """How much infantry there is to shoot at: 1 for two squads, and never 1.5."""
        self._targets = [None, *[stand for stand, _ in targets]]
        ranks = [np.full(len(seen), 3 * _FAR_INCHES), *[self._rank(*each) for each in targets]]
        self._chosen = np.argmin(ranks, axis=0)
        there = np.array([each.spot.near if each else 0 for each in self._targets])[self._chosen]
        self.target_cover = self._terrain.cover[np.arange(len(seen)), there]
        self.watch_worth = cache(self._watch_worth)
        """Of a stand's reactive fire on the enemy's way to wherever he must go."""

    def target(self, place: int) -> Stand | None:
        """Whom a stand would shoot at: the nearest enemy in sight, or else the likeliest."""
        return self._targets[int(self._chosen[place])]

    def count_seen(self, enemies: Iterable[Belief]) -> Numbers:
        seen = np.zeros(len(self._terrain.points))
        for stand, chance in enemies:
            seen += chance * self._terrain.seen_from(stand.spot)
        return seen

    @cached_property
    def watched(self) -> Flags:
        """In sight of a known enemy."""
        return self.count_seen([(stand, 1) for stand in self._view.enemy.values()]) > 0

    @cached_property
    def _bounds_watched(self) -> Numbers:
        objectives = self._view.battle.cached(places_in, self._mission.at_risk)
        return bounds_watched(self._view, objectives or enemys_way_out(self._view))

    def _watch_worth(self, profile: Profile) -> Numbers:
        weight = _WEAPON_WATCH_FACTOR if profile.kind.crew_served else 1
        return _WATCH_WORTH * weight * profile.shoots * self._bounds_watched

    @cached_property
    def threat(self) -> Numbers:
        """What it costs to keep infantry at each place, under the enemy's volleys and shells."""
        battle, terrain, doctrine = self._view.battle, self._terrain, self._weights.doctrine
        failures: dict[int | None, Numbers] = {None: np.ones(len(terrain.points))}
        shelling = np.zeros(len(terrain.points))
        for stand, share in self._threats:
            profile, place, seen = stand.profile, stand.spot.near, terrain.seen_from(stand.spot)
            if profile.shoots:
                chance = battle.cached(chance_by_cover, profile)[terrain.cover[place]]
                key = volley_key(profile)
                failures[key] = failures.get(key, 1) * (1 - share * chance * seen)
            elif stand.has_barrage and not stand.hidden and stand.status is not SUPPRESSED:
                harm = np.where(terrain.barrage_cover[place], _BARRAGE_HARM_IN_COVER, _BARRAGE_HARM)
                missions = min(stand.missions, HORIZON_INITIATIVES)
                shelling += missions * mission_strength(stand) * harm * seen
        volleys = doctrine.volley_worth(1 - np.array([*failures.values()]))
        best = volleys.max(axis=0)
        threat: Numbers = best + LESSER_VOLLEY_SHARE * (volleys.sum(axis=0) - best) + shelling
        return doctrine.threat * self._weights.own_squad * threat

    def threat_to_vehicle(self, profile: Profile) -> Numbers:
        """What it costs to keep a vehicle at each place, under the enemy's guns."""
        battle, terrain = self._view.battle, self._terrain
        vehicle, unhurt = battle.cached(chances.first_of_kind, profile), np.ones(len(battle.places))
        for stand, share in self._threats:
            if can_fire_on(stand, vehicles=True):
                exposure = np.where(terrain.cover[stand.spot.near], IN_COVER, IN_THE_OPEN)
                exposure *= terrain.seen_from(stand.spot)
                harm = battle.cached(of_one_shot, stand.profile, vehicle).harm
                unhurt *= 1 - share * harm[exposure, terrain.whole_inches_from(stand.spot)]
        return self._weights.own_squad * HORIZON_INITIATIVES * (1 - unhurt)

    def _worth(self, target: Stand) -> float:
        on_one = self._mission.is_on_an_objective(target)
        return (worth_of(target) + self._mission.prize(target.profile)) * (
            _OBJECTIVE_FACTOR if on_one else 1
        )

    def _rank(self, target: Stand, chance: float) -> Numbers:
        """The known come nearest first, and then the likeliest guesses."""
        rank = 2 * _FAR_INCHES - chance if target.hidden else self._terrain.inches_from(target.spot)
        return np.where(self._terrain.seen_from(target.spot), rank, np.inf)
