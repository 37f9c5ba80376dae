"""The catalogues of stands, weapons and vehicles, with the ratings that the rules in force use."""

from collections.abc import Iterable, Mapping
from operator import attrgetter

from enfilade.inputs.errors import Key
from enfilade.inputs.names import CatalogueEntry, choose
from enfilade.questions.basis import name_of
from enfilade.questions.report import Cell, Column, DataTable, Report
from enfilade.rulebook.stack import as_typed
from enfilade.rulesets import Rules

CATALOGUES = {
    "stands": "stands",
    "artillery": "artillery",
    "terrain": "terrain",
    "weapons": "weapons",
    "vehicles": "vehicles",
    "range-tables": "anti_tank.ranged.tables",
    "situations": "anti_tank.ranged.situations",
}
KEYS_NOTE = "Headings are the keys to change in a house rule."
# Fields as well as headings, so that each heading is the key to change.
_SHOWN = {
    "stands": "dice crew_served close_combat",
    "artillery": "dice eff",
    "terrain": "bogs bog_dice",
    "range-tables": "up_to open cover hull_down",
    "situations": "to_hit beyond",
}
_SHOWN_BY_SYSTEM = {
    "ratings": {"weapons": "acc pen he_dice", "vehicles": "gun acc arm"},
    "hit-dice": {"weapons": "dice he_dice", "vehicles": "gun armour_dice"},
    "ranged": {"weapons": "range_table to_kill", "vehicles": "gun size kill_modifier soft"},
}


def listing(rules: Rules, names: Iterable[str] = ()) -> Report:
    """The catalogues with these names, or all that have entries."""
    chosen = dict.fromkeys(choose(name, CATALOGUES, "catalogue") for name in names)
    tables = [_table(rules, name) for name in chosen or CATALOGUES]
    notes = [KEYS_NOTE, "Facings run front/side/rear."]
    if not all(table.rows for table in tables):
        notes.append("Range tables and situations come with the napnuts rules.")
    notes += rules.catalogues.warnings
    tables = [table for table in tables if table.rows]
    return Report(title="Catalogues", rules=name_of(rules), tables=tables, notes=notes)


def entries_of(rules: Rules, key: str) -> Mapping[str, CatalogueEntry]:
    """The catalogue at a dotted key."""
    entries: Mapping[str, CatalogueEntry] = attrgetter(key)(rules.settings)
    return entries


def _table(rules: Rules, name: str) -> DataTable:
    fields = (_SHOWN | _SHOWN_BY_SYSTEM[rules.settings.anti_tank.system])[name].split()
    path = tuple(CATALOGUES[name].split("."))
    origins: dict[Key, dict[str, None]] = {}
    for key, setting in rules.values.items():
        if key[: len(path)] == path and key[len(path) + 1] in fields:
            origins.setdefault(key[: len(path) + 1], {})[setting.origin.kind] = None
    rows = [
        (
            entry.name,
            *(_cell(getattr(entry, field)) for field in fields),
            ", ".join(origins.get((*path, entry.name), ())),
        )
        for entry in entries_of(rules, CATALOGUES[name]).values()
    ]
    columns = [Column(heading) for heading in ("Name", *fields, "Origin")]
    return DataTable(name.replace("-", " ").capitalize(), columns, rows)


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return "yes" if value else ""
    return None if value is None else as_typed(value)
