"""Crossing wire, and engineers clearing mines and wire. Failing either loses the initiative."""

from typing import Annotated

from msgspec import Meta, Struct

from enfilade.chance import Dice
from enfilade.crossfire.terms import Need


class ObstacleRules(Struct, frozen=True):
    """Wire, and engineers' work."""

    wire_on: Annotated[Need, Meta(description="Infantry cross wire on this or more.")]
    tracks_flatten_wire: Annotated[
        bool, Meta(description="A tracked vehicle removes the wire that it crosses.")
    ]
    cleared_on: Annotated[
        Need, Meta(description="Engineers clear a section of mines or wire on this or more.")
    ]


def cross_wire(dice: Dice, rules: ObstacleRules, commander: int = 0) -> bool:
    return dice.at_least("Wire", rules.wire_on - commander)


def clear(dice: Dice, rules: ObstacleRules) -> bool:
    return dice.at_least("Clearing", rules.cleared_on)
