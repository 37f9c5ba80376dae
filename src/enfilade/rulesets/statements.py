"""Any setting as a sentence that a player can follow."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct

from enfilade.crossfire.working import need_text
from enfilade.inputs.files import parse_toml, read_text
from enfilade.inputs.typed import help_of
from enfilade.inputs.words import dice_text, number_of, sentence, signed
from enfilade.rulebook import Setting
from enfilade.rulebook.patterns import Patterns

_FORMS: dict[str, Callable[[Any], str]] = {
    "": lambda value: ", ".join(map(str, value)) if isinstance(value, tuple) else str(value),
    "need": need_text,
    "signed": signed,
    "degrees": "{}°".format,
    "dice": dice_text,
    "hits": lambda count: number_of(count, "hit"),
    "stands": lambda count: number_of(count, "stand"),
    "widths": lambda count: number_of(count, "stand width"),
    "words": lambda value: value.replace("-", " "),
    "at_most": lambda face: "a 1" if face == 1 else f"{face} or less",
    "moves": lambda count: number_of(count, "move"),
    "pivots": lambda count: number_of(count, "pivot"),
    "reactions": lambda count: number_of(count, "reactive shot"),
    "actions": lambda count: number_of(count, "move or shot", "moves or shots"),
}
_PLACE = re.compile(r"\{:?(\w*)\}")
_THIS = re.compile(r"\bthis(?= or (?:more|less))")
_ARMOUR_SYSTEM = re.compile(r"^(?:Ratings|Hit dice|Ranged|In a game): ")


class Statement(Struct, frozen=True):
    """A sentence in parts, so that its figure can be marked. One with no number is all figure."""

    before: str
    figure: str
    after: str = "."
    silent: bool = False
    """It says only that something is not so, which goes without saying in the usual rules."""

    def __str__(self) -> str:
        return self.before + self.figure + self.after


def statement(setting: Setting) -> Statement:
    """For an entry of a catalogue, "it" is that entry."""
    written = statements().of(setting.key)
    if isinstance(written, dict):
        written = written.get(setting.text)
    if written is None:
        return _described(setting)
    if place := _PLACE.search(written):
        figure = _FORMS[place[1]](setting.value)
        return Statement(written[: place.start()], figure, written[place.end() :])
    return Statement("", written.removesuffix("."))


@cache
def statements() -> Patterns[str | dict[str, str]]:
    return Patterns(parse_toml(read_text(Path(__file__).with_name("statements.toml"))))


def _described(setting: Setting) -> Statement:
    """From the description that the setting was defined with."""
    about = help_of(setting.shape).partition(". ")[0].removesuffix(".")
    if not about:  # Such as the front of some armour
        about = " ".join(map(str, setting.key[-2:])).replace("_", " ")
    about = sentence(_ARMOUR_SYSTEM.sub("", about))
    if setting.value is True:
        return Statement("", about)
    if setting.value is False:
        return Statement("", f"This does not hold: {about[0].lower()}{about[1:]}", silent=True)
    figure = _FORMS[""](setting.value)
    if place := _THIS.search(about):
        return Statement(about[: place.start()], figure, f"{about[place.end() :]}.")
    return Statement(f"{about}: ", figure)
