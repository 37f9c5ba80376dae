"""A force as rows of a form, and as the text that players would type."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import get_args

from msgspec.structs import replace

from enfilade.crossfire.terms import Quality
from enfilade.inputs.errors import InputError
from enfilade.inputs.names import counted, match
from enfilade.inputs.typed import LONGEST_LIST
from enfilade.questions.engineering.breach import MOST_TEAMS
from enfilade.questions.fields import Field
from enfilade.web.core.query import Query
from enfilade.web.frame.controls import Control, ForceRow, with_strays

_STATES = ("pinned", "suppressed")


def force_control(field: Field, control: Control, proper: Mapping[str, str]) -> Control:
    graded = field.names == ("stands",)
    forces = [list(_rows(text, proper, graded)) for text in control.values]
    rows = [row for force in forces for row in force]
    # Firers who are named apart still fire together, but teams that are named apart are rivals.
    rivals = field.repeats and field.names[0] != "stands"
    return replace(
        control,
        widget="force",
        options=with_strays(control.options, [row.name for row in rows]),
        forces=[*forces, *[[]] * (MOST_TEAMS - len(forces))] if rivals else [rows],
        graded=graded,
    )


def proper_name(name: str, proper: Mapping[str, str]) -> str:
    return proper[found] if (found := match(name, proper)) else name


def _rows(text: str, proper: Mapping[str, str], graded: bool) -> Iterator[ForceRow]:
    try:
        groups = counted(text, LONGEST_LIST, lambda name: match(name, proper))
    except InputError:
        groups = [(1, text)]  # The question itself says what is wrong with it.
    for count, name in groups:
        words = name.lower().split() if graded and not match(name, proper) else []
        quality = next((word for word in words if word in get_args(Quality)), "")
        status = next((word for word in words if word in _STATES), "")
        rest = " ".join(word for word in words if word not in (quality, status)) or name
        yield ForceRow(count, quality, status, proper_name(rest, proper))


def force_in(query: Query, name: str) -> str:
    """A force's rows as players would type it, such as "2 veteran Rifle, 1 HMG"."""
    columns = [query.texts(f"{name}.{part}") for part in ForceRow.__struct_fields__]
    rows = zip_longest(*columns, fillvalue="")
    return ", ".join(" ".join(filter(None, row)) for row in rows if row[0].strip() != "0")
