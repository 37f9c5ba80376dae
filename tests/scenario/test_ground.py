"""Chosen numbers, blocks, storeys, rivers and contours, from the file to the referee."""

from pathlib import Path

import pytest

from enfilade.inputs.errors import InputError
from enfilade.rulesets import load_rules
from enfilade.scenario import load_scenario
from enfilade.scenario.ground import ground_for
from enfilade.scenario.naming import features_in_words
from enfilade.scenario.reading import read_scenario
from enfilade.scenario.references import named
from enfilade.scenario.review import review
from enfilade.table.geometry import area, bounds
from enfilade.table.places import members

TEXT = Path(__file__).with_name("ground.toml").read_text(encoding="utf-8")


def scenario_with(old="", new=""):
    assert old in TEXT
    return read_scenario("ground", TEXT.replace(old, new, 1), load_rules())


@pytest.fixture(scope="module")
def scenario():
    return scenario_with()


@pytest.fixture(scope="module")
def places(scenario):
    return ground_for(scenario, load_rules().settings)


def test_chosen_numbers_are_kept_and_the_rest_follow_the_highest(scenario):
    numbers = [feature.number for feature in scenario.layout.features]
    assert numbers == [3, 7, *range(14, 25), 31, 32, 33, *range(50, 57)]
    assert bounds(scenario.layout.feature(16).points) == (12, 3, 15, 6)
    assert bounds(scenario.layout.feature(17).points) == (6, 6, 9, 9)
    assert bounds(scenario.layout.feature(22).points) == (21, 6, 24, 9)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("14-16", [14, 15, 16]),
        ("3, 7, 22 – 24", [3, 7, 22, 23, 24]),
        ("#3 and 23 to 31", [3, 23, 24, 31]),
        ("3 7", [3, 7]),
        ("flats", [21, 22, 23, 24]),
        ("Lodge; 14-15", [14, 15, 24]),
        ("Lodge and 7", [7, 24]),
    ],
)
def test_features_are_found_as_players_list_them(scenario, text, numbers):
    assert [feature.number for feature in named(scenario.layout, [text])] == numbers


def test_a_name_that_is_a_number_still_means_its_feature():
    layout = scenario_with('name = "Lodge"', 'name = "37"').layout
    assert [each.number for each in named(layout, ["37"])] == [24]
    assert [each.number for each in named(layout, ["3-7"])] == [3, 7]


def test_a_range_in_a_zone_skips_lines(scenario):
    inside = [*range(14, 20), *range(21, 25)]
    assert scenario.defender.home == tuple(scenario.layout.feature(n).points for n in inside)


def test_features_are_worded_briefly(scenario):
    features = named(scenario.layout, ["3, 14-16, 21-24"])
    told = features_in_words(features, scenario.layout)
    assert told == "Mill (14–16), Flats (21–23), Lodge (24) and feature 3"
    town = load_scenario("castel-lume").layout
    assert features_in_words(named(town, ["31-60"]), town) == "features 31–60"


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("number = 24", "number = 15", "building[3].number: another feature or section has"),
        ("number = 14", "number = 998", "numbers run from 1 to 999"),
        ("number = 14", 'number = "14-16"', "it has 6 sections, and this gives 3"),
        ("number = 14", 'number = "first"', "expected a number such as 14"),
        ('"14-24"', '"14-25"', "zone: there is no feature 25. The numbers are 3, 7, 14–24,"),
        ('"14-24"', '"24-14"', "runs backwards"),
        ('"14-24"', "20", "hedge 20 is a line"),
        ("grid = [3, 2]", "grid = 3", "expected [sections across, sections down]"),
        ("grid = [3, 2]", "grid = [3, 2], sections = 2", "divided into a grid already"),
        ("grid = [3, 2]", "grid = [20, 20]", "covers almost none"),
        ("without = 2", "without = 5", "the grid has only 4 sections"),
        ("without = 2", "without = [1, 2, 3, 4]", "leaves no section"),
        ("storeys = [1, 2, 3]", "storeys = [1, 2]", "it has 3 sections, and this gives 2"),
        ("size = [7, 6]", "size = [7, 6], storeys = 2", "only a structure has storeys"),
        ("size = [7, 6]", "size = [7, 6], levels = 2", "only a hill or contour"),
        ("size = [11, 10], levels = 2", "size = [4, 4], levels = 4", "too small for 4 levels"),
    ],
)
def test_mistakes_in_the_ground_are_named(old, new, problem):
    with pytest.raises(InputError) as raised:
        scenario_with(old, new)
    assert problem in str(raised.value)


def test_each_upper_storey_holds_one_more(places):
    assert [places.table.capacity(places.table.feature(n)) for n in (21, 22, 23)] == [2, 3, 4]


def test_each_level_lies_within_the_last(scenario, places):
    sizes = [area(scenario.layout.feature(number).points) for number in (31, 32, 33)]
    assert sizes == sorted(sizes, reverse=True)
    assert [places.table.level((14, y)) for y in (21, 23, 25, 28)] == [0, 1, 2, 3]


def test_vehicles_reach_the_far_bank_by_the_ford_and_the_bridge_alone(places):
    def reached(moves, avoiding):
        seen = fresh = {places.nearest((44, 33))}
        barred = {place for number in avoiding for place in places.within[number]}
        while fresh:
            fresh = {to for place in fresh for to in members(moves[place])} - seen - barred
            seen = seen | fresh
        return places.nearest((33, 3)) in seen

    assert reached(places.vehicle_moves, [3])
    assert reached(places.vehicle_moves, [7])
    assert not reached(places.vehicle_moves, [3, 7])
    assert reached(places.moves, [3, 7])


def test_each_strip_of_a_river_takes_a_move():
    table = ground_for(scenario_with("width = 3,", "width = 3, strips = 2,"), load_rules().settings)
    first = table.table.stop((20, 21), (20, 14)).point
    second = table.table.stop(first, (20, 14)).point
    assert 18 < first[1] < 19.5
    assert 16.5 < second[1] < 18


def test_check_minds_a_short_bridge_but_not_woods_on_a_slope(scenario):
    def warnings(scenario):
        found = review(scenario, load_rules().settings).warnings
        return [each for each in found if "banks" in each or "overlap" in each]

    assert warnings(scenario) == []
    short = scenario_with("at = [30, 18]", "at = [30, 20]")
    assert warnings(short) == ["Bridge 3 does not reach both banks. Lengthen it, or turn it."]


@pytest.mark.parametrize("version", ["format = 1", "format = 2", ""])
def test_a_plain_river_is_impassable_in_every_format(version):
    text = TEXT.replace("format = 2", version).replace("shallow-river", "river")
    layout = read_scenario("ground", text, load_rules()).layout
    assert load_rules().settings.terrain[layout.feature(50).kind].impassable
