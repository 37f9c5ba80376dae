"""Resolves where and when a platoon starts: its zones, any throw for them, and its arrival."""

from collections.abc import Iterator

from msgspec.structs import replace

from enfilade.crossfire.lots import MOST_LOTS
from enfilade.crossfire.rules import CrossfireRules
from enfilade.inputs.errors import InputError, about
from enfilade.scenario import schema
from enfilade.scenario.events import minutes_to, required_clock
from enfilade.scenario.model import Clock, Edge, Outline, Platoon
from enfilade.scenario.model.forces import DicedZone
from enfilade.scenario.outlines import refuse
from enfilade.scenario.zones import zone_outlines
from enfilade.table.geometry import area
from enfilade.table.layout import Layout

_SQUARE_WIDTHS_TO_A_SQUAD = 3
"""This leaves some space for commanders, and for the corners that a stand cannot use."""


def with_arrival(platoon: Platoon, spec: schema.PlatoonSpec, clock: Clock | None) -> Platoon:
    with about("arrives"):
        arrives = minutes_to(spec.arrives, clock, "reinforcements") if spec.arrives else 0
    if spec.arrives_on is None:
        refuse(spec, "arrives_each", "no die is thrown for its arrival.")
    elif spec.arrives_each == "clock":
        with about("arrives_each"):
            required_clock(clock, "these reinforcements")
    return replace(
        platoon,
        arrives=arrives,
        arrives_after=spec.arrives_after or 0,
        arrives_on=spec.arrives_on or 0,
        arrives_each=spec.arrives_each or "initiative",
    )


def diced_zones(
    platoon: Platoon,
    written: tuple[schema.Zone | str, ...],
    edge: Edge,
    layout: Layout,
    rules: CrossfireRules,
) -> tuple[DicedZone, ...]:
    """The results of a throw among zones that have been read without a mistake."""
    results = list(_results(written, edge, layout, rules))
    if not 1 < len(results) <= MOST_LOTS:
        raise InputError(f"a die chooses among 2 to {MOST_LOTS} zones. Give it several.")
    if fixed := next((entry for entry in platoon.roster if entry.at), None):
        raise InputError(f"{fixed.name} has a fixed position, so dice cannot choose its zone.")
    vehicles = any(entry.catalogue == "vehicles" for entry in platoon.roster)
    for feature in layout.features:
        barred = rules.terrain[feature.kind].bars(vehicles)
        if barred and any(feature.points in outlines for outlines in results):
            raise InputError(f"the dice could send a stand into {feature}, which it cannot enter.")
    return tuple(DicedZone(each, sum(_room_in(o, layout, rules) for o in each)) for each in results)


def _results(
    written: tuple[schema.Zone | str, ...], edge: Edge, layout: Layout, rules: CrossfireRules
) -> Iterator[tuple[Outline, ...]]:
    """Each zone of a list, or else each name in the one zone, or else each of its features."""
    if len(written) == 1 and isinstance(written[0], schema.Zone) and written[0].features:
        written = written[0].features
    results = [tuple(zone_outlines(each, edge, layout, rules.terrain)) for each in written]
    yield from results if len(results) != 1 else ((outline,) for outline in results[0])


def _room_in(outline: Outline, layout: Layout, rules: CrossfireRules) -> int:
    """Roughly, the squads or weapons that can set up in an outline."""
    for feature in layout.features:
        if feature.points == outline and (usual := rules.terrain[feature.kind].capacity):
            return feature.capacity or usual
    return max(int(area(outline) / layout.stand_width**2 / _SQUARE_WIDTHS_TO_A_SQUAD), 1)
