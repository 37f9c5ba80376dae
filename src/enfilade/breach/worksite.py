"""A plan resolved against the rules, and what can be told from a state without any dice."""

from collections import Counter
from functools import lru_cache

from msgspec.structs import replace

from enfilade.battlefront.ditches import Gap, pace_across
from enfilade.battlefront.rules import BattlefrontRules
from enfilade.battlefront.units import UnitProfile, parse_unit
from enfilade.breach.belt import Belt, Obstacle
from enfilade.breach.plan import Plan
from enfilade.breach.state import Lane, State, Unit
from enfilade.inputs.errors import InputError, about, quoted
from enfilade.inputs.names import choose, squash


class Worksite:
    """What stays the same throughout a breach. Units' ids run from 0, in the plan's order."""

    def __init__(self, plan: Plan, rules: BattlefrontRules) -> None:
        self.plan, self.rules = plan, rules
        self.belt = Belt(plan, rules.ditches)
        # An action changes one lane at most, so the planner asks again and again about the rest.
        self.head = lru_cache(maxsize=4096)(self._head)
        self.lanes = range(1, plan.lanes + 1)
        self.profiles: list[UnitProfile] = []
        units, labels = [], []
        for position, detachment in enumerate(plan.units, 1):
            with about("units", position, "kind"):
                profile = parse_unit(detachment.kind, rules.units)
            if detachment.name and not squash(detachment.name):
                problem = f"{quoted(detachment.name)} is not a name: it needs a letter or a digit."
                raise InputError(problem, ("units", position, "name"))
            self.profiles += [profile] * detachment.count
            labels += [detachment.name or str(profile)] * detachment.count
            unit = Unit(lane=detachment.lane, loaded=profile.kind.carries is not None)
            units += [unit] * detachment.count
        self.names = _numbered(labels)
        self.spellings = {name: name for name in self.names}
        """Each name that a player may use, such as "Crab 1" for Flail 1, with the proper one."""
        for profile, name in zip(self.profiles, self.names, strict=True):
            for alias in (*profile.kind.aliases, *profile.kind.serves_for):
                self.spellings.setdefault(name.replace(profile.kind.name, alias), name)
        self._ids = {name: unit_id for unit_id, name in enumerate(self.names)}
        self.start = self._left_behind(State(tuple(units), (Lane(),) * plan.lanes))

    def id_of(self, name: str) -> int:
        if name not in self._ids:
            name = choose(name, self.names, "unit")
        return self._ids[name]

    def passable(self, lane: Lane, inch: int) -> bool:
        """Whether a tracked vehicle can cross this inch of the lane with no risk from mines."""
        if inch in lane.wrecks:
            return False
        ground = self.belt[inch]
        if ground.ditch:
            pace = pace_across(self.rules.breaches, ground.ditch, lane.gap(inch), "tracked")
            return pace != "impassable"
        return not ground.mined or inch in lane.cleared

    def _head(self, lane: Lane, obstacle: Obstacle) -> int | None:
        """The first inch of an obstacle that is still closed in this lane."""
        return next((inch for inch in obstacle.inches if not self.passable(lane, inch)), None)

    def closed(self, state: State) -> list[Obstacle]:
        """The obstacles with no way through. Between them, vehicles can change lanes."""
        return [
            obstacle
            for obstacle in self.belt.obstacles
            if all(self.head(lane, obstacle) for lane in state.lanes)
        ]

    def is_open(self, state: State) -> bool:
        return not self.closed(state)

    def wreck_blocks(self, inch: int) -> bool:
        ground = self.belt[inch]
        return bool(ground.ditch) or (ground.mined and self.rules.wrecks.block_lanes)

    def with_wreck(self, state: State, lane: int, inch: int) -> State:
        if not self.wreck_blocks(inch):
            return state
        before = state.lane(lane)
        return state.with_lane(lane, replace(before, wrecks=before.wrecks | {inch}))

    def _left_behind(self, state: State) -> State:
        for strip, inches in self.belt.strips:
            lane = state.lane(strip.lane)
            lane = replace(lane, cleared=lane.cleared | set(inches[: strip.cleared]))
            if strip.breach == "shallow":
                lane = lane.with_gap(inches[0], Gap(dug=self.rules.breaches.troop_widths))
            elif strip.breach:
                lane = lane.with_gap(inches[0], Gap(span=strip.breach))
            state = state.with_lane(strip.lane, lane)
            for inch in strip.wrecks:
                state = self.with_wreck(state, strip.lane, inches[inch - 1])
        return state


def _numbered(labels: list[str]) -> list[str]:
    """Each unit's name: "Dozer" if it is the only one, otherwise "Flail 1" and "Flail 2"."""
    totals = Counter(map(squash, labels))
    seen: Counter[str] = Counter()
    names = []
    for label in labels:
        seen[key := squash(label)] += 1
        names.append(f"{label} {seen[key]}" if totals[key] > 1 else label)
    for name in names:
        if sum(squash(name) == squash(other) for other in names) > 1:
            raise InputError(f"two units would be called {quoted(name)}. Rename one.", ("units",))
    return names
