"""The rules that a request asks for. The server keeps none: they travel in the address."""

import base64
import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import tomli_w
from msgspec import Struct

from enfilade.inputs.errors import InputError, Key, dotted, quoted
from enfilade.inputs.files import LARGEST_FILE
from enfilade.inputs.typed import Notation, read
from enfilade.rulebook import Layer, Origin, RuleText
from enfilade.rulebook.layers import FORMAT
from enfilade.rulebook.origins import HOUSE_RULE
from enfilade.rulesets import SHELF, Rules, load_rules
from enfilade.web.query import Pairs, Query

HOUSE = "house rules"
LONGEST_PACKED = 24_000
"""Letters in an address, which is room for about a thousand vehicles."""


class Choice(Struct, frozen=True):
    """Shipped rule sets, then a house rule file's text, then single settings."""

    names: tuple[str, ...] = ()
    house: str = ""
    changes: tuple[tuple[str, str], ...] = ()

    @property
    def rules(self) -> Rules:
        return _load(self)

    @property
    def pairs(self) -> Pairs:
        """The parameters that ask for these rules, whatever the server's usual ones are."""
        return [
            *(("rules", name) for name in self.names or ["standard"]),
            *([("packed", _pack(self.house))] if self.house else []),
            *(("set", f"{key}={value}") for key, value in self.changes),
        ]

    @property
    def title(self) -> str:
        changed = [HOUSE] if self.house or self.changes else []
        return " + ".join([*map(str.title, self.names or ["standard"]), *changed])


def choice_in(query: Query, usual: Choice) -> Choice:
    names = tuple(read(name, str) for name in query.texts("rules") if name.strip())
    house, packed = query.text("house"), query.text("packed")
    if house and packed:
        raise InputError("give house or packed, not both.", ("house",))
    changes = tuple(map(setting_in, query.texts("set")))
    if not (names or house or packed):
        return Choice(usual.names, usual.house, usual.changes + changes)
    return Choice(names, _unpack(packed) if packed else house, changes)


def setting_in(change: str) -> tuple[str, str]:
    key, equals, value = change.partition("=")
    if not equals:
        problem = f"expected key=value, such as minefield.dice=5, but got {quoted(change)}."
        raise InputError(problem, ("set",))
    return key.strip(), value.strip()


class House(Struct, frozen=True):
    """Any rules, however they were stacked, as shipped sets and the values that differ."""

    names: tuple[str, ...]
    values: Mapping[Key, Any]
    origins: Mapping[Key, Origin] = {}
    description: str = ""

    @property
    def choice(self) -> Choice:
        choice = Choice(self.names, self._toml({}) if self.values else "")
        _pack(choice.house)  # Refuses rules that no address could hold.
        return choice

    @property
    def file(self) -> str:
        """A house rule file, for --rules or to load again."""
        return self._toml({"format": FORMAT, "extends": self.names or ["standard"]})

    def _toml(self, heading: Mapping[str, Any]) -> str:
        document = {**heading, **({"description": self.description} if self.description else {})}
        for key, value in self.values.items():
            table = document
            for part in key[:-1]:
                table = table.setdefault(str(part), {})
            table[str(key[-1])] = str(value) if isinstance(value, Notation) else value
        origins = {
            dotted(key): str(self.origins[key]) for key in self.values if key in self.origins
        }
        return tomli_w.dumps(document | ({"origins": origins} if origins else {}))


def house_of(rules: Rules) -> House:
    shipped = set(map(SHELF.shipped, SHELF.names))
    applied = list(map(SHELF.shipped, SHELF.base))
    for layer in rules.chosen:
        applied += [*SHELF.ancestors(layer, applied), layer]
    # An `extends` that names a base set adds no layer, but still says which game is played.
    named = [name for layer in rules.chosen for name in layer.heading.extends]
    games = [name for name in SHELF.base[1:] if name in map(str.lower, named)]
    layers = applied[len(SHELF.base) :]
    own = [setting for setting in rules.values.values() if setting.layer not in shipped]
    return House(
        without_standard([*games, *(layer.name for layer in layers if layer in shipped)]),
        {setting.key: setting.value for setting in own},
        {each.key: each.origin for each in own if each.origin != _unsourced(each.layer)},
        next((each.heading.description for each in reversed(layers) if each not in shipped), ""),
    )


def without_standard(names: Iterable[str]) -> tuple[str, ...]:
    """The standard rules lie under all others, so to name them first changes nothing."""
    names = tuple(names)
    return names[1:] if names[:1] == ("standard",) else names


def _unsourced(layer: Layer) -> Origin:
    return Origin(HOUSE_RULE, layer.name)


@lru_cache(maxsize=32)
def _load(choice: Choice) -> Rules:
    house = [RuleText(HOUSE, choice.house)] if choice.house else []
    return load_rules(*choice.names, *house, overrides=choice.changes, files=False)


@lru_cache(maxsize=32)
def _pack(text: str) -> str:
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    if len(packed) > LONGEST_PACKED:
        raise InputError(
            "these house rules change too much to fit in a link. Leave out entries that you "
            "do not need, or use them on the command line."
        )
    return packed


def _unpack(packed: str) -> str:
    stream = zlib.decompressobj()
    try:
        text = stream.decompress(base64.urlsafe_b64decode(packed + "=="), LARGEST_FILE).decode()
    except (ValueError, zlib.error):
        text = ""
    if not (text and stream.eof):
        problem = "the house rules in this link are damaged or cut short. Copy the whole link."
        raise InputError(problem, ("packed",))
    return text
