"""The rulebook's three tables, on which every engineering roll is made."""

from collections.abc import Sequence
from enum import Enum
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from enfilade.chance import Dice, Modifier, Total, total
from enfilade.inputs.errors import InputError

R = TypeVar("R", bound=Enum)
D10 = Total(1, 10)
Score = Annotated[int, Meta(ge=-20, le=30)]
"""A d10 with its modifiers added."""
Bonus = Annotated[int, Meta(ge=-20, le=20)]


class BogResult(Enum):
    BOG = "bog"
    DISPLACE = "displace"
    PASS = "pass"


class Passage(Enum):
    KNOCKED_OUT = "knocked-out"
    STOPPED = "stopped"
    TRAVERSE = "traverse"


class WorkResult(Enum):
    FAILURE = "failure"
    SUCCESS = "success"


class BogDownTable(Struct, frozen=True):
    """The Bog-Down table. Scores between the two are Displace, which wastes the action."""

    bogs_on: Annotated[Score, Meta(description="The unit is stuck on this or less.")]
    passes_on: Annotated[Score, Meta(description="The unit passes on this or more.")]

    def __post_init__(self) -> None:
        _check_order(self.bogs_on, "bogs a unit", self.passes_on, "passes")

    def roll(self, dice: Dice, modifiers: Sequence[Modifier] = ()) -> BogResult:
        return _roll(dice, "Bog-Down", modifiers, BogResult, self.bogs_on, self.passes_on)


class MinePassageTable(Struct, frozen=True):
    """The Minefield Passage table. Scores between the two are Stopped, which ends the turn."""

    knocked_out_on: Annotated[Score, Meta(description="The unit is lost on this or less.")]
    traverses_on: Annotated[Score, Meta(description="It crosses the inch on this or more.")]

    def __post_init__(self) -> None:
        _check_order(self.knocked_out_on, "knocks a unit out", self.traverses_on, "traverses")

    def roll(self, dice: Dice, modifiers: Sequence[Modifier] = ()) -> Passage:
        scores = self.knocked_out_on, self.traverses_on
        return _roll(dice, "Minefield Passage", modifiers, Passage, *scores)


class ImprovePositionTable(Struct, frozen=True):
    """The Improve Position table. Failure does no harm."""

    succeeds_on: Annotated[Score, Meta(description="The work is done on this or more.")]

    def roll(self, dice: Dice, modifiers: Sequence[Modifier] = ()) -> WorkResult:
        bonus, need = total(modifiers), self.succeeds_on
        return dice.throw(
            _purpose("Improve Position", bonus, need),
            D10,
            lambda die: WorkResult.SUCCESS if die + bonus >= need else WorkResult.FAILURE,
        )


def _roll(
    dice: Dice, table: str, modifiers: Sequence[Modifier], results: type[R], low: int, high: int
) -> R:
    """The first of three results on `low` or less, and the last on `high` or more."""
    bonus, (worst, middle, best) = total(modifiers), results
    return dice.throw(
        _purpose(table, bonus, high),
        D10,
        lambda die: best if die + bonus >= high else worst if die + bonus <= low else middle,
    )


def _purpose(table: str, bonus: int, need: int) -> str:
    return (
        f"{table} at {bonus:+}, needing {need - bonus}+" if bonus else f"{table}, needing {need}+"
    )


def _check_order(worst: int, harm: str, best: int, success: str) -> None:
    if worst >= best:
        raise InputError(
            f"the score that {harm} ({worst}) must be less than the one that {success} ({best})."
        )
