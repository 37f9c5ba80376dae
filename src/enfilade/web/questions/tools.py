"""The commands that the app offers, each with its options and the call that answers it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Annotated, Any, Protocol

from msgspec import Meta, Struct

from enfilade.chance.dice import parse_faces
from enfilade.inputs.errors import about
from enfilade.inputs.names import choose
from enfilade.questions.asking import odds
from enfilade.questions.catalogue import PROCEDURES, QUESTIONS
from enfilade.questions.lab.compare import compare
from enfilade.questions.lab.fit import Fit, fit
from enfilade.questions.lab.matrix import Matrix, matrix
from enfilade.questions.question import Procedure, Question, asks
from enfilade.questions.reference import rule_sets
from enfilade.questions.reference.listings import CATALOGUES, listing
from enfilade.questions.reference.tables import TABLES, tables
from enfilade.questions.report import Report
from enfilade.questions.rolling import Roll, roll
from enfilade.rulesets import Rules
from enfilade.web.questions import labelled


class Reportable(Protocol):
    def report(self) -> Report: ...

    def as_json(self) -> dict[str, Any]: ...


class Odds(Struct, frozen=True):
    exact: Annotated[bool, asks("Work in fractions, however long they get.")] = False


class Throwing(Struct, frozen=True):
    seed: Annotated[
        Annotated[int, Meta(ge=0, le=10**15)] | None, asks("The same seed gives the same roll.")
    ] = None
    faces: Annotated[
        Sequence[str], asks("Real dice, such as 5,6,2, in the order that the rule throws them.")
    ] = ()


class Comparing(Odds, frozen=True):
    against: Annotated[
        Sequence[str], asks("A rule set to add, or a change such as minefield.dice=5.")
    ] = ()
    vary: Annotated[
        str | None, asks("A setting or fact and its values, such as minefield.dice=3..6.")
    ] = None


class Tabling(Struct, frozen=True):
    name: Annotated[Sequence[str], asks(f"Only these of {', '.join(TABLES)}.")] = ()


class Listing(Struct, frozen=True):
    name: Annotated[Sequence[str], asks(f"Only these of {', '.join(CATALOGUES)}.")] = ()


class Showing(Struct, frozen=True):
    key: Annotated[str, asks("Only this table or setting, such as minefield.")] = ""


class _Written(Struct, frozen=True):
    """A reply whose JSON is not that of its own `as_json`."""

    report: Callable[[], Report]
    as_json: Callable[[], dict[str, Any]]
    labelled: Callable[[], Report] | None = None
    """The report with words in place of settings' keys, if it has any."""


def report_for_page(reply: Reportable) -> Report:
    return reply.labelled() if isinstance(reply, _Written) and reply.labelled else reply.report()


def _of_report(report: Report) -> Reportable:
    return _Written(lambda: report, report.as_json)


def _odds(question: Question, options: Odds, rules: Rules) -> Reportable:
    answer = odds(question, rules, exact=options.exact or None)
    return _Written(answer.report, partial(answer.as_json, in_full=options.exact))


def _roll(question: Procedure, options: Throwing, rules: Rules) -> Roll:
    with about("faces"):
        faces = parse_faces(" ".join(options.faces)) if options.faces else None
    return roll(question, rules, seed=options.seed, faces=faces)


def _compare(question: Question, options: Comparing, rules: Rules) -> Reportable:
    exact = options.exact or None
    found = compare(question, rules, options.against, options.vary, exact=exact, files=False)
    return _Written(
        found.report,
        partial(found.as_json, in_full=options.exact),
        partial(labelled.comparison, found, rules),
    )


def _fit(like: Question | None, options: Fit, rules: Rules) -> Reportable:
    return fit(options, rules, like=like)


def _matrix(_: None, options: Matrix, rules: Rules) -> Reportable:
    return _of_report(matrix(options, rules))


def _table(_: None, options: Tabling, rules: Rules) -> Reportable:
    with about("name"):
        return _of_report(tables(rules, options.name))


def _list(_: None, options: Listing, rules: Rules) -> Reportable:
    with about("name"):
        report = listing(rules, options.name)
    return _Written(lambda: report, report.as_json, partial(labelled.listing, report))


def _rules(_: None, options: Showing, rules: Rules) -> Reportable:
    with about("key"):
        settings = rule_sets.settings_under(rules, options.key)
    return _Written(
        partial(rule_sets.contents, rules, settings),
        partial(rule_sets.contents_json, rules, settings),
    )


class Tool(Struct, frozen=True):
    """One command's work. It is asked `about` a question, or `alone`, or either."""

    summary: str
    options: type[Struct]
    run: Callable[[Any, Any, Rules], Reportable]
    about: Mapping[str, type[Question]] = {}
    alone: bool = False

    def question(self, command: str) -> type[Question]:
        return self.about[choose(command, self.about, "question")]


TOOLS = {
    "odds": Tool("The exact odds of each outcome.", Odds, _odds, QUESTIONS),
    "roll": Tool("Roll the dice, or rule on real ones.", Throwing, _roll, PROCEDURES),
    "compare": Tool(
        "A question under other rules, or across values.", Comparing, _compare, QUESTIONS
    ),
    "fit": Tool(
        "The dice nearest to a chance, or to another rule's odds.",
        Fit,
        _fit,
        PROCEDURES,
        alone=True,
    ),
    "matrix": Tool("Each gun's chance to destroy each vehicle.", Matrix, _matrix, alone=True),
    "table": Tool("Odds tables for the rules in force.", Tabling, _table, alone=True),
    "list": Tool(
        "The stands, weapons and vehicles with their ratings.", Listing, _list, alone=True
    ),
    "rules": Tool("Every setting in force, with its origin.", Showing, _rules, alone=True),
}
