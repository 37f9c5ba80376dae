from itertools import combinations, product
from random import Random

import pytest

from enfilade.rulesets import load_rules
from enfilade.scenario import SHIPPED, load_scenario
from enfilade.scenario.ground import ground_for
from enfilade.table.geometry import distance, rectangle
from enfilade.table.layout import Feature, Layout
from enfilade.table.places import BarePlaces, Places, members
from enfilade.table.table import Table

SETTINGS = load_rules().settings


@pytest.fixture(scope="module", params=[*SHIPPED, "generated:1"])
def places(request):
    return ground_for(load_scenario(request.param), SETTINGS)


def test_every_look_up_agrees_with_the_table(places):
    table, chance = places.table, Random(1)
    for _ in range(1500):
        a, b = chance.sample(places.spots, 2)
        assert places.sees(a, b) == table.sees(a.eye, b.eye)
        for barrage in (False, True):
            assert places.cover_of(a, b, barrage) == table.cover(a.point, b.point, barrage)
        for vehicle, moves in ((False, places.moves), (True, places.vehicle_moves)):
            assert moves[a.index] >> b.index & 1 == (not places.route(a, b, vehicle).blocked_by)


def test_stands_on_places_never_overlap(places):
    gaps = (distance(a, b) for a, b in combinations(places.points, 2))
    assert min(gaps) >= places.table.stand_width


def test_every_feature_that_can_be_used_has_a_place(places):
    for feature in places.table.features:
        kind = places.table.kind(feature)
        assert bool(places.within[feature.number]) == (kind.ends_move and not kind.impassable)


@pytest.mark.parametrize("vehicle", [False, True])
def test_the_short_lists_of_steps_connect_the_whole_table(places, vehicle):
    allowed = {
        spot.index
        for spot in places.spots
        if not (vehicle and any(places.table.kind(each).bars_vehicles for each in spot.areas))
    }
    reached, waiting = set(), {max(allowed)}
    while waiting:
        reached |= waiting
        waiting = {step for at in waiting for step in places.steps(places.spots[at], vehicle)}
        waiting -= reached
    assert reached == allowed


def test_a_spot_off_the_places_gets_the_same_answers(places):
    spot = places.spot((10.123, 20.456))
    assert spot.index < 0
    seen = tuple(b.index for b in places.spots if places.sees(spot, b))
    assert members(places.sight_of(spot)) == seen
    steps = places.steps(spot)
    assert steps
    assert not any(places.route(spot, places.spots[step]).blocked_by for step in steps)


def test_a_vehicle_tests_for_terrain_that_it_enters_crosses_or_moves_within(lay):
    places = Places(lay(("Marsh", (10, 5, 15, 15)), ("Barricade", ((30, 5), (30, 15)))))

    def bog(start, end):
        kind = places.route(places.spot((start, 10.1)), places.spot((end, 10.1)), True).bog
        return kind and kind.name

    assert [bog(2, 12), bog(12, 14), bog(29.6, 30.4)] == ["Marsh", "Marsh", "Barricade"]
    assert [bog(2, 8), bog(20, 40)] == [None, None]


def test_a_bare_table_has_places_in_the_open(lay):
    places = Places(lay())
    assert places.points[places.nearest((2.5, 3.5))] == (3, 3)
    assert set(places.sight) == {2 ** len(places) - 1}


def test_a_feature_is_cut_off_only_if_no_chain_of_moves_leads_to_it():
    cliff = Feature(2, "Cliff", ((0, 12), (14, 10), (30, 13)))
    woods = (
        Feature(number, "Woods", rectangle((x, y), 4, 4))
        for number, (x, y) in enumerate(product((5, 15, 25), (4, 18, 26)), 3)
    )
    places = BarePlaces(Table(Layout(30, 30, (cliff, *woods)), SETTINGS.terrain))
    assert places.cut_off(places.within[11][:1], range(3, 12)) == [3, 6, 9]
    assert places.cut_off(places.within[3][:1], [11, 9]) == [11]
