"""What an edit makes of some house rules. The browser says what to do, and keeps the result."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec import inspect as shapes
from msgspec.structs import replace

from enfilade.crossfire.situational.wording import rule_text
from enfilade.inputs.errors import InputError, Key
from enfilade.inputs.names import choose
from enfilade.inputs.typed import Shape, bare, read_as
from enfilade.rulesets import RULE_SETS
from enfilade.web.core.choice import Choice, without_standard
from enfilade.web.core.house import HouseRules, Values
from enfilade.web.core.query import Query
from enfilade.web.frame.wording import setting_label, value_label
from enfilade.web.rules.parts import SITUATIONAL, EditorPage, place_in
from enfilade.web.rules.sentences import blank_rule, first_choice, slots

_STEPS = {"earlier": -1, "later": 1}


class Edited(Struct, frozen=True):
    house: HouseRules
    label: str
    """What was done, for the history."""
    errors: Mapping[str, str] = {}
    """By the name of the field to show each beside."""
    refused: tuple[str, ...] = ()
    """Fields whose typed values were not taken."""


def edited(house: HouseRules, query: Query) -> Edited:
    """Choose rule sets with `play`, `clear` all house rules, or else change one place."""
    if names := query.texts("play"):
        chosen = without_standard(choose(name, RULE_SETS.names, "rule set") for name in names)
        return Edited(house.playing(chosen), f"Chose {Choice(chosen).title}")
    if query.take("clear"):
        return Edited(HouseRules(house.names, {}), "Removed all house rules")
    place = place_in(query, house.choice.rules)
    if query.take("remove"):
        inside = [key for key in house.values if key[: len(place.key)] == place.key]
        label = f"Removed your changes to {place.entry or place.part.title}"
        return Edited(_all_of(house, dict.fromkeys(inside)), label)
    if place.part.key == SITUATIONAL:
        if "move" in query:
            return _moved(house, place.entry, choose(query.text("move"), _STEPS, "way to move"))
        return _with_slot(house, place.entry, query)
    for verb, label in (("reset", "Reset"), ("confirm", "Confirmed")):
        if name := query.text(verb):
            leaf = place.leaves[choose(name, place.leaves, "setting")]
            value = leaf.value_in(house.choice.rules) if verb == "confirm" else None
            return Edited(_all_of(house, {leaf.key: value}), f"{label} {setting_label(leaf.key)}")
    return with_typed(house, place, typed_in(query, place))


def own_rules(house: HouseRules) -> list[str]:
    """The player's situational rules in order. They follow those of the rule sets."""
    shipped = Choice(house.names).rules.settings.situational
    return [name for name in house.choice.rules.settings.situational if name not in shipped]


def _moved(house: HouseRules, name: str, way: str) -> Edited:
    """Rules apply in the order in which the file gives them."""
    names = own_rules(house)
    if name not in names:
        raise InputError("only a rule of your own can be moved.")
    position = names.index(name)
    names.insert(max(position + _STEPS[way], 0), names.pop(position))
    ranks: dict[Key, int] = {(*SITUATIONAL, each): rank for rank, each in enumerate(names, 1)}
    values = sorted(house.values.items(), key=lambda pair: ranks.get(pair[0][:2], 0))
    return Edited(replace(house, values=dict(values)), f"Moved {name} {way}")


def _with_slot(house: HouseRules, name: str, query: Query) -> Edited:
    """Give one `slot` of a situational rule its values, or none, or `start` it with the usual."""
    if not name:
        raise InputError("give the rule a name first.")
    shapes_of, now, shipped = slots(), house.choice.rules, Choice(house.names).rules
    started = query.text("start")
    slot = choose(started or query.text("slot"), shapes_of, "part of a rule")
    texts = [first_choice(slot, now)] if started else query.texts("value")
    texts = list(dict.fromkeys(text.strip() for text in texts if text.strip()))
    key, shape = (*SITUATIONAL, name, *slot.split(".")), shapes_of[slot]
    usual = attrgetter(slot)(shipped.settings.situational.get(name, blank_rule(name)))
    if texts:
        value = read_as(texts if isinstance(usual, tuple) else texts[0], shape)
    elif (value := attrgetter(slot)(blank_rule(name))) is None and usual is not None:
        raise InputError("that comes with the rule set. Switch this rule off, and add your own.")
    is_own = name not in shipped.settings.situational
    changes: dict[Key, Any] = {
        key: None if value == usual and not (is_own and slot == "procedure") else value
    }
    if name not in now.settings.situational:
        changes.setdefault((*SITUATIONAL, name, "procedure"), blank_rule(name).procedure)
    result = _all_of(house, changes)
    return Edited(result, f"{name}: {rule_text(result.choice.rules.settings.situational[name])}")


def typed_in(query: Query, place: EditorPage) -> dict[str, str]:
    return {name: query.text(name) for name in place.leaves if name in query}


def with_typed(house: HouseRules, place: EditorPage, typed: Mapping[str, str]) -> Edited:
    """Every typed value that is sound is taken. A blank, or the shipped value, undoes a change."""
    now, shipped, leaves = house.choice.rules, Choice(house.names).rules, place.leaves
    changes: dict[Key, Any] = {}
    errors = {}
    for name, text in typed.items():
        leaf = leaves[name]
        try:
            value = _read(text, leaf.shape) if text.strip() else leaf.value_in(shipped)
        except InputError as error:
            errors[name] = error.problem
            continue
        if value != leaf.value_in(now):
            changes[leaf.key] = None if value == leaf.value_in(shipped) else value
    unread = tuple(errors)
    result, clashes = _changed(house, changes)
    names = {leaf.key: name for name, leaf in leaves.items()}
    for key, clash in clashes.items():
        errors.setdefault(names.get(clash.key, names[key]), clash.problem)
    now = result.choice.rules
    label = "; ".join(
        f"{setting_label(key)} {value_label(leaves[names[key]].value_in(now))}"
        for key in changes
        if key not in clashes
    )
    return Edited(result, label, errors, (*unread, *(names[key] for key in clashes)))


def _changed(house: HouseRules, changes: Values) -> tuple[HouseRules, dict[Key, InputError]]:
    """A new value has no source but the player, so any origin that a file gave it is dropped."""
    result, clashes = house.admitting(changes)
    taken = changes.keys() - clashes.keys()
    origins = {key: each for key, each in house.origins.items() if key not in taken}
    aside = {key: each for key, each in house.aside.items() if key not in taken}
    return replace(result, origins=origins, aside=aside), clashes


def _all_of(house: HouseRules, changes: Values) -> HouseRules:
    result, clashes = _changed(house, changes)
    for clash in clashes.values():
        raise InputError(f"that would leave a fault in {setting_label(clash.key)}: {clash.problem}")
    return result


def _read(text: str, shape: Shape) -> Any:
    listed = isinstance(bare(shape), shapes.CollectionType)
    return read_as([each for each in text.split(",") if each.strip()] if listed else text, shape)
