"""A side as an editor lists it: every platoon, from a template or not, and each in rows."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct

from enfilade.crossfire.forces import Item, ItemReader, read_force
from enfilade.crossfire.rules import CrossfireRules
from enfilade.inputs.editing import value_at
from enfilade.inputs.errors import InputError
from enfilade.inputs.names import find, match
from enfilade.scenario import schema
from enfilade.scenario.nations import Nation, companies_of, templates

Values = dict[str, Any]
ROSTERS = ("stands", "add")
_IN_A_LIST = [name for name in schema.StandSpec.__struct_fields__ if name in Item.__struct_fields__]
"""What the notation of a list can say of a stand. The rest takes a table."""


class Row(Struct, frozen=True):
    """Some stands that are all alike."""

    values: Values
    """As a table of the file would give them."""
    roster: str
    position: int
    """Of the entry in that roster that holds it. Text may hold several rows."""


class ListedPlatoon(Struct, frozen=True):
    """One platoon."""

    values: Values
    """Its template's, under those of the file."""
    position: int | None
    """Among the side's `platoons`, unless the file leaves it to the template."""
    template: Values | None
    rows: list[Row] | None
    """None if its text cannot be read, or holds several platoons."""

    @property
    def name(self) -> str:
        return str(self.values.get("name", ""))


def nation_of(side: Any) -> Nation | None:
    with suppress(InputError):
        return find(str(value_at(side, ("nation",))), "nation", templates().nations)
    return None


def template_of(side: Mapping[str, Any]) -> list[Values]:
    nation, count = nation_of(side), side.get("companies")
    if not (nation and type(count) is int and count > 0):
        return []
    return [_stated(platoon) for platoon in companies_of(nation, count)]


def _stated(value: Any) -> Any:
    """Plain values, less those that are the default."""
    if isinstance(value, Struct):
        fields = ((each, getattr(value, each.name)) for each in msgspec.structs.fields(value))
        return {field.name: _stated(given) for field, given in fields if given != field.default}
    return [_stated(each) for each in value] if isinstance(value, tuple) else value


def listings_of(side: Any, rules: CrossfireRules) -> list[ListedPlatoon]:
    """The template's platoons, as a tidied side amends them, and then its own."""
    side = side if isinstance(side, Mapping) else {}
    standard = {each["name"]: each for each in template_of(side)}
    amended: dict[str, ListedPlatoon] = {}
    own = []
    for position, written in enumerate(side.get("platoons", []), 1):
        values = written if isinstance(written, dict) else {"stands": [written]}
        name = match(str(values.get("name", "")), standard)
        if name and name not in amended:
            values = standard[name] | values | {"name": name}
            amended[name] = ListedPlatoon(values, position, standard[name], _rows(values, rules))
        else:
            own.append(ListedPlatoon(values, position, None, _rows(values, rules)))
    return [
        amended.get(name) or ListedPlatoon(values, None, values, _rows(values, rules))
        for name, values in standard.items()
    ] + own


def entries_of(values: Values) -> Iterator[tuple[str, int, Any]]:
    """Each entry of a platoon's rosters, with its roster and its position there."""
    for roster in ROSTERS:
        for position, entry in enumerate(values.get(roster, []), 1):
            yield roster, position, entry


def _rows(values: Values, rules: CrossfireRules) -> list[Row] | None:
    rows, platoons = [], set()
    for roster, position, entry in entries_of(values):
        try:
            if isinstance(entry, dict):
                rows.append(Row(_spelt_out(entry, rules), roster, position))
                continue
            items = read_force(str(entry), rules, schema.MOST_STANDS)
        except InputError:
            return None
        rows += [Row(_row_of(item), roster, position) for item in items]
        platoons |= {(roster, position, item.platoon) for item in items if item.platoon}
    formed = [sum(each[0] == roster for each in platoons) for roster in ROSTERS]
    return rows if max(formed) < 2 else None


def _spelt_out(table: Values, rules: CrossfireRules) -> Values:
    """A table's kind may say more, as "rifle with PIAT" does."""
    reader = ItemReader(rules)
    with suppress(InputError):
        item = reader.read(str(table.get("kind", "")))
        if "weapon" in table:
            item = reader.armed(item, str(table["weapon"]))
        if item.count == 1:
            proper = _row_of(item)
            return (
                proper | table | {key: proper[key] for key in ("kind", "weapon") if key in proper}
            )
    return table


def _row_of(item: Item) -> Values:
    values = {name: value for name in _IN_A_LIST if (value := getattr(item, name)) is not None}
    if item.smoke == "only":
        usual = templates()
        missions = usual.missions_of(item.weapon or usual.observer_weapon)
        values |= {"missions": 0, "smoke_missions": values.get("missions", missions)}
    elif item.smoke is not None:
        values["smoke_missions"] = item.smoke
    return {name: value for name, value in values.items() if (name, value) != ("count", 1)}


def row_text(values: Values) -> str:
    """A row as a list would give it, as far as it can."""
    details = {name: values[name] for name in _IN_A_LIST if name in values}
    try:
        description = Item(**details, smoke=values.get("smoke_missions")).description
    except (TypeError, ValueError):  # Its kind is missing, or a rating is no number.
        description = str(values.get("kind", "?"))
    count = values.get("count", 1)
    words = (count != 1 and str(count), str(values.get("quality", "")), description)
    return " ".join(filter(None, words))


def as_entries(rows: list[Values], rules: CrossfireRules) -> list[Any]:
    """Rows as a person would write them: in text, as far as that reads back the same."""
    entries: list[Any] = []
    run: list[Values] = []
    for row in rows:
        if run and _reads_back([*run, row], rules):
            run.append(row)
            entries[-1] = ", ".join(map(row_text, run))
        else:
            run = [row] if _reads_back([row], rules) else []
            entries.append(row_text(row) if run else row)
    return entries


def _reads_back(rows: list[Values], rules: CrossfireRules) -> bool:
    return rows_in(", ".join(map(row_text, rows)), rules) == rows


def rows_in(text: str, rules: CrossfireRules) -> list[Values]:
    """There are none in text that cannot be read."""
    with suppress(InputError):
        return list(map(_row_of, read_force(text, rules, schema.MOST_STANDS)))
    return []


def platoons_in(entries: list[Any], rules: CrossfireRules) -> list[list[Values]]:
    """The rows of some entries: first those in no platoon, and then each platoon's."""
    groups: dict[tuple[int, int] | None, list[Values]] = {None: []}
    for position, entry in enumerate(entries):
        if isinstance(entry, dict):
            groups[None].append(entry)
            continue
        for item in read_force(str(entry), rules, schema.MOST_STANDS):
            platoon = (position, item.platoon) if item.platoon else None
            groups.setdefault(platoon, []).append(_row_of(item))
    return list(groups.values())
