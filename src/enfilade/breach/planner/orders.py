"""The order of work that the planner assumes, as orders for the referee."""

from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from enfilade.breach import actions
from enfilade.breach.actions import Order, Work
from enfilade.breach.actor import Actor
from enfilade.breach.belt import Belt, Obstacle
from enfilade.breach.ditchwork import room_to_dig
from enfilade.breach.movement import Route
from enfilade.breach.planner.means import Means
from enfilade.breach.setup import Setup
from enfilade.breach.state import Did, Lane, Piece, State, Status

_MOST_REMEMBERED = 20_000
_ALWAYS = (
    "The enemy does not fire, and every unit has both its actions each turn.",
    "Obstacles are opened one at a time, nearest first, while units needed later move up. "
    "Of like units, the best placed does the work.",
)
_AT_DITCHES = (
    "A ditch gets a fascine, an SBG or an ARK, in that order, unless a later ditch needs it. "
    "Meanwhile dozers and engineers dig, side by side. ARKs are not recovered.",
)
_IN_MINES = (
    "A mine lane is single file, so it is worked in relay: one unit at its head, and the next at "
    "the field's edge until that one is lost. Flails go first and always rapid-advance, then "
    "engineers, veterans and other troops. Nobody rushes the mines.",
    "The next unit swings round a wreck by clearing that inch afresh. Where the rules forbid "
    "that, a dozer shoves the wreck or the team starts a spare lane.",
)


def order_of_work(belt: Belt) -> list[str]:
    """What the planner assumes, in words, as far as it bears on this belt."""
    kinds = {obstacle.ditch is None for obstacle in belt.obstacles}
    return [*_ALWAYS, *_AT_DITCHES * (False in kinds), *_IN_MINES * (True in kinds)]


Place = tuple[int, ...]
"""Sorts the units into the order in which they act."""


class Job(Struct, frozen=True):
    """Where a unit must stand, and what it does there."""

    at: int
    lane: int
    work: type[Work]


class Tasks(Struct, frozen=True):
    """The obstacle in hand, who works on it, and who else is still of use."""

    front: Obstacle
    jobs: dict[int, Job]
    reserves: list[int]

    def idles(self, unit: int, piece: Piece) -> bool:
        """Whether the unit is of no more use, or is ready and waiting at the obstacle's edge."""
        if unit in self.jobs:
            return False
        waiting = piece.at == self.front.edge and piece.status is Status.READY
        return waiting or unit not in self.reserves


class OrderOfWork:
    def __init__(self, setup: Setup) -> None:
        self._setup, self.means = setup, Means(setup)
        self.glance = cache(self._glance)
        self._tasks: dict[object, Tasks | None] = {}
        self._last: tuple[State | None, Tasks | None] = None, None

    def sequence(self, state: State) -> list[int]:
        """Who acts this turn: those with a job, and then the rest, each from the front."""
        tasks = self.tasks(state)
        if tasks is None:
            return []
        units = [*tasks.jobs, *tasks.reserves]
        return sorted(units, key=lambda unit: self.place(state, unit, tasks.jobs.get(unit)))

    def place(self, state: State, unit: int, job: Job | None) -> Place:
        return (0, job.lane) if job else (1, -state.pieces[unit].at, self.means.rank[unit])

    def order(self, state: State, unit: int) -> Order | None:
        """What the unit does next, if it does anything more this turn."""
        piece, name = state.pieces[unit], self._setup.names[unit]
        if not piece.actions_left or not (tasks := self.tasks(state)) or tasks.idles(unit, piece):
            return None
        if piece.status is Status.BOGGED:
            return actions.Unbog(name)
        job = tasks.jobs.get(unit)
        lane_is_fixed = self._setup.belt.among_mines(piece.at)
        if job is None or piece.at != job.at or (lane_is_fixed and piece.lane != job.lane):
            return self._travel(state, unit, tasks.front, job)
        if job.work in (actions.Clear, actions.Dig) and piece.spent:
            return None
        if job.work is actions.Dig:
            actor = Actor(self._setup, state, unit, job.lane)
            return actions.Dig(name, job.lane) if room_to_dig(actor, job.at + 1) else None
        return job.work(name, job.lane)

    def tasks(self, state: State) -> Tasks | None:
        """The work in hand. There is none once the belt is open, or cannot be opened."""
        if state is not self._last[0]:
            # Most moves change none of this, so the same tasks serve many states.
            key = (state.lanes, *map(self.glance, state.pieces))
            if key not in self._tasks:
                if len(self._tasks) >= _MOST_REMEMBERED:
                    self._tasks.clear()
                self._tasks[key] = self._share_out(state)
            self._last = state, self._tasks[key]
        return self._last[1]

    def _glance(self, piece: Piece) -> Piece:
        """All about a unit that bears on the tasks, or on what any other unit does."""
        if piece.did is Did.DUG_IN_VAIN:
            return Piece(piece.at, piece.lane, loaded=piece.loaded, did=piece.did)
        if self._setup.belt.among_mines(piece.at):
            return Piece(piece.at, piece.lane, loaded=piece.loaded)
        status = Status.READY if piece.status is Status.BOGGED else piece.status
        return Piece(status=status, loaded=piece.loaded)

    def _share_out(self, state: State) -> Tasks | None:
        closed = self._setup.closed(state)
        if not closed or self.means.lacking(state, closed):
            return None
        front = closed[0]
        jobs = dict(self._on_ditch(state, closed) if front.ditch else self._on_mines(state, front))
        inside = self._setup.belt.among_mines
        reserves = [
            unit
            for unit in self.means.ranked(state)
            if unit not in jobs
            # One left standing in a lane would block it.
            if inside(state.pieces[unit].at)
            or any(self.means.of_use(state, unit, each) for each in closed)
        ]
        return Tasks(front, jobs, reserves)

    def _on_ditch(self, state: State, closed: list[Obstacle]) -> Iterator[tuple[int, Job]]:
        setup, means, ditch = self._setup, self.means, closed[0]
        inch = ditch.inches[0]
        wrecked = [lane for lane in setup.lanes if inch in state.lane(lane).wrecks]
        free = [lane for lane in setup.lanes if lane not in wrecked]
        if wrecked and (dozers := means.dozers(state)):
            yield dozers[0], Job(ditch.edge, wrecked[0], actions.Shove)
            return
        lane = max(free, key=lambda each: state.lane(each).gap(inch).dug)
        carrier = means.carrier_for(state, closed)
        if carrier is not None:
            yield carrier, Job(ditch.edge, lane, actions.Lay)
        for unit in means.ranked(state):
            if unit != carrier and means.digs(unit, ditch):
                yield unit, Job(ditch.edge, lane, actions.Dig)

    def _on_mines(self, state: State, field: Obstacle) -> Iterator[tuple[int, Job]]:
        setup, means = self._setup, self.means
        lanes = means.workable_lanes(state, field)
        crews: dict[int, list[int]] = {lane: [] for lane in lanes}
        for unit in means.ranked(state):
            if means.clears(unit):
                # Those whose own lane is blocked for good start afresh in the next.
                home = setup.start.pieces[unit].lane
                crews[min(lanes, key=lambda lane: (lane < home, lane))].append(unit)
        free = set(means.ranked(state))
        for lane, crew in crews.items():
            clearers = self._handiest(state, field, lane, crew, free)
            dozers = self._handiest(state, field, lane, means.dozers(state), free)
            if found := self._job_in_lane(state, field, lane, clearers, dozers):
                free.remove(found[0])
                yield found

    def _handiest(
        self, state: State, field: Obstacle, lane: int, units: list[int], free: set[int]
    ) -> list[int]:
        """The free units: first one in this lane, which none can pass; last those in others."""

        def bother(unit: int) -> int:
            piece = state.pieces[unit]
            if not field.holds(piece, piece.lane):
                return 1
            return 0 if piece.lane == lane else 2

        return sorted(filter(free.__contains__, units), key=bother)

    def _job_in_lane(
        self, state: State, field: Obstacle, number: int, clearers: list[int], dozers: list[int]
    ) -> tuple[int, Job] | None:
        setup, lane = self._setup, state.lane(number)
        head = setup.head(lane, field)
        assert head
        if head in lane.wrecks:
            can_swing = clearers and setup.rules.wrecks.swing_round
            under_way = clearers and field.holds(state.pieces[clearers[0]], number)
            worth_it = clearers or self.means.needs_no_clearing(lane, field)
            if dozers and worth_it and (not can_swing or (head in lane.cleared and not under_way)):
                return dozers[0], Job(head - 1, number, actions.Shove)
            if not can_swing:
                return None
        if not clearers:
            return None
        work = actions.Flail if setup.units[clearers[0]].kind.flail else actions.Clear
        return clearers[0], Job(head - 1, number, work)

    def _travel(self, state: State, unit: int, front: Obstacle, job: Job | None) -> Order | None:
        """The move that gets the unit nearest to its job, or to the edge of the obstacle."""
        setup, piece = self._setup, state.pieces[unit]
        goals = dict.fromkeys(setup.lanes, front.edge)
        # Going in behind someone who has to back out would jam the lane.
        if job and not any(
            other != unit and front.holds(each, job.lane) for other, each in enumerate(state.pieces)
        ):
            goals[job.lane] = job.at
        if setup.belt.among_mines(piece.at):
            field = next(each for each in setup.belt.obstacles if piece.at in each.inches)
            dead_end = field is not front and setup.head(state.lane(piece.lane), field)
            goals = {piece.lane: field.edge if dead_end else goals[piece.lane]}
        best, furthest = None, 0
        for lane, goal in goals.items():
            safe = self._last_safe(state.lane(lane), piece.at, goal, front)
            end = Route(Actor(setup, state, unit, lane), safe).end
            if abs(end - piece.at) > furthest:
                best, furthest = actions.Move(setup.names[unit], end, lane), abs(end - piece.at)
        return best

    def _last_safe(self, lane: Lane, at: int, goal: int, front: Obstacle) -> int:
        """The goal, or the edge of a nearer field in which this lane is a dead end."""
        for obstacle in self._setup.belt.obstacles:
            if obstacle is front:
                break
            if at <= obstacle.edge < goal and self._setup.head(lane, obstacle):
                return obstacle.edge
        return goal
