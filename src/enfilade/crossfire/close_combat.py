"""Close combat: a die each, the higher total wins, and ties are thrown again."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from enfilade.chance import Dice, Modifier, Total, total
from enfilade.crossfire.stands import Stand
from enfilade.crossfire.terms import Bonus, QualityBonus, Status
from enfilade.inputs.errors import IllegalActionError


class CloseCombatRules(Struct, frozen=True):
    """Close combat. A side fights with its best stand, helped by its other squads."""

    extra_squad: Annotated[Bonus, Meta(description="Added for each squad beyond the first.")]
    suppressed: Annotated[Bonus, Meta(description="Added if the stand is suppressed.")]
    crew_served: Annotated[Bonus, Meta(description="Added if the stand is a weapon's crew.")]
    crews_charge: Annotated[bool, Meta(description="A weapon's crew may attack.")]
    quality: QualityBonus


def check_charge(rules: CloseCombatRules, attackers: Sequence[Stand]) -> None:
    for stand in attackers:
        if stand.status is not Status.READY:
            raise IllegalActionError(f"a {stand} cannot move, so it cannot charge.")
        if stand.kind.crew_served and not rules.crews_charge:
            raise IllegalActionError(
                f"{stand.kind.name} is crew-served, so it cannot charge "
                "(the setting close_combat.crews_charge)."
            )


def modifiers_of(
    rules: CloseCombatRules,
    stands: Sequence[Stand],
    commander: int = 0,
    against_structure: bool = False,
) -> tuple[Modifier, ...]:
    """What one side adds to its die."""
    best = max((_own_modifiers(rules, stand, against_structure) for stand in stands), key=total)
    if (extra := sum(not stand.kind.crew_served for stand in stands) - 1) > 0:
        reason = "a second squad" if extra == 1 else f"{extra} more squads"
        best.append(Modifier(extra * rules.extra_squad, reason))
    return (*best, Modifier(commander, "the commander"))


def attacker_wins(dice: Dice, lead: int) -> bool:
    """Fight, where `lead` is the attacker's modifiers less the defender's."""

    def bout(dice: Dice, _: bool | None) -> bool | None:
        score = dice.throw("Attacker", Total(), lambda die: die + lead)
        return dice.throw("Defender", Total(), lambda die: None if die == score else score > die)

    return bool(dice.until(bout, None, lambda won: won is not None))


def _own_modifiers(
    rules: CloseCombatRules, stand: Stand, against_structure: bool
) -> list[Modifier]:
    kind = stand.kind
    modifiers = [Modifier(kind.close_combat, kind.name), rules.quality.modifier(stand.quality)]
    if kind.crew_served:
        modifiers.append(Modifier(rules.crew_served, "being crew-served"))
    if stand.status is Status.SUPPRESSED:
        modifiers.append(Modifier(rules.suppressed, "being suppressed"))
    if against_structure:
        modifiers.append(Modifier(kind.against_structure, f"{kind.name} against a structure"))
    return modifiers
