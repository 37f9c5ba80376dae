"""The boxes that a quick reference is made of. Their odds come from the procedures themselves."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import zip_longest
from math import ceil
from operator import attrgetter
from typing import Protocol, get_args

from markupsafe import Markup
from msgspec import Struct

from enfilade.chance import Chance, Dice, odds
from enfilade.crossfire.antitank.armoury import ByFacing
from enfilade.crossfire.initiative import Initiative
from enfilade.crossfire.terms import Facing
from enfilade.inputs.names import by_every_name, match
from enfilade.questions.question import Procedure
from enfilade.questions.report import Column, DataTable
from enfilade.reports.quick_reference.pen import SPACE, Pen
from enfilade.rulesets import Settings

LETTERS_TO_A_LINE = 66
"""At the largest type."""
_NAMES = {"gun": "weapons", "range_table": "anti_tank.ranged.tables"}
"""The fields that name an entry of another catalogue."""


class Panel(Struct, frozen=True):
    title: str
    parts: Sequence[str | DataTable]

    def height(self, scale: float = 1) -> float:
        """Roughly, in lines of the largest type, when it is set in type of this `scale`."""
        return scale * (2 + sum(_lines(part, LETTERS_TO_A_LINE / scale) for part in self.parts))


Maker = Callable[[Pen], Panel]


def _lines(part: str | DataTable, letters: float) -> float:
    if isinstance(part, str):
        return ceil(_length(part) / letters) + 0.4 * bool(part)
    # The first column has the room that the others leave, and its names wrap.
    lengths = [[_length(cell) if isinstance(cell, str) else 5 for cell in row] for row in part.rows]
    others = sum(max(column) + 3 for column in list(zip_longest(*lengths, fillvalue=0))[1:])
    room = max(letters - others, 10)
    return 1.2 + sum(ceil(row[0] / room) + 0.12 for row in lengths)


def _length(text: str) -> int:
    return len(text.striptags() if isinstance(text, Markup) else text)


def paragraph(*sentences: str) -> Markup:
    return SPACE.join(filter(None, sentences))


def working(pen: Pen, question: Procedure) -> Markup:
    return pen.working(lambda settings: question.set_up(settings).working)


def chances(settings: Settings, question: Procedure) -> dict[str, Chance]:
    """By the outcomes' labels."""
    found = question.set_up(settings).solve().outcomes
    return {outcome.label: chance for outcome, chance in found.items()}


def odds_table(settings: Settings, heading: str, questions: Mapping[str, Procedure]) -> DataTable:
    """A row for each question, and a column for each outcome."""
    answers = {name: chances(settings, question) for name, question in questions.items()}
    labels = max(answers.values(), key=len)
    rows = [[name, *(answer.get(label) for label in labels)] for name, answer in answers.items()]
    return DataTable("", [Column(heading), *(Column(label, "chance") for label in labels)], rows)


class _Ruled(Hashable, Protocol):
    @property
    def initiative(self) -> Initiative: ...


def initiative_losses(*rules: Callable[[Dice], _Ruled]) -> list[str]:
    """Each reason for which any of these procedures can lose the initiative."""
    results = (result.initiative for rule in rules for result in odds(rule))
    return list(dict.fromkeys(each.why for each in results if not each.kept))


def catalogue(pen: Pen, name: str, headings: Mapping[str, str]) -> DataTable:
    """Some figures of every entry of a catalogue, under these headings."""
    rows = [
        [entry, *(figure(pen, name, entry, field) for field in headings)]
        for entry in getattr(pen.settings, name)
    ]
    columns = [Column(words, "text" if f in _NAMES else "number") for f, words in headings.items()]
    return DataTable("", [Column(""), *columns], rows)


def figure(pen: Pen, catalogue: str, entry: str, field: str) -> Markup:
    key, value = (catalogue, entry, field), getattr(getattr(pen.settings, catalogue)[entry], field)
    if isinstance(value, ByFacing):
        return pen.marked(str(value), *((*key, face) for face in get_args(Facing)))
    if field in _NAMES and value:
        entries = by_every_name(attrgetter(_NAMES[field])(pen.settings))
        value = entries[found].name if (found := match(value, entries)) else value
    text = "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
    return pen.marked(text, key)


def entries_with(pen: Pen, label: str, catalogue: str, field: str, wanted: object = True) -> Markup:
    """The entries with some trait, as in "Blocks sight: Woods; Hill." """
    having, lacking = [], []
    for name, entry in getattr(pen.settings, catalogue).items():
        key = (catalogue, name, field)
        if getattr(entry, field) == wanted:
            having.append(pen.marked(name, key))
        elif pen.rules.is_changed(key):
            lacking.append(pen.marked(f"not {name}", key))
    return labelled_list(label, having + lacking)


def labelled_list(label: str, names: Iterable[str]) -> Markup:
    names = list(names)
    between = "; " if any("," in name for name in names) else ", "
    return (
        Markup("<b>{}:</b> {}.").format(label, Markup(between).join(names)) if names else Markup()
    )
