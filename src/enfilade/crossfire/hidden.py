"""Hidden troops: ambush, and recon by fire."""

from typing import Annotated

from msgspec import Meta, Struct

from enfilade.chance import Dice, Hits, Modifier
from enfilade.crossfire.terms import DiceCount, Face


class HiddenRules(Struct, frozen=True):
    """Hidden troops."""

    ambush_dice: Annotated[
        DiceCount, Meta(description="Dice gained against an enemy entering the firer's feature.")
    ]
    recon_on: Annotated[Face, Meta(description="Recon by fire succeeds on this or more.")]
    calling_fire_reveals: Annotated[
        bool, Meta(description="An observer gives himself away by calling a fire mission.")
    ]


def ambush(rules: HiddenRules) -> Modifier:
    return Modifier(rules.ambush_dice, "ambush")


def recon(dice: Dice, rules: HiddenRules, firers: int) -> bool:
    """One die for each firer. Any success exposes the feature, and keeps the initiative."""
    purpose = f"Recon by fire, needing a {rules.recon_on}"
    return dice.throw(purpose, Hits((rules.recon_on,) * firers), bool)
