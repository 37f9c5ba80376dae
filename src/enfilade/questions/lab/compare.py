"""One question under several rules, or across the values of one setting or fact."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import ceil
from statistics import median
from time import monotonic

from msgspec.structs import replace

from enfilade.chance import Chance, TooLargeError, progress
from enfilade.inputs.errors import InputError, about
from enfilade.questions.asking import AnyRules, checked, loaded, odds
from enfilade.questions.crossfire.bogging import Bog
from enfilade.questions.crossfire.minefield import Minefield
from enfilade.questions.lab.comparison import Case, Comparison
from enfilade.questions.lab.crossing import Crossing
from enfilade.questions.lab.variants import MOST_VARIANTS, Change, Variant, rivals, sweep_in
from enfilade.questions.question import Question
from enfilade.rulebook import Source

MOST_MINUTES = 10
_TELLING = 3
"""Answers that show the pace. The first may be slow only because it loads a solver."""


def compare(
    question: Question,
    rules: AnyRules = (),
    against: Source | Sequence[Source] = (),
    vary: str | None = None,
    *,
    exact: bool | None = None,
    files: bool = True,
) -> Comparison:
    """Answer a question under `rules`, and with each of `against` added to them.

    Each of `against` is a rule set or a "key=value". `vary` is a key and its values, such as
    "minefield.dice=3..6". A key is a setting, or one of the question's facts.
    """
    changes = (
        against if isinstance(against, Sequence) and not isinstance(against, str) else [against]
    )
    if not (changes or vary):
        problem = "say what to compare with, such as balagan, or what to vary."
        raise InputError(problem, ("against",), tip="Use --against or --vary.")
    rules = loaded(rules)
    with about("vary"):
        key, values = sweep_in(vary, rules) if vary else ("", [""])
    if (len(changes) + 1) * len(values) > MOST_VARIANTS:
        raise InputError(f"that makes more than the limit of {MOST_VARIANTS} answers.")
    with about("against"):
        rivalry = rivals(checked(question), rules, changes, files)
    with about("vary"):
        grid = [[each.with_value(key, v) if key else each for v in values] for each in rivalry]
    rows: list[list[Case]] = [[] for _ in grid]
    pace = _Pace(len(grid) * len(values))
    for column, value in enumerate(values):
        for row, variants in zip(rows, grid, strict=True):
            with pace.next_answer(), _naming(variants[column], rivalry):
                row.append(_case(variants[column], value, exact))
        if column == 0:
            for row, variant in zip(rows, rivalry, strict=True):
                for change in variant.changed:
                    _check_used("against", [(change, rows[0][0], row[0])])
    if key:
        swept = [
            (variant.changed[-1], row[0], case)
            for variants, row in zip(grid, rows, strict=True)
            for variant, case in zip(variants, row, strict=True)
        ]
        _check_used("vary", swept)
    return Comparison(_team_by_team(rows), key)


class _Pace:
    """Answers have limits of their own, but in unlike units. Only time can add them up."""

    def __init__(self, answers: int) -> None:
        self._answers, self._seconds = answers, list[float]()

    @contextmanager
    def next_answer(self) -> Iterator[None]:
        done = len(self._seconds)
        if done >= _TELLING:
            minutes = (sum(self._seconds) + median(self._seconds) * (self._answers - done)) / 60
            if minutes > MOST_MINUTES:
                raise TooLargeError(
                    f"these {self._answers} answers would take about {ceil(minutes)} minutes, and "
                    f"the limit is {MOST_MINUTES}. Compare fewer at a time."
                )
        start = monotonic()
        with progress.part_of("Comparing", done, self._answers):
            yield
        self._seconds.append(monotonic() - start)


def _team_by_team(rows: list[list[Case]]) -> list[list[Case]]:
    """Where a question has rival teams, each has rows of its own."""

    def of_team(case: Case, place: int) -> Case:
        whole = case.answer
        team, findings = list(whole.findings.rivals.items())[place]
        shared = (line for line in whole.working if not line.endswith(tuple(whole.findings.rivals)))
        answer = replace(whole, findings=findings, working=tuple(shared))
        label = f"{case.label} ({team})" if len(rows) > 1 else team
        return Case(label, case.value, answer, answer.in_common)

    teams = range(min(len(case.answer.findings.rivals) for row in rows for case in row))
    return [[of_team(case, place) for case in row] for place in teams for row in rows] or rows


@contextmanager
def _naming(variant: Variant, rivalry: Sequence[Variant]) -> Iterator[None]:
    """Say under which of the rules a question could not be answered."""
    try:
        yield
    except InputError as error:
        if len(rivalry) == 1:
            raise
        first = variant.label == rivalry[0].label
        tips = [error.tip, "Rules that every column needs go in --rules." * first]
        problem = f"under {variant.label}, {error.problem}"
        raise InputError(problem, error.key, tip=" ".join(filter(None, tips))) from None


def _case(variant: Variant, value: str, exact: bool | None) -> Case:
    """An answer with the measures that unlike rules have in common."""
    answer = odds(variant.question, variant.rules, exact=exact)
    common: dict[str, Chance] = dict(answer.in_common)
    if (kept := answer.keeps_initiative) is not None:
        common["initiative lost"] = 1 - kept
    if whole := _to_the_end(variant.question):
        final = odds(whole, variant.rules)
        common["lost in the end"] = final.outcomes["0"]
        # A vehicle's actions change only how long it takes.
        read = answer.basis.read | (
            final.basis.read - {("armour", "actions"), ("armour", "acts_freely")}
        )
        answer = replace(answer, basis=replace(answer.basis, read=read))
    return Case(variant.label, value, answer, common)


def _to_the_end(question: Question) -> Crossing | None:
    """The same stand, if it rallies and moves on until it is across or lost."""
    match question:
        case Minefield(event=None):
            crossing = Crossing(vehicles=1) if question.vehicle else Crossing(squads=1)
        case Bog():
            crossing = Crossing(boggy_moves=1, terrain=question.terrain, bog_dice=question.dice)
        case _:
            return None
    conditions = {"night": question.night, "condition": question.condition}
    return replace(crossing, crossers_are=question.actor_is, **conditions)


def _check_used(option: str, changes: Sequence[tuple[Change, Case, Case]]) -> None:
    """Refuse a key that is never read. Each change comes with the cases before and after it."""
    for (_, override), before, after in changes:
        old, new = before.answer, after.answer
        differs = (old.working, old.basis.read) != (new.working, new.basis.read)
        if new.basis.uses(override) if override else differs:
            return
    key = changes[0][0][0]
    same = "" if changes[0][0][1] or option == "vary" else ", or has that value already"
    problem = f"this question does not use that under these rules{same}, so it has no effect."
    raise InputError(
        " ".join((problem, *new.basis.misnamed)), (option,), tip=f"It never reads {key}."
    )
