from random import Random

import pytest

from enfilade.rulesets import load_rules
from enfilade.scenario import load_scenario
from enfilade.table.geometry import distance
from enfilade.table.table import MOST_WAYPOINTS, Stop, Table

BOX = (10, 5, 15, 15)
LINE = ((12, 5), (12, 15))
WEST, INSIDE, EAST = (2, 10), (14, 10), (30, 10)


def test_a_move_in_the_open_or_over_a_road_is_of_any_length(lay):
    assert lay(("Road", BOX)).stop(WEST, (47, 10)) == Stop((47, 10))


def test_entering_an_area_ends_the_move_anywhere_inside_it(lay):
    table = lay(("Woods", BOX))
    assert table.stop(WEST, INSIDE) == Stop(INSIDE)
    stop = table.stop(WEST, EAST)
    assert stop.feature is table.feature_at(stop.point) is table.feature(1)


def test_a_stand_leaves_its_own_feature_freely(lay):
    assert lay(("Woods", BOX)).stop(INSIDE, EAST) == Stop(EAST)


def test_grazing_a_corner_is_not_entering(lay):
    assert lay(("Woods", BOX)).stop((5, 10), (15, 0)).feature is None


def test_each_building_section_takes_a_move(lay):
    table = lay(("Building", BOX), ("Building", (15, 5, 20, 15)))
    assert table.feature_at(table.stop(WEST, (17, 10)).point).number == 1
    assert table.stop(INSIDE, (17, 10)).feature is None


def test_a_trench_on_a_hill_takes_a_move_after_the_hill(lay):
    table = lay(("Hill", (5, 0, 20, 20)), ("Entrenchment", BOX))
    halt = table.stop(WEST, INSIDE).point
    assert table.feature_at(halt).kind == "Hill"
    assert table.stop(halt, INSIDE).feature is None


def test_a_hedge_takes_one_move_to_reach_and_one_to_cross(lay):
    table = lay(("Hedge", LINE))
    near = table.stop(WEST, EAST).point
    far = table.stop(near, EAST).point
    assert near[0] < 12 < far[0]
    assert table.touching(near) == table.touching(far) == table.features
    assert table.stop(far, EAST) == Stop(EAST)


@pytest.mark.parametrize("barrier", [("Cliff", LINE), ("Pond", (12, 5, 20, 15))])
def test_nothing_crosses_impassable_terrain(lay, barrier):
    table = lay(barrier)
    stop = table.stop((11.7, 10), (12.3, 10))
    assert stop.feature is table.feature(1)
    assert stop.point[0] < 12


def test_vehicles_cannot_enter_structures(lay):
    table = lay(("Building", BOX))
    assert table.feature_at(table.stop(WEST, INSIDE, vehicle=True).point) is None


def test_waypoints_visit_each_stretch_of_ground_and_finish_at_the_end(lay):
    table = lay(("Entrenchment", (10, 5, 10.3, 15)))
    points = [(each.real, each.imag) for each in table.waypoints(WEST, EAST)]
    assert points[-1] == EAST
    assert any(map(table.feature_at, points))
    assert max(map(distance, [WEST, *points], points)) <= table.stand_width


def test_the_longest_move_has_few_enough_waypoints_for_a_mask(lay):
    points = lay().waypoints((0, 0), (144, 144))
    assert (len(points), points[-1]) == (MOST_WAYPOINTS, 144 + 144j)


@pytest.mark.parametrize("name", ["company-attack", "the-gap", "mud-and-steel"])
@pytest.mark.parametrize("vehicle", [False, True])
def test_a_move_that_is_cut_short_ends_where_a_move_may_end(name, vehicle):
    table = Table(load_scenario(name).layout, load_rules().settings.terrain)
    chance = Random(1)
    for _ in range(2000):
        start, end = (
            (chance.uniform(0, table.width), chance.uniform(0, table.depth)) for _ in "ab"
        )
        halt = table.stop(start, end, vehicle).point
        assert table.stop(start, halt, vehicle) == Stop(halt)
        assert len(set(table.features_at(halt)) - set(table.features_at(start))) <= 1
