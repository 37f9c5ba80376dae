"""What a position is worth to one side, in enemy squads killed."""

from collections.abc import Mapping
from functools import cache
from itertools import groupby

from msgspec.structs import replace

from enfilade.bots.search.knowing.doctrine import LESSER_VOLLEY_SHARE
from enfilade.bots.search.knowing.weights import Weights, worth_of
from enfilade.bots.tactics.mission import Mission, places_near, share_of
from enfilade.bots.tactics.place_sets import mask_of, nearest
from enfilade.bots.tactics.volleys import LikelyVolleys, join_volley
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import OTHER, Stand, View
from enfilade.game.events import Screen
from enfilade.game.rules.victory import occupation
from enfilade.scenario.victory.judging import SideFacts

Stands = Mapping[int, Stand]

# The share of its worth that a stand gains or loses by being so.
_PINNED, _PINNED_WHILE_ADVANCING = -0.02, -0.07
_SUPPRESSED, _EXTRA_IF_SEEN = -0.15, -0.15
_SEEN_IN_THE_OPEN = -0.15
_HIDDEN = 0.3
_VOLLEY_SHARE = 0.2  # Of the horizon, for which a change in who can fire is likely to last.
# To the side that must take the objectives.
_HELD_WORTH, _ENOUGH_HELD_WORTH = 0.4, 4.0
_DENIED_COST, _COST_PER_DEFENDER = 0.65, 0.2


class Evaluator:
    """Weighs the positions that may follow one view, and counts them."""

    def __init__(self, view: View, mission: Mission, weights: Weights) -> None:
        self._battle, self.seat, self._weights = view.battle, view.seat, weights
        # A side's volleys keep their worth when a target dies, or it would never finish one off.
        self._targets = _targets(view.enemy)
        self._now, self._prize = mission.reckoning, cache(mission.prize)
        by_term = groupby(mission.to_take + mission.to_deny, key=lambda aim: id(aim.condition))
        self._holdings = [list(aims) for _, aims in by_term]
        self._near_objectives = view.battle.cached(places_near, view.victory.features)
        self._of_garrisons = cache(self._weigh_garrisons)
        self.positions = 0

    def __call__(self, own: Stands, enemy: Stands, smoke: tuple[Screen, ...]) -> float:
        self.positions += 1
        advancing = self._weights.advancing
        ours = self._force(own, enemy, advancing) - self._fire(enemy, _targets(own), smoke)
        theirs = self._force(enemy, own, not advancing) - self._fire(own, self._targets, smoke)
        objectives = self._objectives(own, enemy)
        return self._weights.own_squad * ours - theirs + objectives

    def _force(self, stands: Stands, enemy: Stands, advancing: bool) -> float:
        battle, under_fire, worth = self._battle, 0, 0.0
        for stand in enemy.values():
            if stand.profile.shoots and stand.status is not SUPPRESSED and not stand.hidden:
                under_fire |= battle.places.sight[stand.spot.near]
        for stand in stands.values():
            share, spot = 1 + _HIDDEN * stand.hidden, stand.spot
            seen = under_fire >> spot.near & 1 and not stand.hidden
            if stand.status is SUPPRESSED:
                share += _SUPPRESSED + _EXTRA_IF_SEEN * seen
            elif stand.status:
                share += _PINNED_WHILE_ADVANCING if advancing else _PINNED
            if seen and not (stand.profile.vehicle or stand.hugging or battle.gives_cover(spot)):
                share += _SEEN_IN_THE_OPEN
            worth += share * (worth_of(stand) + self._prize(stand.profile))
        return worth

    def _fire(self, stands: Stands, targets: Stands, smoke: tuple[Screen, ...]) -> float:
        """What a side can shoot at in its next initiatives. `targets` are by place."""
        sight, there = self._battle.places.sight, mask_of(targets)
        volleys: LikelyVolleys = {}
        for stand in stands.values():
            seen = stand.profile.shoots and sight[stand.spot.near] & there
            able = seen and stand.status is not SUPPRESSED
            if able and (target := nearest(stand.spot, seen, targets, smoke)):
                join_volley(self._battle, volleys, stand, target)
        failures = sorted([volley.failure for volley in volleys.values()])
        volley_worth = self._weights.doctrine.volley_worth
        best, *others = [volley_worth(1 - chance) for chance in failures] or [0.0]
        return _VOLLEY_SHARE * (best + LESSER_VOLLEY_SHARE * sum(others))

    def _objectives(self, own: Stands, enemy: Stands) -> float:
        """Few results change who is in the objectives, so their worth is remembered."""
        near = self._near_objectives
        inside = [
            tuple([s for s in side.values() if near >> s.spot.near & 1]) for side in (own, enemy)
        ]
        return self._of_garrisons(*inside)

    def _weigh_garrisons(self, own: tuple[Stand, ...], enemy: tuple[Stand, ...]) -> float:
        stands, features = {self.seat: own, OTHER[self.seat]: enemy}, self._now.victory.features
        facts = {s: SideFacts(*occupation(self._battle, stands[s], features)) for s in stands}
        now, worth = replace(self._now, facts=facts), 0.0
        for aims in self._holdings:
            side, holding = aims[0].side, aims[0].condition
            count = min(now.count(side, holding), holding.count)
            to_side = _HELD_WORTH * count + _ENOUGH_HELD_WORTH * (count == holding.count)
            for aim in aims:
                there = [
                    s
                    for s in stands[OTHER[side]]
                    if s.spot.feature and s.spot.feature.number in aim.features
                ]
                fit = sum([s.profile.takes_room and s.status is not SUPPRESSED for s in there])
                to_side -= _DENIED_COST * bool(there) + _COST_PER_DEFENDER * fit
            worth += share_of(aims[0]) * (to_side if side == self.seat else -to_side)
        return worth


def _targets(stands: Stands) -> Stands:
    return {
        stand.spot.near: stand
        for stand in stands.values()
        if not (stand.hidden or stand.profile.staff or stand.profile.vehicle)
    }
