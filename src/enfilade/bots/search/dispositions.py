"""Choosing a defence: the best of several sensible set-ups, judged by the ways in."""

import numpy as np

from enfilade.bots.search.approaches import Approaches, Numbers
from enfilade.bots.tactics import aims
from enfilade.bots.tactics.ways import Ways
from enfilade.game import OTHER, Battle, Unit, View, sensible_setup
from enfilade.game.actions import SetUp
from enfilade.game.advice.deployment import Pick
from enfilade.game.advice.sites import zone_places
from enfilade.game.rules.victory import holds
from enfilade.scenario.model import Seat

_TRIED = 16
_AMONG = 8
_SHARES = (4, 2, 1)
"""How an attacker is thought to divide between his best few steps."""
# What each adds to the chance of winning, as fitted to games between bots.
_GARRISONED, _DOUBLY, _LED = 0.045, 0.03, 0.03
_SUPPORTED = 0.015
_FIRE_ON_THE_WAY = 0.07
_OBSERVED = 0.013
_SEEN_FROM_THE_START = -0.001
_OUT_OF_REACH = -0.02


def set_up(view: View, pick: Pick) -> SetUp:
    battle = view.battle
    if not (aims.waits(battle, view.seat) and battle.once(holds, OTHER[view.seat])):
        return sensible_setup(view, pick)
    setups = [sensible_setup(view, pick, _AMONG) for _ in range(_TRIED)]
    return max(setups, key=lambda setup: round(_worth(battle, view.seat, setup), 6))


def _worth(battle: Battle, seat: Seat, setup: SetUp) -> float:
    attacker, sight = OTHER[seat], battle.places.sight
    units = {p.stand: Unit(battle.pieces[p.stand], battle.spot(p.at), 0) for p in setup.stands}
    guns = [unit for unit in units.values() if unit.piece.shoots]
    approaches, traffic = battle.once(Approaches, attacker), battle.once(_traffic, attacker)
    worth = _FIRE_ON_THE_WAY * float((traffic * approaches.fire((u, 1) for u in guns)).sum())
    for number in battle.once(aims.prizes, attacker):
        inside = [u.piece for u in units.values() if number in battle.features_held(u.spot)]
        if squads := sum(piece.fights for piece in inside):
            led = any(piece.kind.commands for piece in inside)
            worth += _GARRISONED + _DOUBLY * (squads > 1) + _LED * led
        prize = sum(1 << place for place in battle.places.within[number])
        worth += _SUPPORTED * sum(bool(sight[unit.spot.near] & prize) for unit in guns)
    start = sum(1 << place for place in battle.once(_start, attacker))
    for unit in units.values():
        if unit.piece.artillery:
            worth += _OBSERVED * float(traffic[approaches.overlooked[unit.spot.near] > 0].sum())
        if unit.piece.shoots:
            worth += _SEEN_FROM_THE_START * (sight[unit.spot.near] & start).bit_count()
        if unit.piece.leader is not None and (leader := units.get(unit.piece.leader)):
            worth += _OUT_OF_REACH * (abs(unit.spot.z - leader.spot.z) > battle.command_reach)
    return worth


def _start(battle: Battle, seat: Seat) -> list[int]:
    lead = battle.roster[seat][0]
    return battle.once(zone_places, lead, lead.platoon.zones)


def _traffic(battle: Battle, seat: Seat) -> Numbers:
    """By step: the platoons likely to take it, of one bound for any prize and one for each."""
    approaches, prizes = battle.once(Approaches, seat), battle.once(aims.prizes, seat)
    posts, start = approaches.posts, battle.once(_start, seat)
    starts = sorted(posts.roomy.intersection(start) or {posts.of[place] for place in start})
    traffic = np.zeros(len(approaches.steps))
    for wanted, share in [(prizes, 1.0), *(((number,), 1 / len(prizes)) for number in prizes)]:
        field = battle.once(Ways, seat, False).towards(aims.places_in(battle, wanted))
        flow = {post: share / len(starts) for post in starts}
        for post in sorted(set(posts.of), key=lambda post: -field.far[post]):
            onward = field.onward(post)[: len(_SHARES)] if post in flow else []
            for to, part in zip(onward, _SHARES, strict=False):
                platoons = flow[post] * part / sum(_SHARES[: len(onward)])
                flow[to] = flow.get(to, 0) + platoons
                traffic[approaches.steps[post, to]] += platoons
    return traffic
