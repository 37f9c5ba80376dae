"""What a side makes of the table. Between decisions, only what has changed is worked out again."""

from collections.abc import Iterable, Mapping
from functools import cache

from enfilade.bots.scripted.enemy import KnownEnemy
from enfilade.bots.scripted.headings import Headings
from enfilade.bots.tactics.hideouts import hideout_features
from enfilade.bots.tactics.mission import Mission, stage_of
from enfilade.bots.tactics.overwatch import Overwatch, silenced_in
from enfilade.bots.tactics.paths import Bounds
from enfilade.bots.tactics.place_sets import Goal, feature_masks, mask_of, places_in
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Battle, Stand, View
from enfilade.game.advice.suspects import suspected
from enfilade.scenario.model import Seat
from enfilade.table.spots import Spot

_LIKELY_HIDEOUTS = 5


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
        self.silenced = silenced_in(view)
        self.stirred: list[tuple[int, Spot]] = []
        """The enemies who have just moved, turned, appeared or died: where they were and are."""
        self._look()
        self._clear([*view.searched, *_entered([*view.own.values(), *view.enemy.values()])])
        self._aim()
        self.prize = cache(self.mission.prize)

    def update(self, view: View, changed: list[Stand]) -> bool:
        """Take a newer view, and say whether all plans made from the last are out of date.

        Give `what_changed` of its own stands. Any enemies who have `stirred` upset only some.
        """
        before, self.view = self.view, view
        self.stirred, stale = [], view.sections is not before.sections
        if view.enemy is not before.enemy:
            positions = _positions(view)
            self.stirred = [each[:2] for each in positions ^ self._positions]
            changed = changed + what_changed(before.enemy, view.enemy)
        if view.enemy is not before.enemy or view.no_fire != before.no_fire:
            self.silenced = silenced_in(view)
        if stale or self.stirred:
            self._look()
        if view.smoke != before.smoke:
            self.overwatch = Overwatch(view)
        searched = view.searched if view.searched is not before.searched else ()
        cleared = bool(changed or searched) and self._clear([*searched, *_entered(changed)])
        if cleared or self._may_have_new_aims(before, changed):
            return self._aim() or stale or cleared
        if view.initiative != before.initiative:
            self.haste = self.mission.haste(view)
        return stale

    def distance_of(self, place: int) -> float:
        """From the side's goal, by terrain alone."""
        return self._by_terrain.distance[self.on_foot.posts.of[place]]

    def suspect_seen_from(self, place: int) -> int | None:
        masks, seen = self.battle.cached(feature_masks), self.battle.places.sight[place]
        return next((number for number in self.suspects if masks[number] & seen), None)

    def _look(self) -> None:
        view = self.view
        self._positions, self.enemy = _positions(view), KnownEnemy(view)
        self.overwatch, self.headings = Overwatch(view), Headings(view, self.enemy)

    def _clear(self, features: list[int]) -> bool:
        """Note where nobody is hiding, and say whether it had thought that somebody might be."""
        self._cleared.update(features)
        if found := not self._cleared.isdisjoint(self.suspects):
            self.suspects = [number for number in self.suspects if number not in self._cleared]
        return found

    def _may_have_new_aims(self, before: View, changed: list[Stand]) -> bool:
        view, objectives = self.view, self._objectives
        return (
            view.lost is not before.lost
            or view.left is not before.left
            or (view.minutes != before.minutes and stage_of(view) != stage_of(before))
            or view.waiting is not before.waiting
            or view.tenure != before.tenure
            or bool(self.stirred and not self.goal_places & objectives)
            or any(objectives >> stand.spot.near & 1 for stand in changed)
        )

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
        self._by_terrain = self.on_foot.towards(self.goal)
        sought = (n for at in self.goal for n in battle.features_held(battle.places.spots[at]))
        self.suspects = list(dict.fromkeys([*self.suspects, *mission.hiding_places(sought)]))
        return True


def _positions(view: View) -> set[tuple[int, Spot, float, bool]]:
    return {(each, s.spot, s.facing, s.broken) for each, s in view.enemy.items()}


def what_changed(before: Mapping[int, Stand], now: Mapping[int, Stand]) -> list[Stand]:
    """The stands that have come, moved, or been suppressed or rallied: as they were and are."""
    found = []
    for stand_id, stand in now.items():
        if (was := before.get(stand_id)) is stand:
            continue
        if not was or was.spot is not stand.spot or SUPPRESSED in (was.status, stand.status):
            found += [was or stand, stand]
    return found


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
