"""A finite choice of actions from a view, for bots. The table itself allows endlessly many.

Each kind of action has a function that proposes some. `why_not` has the last word on each.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Protocol, TypeVar

from enfilade.game import actions as do
from enfilade.game.actions import Action
from enfilade.game.advice import groups
from enfilade.game.advice.deployment import free_points, sensible_setup
from enfilade.game.advice.sites import zone_places
from enfilade.game.position.battle import Battle
from enfilade.game.position.state import Stand, View
from enfilade.game.referee import why_not
from enfilade.game.rules import (
    aiming,
    charges,
    missions,
    moves,
    objective,
    promotion,
    reaction,
    recovery,
    sight,
    transport,
)
from enfilade.game.rules.command import comrades
from enfilade.game.rules.overwatch import has_shot
from enfilade.game.rules.setup import why_not_stand
from enfilade.game.rules.sight import in_sight, watched
from enfilade.game.rules.victory import exits_of
from enfilade.game.rules.zones import must_throw, zones_of
from enfilade.scenario.model import OTHER, Seat
from enfilade.table.geometry import Point, ahead, bearing, rounded
from enfilade.table.places import members

T = TypeVar("T")
_COMPASS = tuple(float(degrees) for degrees in range(0, 360, 45))
_ARRIVALS = 8


class Ordering(Protocol):
    """Puts things in the order in which to try them."""

    def __call__(self, items: Sequence[T], /) -> Sequence[T]: ...


Proposer = Callable[[View, Ordering], Iterator[Action]]


def candidates(view: View) -> list[Action]:
    """Legal actions of every kind, always in the same order. Conceding is left out."""
    if view.deciding != view.seat:
        return []
    proposed = dict.fromkeys(chain.from_iterable(kind(view, _as_given) for kind in kinds(view)))
    return [action for action in proposed if not why_not(view, action)]


def kinds(view: View) -> Sequence[Proposer]:
    """The kinds of action that this side might have now."""
    if view.reaction:
        return (_hold_fire, _react) if view.reaction.watchers else (_hold_fire,)
    if not view.initiative:
        return (_choose_objective,) if objective.due(view) else (_set_up,)
    usual = view.battle.cached(_kinds_for, view.seat)
    return (*usual, _leave) if view.victory.exits and exits_of(view) else usual


def _kinds_for(battle: Battle, seat: Seat) -> tuple[Proposer, ...]:
    profiles, enemy = battle.roster[seat], battle.scenario.side(OTHER[seat])
    wanted = {
        _pass: True,
        _move: True,
        _group_move: True,
        _pivot: any(profile.has_facing for profile in profiles),
        _hug_or_rise: True,
        _fire: True,
        _assault: True,
        _rally: True,
        _barrage: any(profile.artillery for profile in profiles),
        _smoke: any(profile.artillery for profile in profiles),
        _recon: enemy.hides,
        _clear: any(profile.kind.engineer for profile in profiles),
        _ride: any(profile.lifts or profile.tows for profile in profiles),
        _arrive: True,
    }
    return tuple(kind for kind, possible in wanted.items() if possible)


def _as_given(items: Sequence[T], /) -> Sequence[T]:
    return items


def steps(view: View, stand: Stand, order: Ordering = _as_given) -> Iterator[int]:
    """Places that a stand can probably reach in one move."""
    places, vehicle = view.battle.places, stand.profile.vehicle is not None
    if stand.spot.index < 0:
        # Working them out afresh is slow, and those of the place next door mostly do.
        near = places.spots[stand.spot.near]
        return iter(order((near.index, *places.steps(near, vehicle))))
    return iter(order(places.steps(stand.spot, vehicle)))


def _choose_objective(view: View, order: Ordering) -> Iterator[Action]:
    yield from order(objective.choices(view))


def compulsory(view: View) -> Action | None:
    """The throw that a side must make before it can choose anything."""
    return do.ThrowForZones() if view.deciding == view.seat and must_throw(view) else None


def _set_up(view: View, order: Ordering) -> Iterator[Action]:
    yield compulsory(view) or sensible_setup(view, lambda choices: order(choices)[0])


def _pass(view: View, order: Ordering) -> Iterator[Action]:
    yield do.Pass()


def _hold_fire(view: View, order: Ordering) -> Iterator[Action]:
    yield do.HoldFire()


def _react(view: View, order: Ordering) -> Iterator[Action]:
    """Each watcher fires at one stop for each kind of cover that the mover passes through."""
    assert view.reaction
    mover, stops = view.enemy[view.reaction.mover], view.reaction.stops
    for stand_id, mask in order(list(view.reaction.watchers.items())):
        firer, covers = view.own[stand_id], set()
        for stop in order(members(mask)):
            if has_shot(view, firer, mover, stops[stop]):
                target = reaction.mover_at(view, stop)
                if (cover := sight.cover(view, firer, target)) not in covers:
                    covers.add(cover)
                    for stand_ids, chief in _volleys(view, firer, target, order):
                        yield do.React(stand_ids, stop, chief)


def _volleys(
    view: View, lead: Stand, target: Stand, order: Ordering
) -> Iterator[tuple[tuple[int, ...], int | None]]:
    for way in order(("alone", "firegroup", "crossfire")):
        if way == "crossfire":
            yield groups.crossfire(view, lead, target)
        else:
            yield (lead.id,) if way == "alone" else groups.firegroup(view, lead, target), None


def _movers(view: View, order: Ordering) -> Iterator[Stand]:
    fit = [stand for stand in view.own.values() if not (stand.status or stand.hugging)]
    return (stand for stand in order(fit) if not moves.why_cannot_set_off(view, stand))


def _move(view: View, order: Ordering) -> Iterator[Action]:
    points = view.battle.places.points
    for stand in _movers(view, order):
        for place in steps(view, stand, order):
            yield do.Move(stand.id, points[place])


def _group_move(view: View, order: Ordering) -> Iterator[Action]:
    """Each huddle of a platoon moves under one lead stand."""
    led: set[int] = set()
    for lead in _movers(view, order):
        if lead.id in led:
            continue
        followers = [
            each for each in comrades(view, lead) if not moves.why_cannot_set_off(view, each)
        ]
        led.update([stand.id for stand in followers])
        for place in steps(view, lead, order) if followers else ():
            group = groups.group_move(view, lead, followers, place)
            if len(group.moves) > 1:
                yield group


def _pivot(view: View, order: Ordering) -> Iterator[Action]:
    turning = [stand for stand in view.own.values() if stand.profile.has_facing]
    for stand in order(turning):
        if not moves.why_cannot_move(view, stand, "pivot"):
            for facing in order(_COMPASS):
                yield do.Pivot(stand.id, facing)


def _hug_or_rise(view: View, order: Ordering) -> Iterator[Action]:
    for stand in order(list(view.own.values())):
        yield (do.Rise if stand.hugging else do.Hug)(stand.id)


def _fire(view: View, order: Ordering) -> Iterator[Action]:
    for firer in order([stand for stand in watched(view) if stand.profile.armed]):
        for target in order(aiming.targets(view, firer)):
            for stand_ids, chief in _volleys(view, firer, target, order):
                yield do.Fire(stand_ids, target.id, chief)


def reachable(view: View, stand: Stand) -> list[Stand]:
    """The enemies that one move might bring a stand up against."""
    if stand.spot.index < 0:
        return in_sight(view, stand.spot, view.enemy.values())
    reach = view.battle.places.moves[stand.spot.index]
    return [e for e in view.enemy.values() if e.spot.index < 0 or reach >> e.spot.index & 1]


def _assault(view: View, order: Ordering) -> Iterator[Action]:
    able = (
        each for each in watched(view) if each.profile.combatant and not each.profile.never_charges
    )
    fit = [stand for stand in able if not (stand.status or stand.hugging)]
    for lead in order(fit):
        for target in order(reachable(view, lead)):
            if not charges.why_cannot_charge(view, lead, target):
                for alone in order((True, False)):
                    stand_ids = (lead.id,) if alone else groups.chargers(view, lead, target)
                    yield do.Assault(stand_ids, target.id)


def _rally(view: View, order: Ordering) -> Iterator[Action]:
    for stand_id in order(
        [stand_id for stand_id, each in view.own.items() if each.status or each.stuck]
    ):
        yield do.Rally(stand_id)


def _callers(view: View, order: Ordering) -> Iterator[Stand]:
    stocked = [stand for stand in view.own.values() if stand.missions]
    return (stand for stand in order(stocked) if not missions.why_no_mission(view, stand))


def _barrage(view: View, order: Ordering) -> Iterator[Action]:
    for caller in _callers(view, order):
        for target in order(in_sight(view, caller.spot, view.enemy.values())):
            yield do.Barrage(caller.id, target.id)


def smoke_before(view: View, caller: Stand, enemy: Stand, friend: Stand) -> do.Smoke:
    """A screen just in front of an enemy, across its line of sight to a friend."""
    there = enemy.spot.point
    # A screen that faced a hidden friend would point him out.
    facing = enemy.facing if friend.hidden else round(bearing(there, friend.spot.point), 2)
    return do.Smoke(caller.id, rounded(ahead(there, facing, view.battle.width)), facing)


def _smoke(view: View, order: Ordering) -> Iterator[Action]:
    for caller in _callers(view, order):
        for enemy in order(in_sight(view, caller.spot, view.enemy.values())):
            yield smoke_before(view, caller, enemy, caller)


def features_seen(battle: Battle, place: int) -> list[int]:
    """The features with cover that can be seen into from a place, nearest first."""
    places, here = battle.places, battle.places.spots[place]
    seen = [places.spots[each] for each in members(places.sight[place])]
    seen.sort(key=lambda spot: round(abs(spot.z - here.z), 4))
    numbers = dict.fromkeys(number for spot in seen for number in battle.features_held(spot))
    table, own = battle.table, battle.features_held(here)
    return [n for n in numbers if n not in own and table.kind(table.feature(n)).cover]


def _recon(view: View, order: Ordering) -> Iterator[Action]:
    shooters = [each for each in view.own.values() if each.profile.shoots and each.spot.index >= 0]
    for stand in order(shooters):
        if not aiming.why_cannot_fire(view, stand):
            for feature in order(view.battle.cached(features_seen, stand.spot.index)):
                yield do.Recon((stand.id,), feature)


def _clear(view: View, order: Ordering) -> Iterator[Action]:
    for stand in order([stand for stand in view.own.values() if stand.profile.kind.engineer]):
        for section in order(recovery.touched(view, stand)):
            yield do.Clear(stand.id, section.middle)


def _ride(view: View, order: Ordering) -> Iterator[Action]:
    battle, beside = view.battle, view.battle.within(transport.BESIDE)
    for carrier in order(
        [each for each in view.own.values() if each.profile.lifts or each.profile.tows]
    ):
        near = [each for each in view.own.values() if abs(each.spot.z - carrier.spot.z) <= beside]
        for stand in order((*near, *carrier.passengers)):
            if stand.id in view.own:
                yield do.Board(stand.id, carrier.id)
            else:
                for to in order(round_about(battle, carrier)):
                    yield do.Dismount(stand.id, to)


def round_about(battle: Battle, stand: Stand) -> list[Point]:
    """Points at which a stand would be close beside this one."""
    return [rounded(ahead(stand.spot.point, turn, 1.4 * battle.width)) for turn in _COMPASS]


def arrivals(view: View, stand_id: int) -> list[Point]:
    """Points at which a waiting stand might come on."""
    battle = view.battle
    if transport.why_not_due(view, battle.profiles[stand_id]):
        return []
    if promotion.was_lost(view, stand_id):
        led = [stand for stand in view.own.values() if stand.profile.leader == stand_id]
        return [point for stand in led[:2] for point in round_about(battle, stand)]
    taken = {stand.spot.index for stand in view.own.values()}
    profile = battle.profiles[stand_id]
    zone = battle.cached(zone_places, profile, zones_of(view, profile))
    free = [at for at in zone if at not in taken]
    points = (battle.places.points[place] for place in free)
    fitting = (at for at in points if not why_not_stand(view, profile, at, view.own))
    # A secret zone may have too few places, or none.
    return list(islice(fitting, _ARRIVALS)) or list(islice(free_points(view, profile, view.own), 1))


def _arrive(view: View, order: Ordering) -> Iterator[Action]:
    for stand_id in order(view.waiting):
        for point in order(arrivals(view, stand_id)):
            yield do.Arrive(stand_id, point)
    for commander in promotion.vacancies(view):
        for stand in order(list(view.own.values())):
            if promotion.is_eligible(view, stand, commander):
                yield do.Promote(stand.id, commander)


def _leave(view: View, order: Ordering) -> Iterator[Action]:
    for stand_id, stand in order(list(view.own.items())):
        if transport.way_off(view.battle, exits_of(view), stand.spot.point):
            yield do.Leave(stand_id)
