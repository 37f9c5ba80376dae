"""What a list says about its stands, apart from their name: "veteran", "(+1)", "12 FM"."""

import re
from typing import Any, Literal

from msgspec import Struct

from enfilade.crossfire.terms import Quality, Status
from enfilade.inputs.errors import InputError, quoted

SUBJECT = "\0"
"""Takes the place of the name that the remarks are about."""
MOST_MISSIONS = 99

_RATING = r"[-+−] ?\d\b|\b0\b"
_COMBAT, _RALLY = r"(?:close[- ]combat|combat|cc)\b", r"rall(?:y|ying)\b"
_PATTERNS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\([^()]*\betc\.?\)|\bor equivalent\b",
        r"(?:\b(?:with|but) )?\b(?P<smoke>no|without|only) smoke\b",
        r"\bsmoke (?P<smoke>only)\b",
        r"(?:\b(?:with|and) |\+ ?)?(?P<smoke>\d{1,9}) ?(?:FMs? (?:of )?)?"
        r"smoke(?: FMs?| missions?)?\b",
        r"(?:\bwith )?(?P<missions>\d{1,9}) ?(?:FMs?|(?:fire )?missions?)\b",
        rf"(?P<close_combat>{_RATING}) (?:for |in )?{_COMBAT}(?! ?[-+−\d])",
        rf"(?P<rally>{_RATING}) (?:for |to )?{_RALLY}(?! ?[-+−\d])",
        rf"\b{_COMBAT} ?(?P<close_combat>{_RATING})",
        rf"\b{_RALLY} ?(?P<rally>{_RATING})",
        rf"(?P<close_combat>{_RATING}) ?/ ?(?P<rally>{_RATING})",
        r"(?:(?<=\()|(?<![\w-])(?=[-+−]))(?P<close_combat>(?P<rally>[-+−]? ?\d))(?![\w.])",
        r"\b(?P<quality>green|regular|veteran)s?\b",
        r"\b(?P<status>pinned|suppressed)\b",
        r"\b(?P<place>on|off)[- ]?(?:table|board|map)\b",
        r"\b(?:anti[- ]?tank|AT|infantry|field) guns?\b",
        r"\b(?:squad|sqd|section|stand|team|tank|gun|ATG|each|morale|quality)s?\b",
    )
]
"""Each is taken out in turn, and its groups are noted. Those with no groups say nothing new."""
_PLURALS = {
    "close_combat": "ratings",
    "rally": "ratings",
    "missions": "numbers of missions",
    "quality": "qualities",
    "status": "states",
    "place": "places",
    "smoke": "counts of smoke",
}


class Remarks(Struct, frozen=True, kw_only=True):
    quality: Quality | None = None
    status: Status = Status.READY
    close_combat: int | None = None
    rally: int | None = None
    missions: int | None = None
    smoke: int | Literal["only"] | None = None
    off_table: bool | None = None
    before: str = ""
    """The words before the name that are not remarks."""
    after: str = ""


def remarks_in(text: str, whole: str) -> Remarks:
    """The remarks in a text that has lost its count. `whole` is how the player wrote it."""
    said: dict[str, Any] = {}
    for pattern in _PATTERNS:
        for found in pattern.finditer(text):
            for field, word in found.groupdict().items():
                if said.setdefault(field, word.casefold()) != word.casefold():
                    raise InputError(f"{quoted(whole)} has two {_PLURALS[field]}. Give one.")
        text = pattern.sub(" ", text)
    if said.get("smoke") in ("no", "without"):
        said["smoke"] = "0"
    counted = {"close_combat", "rally", "missions", "smoke"}
    numbers = [field for field, word in said.items() if field in counted and word != "only"]
    for field in numbers:
        said[field] = int(said[field].replace(" ", "").replace("−", "-"))
    if any(said[field] > MOST_MISSIONS for field in numbers):
        raise InputError(f"that is more than the limit of {MOST_MISSIONS} fire missions.")
    if "status" in said:
        said["status"] = Status[said["status"].upper()]
    if "place" in said:
        said["off_table"] = said.pop("place") == "off"
    before, _, after = text.partition(SUBJECT)
    return Remarks(**said, before=_words(before), after=_words(after))


def _words(text: str) -> str:
    """Text without the punctuation that the remarks stood in."""
    return " ".join(re.sub(r'[][(),;:]|(?<![\w/])["“”]|(?<!\w)[-–—./](?!\w)', " ", text).split())
