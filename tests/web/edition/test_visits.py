"""First visits, a host that fails, and updates. Each test has a browser that has seen nothing."""

import json
import re
import shutil
from functools import partial

import pytest
from web.conftest import chromium
from web.edition.hosts import READY, Device, hosted
from web.games.tables import start_tutorial

pytestmark = pytest.mark.edition
SLOW = 90_000


@pytest.fixture
def host(built_site):
    with hosted(built_site) as host:
        yield host


@pytest.fixture
def stranger(browser, host):
    device = Device(browser.new_context, host.address, SLOW)
    yield device
    device.context.close()
    assert not device.faults


def killed(page):
    return page.locator("#reply").get_by_role("row", name="Killed").locator("td.chance").first


def test_a_link_is_answered_within_ten_megabytes_and_the_rest_follows(stranger, host, expect):
    host.refused = ("library.bin", "memory.bin", "scripts.bin")
    page = stranger.new_page()
    page.goto("/odds/fire?dice=4&rules=standard")
    expect(killed(page)).to_have_text("11.1%")
    assert page.url == f"{host.address}/odds/fire?dice=4&rules=standard"
    assert sum(host.sent.values()) < 10_000_000
    expect(page.locator("#standing-offline")).to_contain_text("still to be downloaded")
    page.goto("/odds/minefield?vehicle&rules=balagan")
    expect(killed(page)).to_have_text("11.1%")
    page.goto("/play", wait_until="load")
    expect(page.get_by_role("alert")).to_contain_text("has not been downloaded yet")

    host.refused = ()
    page.goto("/play")
    expect(page.locator("#standing-offline")).to_have_text(READY, timeout=SLOW)
    assert {path.rpartition("/")[2] for path in host.missed} <= {
        "library.bin",
        "memory.bin",
        "scripts.bin",
    }


def test_the_form_is_filled_in_while_python_loads(stranger, host, expect):
    held = []
    page = stranger.new_page()
    stranger.context.route("**/interpreter.bin", lambda route: held.append(route))
    page.goto("/odds/fire", wait_until="load")
    expect(page.get_by_role("status").first).to_contain_text("Starting")
    expect(page.locator("td.chance")).to_have_count(0)
    page.get_by_label("Fired by: kind").select_option("HMG")
    stranger.context.unroute("**/interpreter.bin")
    expect(killed(page)).to_have_text("11.1%", timeout=SLOW)


def test_a_link_followed_while_python_loads_keeps_the_players_rules(stranger, expect):
    page = stranger.new_page()
    page.goto("/odds/minefield?vehicle&rules=balagan")
    page.get_by_role("button", name="Keep a copy").click()
    expect(page.locator("#visiting")).to_be_hidden()
    page.evaluate("navigator.serviceWorker.ready.then((each) => each.unregister())")
    stranger.close_tabs()

    page = stranger.new_page()
    stranger.context.route("**/interpreter.bin", lambda route: None)
    page.goto("/", wait_until="load")
    expect(page.locator("#stand-in")).to_contain_text("Starting")
    page.get_by_role("link", name="Minefield", exact=False).first.click()
    stranger.context.unroute("**/interpreter.bin")
    expect(killed(page)).to_be_visible(timeout=SLOW)
    expect(page.locator("#masthead summary")).to_contain_text("Balagan")


def test_a_browser_that_may_store_nothing_says_so(stranger, expect):
    refusal = "Promise.reject(new DOMException('', 'SecurityError'))"
    stranger.context.add_init_script(
        f"if (isSecureContext) navigator.serviceWorker.register = () => {refusal}"
    )
    page = stranger.new_page()
    page.goto("/odds/fire", wait_until="load")
    expect(page.get_by_role("alert")).to_contain_text("Allow cookies and site data")


def test_it_can_be_installed(browser, host, tmp_path):
    """Only the whole browser can judge that, and only outside a private window."""
    launch = browser.browser_type.launch_persistent_context
    start = partial(launch, tmp_path, executable_path=chromium(whole=True))
    device = Device(start, host.address, SLOW)
    with device.context:
        (page := device.new_page()).goto("/phones")
        session = device.context.new_cdp_session(page)
        assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        assert json.loads(session.send("Page.getAppManifest")["data"])["display"] == "standalone"
    assert not device.faults


def next_version(site, folder):
    shutil.copytree(site, folder)
    [engine] = folder.glob("engine-*")
    for script in (folder / "worker.js", engine / "build.js"):
        text = script.read_text(encoding="utf-8")
        script.write_text(text.replace(engine.name.partition("-")[2], "next"), encoding="utf-8")
    return engine.rename(folder / "engine-next")


def test_an_update_comes_whole_and_waits_for_a_game(stranger, host, built_site, tmp_path, expect):
    def look_for_update():
        return page.evaluate("""async () => {
          const { installing } = await (await navigator.serviceWorker.ready).update();
          await new Promise((done) => (installing.onstatechange = done));
          return installing.state;
        }""")

    stranger.visit()
    table = start_tutorial(page := stranger.new_page())
    game, engine = page.url, next_version(built_site, tmp_path / "site")
    shutil.copy(engine / "pages.bin", engine / "memory.bin")
    host.folder = engine.parent
    assert look_for_update() == "redundant"
    shutil.copy(next(built_site.glob("engine-*/memory.bin")), engine)
    assert look_for_update() == "installed"

    other = stranger.new_page()
    other.goto("/lab")
    other.get_by_role("button", name="Update to the new version").click()
    expect(other.locator(".notice")).to_contain_text("other tabs")
    table.commit("Start the game")
    page.close()
    with other.expect_navigation():
        other.get_by_role("button", name="Update to the new version").press("Enter")
    host.refused = ("",)
    other.goto(game)
    expect(other.locator("body")).to_have_attribute("data-phase", re.compile("initiative"))
    assert [name.split()[-1] for name in other.evaluate("caches.keys()")] == ["next"]
