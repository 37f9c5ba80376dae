from enfilade.cli.answers import answering
from enfilade.cli.groups import Menu
from enfilade.cli.questions import command_for
from enfilade.questions.catalogue import PROCEDURES

command = Menu(
    "odds",
    help="The exact odds of one procedure.",
    names=PROCEDURES,
    build=lambda name: command_for(PROCEDURES[name], answering),
    kind="question",
    subcommand_metavar="QUESTION [FACTS]...",
)
