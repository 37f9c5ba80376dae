"""The dice that come nearest to a wanted chance, or to another rule's."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from enfilade.analysis import pools
from enfilade.crossfire.pool import Pool
from enfilade.crossfire.terms import Status
from enfilade.crossfire.working import need_text
from enfilade.inputs.errors import InputError, about, quoted
from enfilade.inputs.names import choose
from enfilade.inputs.typed import read
from enfilade.inputs.words import percent
from enfilade.questions.answer import Answer
from enfilade.questions.asking import AnyRules, loaded, odds
from enfilade.questions.basis import Basis
from enfilade.questions.crossfire.outcomes import OUTCOME_OF
from enfilade.questions.question import Question, asks
from enfilade.questions.report import Chart, Column, DataTable, Report, chance_json
from enfilade.rulebook import watch

_STATUS_OF = {outcome.name: status for status, outcome in OUTCOME_OF.items()}
_SHARE = re.compile(r"(\d{0,9}[.,]?\d{1,17}) ?(%|per ?cent)?", re.IGNORECASE)
_RATIO = re.compile(r"(\d{1,9}) ?(?:/|in|out of) ?(0*[1-9]\d{0,9})", re.IGNORECASE)


class Fit(Struct, frozen=True, kw_only=True):
    """Find the dice nearest to a wanted chance, or to the odds of another rule."""

    outcome: Annotated[
        Literal["none", "pin", "suppress", "kill"] | None,
        asks("The result whose chance matters. With none given, suppress or worse."),
    ] = None
    or_worse: Annotated[bool, asks("Count worse results too.")] = False
    chance: Annotated[
        str | float | None, asks("The chance wanted, as 0.185, 18.5% or 5/27.", example="50%")
    ] = None
    match: Annotated[
        str | None, asks("The other rule's outcome to match, or stopped, or destroyed.")
    ] = None
    show: Annotated[int, Meta(ge=1, le=50), asks("How many to list.")] = 6


class Fitting(Struct, frozen=True):
    """`candidates` are pools with their chances, nearest first."""

    wanted: Fraction
    candidates: Sequence[tuple[Pool, Fraction]]
    working: Sequence[str]
    basis: Basis

    def as_json(self) -> dict[str, Any]:
        found = [{"dice": str(pool), "chance": chance_json(p)} for pool, p in self.candidates]
        return {"wanted": chance_json(self.wanted), "candidates": found, **self.basis.as_json()}

    def report(self) -> Report:
        rows = [(str(pool), p, p, p, p - self.wanted) for pool, p in self.candidates]
        table = DataTable("", _COLUMNS, rows)
        special = "A half die hits only on 6. +1P throws one more die and drops the highest."
        return Report(
            title="Nearest dice",
            rules=self.basis.rules,
            working=self.working,
            tables=[table],
            charts=[Chart.of(table, "bars", self.working[-1])],
            notes=[special, *self.basis.notes],
            unconfirmed=self.basis.keys,
        )


_COLUMNS = (
    Column("Dice"),
    Column("", "bar"),
    Column("Chance", "chance"),
    Column("Exactly", "fraction"),
    Column("Off by", "difference"),
)


def fit(asked: Fit, rules: AnyRules = (), *, like: Question | None = None) -> Fitting:
    """The pools nearest to `asked.chance`, or to the odds of the question `like`."""
    asked, rules = read(asked, Fit), loaded(rules)
    name, or_worse = asked.outcome or "suppress", asked.or_worse or asked.outcome is None
    status, aim = _STATUS_OF[name], name + " or worse" * or_worse
    if (asked.chance is None) == (like is None):
        raise InputError("give either a chance, such as 50%, or a rule to match.", ("chance",))
    settings, keys = watch(rules.settings)
    unused: Sequence[str] = []
    if like is None:
        wanted, source = _chance_in(str(asked.chance)), []
        unused = ["--match has no effect without a rule to match."] if asked.match else []
    else:
        answer = odds(like, rules)
        wanted, measure = _chance_of(answer, asked.match, name, or_worse)
        source = [f"{like.title}: {'; '.join(answer.working)}: {measure}"]
        keys.update(answer.basis.read)
        unused = answer.basis.idle_facts

    def counts(effect: Status) -> bool:
        return effect >= status if or_worse else effect is status

    found = pools.nearest(settings.fire, counts, wanted)[: asked.show]
    line = (
        f"Wanted: {aim} {percent(wanted)} of the time, hitting on {need_text(settings.fire.hit_on)}"
    )
    return Fitting(wanted, found, [*source, line], Basis(rules, frozenset(keys), idle_facts=unused))


def _chance_in(text: str) -> Fraction:
    """A bare number above 1 can only be a percentage."""
    chance = None
    if ratio := _RATIO.fullmatch(text.strip()):
        chance = Fraction(int(ratio[1]), int(ratio[2]))
    elif share := _SHARE.fullmatch(text.strip()):
        number = Fraction(share[1].replace(",", "."))
        chance = number / 100 if share[2] or number > 1 else number
    if chance is not None and chance <= 1:
        return chance
    problem = f"expected a chance such as 0.185, 18.5% or 5/27, but got {quoted(text)}."
    raise InputError(problem, ("chance",))


def _chance_of(
    answer: Answer, match: str | None, name: str, or_worse: bool
) -> tuple[Fraction, str]:
    """The other rule's chance. If its outcomes are of another kind, that of stopping its target."""
    chances = answer.outcomes | answer.in_common
    if match is None and name in answer.outcomes and or_worse:
        return Fraction(answer.or_worse(name)), f"{name} or worse"
    in_other_words = {"pin": "stopped", "suppress": "stopped", "kill": "destroyed"}
    usual = name if name in chances else in_other_words.get(name, name)
    with about("match"):
        if match is None and usual not in chances:
            raise InputError(f"say which to match, from: {', '.join(chances)}.")
        match = choose(match or usual, chances, "outcome")
    return Fraction(chances[match]), match
