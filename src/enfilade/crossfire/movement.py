"""Ways of moving and lying low that change what fire can do."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from enfilade.crossfire.terms import Status, Widths


class MovementRules(Struct, frozen=True):
    """Retreat moves, ground hugging and charges."""

    retreat: Annotated[
        Widths, Meta(description="The longest retreat move out of a feature, in stand widths.")
    ]
    hugging_spoils_aim: Annotated[
        bool, Meta(description="A ground hugger's own targets count as in cover.")
    ]
    fall_back: Annotated[
        Widths, Meta(description="Stand widths that chargers fall back when their assault stalls.")
    ]
    reckless: Annotated[
        Literal["neither", "attacker", "defender", "both"],
        Meta(description="Whose charges ignore pins, but die of a suppression."),
    ]


def reckless_effect(effect: Status) -> Status:
    """What fire does to reckless troops while they charge."""
    return Status.KILLED if effect >= Status.SUPPRESSED else Status.READY
