"""Sheets as text for a terminal, with Rich."""

from rich import box
from rich.bar import Bar
from rich.console import Console, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from enfilade.questions.sheet import Cell, Column, Sheet, Table

BAR_WIDTH = 20


def console() -> Console:
    """A console that takes players' text as it is, never as markup."""
    return Console(markup=False, emoji=False, highlight=False)


def show(sheet: Sheet, out: Console) -> None:
    rules = (f"  Rules: {sheet.rules}", "dim") if sheet.rules else ""
    out.print(Text.assemble((sheet.title, "bold"), rules))
    for line in sheet.working:
        out.print(line)
    for table in sheet.tables:
        out.print()
        if table.title:
            out.print(table.title, style="bold")
        out.print(_drawn(table))
    for lines, style in ((sheet.findings, "bold"), (sheet.notes, "yellow")):
        if lines:
            out.print()
            out.print("\n".join(lines), style=style)


def _drawn(table: Table) -> RichTable:
    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    rows = [*table.rows, *table.footer]
    shown = [
        (n, column)
        for n, column in enumerate(table.columns)
        if column.kind != "fraction" or any(column.text(row[n]) for row in rows)
    ]
    for _, column in shown:
        # Folding, unlike Rich's ellipsis, loses nothing in a narrow window.
        justify = "left" if column.kind in ("text", "bar") else "right"
        drawn.add_column(column.heading, justify=justify, overflow="fold")  # type: ignore[arg-type]
    for number, row in enumerate(rows):
        if number == len(table.rows):
            drawn.add_row()
        drawn.add_row(*(_cell(row[n], column) for n, column in shown))
    return drawn


def _cell(cell: Cell, column: Column) -> RenderableType:
    if column.kind == "bar" and not isinstance(cell, str):
        return Bar(1, 0, float(cell or 0), width=BAR_WIDTH, color="cyan")
    return Text(column.text(cell))
