"""A solo game through its pages."""

import re
from types import SimpleNamespace

import msgspec
import pytest
from umpire.soloist import FORCES, sketched
from web.hands import spot, touch

from enfilade.web.umpire.solo import pacing


def start(client):
    features = msgspec.to_builtins(sketched())
    return client.post("/api/umpire/solo", json={"features": features, "mapless": FORCES}).json()[
        "key"
    ]


def test_two_games_show_the_same_pages_and_the_umpires_own_do_not_open_the_plot(client):
    def shown(key):
        order = {"do": "SoloOrder", "verb": "move", "stands": [2], "where": "12"}
        replies = [
            client.get(f"/api/umpire/solo/{key}"),
            client.post(f"/api/umpire/solo/{key}/enter", json={"revision": 1, "entries": [order]}),
            *(
                client.get(f"/api/umpire/solo/{key}/panels/{name}")
                for name in ("log", "menu", "sight?where=14")
            ),
        ]
        assert all(each.status_code == 200 for each in replies)
        return [each.text.replace(key, "") for each in replies]

    first, second = start(client), start(client)
    pages = shown(first)
    assert "Which features can see into field 12?" in pages[1]
    assert pages == shown(second)
    assert client.get(f"/umpire/{first}").url.path == f"/umpire/solo/{first}"
    peek = client.post(f"/api/umpire/{first}/plot", json={"side": "defender", "pin": "1234"})
    assert peek.status_code == 403


def test_a_backup_brings_back_a_game_that_has_only_moved_on_and_it_can_be_played(start_client):
    def move(client, key, stand, where):
        revision = re.search(r'data-revision="(\d+)"', client.get(f"/api/umpire/solo/{key}").text)
        order = {"do": "SoloOrder", "verb": "move", "stands": [stand], "where": where}
        sent = {"revision": int(revision[1]), "entries": [order]}
        return client.post(f"/api/umpire/solo/{key}/enter", json=sent).text

    with start_client() as here, start_client() as there:
        key, backups = start(here), []
        for stand in (2, 3):
            move(here, key, stand, "16")
            backups += here.get("/api/backup").json()["parts"]["umpire"]
        restored = [there.post("/api/backup/umpire", json=backups[n]).json() for n in (0, 1, 1, 0)]
        assert [each["new"] for each in restored] == [True, True, False, False]
        copy = there.get("/umpire").text.split('data-delete="')[1].split('"')[0]
        assert "from field 16 to woods 13" in move(there, copy, 3, "13")


def test_a_conceded_game_opens_the_plot_in_its_report(client):
    key = start(client)
    for revision, entry in enumerate(
        ({"do": "GiveUp", "seat": "attacker"}, {"do": "OpenPlots"}), 1
    ):
        sent = {"revision": revision, "token": entry["do"], "entries": [entry]}
        for _ in range(2):
            assert client.post(f"/api/umpire/solo/{key}/enter", json=sent).status_code == 200
    assert re.search(r"1 Platoon.* \d+", client.get(f"/api/umpire/{key}/report.md").text)


@pytest.mark.edition
def test_a_table_is_sketched_and_a_platoon_moved_by_taps(new_page, expect):
    phone = new_page(390, 720, touch=True)
    phone.goto("/umpire/solo")
    phone.wait_for_selector("button.primary:enabled")
    for column, row in ((2, 2), (4, 2), (2, 4)):
        phone.click(f"[data-column='{column}'][data-row='{row}']")
    phone.check("[name=tool][value=objective]")
    phone.click("[data-column='2'][data-row='2']")
    phone.reload()
    expect(phone.locator("#sketch .objective")).to_have_text("1")
    phone.get_by_role("button", name="Start the game").click()
    touch(phone, spot(phone.locator("[data-where='3']")))
    expect(phone.locator("[data-where='3'] .attacker")).to_have_text("2")
    expect(phone.locator("[data-stand][aria-pressed=true]")).to_have_count(4)
    phone.locator("[data-platoon]").first.press("Enter")
    phone.locator("[data-where='2']").press("Enter")
    phone.wait_for_selector(".sight")
    phone.reload()
    for lit in phone.locator("[data-line][aria-pressed=true]").element_handles():
        lit.click()
    phone.get_by_role("button", name="That is right").click()
    expect(phone.locator(".sight")).to_have_count(0)
    expect(phone.locator("[data-where='3'] .attacker")).to_have_count(0)


@pytest.mark.parametrize("slowness", [1, 4, 20])
def test_a_pause_is_the_same_for_a_long_thought_as_for_none_on_any_device(slowness, monkeypatch):
    def pause_for(seconds):
        naps = []
        clock = SimpleNamespace(monotonic=iter([0, seconds]).__next__, sleep=naps.append)
        monkeypatch.setattr(pacing, "time", clock)
        with pacing.in_whole_beats():
            pass
        return seconds + naps[0]

    monkeypatch.setattr(pacing, "seconds_for_sample", lambda: 0.0014 * slowness)
    assert pause_for(0.075 * slowness) == pytest.approx(pause_for(0))
