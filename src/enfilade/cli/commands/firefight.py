from enfilade.cli.answers import answer
from enfilade.cli.questions import command_for
from enfilade.questions.lab.firefight import Firefight

command = command_for(Firefight, answer)
