"""Balagan's anti-tank fire: the infantry hit dice, less the target's armour."""

from msgspec import Struct

from enfilade.chance import Dice, Modifier
from enfilade.crossfire.antitank.armoury import Sighting, rated
from enfilade.crossfire.fire import fire
from enfilade.crossfire.hits import Attack, FireRules, working_of
from enfilade.crossfire.terms import Result, Status
from enfilade.crossfire.working import Working


class HitDiceShot(Struct, frozen=True):
    rules: FireRules
    attack: Attack
    target: Status
    armour_given: bool = True

    @property
    def working(self) -> Working:
        dice, *hurt = working_of([self.attack], self.target)
        return dice if self.armour_given else f"{dice} (no armour given)", *hurt

    def roll(self, dice: Dice) -> Result:
        return fire(dice, self.rules, [self.attack], self.target)


def aim(hits: FireRules, sighting: Sighting) -> HitDiceShot:
    pool, armour = sighting.ratings.dice, sighting.ratings.armour
    if pool is None:
        weapon = sighting.named_weapon("Or give --dice.")
        own = sighting.carrier and sighting.carrier.dice
        pool = own or rated(weapon.dice, "weapons", weapon, "dice")
    only_dice = armour is None and sighting.target is None and sighting.ratings.dice is not None
    if only_dice:
        armour = 0
    if armour is None:
        target, facing = sighting.named_target("Or give --armour."), sighting.facing
        armour = rated(target.armour_dice.on(facing), "vehicles", target, "armour_dice", facing)
    modifiers = [Modifier(-sighting.armour(armour), "armour")]
    if shelter := sighting.shelter:
        modifiers.append(Modifier(-hits.cover_dice, shelter))
    attack = Attack("Gun", pool, hits.hit_on, tuple(modifiers), changes=sighting.changes)
    return HitDiceShot(hits, attack, sighting.status, armour_given=not only_dice)
