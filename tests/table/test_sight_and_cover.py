"""Small drawn situations. Most look east along the line y = 10."""

import pytest

from enfilade.rulesets import load_rules
from enfilade.table.pieces import Cover, as_points

BOX = (10, 5, 15, 15)
LINE = ((12, 5), (12, 15))
WEST, INSIDE, EAST = (2, 10), (12.4, 10), (30, 10)
HILL = ("Hill", (0, 5, 5, 15))


@pytest.mark.parametrize(
    ("kind", "direct", "indirect", "blocks"),
    [
        ("Woods", 1, 1, True),
        ("Boulder field", 1, 1, True),
        ("Orchard", 1, 1, True),
        ("Rough ground", 1, 1, False),
        ("Rock field", 1, 1, False),
        ("Bare orchard", 1, 1, False),
        ("Field", 1, 0, True),
        ("Bare field", 1, 0, False),
        ("Hill", 1, 0, True),
        ("Building", 1, 1, True),
        ("Bunker", 2, 2, True),
        ("Entrenchment", 1, 1, False),
        ("Depression", 0, 0, False),
        ("Road", 0, 0, False),
        ("Wall", 1, 1, False),
        ("Hedge", 1, 1, True),
        ("Crest", 1, 0, True),
        ("Cliff", 0, 0, True),
    ],
)
def test_the_terrain_chart(lay, kind, direct, indirect, blocks):
    table = lay((kind, LINE if kind in ("Wall", "Hedge", "Crest", "Cliff") else BOX))
    assert table.cover(WEST, INSIDE) == direct
    assert table.cover(WEST, INSIDE, barrage=True) == indirect
    assert table.sees(WEST, EAST) != blocks
    assert table.cover(WEST, EAST) is Cover.OPEN


def test_sight_goes_into_a_wood_and_out_of_ones_own(lay):
    table = lay(("Woods", BOX), ("Woods", (25, 5, 35, 15)))
    assert table.sees(WEST, INSIDE)
    assert table.sees(INSIDE, EAST)
    assert not table.sees(INSIDE, (40, 10))


def test_the_nearest_blocker_is_the_one_named(lay):
    table = lay(("Woods", BOX, {"name": "Crow Wood"}), ("Building", (20, 0, 28, 20)))
    assert str(table.blocker(WEST, EAST)) == "Crow Wood (1)"
    assert str(table.blocker(EAST, WEST)) == "building 2"
    assert table.blocker(WEST, INSIDE) is None


def test_a_stand_against_a_hedge_sees_and_is_seen_across_it(lay):
    table = lay(("Hedge", LINE))
    assert table.sees((11.5, 10), EAST)
    assert table.sees(EAST, (11.5, 10))
    assert not table.sees((11, 10), EAST)


def test_touching_one_length_of_a_hedge_gives_no_sight_through_another(lay):
    table = lay(("Hedge", ((12, 15), (12, 5), (20, 5), (20, 15))))
    assert not table.sees((11.5, 10), EAST)


def test_a_wall_is_cover_only_from_across_it(lay):
    table = lay(("Wall", LINE))
    assert table.cover(WEST, INSIDE) is Cover.COVER
    assert table.cover(EAST, INSIDE) is Cover.OPEN


@pytest.mark.parametrize(
    ("between", "seen"),
    [
        (("Field", BOX), True),
        (("Hedge", LINE), True),
        (("Crest", LINE), True),
        (("Woods", BOX), False),
        (("Building", BOX), False),
        (("Hill", BOX), False),
    ],
)
def test_a_hill_overlooks_only_low_terrain(lay, between, seen):
    assert lay(HILL, between).sees(WEST, EAST) == seen


def test_from_above_a_hedge_is_still_cover_and_a_crest_is_not(lay):
    assert lay(HILL, ("Hedge", LINE)).cover(WEST, INSIDE) is Cover.COVER
    assert lay(HILL, ("Crest", LINE)).cover(WEST, INSIDE) is Cover.OPEN


def test_a_field_on_the_same_hill_is_not_overlooked(lay):
    assert not lay(("Hill", (0, 0, 20, 20)), ("Field", BOX)).sees(WEST, EAST)


def test_a_hill_upon_a_hill_overlooks_lower_ones(lay):
    table = lay(HILL, ("Hill", (1, 9, 3, 11)), ("Hill", BOX))
    assert table.level(WEST) == 2
    assert table.sees(WEST, EAST)
    assert not table.sees((4, 10), EAST)


def test_a_depression_is_seen_only_from_inside_its_rim_or_high_ground(lay):
    table = lay(HILL, ("Depression", BOX))
    assert table.sees(INSIDE, (14, 14))
    assert table.sees(INSIDE, (15.5, 10))
    assert table.sees(INSIDE, WEST)
    assert table.blocker(INSIDE, EAST).kind == "Depression"


def test_a_building_section_sees_the_next_but_not_through_it(lay):
    table = lay(("Building", BOX), ("Building", (15, 5, 20, 15)))
    assert table.sees(INSIDE, (17, 10))
    assert not table.sees(INSIDE, EAST)
    assert not table.sees((15, 0), (15, 20)), "nothing slips along the wall that they share"


def test_capacity_is_the_kinds_unless_the_scenario_gives_one(lay):
    table = lay(("Building", BOX), ("Building", (20, 5, 25, 9), {"capacity": 3}), HILL)
    assert list(map(table.capacity, table.features)) == [2, 3, None]


def test_a_bunker_fires_only_through_its_slit(lay):
    table = lay(("Bunker", BOX, {"facing": 0}))
    arcs = [table.in_arc(table.feature(1), (12, 10), (x, 0)) for x in (1.9, 2, 12, 22, 22.1)]
    assert arcs == [False, True, True, True, False]


def test_a_stand_is_in_the_innermost_feature_and_roads_do_not_count(lay):
    table = lay(("Hill", (0, 0, 20, 20)), ("Entrenchment", BOX), ("Road", (0, 9, 48, 11)))
    assert [each.number for each in table.features_at(INSIDE)] == [2, 1]
    assert table.feature_at(EAST) is None


def test_a_house_rule_changes_what_blocks_sight(lay):
    terrain = load_rules(overrides={"terrain.rough.blocks_sight": True}).settings.terrain
    assert not lay(("Rough ground", BOX), terrain=terrain).sees(WEST, EAST)


def test_a_move_cannot_slip_unseen_across_a_gap_one_stand_wide(lay):
    table = lay(("Woods", (20, 0, 40, 10)), ("Woods", (20, 11.3, 40, 30)))
    for start in range(20):
        points = table.waypoints((19, 1 + start / 7), (19, 25))
        seen, unseen = table.watch(points, as_points([(45, 10.65), (45, 25)]))
        assert seen
        assert not unseen
