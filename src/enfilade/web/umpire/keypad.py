"""The keypad of locations: plain numbers, or the scenario's map with its squares."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from markupsafe import Markup
from msgspec import Struct

from enfilade.reports.maps import mines_layer, svg, terrain_layer, wire_layer, zones_layer
from enfilade.scenario.briefs import known_to
from enfilade.scenario.model import SEATS, Outline, Seat
from enfilade.table.geometry import Point, along, area, bounds
from enfilade.table.polygons import inner_point
from enfilade.umpire import Encounter, UmpiredGame
from enfilade.umpire.locations import Location, Where
from enfilade.umpire.notebook import KnownObstacle

_NUMBERS_ACROSS = 34
"""A map's numbers are this many times smaller than its width, so that a phone shows them."""


class Keypad(Struct, frozen=True):
    features: list[Location]
    spots: list[Location]
    squares: list[Location]
    marks: Mapping[Where, str]
    """Classes of the style sheet."""
    overlay: Markup | None
    """The part of a map that is tapped. The ground under it is a picture."""


def is_keyed(location: Location) -> bool:
    """Roads are told by their squares, and nobody enters a pond."""
    terrain = location.terrain
    return not terrain or (not terrain.impassable and (terrain.ends_move or terrain.cover))


def keypad_of(game: UmpiredGame, marks: Mapping[Where, str], owner: Seat | None = None) -> Keypad:
    """The map has the scenario's mines that have been found, and all those of their `owner`."""
    found = {o.where for o in game.notebook.obstacles if o.kind == "mines" and not o.cleared}
    fields = [
        f.outline for f in game.encounter.drawn_minefields if f.owner == owner or f.where in found
    ]
    keyed = list(filter(is_keyed, game.locations.values()))
    features = sorted((each for each in keyed if each.number), key=lambda each: each.number or 0)
    spots = [each for each in keyed if each.key in game.notebook.spots]
    overlay = _overlay(game.encounter, marks, fields) if game.encounter.mapped else None
    return Keypad(features, spots, [each for each in keyed if each.is_square], marks, overlay)


def public_marks(game: UmpiredGame) -> dict[Where, str]:
    notebook, marks = game.notebook, dict[Where, list[str]]()
    found: list[tuple[Where, str]] = []
    found += [(each.where, each.kind) for each in notebook.obstacles if not each.cleared]
    found += [(where, "visited") for seat, where in notebook.entered if seat == notebook.phasing]
    found += [(where, "searched") for where in notebook.searched]
    found += [(each.where, "smoked") for each in notebook.smoke if each.where]
    found += [(where, "objective") for where in objectives_of(game)]
    for where, mark in found:
        marks.setdefault(where, []).append(mark)
    return {where: " ".join(names) for where, names in marks.items()}


def known_obstacles(game: UmpiredGame, where: Where) -> list[KnownObstacle]:
    """Those that have been found at a location, or reach into it, and are still there."""
    drawn = [each.where for each in game.encounter.drawn_minefields if where in each.reach]
    return [
        each
        for each in game.notebook.obstacles
        if not each.cleared
        and (each.where == where or (each.kind == "mines" and each.where in drawn))
    ]


def objectives_of(game: UmpiredGame) -> list[Where]:
    return [str(number) for number in game.encounter.scenario.victory.known_to(None).features]


@lru_cache(maxsize=8)
def ground_of(encounter: Encounter) -> str:
    """An SVG document of what both sides know."""
    scenario = known_to(encounter.scenario, None)
    layout = scenario.layout
    return svg.tag(
        "svg",
        terrain_layer(layout, encounter.rules.terrain),
        *(zones_layer(scenario.side(seat).home, seat) for seat in SEATS),
        *(wire_layer(scenario.side(seat).wire) for seat in SEATS),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {layout.width:g} {layout.depth:g}",
    )


def _overlay(encounter: Encounter, marks: Mapping[Where, str], fields: list[Outline]) -> Markup:
    layout, (shapes, labels) = encounter.scenario.layout, _drawn(encounter)

    def marked(parts: Mapping[Where, str]) -> Iterator[str]:
        for where, part in parts.items():
            yield svg.tag("g", part, data_where=where, class_=marks.get(where, ""))

    box = f"0 0 {layout.width:g} {layout.depth:g}"
    mines = svg.tag("g", mines_layer(fields), pointer_events="none")
    return Markup(
        svg.tag("svg", *marked(shapes), mines, *marked(labels), viewBox=box, aria_hidden="true")
    )


@lru_cache(maxsize=8)
def _drawn(encounter: Encounter) -> tuple[dict[Where, str], dict[Where, str]]:
    """Each location's shape and label. The smaller lie on top, so that each can be tapped."""
    size = encounter.scenario.layout.width / _NUMBERS_ACROSS
    shapes, labels = {}, {}
    for each in sorted(filter(is_keyed, encounter.locations.values()), key=_height):
        look = "square" if each.is_square else "line" if each.is_line else "area"
        shapes[each.key] = svg.tag("path", d=svg.trace(each.outline, not each.is_line), class_=look)
        if each.is_square:
            west, north, *_ = bounds(each.outline)
            corner = (west + 0.2 * size, north + 0.45 * size)
            shapes[each.key] += svg.text(each.key, corner, 0.6 * size, text_anchor="start")
        else:
            labels[each.key] = svg.disc(at := _anchor(each), 0.68 * size, svg.PAPER)
            labels[each.key] += svg.text(each.key, at, size * (0.9 if len(each.key) < 3 else 0.68))
    return shapes, labels


def _height(location: Location) -> tuple[bool, bool, float]:
    return not location.is_square, location.is_line, -area(location.outline)


def _anchor(location: Location) -> Point:
    points = location.outline
    if location.is_line:
        return along(points[(len(points) - 1) // 2], points[len(points) // 2], 0.5)
    return inner_point(points)
