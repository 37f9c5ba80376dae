"""Reports as Markdown and as CSV. Players' text stays text in both."""

import csv
import io
import re

from enfilade.questions.report import Cell, Column, DataTable, Report

BYTE_ORDER_MARK = "\ufeff"
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?%?")
_FORMULA_OR_DATE = re.compile(r"\s*([=+@-]|[0-9]+([/-][0-9]+){1,2}$)")
_MARKUP = re.compile(r"[\\`*\[\]|&~]|<(?![0-9])|(?<!\w)_|_(?!\w)|^[#+-](?!\d)|^>(?![\d.]+%$)")
_LIST_NUMBER = re.compile(r"^[0-9]+(?=[.)](?:\s|$))")


def as_markdown(report: Report) -> str:
    blocks = [f"## {markdown_text(report.title)}"]
    blocks += [f"Rules: {markdown_text(report.rules)}"] if report.rules else []
    blocks += map(markdown_text, report.working)
    for table in report.tables:
        blocks += [f"### {markdown_text(table.title)}"] if table.title else []
        blocks.append(markdown_table(table))
    blocks += map(markdown_text, (*report.findings, *report.notes))
    return "\n\n".join(blocks) + "\n"


def as_csv(report: Report) -> str:
    """The tables, a blank row between them, then any notes and working. Chances run from 0 to 1.

    It starts with the byte order mark, without which Excel on Windows misreads UTF-8.
    """
    blocks: list[list[list[str]]] = []
    for table in report.tables:
        columns, rows = table.without("bar")
        title = [[_inert(table.title)]] if table.title and len(report.tables) > 1 else []
        body = [list(map(_csv_cell, row, columns)) for row in rows]
        blocks.append([*title, [_inert(column.heading) for column in columns], *body])
    if lines := [*report.findings, *report.notes, *report.working]:
        blocks.append([[_inert(line)] for line in lines])
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [row for each in blocks for row in ([], *each)][1:]
    )
    return BYTE_ORDER_MARK + text.getvalue()


def markdown_table(table: DataTable) -> str:
    columns, rows = table.without("bar")
    lines = [
        [markdown_text(column.heading) for column in columns],
        ["---" if column.kind == "text" else "---:" for column in columns],
        *(map(markdown_text, map(Column.text, columns, row)) for row in rows),
    ]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def markdown_text(text: str) -> str:
    """Without its indent, which would make code of it."""
    return _LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", text.lstrip()))


def _csv_cell(cell: Cell, column: Column) -> str:
    if cell is None or isinstance(cell, str):
        return _inert(cell or "")
    if column.kind == "fraction":
        return column.text(cell).replace("/", " in ")  # Spreadsheets take 8/27 for a date.
    return f"{float(cell):.12g}"


def _inert(text: str) -> str:
    """A number as it is, and other text so that a spreadsheet takes it for no formula or date."""
    return f"'{text}" if _FORMULA_OR_DATE.match(text) and not _NUMBER.fullmatch(text) else text
