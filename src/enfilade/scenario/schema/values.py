"""The limits, and the values that every part of a scenario file uses."""

import re
from typing import Annotated, Self

from msgspec import Meta

from enfilade.inputs.errors import InputError, quoted
from enfilade.inputs.typed import PARAGRAPHS, Notation

LONGEST_SIDE = 144
MOST_STANDS = 200
MOST_SECTIONS = 100

Inches = Annotated[float, Meta(ge=0, le=LONGEST_SIDE)]
Length = Annotated[float, Meta(ge=0.5, le=LONGEST_SIDE)]
Degrees = Annotated[float, Meta(ge=-360, le=360)]
Coordinates = tuple[Inches, ...]
Prose = Annotated[str, Meta(extra={PARAGRAPHS: True})]
Count = Annotated[int, Meta(ge=1, le=MOST_STANDS)]


class Time(Notation):
    """A time of day, such as "06:30"."""

    __slots__ = ("minutes",)

    def __init__(self, minutes: int) -> None:
        self.minutes = minutes

    @classmethod
    def parse(cls, text: str) -> Self:
        found = re.fullmatch(r"([01]?[0-9]|2[0-4])[:.h]?([0-5][0-9])", text)
        if not found:
            raise InputError(f'{quoted(text)} is not a time on the 24-hour clock, such as "06:30".')
        return cls(int(found[1]) * 60 + int(found[2]))

    def __str__(self) -> str:
        return f"{self.minutes // 60:02}:{self.minutes % 60:02}"
