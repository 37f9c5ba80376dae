"""The buttons on the umpire's pages. One either makes entries, or opens a panel of others."""

from collections.abc import Iterator
from urllib.parse import urlencode

import msgspec
from msgspec import Struct

from enfilade.inputs.words import percent
from enfilade.umpire import Entry, UmpiredGame
from enfilade.umpire.entries import CallThrow, ThrowEntry
from enfilade.umpire.solo.entries import SoloEntry


class Tap(Struct, frozen=True):
    label: str
    entries: tuple[Entry | SoloEntry, ...] = ()
    panel: str = ""
    note: str = ""
    look: str = ""
    """Classes of the style sheet."""

    @property
    def json(self) -> str:
        return msgspec.json.encode(self.entries).decode()


class TapRow(Struct, frozen=True):
    heading: str
    taps: list[Tap]
    look: str = ""


def entering(label: str, *entries: Entry | SoloEntry, note: str = "", look: str = "") -> Tap:
    return Tap(label, entries, note=note, look=look)


def opening(label: str, panel: str, note: str = "", look: str = "", **query: object) -> Tap:
    return Tap(label, panel=f"{panel}?{urlencode(query)}", note=note, look=look)


def by_result(game: UmpiredGame, entry: ThrowEntry, what: str) -> Iterator[Tap]:
    """For dice that have been thrown already: a button for each result, with its chance."""
    if game.allows(entry):
        for result, chance in game.throw_for(entry).odds.items():
            label = f"{what} {result.lower()}"
            yield entering(label, entry, CallThrow(result), note=percent(chance))


def awaited_results(game: UmpiredGame) -> list[Tap]:
    odds = game.awaited_throw.odds.items()
    return [entering(result, CallThrow(result), note=percent(chance)) for result, chance in odds]
