"""One stand's step into a post: where there is room, where it may go, and where it is safest."""

from collections.abc import Iterator

from msgspec import Struct

from enfilade.bots.scripted.parties import Dash, Party
from enfilade.bots.scripted.picture import Picture
from enfilade.bots.tactics.common_actions import facing_towards, short_of_obstacle
from enfilade.bots.tactics.place_sets import full_for, taken_by
from enfilade.bots.tactics.posts import best_places
from enfilade.game import Stand
from enfilade.game.actions import GroupMove, Move
from enfilade.game.advice.groups import largest_group

_TRACK_KEPT = 3
_PLACES_TRIED = 2  # In each post, for a safe step.
_SAFETY_TO_TRY_AGAIN = 0.7  # Heavier fire on one place will be on the next too.


class PlannedStep(Struct, frozen=True, gc=False):
    stand: Stand
    end: int
    safety: float
    """Roughly, its chance of keeping the initiative."""
    onward: float = 1
    """The same for the step after it, if it cannot wait where it ends."""


class Stepper:
    """No stand is sent to a place twice in an initiative, so a side always runs out of moves."""

    def __init__(self, picture: Picture) -> None:
        self._picture, self._battle, self._posts = picture, picture.battle, picture.on_foot.posts
        self.visited: dict[int, int] = {}
        """By stand id: the set of places to which it has been sent in this initiative."""
        self._tracks: dict[int, tuple[int, ...]] = {}
        """By vehicle: its last few halts, since its moves are spread over many initiatives."""
        self._own: object = None
        self._taken = self._full = 0

    def open_to(self, stand: Stand) -> int:
        """The places that it can reach in one move, and at which it may halt."""
        picture, places, profile = self._picture, self._battle.places, stand.profile
        closed = self.taken() | picture.enemy.held | self.visited.get(profile.id, 0)
        for place in self._tracks.get(profile.id, ()):
            closed |= 1 << place
        if profile.takes_room:
            closed |= self._full
        if profile.vehicle:
            return places.vehicle_moves[stand.spot.near] & ~closed
        return places.moves_of(stand.spot) & ~closed

    def taken(self) -> int:
        """The places on which its own side stands."""
        if (own := self._picture.view.own) is not self._own:
            self._own, self._taken = own, taken_by(own.values())
            self._full = full_for(self._battle, own.values())
        return self._taken

    def into(self, party: Party, stand: Stand, post: int, free: int) -> PlannedStep | None:
        """To the best of the `free` places in a post, or else the safest of the best few."""
        if not free & self._posts.masks[post]:
            return None
        places = self._battle.cached(best_places, post, self._faced(post), stand.profile.staff)
        return self.safest(party, stand, [place for place in places if free >> place & 1])

    def safest(self, party: Party, stand: Stand, ends: list[int]) -> PlannedStep | None:
        """The first safe step to one of the first few places, or else the least risky."""
        picture, spots, best = self._picture, self._battle.places.spots, None
        for end in ends[:_PLACES_TRIED]:
            gauntlet = picture.overwatch.of(stand, spots[end])
            if (safety := gauntlet.safety(picture.silenced)) == 1:
                return PlannedStep(stand, end, safety)
            if gauntlet.obstacles == 1:
                party.barring.add(gauntlet.firers)
            if safety > (best.safety if best else 0):
                best = PlannedStep(stand, end, safety)
            if safety < _SAFETY_TO_TRY_AGAIN:
                break
        return best

    def dash(self, party: Party, dash: Dash) -> Iterator[Move | GroupMove]:
        """Under fire a platoon goes as a group, since then all get their move."""
        battle, post = self._battle, self._posts.of[dash.end]
        steps = {dash.stands[0].id: PlannedStep(dash.stands[0], dash.end, 0)}
        inside, taken = battle.places.spots[dash.end].structure, 1 << dash.end
        there = [each for each in self._picture.view.own.values() if each.spot.structure is inside]
        there.append(dash.stands[0])
        for stand in dash.stands[1:]:
            squads = sum([each.profile.takes_room for each in (*there, stand)])
            fits = not inside or squads <= battle.capacities[inside.number]
            if fits and (step := self.into(party, stand, post, self.open_to(stand) & ~taken)):
                steps[stand.id], taken = step, taken | 1 << step.end
                there.append(stand)
        ends = {stand_id: battle.places.points[step.end] for stand_id, step in steps.items()}
        group = largest_group(battle, [step.stand for step in steps.values()], ends)
        if len(group) > 1:
            yield GroupMove(tuple([self.make(party, steps[stand.id]) for stand in group]))
        yield self.make(party, steps[dash.stands[0].id])

    def make(self, party: Party, step: PlannedStep) -> Move:
        """A step as an action, which it remembers having made."""
        stand, view, posts = step.stand, self._picture.view, self._posts
        profile, start, points = stand.profile, stand.spot.near, self._battle.places.points
        party.last_moved, party.dashes = view.initiative, None
        self.visited[profile.id] = self.visited.get(profile.id, 0) | 1 << step.end
        if not profile.staff:
            party.bounds[posts.of[start]] = posts.of[step.end]
        if profile.vehicle:
            self._tracks[profile.id] = (start, *self._tracks.get(profile.id, ())[: _TRACK_KEPT - 1])
        to = points[step.end]
        if view.sections and profile.kind.engineer:
            to = short_of_obstacle(view, stand, to)
        faced = points[self._faced(step.end)] if profile.has_facing else to
        return Move(profile.id, to, None if faced == to else facing_towards(to, faced))

    def _faced(self, place: int) -> int:
        """The place of the nearest enemy in sight, or else the goal."""
        enemy = self._picture.enemy
        if enemy.seen >> place & 1 and (
            near := enemy.nearest(place, enemy.infantry | enemy.vehicles)
        ):
            return near.spot.near
        return self._picture.goal[0]
