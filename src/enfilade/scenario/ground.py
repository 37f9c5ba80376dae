"""The table and places on which a scenario is played, built once in each process."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from enfilade.crossfire.rules import CrossfireRules
from enfilade.crossfire.terrain import Terrain
from enfilade.scenario.briefs import known_to
from enfilade.scenario.exits import length_of, point_on
from enfilade.scenario.model import Outline, Scenario
from enfilade.scenario.model.victory import Exit
from enfilade.scenario.zones import arrival_zone
from enfilade.table.geometry import Point, ahead, along, area, bearing, bounds, edges, rounded
from enfilade.table.layout import Layout
from enfilade.table.places import BarePlaces, Places
from enfilade.table.shapes import Shape
from enfilade.table.siting import ABREAST, spread
from enfilade.table.table import Table

_INCHES_TO_A_STAND, _LARGEST_CROWD = 80, 100
"""A side's strength is secret, so its zone has places for as many as the table suggests."""


def ground_for(scenario: Scenario, rules: CrossfireRules) -> Places:
    """Places in the terrain, the set-up zones, against the wire and along the exit edges.

    Bots are shown them, so they owe nothing to what either side keeps from the other.
    """
    scenario = known_to(scenario, None)
    sides, layout = (scenario.attacker, scenario.defender), scenario.layout
    crowd = min(math.ceil(layout.width * layout.depth / _INCHES_TO_A_STAND), _LARGEST_CROWD)
    crowds = {arrival_zone(layout, side.edge): crowd // 3 + 1 for side in sides}
    crowds |= {zone: crowd // 3 + 1 for side in sides for zone in side.zones}
    crowds |= {zone: crowd for side in sides for zone in side.home}
    return _places(scenario.layout, tuple(rules.terrain.values()), _needs(scenario, crowds))


def ground_with_secrets(scenario: Scenario, rules: CrossfireRules) -> BarePlaces:
    """The same for a scenario's author, with a place for each stand in each platoon's own zone."""
    crowds: Counter[Outline] = Counter()
    for platoon in (*scenario.attacker.platoons, *scenario.defender.platoons):
        crowds.update(dict.fromkeys(platoon.zones, len(platoon.roster)))
    table = Table(scenario.layout, rules.terrain)
    return BarePlaces(table, _needs(scenario, crowds).points(scenario.layout))


class _Needs(NamedTuple):
    """Where a scenario needs places, besides those of its terrain."""

    crowds: tuple[tuple[Outline, int], ...]
    wire: tuple[Outline, ...]
    exits: tuple[Exit, ...]

    def points(self, layout: Layout) -> list[Point]:
        width = layout.stand_width
        wanted = [point for section in self.wire for point in _round(section, width)]
        wanted += [point for exit_ in self.exits for point in _along(exit_, layout)]
        wanted += [point for zone, stands in self.crowds for point in _within(zone, stands, width)]
        return list(map(rounded, wanted))


def _needs(scenario: Scenario, crowds: Mapping[Outline, int]) -> _Needs:
    return _Needs(
        tuple(crowds.items()),
        (*scenario.attacker.wire, *scenario.defender.wire),
        tuple(exit_ for _, exit_ in scenario.victory.known_to(None).exits),
    )


@lru_cache(maxsize=8)
def _places(layout: Layout, kinds: tuple[Terrain, ...], needs: _Needs) -> Places:
    return Places(Table(layout, {kind.name: kind for kind in kinds}), needs.points(layout))


def _within(zone: Outline, stands: int, stand_width: float) -> Iterator[Point]:
    """A grid with a point for each stand that sets up in a zone, or as many as will fit."""
    pitch = max(ABREAST * stand_width, math.sqrt(area(zone) / stands))
    west, north, east, south = bounds(zone)
    shape = Shape(zone)
    for across, down in product(spread(east - west, pitch), spread(south - north, pitch)):
        point = (west + across * (east - west), north + down * (south - north))
        if shape.contains(point):
            yield point


def _round(section: Outline, stand_width: float) -> Iterator[Point]:
    """A point against the middle of each side of a section."""
    shape = Shape(section)
    for start, end in edges(section):
        for turn in (-90, 90):
            point = ahead(along(start, end, 0.5), bearing(start, end) + turn, stand_width / 2)
            if not shape.contains(point):
                yield point


def _along(exit_: Exit, layout: Layout) -> list[Point]:
    width, length = layout.stand_width, min(exit_.end, length_of(exit_.edge, layout)) - exit_.start
    inches = (exit_.start + share * length for share in spread(length, 3 * width))
    return [point_on(exit_.edge, layout, each, inset=width / 2) for each in inches]
