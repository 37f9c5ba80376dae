"""Exact odds and dice rulings for the WW2 wargame Crossfire, under any house rules.

>>> from enfilade import Minefield, odds
>>> odds(Minefield(vehicle=True), rules="balagan").or_worse("suppress")
Fraction(11, 27)
"""

from enfilade.inputs.errors import IllegalActionError, InputError
from enfilade.questions.answer import Answer
from enfilade.questions.asking import odds
from enfilade.questions.crossfire.anti_tank import AntiTank
from enfilade.questions.crossfire.bogging import Bog, Unbog
from enfilade.questions.crossfire.close_combat import CloseCombat
from enfilade.questions.crossfire.fire import Barrage, Fire, Smoke
from enfilade.questions.crossfire.minefield import Minefield
from enfilade.questions.crossfire.rally import Rally
from enfilade.questions.engineering.breach import Breach
from enfilade.questions.lab.compare import compare
from enfilade.questions.lab.crossing import Crossing
from enfilade.questions.lab.duel import Duel
from enfilade.questions.lab.firefight import Firefight
from enfilade.questions.lab.fit import Fit, fit
from enfilade.questions.rolling import Roll, roll
from enfilade.rulesets import Rules, load_rules

__all__ = [
    "Answer",
    "AntiTank",
    "Barrage",
    "Bog",
    "Breach",
    "CloseCombat",
    "Crossing",
    "Duel",
    "Fire",
    "Firefight",
    "Fit",
    "IllegalActionError",
    "InputError",
    "Minefield",
    "Rally",
    "Roll",
    "Rules",
    "Smoke",
    "Unbog",
    "compare",
    "fit",
    "load_rules",
    "odds",
    "roll",
]
