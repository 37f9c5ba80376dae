"""One file with all that a browser has made."""

import json
import time

import pytest
from web.games.tables import Table, start_tutorial

from enfilade.web.core.guard import LARGEST_BODY


def start(client, opponent):
    return client.post("/api/games", json={"scenario": "tutorial", "opponent": opponent}).json()[
        "key"
    ]


def act(client, key, action):
    revision = client.get(f"/api/games/{key}").json()["revision"]
    assert client.post(
        f"/api/games/{key}/act", json={"revision": revision, "action": action}
    ).is_success


def backed_up(client, part="games"):
    return client.get("/api/backup").json()["parts"][part]


def restore(client, item, part="games"):
    return client.post(f"/api/backup/{part}", json=item).json()


@pytest.fixture
def two(start_client):
    with start_client() as here, start_client() as there:
        yield here, there


def test_a_game_moves_once_and_one_that_went_further_is_added_beside_it(two):
    here, there = two
    key = start(here, "scripted")
    [early] = backed_up(here)
    assert [restore(there, early)["new"] for _ in range(2)] == [True, False]
    assert there.get(f"/api/games/{key}").json() == here.get(f"/api/games/{key}").json()
    act(there, key, {"do": "Concede"})
    [late] = backed_up(there)
    assert restore(there, early) == {"new": False}
    assert [restore(here, late)["new"] for _ in range(2)] == [True, False]
    winners = [each["summary"]["winner"] for each in here.get("/api/games").json()["games"]]
    assert winners == ["defender", None]


def test_a_game_with_a_friend_keeps_its_secrets_and_then_his_seat(two):
    here, _ = two
    key, own = start(here, "player"), dict(here.cookies)
    invitation = here.post(f"/api/games/{key}/invite").json()["address"]
    here.cookies.clear()
    his = here.post(invitation, follow_redirects=False).headers["location"].rpartition("/")[2]
    secrets = [his, *here.cookies.values(), *own.values()]
    here.cookies.clear()
    here.cookies.update(own)
    assert here.get("/api/backup").json() == {
        "parts": {"games": [], "playtests": [], "umpire": []},
        "withheld": 1,
    }
    act(here, key, {"do": "Concede"})
    [game] = backed_up(here)
    assert [each for each in secrets if each in json.dumps(game)] == []


@pytest.mark.parametrize(
    "spoil",
    [
        lambda game: game.update(record="{}"),
        lambda game: game.pop("heading"),
        lambda game: game["heading"]["occupants"].pop("defender"),
        lambda game: game["heading"]["occupants"]["defender"].update(bot=None),
        lambda game: game["heading"]["occupants"]["attacker"].update(key="../x"),
        lambda game: game["heading"]["occupants"]["attacker"].update(saved=1e18),
    ],
)
def test_a_damaged_game_is_refused(two, spoil):
    here, there = two
    start(here, "scripted")
    spoil(game := backed_up(here)[0])
    assert there.post("/api/backup/games", json=game).status_code == 400
    assert there.get("/api/games").json() == {"games": []}


def test_a_playtest_moves_with_its_report_unless_that_has_been_tampered_with(two):
    here, there = two
    asked = {"scenario": "the-gap", "games": 2, "against": ["defender.add=hmg"]}
    name = here.post("/api/playtests", json=asked).json()["id"]
    while here.get(f"/api/playtests/{name}").json()["state"] == "running":
        time.sleep(0.05)
    [run] = backed_up(here, "playtests")
    for extra in ("<script>1</script>", '<p onclick="1">', '<a href="https://x">', "<img src=x "):
        forged = run | {"contents": run["contents"] | {"report": run["contents"]["report"] + extra}}
        assert "not written by Enfilade" in restore(there, forged, "playtests")["message"]
    timeless = run | {"heading": run["heading"] | {"started": 1e18}}
    assert "damaged" in restore(there, timeless, "playtests")["message"]
    assert [restore(there, run, "playtests") for _ in range(2)] == [{"new": True}, {"new": False}]
    address = f"/playtest/{name}/report.html"
    assert there.get(address).text == here.get(address).text


@pytest.mark.edition
def test_a_backup_takes_rules_and_a_game_to_the_installed_program_and_back(
    page, new_screen, serving, expect, tmp_path
):
    def back_up(page):
        page.goto("/backup")
        with page.expect_download() as download:
            page.get_by_role("button", name="Back up everything").click()
        return download.value.path()

    def restore(page, file):
        page.goto("/backup")
        page.get_by_label("Restore a backup").set_input_files(file)
        return page.locator("#outcome")

    page.goto("/rules?part=stands")
    page.get_by_role("button", name="Dice: more", exact=True).click()
    expect(page.locator("#changes")).to_contain_text("Rifle: dice 4d6")
    start_tutorial(page)
    with serving() as address:
        other = new_screen(address=address)
        expect(restore(other, back_up(page))).to_have_text("Restored 1 set of rules and 1 game.")
        other.goto("/odds/fire")
        expect(other.locator(".working")).to_contain_text("Rifle, 4 dice")
        other.goto("/play")
        other.get_by_role("link", name="Resume").click()
        assert Table(other).phase() == "set-up"
        Table(other).commit("Start the game")
        file = back_up(other)
    expect(restore(page, file)).to_contain_text("1 game.")
    expect(restore(page, file)).to_contain_text("is here already")
    (cut := tmp_path / "cut.json").write_bytes(file.read_bytes()[:-9])
    restore(page, cut)
    expect(page.locator("#refusal")).to_contain_text("not a whole backup")


def test_a_long_game_can_be_imported_and_restored(two):
    here, there = two
    start(here, "scripted")
    [item] = backed_up(here)
    item["record"] += " " * LARGEST_BODY
    assert here.post("/api/games/import", content=item["record"]).status_code == 201
    assert restore(there, item) == {"new": True}
