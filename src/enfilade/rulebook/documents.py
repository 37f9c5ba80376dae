"""Taking a value out of nested tables, and putting one in, however their keys are spelt."""

from collections.abc import Iterable
from typing import Any

from enfilade.inputs.errors import Key
from enfilade.inputs.names import spelling_in

Document = dict[str, Any]


def without(document: Document, key: Key) -> tuple[Document, Any]:
    """A copy that lacks this key and any empty table on the way to it, and the value, if any."""
    name = spelling_in(document, str(key[0]))
    if name not in document:
        return document, None
    rest = {each: value for each, value in document.items() if each != name}
    if len(key) == 1:
        return rest, document[name]
    if not isinstance(document[name], dict):
        return document, None
    inner, value = without(document[name], key[1:])
    return (document | {name: inner} if inner else rest), value


def with_default(document: Document, key: Key, value: object) -> Document:
    """A copy that has a value under this key: its own, or else this one."""
    name = spelling_in(document, str(key[0]))
    if len(key) == 1:
        return {name: value} | document
    inner = document.get(name, {})
    if not isinstance(inner, dict):
        return document
    return document | {name: with_default(inner, key[1:], value)}


def nested(values: Iterable[tuple[Key, object]]) -> Document:
    """The tables that hold each of these values under its key."""
    document: Document = {}
    for (*path, name), value in values:
        table = document
        for part in path:
            table = table.setdefault(str(part), {})
        table[str(name)] = value
    return document
