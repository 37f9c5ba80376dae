"""The phrases from which each procedure writes its working."""

from collections.abc import Iterable

from enfilade.chance import Modifier
from enfilade.crossfire.pool import Pool
from enfilade.inputs.words import dice_text, signed

Working = tuple[str, ...]
"""What a throw needs, with each modifier and its reason, as lines for a player to read."""


def modifiers_text(modifiers: Iterable[Modifier]) -> list[str]:
    return [f"{signed(each.amount)} for {each.reason}" for each in modifiers if each.amount]


def pool_text(pool: Pool) -> str:
    return dice_text(pool.whole) if pool == Pool(pool.whole) else str(pool)


def need_text(need: int) -> str:
    """The faces of a d6 that succeed."""
    return "any face" if need <= 1 else "no face" if need > 6 else "6" if need == 6 else f"{need}+"
