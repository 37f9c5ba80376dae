"""Warnings of terms that are too easy, or out of reach."""

from pathlib import Path

import pytest
from scenario.towns import RULES, town
from support import reply

from enfilade.scenario import SHIPPED, load_scenario
from enfilade.scenario.reading import read_scenario
from enfilade.scenario.review import quick_review
from enfilade.scenario.victory.review import review_terms

HERE = Path(__file__).parent
KILLING = "wins_by.killing = 3"


def cautions(scenario):
    return [(each.key, each.words) for each in review_terms(scenario, RULES.settings)]


def test_check_warns_of_a_game_that_is_won_at_set_up():
    said = reply("check", HERE / "won-at-set-up.toml")
    keys = [each["key"] for each in said["cautions"] if "can win at set-up" in each["words"]]
    assert keys == [["attacker", "wins_by"], ["defender", "wins_by"]]
    assert sum("can win at set-up" in each for each in said["warnings"]) == 2


def test_walking_off_ones_own_edge_is_mended_by_counting_only_the_column():
    text = (HERE / "walk-off.toml").read_text(encoding="utf-8")
    [(key, words)] = cautions(read_scenario("off", text, RULES))
    assert (key, "by walking off the table" in words) == (("defender", "wins_by"), True)
    mended = text.replace("count = 3 }", 'count = 3, only = "Column" }')
    assert cautions(read_scenario("off", mended, RULES)) == []


@pytest.mark.parametrize(
    ("defender", "warned"),
    [
        ('wins_by.holding.objectives = ["Mill", "School"]', "can win at set-up"),
        ('wins_by.secret_objective.options = ["Church", "School"]', "can win at set-up"),
        ('wins_by.holding = { features = "Mill", at_end = true }', None),
        ('wins_by.holding = { features = "Mill", initiatives = 8 }', None),
        ('wins_by.holding.features = "Church"', None),
        ('wins_by.all_of = { holding.features = "Mill", killing = 2 }', None),
        ('wins_by.exiting = { edge = "west", count = 2 }', "walking off"),
        ('wins_by.exiting = { edge = "south", count = 2 }', None),
        ('scores = { points = 1, each = true, exiting.edge = "north" }', "score by walking off"),
        ("wins_by.scoring = 7\nscores = { points = 1, each = true, killing = {} }", "have only 6"),
    ],
)
def test_terms_that_are_too_easy_or_too_hard(defender, warned):
    found = [warned in words for _, words in cautions(town(KILLING, defender))]
    assert found == ([True] if warned else [])


def test_a_band_that_cannot_be_reached():
    bands = 'bands = [{ at_least = 9, winner = "attacker", name = "Rout" }, { winner = "draw" }]'
    [(key, words)] = cautions(town("scores = { points = 1, each = true, killing = {} }", top=bands))
    assert (key, "Rout can never be reached" in words) == (("bands",), True)


@pytest.mark.parametrize("name", SHIPPED)
def test_the_shipped_terms_draw_no_warning(name):
    assert cautions(load_scenario(name)) == []


@pytest.mark.parametrize(("zone", "warned"), [('"Farm"', True), ('["Farm", "Orchard"]', False)])
def test_a_tank_whose_zone_is_a_building_is_warned_of(zone, warned):
    text = (HERE.parent / "game" / "night-raid.toml").read_text(encoding="utf-8")
    text = text.replace('"FO (4 FM, 2 smoke)"', f'"Sherman", zone = {zone}')
    found = quick_review(read_scenario("raid", text, RULES), RULES.settings)
    assert any("No vehicle can enter" in each.words for each in found) == warned
