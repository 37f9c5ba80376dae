"""A force as rows of a form, and as the text that players would type."""

import re
from collections.abc import Iterator, Mapping
from itertools import zip_longest

from msgspec.structs import replace

from enfilade.crossfire.forces import leads_platoon, read_force
from enfilade.inputs.errors import InputError
from enfilade.inputs.lists import counted
from enfilade.inputs.names import match
from enfilade.inputs.typed import LONGEST_LIST
from enfilade.questions.engineering.breach import MOST_TEAMS
from enfilade.questions.fields import Field
from enfilade.rulesets import Settings
from enfilade.web.core.query import Query
from enfilade.web.frame.controls import Control, ForceRow, with_strays

_FIRERS = ("by", "covering_fire")
"""The fields for stands whose quality and state do not matter."""


def force_control(
    field: Field, control: Control, proper: Mapping[str, str], rules: Settings
) -> Control:
    stands = field.names[0] == "stands"
    graded = stands and field.name not in _FIRERS

    def rows_in(text: str) -> list[ForceRow]:
        try:
            return list(_stand_rows(text, rules, graded) if stands else _unit_rows(text, proper))
        except InputError:
            return [ForceRow(name=text)]  # The question itself says what is wrong with it.

    forces = [rows_in(text) for text in control.values]
    rows = [row for force in forces for row in force]
    # Firers who are named apart still fire together, but teams that are named apart are rivals.
    rivals = field.repeats and not stands
    return replace(
        control,
        widget="force",
        options=with_strays(control.options, [row.name for row in rows]),
        forces=[*forces, *[[]] * (MOST_TEAMS - len(forces))] if rivals else [rows],
        graded=graded,
    )


def proper_name(name: str, proper: Mapping[str, str]) -> str:
    return proper[found] if (found := match(name, proper)) else name


def _stand_rows(text: str, rules: Settings, graded: bool) -> Iterator[ForceRow]:
    for item in read_force(text, rules, LONGEST_LIST):
        if graded:
            quality = "" if item.quality == "regular" else item.quality or ""
            status = item.status.name.lower() if item.status else ""
            yield ForceRow(item.count, quality, status, item.description)
        elif not leads_platoon(item, rules):
            yield ForceRow(item.count, name=item.description)


def _unit_rows(text: str, proper: Mapping[str, str]) -> Iterator[ForceRow]:
    for count, name in counted(text, LONGEST_LIST, proper):
        yield ForceRow(count, name=proper_name(name, proper))


def force_in(query: Query, name: str) -> tuple[str, str]:
    """A force's rows as a list, such as '2 x veteran "Rifle", 1 x HMG', and any bad count."""
    columns = [query.texts(f"{name}.{part}") for part in ForceRow.__struct_fields__]
    rows, slip = [], ""
    for typed, quality, status, kind in zip_longest(*columns, fillvalue=""):
        count = typed.strip() or "1"
        if not re.fullmatch("[0-9]{1,9}", count):
            count, slip = "1", count
        if int(count):
            rows.append(_row_text(count, quality, status, kind))
    return ", ".join(rows), slip


def _row_text(count: str, quality: str, status: str, name: str) -> str:
    """The x and the quotes keep these words from joining a name, such as "Veteran rifle"."""
    words = (f"{count} x", quality, status, f'"{name}"' if quality or status else name)
    return " ".join(filter(None, words))
