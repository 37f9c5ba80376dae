"""A street fight. The table is cut by streets into tracts, on a grid of building sections."""

from collections.abc import Iterator, Sequence
from itertools import product

from msgspec import Struct

from enfilade.scenario.features import NATURAL
from enfilade.scenario.generators.armies import Opponents, adding, garrison, holding, platoon
from enfilade.scenario.generators.draws import tenths
from enfilade.scenario.generators.landscape import Landscape, PoorGroundError
from enfilade.scenario.generators.lanes import Lanes
from enfilade.scenario.generators.writing import Keys
from enfilade.table.geometry import Point, area

_WORDS = (
    "The Streets of {place}",
    "{attacker} infantry fight from house to house, for three buildings that a hidden {defender} "
    "garrison holds.",
)
_CELL = 3
"""Inches across a section, and across a street."""
_LANDMARKS = ("Town Hall", "Station", "Foundry", "School", "Hotel", "Barracks", "Brewery", "Bank")
_LEAST_COVERED = 0.36


class _Tract(Struct, frozen=True):
    """A box, in cells."""

    x: int
    y: int
    across: int
    down: int

    def parted(self, upright: bool, first: int, gap: int = 0) -> tuple["_Tract", "_Tract"]:
        """Its first so many columns if the cut is `upright`, or else rows; and then the rest."""
        x, y, across, down, used = self.x, self.y, self.across, self.down, first + gap
        if upright:
            return _Tract(x, y, first, down), _Tract(x + used, y, across - used, down)
        return _Tract(x, y, across, first), _Tract(x, y + used, across, down - used)

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.across and 0 <= y - self.y < self.down

    def box(self, margin: float = 0) -> Keys:
        at = (self.x + self.across / 2) * _CELL, (self.y + self.down / 2) * _CELL
        size = self.across * _CELL - 2 * margin, self.down * _CELL - 2 * margin
        return {"at": at, "size": tenths(size)}


def town(land: Landscape) -> Keys:
    draws, sides = land.draws, Opponents(land.draws)
    tracts = draws.shuffled(each for quarter in _quarters(land) for each in _tracts(land, quarter))
    prizes = [tract for tract in tracts if tract.box()["at"][1] < 0.45 * land.depth][:3]
    names = draws.shuffled(_LANDMARKS)[:3]
    called = dict(zip(prizes, names, strict=False))
    yards = [yard for each in tracts for yard in _develop(land, each, called.get(each, ""))]
    _screen(land, tracts, yards)
    covered = sum(area(outline) for kind, outline in land.areas if kind != "Road")
    if len(prizes) < 3 or round(covered) < _LEAST_COVERED * land.width * land.depth:
        raise PoorGroundError
    tank = draws.happens(0.4)
    attacker = {
        "zone": {"depth": 2 * _CELL},
        "briefing": "Clear the strongpoints. Go through the houses, and smoke the streets.",
        "companies": 1,
        "platoons": [
            adding("1 Platoon", "HMG"),
            platoon("Assault", draws.pick(("PC, 3 engineer", "PC, 3 SMG")), quality="veteran"),
            *[platoon("Tank", draws.pick(sides.attacker.tanks))] * tank,
            platoon("Mortars", "FO"),
        ],
        "wins_by": [*holding(names, 2, 1), {"killing": 7}],
    }
    defender = {
        "zone": {"depth": land.depth // _CELL * 3 // 5 * _CELL},
        "hidden": True,
        "briefing": "Hold the three strongpoints. Cover the streets, which the enemy must cross.",
        "platoons": [
            *garrison(sides.defender, against_tanks=tank),
            platoon("Skirmishers", draws.pick(("sniper", "2 sniper", "PC, 2 SMG"))),
        ],
        "wins_by": {"killing": 11},
    }
    return sides.scenario(land, _WORDS, draws.pick((7, 8)), attacker, defender)


def _quarters(land: Landscape) -> list[_Tract]:
    """Four round a fifth, like the sails of a mill, so that no street crosses the table."""
    draws, across, down = land.draws, land.width // _CELL, land.depth // _CELL
    wide, deep = (draws.pick((2, 3) if cells > 10 else (2,)) for cells in (across, down))
    # The cells of the streets on the west, north, east and south of the middle tract.
    west, north = draws.pick(range(2, across - wide - 3)), draws.pick(range(2, down - deep - 3))
    east, south = west + wide + 1, north + deep + 1
    _street(land, _Tract(0, 0, east, down), False, north)
    _street(land, _Tract(0, 0, across, south), True, east)
    _street(land, _Tract(west + 1, 0, across - west - 1, down), False, south)
    _street(land, _Tract(0, north + 1, across, down - north - 1), True, west)
    return [
        _Tract(0, 0, east, north),
        _Tract(east + 1, 0, across - east - 1, south),
        _Tract(west + 1, south + 1, across - west - 1, down - south - 1),
        _Tract(0, north + 1, west, down - north - 1),
        _Tract(west + 1, north + 1, wide, deep),
    ]


def _tracts(land: Landscape, tract: _Tract) -> Iterator[_Tract]:
    """Cut by a street again and again, so that most streets end at a house."""
    longest = max(tract.across, tract.down)
    if longest < 5:
        yield tract
        return
    upright = tract.across > tract.down if tract.across != tract.down else land.draws.happens(0.5)
    first = land.draws.pick(range(max(2, longest // 3), longest - max(2, longest // 3)))
    _street(land, tract, upright, first)
    for part in tract.parted(upright, first, gap=1):
        yield from _tracts(land, part)


def _street(land: Landscape, tract: _Tract, upright: bool, first: int) -> None:
    """Its ends run on into the streets that it joins."""
    middle = ((tract.x if upright else tract.y) + first + 0.5) * _CELL
    start, cells, edge = (
        (tract.y, tract.down, land.depth) if upright else (tract.x, tract.across, land.width)
    )
    ends = max(0, (start - 0.5) * _CELL), min(edge, (start + cells + 0.5) * _CELL)
    land.lay(
        "Road", points=[(middle, end) if upright else (end, middle) for end in ends], width=2.2
    )


def _develop(land: Landscape, tract: _Tract, name: str) -> Iterator[Keys]:
    """Build on a tract, and give the shape of any yard or waste ground that is left."""
    draws = land.draws
    use = draws.pick(("corner", "terrace", "block") * 3 + (() if name else ("waste",) * 3))
    storeys = draws.pick((2, 2, 3) if name else (1, 1, 1, 2))
    if use == "waste":
        yield tract.box(margin=0.2)
    elif use == "block" and tract.across * tract.down <= 6:
        _build(land, tract, name, storeys)
    else:
        upright = tract.down > tract.across
        thick = use == "block" and min(tract.across, tract.down) > 2
        front, yard = _side_of(land, tract, upright, 1 + thick)
        _build(land, front, name, storeys)
        if use == "corner":
            wing, yard = _side_of(land, yard, not upright, 1)
            _build(land, wing, name, max(1, storeys - 1))
        yield yard.box(margin=0.3) | {"shape": "box"}


def _screen(land: Landscape, tracts: list[_Tract], yards: list[Keys]) -> None:
    """Close the lanes with trees in the yards, and then with fallen masonry in the streets."""
    cells = product(range(land.width // _CELL), range(land.depth // _CELL))
    streets = (cell for cell in cells if not any(tract.holds(*cell) for tract in tracts))
    heaps = [_Tract(x, y, 1, 1).box(margin=0.1) for x, y in streets]
    for west_to_east in (False, True):
        lanes = Lanes(land, west_to_east)
        while not lanes.are_few():
            if yard := _take_best(land, lanes, yards):
                lanes.block(_lay_yard(land, yard, trees=True))
            elif heap := _take_best(land, lanes, heaps):
                lanes.block(land.lay("Boulder field", **heap))
            else:
                raise PoorGroundError
    for yard in yards:
        _lay_yard(land, yard, trees=land.draws.happens(0.2))


def _take_best(land: Landscape, lanes: Lanes, shapes: list[Keys]) -> Keys | None:
    """Remove the shape that would stop the most lines, if it would stop more than a few."""
    stopped = [lanes.stopped_by(land.outline("Woods", **shape)) for shape in shapes]
    return shapes.pop(stopped.index(max(stopped))) if max(stopped, default=0) > 3 else None


def _lay_yard(land: Landscape, yard: Keys, trees: bool) -> Sequence[Point]:
    if "shape" not in yard:
        return land.lay("Woods" if trees else "Rough ground", **yard)
    kind = "Orchard" if trees else land.draws.pick(("Rough ground", "Rough ground", "Bare field"))
    return land.lay(
        kind, **(yard if kind in NATURAL else {key: yard[key] for key in ("at", "size")})
    )


def _side_of(land: Landscape, tract: _Tract, upright: bool, cells: int) -> tuple[_Tract, _Tract]:
    """A strip along one side of a tract or the other, and what is left."""
    if land.draws.happens(0.5):
        return tract.parted(upright, cells)
    rest, strip = tract.parted(upright, (tract.across if upright else tract.down) - cells)
    return strip, rest


def _build(land: Landscape, tract: _Tract, name: str, storeys: int) -> None:
    keys = {"complex": name, **tract.box(), "grid": (tract.across, tract.down), "storeys": storeys}
    usual = "", (1, 1), 1
    land.lay("Building", **{key: value for key, value in keys.items() if value not in usual})
