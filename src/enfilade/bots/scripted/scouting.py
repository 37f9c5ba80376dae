"""The way to the next cover: which posts a stand should pass through, and at which it can wait."""

from math import inf

from enfilade.bots.scripted.headings import Heading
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
    """Nobody sets off unless there is room in the cover ahead, so streets are left clear."""

    def __init__(self, picture: Picture, stepper: Stepper) -> None:
        self._picture, self._stepper, self._battle = picture, stepper, picture.battle
        self._posts, self._spots = picture.on_foot.posts, picture.battle.places.spots

    def walk(
        self, party: Party, fit: list[Stand], heading: Heading, squads: list[int]
    ) -> Walk | None:
        """For the first of some stands at one post. Give the post of each of their platoon's
        `squads`, foremost first, since any who have fallen far behind make for the main body.
        """
        stand, stepper, distance = fit[0], self._stepper, heading.field.distance
        post, closed, ahead = self._posts.of[stand.spot.near], stepper.closed_to(stand), None
        if squads and distance[squads[0]] < distance[post]:
            ahead, body = squads[0], max(squads, key=squads.count)
            inches = abs(self._spots[body].z - self._spots[post].z)
            if distance[body] < distance[post] and inches > _STRAY_WIDTHS * self._battle.width:
                heading, ahead = self._picture.headings.towards(stand, (body,)), None
        elif not distance[post]:
            if heading.places >> stand.spot.near & 1:
                return None
            return stepper.along(party, stand, [post], closed | ~heading.places)
        best, most, silenced = None, 0.0, self._picture.silenced
        for detour, path in self._paths(party, fit, heading, ahead, closed)[:_PATHS_WEIGHED]:
            if walk := stepper.along(party, stand, path, closed):
                if (safety := walk.gauntlet.safety(silenced)) == 1:
                    return walk
                if (merit := safety * _DETOUR_DOUBT**detour) > most:
                    best, most = walk, merit
        if best:
            first = self._spots[best.steps[0].end]
            return None if is_cleared_first(self._picture.view, stand, first) else best
        return self._to_the_doorway(party, stand, heading, closed)

    def _paths(
        self, party: Party, fit: list[Stand], heading: Heading, ahead: int | None, closed: int
    ) -> list[tuple[float, Path]]:
        """The best first, each after its detour. Once one of a party has gone on from a post, the
        rest go with it or alongside.
        """
        picture, masks, spots, stand = self._picture, self._posts.masks, self._spots, fit[0]
        post, free = self._posts.of[stand.spot.near], self._stepper.reach(stand) & ~closed
        patient = picture.view.initiative - party.last_moved < INITIATIVES_IN_A_QUEUE
        others = self._stepper.taken() & ~party.places if patient else 0
        field, found = heading.field, list[tuple[float, Path]]()
        onward, taken = field.onward(post), party.bounds.get(post, post)
        if field.distance[taken] < field.distance[post]:
            onward = [(0, taken), *[each for each in onward if each[1] != taken]]
        most, limited = _MOST_DETOUR if patient else inf, heading.limit > -inf
        for detour, to in onward:
            if detour >= most or len(found) == _PATHS_TRIED:
                break
            party.awaits |= masks[to] & closed
            if not free & masks[to] or (limited and picture.distance_of(to) < heading.limit):
                continue
            path = (
                [to]
                if stand.profile.vehicle
                else self._to_cover(party, to, heading, closed, others, len(fit))
            )
            if path or not patient:
                end = (path := path or [to])[-1]
                detour += _CROWD_DETOUR * (masks[end] & others).bit_count()
                if ahead is not None:
                    detour += _APART_DETOUR * round(
                        abs(spots[end].z - spots[ahead].z) / self._battle.width
                    )
                found += [(detour, path)] if detour < most else []
        return sorted(found)

    def _to_cover(
        self, party: Party, first: int, heading: Heading, closed: int, others: int, count: int
    ) -> Path:
        """From a post to the first at which so many stands can wait. It is empty if friends are in
        the way. Where the ground is bare, they have to wait in the open.
        """
        picture, field, masks, path = self._picture, heading.field, self._posts.masks, [first]
        crowded = False
        while len(path) <= _MOST_BOUNDS:
            post = path[-1]
            if self._posts.in_cover[post]:
                if (masks[post] & ~closed).bit_count() >= (count if masks[post] & others else 1):
                    return path
                crowded = True
            if (to := field.after(post)) == post or masks[to] & picture.enemy.held:
                return path
            party.awaits |= masks[to] & closed
            if not masks[to] & ~closed or picture.distance_of(to) < heading.limit:
                return []
            path.append(to)
        return [] if crowded else path[:1]

    def _to_the_doorway(
        self, party: Party, stand: Stand, heading: Heading, closed: int
    ) -> Walk | None:
        """The way on may be open from only one part of a post."""
        field, post = heading.field, self._posts.of[stand.spot.near]
        if (to := field.after(post)) == post or self._picture.distance_of(to) < heading.limit:
            return None
        if self._stepper.reach(stand) & self._posts.masks[to] and stand.spot.index >= 0:
            return None
        start, _ = field.bounds.lines[field.bounds.leaving[post][to]]
        return self._stepper.along(party, stand, [post], closed | ~(1 << start))
