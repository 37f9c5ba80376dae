"""Where a stand that acts alone should be: an observer, a gun, a vehicle or a commander."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from enfilade.bots.search.knowing.approaches import halts_to_come
from enfilade.bots.search.knowing.doctrine import HORIZON_INITIATIVES, LESSER_VOLLEY_SHARE
from enfilade.bots.search.knowing.fields_of_fire import chance_by_cover
from enfilade.bots.search.knowing.survey import Survey
from enfilade.bots.search.knowing.weights import mission_strength, worth_of
from enfilade.bots.search.planning.platoons import Formation
from enfilade.bots.tactics import chances
from enfilade.bots.tactics.arrays import Numbers
from enfilade.bots.tactics.exposure import IN_THE_OPEN
from enfilade.bots.tactics.place_sets import taken_by
from enfilade.bots.tactics.posts import Posts
from enfilade.bots.tactics.risks import chance_of_stop
from enfilade.game import Stand
from enfilade.game.rules.aiming import can_fire_on

_BARRAGE_WORTH = 0.2
_SHOTS_IN_SIGHT, _SHOTS_PER_HALT = 2, 0.5  # Expected at a vehicle that it sees, or will see pass.
_USUAL_INCHES = 10
_LEAST_HUNTING_WORTH = 1.5
_DELAYED_SHARE = 0.6  # Of a vehicle's fire, if it must move first while the enemy comes on.
_UNSUPPORTED_SHARE = 0.4  # Of the worth of a barrage that the main volley cannot follow up.
_STAFF_THREAT_SHARE, _LONE_STAFF_THREAT_SHARE = 0.3, 0.7
_REMOTENESS_SHARE = 0.18  # Of what it costs a platoon to be far from the goal.
_OPEN_COST = 0.05
_LEAST_GAIN = 0.04  # For which it moves at all.


def tank_hunters(survey: Survey) -> Iterator[Formation]:
    """While the enemy can win by driving off the table, whoever can stop him has no other duty."""
    mission, own = survey.mission, survey.view.own.values()
    leaving = sum([mission.prize(each.profile) > 0 for each in _enemy_vehicles(survey)])
    if not any(aim.verb == "stop" and 0 < mission.lacking(aim) <= leaving for aim in mission.aims):
        return
    taken = taken_by(own)
    for stand in (each for each in own if can_fire_on(each, vehicles=True)):
        formation = best_place(survey, stand, None, taken)
        spot = formation.spots[stand.id]
        if _anti_tank_worth(survey, stand)[spot.near] > _LEAST_HUNTING_WORTH:
            taken |= spot.overlaps
            yield formation


def best_place(survey: Survey, stand: Stand, main_target: Stand | None, taken: int) -> Formation:
    """Given the target of the side's main volley. Its `other_worth` is what it gains by going."""
    worth, travel = _worth(survey, stand, main_target), survey.travel(stand)
    gains = (worth - worth[stand.spot.near] - travel - _LEAST_GAIN).round(6)
    gains[survey.terrain.flags(taken)] = 0
    if gains[best := int(gains.argmax())] <= 0:
        return Formation({stand.id: stand.spot}, _target(survey, stand, stand.spot.near), 0, 0)
    spot, target = survey.view.battle.places.spots[best], _target(survey, stand, best)
    return Formation({stand.id: spot}, target, 0, float(gains[best]), float(travel[best]))


def _target(survey: Survey, stand: Stand, place: int) -> Stand | None:
    """A vehicle in sight, or one that will come into sight, or else infantry. One that is only
    expected is marked as hidden, like any other guess.
    """
    vehicles = _enemy_vehicles(survey) if stand.profile.weapon else []
    spots = survey.view.battle.places.spots
    vehicles += [
        replace(each, spot=spots[halt], hidden=True)
        for each in vehicles
        for halt in halts_to_come(survey.view, each)
    ]
    in_sight = (each for each in vehicles if survey.terrain.seen_from(each.spot)[place])
    return next(in_sight, survey.fields.target(place))


def _staff_threat_share(survey: Survey, stand: Stand) -> Numbers:
    """He is seldom the one that is shot at, unless he is the only one in sight."""
    post_of = survey.view.battle.cached(Posts).of
    manned = [post_of[each.spot.near] for each in survey.view.own.values() if each.profile.squad]
    return np.where(
        np.isin(post_of, manned) | stand.hidden, _STAFF_THREAT_SHARE, _LONE_STAFF_THREAT_SHARE
    )


def _enemy_vehicles(survey: Survey) -> list[Stand]:
    return [stand for stand in survey.view.enemy.values() if stand.profile.vehicle]


def _promptness(survey: Survey, stand: Stand) -> Numbers:
    """By place: the share of its fire there that it can count on. A vehicle moves or fires."""
    delayed = stand.profile.actions and not survey.weights.advancing
    shares = np.full(len(survey.terrain.points), _DELAYED_SHARE if delayed else 1.0)
    shares[stand.spot.near] = 1
    return shares


def _anti_tank_worth(survey: Survey, stand: Stand) -> Numbers:
    """By place: of its shots at vehicles, where they are and where they are going."""
    battle, terrain, prompt = survey.view.battle, survey.terrain, _promptness(survey, stand)
    best = total = np.zeros(len(prompt))
    for each in _enemy_vehicles(survey):
        shots = _SHOTS_IN_SIGHT * prompt * terrain.seen_from(each.spot)
        shots += _SHOTS_PER_HALT * terrain.sight[halts_to_come(survey.view, each)].sum(axis=0)
        vehicle = battle.cached(chances.first_of_kind, each.profile)
        chance = battle.cached(chance_of_stop, stand.profile, vehicle, IN_THE_OPEN, _USUAL_INCHES)
        kill = 1 - (1 - chance) ** shots.clip(max=_SHOTS_IN_SIGHT)
        worth = kill * (worth_of(each) + survey.mission.prize(each.profile))
        best, total = np.maximum(best, worth), total + worth
    return best + LESSER_VOLLEY_SHARE * (total - best)


def _worth(survey: Survey, stand: Stand, main_target: Stand | None) -> Numbers:
    profile, fields = stand.profile, survey.fields
    worth = -_REMOTENESS_SHARE * survey.remoteness * bool(profile.armed or stand.missions)
    if profile.vehicle:
        worth -= fields.threat_to_vehicle(profile) * worth_of(stand) / 2
    else:
        worth -= fields.threat * (1 if profile.counts else _staff_threat_share(survey, stand))
        worth -= _OPEN_COST * ~survey.terrain.in_cover
    if profile.shoots:
        chance = survey.view.battle.cached(chance_by_cover, profile)[fields.target_cover]
        share = _promptness(survey, stand) if profile.vehicle else LESSER_VOLLEY_SHARE
        worth += survey.doctrine.volley_worth(chance) * fields.target_supply * share
        worth += fields.watch_worth(profile)
    if can_fire_on(stand, vehicles=True):
        worth += _anti_tank_worth(survey, stand)
    if stand.missions:
        supported = survey.terrain.seen_from(main_target.spot) if main_target else True
        use = np.where(supported, 1, _UNSUPPORTED_SHARE) * fields.target_supply.clip(max=1)
        each_mission = _BARRAGE_WORTH * mission_strength(stand)
        worth += each_mission * min(stand.missions, HORIZON_INITIATIVES) * use
    return worth
