"""Sends a document to standard output, or to a file that is never replaced by surprise."""

from collections.abc import Callable
from pathlib import Path

import click

from enfilade.cli.output import print_json
from enfilade.inputs.errors import InputError, found_in


def out_options(command: Callable[..., None]) -> Callable[..., None]:
    out = click.option(
        "--out", type=click.Path(path_type=Path), metavar="FILE", help="Write it to this file."
    )
    force = click.option("--force", is_flag=True, help="Replace the file if it exists.")
    return out(force(command))


def deliver(text: str, key: str, out: Path | None, force: bool, form: str) -> None:
    """Print the text, under `key` if the form is JSON; or save it, and say where."""
    if out is not None:
        with found_in(str(out)):
            _save(text, out, force)
    if form == "json":
        print_json({key: text} if out is None else {"file": str(out)})
    else:
        click.echo(text if out is None else f"Wrote {out}.\n", nl=False)


def _save(text: str, path: Path, force: bool) -> None:
    try:
        with path.open("w" if force else "x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError("this exists already. Choose another name, or add --force.") from None
    except (OSError, ValueError) as error:
        raise InputError(f"this cannot be written: {getattr(error, 'strerror', error)}.") from None
