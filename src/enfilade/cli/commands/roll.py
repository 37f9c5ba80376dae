import click

from enfilade.chance import AskedDice
from enfilade.cli.groups import Menu
from enfilade.cli.options import format_options, rules_options
from enfilade.cli.output import print_reply
from enfilade.cli.questions import command_for
from enfilade.cli.real_dice import ask_for_faces
from enfilade.inputs.errors import InputError
from enfilade.questions.catalogue import PROCEDURES
from enfilade.questions.question import Procedure
from enfilade.questions.rolling import roll
from enfilade.rulesets import Rules


@click.command()
@click.option("--seed", type=click.IntRange(0, 10**15), metavar="N", help="Repeat a roll.")
@click.option(
    "--faces", multiple=True, metavar="5,6,2", help="Real dice, in the order that they fall."
)
@click.option("--ask", is_flag=True, help="Ask for real dice, throw by throw.")
@rules_options
@format_options
def _roll(
    question: Procedure,
    rules: Rules,
    seed: int | None,
    faces: tuple[str, ...],
    ask: bool,
    form: str,
) -> None:
    if ask and faces:
        raise InputError("give --faces or --ask, not both.")
    given = " ".join(faces) if faces else None
    dice = AskedDice(ask_for_faces) if ask else given
    rolled = roll(question, rules, seed=seed, faces=dice)
    print_reply(form, rolled.report, rolled.as_json)


command = Menu(
    "roll",
    help="Roll for one procedure, or rule on real dice.",
    names=PROCEDURES,
    build=lambda name: command_for(PROCEDURES[name], _roll),
    kind="question",
    subcommand_metavar="QUESTION [FACTS]...",
)
