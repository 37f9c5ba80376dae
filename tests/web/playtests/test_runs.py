import io
import re
import time
from pathlib import Path
from zipfile import ZipFile

import pytest
from pypdf import PdfReader
from support import reply

from enfilade import load_rules
from enfilade.game import loads
from enfilade.reports.pack import brief
from enfilade.scenario import load_scenario

MILL = Path(__file__).parents[2] / "playtest" / "mill.toml"


def when_over(client, run):
    for _ in range(1200):
        if (run := client.get(f"/api/playtests/{run['id']}").json())["state"] != "running":
            return run
        time.sleep(0.1)
    raise AssertionError("The playtest never ended.")


def test_the_api_finds_what_the_command_does(client):
    asked = {"scenario": "mill", "text": MILL.read_text(encoding="utf-8"), "games": 20, "seed": 8}
    started = client.post("/api/playtests?rules=balagan&against=defender.add=HMG", json=asked)
    assert started.status_code == 202
    run = when_over(client, started.json())
    line = "playtest --games 20 --seed 8 --rules balagan --against defender.add=HMG --workers 1"
    assert run["state"] == "finished"
    assert run["findings"] | {"seconds": 0} == reply(line, MILL) | {"seconds": 0}
    assert "Where stands die" in client.get(f"{run['page']}/report.html").text
    winner, numbers = next(iter(run["findings"]["against"][0]["examples"].items()))
    game = loads(client.get(f"{run['page']}/game?change=1&number={numbers['longest']}").text).game
    assert (game.ended.winner, len(game.scenario.defender.units)) == (winner, 4)
    assert client.get(f"{run['page']}/game?change=2&number=1").status_code == 400


def test_one_runs_at_a_time_and_it_ends_with_the_app(start_client):
    with start_client() as client:
        run = client.post("/api/playtests", json={"games": 20_000}).json()
        assert client.post("/api/playtests").status_code == 409
        assert client.get(f"{run['page']}/report.html").status_code == 409
        started = client.app_state["playtests"].find(run["id"])
    assert started.state == "cancelled"


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"games": 20_001}, "from 1 to 20,000"),
        ({"scenario": str(MILL)}, "there is no scenario"),
        ({"against": str(MILL)}, "there is no rule set"),
        ({"against": ["balagan"] * 6}, "0 to 5"),
        ({"scenario": "mine.toml", "text": "title = “Mine”"}, "mine.toml: line 1"),
        ({"attacker": "clever"}, "there is no bot"),
        ({"scheduler": "unused"}, "there is no parameter"),
    ],
)
def test_bad_input_and_paths_are_refused(client, asked, cause):
    refused = client.post("/api/playtests", json=asked)
    assert refused.status_code == 400
    assert cause in refused.json()["message"]


def test_a_pack_is_never_of_a_path(client):
    refused = client.get("/api/pack", params={"scenario": str(MILL)})
    assert "there is no scenario" in refused.json()["message"]


def test_an_unknown_playtest_is_not_found(client):
    assert client.get("/playtest/gone").status_code == 404
    assert client.post("/api/playtests/gone/cancel").status_code == 404


def test_a_player_loads_a_file_watches_and_cancels(page, expect):
    page.goto("/playtest")
    page.set_input_files("#scenario-file", MILL)
    expect(page.locator("#input-scenario")).to_have_value("mill.toml")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download its pack").click()
    with ZipFile(download.value.path()) as pack:
        assert [b"Lie low." in pack.read(name) for name in pack.namelist()] == [False, True, True]
    page.select_option("#input-games", "10000")
    change = page.get_by_label("a change of your own")
    change.fill("defender.add=hgm")
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#error-against")).to_contain_text('Did you mean "HMG"')
    change.fill("defender.add=hmg")
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#standing")).to_contain_text(re.compile(r"Played [\d,]+ of 10,000"))
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".playtest-report")).to_contain_text("Stopped early.")
    expect(page.get_by_role("img", name="Where stands are lost")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name="Change and run again").click()
    expect(change.first).to_have_value("defender.add=hmg")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_brief_prints_on_four_pages_with_its_map_to_scale(page, paper):
    scenario = load_scenario("company-attack")
    page.set_viewport_size({"width": 710, "height": 900})  # What A4 has inside its margins.
    page.set_content(brief(scenario, load_rules(), "attacker"))
    page.emulate_media(media="print")
    scale = int(re.search(r"Scale 1:(\d+)", page.inner_text("figcaption"))[1])
    pixels_to_an_inch = page.locator(".ground svg").evaluate("svg => svg.getScreenCTM().a")
    assert pixels_to_an_inch == pytest.approx(96 / scale, rel=0.002)
    printed = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
    assert len(printed) == 4
    assert "Scale 1:" in printed[1].extract_text()
