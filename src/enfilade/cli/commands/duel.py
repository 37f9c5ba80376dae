from enfilade.cli.answers import answer
from enfilade.cli.questions import command_for
from enfilade.questions.lab.duel import Duel

command = command_for(Duel, answer)
