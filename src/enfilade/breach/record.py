"""A saved breach. It resumes from its stored state, so no later fix to the referee can lock it."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from enfilade.breach.calls import CalledRoll
from enfilade.breach.plan import Plan
from enfilade.breach.state import Notice, State
from enfilade.breach.worksite import Worksite
from enfilade.inputs.errors import InputError
from enfilade.inputs.files import read_text
from enfilade.inputs.formats import check_format
from enfilade.rulebook.documents import nested
from enfilade.rulesets import Rules

FORMAT = 1
MOST_ENTRIES = 2_000
LARGEST_SAVE = 30_000_000


class LogEntry(Struct, frozen=True, omit_defaults=True):
    """One action, how it went, and the state that it left."""

    turn: int
    command: str
    events: tuple[Notice, ...]
    state: State
    rolls: tuple[CalledRoll, ...] = ()
    unconfirmed: tuple[str, ...] = ()
    """The keys of the figures used that are not published."""


class Record(Struct, frozen=True, kw_only=True):
    format: int
    plan: Plan
    battlefront: dict[str, Any]
    """The settings in force, as a rule file has them."""
    unconfirmed: tuple[str, ...]
    seed: int | None
    start: State
    entries: tuple[LogEntry, ...]

    def check(self, site: Worksite) -> None:
        inches = range(site.belt.depth + 1)
        for state in (self.start, *(entry.state for entry in self.entries)):
            marked = [n for lane in state.lanes for n in lane.cleared | lane.trodden | lane.wrecks]
            if (
                (len(state.units), len(state.lanes)) != (len(site.profiles), len(site.lanes))
                or any(each.at not in inches or each.lane not in site.lanes for each in state.units)
                or any(inch not in inches[1:] for inch in marked)
            ):
                raise InputError("this saved breach is damaged: its positions do not fit its plan.")


def settings_of(rules: Rules) -> tuple[dict[str, Any], tuple[str, ...]]:
    """Battlefront's settings as nested tables, and the keys of those that are not published."""
    own = [setting for key, setting in rules.values.items() if key[0] == "battlefront"]
    document = nested((setting.key[1:], setting.value) for setting in own)
    return document, tuple(setting.name for setting in own if not setting.origin.confirmed)


def record_text(record: Record) -> str:
    return msgspec.json.encode(record, order="deterministic").decode() + "\n"


def read_record(path: Path) -> Record:
    try:
        document = msgspec.json.decode(read_text(path, LARGEST_SAVE), type=dict[str, Any])
        check_format(document, FORMAT)
        return msgspec.convert(document, Record)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"this is not a saved breach, or it is damaged ({error}).") from None
