"""The options and the reply of every command that works out odds."""

from collections.abc import Callable
from typing import Any

import click

from enfilade.cli.options import exact_option, format_options, rules_options
from enfilade.cli.output import print_reply, save_chart
from enfilade.cli.progress import progress_shown
from enfilade.cli.saving import plot_options
from enfilade.inputs.writing import Destination
from enfilade.questions.asking import odds
from enfilade.questions.question import Question
from enfilade.rulesets import Rules


def print_odds(
    question: Question, rules: Rules, exact: bool | None, plot: Destination | None, form: str
) -> None:
    with progress_shown():
        found = odds(question, rules, exact=exact)
    if plot:
        save_chart(found.report(), plot, found.chart())
    print_reply(form, found.report, lambda: found.as_json(in_full=bool(exact)))


def odds_options(command: Callable[..., None]) -> Callable[..., None]:
    return rules_options(exact_option(plot_options(format_options(command))))


@click.command()
@odds_options
def answer(**given: Any) -> None:
    print_odds(**given)
