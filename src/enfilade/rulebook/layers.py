"""One rule set as it was written, and finding it by name or path."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import Struct

from enfilade.inputs.errors import InputError, Key, found_in, quoted
from enfilade.inputs.files import locate, parse_toml, parse_value, read_text
from enfilade.inputs.formats import check_format
from enfilade.inputs.lists import split_key
from enfilade.inputs.names import match, squash, suggest
from enfilade.inputs.typed import read
from enfilade.rulebook.documents import nested, with_default, without
from enfilade.rulebook.origins import HOUSE_RULE, Origin, origins_in

FORMAT = 1
MOST_LAYERS = 50
OVERRIDE = "--set"


class RuleText(Struct, frozen=True):
    """A house rule file's text, as from an upload. It can extend shipped rule sets only."""

    name: str
    text: str


Source = str | os.PathLike[str] | RuleText
"""A shipped rule set's name, a file's path, or a file's text."""
Overrides = Mapping[str, object] | Iterable[tuple[str, object]]
"""Single settings by dotted key."""


class Heading(Struct, frozen=True):
    """The keys of a rule file that are not settings."""

    format: int = FORMAT
    description: str = ""
    extends: tuple[str, ...] = ()


class Layer:
    """The values that one rule set, or one override, changes."""

    def __init__(self, name: str, document: Mapping[str, Any], path: Path | None = None) -> None:
        if match("attacker", document) and match("defender", document):
            raise InputError("this is a scenario, not a rule set.")
        check_format(document, FORMAT)
        self.name, self.path = name, path
        self.changes: dict[str, Any] = {}
        heading, origins = {}, {}
        for key, value in document.items():
            if match(key, Heading.__struct_fields__):
                heading[key] = value
            elif squash(key) == "origins" and isinstance(value, dict):
                origins = {patterns: read(text, str) for patterns, text in value.items()}
            else:
                self.changes[key] = value
        self.heading = read(heading, Heading)
        self._origins = origins_in(origins)
        self._found: dict[Key, Origin] = {}
        self._written_as: dict[Key, Key] = {}

    def bring_up_to_date(self, moved: Mapping[Key, Key]) -> None:
        """Give today's keys to the values that were written under earlier ones."""
        for old, new in moved.items():
            self.changes, value = without(self.changes, old)
            if value is not None:
                self.changes = with_default(self.changes, new, value)
                self._written_as[new] = old

    def origin_of(self, key: Key) -> Origin:
        if key not in self._found:
            origin = self._origins.of(self._written_as.get(key, key))
            self._found[key] = origin or Origin(HOUSE_RULE, self.name)
        return self._found[key]

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Name this layer in any input error. With no name, its caller says where it came from."""
        try:
            yield
        except InputError as error:
            bare = InputError(error.message, tip=error.tip)
            raise (error.found_in(self.name) if self.name else bare) from None


def override_all(overrides: Overrides) -> tuple[Layer, ...]:
    pairs = overrides.items() if isinstance(overrides, Mapping) else overrides
    return tuple(override(key, value, OVERRIDE) for key, value in pairs)


def override(key: str, value: object, name: str) -> Layer:
    """The layer that sets one dotted key."""
    layer = Layer(name, {})
    with layer.blamed():
        value = parse_value(value) if isinstance(value, str) else value
        parts = split_key(key[:1000])
        if not parts or value is None:
            raise InputError(f"expected key=value, such as minefield.dice=5, not {quoted(key)}.")
    layer.changes = nested([(tuple(parts), value)])
    return layer


class RuleSets:
    """The shipped rule sets in a folder, and the way to a player's own.

    Those in `base` give every setting a value, and lie under whatever else is chosen.
    Players put entries in the wrong one of the `confusable` catalogues. In those that are
    `freely_named`, no name is taken for a slip. `moved` gives today's key for each earlier one.
    """

    def __init__(
        self,
        folder: Path,
        names: tuple[str, ...],
        base: tuple[str, ...],
        confusable: tuple[str, ...],
        freely_named: tuple[str, ...],
        moved: Mapping[Key, Key],
    ) -> None:
        self.names, self.base, self.confusable = names, base, confusable
        self.freely_named, self.moved = freely_named, moved
        self._folder = folder
        self._opened: dict[str, Layer] = {}

    def shipped(self, name: str) -> Layer:
        if name not in self._opened:
            text = read_text(self._folder / f"{name}.toml")
            self._opened[name] = Layer(name, parse_toml(text))
        return self._opened[name]

    def ships(self, layer: Layer) -> bool:
        return self._opened.get(layer.name) is layer

    def open_all(self, sources: Sequence[Source], files: bool) -> tuple[Layer, ...]:
        _check_count(len(sources))
        return tuple(self.open(source, Path() if files else None) for source in sources)

    def open(self, source: Source, folder: Path | None) -> Layer:
        """Find a rule set. Paths start from `folder`; with no folder, no file is ever read."""
        if isinstance(source, RuleText):
            name = read(source.name, str)
            with found_in(name):
                return Layer(name, parse_toml(source.text))
        if isinstance(source, str) and (shipped := match(source, self.names)):
            return self.shipped(shipped)
        typed = os.fspath(source).strip()
        path = locate(typed, folder) if folder else None
        if path is None:
            hint = f"The shipped ones are {', '.join(self.names)}."
            advice = suggest(typed, list(self.names), hint)
            raise InputError(f"there is no rule set {quoted(typed)}. {advice}")
        with found_in(typed):
            document = parse_toml(read_text(path))
            return Layer(path.name, document, path.resolve())

    def ancestors(self, layer: Layer, applied: list[Layer]) -> Iterator[Layer]:
        """What `layer` extends, oldest first, less any that were applied already."""
        seen = {_identity(each) for each in applied}

        def climb(line: list[Layer]) -> Iterator[Layer]:
            child = line[-1]
            for source in child.heading.extends:
                with found_in(f"{child.name}: extends"):
                    parent = self.open(source, child.path.parent if child.path else None)
                    if _identity(parent) in map(_identity, line):
                        cycle = " -> ".join(each.name for each in (*line, parent))
                        raise InputError(f"this is a cycle ({cycle}). Remove one of its links.")
                    _check_count(len(seen) + len(line))
                if _identity(parent) not in seen:
                    yield from climb([*line, parent])
                    seen.add(_identity(parent))
                    yield parent

        return climb([layer])


def _check_count(layers: int) -> None:
    if layers > MOST_LAYERS:
        raise InputError(f"that is more than the limit of {MOST_LAYERS} rule sets.")


def _identity(layer: Layer) -> object:
    return layer.path or layer
