"""The browser edition with its host gone: every page, what is stored, and long work."""

import json
import re
from urllib.parse import urlsplit

import pytest
from web.edition.hosts import FETCH
from web.games.tables import Table, start_tutorial

from enfilade.game import dumps
from enfilade.playtest import Playtest

pytestmark = [pytest.mark.edition, pytest.mark.usefixtures("built_site")]

LONG_FIGHT = "/odds/firefight?attacker=8+rifle,+3+hmg&defender=8+rifle,+3+hmg"
SEEDED = {"scenario": "tutorial", "attacker": "search", "games": 1, "seed": 7}


def ask(page, path, sent=None):
    status, text = page.evaluate(FETCH, [path, sent])
    return status, json.loads(text)


def test_every_page_that_a_link_leads_to_is_drawn(page, device):
    page.goto("/")
    addresses = [page.url.partition("?")[0]]
    links_of = """async (address) => {
      const response = await fetch(address);
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const links = [...page.querySelectorAll("a[href^='/'], img")];
      return [response.status, links.map((each) => each.href ?? each.src)];
    }"""
    for address in addresses:
        status, links = page.evaluate(links_of, address)
        assert status == 200, address
        assert all(link.startswith(device.address) for link in links), address
        paths = (device.origin + urlsplit(link).path for link in links if "/api/" not in link)
        addresses += set(paths) - set(addresses)
    assert {f"{device.address}/{each}" for each in ("backup", "licences.txt", "matrix")} < {
        *addresses
    }


def test_a_seeded_game_is_the_same_as_the_installed_programs(page, expect, client):
    page.goto("/playtest")
    _, run = ask(page, "/api/playtests", SEEDED)
    page.goto(run["page"])
    expect(page.locator(".playtest-report")).to_be_visible(timeout=90_000)
    with page.expect_download(timeout=90_000) as download:
        page.get_by_role("button", name="Save", exact=True).click()
    installed = Playtest("tutorial", attacker="search", seed=7).game(1)
    assert download.value.path().read_text(encoding="utf-8") == dumps(installed)
    assert client.post("/api/games/import", content=download.value.path().read_bytes()).is_success


def test_dice_differ_each_time_that_python_starts(new_page, device):
    def seed():
        device.kill()
        (page := new_page()).goto("/roll/fire")
        return re.search(r"seed=(\d+)", page.url)[1]

    assert seed() != seed()


def test_an_action_outlives_its_tab_and_a_stale_tab_cannot_undo_it(new_page, device):
    table = start_tutorial(new_page())
    address, before = table.page.url, int(table.revision)
    table.commit("Start the game")
    device.kill()
    (page := new_page()).goto(address)
    assert Table(page).phase() == "initiative"

    game, passing = f"/api/games/{address.rpartition('/')[2]}", {"action": {"do": "Pass"}}
    (other := new_page()).goto(address)
    assert ask(other, f"{game}/act", passing | {"revision": before})[0] == 409
    sent = [f"{game}/act", passing | {"revision": int(Table(page).revision)}]
    page.evaluate(f"(sent) => void (window.reply = ({FETCH})(sent))", sent)
    assert {ask(other, *sent)[0], page.evaluate("reply")[0]} == {200, 409}


def test_a_database_of_many_blocks_is_stored_as_it_grows_and_is_rewritten(new_page, device):
    (page := new_page()).goto("/play")
    new_game = {"scenario": "tutorial", "opponent": "random"}
    games = [f"/api/games/{ask(page, '/api/games', new_game)[1]['key']}" for _ in range(12)]
    for game in games[::3]:
        assert ask(page, f"{game}/act", {"revision": 1, "action": {"do": "Concede"}})[0] == 200
    _, backup = ask(page, "/api/backup")
    assert len(json.dumps(backup)) > 3 * 2**16
    device.kill()
    (page := new_page()).goto("/play")
    assert ask(page, "/api/backup") == (200, backup)


def test_with_full_storage_an_action_is_refused_and_can_be_taken_later(page, device, expect):
    table = start_tutorial(page)
    revision = table.revision
    # Chromium remembers for a while that there was room, so the worker's own writes are failed.
    [worker] = device.context.service_workers
    worker.evaluate("""() => {
      self.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function (...given) {
        if (this.name === "files") throw new DOMException("", "QuotaExceededError");
        return put.apply(this, given);
      };
    }""")
    table.press("Start the game")
    expect(page.locator("#refusal")).to_contain_text("storage is full")
    worker.evaluate("() => { IDBObjectStore.prototype.put = put; }")
    page.reload()
    assert (table.phase(), table.revision) == ("set-up", revision)
    table.commit("Start the game")


def test_long_work_shows_its_progress_holds_up_nothing_and_is_cancelled(new_page, expect):
    (page := new_page()).goto(LONG_FIGHT, wait_until="load")
    work = page.get_by_role("complementary", name="Long work")
    expect(work.get_by_role("progressbar")).to_have_attribute("value", re.compile(r"\d"))
    (other := new_page()).goto("/odds/smoke")
    expect(other.locator("td.chance").first).to_be_visible()
    work.get_by_role("button", name="Cancel").click()
    expect(page.locator("#reply")).to_contain_text("This was cancelled")
    expect(page.get_by_label("How many", exact=True).first).to_have_value("8")
    assert page.workers == []


def test_a_playtest_goes_on_after_its_tab_is_killed(new_page, device, expect):
    (page := new_page()).goto("/playtest")
    _, run = ask(page, "/api/playtests", {"scenario": "tutorial", "games": 2000, "seed": 1})
    page.goto(run["page"])
    expect(page.locator("#standing")).to_contain_text("Played")
    device.kill()
    (page := new_page()).goto(run["page"])
    expect(page.locator("#standing")).not_to_have_text(page.inner_text("#standing"))
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".playtest-report")).to_contain_text("Stopped early.")


@pytest.mark.parametrize(
    ("path", "sent", "advice"),
    [
        ("/api/playtests", {"games": 5000}, "Ask for 2,000 or fewer"),
        ("/api/playtests", {"games": 500, "defender": "search"}, "Ask for 100 or fewer"),
        ("/api/games", {"scenario": "tutorial", "opponent": "player"}, "two devices"),
        (
            "/api/odds/firefight",
            {"attacker": "15 rifle, 4 hmg", "defender": "15 rifle, 4 hmg"},
            "limit",
        ),
    ],
)
def test_what_it_cannot_do_is_refused_with_advice(page, path, sent, advice):
    page.goto("/lab")
    status, reply = ask(page, path, sent)
    assert (status, advice in reply["message"]) == (400, True), reply


def test_each_visit_asks_once_for_its_storage_to_be_kept(page):
    page.add_init_script("navigator.storage.persist = () => (window.asked = true)")

    def asks():
        page.goto("/backup")
        page.wait_for_selector("html[data-offline=whole]")
        return page.evaluate("window.asked ?? false")

    asks()
    assert not asks()
    page.evaluate("sessionStorage.clear()")
    assert asks()
