"""What a reply rests on: which rules it used, and which of their figures are unconfirmed."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct

from enfilade.crossfire.situational.vocabulary import EFFECTS
from enfilade.inputs.errors import Key, dotted
from enfilade.rulebook import Addition, Layer, Setting
from enfilade.rulesets import Rules, glossary
from enfilade.rulesets.warnings import faults_by_procedure


class Basis(Struct, frozen=True):
    """The settings that a reply `read` under the rules in force."""

    in_force: Rules
    read: frozenset[Key]
    base: str = "standard"
    idle_facts: Sequence[str] = ()
    """A sentence for each fact that the player gave to no effect."""
    procedures: Sequence[str] = ()

    @property
    def rules(self) -> str:
        return name_of(self.in_force, self.base, self.idle_rule_sets)

    @property
    def idle_rule_sets(self) -> list[Layer]:
        """Those of which no figure was read, and no new entry used."""
        rules = self.in_force
        idle = self._idle(rules.chosen)
        used = {key[:n] for key in self.read for n in range(len(key))} if idle else set()
        return [layer for layer in idle if used.isdisjoint(_reach(rules, layer).additions)]

    @property
    def unconfirmed(self) -> list[Setting]:
        return [each for each in self.in_force.among(self.read) if not each.origin.confirmed]

    @property
    def keys(self) -> list[str]:
        return [setting.name for setting in self.unconfirmed]

    @property
    def unused(self) -> list[str]:
        rules = self.in_force
        keys = [
            dotted(key) for layer in self._idle(rules.overrides) for key in rules.keys_of(layer)
        ]
        return [
            *self.idle_facts,
            *(f"--set {key} has no effect: this never reads it." for key in keys),
            *self.misnamed,
            *self.dead_rules,
        ]

    @property
    def misnamed(self) -> list[str]:
        """A sentence for each new entry that may have been meant to change an old one."""
        additions = self.in_force.catalogues.additions
        return [str(each) for each in additions if each.like and self._suspects(each)]

    @property
    def dead_rules(self) -> list[str]:
        """Why any situational rule of the player's own for these procedures can never apply."""
        faults = faults_by_procedure(self.in_force)
        return list(dict.fromkeys(each for p in self.procedures for each in faults.get(p, ())))

    @property
    def notes(self) -> list[str]:
        return [*self.unused, *unconfirmed_note(self.unconfirmed)]

    def uses(self, override: Layer) -> bool:
        return not self._idle([override])

    def as_json(self, notes: Sequence[str] = ()) -> dict[str, Any]:
        return {"unconfirmed": self.keys, "rules": self.rules, "notes": [*notes, *self.notes]}

    def _suspects(self, new: Addition) -> bool:
        rules, entries = self.in_force, {key[: len(new.key)] for key in self.read}
        idle = self._idle((*rules.chosen, *rules.overrides))
        in_vain = any(new.key in _reach(rules, layer).additions for layer in idle)
        if new.misspelt:
            return in_vain or new.like in entries or new.key in entries
        return in_vain and new.like in entries

    def _idle(self, layers: Sequence[Layer]) -> list[Layer]:
        reaches = ((layer, _reach(self.in_force, layer)) for layer in layers)
        return [
            layer for layer, its in reaches if not its.steers and its.keys.isdisjoint(self.read)
        ]


class _Reach(NamedTuple):
    """What a rule set or an override sets, and the new entries among that."""

    keys: frozenset[Key]
    """With the effects of each situational rule that it begins, whoever gives them."""
    additions: frozenset[Key]
    steers: bool
    """It can keep an earlier situational rule from applying, and so from being read."""


@lru_cache(maxsize=256)
def _reach(rules: Rules, layer: Layer) -> _Reach:
    keys = rules.keys_of(layer)
    entries = frozenset(filter(None, map(rules.catalogues.entry_of, keys)))
    additions = entries.intersection(new.key for new in rules.catalogues.additions)
    named = {key[:2] for key in keys if key[0] == "situational"}
    begun = named.difference(key[:2] for key in rules.keys_before(layer))
    altered = named - begun
    effects = [(*rule, effect) for rule in begun for effect in EFFECTS]
    steers = any(
        key[-1] == "tags" or (key[:2] in altered and key[2] not in EFFECTS) for key in keys
    )
    return _Reach(frozenset([*keys, *effects]), additions, steers)


def name_of(rules: Rules, base: str = "standard", idle: Collection[Layer] = ()) -> str:
    """The rules in force, such as "standard + balagan + minefield.dice=5d6"."""
    names = [layer.name + (" (no effect here)" if layer in idle else "") for layer in rules.chosen]
    changed = rules.among(key for layer in rules.overrides for key in rules.keys_of(layer))
    first = [] if names[:1] == [base] else [base]
    return " + ".join(first + names + [f"{each.name}={each.text}" for each in changed])


def unconfirmed_note(settings: Sequence[Setting]) -> list[str]:
    """One line for players, if any of these is doubtful. It has no keys in it."""
    kinds = {setting.key: setting.origin.kind for setting in settings}
    return [f"Unconfirmed: {glossary().doubts(kinds)}."] if kinds else []
