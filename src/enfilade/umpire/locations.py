"""Where a secret can be plotted: a numbered feature, a named spot, or a square of a map."""

from collections.abc import Iterator
from math import ceil
from string import ascii_uppercase

from msgspec import Struct

from enfilade.crossfire.rules import CrossfireRules
from enfilade.crossfire.terrain import Terrain
from enfilade.inputs.errors import InputError, quoted
from enfilade.inputs.names import match, squash
from enfilade.inputs.words import CONTROLS
from enfilade.scenario.model import Outline
from enfilade.table.geometry import Point, area, bounds, boxes_meet, middle, rectangle
from enfilade.table.layout import Feature, Layout
from enfilade.table.polygons import shared_area
from enfilade.table.shapes import Shape

Where = str
"""A location's key, which is what players call it: "14", "the gate" or "C4"."""

SQUARE = 6
"""The side of a map's squares, in inches."""
MOST_SPOTS = 60
LONGEST_NAME = 30
_SLIVER = 0.05


class Location(Struct, frozen=True):
    key: Where
    name: str
    """As it is put in a sentence."""
    number: int | None = None
    """Only a feature has one."""
    terrain: Terrain | None = None
    """Nothing where only the players know what the ground is."""
    outline: Outline = ()
    capacity: int | None = None
    """The squads or weapons that it holds, if it is a structure."""

    @property
    def kind(self) -> str | None:
        return self.terrain.name if self.terrain else None

    @property
    def is_square(self) -> bool:
        return self.number is None and bool(self.outline)

    @property
    def is_line(self) -> bool:
        return bool(self.terrain and self.terrain.linear)

    @property
    def entered(self) -> str:
        """What a mover does here, such as "enters woods 4" or "crosses at the gate"."""
        verb = "enters" if self.number and not self.is_line else "crosses"
        return f"{verb} {'' if self.number or self.outline else 'at '}{self.name}"

    @property
    def conceals(self) -> bool:
        return self.terrain.cover if self.terrain else not self.is_square


def locations_of(layout: Layout, rules: CrossfireRules) -> dict[Where, Location]:
    """A table's features, and if it is mapped, the squares that stand for its open ground."""
    found = [_feature(feature, rules) for feature in layout.features]
    if is_mapped(layout):
        found += _squares(layout)
    return {location.key: location for location in found}


def is_mapped(layout: Layout) -> bool:
    return all(feature.points for feature in layout.features)


def _feature(feature: Feature, rules: CrossfireRules) -> Location:
    key, terrain = str(feature.number), rules.terrain.get(feature.kind)
    usual = terrain.room(feature.storeys) if terrain else None
    capacity = usual and (feature.capacity or usual)
    return Location(key, str(feature), feature.number, terrain, feature.points, capacity)


def _squares(layout: Layout) -> Iterator[Location]:
    for row in range(ceil(layout.depth / SQUARE)):
        for column, letter in enumerate(ascii_uppercase[: ceil(layout.width / SQUARE)]):
            key, centre = f"{letter}{row + 1}", ((column + 0.5) * SQUARE, (row + 0.5) * SQUARE)
            yield Location(key, f"square {key}", outline=rectangle(centre, SQUARE, SQUARE))


def areas_at(locations: dict[Where, Location], point: Point) -> list[Location]:
    """The areas in which a stand at a point of the map is, the innermost first."""
    areas = [
        each
        for each in locations.values()
        if each.terrain and not each.is_line and Shape(each.outline).contains(point)
    ]
    return sorted(areas, key=lambda each: area(each.outline))


def enclosing(locations: dict[Where, Location], inner: Location) -> tuple[Where, ...]:
    """The larger features that a feature lies in, as a bunker does on a hill."""
    if not inner.outline or inner.is_line:
        return ()
    around = areas_at(locations, middle(inner.outline))
    return tuple(each.key for each in around if area(each.outline) > area(inner.outline))


def nearest_name(locations: dict[Where, Location], point: Point) -> Where:
    """What players would call a point of the map: its feature, or in the open its square."""
    for each in areas_at(locations, point):
        if each.terrain and each.terrain.ends_move:
            return each.key
    squares = (each for each in locations.values() if each.is_square)
    return min(squares, key=lambda each: abs(complex(*middle(each.outline)) - complex(*point))).key


def reaching(locations: dict[Where, Location], section: Outline) -> tuple[Where, ...]:
    """The squares and features that hold more than a sliver of a section of mines."""
    box, least = bounds(section), _SLIVER * area(section)
    near = (e for e in locations.values() if not e.is_line and boxes_meet(box, bounds(e.outline)))
    return tuple(each.key for each in near if shared_area([section], [each.outline]) > least)


def spot_named(typed: str, locations: dict[Where, Location]) -> Location:
    name = " ".join(typed.split())
    if not squash(name) or squash(name).isdecimal() or CONTROLS.search(name):
        raise InputError('name the spot in words, such as "the gate".')
    if len(name) > LONGEST_NAME:
        raise InputError(f"a spot’s name may have up to {LONGEST_NAME} letters.")
    if known := match(name, locations):
        raise InputError(f"{quoted(known)} is on the keypad already.")
    return Location(name, name)
