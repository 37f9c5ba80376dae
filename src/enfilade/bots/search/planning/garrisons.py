"""What the terms of victory ask of single stands: to be in the objectives, or to leave."""

from collections.abc import Iterator, Set

from msgspec import Struct

from enfilade.bots.search.knowing.doctrine import HORIZON_INITIATIVES
from enfilade.bots.search.knowing.survey import Survey
from enfilade.bots.tactics.arrays import Numbers
from enfilade.bots.tactics.mission import share_of
from enfilade.bots.tactics.place_sets import Goal, places_in, taken_by
from enfilade.game import OTHER, Stand
from enfilade.scenario.victory.aims import Aim
from enfilade.table.spots import Spot

_DECISIVE_WORTH = 2.7  # Of an objective that the game hangs on.
_DENYING_WORTH, _HOLDING_WORTH, _LEAVING_WORTH = 0.6, 0.4, 1.5
_SECOND_STAND_SHARE, _STAFF_SHARE = 0.1, 0.5  # Of an objective's worth.
_SQUAD_DETACHED_COST, _WEAPON_DETACHED_COST = 0.25, 0.5  # To the platoon that sends it.
_THREAT_SHARE = 0.5
# For choosing a garrison's place within its objective.
_SITE_THREAT_SHARE, _SITE_TARGET_WORTH, _LEAST_SHIFT_GAIN = 0.55, 0.14, 0.1
_LEAST_VACANCY_CHANCE = 0.1

Features = tuple[int, ...]


class Assignment(Struct, frozen=True):
    stand: Stand
    spot: Spot
    gain: float
    travel: float


def assignments(survey: Survey, busy: Set[int]) -> Iterator[Assignment]:
    """The `busy` are left out of the garrisons."""
    yield from _exits(survey)
    yield from _garrisons(survey, {*busy, *survey.mission.ways_out})


def _exits(survey: Survey) -> Iterator[Assignment]:
    """However dear the way, it is tried before time runs out."""
    own, worth = survey.view.own, _LEAVING_WORTH / max(1 - survey.weights.haste, 0.05)
    taken = taken_by(own.values())
    for stand_id, way_out in survey.mission.ways_out.items():
        stand = own[stand_id]
        found = (stand.spot, 0.0) if stand.spot.near in way_out else None
        if found := found or _cheapest(survey, stand, way_out, taken):
            spot, travel = found
            if (gain := worth + survey.mission.prize(stand.profile) - travel) > 0:
                taken |= spot.overlaps
                yield Assignment(stand, spot, gain, travel)


def _garrisons(survey: Survey, busy: Set[int]) -> Iterator[Assignment]:
    """The best stand for each objective that is worth having, and a second if much hangs on it."""
    own, worths = survey.view.own, _worths(survey)
    free = {each: own[each] for each in own if each not in busy}
    taken = taken_by(own.values())
    for share in (1, _SECOND_STAND_SHARE):
        wanted = list(worths)
        while offers := [
            (assignment, features)
            for features in wanted
            for stand in free.values()
            if (assignment := _garrison(survey, stand, features, share * worths[features], taken))
        ]:
            best, features = max(offers, key=lambda offer: round(offer[0].gain, 6))
            wanted.remove(features)
            del free[best.stand.id]
            taken |= best.spot.overlaps
            yield best


def _worths(survey: Survey) -> dict[Features, float]:
    """The worth of a stand in any one of some features."""
    mission, worths = survey.mission, dict[Features, float]()
    horizon, left = 2 * HORIZON_INITIATIVES, survey.weights.initiatives_left
    for aim in mission.to_take + mission.to_deny:
        decisive = (
            share_of(aim) * _DECISIVE_WORTH * (horizon / max(left, horizon) if aim.at_end else 1)
        )
        rivals = [each for each in mission.aims if each.condition is aim.condition]
        found = (_taking if aim.verb == "take" else _denying)(survey, aim, rivals, decisive)
        for features, worth in found:
            worths[features] = max(worth, worths.get(features, 0))
    return worths


def _taking(
    survey: Survey, aim: Aim, rivals: list[Aim], decisive: float
) -> Iterator[tuple[Features, float]]:
    """Its garrisons stay, one more goes in if any is lacking, and one looks into the rest."""
    mission, theirs = survey.mission, _theirs(survey)
    chances = sorted([_chance_to_hold(survey, each) for each in rivals], reverse=True)
    worth = _HOLDING_WORTH + decisive * chances[int(aim.condition.count) - 1]
    yield from (((number,), worth) for number in aim.features if number in mission.garrisons)
    if to_do := [n for n in aim.features if n in mission.untaken and n not in theirs]:
        best = max(_vacancy_chance(survey, number) for number in to_do)
        yield tuple([n for n in to_do if _vacancy_chance(survey, n) > best / 2]), best * worth


def _denying(
    survey: Survey, aim: Aim, rivals: list[Aim], decisive: float
) -> Iterator[tuple[Features, float]]:
    """Any stand in a feature contests it, so only a structure has to be cleared of the enemy."""
    theirs, capacities = _theirs(survey), survey.view.battle.capacities
    lost = sum([not theirs.isdisjoint(each.features) for each in rivals])
    worth = min(_DENYING_WORTH, decisive) if lost + 1 < aim.condition.count else decisive
    if open_to_it := [n for n in aim.features if not (n in theirs and n in capacities)]:
        yield from (
            [(tuple(open_to_it), worth)] if aim.clear else [((n,), worth) for n in open_to_it]
        )


def _theirs(survey: Survey) -> Set[int]:
    return survey.mission.reckoning.facts[OTHER[survey.view.seat]].present


def _chance_to_hold(survey: Survey, aim: Aim) -> float:
    """That it could hold an objective just by walking in."""
    chances = [0 if n in _theirs(survey) else _vacancy_chance(survey, n) for n in aim.features]
    return min(chances) if aim.clear else sorted(chances, reverse=True)[max(aim.occupy - 1, 0)]


def _vacancy_chance(survey: Survey, number: int) -> float:
    """That no enemy who can fight is hiding in a feature."""
    chance = 1.0
    for stand, belief in survey.beliefs:
        if stand.profile.takes_room and _is_in(stand, (number,)):
            chance *= 1 - belief
    return max(chance, _LEAST_VACANCY_CHANCE)


def _garrison(
    survey: Survey, stand: Stand, features: Features, worth: float, taken: int
) -> Assignment | None:
    profile, fields = stand.profile, survey.fields
    if profile.staff:
        # He can deny an objective but not hold one, and a platoon needs its commander.
        if survey.mission.to_take or profile.kind.commands == "platoon":
            return None
        worth *= _STAFF_SHARE
    threat = fields.threat_to_vehicle(profile) if profile.vehicle else fields.threat
    if not (found := _site(survey, stand, features, taken, threat)):
        return None
    spot, travel = found
    if profile.leader is not None and not _is_in(stand, features):
        worth -= _SQUAD_DETACHED_COST if profile.squad else _WEAPON_DETACHED_COST
    # However heavy the fire there, an objective is not given up for that alone.
    gain = worth - travel - min(_THREAT_SHARE * float(threat[spot.near]), worth / 2)
    return Assignment(stand, spot, gain, travel) if gain > 0 else None


def _site(
    survey: Survey, stand: Stand, features: Features, taken: int, threat: Numbers
) -> tuple[Spot, float] | None:
    """Its best place in some features, and the cost of the way. Once in, it shifts only to gain."""
    profile, fields = stand.profile, survey.fields
    costs = _SITE_THREAT_SHARE * threat - fields.watch_worth(profile)
    costs -= _SITE_TARGET_WORTH * profile.shoots * fields.target_supply
    closed = taken | survey.full if profile.takes_room else taken
    found = _cheapest(survey, stand, survey.view.battle.cached(places_in, features), closed, costs)
    if not _is_in(stand, features):
        return found
    if found:
        spot, travel = found
        if round(costs[stand.spot.near] - costs[spot.index] - travel, 6) > _LEAST_SHIFT_GAIN:
            return found
    return stand.spot, 0.0


def _cheapest(
    survey: Survey, stand: Stand, places: Goal, taken: int, site_costs: Numbers | float = 0
) -> tuple[Spot, float] | None:
    """The cheapest of some places for a stand to reach and to stay in, and the cost of the way."""
    if not (free := [place for place in places if not taken >> place & 1]):
        return None
    travel = survey.travel(stand)
    best = free[(travel + site_costs)[free].round(6).argmin()]
    return survey.view.battle.places.spots[best], round(float(travel[best]), 6)


def _is_in(stand: Stand, features: Features) -> bool:
    return any(area.number in features for area in stand.spot.areas)
