"""Roughly how a table lies: each feature in a cell of a grid, with the player at the bottom."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from enfilade.crossfire.terrain import Terrain
from enfilade.inputs.errors import InputError, quoted
from enfilade.inputs.names import find

SIZES = 6, 8, 10
"""The cells along each side of a sketch. More features need a finer one."""

Place = str
"""Where a stand can be: a feature such as "9", or the open way between two, such as "7-9"."""
START_LINE: Place = "0"
"""Where the player's stands wait, out of sight, until they first move."""

_TABLE_INCHES = 48
_LONGEST_SIGHT = 3.7
_BREADTH, _BREADTH_BY_A_WAY = 0.45, 0.4
"""In cells. A line that passes nearer than this to a feature's middle is taken to cross it."""


def enemy_rows(size: int) -> int:
    """The far two thirds of a table start as the enemy's."""
    return round(2 * size / 3)


class SketchedFeature(Struct, frozen=True, forbid_unknown_fields=True):
    """Its number is its position in the list, from 1."""

    column: Annotated[int, Meta(ge=0, lt=SIZES[-1])]
    row: Annotated[int, Meta(ge=0, lt=SIZES[-1])]
    kind: Annotated[str, Meta(max_length=60)] = "Woods"
    theirs: bool = False
    """The enemy may set up in it, or mine it."""
    objective: bool = False


class Sketch:
    def __init__(self, features: Sequence[SketchedFeature], kinds: Mapping[str, Terrain]) -> None:
        self.features = {str(number): each for number, each in enumerate(features, 1)}
        self.terrain = {at: find(each.kind, "terrain", kinds) for at, each in self.features.items()}
        self.objectives = [at for at, each in self.features.items() if each.objective]
        self.theirs = [at for at, each in self.features.items() if each.theirs or each.objective]
        self.hiding_places = [at for at in self.theirs if self.terrain[at].cover]
        reach = max((max(each.column, each.row) for each in features), default=0)
        self.size = next(size for size in SIZES if size > reach)
        self._points = {at: complex(each.column, each.row) for at, each in self.features.items()}
        if len({(each.column, each.row) for each in features}) < len(features):
            raise InputError("two features are in one square of the sketch.")
        if not self.objectives:
            raise InputError("mark at least one feature that you must take.")
        if not self.hiding_places:
            raise InputError("give the enemy at least one feature with cover.")

    def checked(self, place: Place) -> Place:
        """A place as a player's page has named it."""
        ends = place.split("-")
        known = len(ends) < 3 and all(end in self.features or end == START_LINE for end in ends)
        if not known or (len(ends) == 2 and (ends[0] == ends[1] or place != _way(*ends))):
            raise InputError(f"this table has no feature {quoted(place)}.")
        return place

    def name(self, place: Place) -> str:
        if place in self.features:
            return f"{self.terrain[place].name.lower()} {place}"
        first, _, last = place.partition("-")
        if first == START_LINE:
            return f"the open short of {last}" if last else "the start line"
        return f"the open between {first} and {last}"

    def within(self, place: Place) -> str:
        """Such as "in woods 9" or "on hill 4"."""
        high = place == START_LINE or (place in self.terrain and self.terrain[place].rise > 0)
        return f"{'on' if high else 'in'} {self.name(place)}"

    def has_cover(self, place: Place, from_barrage: bool = False) -> bool:
        kind = self.terrain.get(place)
        return bool(kind and (kind.barrage_cover if from_barrage else kind.cover))

    def capacity(self, place: Place) -> int | None:
        """Only a structure has one."""
        return self.terrain[place].capacity if place in self.terrain else None

    def point(self, place: Place) -> complex:
        ends = [self._points[end] for end in place.split("-") if end != START_LINE]
        points = ends or [complex(self.size / 2, self.size)]
        return sum(points) / len(points) + 0.6j * place.startswith(f"{START_LINE}-")

    def apart(self, a: Place, b: Place) -> float:
        return abs(self.point(a) - self.point(b))

    def inches(self, a: Place, b: Place) -> int:
        return max(round(self.apart(a, b) * _TABLE_INCHES / self.size), 1)

    def way(self, start: Place, end: Place) -> Place | None:
        """The open ground that a move crosses. The player's own side is reached unseen."""
        if start == end or (start == START_LINE and end not in self.theirs):
            return None
        if end not in self.features:
            return end
        ends = start.split("-")
        return start if end in ends else _way(min(ends, key=lambda at: self.apart(at, end)), end)

    def crossed(self, a: Place, b: Place) -> list[Place]:
        """The features that seem to lie between two places."""
        start, line = self.point(a), self.point(b) - self.point(a)
        breadth = _BREADTH if {a, b} <= self.features.keys() else _BREADTH_BY_A_WAY
        others = (at for at in self.features if line and at not in (a, b))
        offsets = {at: (self._points[at] - start) / line for at in others}
        return [at for at, z in offsets.items() if 0 < z.real < 1 and abs(z.imag * line) < breadth]

    def seems_to_see(self, a: Place, b: Place) -> bool:
        """A guess, which is put to the player before anything is fired by it."""
        near = START_LINE not in (a, b) and self.apart(a, b) <= _LONGEST_SIGHT
        return near and not any(self.terrain[at].blocks_sight for at in self.crossed(a, b))


def _way(a: Place, b: Place) -> Place:
    return "-".join(sorted((a, b), key=int))
