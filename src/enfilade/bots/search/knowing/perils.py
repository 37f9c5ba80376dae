"""What reactive fire is likely to do to a stand on each leg."""

from collections.abc import Iterable
from math import log

import numpy as np
from msgspec import Struct

from enfilade.bots.search.knowing.ground import Numbers
from enfilade.bots.search.knowing.guesses import Belief
from enfilade.bots.search.knowing.legs import Exposure, Legs
from enfilade.bots.tactics import chances
from enfilade.chance.kernels import compiled
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Battle, Piece
from enfilade.game.events import Screen
from enfilade.table.spots import Spot

# The share of its worth that a stand loses by being missed, pinned, suppressed and killed.
_HURT_IN_COVER = (0, 0.06, 0.25, 1)
_HURT_IN_THE_OPEN = (0, 0.22, 0.5, 1)
_ANTI_TANK = 0.35
"""A rough chance that a gun stops a moving vehicle, whose facing is not yet known."""
_FOLLOWING = 0.65
"""How much of the fire is left for each later stand of a group, as firers become NO FIRE."""
_TRUST = 0.7
"""How far it believes its guesses. A real opponent is less predictable than they are."""


class Perils(Struct, frozen=True):
    """The share of its worth that a mover can expect to lose, and the hazard to the initiative."""

    harm: Numbers
    hazard: Numbers


class Suspicion:
    """The perils from hidden troops, which are kept for as long as the beliefs last."""

    def __init__(self, battle: Battle, beliefs: list[Belief]) -> None:
        self._battle, self.beliefs = battle, beliefs
        alike: dict[tuple[Spot, str, bool], Belief] = {}
        for unit, chance in beliefs:
            key = unit.spot, unit.piece.kind.name, unit.piece.weapon is None
            alike[key] = unit, _TRUST * chance + alike.get(key, (unit, 0))[1]
        self._enemies = list(alike.values())
        self._perils: dict[Legs, Perils] = {}

    def on(self, legs: Legs) -> Perils:
        if legs not in self._perils:
            self._perils[legs] = under_fire(self._battle, legs, self._enemies, ())
        return self._perils[legs]


def under_fire(
    battle: Battle, legs: Legs, enemies: Iterable[Belief], smoke: tuple[Screen, ...]
) -> Perils:
    """By leg, if all these enemies are free to react."""
    harm, hazard = np.zeros(len(legs.ends)), np.zeros(len(legs.ends))
    for unit, chance in enemies:
        if unit.piece.weapon if legs.by_vehicle else unit.piece.shoots:
            shot = battle.once(one_shot, unit.piece, legs.by_vehicle)
            exposure = legs.exposure(unit, smoke)
            _add(harm, exposure, chance * shot.harm)
            _add(hazard, exposure, chance * shot.hazard)
    return Perils(harm, hazard)


def one_shot(battle: Battle, firer: Piece, at_vehicle: bool) -> Perils:
    """By the mover's exposure."""
    if at_vehicle:
        stopped = [0, _ANTI_TANK, _ANTI_TANK]
        return Perils(np.array(stopped), np.array([*map(hazard_of, stopped)]))
    harm, hazard = [0.0], [0.0]
    for cover, hurts in ((1, _HURT_IN_COVER), (0, _HURT_IN_THE_OPEN)):
        effects = battle.once(chances.of_effects, firer, cover)
        harm.append(sum([chance * hurt for chance, hurt in zip(effects, hurts, strict=True)]))
        hazard.append(hazard_of(sum(effects[SUPPRESSED:])))
    return Perils(np.array(harm), np.array(hazard))


def hazard_of(risk: float) -> float:
    """Minus the log of the chance of keeping the initiative, so that hazards add up."""
    return round(-log(max(1 - risk, 0.01)), 6)


def in_a_group(perils: Iterable[float]) -> float:
    """The sum for stands that move one after another."""
    return sum([each * _FOLLOWING**turn for turn, each in enumerate(perils)])


@compiled
def _add(totals: Numbers, exposure: Exposure, amounts: Numbers) -> None:
    for leg, level in enumerate(exposure):
        totals[leg] += amounts[level]
