"""Direct fire, by one stand or a firegroup."""

from collections.abc import Sequence

from enfilade.chance import Dice, Modifier
from enfilade.crossfire.hits import Attack, FireRules
from enfilade.crossfire.stands import StandType
from enfilade.crossfire.terms import KILLED, READY, SUPPRESSED, Result, Status


def aim(
    rules: FireRules,
    firer: StandType,
    *,
    cover: bool = False,
    bunker: bool = False,
    hit_on: int | None = None,
) -> Attack:
    """One firer's dice. Kinds of cover never add up."""
    hit_on = hit_on or rules.hit_on
    if bunker:
        hit_on = max(hit_on, rules.bunker_hit_on)
    if not (cover or bunker) or firer.ignores_cover:
        return Attack(firer.name, firer.dice, hit_on)
    lost = (
        Modifier(-rules.bunker_dice, "the bunker")
        if bunker
        else Modifier(-rules.cover_dice, "cover")
    )
    return Attack(firer.name, firer.dice, hit_on, (lost,))


def together(rules: FireRules, so_far: Status, effect: Status) -> Status:
    """What a group has done, once one more of its firers has had this effect."""
    if effect is so_far is SUPPRESSED and rules.group_suppressions_kill:
        return KILLED
    return max(so_far, effect)


def fire(dice: Dice, rules: FireRules, attacks: Sequence[Attack], target: Status = READY) -> Result:
    """Every firer rolls alone, even after a kill, and hits are never pooled."""

    def shoot(dice: Dice, so_far: Status, attack: Attack) -> Status:
        effect = attack.effect(dice, rules)
        dead = so_far and rules.status_after(target, so_far) is KILLED
        return so_far if dead else together(rules, so_far, effect)

    effect = dice.fold(shoot, READY, attacks)
    return Result(rules.status_after(target, effect), effect >= SUPPRESSED)
