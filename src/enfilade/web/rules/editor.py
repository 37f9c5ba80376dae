"""One place in the house rules as a form."""

from collections.abc import Mapping
from typing import get_args

from msgspec import Struct

from enfilade.crossfire.antitank import System
from enfilade.inputs.errors import dotted
from enfilade.inputs.names import LABELS, match
from enfilade.questions.reference.listings import entries_of
from enfilade.rulebook import Origin
from enfilade.rulebook.stack import as_typed
from enfilade.rulesets import RULE_SETS, Rules
from enfilade.web.core.choice import Choice
from enfilade.web.core.house import HouseRules
from enfilade.web.frame.controls import Control, fitted, picker
from enfilade.web.frame.wording import value_label
from enfilade.web.rules.parts import EditorPage, Leaf

_NAMED_FROM = {"gun": "weapons", "range_table": "anti_tank.ranged.tables"}
"""Settings that name an entry of a catalogue."""


class Line(Struct, frozen=True):
    """A setting's control and origin."""

    control: Control
    origin: Origin | None
    changed: bool
    was: str
    source: str
    """Its value in the shipped rules, and where that comes from."""
    system: str | None
    """The armour system that alone reads it, if it is a weapon's or a vehicle's rating."""


def lines_of(
    place: EditorPage, house: HouseRules, typed: Mapping[str, str], errors: Mapping[str, str]
) -> list[Line]:
    rules = house.choice.rules
    return [
        _line(leaf, place, house, rules, typed.get(name), errors.get(name, ""))
        for name, leaf in place.leaves.items()
    ]


def _line(
    leaf: Leaf, place: EditorPage, house: HouseRules, rules: Rules, typed: str | None, error: str
) -> Line:
    base = Choice(house.names).rules
    shipped, first = leaf.value_in(base), base.values.get(leaf.key)
    setting, changed = rules.values.get(leaf.key), leaf.key in house.values
    system, is_label = _system_of(leaf, place), leaf.key[-1] in LABELS
    needed = system == rules.settings.anti_tank.system
    control = Control(
        name=leaf.name,
        label=leaf.label,
        help=leaf.help,
        values=[_text(leaf.value_in(rules)) if typed is None else typed],
        optional=shipped is None,
        given=changed,
        tucked=is_label or bool(system and not needed),
        error=error,
    )
    return Line(
        fitted(_with_names(control, leaf, rules), leaf.shape),
        setting.origin if setting and (changed or not is_label) else None,
        changed,
        "" if shipped in (None, ()) else value_label(shipped),
        first.origin.source if first and not is_label else "",
        system,
    )


def _with_names(control: Control, leaf: Leaf, rules: Rules) -> Control:
    if catalogue := _NAMED_FROM.get(str(leaf.key[-1])):
        return picker(control, {"": {name: name for name in entries_of(rules, catalogue)}})
    return control


def _system_of(leaf: Leaf, place: EditorPage) -> str | None:
    """A rating's help starts with the name of its system."""
    heading = leaf.help.partition(":")[0].partition(",")[0]
    return (
        match(heading, get_args(System)) if dotted(place.part.key) in RULE_SETS.confusable else None
    )


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return "" if value is None else as_typed(value)
