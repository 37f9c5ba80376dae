"""A breach in progress: the referee, with a history that can be undone, saved and resumed."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

from msgspec.structs import replace

from enfilade.breach import commands
from enfilade.breach.actions import Action, Fire, Order
from enfilade.breach.calls import Call, CalledDice, Caller, GivenCalls, at_random
from enfilade.breach.plan import Plan
from enfilade.breach.record import (
    FORMAT,
    MOST_ENTRIES,
    LogEntry,
    Record,
    read_record,
    record_text,
    settings_of,
)
from enfilade.breach.referee import Referee
from enfilade.breach.state import State, Status, Unit
from enfilade.inputs.errors import InputError, dotted, found_in
from enfilade.inputs.writing import Destination
from enfilade.rulebook import watch
from enfilade.rulesets import Rules, load_rules

_TABLES = ("bog_down", "mine_passage", "improve_position")


class Game:
    """Referees one plan. Given a `path`, it saves there after each action, replacing the file.

    An action that is refused, or that cannot be saved, changes nothing. If another program has
    changed the file meanwhile, the action is refused, and the breach with it is kept in a copy.
    """

    def __init__(
        self,
        plan: Plan,
        rules: Rules | None = None,
        *,
        seed: int | None = None,
        path: Path | None = None,
    ) -> None:
        rules = rules or load_rules()
        self._file, self._settings = path and Destination(path, force=True), rules.settings
        self.referee = Referee(plan, rules.settings.battlefront)
        self.site = self.referee.site
        settings, unconfirmed = settings_of(rules)
        self.record = Record(
            format=FORMAT,
            plan=plan,
            battlefront=settings,
            unconfirmed=unconfirmed,
            seed=seed,
            start=self.referee.start,
            entries=(),
        )

    @classmethod
    def resume(cls, path: Path) -> Self:
        """Carry on a saved breach, under the rules with which it began."""
        file = Destination(path)  # Before reading, so that no change can slip in unnoticed.
        with found_in(str(path)):
            record = read_record(path)
            rules = load_rules(overrides={"battlefront": record.battlefront})
            game = cls(record.plan, rules)
            record.check(game.site)
        game.record, game._file = record, file
        return game

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def state(self) -> State:
        return self.record.entries[-1].state if self.record.entries else self.record.start

    @property
    def turn(self) -> int:
        if not self.record.entries:
            return 1
        last = self.record.entries[-1]
        return last.turn + any(event.kind == "turn" for event in last.events)

    @property
    def is_open(self) -> bool:
        """Whether a vehicle can now get through the whole belt."""
        return self.site.is_open(self.state)

    def unit(self, name: str) -> Unit:
        return self.state.units[self.site.id_of(name)]

    def legal(self) -> list[Order]:
        return self.referee.legal(self.state)

    def act(self, action: Action | str, dice: Iterable[Call] | Caller | None = None) -> LogEntry:
        """Carry out an action, or a command such as "flail Crab 1".

        The dice are random unless given: as faces or results such as `[7, "stopped"]`, or as a
        function that is asked roll by roll.
        """
        record = self.record
        if len(record.entries) >= MOST_ENTRIES:
            raise InputError(f"this breach has reached the limit of {MOST_ENTRIES:,} actions.")
        if isinstance(action, str):
            action = commands.parse(action, self.site.spellings)
        if dice is None:
            # Each action has dice of its own, so a seeded game repeats however often it is resumed.
            seed = record.seed
            dice = at_random(None if seed is None else seed * MOST_ENTRIES + len(record.entries))
        caller = dice if callable(dice) else GivenCalls(dice)
        called = CalledDice(caller)
        settings, keys = watch(self._settings)
        outcome = Referee(record.plan, settings.battlefront).apply(called, self.state, action)
        if isinstance(caller, GivenCalls):
            caller.finish()
        if called.rolls and all(roll.face is None for roll in called.rolls):
            keys = {key for key in keys if key[1] not in _TABLES}  # The umpire read his own.
        used = set(map(dotted, keys))
        entry = LogEntry(
            turn=self.turn,
            command=commands.spell(action),
            events=self.referee.announce(self.state, outcome),
            state=outcome.state,
            rolls=tuple(called.rolls),
            unconfirmed=tuple(key for key in record.unconfirmed if key in used),
        )
        if not isinstance(action, Fire):  # It only asks, so there would be nothing to undo.
            self._keep((*record.entries, entry))
        return entry

    def undo(self) -> LogEntry:
        """Take back the last action, and say what it was."""
        if not self.record.entries:
            raise InputError("there is nothing to undo.")
        *earlier, last = self.record.entries
        self._keep(tuple(earlier))
        return last

    def as_json(self) -> dict[str, Any]:
        entries, units = self.record.entries, zip(self.site.names, self.state.units, strict=True)
        return {
            "open": self.is_open,
            "turn": self.turn,
            "actions": len(entries),
            "lost": [name for name, unit in units if unit.status is Status.OUT],
            "file": self.path and str(self.path),
            "unconfirmed": list(dict.fromkeys(key for each in entries for key in each.unconfirmed)),
        }

    def save(self) -> None:
        self._keep(self.record.entries)

    def _keep(self, entries: tuple[LogEntry, ...]) -> None:
        record = replace(self.record, entries=entries)
        if self._file:
            self._file.write(record_text(record))
        self.record = record
