"""What reactive fire, mines and wire are likely to do to a mover, and to its side's initiative."""

from collections.abc import Iterable
from math import ceil, hypot, log

import numpy as np
from msgspec import Struct

from enfilade.bots.tactics import chances
from enfilade.bots.tactics.arrays import Numbers, TerrainArrays
from enfilade.bots.tactics.exposure import (
    EXPOSURES,
    IN_COVER,
    IN_THE_OPEN,
    UNSEEN,
    Exposures,
    MoveSet,
)
from enfilade.game import Battle, Profile, Stand
from enfilade.game.events import Screen, Section
from enfilade.game.rules.aiming import can_fire_on
from enfilade.table.spots import Spot

Belief = tuple[Stand, float]
"""An enemy, and the chance that he is really there."""

# The share of its worth that infantry loses by being missed, pinned, suppressed and killed.
_HARM_SHARES = {IN_COVER: (0, 0.06, 0.25, 1), IN_THE_OPEN: (0, 0.22, 0.5, 1)}
_NEXT_MOVER_SHARE = 0.65  # Of the fire on the mover before it, since firers who miss are NO FIRE.
_MINES_HARM = 0.7  # For being stopped in them.


class Risks(Struct, frozen=True):
    harm: Numbers
    """The share of its worth that a mover can expect to lose."""
    log_risk: Numbers
    """See `log_risk_of`."""


def log_risk_of(risk: float) -> float:
    """Minus the log of the chance of keeping the initiative. Unlike risks, these add up."""
    return round(-log(max(1 - risk, 0.01)), 6)


def chance_of_stop(
    battle: Battle, firer: Profile, vehicle: Profile | None, exposure: int, inches: int
) -> float:
    """That one reactive shot takes the initiative from a mover. Range matters only to a vehicle."""
    if exposure == UNSEEN:
        return 0.0
    if vehicle:
        return chances.of_stopping(battle, firer, vehicle, exposure == IN_COVER, inches)
    return chances.of_small_arms(battle, firer, int(exposure == IN_COVER), reactive=True)


def of_one_shot(battle: Battle, firer: Profile, vehicle: Profile | None) -> Risks:
    """By the mover's exposure, and then by the inches between them, which are 0 for infantry."""
    ranges = range(ceil(hypot(battle.table.width, battle.table.depth)) + 1 if vehicle else 1)
    stops = [[chance_of_stop(battle, firer, vehicle, e, at) for at in ranges] for e in EXPOSURES]
    harm = np.array(stops)
    for exposure, shares in _HARM_SHARES.items() if not vehicle else ():
        effects = battle.cached(chances.of_effects, firer, int(exposure == IN_COVER))
        harm[exposure] = sum([each * share for each, share in zip(effects, shares, strict=True)])
    return Risks(harm, np.array([[*map(log_risk_of, row)] for row in stops]))


def under_fire(
    battle: Battle,
    moves: MoveSet,
    enemies: Iterable[Belief],
    smoke: tuple[Screen, ...],
    vehicle: Profile | None,
) -> Risks:
    """By move, if all these enemies are free to react."""
    harm, log_risk = np.zeros(len(moves.ends)), np.zeros(len(moves.ends))
    for stand, chance in enemies:
        if can_fire_on(stand, vehicle is not None):
            exposure = moves.exposure(stand, smoke)
            risks = from_one(battle, moves, stand.profile, stand.spot, exposure, vehicle, chance)
            harm += risks.harm
            log_risk += risks.log_risk
    return Risks(harm, log_risk)


def from_one(
    battle: Battle,
    moves: MoveSet,
    firer: Profile,
    spot: Spot,
    exposure: Exposures,
    vehicle: Profile | None,
    chance: float = 1,
) -> Risks:
    """By move, given its exposure to an enemy, and the chance that he is there."""
    shot = battle.cached(of_one_shot, firer, vehicle)
    cells = exposure.astype(np.intp)
    if vehicle:
        inches = battle.cached(TerrainArrays).whole_inches_from(spot)[moves.ends]
        cells = np.ravel_multi_index((cells, inches), shot.harm.shape)
    return Risks((chance * shot.harm).take(cells), (chance * shot.log_risk).take(cells))


def among_obstacles(
    battle: Battle, moves: MoveSet, sections: tuple[Section, ...], vehicle: Profile | None
) -> Risks:
    """By move. One that a vehicle cannot make does endless harm."""
    harm, log_risk = np.zeros(len(moves.ends)), np.zeros(len(moves.ends))
    for section in sections:
        stopped = 1 - battle.cached(chances.of_passing, section.kind, vehicle)
        log_risk[moves.crossing(section)] += log_risk_of(stopped)
        mines = _MINES_HARM * stopped * (section.kind == "mines")
        harm[moves.crossing(section)] += np.inf if vehicle and stopped == 1 else mines
    return Risks(harm, log_risk)


def in_a_group(risks: Iterable[float]) -> float:
    """The sum of the harms, or of the log risks, of stands that move one after another."""
    return sum([each * _NEXT_MOVER_SHARE**number for number, each in enumerate(risks)])
