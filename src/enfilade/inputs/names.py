"""Finds things by name, forgiving case, spaces, hyphens, accents and plurals."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from enfilade.inputs.errors import InputError, quoted, spelt_out
from enfilade.inputs.words import either

E = TypeVar("E", bound="CatalogueEntry")

MOST_CHOICES_SHOWN = 12
_MARKS = re.compile(r"\d+|\b(?:[ivx]+|[a-z])\b")
"""What tells one model from the next: Pak 38, Pz III, Panther G."""


class CatalogueEntry(Struct, frozen=True, kw_only=True):
    """Something in a catalogue. Its name is the heading that it stands under."""

    name: str = ""
    aliases: Annotated[tuple[str, ...], Meta(description="Other names for the same thing.")] = ()
    serves_for: Annotated[
        tuple[str, ...],
        Meta(description="Other things that use its figures until they have their own."),
    ] = ()


LABELS = CatalogueEntry.__struct_fields__
"""The fields that name an entry, as against its figures."""


@lru_cache(maxsize=4096)
def squash(name: str) -> str:
    """The form in which names are compared: "Pz. IV", "pz-iv" and "PZIV" are one name."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", spelt_out(name)).casefold()))


def match(name: str, names: Iterable[str]) -> str | None:
    """The first of `names` that a player means, if any."""
    names, typed = list(names), squash(name)
    known = list(map(squash, names))
    found = [each for each in (typed, typed.removesuffix("s")) if each and each in known]
    return names[known.index(found[0])] if found else None


def spelling_in(table: Collection[str], name: str) -> str:
    """A file's own spelling of a key in one of its tables, or else the name as it is."""
    if name in table:
        return name
    keys = list(map(str, table))
    plurals = (key for key in keys if match(key, [name]))
    return match(name, keys) or next(plurals, name)


def choose(name: str, names: Iterable[str], kind: str, hint: str = "") -> str:
    """The one of `names` that a player means, or an error that suggests the nearest."""
    names = list(names)
    found = match(name, names)
    if found is None:
        raise InputError(f"there is no {kind} {quoted(name)}. {suggest(name, names, hint)}".strip())
    return found


def by_every_name(*catalogues: Mapping[str, E]) -> dict[str, E]:
    """Entries by their names, aliases and what they serve for. The first claim to a name wins."""
    entries = [entry for catalogue in catalogues for entry in catalogue.values()]
    claims = [(entry.name, entry) for entry in entries]
    claims += [(alias, entry) for entry in entries for alias in entry.aliases]
    claims += [(other, entry) for entry in entries for other in entry.serves_for]
    return dict(claims) | dict(reversed(claims))


def find(name: str, kind: str, *catalogues: Mapping[str, E], hint: str = "") -> E:
    """The catalogue entry that a player means."""
    entries = by_every_name(*catalogues)
    return entries[choose(name, entries, kind, hint)]


def nearest(name: str, names: Iterable[str]) -> list[str]:
    """Up to three of `names` that are like this one, the likest first."""
    import difflib  # Only mistakes pay for this import.

    known = {squash(each): each for each in names}
    typed = squash(name[:100])
    near = difflib.get_close_matches(typed, known, n=3, cutoff=0.66)
    near = near or [each for each in known if len(typed) > 2 and (typed in each or each in typed)]
    return [known[each] for each in near[:3]]


def misspells(name: str, known: str) -> bool:
    """Whether a name looks like a slip for a known one, as "Tigre" does and "Tiger II" does not."""
    import difflib

    typed, meant = squash(name[:100]), squash(known[:100])
    if typed[:1] != meant[:1] or abs(len(typed) - len(meant)) > 1:
        return False
    if _MARKS.findall(name.casefold()) != _MARKS.findall(known.casefold()):
        return False
    jumbled = sorted(typed) == sorted(meant)
    return jumbled or difflib.SequenceMatcher(None, typed, meant).ratio() >= 0.8


def suggest(name: str, names: list[str], hint: str = "") -> str:
    """A sentence that offers the nearest names, or failing that the choices."""
    if near := nearest(name, names):
        return f"Did you mean {either(map(quoted, near))}?"
    if hint or not names:
        return hint
    more = ["others"] if len(names) > MOST_CHOICES_SHOWN else []
    return f"Choose from {either(names[:MOST_CHOICES_SHOWN] + more)}."
