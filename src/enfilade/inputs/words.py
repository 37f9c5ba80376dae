"""Small pieces of English that messages and answers share."""

from collections.abc import Iterable


def either(words: Iterable[str], last: str = "or") -> str:
    """Words joined as in a sentence: a, b or c."""
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def number_of(count: float, one: str, many: str = "") -> str:
    """A count with its noun: 1 die, 3 dice, 2.5 inches."""
    return f"{count:,.10g} {one if count == 1 else many or one + 's'}"


def sentence(text: str) -> str:
    """Text with a capital first letter, and the rest left alone."""
    return text[:1].upper() + text[1:]
