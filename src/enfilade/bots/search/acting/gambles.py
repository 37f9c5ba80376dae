"""The shots, barrages, charges and recons by fire that are worth weighing, likeliest first."""

from collections import defaultdict
from collections.abc import Iterator

from enfilade.bots.search.knowing.survey import Survey
from enfilade.bots.search.knowing.weights import worth_of
from enfilade.bots.search.planning.raids import reward_for
from enfilade.bots.tactics import volleys
from enfilade.bots.tactics.common_actions import charges_at, defenders_of, recon_by
from enfilade.bots.tactics.place_sets import mask_of
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Stand, View, why_not
from enfilade.game import actions as do
from enfilade.game.advice.groups import largest_volley
from enfilade.game.rules import aiming
from enfilade.game.rules.missions import why_no_mission
from enfilade.game.rules.sight import in_sight, watched

_SUPPRESSED_FACTOR = 1.8  # Multiplies a target's worth, since a second suppression kills.
_LEAST_WIN_CHANCE = 0.45
_HOPELESS_LOG_RISK = 1.5  # Of a charge that would be shot to pieces on the way.
_WAITING_WIN_CHANCE, _WAITING_LOG_RISK = 0.75, 0.4  # The same two, for a side that need not attack.
_HARM_PER_LOG_RISK = 0.15  # The share of their worth that chargers lose on the way, at the least.


def shots(view: View) -> list[do.Fire]:
    """Each platoon's largest volley at each of its targets."""
    found: dict[tuple[int, int], tuple[float, do.Fire]] = {}
    for lead in watched(view):
        for target in aiming.targets(view, lead) if lead.profile.armed else ():
            key = volleys.volley_key(lead.profile, target.profile), target.id
            stand_ids, commander = largest_volley(view, lead, target)
            chance = volleys.chance_of(view, [view.own[each] for each in stand_ids], target)
            if (worth := round(chance * hit_worth(target), 6)) > found.get(key, (0,))[0]:
                found[key] = worth, do.Fire(stand_ids, target.id, commander)
    return [shot for _, shot in sorted(found.values(), key=lambda each: -each[0])]


def hit_worth(target: Stand) -> float:
    """Roughly what a successful shot at an enemy is worth."""
    return worth_of(target) * (_SUPPRESSED_FACTOR if target.status is SUPPRESSED else 1)


def callers(view: View) -> list[Stand]:
    """Those who can call a fire mission now."""
    return [each for each in view.own.values() if each.missions and not why_no_mission(view, each)]


def barrage_targets(view: View, caller: Stand) -> list[Stand]:
    seen = in_sight(view, caller.spot, view.enemy.values()) if caller.has_barrage else []
    return [stand for stand in seen if not stand.profile.vehicle]


def charges(view: View, survey: Survey) -> list[do.Assault]:
    """Those that may pay. Looking ahead at a charge is slow, so the rest are left out."""
    squads = [s for s in view.own.values() if s.profile.squad and not (s.status or s.hugging)]
    found = [each for target in view.enemy.values() for each in _at(view, survey, squads, target)]
    return [charge for _, charge in sorted(found, key=lambda each: -round(each[0], 6))]


def _at(
    view: View, survey: Survey, squads: list[Stand], target: Stand
) -> Iterator[tuple[float, do.Assault]]:
    there, (defenders, fight) = target.spot, defenders_of(view, target)
    near = [stand for stand in squads if view.battle.places.moves_of(stand.spot) >> there.near & 1]
    near.sort(key=lambda stand: round(abs(stand.spot.z - there.z), 3))
    least_chance = _LEAST_WIN_CHANCE if survey.weights.advancing else _WAITING_WIN_CHANCE
    most_log_risk = _HOPELESS_LOG_RISK if survey.weights.advancing else _WAITING_LOG_RISK
    for winning, charge in charges_at(view, near, near, target, fight):
        chargers = [view.own[stand_id] for stand_id in charge.stands]
        lead = chargers[0]
        of_one = survey.path_costs(lead.profile).log_risk(lead.spot, there.near)
        log_risk = of_one[0] * len(chargers) if of_one else _HOPELESS_LOG_RISK
        promising = winning >= least_chance and log_risk < most_log_risk
        stake = survey.weights.own_squad * sum(map(worth_of, chargers))
        losses = (1 - winning + _HARM_PER_LOG_RISK * log_risk) * stake
        pays = winning * reward_for(survey, defenders) > losses
        if promising and pays and not why_not(view, charge):
            yield winning * sum(map(worth_of, defenders)) / (1 + 2 * log_risk), charge


def recons(view: View, survey: Survey) -> Iterator[tuple[float, do.Recon]]:
    """At each likely hideout in sight, with the worth of all who may be there."""
    battle, hideouts = view.battle, defaultdict[int, float](float)
    for stand, chance in survey.beliefs:
        hideouts[battle.features_held(stand.spot)[0]] += chance * worth_of(stand)
    for number, hiding in hideouts.items():
        inside, sight = mask_of(battle.places.within[number]), battle.places.sight
        seeing = [stand for stand in view.own.values() if sight[stand.spot.near] & inside]
        yield from ((hiding, recon) for recon in recon_by(view, seeing, number))
