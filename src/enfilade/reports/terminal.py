"""Sheets as text for a terminal, with Rich."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich import box
from rich.bar import Bar
from rich.console import Console, JustifyMethod, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from enfilade.questions.sheet import Cell, Column, Sheet, Table

BAR_WIDTH = 20
_GAP = 2
_NARROWEST = {"text": 24, "bar": 8}
"""Columns of these kinds can be squeezed. Figures never are."""


class _Strip(NamedTuple):
    """A column with its cells."""

    column: Column
    cells: Sequence[Cell]

    @property
    def widest_cell(self) -> int:
        if self.column.kind == "bar":
            return BAR_WIDTH
        return max((len(self.column.text(cell)) for cell in self.cells), default=0)

    @property
    def least_width(self) -> int:
        words = map(len, self.column.heading.split())
        return max([min(self.widest_cell, _NARROWEST.get(self.column.kind, 99)), *words, 1])

    def width(self, room: int) -> int:
        """Its width if headings are wrapped to `room`."""
        return max(self.least_width, self.widest_cell, min(len(self.column.heading), room))


def show(sheet: Sheet) -> None:
    # Players' text is taken as it is, never as markup.
    out = Console(markup=False, emoji=False, highlight=False)
    rules = (f"  Rules: {sheet.rules}", "dim") if sheet.rules else ""
    out.print(Text.assemble((sheet.title, "bold"), rules))
    _print_lines(out, sheet.working)
    for table in sheet.tables:
        for number, part in enumerate(_parts(table, out.width)):
            out.print()
            if table.title and not number:
                out.print(table.title, style="bold")
            out.print(_drawn(part, len(table.rows), out.width))
    for lines, style in ((sheet.findings, "bold"), (sheet.notes, "yellow")):
        if lines:
            out.print()
            _print_lines(out, lines, style)


def _print_lines(out: Console, lines: Sequence[str], style: str = "") -> None:
    for line in lines:
        hanging = " " * (len(line) - len(line.lstrip()) + _GAP)
        # A key such as vehicles.pz-iv.arm must stay in one piece, to be copied.
        wrapped = textwrap.fill(line, out.width, subsequent_indent=hanging, break_on_hyphens=False)
        out.print(wrapped, style=style)


def _parts(table: Table, width: int) -> Iterator[list[_Strip]]:
    """The table, or as many tables as it takes to fit, each with the first column."""
    rows = [*table.rows, *table.footer]
    strips = [_Strip(column, [row[n] for row in rows]) for n, column in enumerate(table.columns)]
    first, *others = (each for each in strips if each.column.kind != "fraction" or each.widest_cell)
    part = [first]
    for strip in others:
        if len(part) > 1 and _width([each.least_width for each in (*part, strip)]) > width:
            yield part
            part = [first]
        part.append(strip)
    yield part


def _width(widths: Sequence[int]) -> int:
    return sum(widths) + _GAP * (len(widths) - 1)


def _drawn(strips: Sequence[_Strip], footer_from: int, width: int) -> RichTable:
    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    room = next(
        (n for n in range(width, 0, -1) if _width([s.width(n) for s in strips]) <= width), 0
    )
    for strip in strips:
        heading, figures = strip.column.heading, strip.column.kind not in _NARROWEST
        if figures:
            heading = textwrap.fill(heading, strip.width(room), break_on_hyphens=False)
        justify: JustifyMethod = "right" if figures else "left"
        # Folding, unlike Rich's ellipsis, loses nothing in a narrow window.
        drawn.add_column(heading, justify=justify, overflow="fold", no_wrap=figures)
    for number in range(len(strips[0].cells)):
        if number == footer_from:
            drawn.add_row()
        drawn.add_row(*(_cell(strip.cells[number], strip.column) for strip in strips))
    return drawn


def _cell(cell: Cell, column: Column) -> RenderableType:
    if column.kind == "bar" and not isinstance(cell, str):
        return Bar(1, 0, float(cell or 0), width=BAR_WIDTH, color="cyan")
    return Text(column.text(cell))
