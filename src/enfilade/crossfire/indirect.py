"""Indirect fire: barrage and smoke. Neither ever loses the initiative."""

from typing import Annotated

from msgspec import Meta, Struct

from enfilade.chance import Dice, Modifier
from enfilade.crossfire import fire
from enfilade.crossfire.hits import Attack, FireRules
from enfilade.crossfire.pool import Pool
from enfilade.crossfire.stands import StandType
from enfilade.crossfire.terms import DiceCount, Need, Result, Status, Widths
from enfilade.inputs.names import Entry


class BarrageRules(Struct, frozen=True):
    """Barrages, which otherwise use the hit dice of direct fire."""

    cover_dice: Annotated[
        DiceCount, Meta(description="Dice lost against cover from indirect fire.")
    ]
    spread: Annotated[
        Widths, Meta(description="Stand widths from its target within which EFF reaches others.")
    ]


class SmokeRules(Struct, frozen=True):
    """Smoke from mortars and artillery."""

    lands_on: Annotated[Need, Meta(description="Smoke lands on this or more.")]


class Artillery(Entry, frozen=True, kw_only=True):
    """A mortar or gun that fires barrages."""

    dice: Annotated[Pool, Meta(description="Its dice in a barrage.")]
    eff: Annotated[
        int, Meta(ge=0, le=20, description="Stands it can kill. At 0 a kill only suppresses.")
    ] = 1
    smoke: Annotated[Widths, Meta(description="Its smoke screen's length in stand widths.")] = 0


def aim(
    rules: BarrageRules, hits: FireRules, weapon: Artillery, *, cover: bool, bunker: bool
) -> Attack:
    if bunker:
        return fire.aim(hits, StandType(name=weapon.name, dice=weapon.dice), bunker=True)
    modifiers = (Modifier(-rules.cover_dice, "cover"),) if cover else ()
    return Attack(weapon.name, weapon.dice, hits.hit_on, modifiers)


def barrage(
    dice: Dice, rules: FireRules, weapon: Artillery, attack: Attack, target: Status = Status.READY
) -> Result:
    effect = attack.effect(dice, rules)
    if effect is Status.KILLED and not weapon.eff:
        effect = Status.SUPPRESSED
    return Result(rules.status_after(target, effect), keeps_initiative=True)


def smoke(dice: Dice, rules: SmokeRules) -> bool:
    return dice.at_least("Smoke", rules.lands_on)
