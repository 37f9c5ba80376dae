"""Any stack of rules as one house rule file, which is how they are edited, saved and linked.

House rules outlive the rule sets under them, and may then not fit: a change to one row of a
Napnuts range table is half a table under Balagan. Such values are set aside, as comments in the
same file, and come back when they fit again.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any

import tomlkit
from msgspec import Struct
from msgspec.structs import replace

from enfilade.inputs.errors import InputError, Key, dotted
from enfilade.inputs.files import parse_toml
from enfilade.inputs.typed import Notation
from enfilade.rulebook import Layer, Origin
from enfilade.rulebook.layers import FORMAT
from enfilade.rulebook.origins import HOUSE_RULE
from enfilade.rulesets import RULE_SETS, Rules
from enfilade.web.core.choice import HOUSE, Choice, choice_in, pack, without_standard
from enfilade.web.core.query import Query

Values = Mapping[Key, Any]

MOST_FAULTS = 40
"""Each costs a loading of the rules."""
_ASIDE = "#~ "
_ASIDE_HEADING = "\n# Set aside, since they do not fit these rule sets:\n"


class HouseRules(Struct, frozen=True, dict=True):
    """Any rules, however they were stacked, as shipped sets and the values that differ."""

    names: tuple[str, ...]
    values: Values
    origins: Mapping[Key, Origin] = {}
    description: str = ""
    aside: Values = {}

    @cached_property
    def choice(self) -> Choice:
        choice = Choice(self.names, self._text({}) if self.values or self.aside else "")
        pack(choice.house)  # Refuses rules that no address could hold.
        return choice

    @property
    def file(self) -> str:
        """A house rule file, for --rules or to load again."""
        return self._text({"format": FORMAT, "extends": self.names or ["standard"]})

    def playing(self, names: tuple[str, ...]) -> "HouseRules":
        """The same house rules on other rule sets, with what does not fit them set aside."""
        values = {**self.aside, **self.values}
        house, refused = replace(self, names=names, values={}, aside={}).admitting(values)
        return replace(house, aside={key: values[key] for key in refused})

    def admitting(self, changes: Values) -> tuple["HouseRules", dict[Key, InputError]]:
        """These rules with all the changes that fit, and why the rest do not. None undoes one."""
        fitting, refused = dict(changes), {}
        for _ in range(MOST_FAULTS):
            if not (fault := (house := self._with(fitting)).choice.fault()):
                break
            if not fitting:
                raise fault
            for key in _nearest(fitting, fault.key):
                refused[key] = fault
                del fitting[key]
        else:
            raise InputError("too many of these house rules do not fit these rule sets.")
        # A fault may name a whole table, of which some changes are sound, alone or after others.
        count = None
        while count != (count := len(refused)):
            for key in list(refused)[:MOST_FAULTS]:
                if not (tried := house._with({key: changes[key]})).choice.fault():
                    house = tried
                    del refused[key]
        return house, refused

    def _with(self, changes: Values) -> "HouseRules":
        if not changes:
            return self  # Its text may have been written already, which is slow.
        values = {**self.values, **changes}
        return replace(self, values={key: each for key, each in values.items() if each is not None})

    def _text(self, heading: Mapping[str, Any]) -> str:
        described = {"description": self.description} if self.description else {}
        text = self._toml({**heading, **described}, self.values)
        aside = self._toml({}, self.aside).split("\n")[:-1]
        return text + _ASIDE_HEADING * bool(aside) + "".join(f"{_ASIDE}{line}\n" for line in aside)

    def _toml(self, heading: Mapping[str, Any], values: Values) -> str:
        document = dict(heading)
        for key, value in values.items():
            mapping = document
            for part in key[:-1]:
                if not isinstance(mapping := mapping.setdefault(str(part), {}), dict):
                    raise InputError("these house rules give one thing in two ways.")
            mapping[str(key[-1])] = str(value) if isinstance(value, Notation) else value
        origins = {dotted(key): str(self.origins[key]) for key in values if key in self.origins}
        return tomlkit.dumps(document | ({"origins": origins} if origins else {}))


def house_of(rules: Rules) -> HouseRules:
    shipped = set(map(RULE_SETS.shipped, RULE_SETS.names))
    applied = list(map(RULE_SETS.shipped, RULE_SETS.base))
    for layer in rules.chosen:
        applied += [*RULE_SETS.ancestors(layer, applied), layer]
    # An `extends` that names a base set adds no layer, but still says which game is played.
    named = [name for layer in rules.chosen for name in layer.heading.extends]
    games = [name for name in RULE_SETS.base[1:] if name in map(str.lower, named)]
    layers = applied[len(RULE_SETS.base) :]
    own = [
        each for each in rules.values.values() if not (each.layer in shipped or each.borrowed_from)
    ]
    return HouseRules(
        without_standard([*games, *(layer.name for layer in layers if layer in shipped)]),
        {setting.key: setting.value for setting in own},
        {each.key: each.origin for each in own if each.origin != _unsourced(each.layer)},
        next((each.heading.description for each in reversed(layers) if each not in shipped), ""),
    )


def whole_house(rules: Rules, text: str) -> HouseRules:
    """`house_of` the rules that were loaded from a text, with what that has set aside."""
    return _with_aside(house_of(rules), text)


def usable_choice_in(query: Query, usual: Choice) -> Choice:
    """The rules that a page is asked for, loaded. A slip in rules that were typed is refused."""
    linked = "packed" in query
    choice = choice_in(query, usual)
    choice = replace(choice, names=without_standard(choice.names))
    if linked and choice.fault():
        choice = _refitted(choice)
    if fault := choice.fault():
        raise fault
    return choice


@lru_cache(maxsize=32)
def _refitted(choice: Choice) -> Choice:
    whole = _with_aside(_written(choice.house), choice.house)
    return replace(choice, house=whole.playing(choice.names).choice.house)


def _written(text: str) -> HouseRules:
    """The values in a house rule file as they stand there, whether or not they would load."""
    layer = Layer(HOUSE, parse_toml(text))
    values = dict(_flattened(layer.changes, ()))
    origins = {key: each for key in values if (each := layer.origin_of(key)) != _unsourced(layer)}
    return HouseRules((), values, origins, layer.heading.description)


def _flattened(mapping: Mapping[str, Any], key: Key) -> Iterator[tuple[Key, Any]]:
    for name, value in mapping.items():
        if isinstance(value, dict):
            yield from _flattened(value, (*key, name))
        else:
            yield (*key, name), value


def _with_aside(house: HouseRules, text: str) -> HouseRules:
    lines = text.partition(_ASIDE_HEADING)[2].split("\n")
    aside = _written("\n".join(line[len(_ASIDE) :] for line in lines if line.startswith(_ASIDE)))
    return replace(house, origins={**aside.origins, **house.origins}, aside=aside.values)


def _nearest(values: Values, fault: Key) -> list[Key]:
    """The keys in the smallest table that holds both a fault and any of these values."""
    return [key for key in values if key[: len(fault)] == fault] or _nearest(values, fault[:-1])


def _unsourced(layer: Layer) -> Origin:
    return Origin(HOUSE_RULE, layer.name)
