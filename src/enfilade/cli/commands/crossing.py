from enfilade.cli.answers import answer
from enfilade.cli.questions import command_for
from enfilade.questions.lab.crossing import Crossing

command = command_for(Crossing, answer)
