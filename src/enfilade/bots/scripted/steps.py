"""One stand's step into a post: where there is room, and where it may go."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from enfilade.bots.scripted.parties import Party
from enfilade.bots.scripted.picture import Picture
from enfilade.bots.scripted.walks import Dash, PlannedStep, Walk
from enfilade.bots.tactics.common_actions import facing_towards, short_of_obstacle
from enfilade.bots.tactics.place_sets import full_for, taken_by
from enfilade.bots.tactics.posts import best_places
from enfilade.game import Stand
from enfilade.game.actions import GroupMove, Move
from enfilade.game.advice.groups import largest_group

_TRACK_KEPT = 3


class Stepper:
    """No stand is sent to a place twice in an initiative, so a side always runs out of moves."""

    def __init__(self, picture: Picture) -> None:
        self._picture, self._battle, self._posts = picture, picture.battle, picture.on_foot.posts
        self._places = picture.battle.places
        self.visited: dict[int, int] = {}
        """By stand id: the set of places to which it has been sent in this initiative."""
        self.plan: list[PlannedStep] = []
        """The steps that are to follow the last, in reverse."""
        self._tracks: dict[int, tuple[int, ...]] = {}
        """By vehicle: its last few halts, since its moves are spread over many initiatives."""
        self._taken: int | None = None
        self._full = 0

    def note_moves(self) -> None:
        self._taken = None

    def taken(self) -> int:
        """The places on which its own side stands."""
        if self._taken is None:
            own = self._picture.view.own.values()
            self._taken, self._full = taken_by(own), full_for(self._battle, own)
        return self._taken

    def closed_to(self, stand: Stand) -> int:
        """The places at which it may not halt."""
        profile = stand.profile
        closed = self.taken() | self._picture.enemy.held | self.visited.get(profile.id, 0)
        for place in self._tracks.get(profile.id, ()) if profile.vehicle else ():
            closed |= 1 << place
        return closed | self._full if profile.takes_room else closed

    def reach(self, stand: Stand) -> int:
        """The places that it can reach in one move."""
        if stand.profile.vehicle:
            return self._places.vehicle_moves[stand.spot.near]
        return self._places.moves_of(stand.spot)

    def open_to(self, stand: Stand) -> int:
        return self.reach(stand) & ~self.closed_to(stand)

    def is_safe(self, step: PlannedStep | Walk) -> bool:
        return step.gauntlet.safety(self._picture.silenced) == 1

    def into(self, party: Party, stand: Stand, post: int, free: int) -> PlannedStep | None:
        """To the best of the `free` places in a post."""
        if not free & self._posts.masks[post]:
            return None
        places = self._battle.cached(best_places, post, self._faced(post), stand.profile.staff)
        return self.to_first(party, stand, places, free)

    def to_first(
        self, party: Party, stand: Stand, ends: Iterable[int], free: int
    ) -> PlannedStep | None:
        """To the first of some places that is `free`."""
        for end in ends:
            if free >> end & 1:
                gauntlet = self._picture.overwatch.of(stand, self._places.spots[end])
                if gauntlet.firers & ~self._picture.silenced and gauntlet.obstacles == 1:
                    party.barring.add(gauntlet.firers)
                return PlannedStep(stand, end, gauntlet) if gauntlet.obstacles else None
        return None

    def along(self, party: Party, stand: Stand, path: list[int], closed: int) -> Walk | None:
        """Through some posts, as far as it can get."""
        steps: list[PlannedStep] = []
        for post in path:
            if steps:
                stand = replace(stand, spot=self._places.spots[steps[-1].end])
            if not (step := self.into(party, stand, post, self.reach(stand) & ~closed)):
                break
            steps.append(step)
        return Walk(steps) if steps else None

    def after(self, party: Party, first: PlannedStep, others: list[Stand]) -> list[PlannedStep]:
        """The steps of any others who can follow one stand into a post."""
        steps, taken = [first], 1 << first.end
        post, room = self._posts.of[first.end], len(others)
        if inside := self._places.spots[first.end].structure:
            there = [
                each for each in self._picture.view.own.values() if each.spot.structure is inside
            ]
            room = self._battle.capacities[inside.number]
            room -= sum([each.profile.takes_room for each in (*there, first.stand)])
        for stand in others:
            fits = room >= stand.profile.takes_room
            if fits and (step := self.into(party, stand, post, self.open_to(stand) & ~taken)):
                steps.append(step)
                taken, room = taken | 1 << step.end, room - stand.profile.takes_room
        return steps[1:]

    def dash(self, party: Party, dash: Dash) -> Iterator[Move | GroupMove]:
        """Under fire a platoon goes as a group, since then all get their move."""
        first = dash.walk.steps[0]
        steps = {step.stand: step for step in (first, *self.after(party, first, dash.stands[1:]))}
        ends = {stand.id: self._places.points[step.end] for stand, step in steps.items()}
        if len(group := largest_group(self._battle, list(steps), ends)) > 1:
            yield GroupMove(tuple([self.make(party, steps[stand]) for stand in group]))
        yield from self.start(party, dash.walk.steps)

    def start(self, party: Party, steps: list[PlannedStep]) -> Iterator[Move]:
        """The first of some steps. The rest become its plan."""
        self.plan = steps[:0:-1]
        yield self.make(party, steps[0])
        self.plan = []  # The referee refused it.

    def make(self, party: Party, step: PlannedStep) -> Move:
        """A step as an action, which it remembers having made."""
        stand, view, post_of = step.stand, self._picture.view, self._posts.of
        profile, start, points = stand.profile, stand.spot.near, self._places.points
        party.last_moved = view.initiative
        party.plan_again()
        self.visited[profile.id] = self.visited.get(profile.id, 0) | 1 << step.end
        if not profile.staff:
            party.bounds[post_of[start]] = post_of[step.end]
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
