"""Kinds of infantry stand, and forces as players type them."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from enfilade.crossfire.pool import Pool
from enfilade.crossfire.terms import Bonus, Quality, Status
from enfilade.inputs.errors import InputError, quoted
from enfilade.inputs.names import Entry, by_every_name, counted, find, match

MOST_STANDS = 50
_STATES = {"pinned": Status.PINNED, "suppressed": Status.SUPPRESSED}


class StandType(Entry, frozen=True, kw_only=True):
    """A kind of infantry stand."""

    dice: Annotated[Pool, Meta(description="Its dice in direct fire.")] = Pool(0)
    ignores_cover: Annotated[bool, Meta(description="It loses no dice for cover.")] = False
    crew_served: Annotated[bool, Meta(description="It is a weapon's crew, not a squad.")] = False
    close_combat: Annotated[Bonus, Meta(description="Its bonus in close combat.")] = 0
    against_structure: Annotated[
        Bonus, Meta(description="Its further bonus when it assaults a structure.")
    ] = 0
    point_blank: Annotated[
        Bonus, Meta(description="Dice that it gains against a charger who is about to reach it.")
    ] = 0
    commands: Annotated[
        Literal["platoon", "company", "battalion"] | None,
        Meta(description="It is the commander of a unit of this size."),
    ] = None
    observer: Annotated[bool, Meta(description="It calls the fire of an off-table weapon.")] = False
    mortar: Annotated[bool, Meta(description="It fires barrages, and spots for itself.")] = False
    sniper: Annotated[bool, Meta(description="It starts hidden and never moves.")] = False
    engineer: Annotated[bool, Meta(description="It can clear mines and wire.")] = False


class Stand(Struct, frozen=True):
    kind: StandType
    quality: Quality = "regular"
    status: Status = Status.READY

    def __str__(self) -> str:
        status = self.status.name.lower() if self.status else ""
        quality = "" if self.quality == "regular" else self.quality
        return " ".join(filter(None, (status, quality, self.kind.name)))


def parse_force(text: str, kinds: Mapping[str, StandType]) -> list[Stand]:
    """The stands in a list such as "3 veteran rifle, 1 suppressed hmg"."""
    names = by_every_name(kinds)
    groups = counted(text, MOST_STANDS, lambda name: match(name, names))
    return [stand for count, words in groups for stand in [_parse_stand(words, kinds)] * count]


def _parse_stand(text: str, kinds: Mapping[str, StandType]) -> Stand:
    if match(text, by_every_name(kinds)):  # A house rule may add a "Veteran rifle" of its own.
        return Stand(find(text, "stand", kinds))
    words = [word.strip("()") for word in text.lower().split()]
    qualities = [quality for quality in get_args(Quality) if quality in words]
    states = [status for word, status in _STATES.items() if word in words]
    if len(qualities) > 1 or len(states) > 1:
        raise InputError(f"{quoted(text)} has two qualities or two states. Give one of each.")
    name = " ".join(word for word in words if word not in (*qualities, *_STATES))
    kind = find(name, "kind of stand", kinds)
    return Stand(kind, max(qualities, default="regular"), max(states, default=Status.READY))
