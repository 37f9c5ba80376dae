"""Exact odds and dice rulings for the WW2 wargame Crossfire, under any house rules.

>>> from enfilade import Minefield, odds
>>> odds(Minefield(vehicle=True), rules="balagan").or_worse("suppress")
Fraction(11, 27)
"""

from enfilade.inputs.errors import IllegalActionError, InputError
from enfilade.questions.answer import Answer
from enfilade.questions.anti_tank import AntiTank
from enfilade.questions.asking import odds
from enfilade.questions.bogging import Bog, Unbog
from enfilade.questions.close_combat import CloseCombat
from enfilade.questions.fire import Barrage, Fire, Smoke
from enfilade.questions.minefield import Minefield
from enfilade.questions.rally import Rally
from enfilade.questions.rolling import Roll, roll
from enfilade.rulesets import Rules, load_rules

__all__ = [
    "Answer",
    "AntiTank",
    "Barrage",
    "Bog",
    "CloseCombat",
    "Fire",
    "IllegalActionError",
    "InputError",
    "Minefield",
    "Rally",
    "Roll",
    "Rules",
    "Smoke",
    "Unbog",
    "load_rules",
    "odds",
    "roll",
]
