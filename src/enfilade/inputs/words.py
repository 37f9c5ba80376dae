"""Small pieces of English that messages and answers share."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import groupby

CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
"""What a terminal obeys instead of showing, but for tabs and line ends."""


def printable(text: str) -> str:
    """Text of the same length, with no escapes that could colour, move or hide anything."""
    return CONTROLS.sub("?", text)


def either(words: Iterable[str], last: str = "or") -> str:
    """Words joined as in a sentence: a, b or c."""
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def runs(numbers: Iterable[int]) -> Iterator[str]:
    """Numbers in order, with each unbroken run as a range."""
    for _, pairs in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        first, *others = (number for _, number in pairs)
        yield f"{first}–{others[-1]}" if others else str(first)


def ranges(numbers: Iterable[int]) -> str:
    """Such as "3, 7, 14–24"."""
    return ", ".join(runs(numbers))


def number_of(count: float, one: str, many: str = "") -> str:
    """A count with its noun: 1 try, 3 tries, 2.5 points."""
    return f"{count:,.10g} {one if count == 1 else many or one + 's'}"


def dice_text(count: int) -> str:
    return number_of(count, "die", "dice")


def inches_text(inches: float) -> str:
    return number_of(inches, "inch", "inches")


def sentence(text: str) -> str:
    """Text with a capital first letter, and the rest left alone."""
    return text[:1].upper() + text[1:]


def signed(number: int) -> str:
    """A modifier as rulebooks print it: +1, 0, -2."""
    return f"{number:+}" if number else "0"


def percent(chance: Fraction | float) -> str:
    """A chance to one decimal place. Only the impossible is 0%, and only the certain 100%."""
    if chance in (0, 1):
        return f"{int(chance):.0%}"
    text = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)
