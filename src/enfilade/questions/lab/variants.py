"""The variations on a question that a comparison sets side by side."""

import re
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from enfilade.inputs.errors import InputError, quoted
from enfilade.inputs.lists import split_changes, vocabulary
from enfilade.inputs.names import match, suggest
from enfilade.questions.asking import checked
from enfilade.questions.basis import name_of
from enfilade.questions.crossfire.anti_tank import AntiTank
from enfilade.questions.fields import fields_of
from enfilade.questions.question import Question
from enfilade.rulebook import Layer, RuleText, Source
from enfilade.rulesets import RULE_SETS, Rules

MOST_VARIANTS = 200
_NUMBER = r"\s*(-?\d{1,9}(?:\.\d{1,4})?)\s*"
_SPAN = re.compile(rf"{_NUMBER}(?:\.\.\.?|to|-|–){_NUMBER}(?:(?:by|step){_NUMBER})?")


Change = tuple[str, Layer | None]
"""A key given as key=value, with its override if it is a setting and not a fact."""


class Variant(Struct, frozen=True):
    label: str
    question: Question
    rules: Rules
    changed: tuple[Change, ...] = ()

    def with_value(self, key: str, value: str) -> "Variant":
        """Change one of the question's facts, or else a setting."""
        facts = [field.name for field in fields_of(type(self.question))]
        if fact := match(key, facts):
            question = checked(replace(self.question, **{fact: value}))
            return replace(self, question=question, changed=(*self.changed, (key, None)))
        if "." not in key:
            tip = suggest(key, facts, "Name a fact, or a setting such as minefield.dice.")
            raise InputError(f"this question has no fact {quoted(key)}.", tip=tip)
        rules = self.rules.with_value(key, value)
        return replace(self, rules=rules, changed=(*self.changed, (key, rules.overrides[-1])))


def rivals(
    question: Question, rules: Rules, against: Sequence[Source], files: bool
) -> list[Variant]:
    """The question as asked, and then with each change. Join changes with " + "."""
    base = Variant(name_of(rules, question.base_rules), question, rules)
    found, labels = [base], list(map(_label, against))
    for changes, label in zip(against, labels, strict=True):
        variant = base
        names = rules.catalogues.names
        for change in split_changes(changes, names) if isinstance(changes, str) else [changes]:
            if isinstance(change, str) and "=" in change:
                variant = variant.with_value(*map(str.strip, change.split("=", 1)))
            else:
                variant = replace(variant, rules=variant.rules.plus(change, files=files))
        if labels.count(label) > 1 and not isinstance(changes, RuleText):
            label = str(changes)  # Files of one name differ in their folders.
        found.append(replace(variant, label=label))
    return _with_own_ratings(found)


def sweep_in(text: str, rules: Rules) -> tuple[str, list[str]]:
    """The key and values in "range=1..30", "range=2..30 by 2" or "quality=green,veteran"."""
    key, _, values = map(str.strip, text.partition("="))
    if span := _SPAN.fullmatch(values):
        first, last, step = (Decimal(each or 1) for each in span.groups())
        count = int((last - first) / step) + 1 if step > 0 and last >= first else 0
        found = [str(first + n * step) for n in range(min(count, MOST_VARIANTS + 1))]
    else:
        found = vocabulary(rules.catalogues.names).split(
            values, re.compile(";" if ";" in values else ",")
        )
    if not key or len(found) < 2:
        raise InputError(
            f'expected two or more values, such as "3 to 6" or "green, veteran", but got '
            f"{quoted(values)}.",
            tip="Give a key before them, as in minefield.dice=3..6 or quality=green,veteran.",
        )
    return key, found


def _label(changes: Source) -> str:
    if isinstance(changes, RuleText):
        return changes.name
    if isinstance(changes, str) and ("=" in changes or " + " in changes):
        return changes.strip()
    return match(str(changes), RULE_SETS.names) or Path(changes).name


def _with_own_ratings(variants: list[Variant]) -> list[Variant]:
    """Where armour systems are compared, each takes the ratings that it knows."""
    systems = {variant.rules.settings.anti_tank.system for variant in variants}
    return [
        replace(
            each, question=each.question.without(systems - {each.rules.settings.anti_tank.system})
        )
        if isinstance(each.question, AntiTank)
        else each
        for each in variants
    ]
