"""Sends a document to standard output, or to a file that is never replaced by surprise."""

import os
from collections.abc import Callable
from pathlib import Path

import click

from enfilade.cli.output import print_json
from enfilade.inputs.errors import InputError
from enfilade.inputs.files import write_text

force_option = click.option("--force", is_flag=True, help="Replace the file if it exists.")


def out_options(command: Callable[..., None]) -> Callable[..., None]:
    out = click.option(
        "--out", type=click.Path(path_type=Path), metavar="FILE", help="Write it to this file."
    )
    return out(force_option(command))


def check_unused(path: Path, force: bool, or_else: str = "") -> None:
    if os.path.lexists(path) and not force:
        problem = f"this exists already. Choose another name, or add --force. {or_else}".strip()
        raise InputError(problem, place=str(path))


def deliver(text: str, key: str, out: Path | None, force: bool, form: str) -> None:
    """Print the text, under `key` if the form is JSON; or save it, and say where."""
    if out is not None:
        check_unused(out, force)
        write_text(out, text)
    if form == "json":
        print_json({key: text} if out is None else {"file": str(out)})
    else:
        click.echo(text if out is None else f"Wrote {out}.\n", nl=False)
