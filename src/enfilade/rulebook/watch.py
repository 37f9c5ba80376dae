"""Notes which settings a rule reads, so that an answer can say what it rests on."""

from collections.abc import Iterator, Mapping
from types import FunctionType, MethodType
from typing import Any, TypeVar, cast

from msgspec import Struct

from enfilade.inputs.errors import Key
from enfilade.inputs.names import LABELS

S = TypeVar("S", bound=Struct)


def watch(settings: S) -> tuple[S, set[Key]]:
    """A double of `settings`, and the set that gathers the keys read through it."""
    read: set[Key] = set()
    return cast(S, _WatchedTable(settings, (), read)), read


def _watched(value: object, key: Key, read: set[Key]) -> Any:
    if isinstance(value, Struct):
        return _WatchedTable(value, key, read)
    if isinstance(value, dict):
        return _WatchedCatalogue(value, key, read)
    if key[-1] not in LABELS:
        read.add(key)
    return value


class _WatchedTable:
    def __init__(self, table: Struct, key: Key, read: set[Key]) -> None:
        self._table, self._key, self._read = table, key, read

    def __getattr__(self, name: str) -> Any:
        method = getattr(type(self._table), name, None)
        if isinstance(method, FunctionType):
            value = MethodType(method, self)
        else:
            value = _watched(getattr(self._table, name), (*self._key, name), self._read)
        setattr(self, name, value)  # Later reads don't come here, and so cost nothing.
        return value


class _WatchedCatalogue(Mapping[str, Any]):
    def __init__(self, entries: dict[str, Any], key: Key, read: set[Key]) -> None:
        self._entries, self._key, self._read = entries, key, read
        self._seen: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._seen:
            self._seen[name] = _watched(self._entries[name], (*self._key, name), self._read)
        return self._seen[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)
