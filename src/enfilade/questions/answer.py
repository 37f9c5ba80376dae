"""The one type of answer, for every question."""

from collections.abc import Callable
from fractions import Fraction
from math import nextafter
from operator import attrgetter
from typing import Any

from msgspec import Struct

from enfilade.chance import Chance
from enfilade.inputs.names import choose
from enfilade.questions.basis import Basis
from enfilade.questions.question import KEEPS_INITIATIVE, Findings, Outcome, Question
from enfilade.questions.report import Cell, Chart, Column, DataTable, Report, chance_json

_COLUMNS = (Column("Outcome"), Column("", "bar"), Column("Chance", "chance"))
_FRACTION, _OR_WORSE = Column("Exactly", "fraction"), Column("Or worse", "chance")


class Answer(Struct, frozen=True):
    """The chance of each outcome. Chances are fractions, unless the problem was too large."""

    question: Question
    working: tuple[str, ...]
    findings: Findings
    basis: Basis

    @property
    def outcomes(self) -> dict[str, Chance]:
        return {each.name: self.chance(each.__eq__) for each in self.findings.outcomes}

    @property
    def keeps_initiative(self) -> Chance | None:
        """Nothing, where the rule does not decide it."""
        by_key = {what.key: chance for what, chance in self.findings.aftermath.items()}
        return by_key.get(KEEPS_INITIATIVE.key)

    @property
    def in_common(self) -> dict[str, Chance]:
        """The chances of being stopped and of being destroyed, where the outcomes say."""
        flags = {flag: attrgetter(flag) for flag in ("stopped", "destroyed")}
        outcomes = self.findings.outcomes
        return {
            name: self.chance(flag)
            for name, flag in flags.items()
            if None not in map(flag, outcomes)
        }

    @property
    def figures(self) -> dict[str, int | float | Fraction | None]:
        """Means and other numbers that are not chances."""
        return {figure.key: figure.value for figure in self.findings.figures}

    @property
    def unconfirmed(self) -> list[str]:
        """The keys of the figures used that are not published."""
        return self.basis.keys

    @property
    def notes(self) -> list[str]:
        return [*self.findings.notes, *self.basis.notes]

    def or_worse(self, outcome: str) -> Chance:
        """The chance of this outcome or any listed after it."""
        names = [each.name for each in self.findings.outcomes]
        worse = names[names.index(choose(outcome, names, "outcome")) :]
        return self.chance(lambda each: each.name in worse)

    def chance(self, of: Callable[[Outcome], object]) -> Chance:
        """The chance of any of these outcomes."""
        chances = self.findings.outcomes
        total = sum((chance for each, chance in chances.items() if of(each)), Fraction(0))
        if isinstance(total, Fraction):
            return total
        # Rounding must neither make a doubt certain nor a certainty doubtful.
        doubt = any(chance for each, chance in chances.items() if not of(each))
        return min(total, nextafter(1, 0)) if doubt else 1.0

    def as_json(self, in_full: bool = False) -> dict[str, Any]:
        found = self.findings
        return {
            "question": self.question.command,
            "working": self.working,
            "outcomes": {name: chance_json(p, in_full) for name, p in self.outcomes.items()},
            **{what.key: chance_json(p, in_full) for what, p in found.aftermath.items()},
            **{figure.key: figure.as_json() for figure in found.figures},
            **{key: table.as_json() for key, table in found.tables.items()},
            **found.more_json,
            **self.basis.as_json(found.notes),
        }

    def report(self) -> Report:
        found, number = self.findings, Column("", "number")
        figures = [each for each in found.figures if each.value is not None and not found.rivals]
        return Report(
            title=self.question.title,
            rules=self.basis.rules,
            working=self.working,
            tables=[*([] if found.rivals else [self._table()]), *found.tables.values()],
            findings=[f"{figure.label}: {number.text(figure.value)}" for figure in figures],
            charts=found.charts,
            notes=self.notes,
            unconfirmed=self.unconfirmed,
        )

    def chart(self) -> Chart:
        """The first chart, or failing that the outcomes as bars."""
        bars = Chart(
            kind="bars",
            title=self.question.title,
            points=[outcome.label for outcome in self.findings.outcomes],
            series={self.basis.rules: [float(chance) for chance in self.outcomes.values()]},
        )
        return next(iter(self.findings.charts), bars)

    def _table(self) -> DataTable:
        found, chances = self.findings, self.outcomes
        rows: list[list[Cell]] = [
            [each.label, *[chances[each.name]] * 3] for each in found.outcomes
        ]
        footer: list[list[Cell]] = [[what.yes, *[p] * 3] for what, p in found.aftermath.items()]
        if not found.ranked:
            return DataTable("", (*_COLUMNS, _FRACTION), rows, footer)
        for row, name in zip(rows, chances, strict=True):
            row.append(self.or_worse(name))
        return DataTable(
            "", (*_COLUMNS, _FRACTION, _OR_WORSE), rows, [[*row, None] for row in footer]
        )
