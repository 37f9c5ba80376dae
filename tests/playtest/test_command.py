import json
import os
import re
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from support import refusal, reply, text


def test_the_json_has_the_promised_totals(mill):
    found = reply("playtest --games 12 --seed 5 --workers 1 --attacker random", mill)
    assert list(found["wins"]) == ["attacker", "defender", "draw"]
    assert sum(found["wins"].values()) + found["unfinished"] == found["games"] == 12
    assert min(found["actions"], found["initiatives"], found["seconds"]) > 0
    assert found["players"] == {"attacker": "random", "defender": "scripted"}
    assert found["means"]["initiatives"] == {"value": found["initiatives"] / 12, "interval": None}


def test_the_text_gives_the_figures_and_says_what_they_measure(mill):
    line = "playtest --games 40 --seed 5 --workers 1 --against bogging.dice=5"
    found, shown = reply(line, mill), " ".join(text(line, mill).split())
    low, high = found["rates"]["attacker"]["interval"]
    assert re.search(
        rf"Attacker wins {found['wins']['attacker']} .* {low:.1%} to {high:.1%}", shown
    )
    for words in ("Clock time", "Close combat", "how these bots play", "never came into play"):
        assert words in shown


def test_a_game_is_saved_and_replayed_by_its_number(mill, tmp_path):
    line = "playtest --seed 999999999999999 --against attacker.add=HMG"
    found = reply(line, mill, "--games", 12, "--workers", 1)
    winner, numbers = next(iter(found["examples"].items()))
    saved = tmp_path / "game.json"
    played = reply(line, mill, "--game", numbers["longest"], "--save", saved)
    replayed, rival = reply("replay", saved), reply("replay", tmp_path / "game-against-1.json")
    assert (replayed["winner"], replayed["actions"]) == (winner, played["actions"])
    assert rival["actions"] == played["against"][0]["actions"]
    assert "add --force" in refusal(line, mill, "--game", 1, "--save", saved)


def test_the_report_stands_alone_and_keeps_text_as_text(mill, tmp_path):
    scenario, report = tmp_path / "mine.toml", tmp_path / "report.html"
    hostile = mill.read_text(encoding="utf-8").replace("Mill", "<script>Mill")
    scenario.write_text(hostile, encoding="utf-8")
    line = "playtest --games 40 --seed 1 --workers 1 --against defender.name=<script>"
    found = reply(line, scenario, "--report", report)
    page = report.read_text(encoding="utf-8")
    assert not re.search(r'<script|<link|src=|url\(|href="[^#]', page)
    assert "&lt;script&gt;Mill" in page
    deaths, routes, *rivals = re.findall(r"<svg.*?</svg>", page)
    assert len(rivals) == 2
    for seat, kinds in found["losses"].items():
        marked = re.findall(rf"The {seat} lost (\d+) stand", deaths)
        assert sum(map(int, marked)) == sum(sum(causes.values()) for causes in kinds.values()) > 0
    assert len(ElementTree.fromstring(routes).find("g[@class='routes']")) > 2


def test_a_report_of_games_in_which_nothing_happened(mill, tmp_path):
    report = tmp_path / "report.html"
    text("playtest --games 1 --most-actions 1 --against balagan", mill, "--report", report)
    assert "1 game stopped unfinished" in report.read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="It signals a process group.")
def test_ctrl_c_reports_what_has_been_played(mill):
    line = ["playtest", mill, "--games", "1000000", "--seed", "1", "--workers", "2", "--json"]
    with subprocess.Popen(
        [sys.executable, "-m", "enfilade", *line],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
    ) as process:
        assert any(each.startswith("Played") for each in process.stderr)
        os.killpg(process.pid, signal.SIGINT)  # As a terminal does: to the workers too.
        printed, errors = process.communicate(timeout=60)
    found = json.loads(printed)
    assert (process.returncode, found["stopped_by"]) == (130, "interrupted")
    assert 0 < found["games"] == sum(found["wins"].values()) < 10**6
    assert "Traceback" not in errors


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--games 0", "--games: expected a whole number from 1 to 1,000,000"),
        ("--games 1000001", "--games"),
        ("--workers 500", "--workers: expected a whole number from 1 to 61"),
        ("--seed -1", "--seed"),
        ("--precision 0.02", "--precision: expected a number from 0.1 to 25"),
        ("--precision nan", "--precision"),
        ("--precision close", "--precision"),
        ("--defender clever", "--defender: there is no bot"),
        ("--against balagn", "--against"),
        ("--save game.json", "--game N"),
        ("--game 3", "--seed"),
        ("--game 0 --seed 1", "--game: expected"),
        ("--report out.pdf", "ends in .html"),
        ("--report nowhere/out.html", "no such folder"),
        ("--workers 2 --scheduler x", "its own workers"),
    ],
)
def test_bad_input_is_refused_before_any_game(mill, options, cause):
    assert cause in refusal(f"playtest {options}", mill)
