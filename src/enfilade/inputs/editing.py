"""Changes one value of a TOML file at a time, and leaves its comments and layout alone.

Keys are found as `typed` reads them: in any spelling, and with a lone value as a list of one.
"""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping
from copy import deepcopy
from functools import reduce
from typing import Any

import tomlkit
from msgspec import Struct
from tomlkit import TOMLDocument
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable, Item, Table

from enfilade.inputs.errors import InputError, Key
from enfilade.inputs.files import as_read, parse_toml
from enfilade.inputs.headings import gathered, spaced, with_notes_in_place
from enfilade.inputs.names import spelling_in

_WIDEST_LINE = 90
GONE = "that is no longer there."
_UNFIT = "this change does not fit the way in which the file is laid out. Make it in the text."
_LATEST: dict[str, TOMLDocument] = {}
"""The last result, as the next edit is likely to be of it, and parsing is most of the work."""


class Set(Struct, frozen=True, tag_field="op", tag="set"):
    """Give a key a value, or with None, take it away."""

    key: Key
    value: Any


class Add(Struct, frozen=True, tag_field="op", tag="add"):
    """Put a value at the end of a list, or `after` so many of its items."""

    key: Key
    value: Any
    after: int | None = None
    headed: bool = False
    """If it starts a list, each table of that is to have a [[heading]]."""


class Remove(Struct, frozen=True, tag_field="op", tag="remove"):
    key: Key


class Transfer(Struct, frozen=True, tag_field="op", tag="move"):
    """Take an item to the end of another list."""

    key: Key
    to: Key


class _Headed(list[Any]):
    """Tables that are to have [[headings]], where they can."""


Edit = Set | Add | Remove | Transfer
Change = Callable[[Any], Any]
"""From the value at a key to its new one. None is no value."""


def edited(text: str, edits: Iterable[Edit]) -> str:
    """The text after all of these edits. It is read back, to be sure that nothing else changed."""
    edits = list(edits)
    text = as_read(text).removesuffix("\n") + "\n"
    if (result := _in_place(text, edits)) is not None:
        return result
    if len(edits) != 1:
        return reduce(lambda so_far, edit: edited(so_far, [edit]), edits, text)
    if (result := _in_place(text, edits, gathered(text)) or _afresh(text, edits[0])) is None:
        raise InputError(_UNFIT)
    return result


def _in_place(text: str, edits: Iterable[Edit], rearranged: str = "") -> str | None:
    """Nothing, if tomlkit cannot make them, in this text or in the same `rearranged`."""
    expected, text = parse_toml(text), rearranged or text
    try:
        document = _LATEST.pop(text, None) or tomlkit.parse(text)
        for edit in edits:
            for key, change in _changes(edit, expected):
                _changed(expected, key, change, 0)
                changed = _changed(document, key, change, 0).as_string()
                if (text := spaced(text, with_notes_in_place(text, changed))) != changed:
                    document = tomlkit.parse(text)
        if _comparable(tomllib.loads(text)) != _comparable(expected):
            return None
    except (TOMLKitError, ValueError, RecursionError):
        return None
    _LATEST.clear()
    _LATEST[text] = document
    return text


def _afresh(text: str, edit: Edit) -> str | None:
    """Write the least table or list round an edit again, if that loses no comment."""
    expected = parse_toml(text)
    changes = _changes(edit, expected)
    for key, change in changes:
        _changed(expected, key, change, 0)
    for end in range(len(edit.key), 0, -1):
        keys = [key[:end] for key, _ in changes]
        if all(isinstance(key[-1], str) for key in keys):
            steps = [
                step for key in keys for step in (Remove(key), Set(key, value_at(expected, key)))
            ]
            if (result := _in_place(text, steps)) and result.count("#") >= text.count("#"):
                return result
    return None


def _comparable(value: Any) -> Any:
    """A table that only a dotted key made goes with that key, so empty ones are left out."""
    if isinstance(value, dict):
        return {name: each for name in value if (each := _comparable(value[name])) != {}}
    return list(map(_comparable, value)) if isinstance(value, list) else repr(value)


def shifts_places(edit: Edit) -> bool:
    """Whether it may leave other items of a list at other positions."""
    if isinstance(edit, Add):
        return edit.after is not None
    takes_away = not isinstance(edit, Set) or edit.value is None
    return takes_away and isinstance(edit.key[-1], int)


def value_at(document: Any, key: Key) -> Any:
    """The value at a key, or None."""
    for part in key:
        if isinstance(part, int):
            values = as_list(document)
            document = values[part - 1] if 0 < part <= len(values) else None
        elif isinstance(document, Mapping):
            document = document.get(spelling_in(document, part))
        else:
            return None
    return document


def leaves(value: Any, key: Key = ()) -> Iterator[tuple[Key, Any]]:
    """Every single value in a document, after its key."""
    if not isinstance(value, dict | list):
        yield key, value
        return
    for part, each in value.items() if isinstance(value, dict) else enumerate(value, 1):
        yield from leaves(each, (*key, part))


def _changes(edit: Edit, document: Mapping[str, Any]) -> list[tuple[Key, Change]]:
    if not edit.key or isinstance(edit.key[0], int):
        raise InputError("an edit needs a key.")
    match edit:
        case Set(key, value):
            return [(key, lambda _: _without_nulls(value))]
        case Add(key, dict(value), headed=True) if value_at(document, key) is None:
            return [(key, lambda _: _Headed([_without_nulls(value)]))]
        case Add(key, value, after) if value is not None:
            return [(key, lambda old: _added(old, _without_nulls(value), after))]
        case Add():
            return []
        case Remove(key):
            return [(key, lambda _: None)]
        case Transfer(key, to):
            moved = deepcopy(value_at(document, key))
            if moved is None:
                raise InputError(GONE, key)
            return _changes(Add(to, moved), document) + _changes(Remove(key), document)


def _changed(node: Any, key: Key, change: Change, depth: int) -> Any:
    """A node, plain or tomlkit's, with a change made inside it: in place, where that can be."""
    if not key:
        return change(node)
    part, rest = key[0], key[1:]
    if isinstance(part, int):
        if not 0 < part <= len(as_list(node)):
            raise InputError(GONE)
        if not isinstance(node, list):
            return _changed(node, rest, change, depth)
        old = node[part - 1]
        return _with_item(node, part - 1, old, _changed(old, rest, change, depth + 1))
    if not isinstance(node, MutableMapping):
        new = _changed(None, rest, change, depth + 1)
        return node if new is None else {part: new}
    name = spelling_in(node, part)
    old = node.get(name)
    return _with_value(node, name, old, _changed(old, rest, change, depth + 1), depth)


def _with_item(items: list[Any], index: int, old: Any, new: Any) -> list[Any] | None:
    """A list that loses its last item goes too."""
    if new is None:
        del items[index]
    elif new is not old:
        items[index] = _item_for(items, new)
    return items or None


def _with_value(table: Any, name: str, old: Any, new: Any, depth: int) -> Any:
    if new is old:
        return table
    if isinstance(table, InlineTable):  # tomlkit leaves stray commas and spaces in these.
        values = {**table, name: new}
        return tomlkit.value(_written({k: v for k, v in values.items() if v is not None}))
    if new is None:
        del table[name]
    elif type(table) is dict or isinstance(new, AoT):
        table[name] = new
    elif isinstance(new, _Headed):
        table[name] = AoT([_headed(each) for each in new], parsed=True)
    elif type(new) is dict and (isinstance(old, Table) or (old is None and depth == 0)):
        table[name] = _headed(new)
    else:
        table[name] = tomlkit.value(_written(new, len(name) + 3))
    return table


def _added(old: Any, value: Any, after: int | None) -> Any:
    """A list on one line is written afresh, so that it can spread over several."""
    if isinstance(old, Table) and not old.is_super_table():
        old.display_name = None
        old = AoT([old], parsed=True)
    spread = isinstance(old, AoT) or (isinstance(old, Array) and "\n" in old.as_string())
    items = old if spread else [*as_list(old)]
    items.insert(len(items) if after is None else after, _item_for(items, value))
    return items


def _item_for(items: list[Any], value: Any) -> Any:
    if isinstance(items, AoT):
        if not isinstance(value, Mapping):
            raise ValueError("Only a table can have a heading.")
        return _headed(value)
    return tomlkit.value(_written(value)) if isinstance(items, Array) else value


def _headed(values: Mapping[str, Any]) -> Table:
    """A table under a [heading] of its own."""
    table = tomlkit.table(is_super_table=False)
    for name, value in values.items():
        table[name] = tomlkit.value(_written(value, len(name) + 3))
    return table


def _written(value: Any, column: int | None = None) -> str:
    """A value on one line, or if its `column` is given and it is long, on several."""
    if isinstance(value, Item) and not isinstance(value, Table | AoT):
        return value.as_string()
    if isinstance(value, Mapping):
        pairs = (f"{tomlkit.key(name).as_string()} = {_written(v)}" for name, v in value.items())
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    if isinstance(value, list):
        items = [_written(each) for each in value]
        line = f"[{', '.join(items)}]"
        tables = any(isinstance(each, Mapping) for each in value)
        if column is None or not (tables or column + len(line) > _WIDEST_LINE):
            return line
        return "[\n" + "".join(f"  {item},\n" for item in items) + "]"
    if (
        isinstance(value, str)
        and column is not None
        and "\n" in value.strip()
        and "\r" not in value
    ):
        return tomlkit.string(value, multiline=True).as_string()
    item: Item = tomlkit.item(value)
    return item.as_string()


def _without_nulls(value: Any) -> Any:
    """A copy of a value from JSON, as TOML can hold it."""
    if isinstance(value, Mapping):
        return {name: _without_nulls(each) for name, each in value.items() if each is not None}
    if isinstance(value, list | tuple):
        return [_without_nulls(each) for each in value if each is not None]
    return value


def as_list(value: Any) -> list[Any]:
    """A lone value stands for a list of one."""
    return value if isinstance(value, list) else [] if value is None else [value]
