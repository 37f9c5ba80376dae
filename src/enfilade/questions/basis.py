"""What a reply rests on: which rules it used, and which of their figures are unconfirmed."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec import Struct

from enfilade.inputs.errors import Key, dotted
from enfilade.inputs.words import either
from enfilade.rulebook import Layer, Setting
from enfilade.rulesets import Rules

MOST_KEYS_NAMED = 6


class Basis(Struct, frozen=True):
    rules: str
    unconfirmed: Sequence[Setting]
    unused: Sequence[str]
    """A sentence for each thing that the player gave to no effect."""

    @property
    def notes(self) -> list[str]:
        return [*self.unused, *unconfirmed_note(self.unconfirmed)]

    @property
    def keys(self) -> list[str]:
        return [setting.name for setting in self.unconfirmed]

    def as_json(self, notes: Sequence[str] = ()) -> dict[str, Any]:
        return {"unconfirmed": self.keys, "rules": self.rules, "notes": [*notes, *self.notes]}


def basis_of(
    rules: Rules, read: Collection[Key], base: str = "standard", unused: Sequence[str] = ()
) -> Basis:
    """The basis of a reply that read these settings."""

    def idle(layer: Layer) -> bool:
        return not any(key in read for key in rules.keys_of(layer))

    used = [setting for key, setting in rules.values.items() if key in read]
    keys = [dotted(key) for layer in rules.overrides if idle(layer) for key in rules.keys_of(layer)]
    return Basis(
        name_of(rules, base, [layer for layer in rules.chosen if idle(layer)]),
        [setting for setting in used if not setting.origin.confirmed],
        [*unused, *(f"--set {key} has no effect: this does not use it." for key in keys)],
    )


def name_of(rules: Rules, base: str = "standard", idle: Collection[Layer] = ()) -> str:
    """The rules in force, such as "standard + balagan + minefield.dice=5d6"."""
    names = [layer.name + (" (no effect here)" if layer in idle else "") for layer in rules.chosen]
    changed = [setting for setting in rules.values.values() if setting.layer in rules.overrides]
    first = [] if names[:1] == [base] else [base]
    return " + ".join(first + names + [f"{each.name}={each.text}" for each in changed])


def unconfirmed_note(settings: Sequence[Setting]) -> list[str]:
    if not settings:
        return []
    kinds = either(dict.fromkeys(setting.origin.kind for setting in settings), "and")
    keys = [setting.name for setting in settings]
    if len(keys) > MOST_KEYS_NAMED:
        keys[MOST_KEYS_NAMED - 1 :] = [f"{len(keys) - MOST_KEYS_NAMED + 1} more (see --json)"]
    return [f"Unconfirmed: uses {kinds} figures. From your rulebook, set {either(keys, 'and')}."]
