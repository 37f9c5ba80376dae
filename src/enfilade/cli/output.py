"""Prints replies in the form asked for."""

import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import click
import msgspec

from enfilade.questions.sheet import Chart, Sheet
from enfilade.rulesets import Rules

_NARROWEST = 40


def print_reply(
    form: str, sheet: Callable[[], Sheet], as_json: Callable[[], Mapping[str, Any]]
) -> None:
    """Print a reply that has JSON of its own."""
    if form == "json":
        print_json(as_json())
    else:
        print_sheet(sheet(), form)


def print_sheet(sheet: Sheet, form: str = "text") -> None:
    # Imported here so that each form pays only for its own writer.
    if form == "json":
        print_json(sheet.as_json())
    elif form == "text":
        from enfilade.reports.sheets.terminal import as_text

        click.echo(as_text(sheet, max(shutil.get_terminal_size().columns, _NARROWEST)))
    else:
        from enfilade.reports.sheets.text_files import as_csv, as_markdown

        click.echo(as_csv(sheet) if form == "csv" else as_markdown(sheet), nl=False)


def save_chart(sheet: Sheet, path: Path, chart: Chart | None = None) -> None:
    """Draw a sheet's first chart, or this one. It travels alone, so it says what it rests on."""
    from enfilade.reports.sheets import charts

    caption = [f"Rules: {sheet.rules}."] if sheet.rules else []
    caption += ["Rests on unconfirmed figures."] if sheet.unconfirmed else []
    charts.save(chart or sheet.charts[0], path, " ".join(caption))
    click.echo(f"Drew {path}.", err=True)


def warn_of_slips(rules: Rules) -> None:
    """For commands whose reply has no notes in which to say it."""
    for warning in rules.catalogues.warnings:
        click.echo(f"Warning: {warning}", err=True)


def print_json(data: Mapping[str, Any]) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(data)).decode())
