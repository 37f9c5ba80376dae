"""A handful of hit dice, in Nikolas Lloyd's notation."""

import re
from typing import Self

from enfilade.chance import Hits
from enfilade.inputs.errors import InputError, quoted
from enfilade.inputs.typed import Notation

MOST_DICE = 100
_NOTATION = re.compile(
    r"(?P<whole>[0-9]{1,9}|(?=[.½d]))(?:\.0|(?P<half>\.5|½|,5(?=d)))?(?:d6|dice|die|(?<=\d)d)?"
    r"(?:\+(?P<penalty>[0-9]{1,9})p|(?P<sixes>on6))?"
)


class Pool(Notation):
    """Dice such as 3, "2.5d6", "3d6+1P" or "5d6 on 6".

    A half die hits only on a 6, and is thrown last. Penalty dice are thrown with the rest, and
    then as many of the highest are dropped. In a sixes-only pool every die needs a 6.
    """

    # Not a Struct or a dataclass: msgspec would take it for a table of settings.
    __slots__ = ("half", "penalty", "sixes_only", "whole")

    def __init__(
        self, whole: int, half: bool = False, penalty: int = 0, sixes_only: bool = False
    ) -> None:
        self.whole, self.half, self.penalty, self.sixes_only = whole, half, penalty, sixes_only

    @classmethod
    def parse(cls, text: str) -> Self:
        found = _NOTATION.fullmatch(re.sub(r"\s+(?!\d)|(?<![\d\s])\s+", "", text[:100].lower()))
        if not found:
            raise InputError(f"{quoted(text)} is not dice. Write 3, 3d6, 2.5d6, 3d6+1P or 5d6on6.")
        half = bool(found["half"])
        whole = int(found["whole"] or not half)
        pool = cls(whole, half, int(found["penalty"] or 0), bool(found["sixes"]))
        if half and (pool.penalty or pool.sixes_only):
            raise InputError(f"{quoted(text)} mixes a half die with other special dice. Use one.")
        if whole + half + pool.penalty > MOST_DICE:
            raise InputError(f"{quoted(text)} is more than the limit of {MOST_DICE} dice.")
        return pool

    def plus(self, dice: int) -> "Pool":
        """This pool with whole dice gained or lost."""
        whole = self.whole + dice
        if whole < 0 or not (whole or self.half):
            return Pool(0)
        return Pool(whole, self.half, self.penalty, self.sixes_only)

    def needing(self, hit_on: int) -> Hits:
        need = 6 if self.sixes_only else hit_on
        return Hits((need,) * (self.whole + self.penalty) + (6,) * self.half, self.penalty)

    def __str__(self) -> str:
        half = ".5" if self.half else ""
        penalty = f"+{self.penalty}P" if self.penalty else ""
        return f"{self.whole}{half}d6{penalty}{' on 6' if self.sixes_only else ''}"

    def __repr__(self) -> str:
        return f"Pool.parse({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pool) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))
