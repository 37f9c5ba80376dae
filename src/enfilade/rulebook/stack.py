"""Rule sets stacked into one set of typed settings, later ones winning."""

import json
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct
from msgspec import inspect as shapes
from msgspec.structs import replace

from enfilade.inputs.errors import InputError, Key, dotted, quoted
from enfilade.inputs.names import LABELS, CatalogueEntry, nearest
from enfilade.inputs.typed import Shape, bare, fields_of, items, read, read_as, shape_of
from enfilade.rulebook.catalogues import Catalogues
from enfilade.rulebook.documents import nested
from enfilade.rulebook.layers import Layer, Overrides, RuleSets, Source, override, override_all
from enfilade.rulebook.origins import Origin

S = TypeVar("S", bound=Struct)
_dotted = lru_cache(maxsize=4096)(dotted)


class Setting(Struct, frozen=True):
    """One value in force, and the rule set that gave it."""

    key: Key
    value: Any
    shape: Shape
    layer: Layer
    borrowed_from: Key | None = None
    """The key that the rule set gave it under, if that is another entry's."""

    @property
    def name(self) -> str:
        return _dotted(self.key)

    @property
    def origin(self) -> Origin:
        return self.layer.origin_of(self.borrowed_from or self.key)

    @property
    def text(self) -> str:
        """The value as a player would type it after --set."""
        return as_typed(self.value)


def as_typed(value: object) -> str:
    if isinstance(value, tuple):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value).lower() if isinstance(value, bool) else str(value)


class Rulebook(Generic[S]):
    """The rules in force: base layers, then the chosen rule sets, then single overrides.

    `settings` is what procedures read, and `values` says where each of them came from.
    """

    def __init__(
        self,
        schema: type[S],
        rule_sets: RuleSets,
        chosen: tuple[Layer, ...] = (),
        overrides: tuple[Layer, ...] = (),
    ) -> None:
        self._schema, self._rule_sets = schema, rule_sets
        self.chosen, self.overrides = chosen, overrides
        self.values: dict[Key, Setting] = {}
        self.catalogues = Catalogues(rule_sets.confusable, rule_sets.freely_named)
        self._keys: dict[Layer, list[Key]] = {}
        self._shipped: dict[Key, Any] = {}
        applied: list[Layer] = []
        for layer in (*map(rule_sets.shipped, rule_sets.base), *chosen, *overrides):
            keys = self._keys[layer] = []
            for each in (*rule_sets.ancestors(layer, applied), layer):
                applied.append(each)
                if not rule_sets.ships(each):
                    each.bring_up_to_date(rule_sets.moved)
                with each.blamed():
                    for setting in self._leaves(each, each.changes, shape_of(schema), ()):
                        self.values[setting.key] = setting
                        keys.append(setting.key)
                        if rule_sets.ships(each):
                            self._shipped[setting.key] = setting.value
        for entry, lender in self.catalogues.lenders.items():
            self._borrow(entry, lender)
        self.settings = self._build()

    def plus(self, *sources: Source, overrides: Overrides = (), files: bool = True) -> Self:
        """These rules with more on top. Overrides, old and new, still win over rule sets."""
        chosen = self.chosen + self._rule_sets.open_all(sources, files)
        return type(self)(
            self._schema, self._rule_sets, chosen, self.overrides + override_all(overrides)
        )

    def with_value(self, key: str, value: str) -> Self:
        """These rules with one more override, which came in some option other than --set."""
        overrides = (*self.overrides, override(key, value, name=""))
        return type(self)(self._schema, self._rule_sets, self.chosen, overrides)

    def among(self, keys: Iterable[Key]) -> list[Setting]:
        """The settings that have these keys, in the order of `values`."""
        places = self._places
        return [self.values[key] for key in sorted(places.keys() & keys, key=places.__getitem__)]

    @cached_property
    def _places(self) -> dict[Key, int]:
        return {key: place for place, key in enumerate(self.values)}

    def keys_of(self, layer: Layer) -> list[Key]:
        """What a chosen rule set, with the ancestors that it brought, or an override sets."""
        return self._keys[layer]

    def keys_before(self, layer: Layer) -> Iterator[Key]:
        """What was set before a chosen rule set or an override came."""
        for earlier in takewhile(lambda each: each is not layer, self._keys):
            yield from self._keys[earlier]

    def is_changed(self, key: Key) -> bool:
        """Whether a player's own rules give this setting a value that the shipped ones do not."""
        setting = self.values.get(key)
        if setting is None or self._rule_sets.ships(setting.layer):
            return False
        return bool(setting.value != self._shipped.get(key))

    def in_catalogue(self, key: Key) -> bool:
        """Whether a key belongs to a named entry, such as a vehicle."""
        return self.catalogues.entry_of(key) is not None

    def _leaves(self, layer: Layer, raw: object, shape: Shape, key: Key) -> Iterator[Setting]:
        """Every single value in a table, checked. A list is one value, replaced whole."""
        table = bare(shape)
        try:
            if not isinstance(table, shapes.StructType | shapes.DictType):
                value = read_as(raw, table)
                if key[-1] == "aliases":
                    self.catalogues.note_aliases(key[:-1], value)
                elif key[-1] == "serves_for":
                    self.catalogues.note_served(key[:-1], value)
                yield Setting(key, value, shape, layer)
                return
            contents = list(items(raw, table))
        except InputError as error:
            problem = error.problem + _name_with_a_dot(key, raw, table)
            raise InputError(problem, (*key, *error.key), tip=error.tip) from None
        for name, value, inner in contents:
            if isinstance(table, shapes.DictType):
                source = None if self._rule_sets.ships(layer) else layer.name
                name = self.catalogues.entry(key, name, source)
            yield from self._leaves(layer, value, inner, (*key, name))

    def _borrow(self, entry: Key, lender: Key) -> None:
        """Give an entry those of the lender's figures that no rule set gave it."""
        for key, setting in list(self.values.items()):
            if key[: len(lender)] == lender and key[-1] not in LABELS:
                own, first = (*entry, *key[len(lender) :]), setting.borrowed_from or key
                self.values.setdefault(own, replace(setting, key=own, borrowed_from=first))

    def _build(self) -> S:
        document = nested((key, setting.value) for key, setting in self.values.items())
        try:
            return read(document, self._schema)
        except InputError as error:
            # A misspelt entry is a new one, and so lacks figures that the one meant has.
            added = self.catalogues.additions
            advice = [each.advice for each in added if each.like and each.holds(error.key)]
            with self._blame(error.key).blamed():
                raise InputError(" ".join((error.problem, *advice)), error.key) from None

    def _blame(self, fault: Key) -> Layer:
        """The latest rule set to touch the smallest table that holds a fault."""
        for keys in reversed(self._keys.values()):
            for key in reversed(keys):
                if key[: len(fault)] == fault:
                    return self.values[key].layer
        return self._blame(fault[:-1])


def _name_with_a_dot(key: Key, raw: object, shape: Shape) -> str:
    """Advice for [weapons.7.5cm], which TOML reads as a table 5cm inside an entry 7."""
    if isinstance(shape, shapes.StructType) and issubclass(shape.cls, CatalogueEntry):
        for part, value in raw.items() if isinstance(raw, dict) else ():
            if isinstance(value, dict) and not nearest(part, fields_of(shape)):
                return f" A name with a dot needs quotes: {quoted(f'{key[-1]}.{part}')}."
    return ""
