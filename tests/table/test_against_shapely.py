"""The rules of sight, written again with Shapely, on random tables."""

import math
from itertools import pairwise
from random import Random

import pytest
import shapely

from enfilade.table.pieces import as_points

AREAS = ("Woods", "Field", "Rough ground", "Building")
TOUCH = 0.75


def star(chance, x, y, radius, whole):
    """An outline that is often concave. On whole inches, lines often hit its corners exactly."""
    while True:
        corners = chance.randint(3, 12)
        reaches = [chance.uniform(0.4, 1) * radius for _ in range(corners)]
        angles = [math.tau * corner / corners for corner in range(corners)]
        points = [
            (x + r * math.cos(a), y + r * math.sin(a)) for r, a in zip(reaches, angles, strict=True)
        ]
        points = list(dict.fromkeys((round(x), round(y)) if whole else (x, y) for x, y in points))
        if len(points) > 2 and shapely.Polygon(points).is_valid:
            return points


def random_features(chance, whole):
    """Hills and depressions keep to a quarter of the table each. All else lies anywhere."""
    for x, y in ((12, 12), (36, 12), (12, 36), (36, 36)):
        kind = chance.choice(("Hill", "Hill", "Depression"))
        yield kind, star(chance, x, y, 10, whole)
    for _ in range(14):
        x, y = chance.uniform(0, 48), chance.uniform(0, 48)
        yield chance.choice(AREAS), star(chance, x, y, 4, whole)
    for _ in range(6):
        x, y = chance.uniform(0, 48), chance.uniform(0, 48)
        yield chance.choice(("Hedge", "Wall")), star(chance, x, y, 6, whole)[:3]


class Oracle:
    def __init__(self, features):
        self.slopes = [
            (shapely.Polygon(points), 1 if kind == "Hill" else -1)
            for kind, points in features
            if kind in ("Hill", "Depression")
        ]
        self.parts = []
        for kind, points in features:
            linear = kind in ("Hedge", "Wall")
            for part in pairwise(points) if linear else [points]:
                shape = shapely.LineString(part) if linear else shapely.Polygon(part)
                self.parts.append((kind, shape, min(self.level(shapely.Point(p)) for p in part)))

    def level(self, point):
        return sum(rise for shape, rise in self.slopes if shape.covers(point))

    def sees(self, a, b):
        line, ends = shapely.LineString([a, b]), shapely.points([a, b])
        height = max(map(self.level, ends))
        met = (part for part in self.parts if part[1].intersects(line))
        return not any(self.blocks(*part, line, ends, height) for part in met)

    @staticmethod
    def blocks(kind, shape, ground, line, ends, height):
        gaps = shapely.distance(shape, ends)
        if kind == "Depression":
            return min(gaps) == 0 and max(gaps) > TOUCH and height <= 0
        if kind == "Hedge":
            along_it = shape.intersection(line).length > 0
            return not along_it and min(gaps) > TOUCH and height <= ground
        if kind == "Field":
            return min(gaps) > 0 and height <= ground
        return kind in ("Woods", "Building", "Hill") and min(gaps) > 0


@pytest.mark.parametrize("whole", [False, True], ids=["anywhere", "on whole inches"])
@pytest.mark.parametrize("seed", range(8))
def test_sight_agrees_with_shapely(lay, seed, whole):
    chance = Random(seed)
    features = list(random_features(chance, whole))
    table, oracle = lay(*features), Oracle(features)
    number = chance.randint if whole else chance.uniform
    points = list({(number(0, 48), number(0, 48)) for _ in range(36)})
    matrix = table.sight_matrix(points, points)
    assert (matrix == matrix.T).all()
    assert 0.05 < matrix.mean() < 0.9
    masks = table.watch(as_points(points), as_points(points))
    for row, a in enumerate(points):
        assert (table.sees_each([a] * len(points), points) == matrix[row]).all()
        for column, b in enumerate(points[:row]):
            answers = (
                matrix[row, column],
                masks[row] >> column & 1,
                table.sees(a, b),
                table.blocker(a, b) is None,
            )
            assert set(map(bool, answers)) == {oracle.sees(a, b)}, (a, b)
