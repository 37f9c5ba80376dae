import shlex
from typing import cast

import click

from enfilade.cli.options import format_options, rules_options
from enfilade.cli.output import print_reply, save_chart
from enfilade.cli.questions import command_for
from enfilade.cli.saving import plot_options
from enfilade.inputs.errors import InputError, found_in
from enfilade.inputs.names import choose
from enfilade.inputs.writing import Destination
from enfilade.questions.catalogue import PROCEDURES
from enfilade.questions.lab.fit import Fit, fit
from enfilade.questions.question import Question
from enfilade.rulesets import Rules


@click.command()
@click.option("--like", metavar='"QUESTION FACTS"', help='A rule to match: "minefield --vehicle".')
@rules_options
@plot_options
@format_options
def _fit(
    question: Fit, like: str | None, rules: Rules, plot: Destination | None, form: str
) -> None:
    found = fit(question, rules, like=_question_in(like) if like else None)
    if plot:
        save_chart(found.report(), plot)
    print_reply(form, found.report, found.as_json)


def _question_in(text: str) -> Question:
    """Read a question with the options that `odds` gives it."""
    with found_in("--like"):
        try:
            name, *facts = shlex.split(text) or [""]
            kind = PROCEDURES[choose(name, PROCEDURES, "question")]
            reader = command_for(kind, click.Command(name, callback=lambda question: question))
            return cast(Question, reader.invoke(reader.make_context(name, facts)))
        except (ValueError, click.UsageError) as error:
            raise InputError(f'{error} Write it as "minefield --vehicle".') from None


command = command_for(Fit, _fit, "fit")
