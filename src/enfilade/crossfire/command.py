"""Command and control: who may move, act together and be helped."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from enfilade.crossfire.terms import Bonus, Widths


class CommandRules(Struct, frozen=True):
    """Commanders and groups. Distances are gaps between stands, in stand widths."""

    reach: Annotated[Widths, Meta(description="A commander helps a stand this near.")]
    group_reach: Annotated[Widths, Meta(description="A group keeps this near its lead stand.")]
    replace_leaders: Annotated[
        bool, Meta(description="A lost platoon commander is replaced in a later initiative.")
    ]
    replacement_rating: Annotated[Bonus, Meta(description="The replacement's ratings.")]


def must_see_leader(command: Literal["good", "ok", "poor"]) -> tuple[bool, bool]:
    """Whether a squad must see its platoon commander as a move starts, and as it ends."""
    return command != "good", command == "poor"
