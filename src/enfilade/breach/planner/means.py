"""What each unit can do about each obstacle, and so why a belt may be beyond a team."""

from itertools import combinations
from typing import get_args

from enfilade.battlefront import rolls
from enfilade.battlefront.ditches import digs_as
from enfilade.battlefront.rolls import Ground
from enfilade.battlefront.units import Equipment
from enfilade.breach.belt import Obstacle
from enfilade.breach.ditchwork import what_opens
from enfilade.breach.setup import Setup
from enfilade.breach.state import Lane, State, Status
from enfilade.chance import odds
from enfilade.inputs.words import either, number_of, sentence

_EQUIPMENT: tuple[Equipment, ...] = get_args(Equipment)


class Means:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._by_rank = sorted(range(len(setup.units)), key=self._merit)
        self.rank = {unit: rank for rank, unit in enumerate(self._by_rank)}
        self._can_succeed: dict[tuple[int, bool], bool] = {}

    def ranked(self, state: State) -> list[int]:
        """The units that can still act, best first."""
        gone = (Status.OUT, Status.EMPLACED)
        return [unit for unit in self._by_rank if state.pieces[unit].status not in gone]

    def dozers(self, state: State) -> list[int]:
        return [unit for unit in self.ranked(state) if self._setup.units[unit].kind.dozer]

    def clears(self, unit: int) -> bool:
        it = self._setup.units[unit]
        return it.kind.flail or (it.on_foot and self._has_a_chance(unit, digging=False))

    def digs(self, unit: int, obstacle: Obstacle) -> bool:
        means, ditch = digs_as(self._setup.units[unit]), obstacle.ditch
        return bool(ditch and means in ditch.opened_by and self._has_a_chance(unit, digging=True))

    def of_use(self, state: State, unit: int, obstacle: Obstacle) -> bool:
        kind = self._setup.units[unit].kind
        if obstacle.ditch:
            spans = state.pieces[unit].loaded and kind.carries in self._spans(obstacle)
            wrecked = any(obstacle.inches[0] in lane.wrecks for lane in state.lanes)
            return spans or self.digs(unit, obstacle) or (kind.dozer and wrecked)
        if kind.dozer and not kind.flail:
            in_the_way = any(
                inch in obstacle.inches
                for lane in state.lanes
                for inch in lane.wrecks & lane.cleared
            )
            return in_the_way or not self._setup.rules.wrecks.swing_round
        return self.clears(unit)

    def carrier_for(self, state: State, closed: list[Obstacle]) -> int | None:
        """Who bridges the first of these obstacles, leaving enough for the others."""
        carriers = self._carriers(state)
        for unit in carriers:
            others = [each for each in carriers if each != unit]
            fits = self._setup.units[unit].kind.carries in self._spans(closed[0])
            if fits and not self._unbridged(state, closed[1:], others):
                return unit
        return None

    def workable_lanes(self, state: State, field: Obstacle) -> list[int]:
        """The lanes through a field that no wreck has blocked for good."""
        setup = self._setup
        return [
            lane
            for lane in setup.lanes
            if state.lane(lane).wrecks.isdisjoint(field.inches)
            or setup.rules.wrecks.swing_round
            or self.dozers(state)
        ]

    def needs_no_clearing(self, lane: Lane, field: Obstacle) -> bool:
        return lane.cleared.issuperset(field.inches)

    def lacking(self, state: State, closed: list[Obstacle]) -> str | None:
        """Why these obstacles are beyond the units that are left, if they are."""
        for obstacle in closed:
            check = self._lacking_at_ditch if obstacle.ditch else self._lacking_in_mines
            if reason := check(state, obstacle):
                return reason
        if short := self._unbridged(state, closed, self._carriers(state)):
            ditches = either(map(str, short), "and")
            count = number_of(len(short), "fascine or bridge", "fascines or bridges")
            return f"{sentence(ditches)} need {count}, and the team has too few that will serve."
        return None

    def _lacking_in_mines(self, state: State, field: Obstacle) -> str | None:
        if not self.workable_lanes(state, field):
            return f"A wreck blocks every lane through {field}, and there is no dozer."
        if any(map(self.clears, self.ranked(state))):
            return None
        if self.dozers(state) and any(self.needs_no_clearing(lane, field) for lane in state.lanes):
            return None
        if any(self._setup.units[unit].on_foot for unit in self.ranked(state)):
            return f"No roll on the Improve Position table lets these troops clear {field}."
        return f"Nothing in the team can clear {field}: that takes a flail or troops."

    def _lacking_at_ditch(self, state: State, obstacle: Obstacle) -> str | None:
        assert obstacle.ditch
        wrecked = all(obstacle.inches[0] in lane.wrecks for lane in state.lanes)
        if wrecked and not self.dozers(state):
            return f"A wreck blocks {obstacle}, and there is no dozer and no other lane."
        if not self._unbridged(state, [obstacle], self._carriers(state)):
            return None
        opened_by, units = obstacle.ditch.opened_by, self._setup.units
        if any(units[unit].kind.carries in opened_by for unit in self._carriers(state)):
            return f"An SBG cannot be carried through woods or an orchard to {obstacle}."
        if any(digs_as(units[unit]) in opened_by for unit in self.ranked(state)):
            return f"No roll on the Improve Position table knocks down the sides of {obstacle}."
        return f"Nothing in the team can breach {obstacle}: {what_opens(opened_by)}."

    def _unbridged(
        self, state: State, closed: list[Obstacle], carriers: list[int]
    ) -> list[Obstacle]:
        """Some ditches that only carriers can open, and that outnumber theirs (Hall's theorem)."""
        ditches = [each for each in closed if each.ditch and not self._needs_no_span(state, each)]
        loads = [self._setup.units[unit].kind.carries for unit in carriers]
        for size in range(len(_EQUIPMENT) + 1):
            for kinds in map(set, combinations(_EQUIPMENT, size)):
                needy = [ditch for ditch in ditches if self._spans(ditch) <= kinds]
                if len(needy) > sum(load in kinds for load in loads):
                    return needy
        return []

    def _needs_no_span(self, state: State, obstacle: Obstacle) -> bool:
        if any(self.digs(unit, obstacle) for unit in self.ranked(state)):
            return True
        unblocked = (Lane(gaps=lane.gaps) for lane in state.lanes)
        return bool(self.dozers(state)) and any(
            self._setup.passable(lane, obstacle.inches[0]) for lane in unblocked
        )

    def _spans(self, obstacle: Obstacle) -> set[Equipment]:
        """The equipment that opens a ditch, and that can be got there."""
        assert obstacle.ditch
        belt = self._setup.belt
        wooded = any(belt[inch].terrain != "open" for inch in range(1, obstacle.inches[0]))
        kinds = {kind for kind in _EQUIPMENT if kind in obstacle.ditch.opened_by}
        return kinds - {"sbg"} if wooded else kinds

    def _carriers(self, state: State) -> list[int]:
        return [unit for unit in self.ranked(state) if state.pieces[unit].loaded]

    def _has_a_chance(self, unit: int, digging: bool) -> bool:
        """Whether any roll succeeds, which under a house rule's table it may not."""
        if (unit, digging) not in self._can_succeed:
            rules, it = self._setup.rules, self._setup.units[unit]
            results = odds(
                lambda dice: (
                    rolls.dig(dice, rules)
                    if digging
                    else not rolls.clear_by_hand(dice, rules, it, Ground(mined=True)).setback
                )
            )
            self._can_succeed[unit, digging] = True in results
        return self._can_succeed[unit, digging]

    def _merit(self, number: int) -> tuple[int | bool, ...]:
        unit = self._setup.units[number]
        kind = unit.kind
        load = _EQUIPMENT.index(kind.carries) if kind.carries else len(_EQUIPMENT)
        return (load, not kind.flail, not kind.dozer, not kind.engineers, not unit.veteran)
