import click

from enfilade.cli.answers import odds_options
from enfilade.cli.groups import Menu
from enfilade.cli.output import print_reply, save_chart
from enfilade.cli.plans import reading_plan_files
from enfilade.cli.progress import progress_shown
from enfilade.cli.questions import command_for
from enfilade.inputs.errors import InputError
from enfilade.inputs.writing import Destination
from enfilade.questions.catalogue import QUESTIONS
from enfilade.questions.lab.compare import compare
from enfilade.questions.question import Question
from enfilade.rulesets import Rules


@click.command()
@click.option(
    "--against",
    multiple=True,
    metavar="NAME|FILE|KEY=VALUE",
    help='A rule set or a change to compare with. Repeats. Join several with " + ".',
)
@click.option(
    "--vary",
    "--sweep",
    multiple=True,
    metavar="KEY=VALUES",
    help="Sweep a setting or fact: minefield.dice=3..6, quality=green,veteran.",
)
@odds_options
def _compare(
    question: Question,
    against: tuple[str, ...],
    vary: tuple[str, ...],
    rules: Rules,
    exact: bool | None,
    plot: Destination | None,
    form: str,
) -> None:
    if len(vary) > 1:
        raise InputError("sweep one thing at a time. Use --against for the other.", ("vary",))
    with progress_shown():
        found = compare(question, rules, against, *vary, exact=exact)
    if plot:
        save_chart(found.report(), plot)
    print_reply(form, found.report, lambda: found.as_json(in_full=bool(exact)))


command = Menu(
    "compare",
    help="Set any question's odds side by side under different rules or values.",
    epilog="Try: enfilade compare minefield --vehicle --against balagan",
    names=QUESTIONS,
    build=lambda name: reading_plan_files(command_for(QUESTIONS[name], _compare)),
    kind="question",
    subcommand_metavar="QUESTION [FACTS]...",
)
