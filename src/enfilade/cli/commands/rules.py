import os
from contextlib import suppress
from pathlib import Path

import click

from enfilade.cli.groups import Menu
from enfilade.cli.options import format_options, rules_from, rules_options
from enfilade.cli.output import print_reply, print_report
from enfilade.cli.saving import force_option
from enfilade.cli.terminal import say
from enfilade.inputs.writing import claim
from enfilade.questions.reference import rule_sets
from enfilade.reports.house_rules import starter_file
from enfilade.rulesets import Rules

command = Menu("rules", help="List, show, check and compare rule sets, or start your own.")


@command.command("list")
@format_options
def list_sets(form: str) -> None:
    """List the shipped rule sets."""
    print_report(rule_sets.shipped(), form)


@command.command()
@click.argument("names", nargs=-1, metavar="[NAME|FILE]...")
@click.option("--key", default="", metavar="KEY", help="Only this table or setting.")
@click.option("--all", "everything", is_flag=True, help="Also what the set leaves unchanged.")
@rules_options
@format_options
def show(names: tuple[str, ...], key: str, everything: bool, rules: Rules, form: str) -> None:
    """Show a rule set's values and where each comes from."""
    rules = rules.plus(*names)
    settings = rule_sets.settings_under(rules, key)
    if names and not (key or everything):
        layers = (*rules.chosen[-len(names) :], *rules.overrides)
        keys = {key for layer in layers for key in rules.keys_of(layer)}
        settings = [setting for setting in settings if setting.key in keys]
    print_reply(
        form,
        lambda: rule_sets.contents(rules, settings),
        lambda: rule_sets.contents_json(rules, settings),
    )


@command.command()
@click.argument("names", nargs=-1, required=True, metavar="NAME|FILE...")
@rules_options
@format_options
def check(names: tuple[str, ...], rules: Rules, form: str) -> None:
    """Check a house rule file for mistakes, and for names that look misspelt.

    A mistake gives exit status 2, and warnings do not.
    """
    rules = rules.plus(*names)
    print_reply(form, lambda: rule_sets.review(rules), lambda: rule_sets.review_json(rules))


@command.command()
@click.argument("first", metavar="NAME|FILE")
@click.argument("second", required=False, metavar="[NAME|FILE]")
@format_options
def diff(first: str, second: str | None, form: str) -> None:
    """Show how two rule sets differ, or one from the standard rules."""
    sides = (first, second) if second else ("standard", first)
    print_report(rule_sets.differences(*(rules_from([side]) for side in sides)), form)


@command.command()
@click.argument("file", type=click.Path(path_type=Path), default="house.toml")
@click.option("--extends", multiple=True, metavar="NAME|FILE", help="Start from this. Repeats.")
@force_option
def new(file: Path, extends: tuple[str, ...], force: bool) -> None:
    """Start a house rule file, with every setting explained."""
    if not file.suffix and file.name not in ("", ".."):
        file = Path(f"{file}.toml")
    rules = rules_from(extends or ["standard"])
    parents = [_seen_from(file, layer.path) if layer.path else layer.name for layer in rules.chosen]
    claim(file, force).write(starter_file(rules, parents))
    say(f'Wrote {file}. Edit it, then add --rules "{file}" to any command.')


def _seen_from(file: Path, other: Path) -> str:
    """The path for a file's `extends`, which starts from its real folder, past any links."""
    with suppress(ValueError):  # On Windows, no relative path leads to another drive.
        other = Path(os.path.relpath(other, Path(os.path.realpath(file)).parent))
    return other.as_posix()
