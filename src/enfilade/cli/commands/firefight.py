from enfilade.cli.answers import answering
from enfilade.cli.questions import command_for
from enfilade.questions.lab.firefight import Firefight

command = command_for(Firefight, answering)
