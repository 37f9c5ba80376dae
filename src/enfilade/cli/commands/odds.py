from enfilade.cli.answers import answer
from enfilade.cli.groups import Menu
from enfilade.cli.plans import reading_plan_files
from enfilade.cli.questions import command_for
from enfilade.questions.catalogue import QUESTIONS

command = Menu(
    "odds",
    help="The exact odds of a procedure, or of a longer question.",
    names=QUESTIONS,
    build=lambda name: reading_plan_files(command_for(QUESTIONS[name], answer)),
    kind="question",
    subcommand_metavar="QUESTION [FACTS]...",
)
