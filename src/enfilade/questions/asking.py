"""Puts a question to a set of rules."""

import os
from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from enfilade.inputs.errors import InputError, Key, quoted
from enfilade.inputs.typed import read
from enfilade.questions.answer import Answer
from enfilade.questions.basis import Basis
from enfilade.questions.fields import fields_of
from enfilade.questions.question import Question
from enfilade.rulebook import Rulebook, RuleText, Source, watch
from enfilade.rulesets import Rules, load_rules

Q = TypeVar("Q", bound=Question)
AnyRules = Rules | Source | Sequence[Source]
"""Loaded rules, or the names and files to load."""


def odds(question: Question, rules: AnyRules = (), *, exact: bool | None = None) -> Answer:
    """The chance of each outcome of a question.

    Chances are fractions where that is instant. `exact=True` insists on them.
    """
    question, rules = checked(question), loaded(rules)
    settings, keys = watch(rules.settings)
    posed = question.pose(settings)
    working = tuple(posed.working)
    unused = list(_unused_facts(question, rules, working, keys))
    findings = posed.solve(exact)
    basis = Basis(rules, frozenset(keys), question.base_rules, unused, question.procedures)
    return Answer(question, working, findings, basis)


def checked(question: Q) -> Q:
    """A question built in Python, held to the same limits as one that was typed."""
    if not isinstance(question, Question):
        raise InputError(
            f"expected a question, such as Fire(dice=[3]), but got {quoted(question)}."
        )
    return read(question, type(question))


def loaded(rules: AnyRules) -> Rules:
    if isinstance(rules, Rulebook):
        return rules
    if isinstance(rules, str | os.PathLike | RuleText):
        return load_rules(rules)
    return load_rules(*rules)


def _unused_facts(
    question: Question, rules: Rules, working: tuple[str, ...], read: set[Key]
) -> Iterator[str]:
    """Leaves out each fact in turn, so that no question need list what its rules ignore."""

    def alike(name: str, value: object, same_settings: bool) -> bool:
        settings, keys = watch(rules.settings)
        try:
            posed = replace(question, **{name: value}).pose(settings)
        except InputError:
            return False
        others = keys ^ read if same_settings else read - keys
        return tuple(posed.working) == working and rules.values.keys().isdisjoint(others)

    for field in fields_of(type(question)):
        given = getattr(question, field.name)
        if field.required or given == field.default:
            continue
        # A number may stand in for a setting, or be what would be assumed. Its neighbour tells.
        number = type(given) in (int, float)
        others = [field.default, given + 1] if number else [field.default]
        if all(alike(field.name, value, same_settings=not number) for value in others):
            yield f"{field.flag} has no effect here under these rules."
