"""Raids: a covered path to a spot from which a platoon can charge an enemy who cannot stop it."""

from collections.abc import Iterator
from heapq import nsmallest
from math import exp

import numpy as np
from msgspec.structs import replace

from enfilade.bots.search.knowing.survey import Survey
from enfilade.bots.search.knowing.weights import worth_of
from enfilade.bots.search.planning.platoons import GROUP_TRAVEL_SHARE, Formation, PlatoonPlanner
from enfilade.bots.tactics import chances
from enfilade.bots.tactics.arrays import Indexes
from enfilade.bots.tactics.common_actions import defenders_of
from enfilade.bots.tactics.place_sets import taken_by
from enfilade.bots.tactics.risks import in_a_group
from enfilade.chance import progress
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Battle, Stand
from enfilade.game.advice.groups import nearby
from enfilade.game.rules.charges import why_cannot_charge
from enfilade.table.spots import Spot

_LEAST_GAIN = 0.15
_SUPPRESSED_SHARE = 0.75  # What is left of a suppressed enemy's worth.
_OBJECTIVE_BONUS, _FULL_HASTE_BONUS = 0.3, 1.5  # For clearing an objective.
_NO_ROOM_COST = 0.2  # For a start that has too few places for the party.
_MOST_TRAVEL = 0.25  # The cost of one stand's path to the start.
_LOG_RISK_OF_A_PIN = 0.2  # From here, it no longer counts on all the chargers.
_AFTERWARDS_SHARE = 0.5  # Of the threat where it ends, and of the volley that it gives up for now.
_MOST_TARGETS = 30  # On a very large table, a platoon weighs raids on the nearest enemies only.


def raids(platoon: PlatoonPlanner, afterwards: Formation) -> Iterator[Formation]:
    """Each is worth what it gains, on top of the formation that the platoon takes afterwards."""
    view = platoon.survey.view
    fit = [stand for stand in platoon.stands if not (stand.status or stand.hugging or stand.hidden)]
    if not (squads := [stand for stand in fit if stand.profile.squad]):
        return
    targets = list(view.enemy.values())
    if len(targets) > _MOST_TARGETS:
        targets = nsmallest(_MOST_TARGETS, targets, lambda s: abs(s.spot.z - squads[0].spot.z))
    for weighed, target in enumerate(targets):
        progress.report("Weighing raids", weighed, len(targets))
        defenders, fight = defenders_of(view, target)
        led = fight or view.battle.must_see_leader[view.seat].at_start
        party = [*(squads if fight else squads[:1]), *[s for s in fit if s.profile.staff and led]]
        if target is defenders[0] and (raid := _raid(platoon, party, defenders)):
            fire = _AFTERWARDS_SHARE * afterwards.fire_worth
            other = afterwards.other_worth + raid.other_worth
            yield replace(raid, fire_worth=fire, other_worth=other)


def _raid(platoon: PlatoonPlanner, party: list[Stand], defenders: list[Stand]) -> Formation | None:
    survey, target = platoon.survey, defenders[0]
    view, weights, reward = survey.view, survey.weights, reward_for(survey, defenders)
    if reward * chances.of_charge(view, party, target) < 2 * _LEAST_GAIN:
        return None
    if not (found := _start(survey, party, target, reward)):
        return None
    start, harm, log_risk = found
    spots = _gathered(platoon, party, start, target)
    placed = {stand_id: replace(view.own[stand_id], spot=spot) for stand_id, spot in spots.items()}
    there = replace(view, own={**view.own, **placed})
    chargers = [stand for stand in placed.values() if not why_cannot_charge(there, stand, target)]
    if not any(stand.profile.squad for stand in chargers):
        return None
    arriving, winning = exp(-log_risk), chances.of_charge(view, chargers, target)
    if log_risk > _LOG_RISK_OF_A_PIN and len(chargers) > 2:
        winning = (winning + chances.of_charge(view, chargers[1:], target)) / 2
    risked = weights.own_squad * sum(map(worth_of, chargers))
    gain = arriving * (winning * reward - (1 - winning) * risked) - weights.own_squad * harm
    gain -= weights.initiative * (1 - arriving * winning)
    gain -= _AFTERWARDS_SHARE * float(survey.fields.threat[target.spot.near])
    if gain < _LEAST_GAIN:
        return None
    travel = platoon.travel(spots := platoon.as_it_stands.spots | spots)
    return Formation(spots, target, 0, gain - travel, travel, start, tuple(s.id for s in chargers))


def reward_for(survey: Survey, defenders: list[Stand]) -> float:
    """What it is worth to win a close combat against them."""
    worths = [worth_of(s) * (_SUPPRESSED_SHARE if s.status is SUPPRESSED else 1) for s in defenders]
    bonus = _OBJECTIVE_BONUS + _FULL_HASTE_BONUS * survey.weights.haste
    worths += [survey.mission.prize(stand.profile) for stand in defenders]
    return sum(worths) + bonus * survey.mission.is_on_an_objective(defenders[0])


def _start(
    survey: Survey, party: list[Stand], target: Stand, reward: float
) -> tuple[int, float, float] | None:
    """The best place to charge from, with the harm and the log risk of the charge."""
    path_costs, weights = survey.path_costs(party[0].profile), survey.weights
    moves = path_costs.graph.between_places
    if not len(charges := np.flatnonzero(moves.ends == target.spot.near)):
        return None
    starts, risks = (
        path_costs.graph.first.searchsorted(charges, "right") - 1,
        path_costs.risks(moves),
    )
    shots = in_a_group([1] * len(party))
    harm, log_risk = shots * risks.harm[charges], shots * risks.log_risk[charges]
    costs = weights.own_squad * harm + (reward + weights.initiative) * log_risk
    costs += _NO_ROOM_COST * (survey.view.battle.cached(_group_sizes)[starts] < len(party))
    for stand in party:
        costs += GROUP_TRAVEL_SHARE * survey.travel(stand)[starts].clip(max=1)
    best = costs.round(6).argmin()
    return int(starts[best]), float(harm[best]), float(log_risk[best])


def _gathered(
    platoon: PlatoonPlanner, party: list[Stand], start: int, target: Stand
) -> dict[int, Spot]:
    """A spot for each stand that can join a charge from there."""
    places, open_to_them = platoon.battle.places, ~platoon.taken | taken_by(party)
    usable = [
        place
        for place in platoon.battle.cached(_group_places, start)
        if places.moves[place] >> target.spot.near & 1 and open_to_them >> place & 1
    ]
    spots = {stand.id: stand.spot for stand in party if stand.spot.index in usable}
    free = [place for place in usable if not platoon.taken >> place & 1]
    for stand in party:
        if free and stand.id not in spots and platoon.survey.travel(stand)[free[0]] < _MOST_TRAVEL:
            spots[stand.id] = places.spots[free.pop(0)]
    return spots


def _group_places(battle: Battle, lead: int) -> list[int]:
    """The places of a group that is led from this one."""
    spots, around = battle.places.spots, (lead, *battle.cached(nearby, lead))
    return [place for place in around if abs(spots[place].z - spots[lead].z) <= battle.group_reach]


def _group_sizes(battle: Battle) -> Indexes:
    return np.array([len(battle.cached(_group_places, at)) for at in range(len(battle.places))])
