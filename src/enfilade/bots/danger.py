"""The known enemy as sets of places: whom a stand sees, and how risky a step is.

A stand that is off the places counts as at the nearest. That is good enough for weighing one
action against another, and the referee judges whichever is chosen.
"""

from collections.abc import Iterator

from enfilade.bots import chances
from enfilade.bots.ways import Ways
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Battle, Unit, View
from enfilade.game.events import Section
from enfilade.game.options import place_of
from enfilade.game.sight import smoked
from enfilade.table.geometry import off_facing

_ANTI_TANK = 0.35
"""A rough chance that a gun stops a moving vehicle, whose facing is not yet known."""


class Foes:
    """The revealed enemies at one moment. Each mask is a set of their places."""

    def __init__(self, view: View) -> None:
        self.battle, self._smoke = view.battle, view.smoke
        self.at: dict[int, Unit] = {}
        self.infantry = self.vehicles = self.staff = self.seen = 0
        self.reacting = [0, 0]
        """Those free to react: to infantry, and to vehicles."""
        sight = self.battle.places.sight
        for stand, unit in view.enemy.items():
            piece, place = unit.piece, place_of(self.battle, unit)
            if piece.staff and place in self.at:
                continue
            self.at[place], bit = unit, 1 << place
            self.seen |= sight[place]
            if piece.vehicle:
                self.vehicles |= bit
            elif piece.staff:
                self.staff |= bit
            else:
                self.infantry |= bit
            if piece.armed and unit.status is not SUPPRESSED and stand not in view.no_fire:
                self.reacting[0] |= bit * piece.shoots
                self.reacting[1] |= bit * (piece.weapon is not None)

    def among(self, mask: int) -> Iterator[Unit]:
        while mask:
            mask ^= 1 << (place := mask.bit_length() - 1)
            yield self.at[place]

    def nearest(self, place: int, mask: int) -> Unit | None:
        """The nearest of a set that can be seen from a place."""
        battle = self.battle
        if mask := mask & battle.places.sight[place]:
            here = battle.places.spots[place].z
            for other in battle.once(_by_distance, place):
                if mask >> other & 1:
                    unit = self.at[other]
                    if not (self._smoke and smoked(self._smoke, here, unit.spot.z)):
                        return unit
        return None


def _by_distance(battle: Battle, place: int) -> list[int]:
    """The places in sight of one, nearest first."""
    spots, sight = battle.places.spots, battle.places.sight[place]
    seen = [spot for spot in spots if sight >> spot.index & 1]
    return [s.index for s in sorted(seen, key=lambda s: round(abs(s.z - spots[place].z), 4))]


class Danger:
    """What the enemies who can react, and the known obstacles, mean to infantry or to vehicles."""

    def __init__(self, view: View, foes: Foes, vehicle: bool) -> None:
        self._foes, self._vehicle, self._battle = foes, vehicle, view.battle
        self._ways = view.battle.once(Ways, view.seat, vehicle)
        self._smoke, self._sections, self._among = view.smoke, view.sections, foes.reacting[vehicle]
        self._rated: dict[tuple[int, int], float] = {}

    def holds(self, view: View, foes: Foes) -> bool:
        """Whether its ratings are still good."""
        return (
            foes.reacting[self._vehicle] == self._among
            and view.smoke == self._smoke
            and view.sections is self._sections
        )

    def watchers(self, start: int, end: int) -> list[Unit]:
        if not (seeing := self._ways.overlooking(start, end, self._among)):
            return []
        places, smoke = self._battle.places, self._smoke
        a, b = places.spots[start], places.spots[end]
        found = []
        for enemy in self._foes.among(seeing):
            half, there = enemy.piece.arc / 2, enemy.spot
            if (
                half < 180
                and off_facing(enemy.facing, there.point, a.point) > half
                and off_facing(enemy.facing, there.point, b.point) > half
            ):
                continue
            if not (smoke and smoked(smoke, there.z, a.z) and smoked(smoke, there.z, b.z)):
                found.append(enemy)
        return found

    def safety(self, start: int, end: int) -> float:
        """Roughly, the chance that a step keeps the initiative."""
        if (chance := self._rated.get((start, end))) is None:
            once, chance = self._battle.once, 1.0
            for enemy in self.watchers(start, end):
                piece = enemy.piece
                chance *= 1 - (
                    _ANTI_TANK if self._vehicle else once(chances.of_small_arms, piece, 0)
                )
            for section in self._sections:
                if _crosses(self._battle, section, start, end):
                    chance *= once(chances.of_passing, section.kind, self._vehicle)
            self._rated[start, end] = chance
        return chance


def _crosses(battle: Battle, section: Section, start: int, end: int) -> bool:
    points = battle.places.points
    span = battle.shape(section.outline).span(points[start], points[end])
    return span is not None and (section.kind == "mines" or span[0] > 0)
