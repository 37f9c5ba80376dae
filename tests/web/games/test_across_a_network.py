"""A laptop and a phone, each in a network namespace of its own, with one cable between them.

Neither has a route to anywhere else. It needs Linux, root and iproute2, and skips without them.
"""

import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from web.conftest import PATIENCE, chromium
from web.games.tables import Table
from web.hands import slow_down

LAPTOP, PHONE, VIRTUAL = "10.0.0.23", "10.0.0.24", "192.168.56.1"


def ip(line):
    subprocess.run(["ip", *line.split()], check=True, capture_output=True)


@pytest.fixture(scope="module")
def namespaces():
    laptop, phone = names = [f"enfilade-{os.getpid()}-{each}" for each in ("laptop", "phone")]
    with ExitStack() as stack:
        try:
            for name in names:
                ip(f"netns add {name}")
                stack.callback(ip, f"netns delete {name}")
            ip(f"-n {laptop} link add vboxnet0 type veth peer name unused")
            ip(f"-n {laptop} link add wlan0 type veth peer name wlan0 netns {phone}")
        except (OSError, subprocess.CalledProcessError) as error:
            pytest.skip(
                f"Network namespaces cannot be made here: {getattr(error, 'stderr', error)}"
            )
        for name, adapter, address in (
            (laptop, "vboxnet0", VIRTUAL),
            (laptop, "wlan0", LAPTOP),
            (phone, "wlan0", PHONE),
        ):
            ip(f"-n {name} address add {address}/24 dev {adapter}")
            ip(f"-n {name} link set {adapter} up")
            ip(f"-n {name} link set lo up")
        yield names


@pytest.fixture(scope="module")
def browsers(namespaces, playwright_api, tmp_path_factory):
    path = chromium()

    def launch(name):
        script = tmp_path_factory.mktemp("browser") / "browser"
        line = shlex.join(["ip", "netns", "exec", name, path, "--no-proxy-server"])
        script.write_text(f'#!/bin/sh\nexec {line} "$@"\n', encoding="utf-8")
        script.chmod(0o700)
        return playwright.chromium.launch(executable_path=script)

    with playwright_api.sync_playwright() as playwright:
        yield list(map(launch, namespaces))


@pytest.fixture
def screens(browsers):
    contexts = [browser.new_context() for browser in browsers]
    for context in contexts:
        context.set_default_timeout(PATIENCE)
    yield [context.new_page() for context in contexts]
    for context in contexts:
        context.close()


@pytest.fixture
def serve(namespaces, tmp_path):
    @contextmanager
    def serving(*options):
        line = ["ip", "netns", "exec", namespaces[0], sys.executable, "-m", "enfilade", "serve"]
        line += ["--no-browser", "--data", tmp_path, *options]
        with subprocess.Popen(line, stdout=subprocess.PIPE, encoding="utf-8") as process:
            try:
                yield re.search(r"http://[\d.:]+", process.stdout.readline())[0]
            finally:
                process.terminate()

    return serving


def start_with_a_friend(host, address):
    host.goto(f"{address}/play")
    host.get_by_label("A friend").check()
    Table(host).press("Start the game")
    return host.get_by_label("Invitation link")


def test_a_switch_lets_a_phone_in_and_again_after_a_restart(serve, screens, expect, playwright_api):
    host, guest = screens
    with serve() as address:
        link = start_with_a_friend(host, address)
        with pytest.raises(playwright_api.Error, match="ERR_CONNECTION_REFUSED"):
            guest.context.new_page().goto(link.input_value().replace("127.0.0.1", LAPTOP))
        host.get_by_role("switch", name="Let phones in").check()
        expect(link).to_have_value(re.compile(f"^http://{LAPTOP}:"))
        expect(host.locator("#invitation svg").first).to_be_visible()
        slow_down(guest, 100)
        guest.goto(link.input_value())
        Table(guest).press("Take this seat")
        assert Table(guest).phase() == "set-up"
        Table(guest).commit("Start the game")
        expect(host.locator("#inviting")).to_be_hidden()
    with serve():
        host.reload()
        expect(guest.locator("#offline")).to_be_visible()
        expect(host.locator("#inviting")).to_contain_text("cannot reach this game")
        host.get_by_role("switch", name="Let phones in").click()
        expect(guest.locator("#offline")).to_be_hidden()
        assert Table(host).phase() == "set-up"
        Table(host).commit("Start the game")
        expect(guest.locator("#headline")).to_have_text("The enemy’s initiative")


def test_under_lan_a_phone_has_only_its_own_seat_and_other_sites_nothing(serve, screens, expect):
    host, guest = screens
    with serve("--lan") as address:
        guest.goto(link := start_with_a_friend(host, address).input_value())
        Table(guest).press("Take this seat")
        assert Table(guest).phase() == "set-up"
        origin = link.partition("/play")[0]
        guest.goto(f"{origin}/play")
        expect(guest.locator(".games li")).to_have_text([re.compile("defender against a friend")])
        guest.context.clear_cookies()
        guest.goto(f"{origin}/play/lost")
        expect(guest.locator("main")).to_contain_text("Only the computer that runs Enfilade")

        # A forum's page, which the test itself supplies.
        forum, picture = f"http://{PHONE}/", f"{origin}/play/maps/tutorial.svg"
        pictures = "".join(
            f'<img src="{picture}?{policy}" referrerpolicy="{policy}">'
            for policy in ("origin", "no-referrer")
        )
        page = f'{pictures}<a href="{origin}/lab">Lab</a>'
        guest.route(forum, lambda route: route.fulfill(body=page, content_type="text/html"))
        guest.goto(forum)
        assert guest.evaluate("[...document.images].map((each) => each.naturalWidth)") == [0, 0]
        guest.get_by_role("link").click()
        expect(guest.get_by_role("navigation", name="Main")).to_be_visible()
