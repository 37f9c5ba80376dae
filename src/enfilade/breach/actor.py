"""The unit that is about to act, and the limits that its turn so far has put on it."""

from typing import Any

from enfilade.battlefront.rolls import Advance, Setback
from enfilade.battlefront.rules import ACTIONS_A_TURN
from enfilade.breach.setup import Setup
from enfilade.breach.state import LOST, Did, Event, Outcome, State, Status
from enfilade.inputs.errors import IllegalActionError

_CANNOT_ACT = {
    Status.OUT: "has been knocked out",
    Status.EMPLACED: "is in the ditch, and can do nothing until it is recovered",
    Status.BOGGED: "is bogged down, and must get free first",
}
_DUG = "has been digging, which is one try a turn and nothing else"
_TURN_OVER = {
    Did.LANE: "has moved along a cleared lane, where there is no rapid advance",
    Did.BY_HAND: "has been clearing mines by hand, which allows no rapid advance",
    Did.DUG: _DUG,
    Did.DUG_IN_VAIN: _DUG,
    Did.STOPPED: "was stopped by the mines, and has lost the rest of its turn",
    Did.HALTED: "has been halted for the rest of this turn",
    Did.HELD: "is holding for this turn",
}
_SETBACKS = {
    Setback.DISPLACED: "is displaced by the soft ground, and wastes the action",
    Setback.BOGGED: "bogs down",
    Setback.STOPPED: "is stopped by the mines, and loses the rest of its turn",
    Setback.KNOCKED_OUT: "is knocked out by a mine",
    Setback.NO_PROGRESS: "makes no progress",
}


class Actor:
    """One unit in one state, with the lane in which it means to act."""

    __slots__ = ("lane", "name", "number", "piece", "setup", "state", "unit")

    def __init__(self, setup: Setup, state: State, number: int, lane: int | None = None) -> None:
        self.setup, self.state, self.number = setup, state, number
        self.name, self.unit = setup.names[number], setup.units[number]
        self.piece = state.pieces[number]
        self.lane = self.piece.lane if lane is None else lane

    def refuse(self, why: str) -> IllegalActionError:
        return IllegalActionError(f"{self.name} {why}.")

    def check_status(self, *allowed: Status) -> None:
        if self.piece.status not in allowed:
            raise self.refuse(_CANNOT_ACT.get(self.piece.status, "is not bogged down"))

    def check_can_act(self, status: Status = Status.READY) -> None:
        self.check_status(status)
        piece = self.piece
        if not piece.actions_left:
            raise self.refuse(_TURN_OVER.get(piece.did, "has no action left this turn"))
        if self.lane != piece.lane and self.setup.belt.among_mines(piece.at):
            raise self.refuse("is among mines, and can change lanes only outside the field")

    def check_not_recovering(self) -> None:
        if self.piece.did is Did.RECOVERY:
            raise self.refuse("is a recovery vehicle this turn, and may do nothing else but move")

    def check_can_work(self) -> None:
        self.check_can_act()
        self.check_not_recovering()

    def check_whole_turn(self, work: str) -> None:
        if self.piece.spent:
            raise self.refuse(f"has already used an action, and {work} takes the whole turn")

    def in_the_way(self, at: int) -> str | None:
        """Who already stands at this place in a mine lane, where there is room for only one."""
        if self.setup.belt.among_mines(at):
            for name, other in zip(self.setup.names, self.state.pieces, strict=True):
                if other.at == at and other.lane == self.lane and other.status is not Status.OUT:
                    return name
        return None

    def spend(self, did: Did | None = None, **changes: Any) -> State:
        """The state with the action paid for, and the unit in its lane."""
        spent = ACTIONS_A_TURN if did in _TURN_OVER else self.piece.spent + 1
        did = did or self.piece.did
        return self.state.changed(self.number, spent=spent, did=did, lane=self.lane, **changes)

    def suffer(self, state: State, advance: Advance, inch: int, *events: Event) -> Outcome:
        """Apply whatever cut the action short as the unit tried to enter `inch`."""
        setback = advance.setback
        if setback is None:
            return Outcome(state, events)
        events += (Event("setback", f"{self.name} {_SETBACKS[setback]}."),)
        if setback is Setback.KNOCKED_OUT:
            return self.lose(state, inch, *events)
        if setback is Setback.BOGGED:
            state = state.changed(self.number, status=Status.BOGGED)
        elif setback is Setback.STOPPED:
            state = state.changed(self.number, spent=ACTIONS_A_TURN, did=Did.STOPPED)
        return Outcome(state, events)

    def lose(self, state: State, inch: int | None, *events: Event) -> Outcome:
        """Take the unit off the table. A vehicle leaves its wreck in `inch`."""
        state = state.with_piece(self.number, LOST)
        if inch and self.unit.is_vehicle and self.setup.wreck_blocks(inch):
            state = self.setup.with_wreck(state, self.lane, inch)
            events += (Event("wreck", f"Its wreck blocks {self.place(inch)}."),)
        return Outcome(state, events)

    def place(self, inch: int) -> str:
        return f"inch {inch} of lane {self.lane}" if len(self.setup.lanes) > 1 else f"inch {inch}"
