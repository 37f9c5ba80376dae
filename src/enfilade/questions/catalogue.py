"""Every question, by its command. The command line and the web app are built from these."""

from enfilade.questions import battlefront
from enfilade.questions.anti_tank import AntiTank
from enfilade.questions.bogging import Bog, Unbog
from enfilade.questions.breach import Breach
from enfilade.questions.close_combat import CloseCombat
from enfilade.questions.crossing import Crossing
from enfilade.questions.duel import Duel
from enfilade.questions.fire import Barrage, Fire, Smoke
from enfilade.questions.firefight import Firefight
from enfilade.questions.minefield import Minefield
from enfilade.questions.question import Procedure, Question
from enfilade.questions.rally import Rally

_CROSSFIRE = (Fire, Barrage, Smoke, CloseCombat, Rally, AntiTank, Minefield, Bog, Unbog)

PROCEDURES: dict[str, type[Procedure]] = {
    kind.command: kind for kind in (*_CROSSFIRE, *battlefront.PROCEDURES)
}
"""Single rules, which can be rolled as well as worked out."""

ENGAGEMENTS: dict[str, type[Question]] = {
    kind.command: kind for kind in (Crossing, Duel, Firefight, Breach)
}
"""Many actions, followed to the end."""

QUESTIONS: dict[str, type[Question]] = {**PROCEDURES, **ENGAGEMENTS}
