"""Reads a change such as "defender.add=HMG + balagan", and makes the trial that it describes."""

import copy
import os
from pathlib import Path
from typing import Any

import tomlkit
from msgspec import Struct

from enfilade.bots import BOTS
from enfilade.inputs.errors import InputError, found_in, quoted
from enfilade.inputs.files import locate, parse_toml, parse_value, read_text
from enfilade.inputs.lists import split_changes, split_key
from enfilade.inputs.names import choose, match, spelling_in
from enfilade.playtest import forces
from enfilade.playtest.levers import OF_A_SIDE, lever_called, levers_of
from enfilade.playtest.trials import Trial
from enfilade.rulesets import Rules
from enfilade.rulesets.warnings import warnings_of
from enfilade.scenario import SHIPPED, Scenario, rules_for
from enfilade.scenario.loading import scenario_text, seeded
from enfilade.scenario.model import SEATS, Clock, Seat
from enfilade.scenario.reading import read_scenario
from enfilade.scenario.review import LONGEST_NIGHT, overnight_warning

_SCENARIO_KEYS = (*SEATS, "clock", "moves_first", "sets_up_first")
_LONGEST_CHANGE = 500


class ScenarioText(Struct, frozen=True):
    """A scenario file's text, as from an upload."""

    name: str
    text: str


class TrialBuilder:
    """A trial that is still open to changes. Without `files`, no change may name a path."""

    def __init__(
        self, source: ScenarioText, rules: Rules, bots: dict[Seat, str], files: bool
    ) -> None:
        self._rules, self._bots, self._files = rules, bots, files
        self._removals: list[tuple[Seat, str, str]] = []
        self._moves: list[tuple[str, str]] = []
        """Levers by key, each with its new value."""
        self._take(source.name, source.text)
        self._clock_as_given = self._scenario().clock

    def changed(self, changes: str) -> "TrialBuilder":
        """A copy with these changes, which are joined by " + "."""
        if len(changes) > _LONGEST_CHANGE:
            raise InputError(f"that is more than the limit of {_LONGEST_CHANGE} letters.")
        builder = copy.copy(self)
        builder._document = copy.deepcopy(self._document)
        builder._bots, builder._removals = dict(self._bots), list(self._removals)
        builder._moves = list(self._moves)
        names = rules_for(self._scenario(), self._rules).catalogues.names
        for change in split_changes(changes, names):
            key, equals, value = map(str.strip, change.partition("="))
            if equals:
                builder._set(key, value)
            else:
                builder._load(change)
        return builder

    def trial(self, most_actions: int, label: str = "") -> Trial:
        scenario = self._scenario()
        in_force = rules_for(scenario, self._rules)
        for removal in self._removals:
            scenario = forces.without(scenario, *removal, in_force.settings)
        for key, value in self._moves:
            lever = lever_called(key, levers_of(scenario, in_force.settings))
            scenario = lever.moved_to(lever.checked(value))
        return Trial(
            scenario=scenario,
            settings=in_force.settings,
            warnings=(*warnings_of(in_force), *self._of_clock(scenario.clock)),
            attacker=self._bots["attacker"],
            defender=self._bots["defender"],
            most_actions=most_actions,
            label=label,
        )

    def _of_clock(self, clock: Clock | None) -> list[str]:
        """A game may run past midnight, but an end before the start is more often a slip."""
        if (
            clock
            and clock.overnight
            and (clock != self._clock_as_given or clock.limit > LONGEST_NIGHT)
        ):
            return [overnight_warning(clock)]
        return []

    def _scenario(self) -> Scenario:
        return read_scenario(self._name, tomlkit.dumps(self._document), self._rules)

    def _load(self, source: str) -> None:
        """Take another scenario, or add a rule set."""
        if self._is_scenario(source):
            self._take(*scenario_text(source, self._files))
        elif " " in source.strip() and "." not in source:
            raise InputError(
                "this does not say what to change.",
                tip="Write a change as key=value, such as defender.add=HMG.",
            )
        else:
            self._rules = self._rules.plus(source, files=self._files)

    def _take(self, name: str, text: str) -> None:
        read_scenario(name, text, self._rules)  # Changes rely on its shape.
        self._name, self._document = name, parse_toml(text)

    def _is_scenario(self, source: str) -> bool:
        if match(source, SHIPPED) or seeded(source):
            return True
        path = locate(source, Path()) if self._files and source else None
        if not (path and os.path.isfile(path)):  # noqa: PTH113 - Path's own raises on an overlong name
            return False
        return match("attacker", parse_toml(read_text(path))) is not None

    def _set(self, key: str, value: str) -> None:
        first, *rest = split_key(key) or [""]
        top = match(first, _SCENARIO_KEYS)
        seat = next((seat for seat in SEATS if seat == top), None)
        verb = match(rest[-1], ("add", "remove", "bot")) if rest else None
        if not value:
            raise InputError(
                "give a value for this change.",
                tip="It goes after the =, as in defender.add=HMG.",
            )
        if top is None:
            self._rules = self._rules.with_value(key, value)
        elif seat and verb == "bot" and len(rest) == 1:
            self._bots[seat] = choose(value, BOTS, "bot")
        elif seat and verb == "add":
            forces.add(self._document, self._scenario(), seat, ".".join(rest[:-1]), value)
        elif seat and verb == "remove":
            self._removals.append((seat, ".".join(rest[:-1]), value))
        elif seat and rest and match(rest[0], OF_A_SIDE):
            self._moves.append((key, value))
        elif seat and not rest:
            tip = f"Name it, as in {seat}.add=HMG or {seat}.quality=green."
            raise InputError("say what to change about that side.", tip=tip)
        else:
            _put(self._document, [top, *rest], value)
        try:
            self._scenario()
        except InputError as error:
            # Added stands have a place in the file that the player never typed.
            problem = error.problem if verb == "add" else error.message
            raise InputError(problem, tip=error.tip) from None


def _put(table: dict[str, Any], key: list[str], value: str) -> None:
    """Set one value in a scenario's file, however the file spells its key."""
    name, *rest = key
    name = spelling_in(table, name)
    if not rest:
        table[name] = parse_value(value)
    elif isinstance(inner := table.setdefault(name, {}), dict) and len(rest) < 8:
        _put(inner, rest, value)
    else:
        raise InputError(f"{quoted(name)} has no keys to set. Change it whole, or copy the file.")


def trials_of(
    source: str | os.PathLike[str] | ScenarioText,
    rules: Rules,
    bots: dict[Seat, str],
    against: tuple[str, ...],
    most_actions: int,
    files: bool,
) -> tuple[Trial, ...]:
    """The scenario as given, and then with each change."""
    place = source.name if isinstance(source, ScenarioText) else os.fspath(source).strip()
    if not isinstance(source, ScenarioText):
        source = ScenarioText(*scenario_text(source, files))
    with found_in(place):
        builder = TrialBuilder(source, rules, bots, files)
        trials = [builder.trial(most_actions)]
    for changes in against:
        try:
            trials.append(builder.changed(changes).trial(most_actions, changes.strip()))
        except InputError as error:
            problem = f"{quoted(changes)}: {error.message}"
            raise InputError(problem, ("against",), tip=error.tip) from None
    return tuple(trials)
