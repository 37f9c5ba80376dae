"""Roads, water, villages and high ground, which several families share."""

from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np

from enfilade.scenario.generators.draws import tenths
from enfilade.scenario.generators.landscape import COUNTRIES, LANE, Landscape, PoorGroundError
from enfilade.scenario.generators.lanes import plant_hedges
from enfilade.scenario.generators.writing import Keys
from enfilade.table.geometry import Point, ahead, along, bearing, distance, rectangle
from enfilade.table.pieces import as_points
from enfilade.table.shapes import Shapes

_LANDMARKS = ("Inn", "Mill", "Smithy", "School", "Dairy", "Manor", "Granary", "Brewery", "Barn")
_COVERED = 0.38
"""The share of the table to fill with woods, fields, hills and the like."""
_FULL_ROOM, _LEAST_ROOM = 3.8, 2.1
"""Inches round a point that a feature of the usual size needs, and that the smallest does."""
_REACH = 2.5
"""Half the length of a river's straight stretch at each bend."""


def road(land: Landscape, through: Sequence[Point] = ()) -> list[Point]:
    """A road from south to north, which winds enough that nobody can fire along it."""
    draws, bends = land.draws, round(land.depth / 12)
    centre = through[0][0] if through else draws.between(0.35 * land.width, 0.65 * land.width)
    swing = draws.pick((-1, 1))
    points = [
        tenths((centre + swing * (-1) ** bend * draws.between(2, 5), land.depth * bend / bends))
        for bend in range(bends + 1)
    ]
    apart = [p for p in points if all(abs(p[1] - fixed[1]) > 4 for fixed in through)]
    points = sorted([*apart, *through], key=lambda point: -point[1])
    land.put("Road", points=points, width=1.6)
    return points


def meander(land: Landscape, row: float) -> tuple[list[Point], list[Point]]:
    """The course of a river from west to east, and the middles of its straight stretches."""
    draws, count = land.draws, round(land.width / 13)
    swing = draws.pick((-1, 1))
    rows = [row + swing * (-1) ** bend * draws.between(1.2, 3) for bend in range(count)]
    bends = [tenths(((bend + 0.5) * land.width / count, y)) for bend, y in enumerate(rows)]
    middle = [tenths((x + sign * _REACH, y)) for x, y in bends for sign in (-1, 1)]
    return [tenths((0, row)), *middle, tenths((land.width, row))], bends


def span(land: Landscape, kind: str, at: Point, water: float, name: str = "") -> None:
    """A bridge or ford over water of this width, with clear ground at its ends."""
    keys = {"name": name} if name else {}
    land.put(kind, **keys, at=at, size=(2.4 if kind == "Bridge" else 3.2, round(water + 2.2, 1)))
    land.keep_clear(rectangle(at, 2, water + 6))


def road_over(land: Landscape, bridge: Point) -> list[Point]:
    x, y = bridge
    return road(land, [tenths((x, y + 4.5)), tenths((x, y - 4.5))])


def village(land: Landscape, street: list[Point], north: float, south: float) -> list[str]:
    """Houses along the road between two rows. Gives the names of three, the church among them."""
    draws = land.draws
    names, named, houses = ["Church", *draws.shuffled(_LANDMARKS)[:2]], 0, draws.pick((5, 6, 7))
    sites = [
        (centre, round(bearing(start, end)), side)
        for start, end in pairwise(street)
        for step in range(int(round(distance(start, end), 1)))
        if north < (centre := tenths(along(start, end, step / distance(start, end))))[1] < south
        for side in (-90, 90)
    ]
    for centre, heading, side in draws.shuffled(sites):
        name = {"name": names[named]} if named < len(names) else {}
        church = {"size": (3.2, 6.2), "sections": 2, "storeys": 2}
        shape = church if named == 0 else {"size": (3.2, 3.2)}
        at = tenths(ahead(centre, heading + side, draws.between(3.3, 3.9)))
        keys = {**name, "at": at, **shape, "turn": (heading + 180) % 360 - 180}
        if named < houses and land.is_inland(rectangle(at, 7, 7)):
            named += land.fit("Building", **keys)
    if named < len(names):
        raise PoorGroundError
    return names


def rise(land: Landscape, kind: str, name: str, rows: Point, largest: float, levels: int) -> None:
    """High ground with its middle between two rows. Others may lie on a contour's slopes."""
    draws = land.draws
    for _ in range(60):
        width = draws.between(0.8 * largest, largest)
        shape: Keys = {
            "at": (draws.between(6, land.width - 6), draws.between(*rows)),
            "size": (width, round(width * draws.between(0.7, 0.8), 1)),
            "turn": round(draws.between(-25, 25)),
        }
        outline = land.outline(kind, **shape)
        if land.is_inland(outline, margin=0.5) and land.gap(outline) >= LANE:
            keys = {"name": name, **shape, **({"levels": levels} if levels > 1 else {})}
            if kind == "Contour":
                land.lay(kind, **keys)
                land.keep_clear(rectangle(shape["at"], width / 2, width / 4, shape["turn"]))
            else:
                land.fit(kind, **keys)
            return
    raise PoorGroundError


def hill_name(land: Landscape) -> str:
    return f"Hill {land.draws.pick(range(60, 240))}"


def finish(land: Landscape, kinds: Sequence[str] = ()) -> None:
    """Fill the gaps with these kinds, or with those of any country, and close the lanes."""
    draws, table_area = land.draws, land.width * land.depth
    kinds = kinds or COUNTRIES[draws.pick(("farmland", *COUNTRIES))]
    grid = product(range(1, land.width), range(1, land.depth))
    points = as_points(draws.shuffled(grid))
    room, done = land.room_at(points), len(land.areas)
    while land.covered < _COVERED * table_area and room.max() > _LEAST_ROOM:
        # The tightest of the gaps that take a full-sized feature leaves the least waste.
        best = int(np.abs(room - _FULL_ROOM).round(3).argmin())
        at = float(points[best].real), float(points[best].imag)
        land.fit_in_gap(draws.pick(kinds), at, float(room[best]), 8.5)
        added, done = Shapes(outline for _, outline in land.areas[done:]), len(land.areas)
        room[best] = 0
        room = np.minimum(
            room, (added.clearances(points, 9) + 1e-9).round(3) * ~added.contain(points)
        )
    if land.covered < table_area / 3 + 1:
        raise PoorGroundError
    plant_hedges(land)
