"""How risky a step is, from the enemies and obstacles that a side knows of."""

from enfilade.bots import chances
from enfilade.bots.ways import Ways
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Battle, Unit, View
from enfilade.game.options import place_of
from enfilade.game.sight import smoked
from enfilade.scenario.model import Outline
from enfilade.table.geometry import off_facing

_ANTI_TANK = 0.35
"""A rough chance that a gun stops a moving vehicle, whose facing is not yet known."""


class Danger:
    """The known enemies that are free to react, to infantry or to vehicles."""

    def __init__(self, view: View, vehicle: bool) -> None:
        self._view, self._vehicle = view, vehicle
        self.ways = view.battle.once(Ways, vehicle)
        self._enemies = {
            1 << place_of(view.battle, unit): unit
            for stand, unit in view.enemy.items()
            if unit.status is not SUPPRESSED
            and (unit.piece.weapon if vehicle else unit.piece.shoots)
            and stand not in view.no_fire
        }
        self._among = sum(self._enemies)
        self.key = (self._among, view.smoke, view.sections)
        """Two dangers with the same key rate every step alike, unless an enemy has pivoted."""
        self._rated: dict[tuple[int, int], float] = {}

    def watchers(self, start: int, end: int) -> list[Unit]:
        if not (seeing := self.ways.overlooking(start, end, self._among)):
            return []
        spots, smoke = self._view.battle.places.spots, self._view.smoke
        ends = (spots[start], spots[end])
        found = []
        for bit, enemy in self._enemies.items():
            if not seeing & bit:
                continue
            half, there = enemy.piece.arc / 2, enemy.spot
            if half < 180 and all(
                off_facing(enemy.facing, there.point, e.point) > half for e in ends
            ):
                continue
            if not (smoke and all(smoked(smoke, there.z, each.z) for each in ends)):
                found.append(enemy)
        return found

    def safety(self, start: int, end: int) -> float:
        """Roughly, the chance that a step keeps the initiative."""
        if (chance := self._rated.get((start, end))) is None:
            battle, chance = self._view.battle, 1.0
            for enemy in self.watchers(start, end):
                bite = (
                    _ANTI_TANK
                    if self._vehicle
                    else battle.once(chances.of_small_arms, enemy.piece, 0)
                )
                chance *= 1 - bite
            for section in self._view.sections:
                if battle.once(_crosses, section.outline, start, end):
                    chance *= battle.once(chances.of_passing, section.kind, self._vehicle)
            self._rated[start, end] = chance
        return chance


def _crosses(battle: Battle, outline: Outline, start: int, end: int) -> bool:
    points = battle.places.points
    return battle.shape(outline).span(points[start], points[end]) is not None
