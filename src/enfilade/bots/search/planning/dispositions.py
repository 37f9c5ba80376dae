"""Setting up. An attacker starts out of sight, and a defender covers the likely ways in."""

import numpy as np
from msgspec.structs import replace

from enfilade.bots.search.knowing import odds
from enfilade.bots.search.knowing.ground import Ground, Numbers
from enfilade.bots.search.knowing.guesses import Guesses
from enfilade.bots.search.knowing.stakes import calibre
from enfilade.bots.search.planning.ways_in import WaysIn
from enfilade.bots.tactics import aims
from enfilade.game import OTHER, Battle, Piece, Unit, View, sensible_setup
from enfilade.game.actions import Placement, SetUp
from enfilade.game.advice.deployment import Pick
from enfilade.game.advice.sites import zone_places
from enfilade.game.rules.setup import to_deploy, why_not_stand, zones_of
from enfilade.game.rules.victory import holds
from enfilade.scenario.model import Outline

Units = dict[int, Unit]

_ATTACKS, _DEFENCES, _CHANGES = 12, 4, 300
"""The sensible set-ups that it chooses from, and the changes that a defender then tries."""
_AMONG = 8
_BEST_PLACES = (12, 40, 120)
"""How far down its list of places a change may look."""
_PLACES_EACH = 6
"""How many places it tries for each stand that follows a commander."""
_WHOLE_PLATOON = (0, 1, 1)
"""Two times in three, a commander takes his platoon with him."""
_SEEN_ENOUGH = 1.5

# What each adds to the chance of winning, as fitted to games between bots, and rounded.
_GARRISONED, _DOUBLY, _LED, _ONLY_STAFF = 0.05, 0.025, 0.035, 0.02
_FIRE_ON_THE_WAY, _BEST_VOLLEY, _OBSERVED = 0.035, 0.06, 0.013
_OVERLOOKED, _SEEN_FROM_THE_START, _SAFE_FROM_SHELLS = -0.01, -0.0005, 0.008
_OVERRUN = -0.06
_IN_THEIR_PATH = 2.4
"""Stand widths."""


def set_up(view: View, pick: Pick) -> SetUp:
    battle = view.battle
    if aims.waits(battle, view.seat) and battle.once(holds, OTHER[view.seat]):
        return _defence(view, pick)
    ground = battle.once(Ground)
    seen = np.zeros(len(ground.points))
    for unit, chance in (*Guesses(view, pick).beliefs, *[(u, 1) for u in view.enemy.values()]):
        seen += chance * ground.seen_from(unit.spot) * bool(unit.piece.armed or unit.missions)

    def exposure(setup: SetUp) -> float:
        places = [unit.spot.near for unit in _units(view, setup).values()]
        return round(float(seen[places].clip(max=_SEEN_ENOUGH).sum()), 6)

    return min([sensible_setup(view, pick, _AMONG) for _ in range(_ATTACKS)], key=exposure)


def _defence(view: View, pick: Pick) -> SetUp:
    """The best of a few sensible set-ups, with every random change that improves it."""
    setups = [sensible_setup(view, pick, _AMONG) for _ in range(_DEFENCES)]
    best = max(setups, key=lambda setup: _worth(view, _units(view, setup)))
    units = _units(view, best)
    worth = _worth(view, units)
    loose = [piece for piece, entry in to_deploy(view) if not (entry.at or piece.vehicle)]
    for _ in range(_CHANGES if loose else 0):
        movers = [loose[pick(range(len(loose)))]]
        if movers[0].kind.commands == "platoon" and pick(_WHOLE_PLATOON):
            movers += [piece for piece in loose if piece.leader == movers[0].id]
        changed = _shifted(view, units, movers, pick)
        if changed and (better := _worth(view, changed)) > worth:
            units, worth = changed, better
    stands = [Placement(stand, unit.spot.point) for stand, unit in units.items()]
    return replace(best, stands=tuple(stands))


def _shifted(view: View, units: Units, movers: list[Piece], pick: Pick) -> Units | None:
    """One stand, or a commander and his platoon, somewhere else in cover."""
    battle, spots, lead = view.battle, view.battle.places.spots, movers[0]
    zone = battle.once(_cover_in, lead, zones_of(view, lead))
    if lead.leader is not None and (leader := units.get(lead.leader)):
        zone = [place for place in zone if battle.places.sees(leader.spot, spots[place])]
    if not zone:
        return None
    inches = battle.once(Ground).inches_from(spots[pick(zone[: pick(_BEST_PLACES)])])
    nearest = sorted(zone, key=inches.__getitem__)[: 1 + _PLACES_EACH * (len(movers) - 1)]
    placed = {stand: unit for stand, unit in units.items() if unit.piece not in movers}
    for mover in movers:
        free = (spots[p] for p in nearest if not why_not_stand(view, mover, spots[p].point, placed))
        if not (spot := next(free, None)):
            return None
        placed[mover.id] = replace(units[mover.id], spot=spot)
    return placed


def _cover_in(battle: Battle, piece: Piece, zones: tuple[Outline, ...]) -> list[int]:
    sheltered = battle.once(Ground).sheltered
    return [place for place in battle.once(zone_places, piece, zones) if sheltered[place]]


def _units(view: View, setup: SetUp) -> Units:
    battle, facing = view.battle, view.orders.facing
    return {p.stand: Unit(battle.pieces[p.stand], battle.spot(p.at), facing) for p in setup.stands}


def _worth(view: View, units: Units) -> float:
    battle, attacker = view.battle, OTHER[view.seat]
    ways_in = battle.once(WaysIn, attacker)
    worth = _fire(battle, ways_in, units) + sum([_site(battle, ways_in, u) for u in units.values()])
    for number in battle.once(aims.prizes, attacker):
        inside = [u.piece for u in units.values() if number in battle.features_held(u.spot)]
        if squads := sum([piece.fights for piece in inside]):
            led = any(piece.kind.commands for piece in inside)
            worth += _GARRISONED + _DOUBLY * (squads > 1) + _LED * led
        elif inside:
            worth += _ONLY_STAFF
    return round(worth, 6)


def _fire(battle: Battle, ways_in: WaysIn, units: Units) -> float:
    """What the guns can put on the ways in: all of them, and the best volley at each leg."""
    worth, missing = 0.0, dict[int, Numbers]()
    for stand, unit in units.items():
        if unit.piece.shoots:
            in_the_open, in_cover, *_ = battle.once(odds.by_cover, unit.piece)
            chance = np.array([0, in_cover, in_the_open])[ways_in.exposure(unit)]
            worth += _FIRE_ON_THE_WAY * float((ways_in.traffic * chance).sum())
            leader = None if unit.piece.leader is None else units.get(unit.piece.leader)
            if leader and battle.places.sees(leader.spot, unit.spot):
                # Where he cannot see to direct it, it may still be in a firegroup.
                stand, chance = leader.piece.id, chance * np.where(ways_in.exposure(leader), 1, 0.5)
            missing[stand] = missing.get(stand, 1) * (1 - chance)
    best = np.min([*missing.values()], axis=0).clip(min=0.1) if missing else 1
    return worth + _BEST_VOLLEY * float((ways_in.traffic * (1 - best) / best).sum())


def _site(battle: Battle, ways_in: WaysIn, unit: Unit) -> float:
    """What one stand sees of the attacker's halts, and what it has to fear from them."""
    ground, piece, feature = battle.once(Ground), unit.piece, unit.spot.feature
    seen = ground.seen_from(unit.spot)
    halts = float(ways_in.halts[seen].sum())
    if piece.shoots:
        worth = _OVERLOOKED * halts + _SEEN_FROM_THE_START * int(seen[ways_in.start].sum())
        return worth + _SAFE_FROM_SHELLS * bool(
            feature and battle.table.kind(feature).barrage_cover
        )
    near = ground.inches_from(unit.spot) < _IN_THEIR_PATH * battle.width
    overrun = float(ways_in.halts[near].sum()) if piece.counts or piece.artillery else 0
    return _OBSERVED * calibre(unit) * halts + _OVERRUN * overrun
