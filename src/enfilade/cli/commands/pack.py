from pathlib import Path

import click

from enfilade.cli.options import json_option, rules_options
from enfilade.cli.output import print_json, warn_of_slips
from enfilade.cli.saving import check_unused
from enfilade.inputs.errors import InputError
from enfilade.inputs.files import unwritable, write_text
from enfilade.rulesets import Rules
from enfilade.scenario import load_scenario, rules_for


@click.command("pack")
@click.argument("source", metavar="SCENARIO")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Where to write it. Default: a new folder named after the scenario.",
)
@click.option("--force", is_flag=True, help="Replace a pack that is there.")
@rules_options
@json_option
def command(source: str, out: Path | None, force: bool, rules: Rules, as_json: bool) -> None:
    """Write a brief for each side and the umpire, to print and take to the club.

    Each has the map, forces with tick boxes, victory terms and the quick reference. Neither
    side's holds the other's secrets.

    \b
      enfilade pack company-attack --out saturday
      enfilade pack mine.toml --rules balagan
    """
    from enfilade.reports.pack import READERS, brief

    scenario = load_scenario(source, rules)
    folder = out or Path(f"{scenario.name.replace(':', '-')}-pack")
    files = {reader: folder / f"{reader}.html" for reader in READERS}
    for file in files.values():
        check_unused(file, force)
    warn_of_slips(rules_for(scenario, rules))
    pages = {file: brief(scenario, rules, reader) for reader, file in files.items()}
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise InputError("this is a file. Give a folder to --out.", place=str(folder)) from None
    except OSError as error:
        raise unwritable(folder, error) from None
    for file, page in pages.items():
        write_text(file, page)
    if as_json:
        print_json({"files": {reader: str(file) for reader, file in files.items()}})
    else:
        click.echo("\n".join(f"Wrote {file}." for file in pages))
        click.echo("Open each in a browser, and print it on A4 or Letter at 100%.")
