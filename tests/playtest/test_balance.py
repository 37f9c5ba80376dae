"""The search for an even game, its levers, and the doubts that a report raises."""

import json
import math
import random

import pytest
from click.testing import CliRunner

from enfilade.cli import enfilade
from enfilade.inputs.errors import InputError
from enfilade.playtest import GameResult, Playtest, ScenarioText
from enfilade.playtest.forces import squads_of
from enfilade.questions.playtest import as_json, as_report, tables
from enfilade.reports.playtest import report_page
from enfilade.scenario.victory.wording import in_words


@pytest.fixture(scope="module")
def squads():
    return Playtest("company-attack", balance="attacker.squads")


def made_up(number, outcome, minutes=0):
    facts = {"how": "time", "actions": 1, "initiatives": 1, "losses": (), "flank": None, "legs": ()}
    return GameResult(number=number, outcome=outcome, minutes=minutes, **facts)


def searched(test, chance, seed=0, **limits):
    """A search of made-up games, which the attacker wins with `chance(value)`."""
    found, luck = test.findings(**limits), random.Random(seed)
    while not found.is_over:
        (trial,), numbers = found.next_round()
        value = int(trial.label.partition("=")[2])
        for number in numbers:
            outcome = "attacker" if luck.random() < chance(value) else "defender"
            found.add((made_up(number, outcome),))
    return found


def even_at(even, slope):
    return lambda value: 1 / (1 + math.exp(slope * (even - value)))


@pytest.mark.parametrize("even", [4, 9, 13, 22])
def test_it_finds_the_even_value_and_spends_its_games_near_it(squads, even):
    searches = [searched(squads, even_at(even, 0.5), seed) for seed in range(8)]
    assert [found.nearest for found in searches] == [even] * 8
    near = sum(t.games for f in searches for v, t in f.played_at.items() if abs(v - even) <= 1)
    assert near > 0.75 * sum(found.played for found in searches)


def test_a_lever_that_favours_the_defender_is_turned_the_other_way():
    test = Playtest("company-attack", balance="defender.squads")
    assert searched(test, even_at(10, -0.6)).nearest == 10


def test_a_clear_answer_ends_the_search_and_an_unclear_one_takes_every_game(squads):
    steep = searched(squads, even_at(12, 3))
    assert (steep.stopped_by, steep.nearest) == ("settled", 12)
    assert steep.played < 600
    flat = searched(squads, even_at(12, 0.01), games=333)
    assert (flat.stopped_by, flat.played) == ("games", 333)


def test_a_precision_ends_it_once_some_value_is_even_enough(squads):
    found = searched(squads, lambda value: 0.5, precision=8)
    assert found.stopped_by == "precision"
    assert 0.42 <= found.base.lead.low < found.base.lead.high <= 0.58


@pytest.mark.parametrize(
    ("chance", "why"),
    [(lambda value: 0.2, "goes no further"), (lambda value: 0.3 + 0.65 * (value > 12), "coarse")],
)
def test_it_says_why_no_value_is_even(squads, chance, why):
    advice = as_report(searched(squads, chance)).findings[1]
    assert advice.startswith("The defender still has the advantage")
    assert why in advice


def test_squads_are_shared_among_the_platoons_and_special_ones_are_kept():
    test = Playtest("company-attack")
    lever, rules = test.levers["attacker.squads"], test.trials[0].settings
    carrying = sum(bool(each.carries) for each in test.trials[0].scenario.attacker.roster)
    for total in (lever.given - 3, lever.given + 4):
        side = lever.moved_to(total).attacker
        sizes = [size for each in side.platoons if (size := len(squads_of(each, rules)))]
        assert sum(sizes) == total
        assert max(sizes) - min(sizes) <= 1
        assert sum(bool(each.carries) for each in side.roster) == carrying
        assert len({each.name for each in side.roster}) == len(side.roster)


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ("attacker.killing=1", "The attacker wins by killing 1 enemy stand."),
        ("Defender.Killing = 4", "The defender wins by killing 4 enemy stands."),
        ("attacker.initiatives=3", "for 3 enemy initiatives running"),
    ],
)
def test_a_threshold_changes_its_own_term(mill, change, shown):
    before, after = (in_words(each.scenario) for each in Playtest(mill, against=change).trials)
    (changed,) = set(after) - set(before)
    assert shown in changed


@pytest.mark.parametrize(("count", "fixed", "spare"), [(1, 1, 0), (4, 4, 0), (6, 4, 2)])
def test_mines_are_taken_from_the_last_and_added_as_spares(mill, count, fixed, spare):
    side = Playtest(mill, against=f"defender.mines={count}").trials[1].scenario.defender
    assert (len(side.minefields), side.spare_minefields) == (fixed, spare)


def test_a_lead_in_points_moves_the_result(mill):
    text = mill.read_text().replace(
        "wins_by.killing = 2", "scores = { killing = {}, points = 1, each = true }"
    )
    test = Playtest(ScenarioText("points", text), seed=1, against="attacker.lead=-1")
    found = test.run(80, workers=1)
    assert found.base.endings["defender", "points"] > 0
    assert found.rivals[0].endings["defender", "points"] == 0


def test_every_lever_can_be_played_at_both_ends(mill):
    for lever in Playtest(mill).levers.values():
        ends = [lever.change(lever.values[0]), lever.change(lever.values[-1])]
        found = Playtest(mill, seed=1, against=ends).run(1, workers=1)
        assert [each.trial.scenario for each in found.rivals] == [
            lever.moved_to(lever.values[0]),
            lever.moved_to(lever.values[-1]),
        ]
        assert not any(each.outcomes["unfinished"] for each in found.rivals)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"balance": "squads"}, "attacker.squads or defender.squads"),
        ({"balance": "attacker.exiting"}, "no lever of this scenario"),
        ({"balance": "clock", "against": "balagan"}, "one and then the other"),
        ({"against": "attacker.squads=lots"}, "from 1 to 12"),
    ],
)
def test_a_wrong_lever_is_refused(mill, given, words):
    with pytest.raises(InputError, match=words):
        Playtest(mill, **given)


def test_the_command_searches_and_its_games_are_those_that_against_plays(mill):
    words = ["playtest", str(mill), "--seed=3", "--games=60", "--workers=1", "--json"]
    found = json.loads(CliRunner().invoke(enfilade, [*words, "--balance", "clock"]).stdout)
    search = found["balance"]
    assert sum(each["games"] for each in search["tried"]) == search["games"] == 60
    again = Playtest(mill, seed=3, against=search["nearest"]).run(found["games"], workers=1)
    assert as_json(again)["against"][0]["actions"] == found["actions"]


def test_no_length_has_an_interval_that_starts_below_nothing(mill):
    found = Playtest(mill).findings()
    for number in range(30):
        found.add((made_up(number, "attacker", minutes=0 if number else 30),))
    assert tables.lengths(found.base).rows[1][1:3] == ["0:01", "0:00 to 0:03"]


def test_the_page_shows_the_search(squads):
    assert "13 squads for the attacker" in report_page(searched(squads, even_at(13, 3)))


def test_stands_that_never_act_and_terms_never_begun_are_named(mill):
    spare = '{ name = "Spare", stands = { kind = "FO", missions = 0 } },\n  { name = "Mortars"'
    text = mill.read_text().replace('{ name = "Mortars"', spare)
    text += 'wins_by.exiting = { edge = "south", count = 2 }\n'
    text = text.replace("[terrain]", "[terrain]\ncliff = [{ points = [[0, 11], [24, 11]] }]")
    test = Playtest(ScenarioText("cliff", text), seed=1)
    found = test.run(20, workers=1)
    assert "Spare FO" in as_json(found)["idle"]["attacker"]
    aims = as_json(found)["unpursued"]
    assert {"side": "defender", "aim": "moving 2 stands off the south edge"} in aims
    assert sum(line.startswith("Suspect") for line in as_report(found).findings) >= 2
    assert not as_json(test.run(10, workers=1))["unpursued"]
    busy = as_json(Playtest(mill, seed=1).run(20, workers=1))
    assert not any("Rifle" in name for name in busy["idle"]["attacker"])
    assert not any("killing" in each["aim"] for each in busy["unpursued"])


def test_the_clock_is_not_turned_back_past_dawn():
    clock = Playtest("night-raid").levers["clock.end"]
    shortest = Playtest("night-raid", against=clock.change(clock.values[0])).trials[1].scenario
    assert not shortest.is_night(shortest.clock.limit)
