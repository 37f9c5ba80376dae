"""What the map shows of how a table will play: its warnings, and what a point sees."""

from msgspec import Struct

from enfilade.reports.maps import svg
from enfilade.reports.maps.shadow import shadow
from enfilade.scenario.ground_review import GroundCaution, review_ground, shelter_of
from enfilade.scenario.model import Scenario
from enfilade.scenario.review import zones_too_close
from enfilade.table.coverage import far_from
from enfilade.table.geometry import Point
from enfilade.table.polygons import outline_cells
from enfilade.table.table import Table
from enfilade.web.workshop.map.draft import MapDraft
from enfilade.web.workshop.map.items import on_table

_MOST_LANES = 24
_BARE = 3
"""Ground is marked as bare if it is this many inches from any shelter."""


class MarkedWarning(Struct, frozen=True):
    topic: str
    words: str
    path: str


class MapWarnings(Struct, frozen=True):
    covered: float
    warnings: list[MarkedWarning]


class SightFrom(Struct, frozen=True):
    eye: Point
    shadow: str
    words: str


def warnings_of(draft: MapDraft, scenario: Scenario | None) -> MapWarnings:
    """Those of the sides are given only if the whole `scenario` can be read."""
    found = review_ground(draft.table)
    # On a bare table every line is a lane, so marks would only be in the way.
    marked = [
        MarkedWarning(each.topic, each.words, _path(each, draft.table) if found.covered else "")
        for each in found.cautions
    ]
    for caution in zones_too_close(scenario) if scenario else ():
        marked.append(MarkedWarning("zones", caution.words, ""))
    return MapWarnings(found.covered, marked)


def sight_from(draft: MapDraft, point: Point) -> SightFrom:
    table, point = draft.table, on_table(point, draft.size)
    feature = table.feature_at(point)
    eye = table.eye(point, feature)
    words = f"From {'the middle of ' * (eye != point)}{feature or 'open ground'}"
    level = table.level(point)
    return SightFrom(eye, shadow(table, eye), words + f", at level {level}" * (level != 0) + ".")


def _path(caution: GroundCaution, table: Table) -> str:
    if caution.topic == "lanes":
        lanes, count = caution.lanes, min(len(caution.lanes), _MOST_LANES)
        # Even steps would fall in time with the rows of lanes, and show only a few directions.
        return "".join(svg.trace(lanes[int(n * 0.618034 % 1 * len(lanes))]) for n in range(count))
    if caution.topic == "cover":
        bare = far_from(shelter_of(table), table.width, table.depth, _BARE)
        return "".join(svg.trace(ring, closed=True) for ring in outline_cells(bare, 0.8))
    return "".join(svg.trace(feature.points, closed=True) for feature in caution.features)
