"""Resolves a file's terrain into a layout of numbered features."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count
from math import prod

from msgspec.structs import replace

from enfilade.crossfire.terrain import Terrain
from enfilade.inputs.errors import InputError, Mistakes, about, quoted
from enfilade.inputs.names import find, match, squash
from enfilade.inputs.words import number_of
from enfilade.scenario import schema
from enfilade.scenario.model import Outline
from enfilade.scenario.outlines import Surveyor, outlines_of, refuse
from enfilade.scenario.references import numbers_in
from enfilade.scenario.schema.ground import HIGHEST_NUMBER
from enfilade.table.geometry import area, bounds, boxes_meet, distance, edges, rectangle
from enfilade.table.layout import Feature, Layout
from enfilade.table.polygons import Crossings, cut, partly_overlap

MOST_FEATURES = 300
MOST_CORNERS = 5_000
MOST_LAYERS = 4
MOST_INCHES_OF_LINE = 1_500
NATURAL = (
    "Woods",
    "Rough ground",
    "Rock field",
    "Boulder field",
    "Marsh",
    "Hill",
    "Contour",
    "Depression",
    "Pond",
)
"""Kinds that are round unless the file says otherwise."""
_ROW = 8
"""Features are numbered as a page is read, in rows this many inches deep."""


Sections = tuple[Feature, ...]
"""What one entry of a file describes. Those whose numbers are not chosen have the number 0."""


def lay_out(file: schema.ScenarioFile, kinds: Mapping[str, Terrain], mistakes: Mistakes) -> Layout:
    """An entry with a mistake is noted and has a stand-in, so that its name can still be used."""
    groups: list[Sections] = []
    claims, table = Claims(), file.table
    for typed, specs in file.terrain.items():
        kind = None
        with mistakes.noted("terrain", typed):
            kind = kind_called(typed, kinds)
        for position, spec in enumerate(specs, 1):
            sections = None
            with mistakes.noted("terrain", typed, position):
                if sections := kind and sections_of(spec, kind, table):
                    claims.add(spec, sections)
            groups.append(sections or _stand_ins(spec, kinds, table))
            _check_limit(sum(map(len, groups)), MOST_FEATURES, "features")
    with about("terrain"):
        features = [feature for _, feature in numbered(groups, kinds)]
    if not mistakes:
        check_size(features, kinds, table.width * table.depth)
    return Layout(table.width, table.depth, tuple(features), table.stand_width)


def _stand_ins(
    spec: schema.FeatureSpec, kinds: Mapping[str, Terrain], table: schema.TableSpec
) -> Sections:
    """Sections that lie everywhere and bar nothing, and so cause no mistakes of their own."""
    kind = next(
        k for k in kinds.values() if k.can_be_occupied() and not (k.bars_vehicles or k.bogs)
    )
    outline = rectangle((table.width / 2, table.depth / 2), table.width, table.depth)
    sections = prod(spec.grid[:2]) if spec.grid else spec.levels or spec.strips or spec.sections
    sections = max(sections - len(spec.without or ()), 1)
    numbers: Sequence[int] = [0] * sections
    with suppress(InputError):
        numbers = _chosen_numbers(spec.number or (), sections)
    name = spec.name or spec.complex
    return tuple(Feature(each, kind.name, outline, name, complex=spec.complex) for each in numbers)


@lru_cache(maxsize=4 * MOST_FEATURES)  # An editor lays a table out again after each change.
def sections_of(spec: schema.FeatureSpec, kind: Terrain, table: schema.TableSpec) -> Sections:
    """The sections, levels or strips of one entry. Most entries have one."""
    _check_keys(spec, kind)
    outlines = _kept(_outlines(spec, kind, Surveyor(table.width, table.depth)), spec.without or ())
    with about("number"):
        numbers = _chosen_numbers(spec.number or (), len(outlines))
    storeys = spec.storeys or (1,)
    with about("storeys"):
        storeys = (
            storeys * len(outlines) if len(storeys) == 1 else _one_each(storeys, len(outlines))
        )
    name, facing = spec.name or spec.complex, None if spec.facing is None else spec.facing % 360
    return tuple(
        Feature(number, kind.name, outline, name, facing, spec.capacity, spec.complex, floors)
        for number, outline, floors in zip(numbers, outlines, storeys, strict=True)
    )


def numbered(groups: Sequence[Sections], kinds: Mapping[str, Terrain]) -> list[tuple[int, Feature]]:
    """The finished features in order, each after the position of the group that it came from.

    Those with no number follow the highest that was chosen, so no range takes one in by chance.
    """
    order = sorted(range(len(groups)), key=lambda at: _reading_order(groups[at][0].points))
    features = list(_spanned([(at, each) for at in order for each in groups[at]], kinds))
    spare = count(max((feature.number for _, feature in features), default=0) + 1)
    features = [(at, replace(each, number=each.number or next(spare))) for at, each in features]
    return sorted(features, key=lambda pair: pair[1].number)


class Claims:
    """The names and numbers that entries have taken so far."""

    def __init__(self) -> None:
        self._names: set[str] = set()
        self._numbers: set[int] = set()

    def add(self, spec: schema.FeatureSpec, sections: Sections) -> None:
        if squash(spec.name) in self._names:
            raise InputError(
                f"another feature is called {quoted(spec.name)}.",
                ("name",),
                tip="To give several one name, write it as their complex.",
            )
        self._names |= {squash(spec.name)} - {""}
        for number in (section.number for section in sections if section.number):
            if number in self._numbers:
                problem = f"another feature or section has the number {number}."
                raise InputError(problem, ("number",))
            self._numbers.add(number)


def is_round(kind: Terrain, shape: str | None = None, in_a_grid: bool = False) -> bool:
    return shape == "round" if shape else kind.name in NATURAL and not in_a_grid


def kind_called(typed: str, kinds: Mapping[str, Terrain]) -> Terrain:
    if match(typed, ("minefield", "mine", "wire", "barbed wire")):
        raise InputError(
            "mines and wire belong to a side, not to the terrain.",
            tip="Use defender.minefields or defender.wire.",
        )
    return find(typed, "kind of terrain", kinds)


def _check_keys(spec: schema.FeatureSpec, kind: Terrain) -> None:
    if kind.capacity is None:
        refuse(spec, "capacity", "only a structure has a capacity.")
        refuse(spec, "storeys", "only a structure has storeys.")
    if kind.linear or kind.rise <= 0 or spec.width:
        refuse(spec, "levels", "only a hill or contour that is drawn as an area has levels.")
    if kind.linear:
        refuse(spec, "width", f"{kind.name} is a line, with no width.")
    if spec.width is None:
        refuse(spec, "strips", "only a road, river or the like is divided into strips.")
    if spec.grid is None:
        refuse(spec, "without", "only a grid has sections to leave out.")
    if not kind.has_facing():
        refuse(spec, "facing", "only a bunker has a facing.")
    elif spec.facing is None:
        raise InputError(
            "this is missing. Give its slit's bearing: 0 is north, 90 east.", ("facing",)
        )


def _outlines(spec: schema.FeatureSpec, kind: Terrain, surveyor: Surveyor) -> list[Outline]:
    if kind.linear:
        return [surveyor.line(spec)]
    if spec.width is not None:
        return surveyor.ribbon(spec, spec.width, spec.strips or 1)
    round_ = is_round(kind, spec.shape, bool(spec.grid))
    if spec.levels:
        return surveyor.levels(spec, round_, spec.levels)
    return surveyor.areas(spec, round_)


def _kept(outlines: list[Outline], without: Sequence[int]) -> list[Outline]:
    if max(without, default=0) > len(outlines):
        raise InputError(f"the grid has only {number_of(len(outlines), 'section')}.", ("without",))
    if kept := [outline for at, outline in enumerate(outlines, 1) if at not in without]:
        return kept
    raise InputError("that leaves no section at all.", ("without",))


def _chosen_numbers(written: Sequence[str], sections: int) -> Sequence[int]:
    if not written:
        return [0] * sections
    ranges = numbers_in(", ".join(written))
    if ranges is None:
        raise InputError('expected a number such as 14, or one for each section, such as "14-17".')
    if sum(map(len, ranges)) == 1:
        ranges = [range(ranges[0].start, ranges[0].start + sections)]
    if any(each[0] < 1 or each[-1] > HIGHEST_NUMBER for each in ranges):
        raise InputError(f"numbers run from 1 to {HIGHEST_NUMBER}.")
    return _one_each(tuple(number for each in ranges for number in each), sections)


def _one_each(values: tuple[int, ...], sections: int) -> tuple[int, ...]:
    if len(values) != sections:
        raise InputError(
            f"it has {number_of(sections, 'section')}, and this gives {len(values):,}. "
            "Give one figure, or one for each section."
        )
    return values


def _reading_order(points: Outline) -> tuple[float, float]:
    west, north, east, south = bounds(points)
    return (north + south) / 2 // _ROW, west + east


def _spanned(
    features: list[tuple[int, Feature]], kinds: Mapping[str, Terrain]
) -> Iterator[tuple[int, Feature]]:
    """Cut water and ditches under bridges and fords, so that a crossing does not meet them."""
    spans, met = [each.points for _, each in features if kinds[each.kind].spans], Crossings()
    for at, each in features:
        if not (spans and kinds[each.kind].can_be_spanned()):
            yield at, each
            continue
        box = bounds(each.points)
        parts, crossings = _parts(
            each.points, tuple(s for s in spans if boxes_meet(box, bounds(s)))
        )
        met.add(crossings)
        # The largest part keeps a chosen number.
        for rank, part in enumerate(parts):
            yield at, replace(each, points=part, number=0 if rank else each.number)


@lru_cache(maxsize=MOST_FEATURES)
def _parts(outline: Outline, spans: tuple[Outline, ...]) -> tuple[tuple[Outline, ...], int]:
    """What spans leave of an area, and how often their outlines were found to meet."""
    met = Crossings()
    if not partly_overlap(outline, spans, 1e-9, met):
        return (outline,), met.count
    return tuple(outlines_of(cut(outline, spans, False, met))), met.count


def check_size(features: list[Feature], kinds: Mapping[str, Terrain], table_area: float) -> None:
    lines = (feature.points for feature in features if kinds[feature.kind].linear)
    inches = sum(distance(*edge) for line in lines for edge in edges(line, closed=False))
    _check_limit(len(features), MOST_FEATURES, "features")
    _check_limit(sum(len(feature.points) for feature in features), MOST_CORNERS, "corners")
    covered = sum(area(feature.points) for feature in features if not kinds[feature.kind].linear)
    _check_limit(covered / table_area, MOST_LAYERS, "tables' worth of terrain piled up")
    _check_limit(inches, MOST_INCHES_OF_LINE, "inches of hedges, walls and other lines")


def _check_limit(amount: float, most: int, things: str) -> None:
    if amount > most:
        raise InputError(f"that is more than the limit of {most:,} {things}.", ("terrain",))
