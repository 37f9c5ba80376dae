"""House rules as a form: the settings part by part, and the changes that were typed."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from msgspec import NODEFAULT, Struct
from msgspec import inspect as shapes
from msgspec.structs import replace

from enfilade.inputs.errors import InputError, Key, dotted
from enfilade.inputs.names import LABELS
from enfilade.inputs.typed import Shape, bare, fields_of, help_of, read_as, shape_of
from enfilade.questions.reference.listings import entries_of
from enfilade.rulebook import Origin
from enfilade.rulebook.stack import as_typed
from enfilade.rulesets import Rules, Settings
from enfilade.web.core.choice import Choice
from enfilade.web.core.house import House
from enfilade.web.frame.controls import Control, fitted, picker
from enfilade.web.frame.wording import label_of

_NAMED_FROM = {"gun": "weapons", "range_table": "anti_tank.ranged.tables"}
"""Settings that name an entry of a catalogue."""


class Part(Struct, frozen=True):
    """A table of settings, or a catalogue whose entries each have this `shape`."""

    key: Key
    shape: shapes.StructType
    help: str
    is_catalogue: bool

    @property
    def title(self) -> str:
        return label_of(str(self.key[-1]))


class Leaf(Struct, frozen=True):
    """One value that can be set, whether or not any rule set gives it."""

    key: Key
    label: str
    help: str
    shape: Shape
    default: Any

    @property
    def name(self) -> str:
        return dotted(self.key)

    def value_in(self, rules: Rules) -> Any:
        return rules.values[self.key].value if self.key in rules.values else self.default


class Line(Struct, frozen=True):
    """A setting's control and origin, with the house rules that undo or confirm it."""

    control: Control
    origin: Origin | None
    was: str
    undone: House | None
    confirmed: House | None


@cache
def parts() -> dict[str, Part]:
    def under(key: Key, table: shapes.StructType) -> Iterator[Part]:
        for name, field in fields_of(table).items():
            inner, here = bare(field.type), (*key, name)
            if isinstance(inner, shapes.StructType):
                if not key:
                    yield Part(here, inner, help_of(field.type), is_catalogue=False)
                yield from under(here, inner)
            elif isinstance(inner, shapes.DictType):
                entry = _table(inner.value_type)
                yield Part(here, entry, help_of(field.type) or help_of(entry), is_catalogue=True)

    return {dotted(part.key): part for part in under((), _table(shape_of(Settings)))}


def leaves(
    key: Key, table: shapes.StructType, heading: str = "", about: str = ""
) -> Iterator[Leaf]:
    for name, field in fields_of(table).items():
        inner, here = bare(field.type), (*key, name)
        label = f"{heading}: {name.replace('_', ' ')}" if heading else label_of(name)
        if isinstance(inner, shapes.StructType):
            yield from leaves(here, inner, label, help_of(field.type))
        elif not isinstance(inner, shapes.DictType):
            default = None if field.default is NODEFAULT else field.default
            yield Leaf(here, label, help_of(field.type) or about, field.type, default)


def edited(house: House, typed: Sequence[tuple[Leaf, str]]) -> tuple[House, dict[Key, str]]:
    """The house rules with what was typed, and what is wrong with any of it.

    A blank, or the shipped value, takes a change away.
    """
    now, shipped = house.choice.rules, Choice(house.names).rules
    result, errors, touched = house, {}, []
    for leaf, text in typed:
        try:
            value = _read(text, leaf.shape) if text.strip() else leaf.value_in(shipped)
        except InputError as error:
            errors[leaf.key] = error.problem
            continue
        if value != leaf.value_in(now):
            touched.append(leaf.key)
            result = _with(result, leaf.key, None if value == leaf.value_in(shipped) else value)
    try:
        result.choice.rules  # noqa: B018 - Loading checks the settings against each other.
    except InputError as error:
        named = error.key in (leaf.key for leaf, _ in typed)
        return house, errors | {error.key if named else touched[0]: error.problem}
    return result, errors


def line_of(leaf: Leaf, house: House, rules: Rules, typed: str | None, error: str) -> Line:
    setting, changed = rules.values.get(leaf.key), leaf.key in house.values
    shipped = leaf.value_in(Choice(house.names).rules)
    control = Control(
        name=leaf.name,
        label=leaf.label,
        help=leaf.help,
        values=[_text(leaf.value_in(rules)) if typed is None else typed],
        optional=shipped is None,
        error=error,
    )
    if catalogue := _NAMED_FROM.get(str(leaf.key[-1])):
        entries = entries_of(rules, catalogue)
        control = picker(control, {"": {name: name for name in entries}})
    origin = setting.origin if setting and (changed or leaf.key[-1] not in LABELS) else None
    doubtful = origin and not origin.confirmed
    return Line(
        fitted(control, leaf.shape),
        origin,
        _text(shipped),
        _with(house, leaf.key, None) if changed else None,
        _with(house, leaf.key, leaf.value_in(rules)) if doubtful else None,
    )


def _with(house: House, key: Key, value: object) -> House:
    """A new value has no source but the player, so any origin that a file gave is dropped."""
    values = {**house.values, key: value}
    return replace(
        house,
        values={each: given for each, given in values.items() if given is not None},
        origins={each: origin for each, origin in house.origins.items() if each != key},
    )


def _read(text: str, shape: Shape) -> Any:
    listed = isinstance(bare(shape), shapes.CollectionType)
    return read_as([each for each in text.split(",") if each.strip()] if listed else text, shape)


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return "" if value is None else as_typed(value)


def _table(shape: Shape) -> shapes.StructType:
    table = bare(shape)
    assert isinstance(table, shapes.StructType)
    return table
