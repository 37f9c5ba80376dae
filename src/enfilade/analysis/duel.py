"""Two vehicles or guns trade shots until one is destroyed."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from enfilade.analysis import situations
from enfilade.analysis.precision import ONE_CHAIN
from enfilade.chance import Chance, Dice, chain_of
from enfilade.crossfire import antitank, armour, fire, movement, rally, reactive, targets
from enfilade.crossfire.antitank.armoury import Sighting, Vehicle, Weapon
from enfilade.crossfire.antitank.ranged import OutOfRange
from enfilade.crossfire.antitank.results import ShotResult
from enfilade.crossfire.rules import CrossfireRules
from enfilade.crossfire.situational.facts import Circumstances, Participant
from enfilade.crossfire.stands import StandType
from enfilade.crossfire.terms import KILLED, READY, Facing, Quality, Result, Status

Shot = antitank.Shot | fire.Firing
_DEGREES_OFF: dict[Facing, int] = {"front": 0, "side": 90, "rear": 180}


class Duellist(Struct, frozen=True, kw_only=True):
    """A vehicle, or else a weapon with its crew or squad, and how it stands to the enemy."""

    name: str
    kind: StandType
    vehicle: Vehicle | None
    weapon: Weapon | None
    facing: Facing
    cover: bool
    hull_down: bool
    quality: Quality
    described: Participant
    """As situational rules see it."""


class DuelResult(Struct, frozen=True):
    wins: tuple[Chance, Chance]
    stalemate: Chance
    actions: Chance | None
    """The mean number of shots, rallies and pivots, in duels that end."""


class DuelState(Struct, frozen=True):
    """What can change about a duellist. The attacker's `number` is 0."""

    number: int
    facing: Facing
    status: Status = READY
    broken: bool = False


class _Position(Struct, frozen=True):
    mover: DuelState
    enemy: DuelState
    taken: int = 0
    """The actions that the mover has taken in this initiative, if it has only so many."""


class DuelChain:
    """Each side fires when it may. If it may not, it pivots or rallies so that it can."""

    def __init__(
        self,
        rules: CrossfireRules,
        duellists: Sequence[Duellist],
        inches: float,
        circumstances: Circumstances,
    ) -> None:
        self._circumstances = replace(circumstances.given("target_has_fired"), inches=inches)
        self._rules, self._duellists, self._inches = rules, duellists, inches
        self.sides = [DuelState(number, each.facing) for number, each in enumerate(duellists)]
        """As they start."""

    def solve(self, exact: bool | None = None) -> DuelResult:
        start = self._to_act(_Position(self.sides[0], self.sides[1]))
        chain = chain_of(self._act, start, lambda now: _winner(now) is not None)
        exact = ONE_CHAIN.in_fractions(exact, chain.digits, "Use fewer dice or actions.")
        solution = chain.solve(exact)
        attacker = solution.chance(lambda end: _winner(end) == 0)
        defender = solution.chance(lambda end: _winner(end) == 1)
        return DuelResult((attacker, defender), solution.never, solution.mean_steps())

    def shot(self, firer: DuelState, target: DuelState, reactive: bool = False) -> Shot | None:
        """The firer's shot, unless it has nothing that can hurt this target, or may not fire."""
        rules, me, foe = self._rules, self._duellists[firer.number], self._duellists[target.number]
        facts = self._circumstances.between(self._described(firer), self._described(target))
        facts = facts.given(reactive=reactive)
        if not foe.vehicle:
            if not (kind := rules.armed(me.kind)).has_dice():
                return None
            changes = rules.changes("fire", facts.given(target.facing, cover=foe.cover))
            attack = fire.aim(rules.fire, kind, cover=foe.cover, changes=changes)
            return None if changes.refusal else fire.Firing(rules.fire, (attack,), target.status)
        if firer.broken or not me.weapon:
            return None
        seen = Sighting(
            weapon=me.weapon,
            carrier=me.vehicle,
            target=foe.vehicle,
            facing=target.facing,
            inches=self._inches,
            cover=foe.cover,
            hull_down=foe.hull_down,
            status=target.status,
        )
        seen = rules.sighted(seen, facts)
        return None if seen.changes.refusal else antitank.aim(rules.anti_tank, rules.fire, seen)

    def _described(self, side: DuelState) -> Participant:
        return self._duellists[side.number].described.with_status(side.status)

    def can_hurt(self, firer: DuelState, target: DuelState, reactive: bool = False) -> bool:
        return not isinstance(self.shot(firer, target, reactive), OutOfRange | None)

    def must_pivot(self, side: DuelState) -> bool:
        """Whether the enemy is outside its arc of fire."""
        me, degrees = self._duellists[side.number], _DEGREES_OFF[side.facing]
        return (
            degrees > 0 and degrees > targets.arc_of(self._rules.targets, me.kind, me.vehicle) / 2
        )

    def rallying(self, side: DuelState) -> rally.RallyAttempt:
        changes = self._rules.changes(
            "rally", replace(self._circumstances, actor=self._described(side))
        )
        situations.require_no(changes, "forbid", "each side is taken to rally when it must")
        quality = self._duellists[side.number].quality
        return rally.attempt(self._rules.rally, side.status, quality, changes=changes)

    def _must_rally(self, side: DuelState, enemy: DuelState) -> bool:
        if rally.why_suppressed(side.status, ""):
            return True
        stuck = movement.why_unfit(side.status, "") is not None
        return stuck and self.must_pivot(side) and self.can_hurt(side, enemy)

    def actions(self, side: DuelState) -> int | None:
        """Its actions in an initiative, if it has only so many."""
        vehicle = self._duellists[side.number].vehicle
        return armour.actions_of(self._rules.armour, vehicle) if vehicle else None

    def _can_act(self, now: _Position) -> bool:
        spent = now.taken and now.taken == self.actions(now.mover)
        may_fire = not spent and self.can_hurt(now.mover, now.enemy)
        return may_fire or self._must_rally(now.mover, now.enemy)

    def _to_act(self, now: _Position) -> _Position:
        """A side with nothing that it can do passes, and that is no action."""
        if _winner(now) is not None or self._can_act(now):
            return now
        passed = _Position(now.enemy, now.mover)
        return passed if self._can_act(passed) else _Position(now.mover, now.enemy)

    def _act(self, dice: Dice, now: _Position) -> _Position:
        if not self._can_act(now):
            return now  # Nor can the enemy, so it is a stalemate.
        me, foe, taken = now.mover, now.enemy, now.taken
        if self._must_rally(me, foe):
            result = self.rallying(me).roll(dice)
            me = replace(me, status=result.status)
        else:
            taken += self.actions(me) is not None
            me, foe, result = (self._pivot if self.must_pivot(me) else self._fire)(dice, me, foe)
        after = _Position(me, foe, taken) if result.keeps_initiative else _Position(foe, me)
        return self._to_act(after)

    def _fire(
        self, dice: Dice, firer: DuelState, target: DuelState, reactive: bool = False
    ) -> tuple[DuelState, DuelState, Result]:
        shot = self.shot(firer, target, reactive)
        assert shot
        result = shot.roll(dice)
        broken = isinstance(result, ShotResult) and result.broke_down
        return replace(firer, broken=broken), replace(target, status=result.status), result

    def _pivot(
        self, dice: Dice, me: DuelState, foe: DuelState
    ) -> tuple[DuelState, DuelState, Result]:
        """A pivot is a move, so it draws reactive fire."""
        me = replace(me, facing="front")
        able = not (rally.why_suppressed(foe.status, "") or self.must_pivot(foe))
        if able and self.can_hurt(foe, me, reactive=True):
            foe, me, _ = self._fire(dice, foe, me, reactive=True)
        return me, foe, Result(me.status, reactive.initiative_after(me.status))


def _winner(now: _Position) -> int | None:
    if now.enemy.status is KILLED:
        return now.mover.number
    return now.enemy.number if now.mover.status is KILLED else None
