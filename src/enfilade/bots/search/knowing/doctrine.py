"""How a side that must attack weighs things, and how one that can wait does.

The numbers are fitted to games against `scripted`. Neither set does well in the other's place.
"""

from typing import TypeVar

import numpy as np
from msgspec import Struct

from enfilade.bots.tactics.arrays import Numbers

Chance = TypeVar("Chance", float, Numbers)

HORIZON_INITIATIVES = 5  # How long a position is expected to last.
LESSER_VOLLEY_SHARE = 0.4  # A side fires its best volley until it fails, so others count for less.
_BEST_USEFUL_CHANCE = 0.6  # A surer volley soon runs out of targets, so its run is no longer.


class Doctrine(Struct, frozen=True, kw_only=True):
    """Every worth and cost in this bot is in enemy squads killed."""

    own_squad: float
    """The worth of one of its squads, while both sides can afford as many losses."""
    sparing: float
    """The power by which that grows as it can afford fewer than the enemy."""
    initiative: float
    """The worth of keeping it."""
    success: float
    """The worth of a volley's success. It takes two to kill, and the target may rally between."""
    threat: float
    """The share of the enemy's fire on a place that counts against staying there."""
    shots_faced: float
    """On a move. A stand that is hit stops, and faces the same firer again until he misses."""
    together: float
    """The worth of each stand that is with its platoon, even with no shot."""
    rallying: float
    """Multiplies the priority of a rally."""

    def volley_worth(self, chance: Chance) -> Chance:
        """What it is worth, over the horizon, to have a volley with this chance of success.

        It fires until it fails, so a platoon that fires as one does far more than its squads apart.
        """
        worth = HORIZON_INITIATIVES * self.success
        if isinstance(chance, float):
            return worth * chance / (1 - min(chance, _BEST_USEFUL_CHANCE))
        return np.asarray(worth * chance / (1 - chance.clip(max=_BEST_USEFUL_CHANCE)))


ATTACK = Doctrine(
    own_squad=0.7,
    sparing=0.5,
    initiative=0.25,
    success=0.35,
    threat=0.8,
    shots_faced=3.5,
    together=0.15,
    rallying=1.0,
)
DEFENCE = Doctrine(
    own_squad=0.45,
    sparing=1.0,
    initiative=0.43,
    success=0.12,
    threat=0.43,
    shots_faced=6.7,
    together=0.06,
    rallying=2.3,
)
