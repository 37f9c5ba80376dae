"""What there is to show, in a form that the terminal, files and the web app can all draw."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct

from enfilade.chance import Chance
from enfilade.inputs.words import percent, signed

Cell = str | int | float | Fraction | None
Kind = Literal["text", "number", "signed", "chance", "bar", "fraction", "difference"]
"""How a column's cells are shown. The last four all take chances."""

_LONGEST_SHOWN = 10**5
_LONGEST_GIVEN = 10**1000


class Column(Struct, frozen=True):
    heading: str
    kind: Kind = "text"

    def text(self, cell: Cell) -> str:
        """A cell as people read it. Bars are for each writer to draw."""
        if cell is None or isinstance(cell, str):
            return cell or ""
        match self.kind:
            case "chance":
                return percent(cell)
            case "fraction":
                short = isinstance(cell, Fraction) and 1 < cell.denominator < _LONGEST_SHOWN
                return str(cell) if short else ""
            case "difference":
                size = f"{abs(float(cell)) * 100:.1f}"
                size = "<0.1" if size == "0.0" else size
                return f"{'+' if cell > 0 else '-'}{size}" if cell else "same"
            case "signed":
                return signed(int(cell))
        return f"{cell:,}" if isinstance(cell, int) else f"{float(cell):,.2f}"


class DataTable(Struct, frozen=True):
    """`footer` has rows of another sort, such as the initiative under the outcomes."""

    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    footer: Sequence[Sequence[Cell]] = ()

    def without(self, *kinds: Kind) -> tuple[list[Column], list[list[Cell]]]:
        """Its columns and all its rows, less the columns of these kinds."""
        kept = [n for n, column in enumerate(self.columns) if column.kind not in kinds]
        rows = [[row[n] for n in kept] for row in (*self.rows, *self.footer)]
        return [self.columns[n] for n in kept], rows

    def as_json(self) -> dict[str, Any]:
        columns, rows = self.without("bar", "fraction")
        return {
            "title": self.title,
            "columns": [column.heading for column in columns],
            "rows": [list(map(_cell_json, row, columns)) for row in rows],
        }


class Chart(Struct, frozen=True, kw_only=True):
    """Chances to plot. Each series has one for each point. A grid has one row for each series."""

    kind: Literal["bars", "lines", "grid"]
    title: str
    x_label: str = ""
    y_label: str = "Chance"
    points: Sequence[str]
    series: Mapping[str, Sequence[float | None]]

    @classmethod
    def of(
        cls, table: DataTable, kind: Literal["bars", "lines", "grid"], title: str = ""
    ) -> "Chart":
        """A table's chances against its first column."""
        labels = [table.columns[0].text(row[0]) for row in table.rows]
        kept = {n: each.heading for n, each in enumerate(table.columns) if each.kind == "chance"}
        rows = [
            [None if row[n] is None else float(row[n] or 0) for n in kept] for row in table.rows
        ]
        title, headings = title or table.title, list(kept.values())
        if kind == "grid":
            return cls(
                kind=kind, title=title, points=headings, series=dict(zip(labels, rows, strict=True))
            )
        series = dict(zip(headings, zip(*rows, strict=True), strict=True))
        return cls(
            kind=kind, title=title, x_label=table.columns[0].heading, points=labels, series=series
        )


class Report(Struct, frozen=True, kw_only=True):
    """One reply, in the order that it is read."""

    title: str
    rules: str = ""
    working: Sequence[str] = ()
    tables: Sequence[DataTable] = ()
    findings: Sequence[str] = ()
    charts: Sequence[Chart] = ()
    notes: Sequence[str] = ()
    unconfirmed: Sequence[str] = ()
    """Keys for JSON. People read of them in the notes."""

    @property
    def words(self) -> list[str]:
        """Its lines and headings, and the first cell of each row."""
        words = [*self.working, *self.notes]
        for table in self.tables:
            words += [table.title, *(column.heading for column in table.columns)]
            words += [row[0] for row in table.rows if isinstance(row[0], str)]
        return words

    def as_json(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "rules": self.rules,
            "tables": [table.as_json() for table in self.tables],
            "unconfirmed": self.unconfirmed,
            "notes": [*self.findings, *self.notes],
        }


def chance_json(chance: Chance, in_full: bool = False) -> dict[str, Any]:
    """A chance as JSON has it. A fraction of over 1,000 digits is given only `in_full`."""
    exact = None
    if isinstance(chance, Fraction) and (in_full or chance.denominator < _LONGEST_GIVEN):
        # Python refuses to print a whole number of over 4,300 digits, but will print a Decimal.
        exact = f"{Decimal(chance.numerator):f}/{Decimal(chance.denominator):f}".removesuffix("/1")
    return {"p": float(chance), "exact": exact}


def _cell_json(cell: Cell, column: Column) -> Any:
    if isinstance(cell, Fraction | float):
        return chance_json(cell) if column.kind in ("chance", "difference") else float(cell)
    return cell
