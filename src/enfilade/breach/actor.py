"""The unit that is about to act, and the limits that its turn so far has put on it."""

from typing import Any

from enfilade.battlefront.rolls import Advance, Setback
from enfilade.battlefront.rules import ACTIONS_A_TURN
from enfilade.breach.state import LOST, Change, Did, Notice, State, Status
from enfilade.breach.worksite import Worksite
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

    __slots__ = ("lane", "name", "profile", "site", "state", "unit", "unit_id")

    def __init__(self, site: Worksite, state: State, unit_id: int, lane: int | None = None) -> None:
        self.site, self.state, self.unit_id = site, state, unit_id
        self.name, self.profile = site.names[unit_id], site.profiles[unit_id]
        self.unit = state.units[unit_id]
        self.lane = self.unit.lane if lane is None else lane

    def refuse(self, why: str) -> IllegalActionError:
        return IllegalActionError(f"{self.name} {why}.")

    def check_status(self, *allowed: Status) -> None:
        if self.unit.status not in allowed:
            raise self.refuse(_CANNOT_ACT.get(self.unit.status, "is not bogged down"))

    def check_can_act(self, status: Status = Status.READY) -> None:
        self.check_status(status)
        unit = self.unit
        if not unit.actions_left:
            raise self.refuse(_TURN_OVER.get(unit.did, "has no action left this turn"))
        if self.lane != unit.lane and self.site.belt.among_mines(unit.at):
            raise self.refuse("is among mines, and can change lanes only outside the field")

    def check_not_recovering(self) -> None:
        if self.unit.did is Did.RECOVERY:
            raise self.refuse("is a recovery vehicle this turn, and may do nothing else but move")

    def check_can_work(self) -> None:
        self.check_can_act()
        self.check_not_recovering()

    def check_whole_turn(self, work: str) -> None:
        if self.unit.spent:
            raise self.refuse(f"has already used an action, and {work} takes the whole turn")

    def in_the_way(self, at: int) -> str | None:
        """Who already stands at this place in a mine lane, where there is room for only one."""
        if self.site.belt.among_mines(at):
            for name, other in zip(self.site.names, self.state.units, strict=True):
                if other.at == at and other.lane == self.lane and other.status is not Status.OUT:
                    return name
        return None

    def spend(self, did: Did | None = None, **changes: Any) -> State:
        """The state with the action paid for, and the unit in its lane."""
        spent = ACTIONS_A_TURN if did in _TURN_OVER else self.unit.spent + 1
        did = did or self.unit.did
        return self.state.changed(self.unit_id, spent=spent, did=did, lane=self.lane, **changes)

    def suffer(self, state: State, advance: Advance, inch: int, *events: Notice) -> Change:
        """Apply whatever cut the action short as the unit tried to enter `inch`."""
        setback = advance.setback
        if setback is None:
            return Change(state, events)
        events += (Notice("setback", f"{self.name} {_SETBACKS[setback]}."),)
        if setback is Setback.KNOCKED_OUT:
            return self.lose(state, inch, *events)
        if setback is Setback.BOGGED:
            state = state.changed(self.unit_id, status=Status.BOGGED)
        elif setback is Setback.STOPPED:
            state = state.changed(self.unit_id, spent=ACTIONS_A_TURN, did=Did.STOPPED)
        return Change(state, events)

    def lose(self, state: State, inch: int | None, *events: Notice) -> Change:
        """Take the unit off the table. A vehicle leaves its wreck in `inch`."""
        state = state.with_unit(self.unit_id, LOST)
        if inch and self.profile.is_vehicle and self.site.wreck_blocks(inch):
            state = self.site.with_wreck(state, self.lane, inch)
            events += (Notice("wreck", f"Its wreck blocks {self.place(inch)}."),)
        return Change(state, events)

    def place(self, inch: int) -> str:
        return f"inch {inch} of lane {self.lane}" if len(self.site.lanes) > 1 else f"inch {inch}"
