"""Any stack of rules as one house rule file, which is how they are edited, saved and linked."""

from collections.abc import Mapping
from typing import Any

import tomli_w
from msgspec import Struct

from enfilade.inputs.errors import Key, dotted
from enfilade.inputs.typed import Notation
from enfilade.rulebook import Layer, Origin
from enfilade.rulebook.layers import FORMAT
from enfilade.rulebook.origins import HOUSE_RULE
from enfilade.rulesets import SHELF, Rules
from enfilade.web.core.choice import Choice, pack, without_standard


class House(Struct, frozen=True):
    """Any rules, however they were stacked, as shipped sets and the values that differ."""

    names: tuple[str, ...]
    values: Mapping[Key, Any]
    origins: Mapping[Key, Origin] = {}
    description: str = ""

    @property
    def choice(self) -> Choice:
        choice = Choice(self.names, self._toml({}) if self.values else "")
        pack(choice.house)  # Refuses rules that no address could hold.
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


def _unsourced(layer: Layer) -> Origin:
    return Origin(HOUSE_RULE, layer.name)
