"""The book's anti-tank fire: one die for accuracy, and one for penetration against armour."""

from typing import Annotated

from msgspec import Meta, Struct

from enfilade.chance import Dice, Faces, Modifier, total
from enfilade.crossfire.antitank.armoury import Sighting, rated
from enfilade.crossfire.terms import Bonus, Need, Result, Status

_KILL, _NO_KILL = Result(Status.KILLED, True), Result(Status.READY, False)
_BOTH_DICE = Faces(2)


class RatingsRules(Struct, frozen=True):
    """Anti-tank fire by ACC, PEN and ARM."""

    hits_on: Annotated[Need, Meta(description="The first die plus ACC must reach this.")]
    cover: Annotated[Bonus, Meta(description="Added to ACC for cover or hull down.")]
    bogged: Annotated[Bonus, Meta(description="Added to ACC against a bogged vehicle.")]
    double_one_fails: Annotated[bool, Meta(description="Double 1 always fails.")]
    double_six_kills: Annotated[bool, Meta(description="Double 6 always kills.")]


class RatedShot(Struct, frozen=True):
    rules: RatingsRules
    acc: int
    pen: int
    arm: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def die_to_hit(self) -> int:
        return self.rules.hits_on - self.acc - total(self.modifiers)

    @property
    def die_to_penetrate(self) -> int:
        return self.arm - self.pen

    def roll(self, dice: Dice) -> Result:
        """Both dice are thrown together, since a double overrules them."""
        to_hit, to_penetrate = self.die_to_hit, self.die_to_penetrate
        doubles: dict[tuple[int, ...], bool] = (
            {(1, 1): False} if self.rules.double_one_fails else {}
        )
        if self.rules.double_six_kills:
            doubles[6, 6] = True

        def kills(faces: tuple[int, ...]) -> bool:
            if faces in doubles:
                return doubles[faces]
            return faces[0] >= to_hit and faces[1] >= to_penetrate

        killed = dice.throw("Accuracy die, then penetration die", _BOTH_DICE, kills)
        return _KILL if killed else _NO_KILL


def aim(rules: RatingsRules, sighting: Sighting) -> RatedShot:
    pen, arm = sighting.ratings.pen, sighting.ratings.arm
    if pen is None:
        weapon = sighting.named_weapon(", or give --acc and --pen")
        pen = rated(weapon.pen, "weapons", weapon, "pen")
    if arm is None:
        target, facing = sighting.named_target(", or give --arm"), sighting.facing
        arm = rated(target.arm.on(facing), "vehicles", target, "arm", facing)
    modifiers = [Modifier(rules.cover, shelter)] if (shelter := sighting.shelter) else []
    if sighting.bogged:
        modifiers.append(Modifier(rules.bogged, "a bogged target"))
    return RatedShot(rules, _accuracy(sighting), pen, arm, tuple(modifiers))


def _accuracy(sighting: Sighting) -> int:
    if sighting.ratings.acc is not None:
        return sighting.ratings.acc
    if sighting.carrier and sighting.carrier.acc is not None:
        return sighting.carrier.acc
    weapon = sighting.weapon
    return rated(weapon.acc, "weapons", weapon, "acc") if weapon else 0
