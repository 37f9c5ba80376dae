"""Crews racing through the last minefield, each in its own lane.

Once they cannot help or hinder each other, each crew's course is listed as if it were alone. The
work then grows with the sum of the lanes' positions, and not with their product.
"""

from math import prod

from enfilade.breach.belt import Obstacle
from enfilade.breach.planner.course import Course
from enfilade.breach.planner.goes import Goes
from enfilade.breach.state import LOST, State


class Race:
    def __init__(self, goes: Goes) -> None:
        self._setup, self._orders = goes.drill.setup, goes.drill.orders
        self._crews: dict[int, list[int]] = {}
        for unit, piece in enumerate(self._setup.start.pieces):
            if self._orders.means.clears(unit):
                self._crews.setdefault(piece.lane, []).append(unit)
        self.courses = [Course(goes) for _ in self._crews]
        self.starts: dict[State, list[int | None]] = {}
        """For each state from which the crews race, the node of each that is not yet beaten."""

    @property
    def positions(self) -> int:
        """About how many there would be if the lanes were listed together."""
        return prod(len(course.turns) + 1 for course in self.courses) if self.starts else 0

    def take_up(self, state: State) -> bool:
        """List the rest of the breach lane by lane, if from this turn on it is a race."""
        tasks = self._orders.tasks(state)
        if not tasks or len(self._crews) < 2 or not self._is_a_race(state, tasks.front):
            return False
        alone = (self._alone(state, lane, tasks.front) for lane in self._crews)
        self.starts[state] = [
            course.enter(each) if self._orders.tasks(each) else None
            for course, each in zip(self.courses, alone, strict=True)
        ]
        return True

    def _is_a_race(self, state: State, field: Obstacle) -> bool:
        setup, wrecks = self._setup, self._setup.rules.wrecks
        # Where a wreck can block a lane, crews change lanes and share the dozers.
        if field.ditch or (wrecks.block_lanes and not wrecks.swing_round):
            return False
        if len(setup.closed(state)) > 1:
            return False
        if any(lane.wrecks.intersection(lane.cleared, field.inches) for lane in state.lanes):
            return False
        # Until they are through the nearer fields, they queue for the same lanes.
        nearer = [each for each in setup.belt.obstacles if each.edge < field.edge]
        through = max((each.inches[-1] for each in nearer if not each.ditch), default=0)
        for unit in self._orders.means.ranked(state):
            piece, home = state.pieces[unit], setup.start.pieces[unit].lane
            in_a_crew = unit in self._crews.get(home, ())
            if in_a_crew and piece.at < through:
                return False
            if piece.at > field.edge and not (in_a_crew and piece.lane == home):
                return False
        return True

    def _alone(self, state: State, number: int, field: Obstacle) -> State:
        """The state with no other crew, and nothing done to the field in any other lane."""
        crew = self._crews[number]
        pieces = (piece if unit in crew else LOST for unit, piece in enumerate(state.pieces))
        lanes = tuple(lane.without(field.inches) for lane in state.lanes)
        return State(tuple(pieces), lanes).with_lane(number, state.lane(number))
