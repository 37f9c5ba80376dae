"""Setting up. An attacker starts out of sight, and a defender covers the likely approaches."""

import numpy as np
from msgspec.structs import replace

from enfilade.bots.search.knowing.approaches import Approaches, enemys_way_out
from enfilade.bots.search.knowing.fields_of_fire import chance_by_cover
from enfilade.bots.search.knowing.guesses import Guesses
from enfilade.bots.search.knowing.weights import mission_strength
from enfilade.bots.tactics import comings
from enfilade.bots.tactics.arrays import Numbers, TerrainArrays
from enfilade.bots.tactics.mission import Mission
from enfilade.bots.tactics.place_sets import Goal, places_in
from enfilade.bots.tactics.volleys import volley_key
from enfilade.game import OTHER, Battle, Profile, Stand, View, sensible_setup
from enfilade.game.actions import Placement, SetUp
from enfilade.game.advice.deployment import Pick, dug_in
from enfilade.game.advice.sites import zone_places
from enfilade.game.rules.setup import to_deploy, why_not_stand
from enfilade.game.rules.zones import zones_of
from enfilade.scenario.model import Outline

Stands = dict[int, Stand]

_ATTACKS_TRIED, _DEFENCES_TRIED, _CHANGES_TRIED = 12, 4, 300
_BEST_POSITIONS = 8  # Among which a sensible set-up chooses.
_BEST_PLACES = (12, 40, 120)  # How far down its list of places a change may look.
_PLACES_PER_FOLLOWER = 6  # That it tries for each stand that goes with a commander,
_TAKES_HIS_PLATOON = (False, True, True)  # as they do two times in three.
_TURNS = (-70, -45, -20, 0, 20, 45, 70)  # Degrees from its front, for a weapon that has an arc.
_MOST_WATCHERS = 1.5  # Being seen by more is no worse.

# What each adds to a defender's chance of winning, mostly as fitted to games between bots.
_GARRISON, _SECOND_SQUAD, _COMMANDER_IN_GARRISON, _STAFF_AS_GARRISON = 0.075, 0.015, 0.03, 0.015
_ALL_FIRE, _BEST_VOLLEY = 0.045, 0.057  # On the approaches.
_HALT_OBSERVED, _SEEN_FROM_A_HALT, _SEEN_FROM_A_START = 0.03, -0.007, -0.001
_BARRAGE_COVER = 0.011
_TEN_INCHES_BACK = -0.012
_TANKS_STOPPED, _LEAVING_TANKS_STOPPED = 0.04, 0.125
_STOPPING_CHANCES = np.array([0, 0.15, 0.25])  # By exposure: a squad's, at a tank not yet seen.
_GUN_FACTOR = 1.6
_OBSERVER_GIVEN_AWAY = -0.018  # He is revealed with any who fire from his feature.
_STAFF_NEAR_A_HALT, _NEAR_WIDTHS = -0.04, 2.4


def set_up(view: View, pick: Pick) -> SetUp:
    battle, mission = view.battle, Mission(view)
    if (mission.waits or view.seat == "defender") and _enemys_goals(view):
        return _defence(view, pick)
    terrain, watchers = battle.cached(TerrainArrays), np.zeros(len(battle.places))
    for stand, chance in (*Guesses(view, pick).beliefs, *[(s, 1) for s in view.enemy.values()]):
        if stand.profile.armed or stand.missions:
            watchers += chance * terrain.seen_from(stand.spot)

    def watched(setup: SetUp) -> float:
        places = [stand.spot.near for stand in _stands(view, setup).values()]
        return round(float(watchers[places].clip(max=_MOST_WATCHERS).sum()), 6)

    setups = [sensible_setup(view, pick, _BEST_POSITIONS) for _ in range(_ATTACKS_TRIED)]
    best = min(setups, key=watched)
    # It takes no ride towards hidden guns.
    guns = any(stand.profile.weapon for stand in view.enemy.values())
    hidden = battle.scenario.side(OTHER[view.seat]).hides
    return comings.mounted(view, best, towing_only=guns or hidden)


def _enemys_goals(view: View) -> tuple[Goal, ...]:
    objectives = [view.battle.cached(places_in, (number,)) for number in view.victory.features]
    return tuple(filter(None, [*objectives, enemys_way_out(view)]))


def _defence(view: View, pick: Pick) -> SetUp:
    """The best of a few sensible set-ups, with every random change that improves it."""
    setups = [sensible_setup(view, pick, _BEST_POSITIONS) for _ in range(_DEFENCES_TRIED)]
    best = max(setups, key=lambda setup: _worth(view, _stands(view, setup)))
    stands = _stands(view, best)
    worth = _worth(view, stands)
    movable = [profile for profile, entry in to_deploy(view) if not entry.at]
    for _ in range(_CHANGES_TRIED if movable else 0):
        movers = [movable[pick(range(len(movable)))]]
        if movers[0].kind.commands == "platoon" and pick(_TAKES_HIS_PLATOON):
            movers += [profile for profile in movable if profile.leader == movers[0].id]
        turns = movers[0].arc < 360 and pick((False, True))
        changed = (_turned if turns else _shifted)(view, stands, movers, pick)
        if changed and (better := _worth(view, changed)) > worth:
            stands, worth = changed, better
    placements = [Placement(s.id, s.spot.point, s.facing) for s in stands.values()]
    return replace(best, stands=dug_in(view, placements))


def _turned(view: View, stands: Stands, movers: list[Profile], pick: Pick) -> Stands:
    facing = (view.orders.facing + pick(_TURNS)) % 360
    return stands | {each.id: replace(stands[each.id], facing=facing) for each in movers}


def _shifted(view: View, stands: Stands, movers: list[Profile], pick: Pick) -> Stands | None:
    """One stand, or a commander and his platoon, somewhere else in cover."""
    battle, spots, lead = view.battle, view.battle.places.spots, movers[0]
    zone = battle.cached(_cover_in, lead, zones_of(view, lead))
    if lead.leader in stands:
        zone = [at for at in zone if battle.places.sees(stands[lead.leader].spot, spots[at])]
    if not zone:
        return None
    inches = battle.cached(TerrainArrays).inches_from(spots[pick(zone[: pick(_BEST_PLACES)])])
    nearest = sorted(zone, key=inches.__getitem__)[: 1 + _PLACES_PER_FOLLOWER * (len(movers) - 1)]
    placed = {stand_id: stand for stand_id, stand in stands.items() if stand.profile not in movers}
    for mover in movers:
        free = (spots[p] for p in nearest if not why_not_stand(view, mover, spots[p].point, placed))
        if not (spot := next(free, None)):
            return None
        placed[mover.id] = replace(stands[mover.id], spot=spot)
    return placed


def _cover_in(battle: Battle, profile: Profile, zones: tuple[Outline, ...]) -> list[int]:
    spots = [battle.places.spots[place] for place in battle.cached(zone_places, profile, zones)]
    return [s.index for s in spots if battle.gives_cover(s) and not (profile.vehicle and s.bog)]


def _stands(view: View, setup: SetUp) -> Stands:
    profiles, spot, facing = view.battle.profiles, view.battle.spot, view.orders.facing
    return {each.stand: Stand(profiles[each.stand], spot(each.at), facing) for each in setup.stands}


def _worth(view: View, stands: Stands) -> float:
    battle = view.battle
    approaches = battle.cached(Approaches, view.seat, _enemys_goals(view), False)
    worth = _fire_worth(battle, approaches, stands) + _anti_tank_worth(view, approaches, stands)
    worth += sum([_site_worth(battle, approaches, stand) for stand in stands.values()])
    firing_from = {stand.spot.feature for stand in stands.values() if stand.profile.shoots}
    observers = [stand for stand in stands.values() if stand.profile.artillery]
    worth += _OBSERVER_GIVEN_AWAY * sum([stand.spot.feature in firing_from for stand in observers])
    objectives = (each for _, holding in view.victory.holdings for each in holding.objectives)
    for features in dict.fromkeys(objective.features for objective in objectives):
        places = battle.cached(places_in, features)
        inside = [stand.profile for stand in stands.values() if stand.spot.near in places]
        if squads := sum([profile.takes_room for profile in inside]):
            led = any(profile.kind.commands for profile in inside)
            worth += _GARRISON + _SECOND_SQUAD * (squads > 1) + _COMMANDER_IN_GARRISON * led
        elif inside:
            worth += _STAFF_AS_GARRISON
    return round(worth, 6)


def _fire_worth(battle: Battle, approaches: Approaches, stands: Stands) -> float:
    """Of all the fire on the approaches, and of the best volley at each move."""
    worth, failures = 0.0, dict[int, Numbers]()
    for stand_id, stand in stands.items():
        if stand.profile.shoots:
            in_the_open, in_cover, *_ = battle.cached(chance_by_cover, stand.profile)
            chance = np.array([0, in_cover, in_the_open])[approaches.exposure(stand)]
            worth += _ALL_FIRE * float((approaches.traffic * chance).sum())
            key, leader = stand_id, stands.get(volley_key(stand.profile), stand)
            if leader is not stand and battle.places.sees(leader.spot, stand.spot):
                # Where he cannot see to direct it, it may still be in a firegroup.
                key, chance = leader.id, chance * np.where(approaches.exposure(leader), 1, 0.5)
            failures[key] = failures.get(key, 1) * (1 - chance)
    least = np.min([*failures.values()], axis=0).clip(min=0.1) if failures else 1
    return worth + _BEST_VOLLEY * float((approaches.traffic * (1 - least) / least).sum())


def _anti_tank_worth(view: View, approaches: Approaches, stands: Stands) -> float:
    """Tanks are taken to make for any exit, and otherwise to come with the infantry."""
    if not (armed := [stand for stand in stands.values() if stand.profile.weapon]):
        return 0
    if way_out := enemys_way_out(view):
        approaches = view.battle.cached(Approaches, view.seat, (way_out,), True)
    unhurt = np.ones(len(approaches.traffic))
    for stand in armed:
        factor = 1 if stand.profile.squad else _GUN_FACTOR
        unhurt *= 1 - factor * _STOPPING_CHANCES[approaches.exposure(stand)]
    stopped = float((approaches.traffic * (1 - unhurt)).sum())
    return stopped * (_LEAVING_TANKS_STOPPED if way_out else _TANKS_STOPPED)


def _site_worth(battle: Battle, approaches: Approaches, stand: Stand) -> float:
    """What one stand sees of the attacker's halts, and what it has to fear from them."""
    terrain, profile, feature = battle.cached(TerrainArrays), stand.profile, stand.spot.feature
    seen = terrain.seen_from(stand.spot)
    halts = float(approaches.halts[seen].sum())
    if profile.shoots:
        starts = int(seen[approaches.starts].sum())
        roofed = bool(feature and battle.table.kind(feature).barrage_cover)
        back = float(terrain.inches_from(stand.spot)[approaches.starts].min(initial=100)) / 10
        worth = _SEEN_FROM_A_HALT * halts + _SEEN_FROM_A_START * starts + _BARRAGE_COVER * roofed
        return worth + _TEN_INCHES_BACK * back
    near = terrain.inches_from(stand.spot) < _NEAR_WIDTHS * battle.width
    near_halts = float(approaches.halts[near].sum()) if profile.counts or profile.artillery else 0
    return _HALT_OBSERVED * mission_strength(stand) * halts + _STAFF_NEAR_A_HALT * near_halts
