"""What a side makes of the table. Between decisions, only what has changed is worked out again."""

from collections.abc import Iterable, Mapping
from functools import cache
from operator import attrgetter

from msgspec import Struct

from enfilade.bots.scripted import shots
from enfilade.bots.scripted.courses import Courses
from enfilade.bots.scripted.enemy import KnownEnemy
from enfilade.bots.tactics.hideouts import hideout_features
from enfilade.bots.tactics.mission import Mission, stage_of
from enfilade.bots.tactics.overwatch import Overwatch, silenced_in
from enfilade.bots.tactics.paths import Bounds
from enfilade.bots.tactics.place_sets import Goal, feature_masks, mask_of, places_in
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Battle, Stand, View
from enfilade.game.advice.suspects import suspected
from enfilade.scenario.model import Seat

_posture = attrgetter("spot", "facing", "hidden", "hugging", "broken", "stuck")
_LIKELY_HIDEOUTS = 5
_HALF_WORTH_DISTANCE = 10.0  # From the goal, where a stand matters half as much.
_AT_GOAL_BONUS = 0.5  # For hitting an enemy who is where this side means to go.


class StandChange(Struct, frozen=True, gc=False):
    """To one stand. It was nothing before it came, and is nothing once it has gone."""

    was: Stand | None
    now: Stand | None
    stand: Stand
    """Whichever it was last."""
    moved: bool
    """Or else it has only been hit, rallied or spent a mission."""


def changes(before: Mapping[int, Stand], after: Mapping[int, Stand]) -> list[StandChange]:
    found, come = [], 0
    for stand_id, now in after.items():
        if (was := before.get(stand_id)) is not now:
            come += not was
            moved = not was or _posture(was) != _posture(now)
            found.append(StandChange(was, now, now, moved))
    if len(before) + come > len(after):
        found += [StandChange(was, None, was, True) for n, was in before.items() if n not in after]
    return found


class Picture:
    def __init__(self, view: View) -> None:
        self.view, self.battle = view, view.battle
        self.on_foot = view.battle.cached(Bounds, view.seat, False)
        self._objectives = mask_of(places_in(view.battle, view.victory.features))
        self._cleared: set[int] = set()
        self.suspects = view.battle.cached(_suspects, view.seat, view.victory.features)
        """The features in which an enemy may well be hiding."""
        self.goal: Goal = ()
        self.goal_places = 0
        self._aims: object = None
        self._worths: dict[int, float] = {}
        self._squads: list[int] | None = None
        self.silenced = silenced_in(view)
        self.stirred: list[StandChange] = []
        """The enemies who have just moved, turned, appeared or died."""
        self._look()
        self._clear([*view.searched, *_entered([*view.own.values(), *view.enemy.values()])])
        self._aim()
        self._prize = cache(self.mission.prize)

    def update(self, view: View, own: list[StandChange]) -> bool:
        """Take a newer view, and say whether all plans made from the last are out of date.

        Any enemies who have `stirred` upset only some.
        """
        before, self.view = self.view, view
        theirs = [] if view.enemy is before.enemy else changes(before.enemy, view.enemy)
        self.stirred, stale = (
            [each for each in theirs if each.moved],
            view.sections is not before.sections,
        )
        for each in theirs:
            self._worths.pop(each.stand.profile.id, None)
        if theirs or view.no_fire != before.no_fire:
            self.silenced = silenced_in(view)
        if stale or self.stirred:
            self._look()
        elif view.smoke != before.smoke:
            self.overwatch = Overwatch(view)
        moved = [each.stand for each in own + theirs if each.moved]
        self._squads = None if moved else self._squads
        searched = view.searched if view.searched is not before.searched else ()
        cleared = bool(moved or searched) and self._clear([*searched, *_entered(moved)])
        if cleared or self._may_have_new_aims(before, own + theirs):
            return self._aim() or stale
        if view.initiative != before.initiative:
            self.haste = self.mission.haste(view)
        return stale

    def squads(self) -> list[int]:
        """The places of its own."""
        if self._squads is None:
            self._squads = [each.spot.near for each in self.view.own.values() if each.profile.squad]
        return self._squads

    def worth(self, enemy_id: int) -> float:
        """Of hitting an enemy, where suppressing a squad is 1."""
        if (worth := self._worths.get(enemy_id)) is None:
            target = self.view.enemy[enemy_id]
            at_goal = self.goal_places >> target.spot.near & 1
            worth = shots.worth(target) + self._prize(target.profile) + _AT_GOAL_BONUS * at_goal
            self._worths[enemy_id] = worth
        return worth

    def nearness(self, place: int) -> float:
        """How much a stand there matters, from 2 at the goal down towards 0."""
        return 2 * _HALF_WORTH_DISTANCE / (_HALF_WORTH_DISTANCE + self.distance_of(place))

    def distance_of(self, place: int) -> float:
        """From the side's goal, by terrain alone."""
        return self._by_terrain.distance[self.on_foot.posts.of[place]]

    def suspect_seen_from(self, place: int) -> int | None:
        masks, seen = self.battle.cached(feature_masks), self.battle.places.sight[place]
        return next((number for number in self.suspects if masks[number] & seen), None)

    def _look(self) -> None:
        view = self.view
        self.enemy = KnownEnemy(view)
        self.overwatch, self.courses = Overwatch(view), Courses(view, self.enemy)

    def _clear(self, features: list[int]) -> bool:
        """Note where nobody is hiding, and say whether it had thought that somebody might be."""
        self._cleared.update(features)
        if found := not self._cleared.isdisjoint(self.suspects):
            self.suspects = [number for number in self.suspects if number not in self._cleared]
        return found

    def _may_have_new_aims(self, before: View, changed: list[StandChange]) -> bool:
        view, objectives = self.view, self._objectives
        return (
            view.lost is not before.lost
            or view.left is not before.left
            or (view.minutes != before.minutes and stage_of(view) != stage_of(before))
            or view.waiting is not before.waiting
            or view.tenure != before.tenure
            or bool(self.stirred and not self.goal_places & objectives)
            or any(map(self._changes_hands, changed))
        )

    def _changes_hands(self, change: StandChange) -> bool:
        """Whether it may have changed who holds an objective."""
        was, now = change.was or change.stand, change.stand
        if not (self._objectives >> was.spot.near | self._objectives >> now.spot.near) & 1:
            return False
        must_hold = any(side == now.profile.seat for side, _ in self.view.victory.holdings)
        return change.moved or (must_hold and SUPPRESSED in (was.status, now.status))

    def _aim(self) -> bool:
        view, battle = self.view, self.battle
        mission = self.mission = Mission(view, self._cleared)
        self.haste, self.garrisons = mission.haste(view), set(mission.garrisons.values())
        if self.suspects and not any(each.platoon.hidden for each in suspected(view)):
            masks = battle.cached(feature_masks)
            self.suspects = [number for number in self.suspects if masks[number] & self.goal_places]
        self.goal = mission.goal()
        if (aims := (self.goal, self.garrisons, mission.ways_out, bool(self.haste))) == self._aims:
            return False
        self._aims, self.goal_places = aims, mask_of(self.goal)
        self._worths.clear()
        self._by_terrain = self.on_foot.towards(self.goal)
        sought = (n for at in self.goal for n in battle.features_held(battle.places.spots[at]))
        self.suspects = list(dict.fromkeys([*self.suspects, *mission.hiding_places(sought)]))
        return True


def _entered(stands: Iterable[Stand]) -> list[int]:
    return [stand.spot.feature.number for stand in stands if stand.spot.feature]


def _suspects(battle: Battle, seat: Seat, objectives: tuple[int, ...]) -> list[int]:
    """If the enemy may hide: the objectives and bunkers in his zone, and his best positions."""
    return [
        number
        for rank, number in enumerate(battle.cached(hideout_features, seat))
        if rank < _LIKELY_HIDEOUTS
        or number in objectives
        or battle.table.kind(battle.table.feature(number)).bunker
    ]
