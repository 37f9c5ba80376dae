import json
from fractions import Fraction

import pytest
from support import chances, refusal, reply, run, text

from enfilade.breach.plan import SHIPPED, shipped_text
from enfilade.inputs.errors import InputError
from enfilade.questions.asking import odds
from enfilade.questions.engineering.breach import Breach

PLAN = '[[belt]]\nmines = 2\n\n[[units]]\nkind = "flail"\n'
pytestmark = pytest.mark.usefixtures("folder")


def written(folder, plan):
    (folder / "mine.toml").write_text(plan, encoding="utf-8")
    return "mine.toml"


def test_a_belt_and_a_team_can_be_given_with_no_plan():
    answer = reply('breach --mines 3 --with "1 engineers" --by-turn 3')
    assert answer["outcomes"]["open"] == {"p": 1, "exact": "1"}
    assert (answer["mean_turns"], answer["median_turns"], answer["turns_90"]) == (5, 5, 7)
    assert answer["open_by_turn"]["p"] == pytest.approx(0.6**3)
    assert answer["unconfirmed"] == ["battlefront.improve_position.succeeds_on"]


def test_rival_teams_stand_side_by_side():
    line = 'breach --mines 2 --with "1 flail" --with "3 engineers" --with dozer'
    flail, engineers, dozer = reply(line)["teams"]
    assert (flail["outcomes"]["open"]["exact"], flail["expected_losses"]) == ("49/64", 15 / 64)
    assert engineers["mean_turns"] == pytest.approx(10 / 3)
    assert (dozer["mean_turns"], "flail or troops" in dozer["reason"]) == (None, True)
    assert all(words in text(line) for words in ("Rival teams", "order of work", "--lanes"))


def test_plot_draws_each_teams_chance_against_turns(folder):
    text('breach --mines 4 --with "2 flails" --with "3 engineers" --plot turns.svg')
    assert (folder / "turns.svg").read_text(encoding="utf-8").count("<svg") == 1
    chart = odds(Breach(mines=1, with_=("engineers", "troops"))).chart()
    assert [curve[1] for curve in chart.series.values()] == pytest.approx([0.6, 0.3])


def test_lanes_set_a_team_racing():
    answer = reply('breach --mines 1 --with "2 engineers" --lanes 2')
    assert answer["mean_turns"] == pytest.approx(1 / 0.84)


def test_a_team_with_no_plan_cuts_another_lane_if_it_cannot_swing_round_a_wreck():
    line = 'breach --mines 2 --with "2 flails" --set battlefront.wrecks.swing_round=false'
    assert chances(line)["failed"] == Fraction(15, 64) ** 2


def test_a_rival_can_be_set_against_a_plans_own_team():
    assert [each["team"] for each in reply("breach minefield --with flail")["teams"]] == [
        "2 x Flail, 1 x Engineers",
        "1 x Flail",
    ]


@pytest.mark.parametrize("name", SHIPPED)
def test_each_shipped_plan_opens_and_can_be_copied(folder, name):
    copy = written(folder, text(f"breach {name} --show-plan"))
    assert reply("breach", copy) == reply(f"breach {name}")
    assert chances("breach", copy) == {"open": 1}


def test_a_plan_can_be_shown_as_json_by_either_option():
    assert text("breach minefield --show-plan --format json") == text(
        "breach minefield --show-plan --json"
    )
    assert "does not go with" in refusal("breach minefield --show-plan --format csv")


def test_a_plan_as_windows_saves_it_reads_the_same(folder):
    (folder / "saved.toml").write_bytes(
        b"\xef\xbb\xbf" + PLAN.upper().replace("\n", "\r\n").encode()
    )
    assert chances("breach saved.toml") == chances("breach", written(folder, PLAN))


def test_the_question_takes_a_name_or_text_and_never_reads_a_path(folder):
    by_name, by_text = odds(Breach(plan="minefield")), odds(Breach(plan=shipped_text("minefield")))
    assert by_name.figures == by_text.figures
    with pytest.raises(InputError, match="not the name of its file"):
        odds(Breach(plan=str(folder / written(folder, PLAN))))


@pytest.mark.parametrize(
    ("plan", "complaint"),
    [
        ("\n\n" + PLAN.replace('"flail"', "flail"), "line 7 is not valid TOML"),
        (PLAN.replace("mines", "mine"), 'belt[1]: there is no key "mine". Did you mean "mines"'),
        (PLAN.replace("2", "-2"), "belt[1].mines: expected a number"),
        (PLAN.replace("flail", "flial"), 'units[1].kind: there is no kind of unit "flial"'),
        (PLAN.replace("mines = 2", 'ditch = "moat"'), "belt[1].ditch: there is no kind of ditch"),
        (PLAN.replace("2", "2\nground = 1"), "belt[1]: a strip is just one of"),
        (PLAN.replace("2", "2\nwrecks = [3]"), "belt[1].wrecks: this strip has no inch 3"),
        (PLAN.replace("2", '2\nbreach = "sbg"'), "belt[1].breach: this is only for ditch"),
        (PLAN.replace("mines", "ground"), "belt: there is nothing to breach"),
        (PLAN + "lane = 2", "units[1].lane: the plan has no lane 2"),
        (PLAN + "[[belt]]\nmines = 119", "belt[2]: this takes the belt past the limit"),
        (PLAN + '[[units]]\nkind = "tank"\ncount = 30', "units: that makes 31"),
        ("format = 2\nnovelty = 1\n" + PLAN, "format: this version of Enfilade reads format 1"),
        ("name = 'x'", "belt: this is missing"),
    ],
)
def test_a_bad_plan_gets_a_located_message(folder, plan, complaint):
    assert f"mine.toml: {complaint}" in refusal("breach", written(folder, plan))


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("", "give a plan"),
        ("--mines 3", "--with: this is missing"),
        ("--mines 3 --with wizards", "--with: there is no kind of unit"),
        ("--mines 3 --with flail --with crab", "--with: the team of 1 x Flail is given twice"),
        ("--mines 0 --with flail", "--mines: expected a number"),
        ("--ditch --mines 120 --with flail", "--mines: this takes the belt past the limit"),
        ("--ditch --boggy --with dozer", "--boggy: this is for mines"),
        ("set-piece --mines 3", "--mines: a plan has a belt of its own"),
        ("set-peace", 'Did you mean "set-piece"'),
        ("missing.toml", "missing.toml: there is no such file"),
        ("set-piece --seed 1", "--seed is only for --play"),
        ("set-piece --play --exact", "--exact is only for planning"),
        ("set-piece --play --with flail", "--play takes one team"),
        ("set-piece --resume x.json", "PLAN does not go with --resume"),
        ("--resume x.json", "x.json: there is no such file"),
    ],
)
def test_a_bad_command_line_is_refused(line, complaint):
    assert complaint in refusal(f"breach {line}")


def test_play_offers_actions_draws_the_belt_and_saves(folder):
    said = text("breach --play", written(folder, PLAN), input="1 = 9, knocked out\nflail flail\n")
    for words in (
        "Our estimates stand in for the Bog-Down table",
        " 1  flail Flail",
        "Lane 1     *  *",
        "Lane 1     = *X",
        "No: Flail has been knocked out.",
    ):
        assert words in said
    assert reply("breach --resume mine.breach.json", input="")["lost"] == ["Flail"]


def test_play_resumes_undoes_and_asks_for_real_dice():
    text("breach --mines 2 --with flail --play --save g.json", input="1 = 1\nquit\n")
    typed = "log\nundo\nhelp\n99\n1\n11\n4\ntraverse\n"
    result = run("breach --resume g.json --real-dice --json", input=typed)
    for words in ("Took back: flail", "kill UNIT", "from 1 to 4", "cannot show 11", "is open!"):
        assert words in result.stderr
    assert json.loads(result.stdout)["open"]


def test_play_never_replaces_a_save_by_surprise(folder):
    text("breach minefield --play", input="end\n")
    assert "--resume" in refusal("breach minefield --play")
    assert reply("breach minefield --play --force", input="")["actions"] == 0


def test_a_long_belt_is_drawn_in_bands_that_fit():
    said = text("breach --mines 60 --with flail --play", input="", env={"COLUMNS": "40"})
    bands = [line for line in said.splitlines() if line.startswith("Lane")]
    assert (sum(line.count("*") for line in bands), max(map(len, bands)) <= 40) == (60, True)


def test_an_order_can_be_cancelled_at_the_dice_and_a_unit_answers_to_its_aliases(folder):
    orders = "flail crab 2\n9\ncancel\nflail crab 1\n9\n9\nfire crab 2 rear\nquit\n"
    found = reply("breach --mines 4 --with '2 flails' --play --real-dice", input=orders)
    assert found["actions"] == 1


def test_results_from_the_umpires_own_tables_rest_on_no_stand_in(folder):
    line = "breach --mines 4 --with flail --play --force"
    assert reply(line, input="flail flail = traverse, stopped\n")["unconfirmed"] == []
    assert reply(line, input="flail flail = traverse, 3\n")["unconfirmed"]
