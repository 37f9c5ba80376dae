"""Every question, by its command. The command line and the web app are built from these."""

from enfilade.questions.crossfire.anti_tank import AntiTank
from enfilade.questions.crossfire.bogging import Bog, Unbog
from enfilade.questions.crossfire.close_combat import CloseCombat
from enfilade.questions.crossfire.fire import Barrage, Fire, Smoke
from enfilade.questions.crossfire.minefield import Minefield
from enfilade.questions.crossfire.rally import Rally
from enfilade.questions.engineering import rolls
from enfilade.questions.engineering.breach import Breach
from enfilade.questions.lab.crossing import Crossing
from enfilade.questions.lab.duel import Duel
from enfilade.questions.lab.firefight import Firefight
from enfilade.questions.question import Procedure, Question

_CROSSFIRE = (Fire, Barrage, Smoke, CloseCombat, Rally, AntiTank, Minefield, Bog, Unbog)

PROCEDURES: dict[str, type[Procedure]] = {
    kind.command: kind for kind in (*_CROSSFIRE, *rolls.PROCEDURES)
}
"""Single rules, which can be rolled as well as worked out."""

ENGAGEMENTS: dict[str, type[Question]] = {
    kind.command: kind for kind in (Crossing, Duel, Firefight, Breach)
}
"""Many actions, followed to the end."""

QUESTIONS: dict[str, type[Question]] = {**PROCEDURES, **ENGAGEMENTS}
