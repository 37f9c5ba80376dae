"""Numbers each side's states, and lists their actions and targets in rows for the kernels."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from operator import sub
from typing import Any, NamedTuple

from enfilade.analysis.firefight.forces import Counts, Force, Odds, Play, Volley, up_to
from enfilade.analysis.firefight.positions import Sides
from enfilade.chance import progress


class Action(NamedTuple):
    """A firegroup, or else the kind of stand that rallies."""

    group: Counts | None
    rallies: int | None = None


class Target(NamedTuple):
    kind: int
    suppressed: bool


class Survivors(NamedTuple):
    """The run of one side's states in which the same stands are alive."""

    alive: int
    first: int
    size: int


class Listing:
    """Both sides' states in one series, the attacker's first, and the most survivors first."""

    def __init__(
        self, forces: Sequence[Force], play: Play, group: int, number: Callable[[Fraction], Any]
    ) -> None:
        self._play, self._group, self._number = play, group, number
        self._one = number(Fraction(1))
        self.rows = Sides(*([] for _ in Sides._fields))
        self.actions: list[Action] = []
        self.targets: list[Target | None] = []
        self.survivors: list[list[Survivors]] = []
        self.start: list[int] = []
        for force in forces:
            self._add_side(force, sum(each.state_count for each in forces))
        self.rows.actions_from.append(len(self.actions))
        self.rows.targets_from.append(len(self.targets))

    def _add_side(self, force: Force, total: int) -> None:
        rows, runs = self.rows, []
        numbers: dict[tuple[Counts, Counts], int] = {}
        for alive in reversed(list(up_to(force.full))):
            first, states = len(rows.first), list(up_to(alive))
            numbers |= {(alive, each): n for n, each in enumerate(states, first)}
            rows.first.extend([first] * len(states))
            rows.size.extend([len(states)] * len(states))
            runs.append(Survivors(sum(alive), first, len(states)))
        self.survivors.append(runs)
        self.start.append(numbers[force.full, force.suppressed])

        volleys = {ready: list(self._volleys(force, ready)) for ready in up_to(force.full)}
        rallies = [self._numbers([force.rally_odds(n)] * 2) for n in range(len(force.kinds))]
        for (alive, suppressed), state in numbers.items():
            progress.report("Listing actions", state, total)
            ready, living = tuple(map(sub, alive, suppressed)), sum(alive)
            rows.actions_from.append(len(self.actions))
            rows.targets_from.append(len(self.targets))
            self._add_target(None, self._one, state, state)
            for action, volley in volleys[ready]:
                self._add_action(action, self._one * sum(ready) / living, volley, state)
            for kind in range(len(alive)):
                fewer = _plus(alive, kind, -1)
                if suppressed[kind]:
                    share, less = self._one * suppressed[kind] / living, _plus(suppressed, kind, -1)
                    self._add_action(Action(None, kind), share, rallies[kind], numbers[alive, less])
                    self._add_target(Target(kind, True), share, state, numbers[fewer, less])
                if ready[kind]:
                    held, killed = (alive, _plus(suppressed, kind, 1)), (fewer, suppressed)
                    share = self._one * ready[kind] / living
                    self._add_target(Target(kind, False), share, numbers[held], numbers[killed])

    def _volleys(self, force: Force, ready: Counts) -> Iterator[tuple[Action, list[Any]]]:
        progress.report("Weighing firegroups", 0)
        if any(ready) and self._play == "random":
            yield Action(ready), self._numbers(force.random_volley(ready, self._group))
        elif any(ready):
            for group in force.best_groups(ready, self._group):
                yield Action(group), self._numbers(force.volley(group))

    def _numbers(self, volley: Volley | list[Odds]) -> list[Any]:
        return [self._number(chance) for each in volley for chance in each]

    def _add_action(self, action: Action, share: Any, odds: list[Any], after: int) -> None:
        self.actions.append(action)
        self.rows.aimed.append(action.group is not None)
        self.rows.action_share.append(share)
        self.rows.odds.extend(odds)
        self.rows.after.append(after)

    def _add_target(self, target: Target | None, share: Any, held: int, killed: int) -> None:
        self.targets.append(target)
        self.rows.suppressed.append(int(bool(target and target.suppressed)))
        self.rows.target_share.append(share)
        self.rows.held.append(held)
        self.rows.killed.append(killed)


def _plus(counts: Counts, kind: int, change: int) -> Counts:
    return (*counts[:kind], counts[kind] + change, *counts[kind + 1 :])
