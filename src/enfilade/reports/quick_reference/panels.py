"""The boxes that a quick reference is made of. Their odds come from the questions themselves."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from enfilade.chance import Chance
from enfilade.inputs.words import number_of
from enfilade.questions.question import Procedure
from enfilade.questions.reference.listings import listing
from enfilade.questions.sheet import Cell, Column, Table
from enfilade.rulebook import watch
from enfilade.rulebook.origins import UNCONFIRMED
from enfilade.rulesets import Rules, Settings

DOUBT = "†"
LONGEST_CELL = 18
LETTERS_TO_A_LINE = 62


class Panel(Struct, frozen=True):
    title: str
    parts: Sequence[str | Table]

    @property
    def height(self) -> int:
        """Roughly, in printed lines."""
        return 2 + sum(
            1 + (len(part) // LETTERS_TO_A_LINE if isinstance(part, str) else len(part.rows))
            for part in self.parts
        )


Maker = Callable[[Settings, Rules], Panel | None]
"""Reads its figures from the settings, so that the panel can be marked if any is unconfirmed."""


def drawn_up(rules: Rules, makers: Iterable[Maker]) -> Iterator[Panel]:
    for make in makers:
        settings, read = watch(rules.settings)
        if panel := make(settings, rules):
            doubtful = any(
                not rules.values[key].origin.confirmed for key in read & set(rules.values)
            )
            yield Panel(f"{panel.title} {DOUBT}", panel.parts) if doubtful else panel


def working(settings: Settings, question: Procedure) -> str:
    return ". ".join(question.set_up(settings).working) + "."


def chances(settings: Settings, question: Procedure) -> dict[str, Chance]:
    """By the outcomes' labels."""
    found = question.set_up(settings).solve().outcomes
    return {outcome.label: chance for outcome, chance in found.items()}


def odds_table(settings: Settings, heading: str, questions: Mapping[str, Procedure]) -> Table:
    """A row for each question, and a column for each outcome."""
    answers = {name: chances(settings, question) for name, question in questions.items()}
    labels = max(answers.values(), key=len)
    rows = [[name, *(answer.get(label) for label in labels)] for name, answer in answers.items()]
    return Table("", [Column(heading), *(Column(label, "chance") for label in labels)], rows)


def catalogue(rules: Rules, name: str, headings: Mapping[str, str], most: int) -> list[str | Table]:
    """A catalogue's ratings under the armour system in force. Unconfirmed entries are marked."""
    parts: list[str | Table] = []
    for table in listing(rules, [name]).tables:
        kept = [n for n, column in enumerate(table.columns) if column.heading in headings]
        columns = [Column(headings[table.columns[n].heading], "number") for n in kept]
        rows = [
            [_marked(str(row[0]), str(row[-1])), *(clipped(str(row[n] or "")) for n in kept)]
            for row in table.rows
        ]
        parts += capped([Column(""), *columns], rows, most)
    return parts


def capped(
    columns: Sequence[Column], rows: Sequence[Sequence[Cell]], most: int
) -> list[str | Table]:
    """As many rows as the page has room for. The last are kept, since a club's own come last."""
    left_out = [f"There is no room for the first {len(rows) - most:,}."] if len(rows) > most else []
    return [Table("", columns, rows[-most:]), *left_out]


def dice(count: int) -> str:
    return number_of(count, "die", "dice")


def clipped(text: str, longest: int = LONGEST_CELL) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _marked(name: str, origins: str) -> str:
    return clipped(name) + (f" {DOUBT}" if any(kind in origins for kind in UNCONFIRMED) else "")
