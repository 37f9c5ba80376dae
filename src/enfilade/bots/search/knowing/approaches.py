"""The ways by which the enemy is likely to come, from terrain and the terms of victory alone."""

from collections import defaultdict
from functools import cache

import numpy as np

from enfilade.bots.tactics.arrays import Flags, Numbers, TerrainArrays
from enfilade.bots.tactics.exits import places_to_leave
from enfilade.bots.tactics.hideouts import hideouts
from enfilade.bots.tactics.paths import Bounds, DistanceField
from enfilade.bots.tactics.place_sets import Goal
from enfilade.bots.tactics.posts import Posts
from enfilade.game import Battle, Stand, View
from enfilade.scenario.model import Seat

_STEP_WEIGHTS = (4, 2, 1)  # How he is thought to divide between his best few steps.
_BOUNDS_AHEAD, _LATER_BOUND_SHARE = 4, 0.75


class Approaches:
    """Of one party that heads for any of its goals, and one more that is shared between them."""

    def __init__(self, battle: Battle, seat: Seat, goals: tuple[Goal, ...], vehicle: bool) -> None:
        """`seat` is the defending side's."""
        self._battle, self._bounds = battle, battle.cached(Bounds, seat, vehicle)
        self.starts = battle.cached(hideouts, seat)
        """The places where he may set up."""
        self.halts = np.zeros(len(battle.places))
        """By place: the parties that halt there, in cover."""
        self._traffic = np.zeros(len(self._bounds.lines))
        self._send(sum(goals, ()), 1)
        for goal in goals:
            self._send(goal, 1 / len(goals))
        used = self._traffic.nonzero()[0]
        self.traffic = self._traffic[used]
        """The parties that make each bound that any makes."""
        self.exposure = cache(lambda stand: self._bounds.moves.exposure(stand)[used])
        """Of those bounds, to one stand."""

    def _send(self, goal: Goal, parties: float) -> None:
        battle, posts, field = self._battle, self._bounds.posts, self._bounds.towards(goal)
        starts = posts.large.intersection(self.starts) or {posts.of[at] for at in self.starts}
        flow = {post: parties / len(starts) for post in starts}
        for post in sorted(set(posts.of), key=lambda post: (-field.distance[post], post)):
            for to, share in _next_posts(field, post) if post in flow else ():
                taking = flow[post] * share
                flow[to] = flow.get(to, 0) + taking
                self.halts[to] += taking * battle.gives_cover(battle.places.spots[to])
                self._traffic[self._bounds.leaving[post][to]] += taking


def _next_posts(field: DistanceField, post: int) -> list[tuple[int, float]]:
    """Each with the share of those at a post who go on to it."""
    onward = list(zip(field.onward(post), _STEP_WEIGHTS, strict=False))
    total = sum(_STEP_WEIGHTS[: len(onward)])
    return [(to, weight / total) for (_, to), weight in onward]


def bounds_watched(view: View, goal: Goal) -> Numbers:
    """By place: how many of a known enemy squad's next bounds towards a goal would cross open
    ground in its sight, on average. Later bounds count for less.
    """
    battle, post_of = view.battle, view.battle.cached(Posts).of
    posts = [post_of[each.spot.near] for each in view.enemy.values() if each.profile.squad and goal]
    watched = np.zeros(len(battle.places))
    for post in posts:
        watched += battle.cached(_watched_from, view.seat, goal, post) / len(posts)
    return watched


def _watched_from(battle: Battle, seat: Seat, goal: Goal, start: int) -> Numbers:
    bounds = battle.cached(Bounds, seat, False)
    watched, flow = np.zeros(len(battle.places)), {start: 1.0}
    for _ in range(_BOUNDS_AHEAD):
        before, flow = flow, defaultdict(float)
        for post, squads in before.items():
            for to, share in _next_posts(bounds.towards(goal), post):
                line = bounds.lines[bounds.leaving[post][to]]
                watched += squads * share * battle.cached(_overlooking, *line)
                flow[to] += squads * share * _LATER_BOUND_SHARE
    return watched


def _overlooking(battle: Battle, start: int, end: int) -> Flags:
    """The places that see any open ground on a move."""
    terrain, spots = battle.cached(TerrainArrays), battle.places.spots
    stops = battle.route(spots[start], spots[end], False).array
    in_the_open = stops[~terrain.cover_areas.contain(stops)]
    if not len(in_the_open):
        return np.zeros(len(spots), np.bool_)
    return np.array(battle.table.watch(in_the_open, terrain.eyes), np.bool_)


def enemys_way_out(view: View) -> Goal:
    """The places from which he can leave the table, if he has reason to."""
    exits = tuple(way for side, way in view.victory.exits if side != view.seat)
    return view.battle.cached(places_to_leave, exits)


def halts_to_come(view: View, vehicle: Stand) -> list[int]:
    """The places at which an enemy vehicle would halt, on its best way off the table."""
    if vehicle.stuck or not (way_out := enemys_way_out(view)):
        return []
    bounds = view.battle.cached(Bounds, view.seat, True)
    field, halts = bounds.towards(way_out), [bounds.posts.of[vehicle.spot.near]]
    while (post := field.after(halts[-1])) != halts[-1]:
        halts.append(post)
    return halts[1:]
