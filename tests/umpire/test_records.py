"""Stored games, and the battle report."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace
from umpire.tables import FORM, HIDDEN, IDS, SPOTS, begun, encounter_of, plot_of, said

from enfilade.inputs.errors import InputError
from enfilade.reports import battle_report
from enfilade.scenario.schema import LONGEST_SIDE
from enfilade.umpire import Encounter, UmpiredGame, dumps, loads
from enfilade.umpire import entries as told

SAMPLE = Path(__file__).with_name("format-1.umpired.json").read_text(encoding="utf-8")


def test_a_game_in_format_1_is_shown_and_goes_on():
    game = loads(SAMPLE)
    log = [line.text for each in game.exchanges for line in each.announcements]
    assert "Revealed at feature 14: German Blue PC, Rifle 1." in log
    assert said(game, told.CallThrow("Killed")).endswith("British Red Rifle 1 is lost to mines.")
    game.take_back()
    game.take_back()
    assert "Blue Rifle 2" in said(game, told.Enter("15"))


def test_a_game_resumes_under_the_rules_that_it_began_with():
    game = begun(minefield__dice="6")
    game.enter(told.Enter("9", IDS["Red Rifle 1"]))
    resumed = loads(dumps(game))
    assert (resumed.notebook, resumed.exchanges) == (game.notebook, game.exchanges)
    assert resumed.awaited_throw.working == ("Mines, 6 dice, hits on 5+, pins ignored",)


def test_no_plot_is_in_plain_sight():
    assert not any(word in dumps(begun()) for word in ("the gate", "Blue", '"plots"'))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "Update Enfilade"),
        ({"kind": "Enfilade saved game"}, "not an umpired game"),
        ({"scrambled": json.loads(SAMPLE)["scrambled"][:400]}, "damaged"),
        ({"scrambled": "plain words"}, "damaged"),
    ],
)
def test_what_cannot_be_read_is_named(change, message):
    with pytest.raises(InputError, match=message):
        loads(json.dumps(json.loads(SAMPLE) | change))


def test_a_record_of_a_table_past_the_limits_is_refused():
    game = loads(SAMPLE)
    scenario = game.encounter.scenario
    vast = replace(scenario, layout=replace(scenario.layout, depth=LONGEST_SIDE + 1))
    game.encounter = Encounter(vast, game.encounter.rules)
    with pytest.raises(InputError, match="beyond the limits"):
        loads(dumps(game))


def test_the_report_opens_the_plots_tells_the_story_and_keeps_text_as_text():
    form = FORM | {"title": "<script>*Kursk*"}
    game = UmpiredGame.start(encounter_of(form=form), [*SPOTS, "<b>[x](y)"])
    game.enter(told.SealPlot("defender", plot_of(mines=("<b>[x](y)",))))
    for where in ("3", "4", "14", "15"):
        game.enter(told.Enter(where))
    game.take_back()
    moved = plot_of(HIDDEN | {"Guns HMG": "2"}, mines=("<b>[x](y)",))
    game.enter(told.SealPlot("defender", moved), told.Remark("<img src=x> # a | b"))
    game.enter(told.GiveUp("attacker"), told.OpenPlots())
    markdown, html = (
        write(game, "Standard") for write in (battle_report.as_markdown, battle_report.as_html)
    )
    for line in (
        "- Feature 14: Blue PC and Rifle 1.",
        "- Feature 15: Blue Rifle 2 (never revealed).",
        r"- \<b>\[x\](y): mines, never found.",
        "- Taken back: The attacker enters feature 15: contact.",
        "- In initiative 1, the defender moved German Guns HMG on the plot from feature 22 to "
        "feature 2.",
        r"# \<script>\*Kursk\*",
    ):
        assert line in markdown.splitlines()
    assert "The attacker finds nothing hidden at feature 3 or feature 4." in markdown
    assert not any(tag in html for tag in ("<script", "<b>", "<img"))
    assert "&lt;img src=x&gt; # a | b" in html
