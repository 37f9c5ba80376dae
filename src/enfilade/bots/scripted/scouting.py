"""The way to the next cover: which posts a stand should pass through, and at which it can wait."""

from collections.abc import Iterator
from itertools import islice
from math import inf

from enfilade.bots.scripted.courses import ANYWHERE, Course
from enfilade.bots.scripted.parties import Party
from enfilade.bots.scripted.picture import Picture
from enfilade.bots.scripted.steps import Stepper
from enfilade.bots.scripted.walks import Walk
from enfilade.bots.tactics.common_actions import is_cleared_first
from enfilade.game import Stand

_PATHS_TRIED, _PATHS_WEIGHED, _MOST_BOUNDS = 3, 2, 4
INITIATIVES_IN_A_QUEUE = 4  # After which a party takes any way that leads nearer.
_STRAY_WIDTHS = 10  # From the main body of its platoon.
# These are in plain moves.
_MOST_DETOUR = 4.0
_CROWD_DETOUR = 1.0  # For each stand of another party where a path ends.
_APART_DETOUR = 0.4  # For each stand width from there to the rest of its own, if they have gone on.
_DETOUR_DOUBT = 0.93  # Multiplies the safety of a walk, for each move that it adds to the way.

Path = list[int]
"""Posts, each one bound from the last."""


class Scout:
    """For the first of some stands that are at one post.

    Nobody sets off unless there is room in the cover ahead, so streets are left clear.
    """

    def __init__(
        self,
        picture: Picture,
        stepper: Stepper,
        party: Party,
        stands: list[Stand],
        course: Course,
    ) -> None:
        self._picture, self._stepper, self._party = picture, stepper, party
        self._stand, self._count, self._course = stands[0], len(stands), course
        self._posts, self._closed = picture.on_foot.posts, stepper.closed_to(stands[0])
        self._post = self._posts.of[stands[0].spot.near]
        self._patient = picture.view.initiative - party.last_moved < INITIATIVES_IN_A_QUEUE
        self._others = stepper.taken() & ~party.places if self._patient else 0

    def walk(self, squads: list[int]) -> Walk | None:
        """Give the post of each squad of its platoon, foremost first. It keeps close to any that
        have gone on, and if it has fallen far behind the main body, makes for that.
        """
        distance, post, stand = self._course.field.distance, self._post, self._stand
        if not distance[post]:
            arrived = self._course.places >> stand.spot.near & 1
            return None if arrived else self._within_its_post(self._course.places)
        if not (squads and distance[squads[0]] < distance[post]):
            return self._best(None)
        body = max(squads, key=squads.count)
        if distance[body] >= distance[post] or self._widths(body, post) <= _STRAY_WIDTHS:
            return self._best(squads[0])
        self._course = self._picture.courses.towards(stand, (body,))
        return self._best(None)

    def _best(self, ahead: int | None) -> Walk | None:
        picture, best, most = self._picture, None, 0.0
        for detour, path in sorted(islice(self._paths(ahead), _PATHS_TRIED))[:_PATHS_WEIGHED]:
            if walk := self._stepper.along(self._party, self._stand, path, self._closed):
                if (safety := walk.gauntlet.safety(picture.silenced)) == 1:
                    return walk
                if (merit := safety * _DETOUR_DOUBT**detour) > most:
                    best, most = walk, merit
        if not best:
            return self._to_the_doorway()
        first = picture.battle.places.spots[best.steps[0].end]
        return None if is_cleared_first(picture.view, self._stand, first) else best

    def _paths(self, ahead: int | None) -> Iterator[tuple[float, Path]]:
        """Each after its detour. The way that others of its party took counts as none."""
        masks, field, party = self._posts.masks, self._course.field, self._party
        onward, taken = field.onward(self._post), party.bounds.get(self._post, self._post)
        if field.distance[taken] < field.distance[self._post]:
            onward = [(0, taken), *[each for each in onward if each[1] != taken]]
        reach, most = self._stepper.reach(self._stand), _MOST_DETOUR if self._patient else inf
        for detour, to in onward:
            if detour >= most:
                return
            if self._may_enter(to, reach) and (path := self._to_cover(to)):
                detour += _CROWD_DETOUR * (masks[path[-1]] & self._others).bit_count()
                detour += 0 if ahead is None else _APART_DETOUR * self._widths(path[-1], ahead)
                if detour < most:
                    yield detour, path

    def _to_cover(self, first: int) -> Path:
        """From a post to the first at which its stands can wait. It is empty if friends are in the
        way. Where the ground is bare, they have to wait in the open.
        """
        masks, path, crowded = self._posts.masks, [first], False
        while len(path) <= _MOST_BOUNDS and not self._stand.profile.vehicle:
            if self._posts.in_cover[post := path[-1]]:
                wanted = self._count if masks[post] & self._others else 1
                if (masks[post] & ~self._closed).bit_count() >= wanted:
                    return path
                crowded = True
            to = self._course.field.after(post)
            if to == post or masks[to] & self._picture.enemy.held:
                return path
            if not self._may_enter(to, ANYWHERE):
                crowded = True
                break
            path.append(to)
        return [] if crowded and self._patient else [first]

    def _may_enter(self, post: int, reach: int) -> bool:
        """Whether a post has room within `reach`. Its party notes who is in the way."""
        places = self._posts.masks[post]
        self._party.awaits |= places & self._closed
        return bool(places & reach & ~self._closed) and self._is_allowed(post)

    def _is_allowed(self, post: int) -> bool:
        limit = self._course.limit
        return limit == -inf or self._picture.distance_of(post) >= limit

    def _to_the_doorway(self) -> Walk | None:
        """The way on may be open from only one part of a post."""
        field, stand = self._course.field, self._stand
        if (to := field.after(self._post)) == self._post or not self._is_allowed(to):
            return None
        if self._stepper.reach(stand) & self._posts.masks[to] and stand.spot.index >= 0:
            return None
        start, _ = field.bounds.lines[field.bounds.leaving[self._post][to]]
        return self._within_its_post(1 << start)

    def _within_its_post(self, places: int) -> Walk | None:
        return self._stepper.along(self._party, self._stand, [self._post], self._closed | ~places)

    def _widths(self, post: int, other: int) -> int:
        battle = self._picture.battle
        return round(abs(battle.places.spots[post].z - battle.places.spots[other].z) / battle.width)
