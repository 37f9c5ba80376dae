"""What every question is made of."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar

from msgspec import Meta, Struct

from enfilade.chance import Chance, Dice, odds
from enfilade.crossfire.initiative import Initiative
from enfilade.crossfire.situational.vocabulary import ProcedureName
from enfilade.inputs.typed import LINES
from enfilade.questions.report import Chart, DataTable
from enfilade.rulesets import Settings


def asks(
    description: str,
    *,
    names: tuple[str, ...] = (),
    example: str = "",
    facts: tuple[str, ...] = (),
    situational: bool = False,
) -> Meta:
    """A field's help. `names` are the catalogues in the rules from which a form offers choices.

    `facts` are those of situational rules that it gives. A `situational` field has no other use.
    """
    extra = {"names": names, "example": example, "facts": facts, "situational": situational}
    return Meta(description=description, extra=extra | ({LINES: True} if "stands" in names else {}))


class Outcome(Struct, frozen=True):
    """One way that things can end. The two flags let unlike rules be compared."""

    name: str
    label: str
    stopped: bool | None = None
    destroyed: bool | None = None


class Aftermath(Struct, frozen=True):
    """Something that is true or false beside the outcome: its JSON key, and its words."""

    key: str
    yes: str
    no: str


KEEPS_INITIATIVE = Aftermath("keeps_initiative", "Keeps the initiative", "Loses the initiative")


class Figure(Struct, frozen=True):
    """A number that is not a chance, such as a mean, with its JSON key."""

    key: str
    label: str
    value: int | float | Fraction | None

    def as_json(self) -> int | float | None:
        return float(self.value) if isinstance(self.value, Fraction) else self.value


class Findings(Struct, frozen=True, kw_only=True):
    """What solving a question finds. `ranked` outcomes run from best to worst."""

    outcomes: Mapping[Outcome, Chance]
    ranked: bool = False
    aftermath: Mapping[Aftermath, Chance] = {}
    figures: Sequence[Figure] = ()
    tables: Mapping[str, DataTable] = {}
    """By JSON key."""
    charts: Sequence[Chart] = ()
    notes: Sequence[str] = ()
    more_json: Mapping[str, Any] = {}
    rivals: Mapping[str, "Findings"] = {}
    """Each team's own, if there are several. The tables then show them all, with no headline."""


class Posed(Struct, frozen=True):
    """A question under given rules. `solve` takes True for fractions, or None for either."""

    working: Sequence[str]
    solve: Callable[[bool | None], Findings]


class Question(Struct, frozen=True, kw_only=True):
    """The facts of a situation. Its fields become options, web forms and query parameters."""

    command: ClassVar[str]
    title: ClassVar[str]
    base_rules: ClassVar[str] = "standard"
    positional: ClassVar[tuple[str, ...]] = ()
    """Fields that the command line takes without a flag."""
    procedures: ClassVar[tuple[ProcedureName, ...]] = ()
    """Those whose situational rules it follows."""

    def pose(self, rules: Settings) -> Posed:
        """Check the facts and write the working. This must be quick: leave the work to `solve`.

        A fact is reported as having no effect if leaving it out changes neither the working nor
        the settings read here.
        """
        raise NotImplementedError


class RollResult(Struct, frozen=True):
    """What one fall of the dice means."""

    outcome: str
    aftermath: tuple[tuple[Aftermath, bool], ...] = ()
    initiative: Initiative | None = None


def ruling(
    outcome: str,
    aftermath: Mapping[Aftermath, bool] | None = None,
    initiative: Initiative | None = None,
) -> RollResult:
    kept = [(KEEPS_INITIATIVE, initiative.kept)] if initiative else []
    return RollResult(outcome, (*kept, *(aftermath or {}).items()), initiative)


class ReadyRule(Struct, frozen=True):
    """A procedure ready for its dice. Three or more `outcomes` run from best to worst."""

    working: Sequence[str]
    outcomes: Sequence[Outcome]
    rule: Callable[[Dice], RollResult]
    notes: Sequence[str] = ()

    def solve(self, exact: bool | None = None) -> Findings:
        chances = {outcome.name: Fraction(0) for outcome in self.outcomes}
        aftermath: dict[Aftermath, Chance] = {}
        for result, chance in odds(self.rule).items():
            chances[result.outcome] += chance
            for what, holds in result.aftermath:
                aftermath[what] = aftermath.get(what, 0) + chance * holds
        outcomes = {outcome: chances[outcome.name] for outcome in self.outcomes}
        ranked = len(outcomes) > 2
        return Findings(outcomes=outcomes, ranked=ranked, aftermath=aftermath, notes=self.notes)


class Procedure(Question, frozen=True, kw_only=True):
    """A question about one rule, which can be rolled as well as worked out."""

    def set_up(self, rules: Settings) -> ReadyRule:
        raise NotImplementedError

    def pose(self, rules: Settings) -> Posed:
        setup = self.set_up(rules)
        return Posed(setup.working, setup.solve)
