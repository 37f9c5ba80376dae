"""The questions about sight. They are made from what the player can see, and never from the plot.

So each asks about every feature that could hold an enemy, for all that he knows.
"""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from enfilade.umpire.solo.sketch import START_LINE, Place
from enfilade.umpire.solo.tabletop import COMPUTER, PLAYER, SoloTable

_NEAR = 2.3
"""Cells within which he is asked, even if the sketch shows something in the way."""


class SightQuestion(Struct, frozen=True):
    """Which of `others` can see a place, each with the answer so far or else the sketch's guess."""

    place: Place
    others: dict[Place, bool]


def suspected(table: SoloTable) -> list[Place]:
    """Where the enemy is known to be, or has not been shown not to be."""
    notebook = table.game.notebook
    cleared = {*notebook.searched, *(where for _, where in notebook.entered)}
    known = {table.place(each.id) for each in table.shown(COMPUTER)}
    return _in_order({*known, *(at for at in table.sketch.hiding_places if at not in cleared)})


def players_places(table: SoloTable) -> tuple[Place, ...]:
    return tuple(_in_order({table.place(each.id) for each in table.shown(PLAYER)} - {START_LINE}))


def questions(table: SoloTable, places: Iterable[Place]) -> list[SightQuestion]:
    sketch, watchers = table.sketch, suspected(table)
    lines: list[tuple[Place, Place]] = []
    for place in places:
        unknown = [at for at in watchers if at != place and table.told_of(at, place) is None]
        if any(sketch.seems_to_see(at, place) or sketch.apart(at, place) < _NEAR for at in unknown):
            lines += [(place, at) for at in unknown]
    # When one enemy has moved, one question about his new place does for all the player's.
    if len({at for _, at in lines}) < len({place for place, _ in lines}):
        lines = [(at, place) for place, at in lines]
    asked: dict[Place, dict[Place, bool]] = defaultdict(dict)
    for place, at in lines:
        asked[place][at] = sketch.seems_to_see(at, place)
    return [SightQuestion(*each) for each in asked.items()]


def guesses(asked: Iterable[SightQuestion]) -> list[tuple[Place, Place, bool]]:
    return [(each.place, at, seen) for each in asked for at, seen in each.others.items()]


def answers(table: SoloTable, feature: Place) -> list[SightQuestion]:
    """For correcting: what is held to see a feature, and each way to it that he was asked about."""
    told = [line.split() for line in table.notes.sight]
    ways = _in_order({at for line in told for at in line if feature in at.split("-")} - {feature})
    found = []
    for place in (feature, *ways):
        asked = {at for line in told if place in line for at in line}
        others = _in_order({*asked, *suspected(table)} - {place})
        found.append(SightQuestion(place, {at: table.in_line(at, place, True) for at in others}))
    return found


def _in_order(places: Iterable[Place]) -> list[Place]:
    return sorted(places, key=lambda at: ("-" in at, [int(end) for end in at.split("-")]))
