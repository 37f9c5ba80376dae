from fractions import Fraction

import pytest
from support import chances, refusal, reply, text

from enfilade.battlefront.units import parse_team
from enfilade.inputs.errors import InputError
from enfilade.rulesets import load_rules

UNITS = load_rules().settings.battlefront.units


def hundredths(**outcomes):
    return {name.replace("_", "-"): Fraction(str(n)) / 100 for name, n in outcomes.items()}


@pytest.mark.parametrize(
    ("question", "outcomes"),
    [
        ("flail --inches 1", hundredths(cleared=70, stopped=20, knocked_out=10)),
        ("flail --inches 2", hundredths(cleared=49, stopped=34, knocked_out=17)),
        ("flail --inches 1.5", hundredths(cleared=49, stopped=34, knocked_out=17)),
        ("flail --inches 1 --modifier 1", hundredths(cleared=80, stopped=20)),
        ("flail --boggy", hundredths(cleared=29.4, stopped=60.4, knocked_out=10.2)),
        ("clear-mines --by engineers", hundredths(success=60, failure=40)),
        ("clear-mines --by pioneers", hundredths(success=60, failure=40)),
        ("clear-mines --by veterans", hundredths(success=40, failure=60)),
        ("clear-mines --by elite", hundredths(success=40, failure=60)),
        ("clear-mines --by troops", hundredths(success=30, failure=70)),
        ("clear-mines --boggy --modifier -1", hundredths(success=30, failure=70)),
        ("recover-ark", hundredths(success=60, failure=40)),
        ("recover-ark --attempts 2", hundredths(success=84, failure=16)),
        ("mine-passage --inches 2", hundredths(traverse=25, stopped=30, knocked_out=45)),
        ("mine-passage --by vehicle", hundredths(traverse=50, stopped=20, knocked_out=30)),
        ("mine-passage --by engineers", hundredths(traverse=60, stopped=20, knocked_out=20)),
        ("mine-passage --by followers", hundredths(traverse=60, stopped=20, knocked_out=20)),
        ("bog-down", hundredths(displace=20, bog=20, **{"pass": 60})),
        ("bog-down --modifier 2", hundredths(displace=20, **{"pass": 80})),
        ("dig-ditch", hundredths(success=30, failure=70)),
    ],
)
def test_the_odds_of_each_roll(question, outcomes):
    assert chances(f"odds {question}") == outcomes


def test_an_answer_names_just_the_stand_ins_that_it_used():
    answer = reply("odds clear-mines")
    assert answer["rules"] == "bovington"
    assert answer["unconfirmed"] == ["battlefront.improve_position.succeeds_on"]
    assert "the Minefield Passage table is our estimate" in text("odds flail")


def test_an_owner_of_the_rulebook_replaces_a_table_in_a_few_lines(tmp_path):
    path = tmp_path / "mine.toml"
    lines = "[battlefront.mine_passage]\nknocked_out_on = 4\ntraverses_on = 5\n"
    path.write_text(lines, encoding="utf-8")
    assert chances("odds flail --inches 1 --rules", path) == hundredths(cleared=80, knocked_out=20)
    assert reply("odds flail --rules", path)["unconfirmed"] == []


@pytest.mark.parametrize(
    ("question", "outcome"),
    [
        ("flail --faces 4,0", "cleared"),
        ("flail --faces 4,1", "knocked-out"),
        ("flail --faces 3", "stopped"),
        ("flail --boggy --faces 4", "stopped"),
        ("clear-mines --faces 5", "success"),
        ("recover-ark --attempts 2 --faces 5", "success"),
        ("recover-ark --attempts 2 --faces 1,4", "failure"),
    ],
)
def test_real_dice_are_ruled_on(question, outcome):
    assert reply(f"roll {question}")["outcome"] == outcome


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("odds flail --inches 3", "--inches: a flail clears at most 2 inches"),
        ("odds flail --inches 0", "--inches: expected a number"),
        ("odds clear-mines --by tanks", "--by: there is no choice"),
        ("odds flail --set battlefront.mine_passage.traverses_on=2", "a unit out (3) must be less"),
        ("odds flail --set battlefront.units.troops.flail=true", "troops cannot have a flail"),
    ],
)
def test_bad_input_is_refused(line, complaint):
    assert complaint in refusal(line)


def test_teams_are_read_as_players_type_them():
    team = parse_team("2 Crabs, veteran infantry and 1 ELITE pioneers + AVRE with fascine", UNITS)
    assert list(map(str, team)) == [
        *("Flail", "Flail", "Veteran Troops", "Elite Engineers", "Fascine AVRE")
    ]
    with pytest.raises(InputError, match="two discipline ratings"):
        parse_team("raw elite troops", UNITS)
