"""The anti-tank question, under whichever armour system the rules choose."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec.structs import replace

from enfilade.chance import Dice
from enfilade.crossfire import antitank
from enfilade.crossfire.antitank.armoury import Ratings, Sighting, Vehicle
from enfilade.crossfire.antitank.hit_dice import HitDiceShot
from enfilade.crossfire.antitank.ranged import OutOfRange, RangedShot
from enfilade.crossfire.antitank.results import ShotResult
from enfilade.crossfire.terms import Bonus, DiceCount, Facing
from enfilade.inputs.errors import InputError, about
from enfilade.inputs.names import by_every_name, find, match
from enfilade.questions.crossfire import facts
from enfilade.questions.crossfire.outcomes import outcomes_from, ruling_on, status_of
from enfilade.questions.crossfire.situation import (
    Ambush,
    Inches,
    Shooting,
    allowed,
    ground_of,
    shelter_of,
    terrain_in,
)
from enfilade.questions.question import Aftermath, Outcome, ReadyRule, RollResult, asks
from enfilade.rulesets import Settings

ARMED = ("vehicles", "weapons")
USUAL_RANGE = 10.0
"""For duels and the kill matrix, when no range is given."""

HIT = Aftermath("hits", "The shot hits", "The shot misses")
BREAKDOWN = Aftermath("breaks_down", "The weapon breaks", "The weapon is sound")
_SURVIVES = Outcome("none", "No effect", stopped=False, destroyed=False)
_DESTROYED = Outcome("kill", "Destroyed", stopped=True, destroyed=True)
_SYSTEMS = {
    "ratings": (("acc", "pen", "arm"), "standard", "--acc, --pen and --arm"),
    "hit-dice": (("dice", "armour"), "balagan", "--dice and --armour"),
    "ranged": ((), "napnuts", "--weapon, --target and --range"),
}


class AntiTank(Shooting, frozen=True, kw_only=True):
    """A shot at a vehicle, by names or by the ratings of your armour system."""

    command = "anti-tank"
    title = "Anti-tank fire"
    procedures = ("anti-tank",)

    weapon: Annotated[
        str | None, asks("The vehicle or weapon that fires.", names=ARMED, example="Pz IV")
    ] = None
    target: Annotated[
        str | None, asks("The vehicle fired at.", names=("vehicles",), example="Sherman")
    ] = None
    facing: Annotated[Facing, asks("The side of the target that is hit.", facts=("facing",))] = (
        "front"
    )
    range: Annotated[
        Inches | None,
        asks("The range in inches (Napnuts).", example="10", facts=("within", "beyond")),
    ] = None
    cover: facts.Cover = False
    hull_down: Annotated[bool, asks("The target is hull down.")] = False
    target_bogged: Annotated[bool, asks("The target is bogged.", facts=("target_status",))] = False
    target_pinned: facts.TargetPinned = False
    target_suppressed: facts.TargetSuppressed = False
    situation: Annotated[
        Sequence[str],
        asks("An optional modifier to hit (Napnuts).", names=("anti_tank.ranged.situations",)),
    ] = ()
    acc: Annotated[Bonus | None, asks("The firer's accuracy (standard).")] = None
    pen: Annotated[Bonus | None, asks("The firer's penetration (standard).")] = None
    arm: Annotated[Bonus | None, asks("The target's armour (standard).")] = None
    dice: Annotated[facts.DiceText | None, asks("The gun's dice (Balagan).")] = None
    armour: Annotated[DiceCount | None, asks("Dice lost to armour (Balagan).")] = None
    ambush: Ambush = False

    def set_up(self, rules: Settings) -> ReadyRule:
        sighting = self.under_rules(rules, self.sighting(rules))
        allowed(sighting.changes)
        shot = antitank.aim(rules.anti_tank, rules.fire, sighting)
        lines = [*_names_text(sighting), *shot.working]
        if isinstance(shot, OutOfRange):
            return ReadyRule(
                lines, [_SURVIVES], lambda _: RollResult("none"), ["Out of range: no shot."]
            )

        def rule(dice: Dice) -> RollResult:
            result = shot.roll(dice)
            ruling, more = ruling_on(result), []
            if isinstance(result, ShotResult) and isinstance(shot, RangedShot):
                more = [(HIT, result.hit)]
                more += [(BREAKDOWN, result.broke_down)] if shot.breaks_on else []
            return RollResult(ruling.outcome, (*more, *ruling.aftermath), result.initiative)

        if isinstance(shot, HitDiceShot):
            return ReadyRule(lines, outcomes_from(shot.target), rule)
        return ReadyRule(lines, (_SURVIVES, _DESTROYED), rule)

    def sighting(self, rules: Settings) -> Sighting:
        self._check_system(rules.anti_tank.system)
        carrier = weapon = None
        if self.weapon:
            with about("weapon"):
                carrier, weapon = rules.vehicle_or_weapon(self.weapon)
                if weapon is None:
                    name = carrier.name if carrier else self.weapon
                    raise InputError(f"{name} carries no anti-tank gun.")
        dice = None if self.dice is None else facts.pool_of(self.dice)
        return Sighting(
            weapon=weapon,
            carrier=carrier,
            target=target_of(self.target, rules) if self.target else None,
            ratings=Ratings(self.acc, self.pen, self.arm, dice, self.armour),
            facing=self.facing,
            inches=self.range,
            cover=shelter_of(terrain_in(rules, self, "target_in"), self.cover)[0],
            hull_down=self.hull_down,
            bogged=self.target_bogged,
            status=status_of(self.target_pinned, self.target_suppressed),
            situations=tuple(self.situation),
        )

    def under_rules(self, rules: Settings, shot: Sighting) -> Sighting:
        """A shot, with what situational rules make of it and of this question's other facts."""
        firer, vehicle = shot.carrier or shot.weapon, shot.target
        ground = ground_of(terrain_in(rules, self, "actor_in"))
        actor = self.actor(rules, *([firer.name] if firer else []), terrain=ground)
        known = [vehicle.name if vehicle else "vehicle", *["bogged"] * shot.bogged]
        ground = ground_of(terrain_in(rules, self, "target_in"), shot.cover or shot.hull_down)
        target = self.aimed_at(rules, *known, terrain=ground, status=shot.status)
        facts = self.shot(self.ambush, point_blank=False).between(actor, target)
        return rules.sighted(replace(shot, status=target.status), facts)

    def without(self, systems: Iterable[str]) -> "AntiTank":
        """This question, less the ratings of these armour systems."""
        return replace(self, **{rating: None for each in systems for rating in _SYSTEMS[each][0]})

    def _check_system(self, in_force: str) -> None:
        for system, (ratings, rule_set, _) in _SYSTEMS.items():
            for rating in ratings:
                if system != in_force and getattr(self, rating) is not None:
                    raise InputError(
                        f"this rating belongs to another armour system. Use the {rule_set} rules.",
                        (rating,),
                        tip=f"Give --rules {rule_set}, or else {_SYSTEMS[in_force][2]}.",
                    )


def target_of(name: str, rules: Settings) -> Vehicle:
    with about("target"):
        try:
            return find(name, "vehicle", rules.vehicles)
        except InputError:
            if not match(name, by_every_name(rules.weapons)):
                raise
        raise InputError("a gun's crew is shot at like infantry, so ask about direct fire.")


def _names_text(sighting: Sighting) -> list[str]:
    weapon, carrier, target = sighting.weapon, sighting.carrier, sighting.target
    if not (weapon or target):
        return []
    firer = f"{carrier.name} ({weapon.name})" if carrier and weapon else weapon and weapon.name
    at = f" at the {sighting.facing} of {target.name}" if target else ""
    return [f"{firer or 'A gun'} fires{at}"]
