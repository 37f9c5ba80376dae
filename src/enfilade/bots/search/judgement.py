"""What a position is worth, as a change in the log of a side's odds of winning.

The weights were fitted to the results of games between bots on generated tables, and then rounded.
"""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from enfilade.bots.tactics import aims, chances
from enfilade.bots.tactics.posts import Posts
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import OTHER, Battle, Unit, View
from enfilade.game.events import Screen
from enfilade.game.rules.sight import smoked
from enfilade.game.rules.victory import held, holds, occupied
from enfilade.scenario.model import Losses, Seat

Units = Mapping[int, Unit]


class Weights(Struct, frozen=True):
    """What each thing is worth to the side that has it."""

    squad: float
    weapon: float
    vehicle: float
    chief: float
    strain: float
    """At two losses from defeat. It fades as the side can bear more."""
    pinned: float
    suppressed: float
    under_fire: float
    """More for a suppressed stand that an enemy can finish off."""
    in_the_open: float
    leaderless: float
    hidden: float
    mission: float
    spotting: float
    """An observer with a target."""
    best_volley: float
    other_volleys: float
    """These two multiply the chance of suppressing."""


ADVANCING = Weights(
    squad=0.15, weapon=0.15, vehicle=0.5, chief=0.05, strain=-1.2,
    pinned=-0.025, suppressed=-0.09, under_fire=-0.04, in_the_open=-0.05, leaderless=-0.045,
    hidden=0.0, mission=0.015, spotting=0.18, best_volley=1.15, other_volleys=0.2,
)  # fmt: skip
WAITING = Weights(
    squad=0.37, weapon=0.5, vehicle=0.9, chief=0.15, strain=-1.8,
    pinned=-0.005, suppressed=-0.1, under_fire=-0.03, in_the_open=-0.05, leaderless=-0.06,
    hidden=0.01, mission=0.005, spotting=0.12, best_volley=0.4, other_volleys=0.12,
)  # fmt: skip

# To the side that advances: a squad at its goal, each step of the way, and the prizes.
_ARRIVED = 0.32
_A_STEP = 0.003
_HELD = 0.3
_ENOUGH_HELD = 2.2
_DENIED = -0.1
_EACH_DEFENDER = -0.16
_ABLE = (1, 0.6, 0.3)
"""How much of its ground counts for a stand that is ready, pinned or suppressed."""
_HALF_WAY, _FARTHEST = 6, 60
_LED = 3.2
"""Stand widths within which a squad has its commander with it."""


class Judge:
    """Weighs the positions that may follow one view, and counts them."""

    def __init__(self, view: View, far: Sequence[float]) -> None:
        """`far` is how far each place is from the goal of the side that advances."""
        self.battle, self.seat, self._far = view.battle, view.seat, far
        self._advancing = not aims.waits(view.battle, view.seat)
        self._posts = view.battle.once(Posts).of
        # A side's guns keep their worth when a target dies, or it would never finish one off.
        self._targets = _targets(view.enemy)
        self.positions = 0

    def __call__(self, own: Units, enemy: Units, smoke: tuple[Screen, ...]) -> float:
        self.positions += 1
        seat, other = self.seat, OTHER[self.seat]
        ours, theirs = (ADVANCING, WAITING) if self._advancing else (WAITING, ADVANCING)
        worth = self._force(seat, ours, own, enemy) - self._force(other, theirs, enemy, own)
        worth += self._fire(seat, ours, own, self._targets, smoke)
        worth -= self._fire(other, theirs, enemy, _targets(own), smoke)
        if self._advancing:
            return worth + self._ground(seat, own, enemy)
        return worth - self._ground(other, enemy, own)

    def _force(self, seat: Seat, weights: Weights, units: Units, enemy: Units) -> float:
        battle, under_fire = self.battle, 0
        for unit in enemy.values():
            if unit.piece.shoots and unit.status is not SUPPRESSED:
                under_fire |= battle.places.sight[unit.spot.near]
        worth, spare = 0.0, battle.once(_losses_to_spare, seat)
        for unit in units.values():
            worth += weights.mission * unit.missions
            if unit.piece.counts:
                spare += 1
                seen = bool(under_fire >> unit.spot.near & 1) and not unit.hidden
                worth += self._stand(weights, unit, units) + self._plight(weights, unit, seen)
        return worth + weights.strain * 4 / (max(spare, 0) + 2)

    def _stand(self, weights: Weights, unit: Unit, friends: Units) -> float:
        piece = unit.piece
        if not piece.squad:
            return (
                weights.vehicle
                if piece.vehicle
                else weights.weapon
                if piece.armed
                else weights.chief
            )
        if piece.leader is None:
            return weights.squad
        leader = friends.get(piece.leader)
        if leader and abs(leader.spot.z - unit.spot.z) <= _LED * self.battle.width:
            return weights.squad + weights.leaderless * (0, 0.4, 1)[leader.status]
        return weights.squad + weights.leaderless

    def _plight(self, weights: Weights, unit: Unit, seen: bool) -> float:
        worth = weights.hidden * unit.hidden
        if unit.status is SUPPRESSED:
            worth += weights.suppressed + weights.under_fire * seen
        elif unit.status and (unit.piece.squad or unit.piece.vehicle):
            worth += weights.pinned
        if seen and not (unit.spot.feature or unit.hugging or self.battle.gives_cover(unit.spot)):
            worth += weights.in_the_open
        return worth

    def _fire(
        self, seat: Seat, weights: Weights, units: Units, targets: Units, smoke: tuple[Screen, ...]
    ) -> float:
        """What a side can shoot at in its next initiative. `targets` are by place."""
        places, stopping = self.battle.places, self.battle.once(_stopping, seat)
        sight, marks = places.sight, sum([1 << place for place in targets])
        worth = 0.0
        missing: dict[tuple[int, int, int], float] = {}
        for stand, unit in units.items():
            here = unit.spot.near
            if not (seen := sight[here] & marks) or unit.status is SUPPRESSED:
                continue
            if not unit.piece.shoots:
                worth += weights.spotting * min(unit.missions, 3) / 3
            elif (there := _nearest(unit, seen, targets, smoke)) is not None:
                leader = None if unit.piece.leader is None else units.get(unit.piece.leader)
                directs = sight[leader.spot.near] if leader else 0
                together = -1 if directs >> here & directs >> there & 1 else self._posts[here]
                chance = stopping[stand][places.cover[here][there] or targets[there].hugging]
                volley = unit.piece.team, together, there
                missing[volley] = missing.get(volley, 1) * (1 - chance)
        best, *others = sorted([1 - chance for chance in missing.values()], reverse=True) or [0.0]
        return worth + weights.best_volley * best + weights.other_volleys * sum(others)

    def _ground(self, seat: Seat, units: Units, enemy: Units) -> float:
        worth = 0.0
        for unit in units.values():
            if unit.piece.squad:
                far = min(self._far[unit.spot.near], _FARTHEST)
                worth += _ARRIVED * _ABLE[unit.status] * _HALF_WAY / (_HALF_WAY + far)
                worth += _A_STEP * (_FARTHEST / 2 - far)
        for term in self.battle.once(holds, seat):
            denied = occupied(self.battle, enemy, term)
            count = len(held(self.battle, units, enemy, term))
            worth += _HELD * min(count, term.count) + _ENOUGH_HELD * (count >= term.count)
            worth += _DENIED * len(denied)
            for unit in enemy.values() if denied else ():
                if unit.spot.feature and unit.spot.feature.number in denied:
                    worth += _EACH_DEFENDER * (unit.piece.fights and unit.status is not SUPPRESSED)
        return worth


def _targets(units: Units) -> Units:
    return {
        unit.spot.near: unit
        for unit in units.values()
        if not (unit.hidden or unit.piece.staff or unit.piece.vehicle)
    }


def _nearest(firer: Unit, seen: int, targets: Units, smoke: tuple[Screen, ...]) -> int | None:
    here, nearest, least = firer.spot.z, None, 1e9
    while seen:
        seen ^= 1 << (place := seen.bit_length() - 1)
        mark = targets[place].spot.z
        if (inches := abs(mark - here)) < least - 1e-6 and not (
            smoke and smoked(smoke, here, mark)
        ):
            nearest, least = place, inches
    return nearest


def _losses_to_spare(battle: Battle, seat: Seat) -> int:
    """Add a side's stands on the table, and this is about how many more it can lose."""
    starting = sum(piece.counts for piece in battle.roster[seat] if not piece.platoon.arrives)
    terms = battle.scenario.victory.terms
    limits = [term.count for term in terms if isinstance(term, Losses) and term.side != seat]
    return min(limits, default=starting) - starting


def _stopping(battle: Battle, seat: Seat) -> dict[int, list[float]]:
    """By stand and then by cover: its chance of suppressing or killing infantry."""
    return {
        piece.id: [battle.once(chances.of_small_arms, piece, cover) for cover in range(3)]
        for piece in battle.roster[seat]
        if piece.shoots
    }
