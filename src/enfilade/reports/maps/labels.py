"""Numbers every feature, and names those that have names, keeping the labels apart."""

from collections.abc import Collection, Mapping

import shapely

from enfilade.crossfire.terrain import Terrain
from enfilade.reports.maps import svg
from enfilade.scenario.model import Hold, Scenario
from enfilade.table.geometry import Point, ahead, area, bounds
from enfilade.table.layout import Feature, Layout

OBJECTIVE = "#f4c431"
_BADGE = 0.56
_NAME = 0.9
_LONGEST_NAME = 30


def objectives_of(scenario: Scenario) -> set[int]:
    """The numbers of the features that either side must hold."""
    holds = (term for term in scenario.victory.terms if isinstance(term, Hold))
    return {number for term in holds for number in term.features}


def labels_layer(
    layout: Layout, kinds: Mapping[str, Terrain], objectives: Collection[int] = ()
) -> str:
    """The numbers of the features in `objectives` are gold."""
    areas = [shapely.Polygon(f.points) for f in layout.features if not kinds[f.kind].linear]
    parts, taken = [], []
    named: dict[str, list[tuple[Feature, Point]]] = {}
    for feature in layout.features:
        anchor = _anchor(feature, kinds[feature.kind].linear, areas)
        fill, ring = (OBJECTIVE, 0.12) if feature.number in objectives else (svg.PAPER, 0.05)
        parts.append(svg.disc(anchor, _BADGE, fill, stroke=svg.INK, stroke_width=ring))
        size = 0.66 if feature.number < 100 else 0.5
        parts.append(svg.text(str(feature.number), anchor, size, font_family="Arial, sans-serif"))
        taken.append(_box(anchor, 2 * _BADGE, 2 * _BADGE))
        if feature.facing is not None:  # Keeps names off a bunker's slit.
            taken.append(_box(ahead(anchor, feature.facing, 2), 1, 1))
        if feature.name:
            named.setdefault(feature.name, []).append((feature, anchor))
    for name, sections in named.items():
        words = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
        width = 0.53 * _NAME * len(words)
        small = kinds[sections[0][0].kind].capacity is not None or area(sections[0][0].points) < 15
        at = _clear_spot(_spots_for(sections, small), width, taken, layout)
        parts.append(svg.haloed(words, at, _NAME, font_style="italic"))
        taken.append(_box(at, width, _NAME))
    return svg.layer("labels", parts)


def _anchor(feature: Feature, linear: bool, areas: list[shapely.Polygon]) -> Point:
    """The middle of a line, or of the part of an area that no smaller one lies on."""
    if linear:
        middle = shapely.LineString(feature.points).interpolate(0.5, normalized=True)
        return middle.x, middle.y
    outline = shapely.Polygon(feature.points)
    above = [each for each in areas if each.area < outline.area and each.intersects(outline)]
    free = outline - shapely.union_all(above)
    roomy = next((each for each in (free.buffer(-1.2), free.buffer(-_BADGE)) if each.area), outline)
    x, y = shapely.shortest_line(roomy, outline.centroid).coords[0]
    return x, y


def _spots_for(sections: list[tuple[Feature, Point]], small: bool) -> list[Point]:
    """Where a name might go, best first: by its number, or for a small one, just outside."""
    west, north, east, south = bounds([point for f, _ in sections for point in f.points])
    x, y = sections[0][1]
    outside = [((west + east) / 2, row) for row in (south + 0.6, north - 0.6, south + 1.7)]
    beside = [(x, y + 1.2), (x, y - 1.2)]
    return outside + beside if small else beside + outside


def _clear_spot(
    spots: list[Point], width: float, taken: list[shapely.Polygon], layout: Layout
) -> Point:
    def on_table(spot: Point) -> Point:
        x = min(max(spot[0], width / 2 + 0.2), layout.width - width / 2 - 0.2)
        return x, min(max(spot[1], _NAME), layout.depth - _NAME)

    def clashes(spot: Point) -> int:
        return int(shapely.intersects(_box(spot, width, _NAME), taken).sum())

    return min(map(on_table, spots), key=clashes)


def _box(centre: Point, width: float, height: float) -> shapely.Polygon:
    x, y = centre
    return shapely.box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
