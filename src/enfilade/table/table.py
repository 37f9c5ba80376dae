"""A table's fixed terrain, and every question that can be asked of it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from enfilade.chance import progress
from enfilade.crossfire.terrain import Terrain
from enfilade.inputs.names import find
from enfilade.table.bulk import every_pair
from enfilade.table.columns import Flags
from enfilade.table.complexes import sections_by_corner
from enfilade.table.geometry import Point, along, area, middle, off_facing, rectangle
from enfilade.table.kernel import NONE, Complexes
from enfilade.table.layout import Feature, Layout
from enfilade.table.occluders import Occluders
from enfilade.table.pieces import Cover, Footprint, as_points, pack
from enfilade.table.runner import Runner

Many = Sequence[Point] | NDArray[np.float64]
MOST_WAYPOINTS = 62
_COVERS = tuple(Cover)
_LINES_AT_ONCE, _WORTH_CULLING = 128_000, 20_000


class Stop(Struct, frozen=True):
    """Where a straight move ends, and the feature that cut it short, if any did."""

    point: Point
    feature: Feature | None = None


class Table:
    """A layout under one set of terrain rules. It never changes, so games can share it."""

    def __init__(self, layout: Layout, terrain: Mapping[str, Terrain]) -> None:
        self.layout, self.features = layout, layout.features
        self.numbered = {feature.number: feature for feature in self.features}
        self.width, self.depth, self.stand_width = layout.width, layout.depth, layout.stand_width
        names = {feature.kind for feature in self.features}
        self._kinds = {name: find(name, "kind of terrain", terrain) for name in names}
        active = [feature for feature in self.features if _matters(self.kind(feature))]
        shapes = [(each, Footprint(each.points, self.kind(each), each.storeys)) for each in active]
        shapes += _pillars(feature for feature in active if self.capacity(feature))
        pieces, edges = pack([part for _, part in shapes], self.stand_width)
        self._run = Runner(pieces, edges)
        self._owners = [shapes[piece.owner][0] for piece in pieces]
        self._sizes = {feature.number: area(feature.points) for feature in active}
        self._owning = cache(self._find_owners)
        middles = ((each, middle(each.points)) for each in active if self.kind(each).from_centre)
        # The middle of an L may lie outside it, and then its stands see from where they are.
        self._centres = {each.number: at for each, at in middles if self.feature_at(at) is each}

    def feature(self, number: int) -> Feature:
        return self.numbered[number]

    def kind(self, feature: Feature) -> Terrain:
        return self._kinds[feature.kind]

    def capacity(self, feature: Feature) -> int | None:
        """The squads or weapons that a structure holds. Other features have no limit."""
        usual = self.kind(feature).room(feature.storeys)
        return usual and (feature.capacity or usual)

    def eye(self, point: Point, feature: Feature | None) -> Point:
        """The point from which a stand in this feature sees and is seen."""
        return self._centres.get(feature.number, point) if feature else point

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.depth

    def features_at(self, point: Point) -> tuple[Feature, ...]:
        """The areas that hold a point, innermost first: a trench, then the hill under it.

        Roads, and any other areas that do nothing, are left out.
        """
        return self._owning(True, *self._run.around(complex(*point), False))

    def feature_at(self, point: Point) -> Feature | None:
        """The feature that a stand at this point is in."""
        return next(iter(self.features_at(point)), None)

    def touching(self, point: Point) -> tuple[Feature, ...]:
        """The features that a stand at this point is in or against, lines included."""
        return self._owning(False, *self._run.around(complex(*point), True))

    def level(self, point: Point) -> int:
        """0 on the flat, 1 on a hill, 2 on a hill upon a hill, and -1 in a depression."""
        return self._run.level(complex(*point))

    def sees(self, a: Point, b: Point) -> bool:
        """Whether terrain lets two stands see each other. It is the same both ways."""
        return self._run.blocker(complex(*a), complex(*b)) == NONE

    def blocker(self, a: Point, b: Point) -> Feature | None:
        """The feature nearest to `a` of those that block its sight of `b`."""
        line = (complex(*a), complex(*b))
        blocking = self._run.blockers(*line)
        met = [index for _, index in sorted(self._run.crossings(*line)) if index in blocking]
        return self._owners[(met or blocking)[0]] if blocking else None

    def sees_each(self, starts: Many, ends: Many) -> NDArray[np.bool_]:
        """Sight from each start to the end that is paired with it."""
        if len(starts) != len(ends):
            raise ValueError("every start needs one end")
        return self._run.sight_lines(as_points(starts), as_points(ends))

    def sight_matrix(self, starts: Many, ends: Many) -> NDArray[np.bool_]:
        """Sight from every start, by row, to every end."""
        return _matrix(self._run.sight_lines, self._run.against_sight, starts, ends)

    def sight_among(self, points: Many) -> NDArray[np.bool_]:
        """The same between every two of these points, for half the work."""
        seen = np.zeros((len(points), len(points)), np.bool_)
        for part in _parts(len(points), len(points)):
            seen[part, part.start :] = self.sight_matrix(points[part], points[part.start :])
        return seen | seen.T

    def cover(self, firer: Point, target: Point, barrage: bool = False) -> Cover:
        """The target's cover from terrain. For a barrage, `firer` is the observer."""
        line = (complex(*firer), complex(*target))
        return _COVERS[self._run.cover(*line, barrage)]

    def cover_matrix(self, firers: Many, targets: Many, barrage: bool = False) -> NDArray[np.uint8]:
        """The value of the `Cover` from every firer, by row, of every target."""
        return self._run.cover_matrix(as_points(firers), as_points(targets), barrage)

    def in_arc(self, feature: Feature | None, firer: Point, target: Point) -> bool:
        """Whether the feature that a firer is in, such as a bunker, lets it fire that way."""
        if feature is None or feature.facing is None:
            return True
        return (
            off_facing(feature.facing, firer, target) <= self.kind(feature).widest_arc() / 2 + 1e-9
        )

    def stop(self, start: Point, end: Point, vehicle: bool = False) -> Stop:
        """Where one straight move towards `end` must finish."""
        line = (complex(*start), complex(*end))
        share, piece = self._run.reach(*line, vehicle)
        if piece == NONE:
            return Stop(end)
        return Stop(along(start, end, share), self._owners[piece])

    def move_matrix(self, starts: Many, ends: Many, vehicle: bool = False) -> NDArray[np.bool_]:
        """Whether one move leads from every start, by row, to every end."""
        return _matrix(self._run.moves, self._run.against_moves, starts, ends, vehicle)

    def crossed(self, start: Point, end: Point) -> tuple[Feature, ...]:
        """The features whose edges a line meets, in order."""
        met = self._run.crossings(complex(*start), complex(*end))
        numbers = dict.fromkeys(self._owners[piece].number for _, piece in sorted(met))
        return tuple(map(self.feature, numbers))

    def waypoints(self, start: Point, end: Point) -> Complexes:
        """The points, as x + yj, at which a move can be fired on. The last is its end.

        Every stretch of one kind of ground has one, and they are at most a stand width apart, so
        a stand cannot slip across a gap that is as wide as itself. A move of more than
        `MOST_WAYPOINTS` stand widths has them further apart.
        """
        line = (complex(*start), complex(*end))
        points = self._run.waypoints(*line, self.stand_width)
        if len(points) <= MOST_WAYPOINTS:
            return points
        return points[np.linspace(0, len(points) - 1, MOST_WAYPOINTS, dtype=np.intp)]

    def watch(self, waypoints: Complexes, watchers: Complexes) -> list[int]:
        """For each watcher, the waypoints that it sees, as a bit mask."""
        seen: list[int] = self._run.watch(waypoints, watchers).tolist()
        return seen

    def _find_owners(self, smallest_first: bool, *pieces: int) -> tuple[Feature, ...]:
        numbers = sorted({self._owners[piece].number for piece in pieces})
        if smallest_first:
            numbers.sort(key=self._sizes.__getitem__)
        return tuple(map(self.feature, numbers))


def _pillars(sections: Iterable[Feature]) -> Iterator[tuple[Feature, Footprint]]:
    """Where four sections meet, a point that nothing passes, so that moves go through walls."""
    for corner, meeting in sections_by_corner(sections).items():
        if len(meeting) >= 4:
            yield meeting[0], Footprint(rectangle(corner, 0.02, 0.02), Terrain(impassable=True))


def _matrix(
    ask: Callable[..., Flags], occluders: Occluders, starts: Many, ends: Many, *more: bool
) -> Flags:
    """The answers for the lines from every start, by row, to every end."""
    rows, columns = as_points(starts), as_points(ends)
    if len(rows) * len(columns) < _WORTH_CULLING:
        return ask(*every_pair(rows, columns), *more).reshape(len(rows), len(columns))
    answers = np.empty((len(rows), len(columns)), np.bool_)
    for part in _parts(len(rows), len(columns)):
        passing = occluders.may_pass(rows[part], columns)
        row, column = passing.nonzero()
        passing[row, column] = ask(rows[part][row], columns[column], *more)
        answers[part] = passing
    return answers


def _parts(rows: int, columns: int) -> Iterator[slice]:
    step = _LINES_AT_ONCE // (columns + 1) + 1
    for first in range(0, rows, step):
        if first:
            progress.report("Surveying the table", first, rows)
        yield slice(first, first + step)


def _matters(kind: Terrain) -> bool:
    """Whether a kind of terrain does anything at all. A road does not."""
    shelters = kind.cover or kind.barrage_cover or kind.blocks_sight or kind.rise != 0
    return shelters or kind.ends_move or kind.bogs or kind.bars(vehicle=True)
