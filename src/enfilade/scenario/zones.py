"""Turns the ways of writing a zone into outlines, and outlines back into words."""

from collections.abc import Iterable, Mapping

from enfilade.crossfire.terrain import Terrain
from enfilade.inputs.errors import InputError, about
from enfilade.inputs.words import either
from enfilade.scenario import schema
from enfilade.scenario.model import Edge, Outline
from enfilade.scenario.naming import features_in_words
from enfilade.scenario.outlines import Surveyor, point_in_words, refuse
from enfilade.scenario.references import named
from enfilade.table.geometry import Point, area, bounds
from enfilade.table.layout import Layout
from enfilade.table.polygons import inner_point

_MOST_CORNERS_TOLD = 6


def zone_outlines(
    zone: schema.Zone | str, edge: Edge, layout: Layout, kinds: Mapping[str, Terrain]
) -> list[Outline]:
    """`edge` is the side's own, along which a depth is measured unless the zone gives another."""
    if isinstance(zone, str):
        return _of_features((zone,), layout, kinds)
    surveyor = Surveyor(layout.width, layout.depth)
    if zone.depth is not None:
        refuse(zone, "at size turn points features", "the zone is a strip along an edge already.")
        return [surveyor.strip(zone.edge or edge, zone.depth)]
    refuse(zone, "edge", "an edge needs a depth to go with it.")
    if not zone.features:
        if zone.at is None and zone.points is None:
            raise InputError(
                "this zone is nowhere.", tip="Give depth, or features, or at and size, or points."
            )
        return surveyor.areas(zone)
    refuse(zone, "at size turn points", "the zone is made of features already.")
    with about("features"):
        return _of_features(zone.features, layout, kinds)


def arrival_zone(layout: Layout, edge: Edge) -> Outline:
    """Where reinforcements arrive, unless they have a zone."""
    return Surveyor(layout.width, layout.depth).strip(edge, 3 * layout.stand_width)


def _of_features(
    references: tuple[str, ...], layout: Layout, kinds: Mapping[str, Terrain]
) -> list[Outline]:
    features = named(layout, references, kinds)
    if line := next((each for each in features if kinds[each.kind].linear), None):
        raise InputError(f"{line.name or line} is a line, and a zone must be an area.")
    return [feature.points for feature in features]


def zones_in_words(zones: Iterable[Outline], layout: Layout) -> str:
    """Zones that are whole features are told together, by their names and ranges of numbers."""
    by_outline, distinct = {each.points: each for each in layout.features}, dict.fromkeys(zones)
    features = [by_outline[zone] for zone in distinct if zone in by_outline]
    told = [f"in {features_in_words(features, layout, 'or')}"] if features else []
    return either(told + [_zone_in_words(z, layout) for z in distinct if z not in by_outline])


def coordinates(point: Point) -> str:
    """For lists of points, which need a word somewhere to say how they are measured."""
    return f"[{round(point[0], 1):g}, {round(point[1], 1):g}]"


def _zone_in_words(zone: Outline, layout: Layout) -> str:
    west, north, east, south = bounds(zone)
    if len(zone) > _MOST_CORNERS_TOLD:
        x, y = inner_point(zone)
        return f"in the area that the map outlines, about {point_in_words((round(x), round(y)))}"
    if area(zone) < 0.999 * (east - west) * (south - north):
        corners = ", ".join(map(coordinates, zone))
        return f"inside the corners {corners} (inches from the west, and from the north)"
    if east - west == layout.width and (north == 0 or south == layout.depth):
        return f"within {south - north:g} inches of the {'south' if north else 'north'} edge"
    if south - north == layout.depth and (west == 0 or east == layout.width):
        return f"within {east - west:g} inches of the {'east' if west else 'west'} edge"
    across, down = (
        f"{round(a, 1):g} to {round(b, 1):g}" for a, b in ((west, east), (north, south))
    )
    return f"in the box {across} inches from the west and {down} from the north"
