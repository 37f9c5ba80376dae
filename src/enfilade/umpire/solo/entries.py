"""What a solo player can say, besides the umpire's own entries for throws and the game's end."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from enfilade.game.actions import StandId
from enfilade.game.history.real_dice import RealDice
from enfilade.umpire.entries import CallThrow, GiveUp, Mark, OpenPlots, Remark
from enfilade.umpire.solo.sketch import Place

Verb = Literal["move", "fire", "charge", "recon", "smoke", "rally", "clear", "shift"]


class _SoloEntry(
    Struct, frozen=True, tag_field="do", omit_defaults=True, forbid_unknown_fields=True
):
    pass


class SoloOrder(_SoloEntry, frozen=True):
    """Those of `stands` that can do it, do it. To "shift" is a correction, for either side."""

    verb: Verb
    stands: Annotated[tuple[StandId, ...], Meta(min_length=1, max_length=30)]
    where: Place | None = None
    target: StandId | None = None


class TellSight(_SoloEntry, frozen=True):
    """Whether each pair of places can see each other. It answers a question, or corrects one."""

    lines: Annotated[tuple[tuple[Place, Place, bool], ...], Meta(max_length=2000)]


class DisputeShot(_SoloEntry, frozen=True):
    """What the table says of the shot whose dice are awaited."""

    finding: Literal["cover", "open", "unseen"]


class GoOn(_SoloEntry, frozen=True):
    """Hold fire at the computer's movers."""


class HandOver(_SoloEntry, frozen=True):
    """Give up the initiative."""


class SetPreferences(_SoloEntry, frozen=True):
    """How the player likes to play. What is left out stays as it was."""

    dice: RealDice | None = None
    trusting: bool | None = None


SoloEntry = (
    SoloOrder | TellSight | DisputeShot | GoOn | HandOver | SetPreferences
    | CallThrow | Mark | Remark | GiveUp | OpenPlots
)  # fmt: skip
