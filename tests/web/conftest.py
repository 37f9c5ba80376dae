import importlib
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
from starlette.testclient import TestClient
from web.edition.hosts import Device, hosted
from web.hands import PHONES

from enfilade.web.app import create_app
from enfilade.web.core.site import Site
from enfilade.web.core.workers import Workers

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
HEADLESS_SHELL = "chromium-headless-shell"
"""Chromium's engine with no windows round it, which takes half the time."""
PATIENCE = 20_000
SITE = os.environ.get("ENFILADE_SITE")
"""A folder that `enfilade site` wrote. Tests marked `edition` then use that in place of `serve`."""


class ColdWorkers(Workers):
    """Most apps here close before a process could start, which would leave its pipes open."""

    async def warm_up(self, work):
        pass


@pytest.fixture(scope="session")
def start_client(tmp_path_factory):
    def start(raising=True, **settings):
        usual = {"data": tmp_path_factory.mktemp("data"), "workers": ColdWorkers()}
        site = Site(**usual | settings)
        return TestClient(
            create_app(site), "http://127.0.0.1:8044", raise_server_exceptions=raising
        )

    return start


@pytest.fixture(scope="module")
def client(start_client):
    with start_client() as client:
        yield client


@pytest.fixture(scope="session")
def serving(tmp_path_factory):
    """Runs the real command on a free port, and gives its address."""

    @contextmanager
    def serve(*options):
        data = tmp_path_factory.mktemp("data")
        line = [sys.executable, "-m", "enfilade", "serve", "--port", "0", "--no-browser"]
        with subprocess.Popen(
            [*line, "--data", data, *options],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env={**os.environ, "ENFILADE_RULES": ""},
        ) as process:
            try:
                yield re.search(r"http://[\d.:]+", process.stdout.readline())[0]
            finally:
                process.terminate()

    return serve


@pytest.fixture(scope="session")
def server(serving):
    with serving() as address:
        yield address


def go_without_browser(reason):
    give_up = pytest.fail if os.environ.get("ENFILADE_NEEDS_BROWSER") else pytest.skip
    give_up(f"No browser tests: {reason}.")


@pytest.fixture(scope="session")
def playwright_api():
    try:
        return importlib.import_module("playwright.sync_api")
    except ImportError:
        return go_without_browser("Playwright is not installed")


@pytest.fixture(scope="session")
def expect(playwright_api):
    playwright_api.expect.set_options(timeout=PATIENCE)
    return playwright_api.expect


def chromium(whole=False):
    names = BROWSERS if whole else (HEADLESS_SHELL, *BROWSERS)
    path = next(filter(None, map(shutil.which, names)), None)
    return path or go_without_browser(f"none of {', '.join(BROWSERS)} is on the PATH")


@pytest.fixture(scope="module")
def browser(playwright_api):
    path = chromium()
    with playwright_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def built_site():
    if not SITE:
        pytest.skip("ENFILADE_SITE names no built browser edition.")
    return Path(SITE).resolve()


@pytest.fixture(scope="session")
def profile(tmp_path_factory):
    """A browser's folder, and the address of the browser edition once it has been visited."""
    return SimpleNamespace(folder=tmp_path_factory.mktemp("profile"), address=None)


@pytest.fixture(scope="module")
def device(browser, built_site, profile):
    """One that has visited the browser edition, whose host has since gone."""
    launch = browser.browser_type.launch_persistent_context
    start = partial(launch, profile.folder, executable_path=chromium())
    if profile.address:
        device = Device(start, profile.address, PATIENCE)
    else:
        with hosted(built_site) as host:
            (device := Device(start, host.address, PATIENCE)).visit()
        profile.address = host.address
    yield device
    device.context.close()


@pytest.fixture
def in_edition(request):
    return bool(SITE and request.node.get_closest_marker("edition"))


@pytest.fixture
def new_page(request, in_edition):
    return request.getfixturevalue("new_tab" if in_edition else "new_screen")


@pytest.fixture
def new_tab(device):
    yield device.new_page
    device.forget()


@pytest.fixture
def new_screen(browser, server):
    """Opens screens that share nothing. A script error, or a call to another server, fails."""
    contexts, faults = [], []

    def open_page(width=360, height=720, address=server, touch=False):
        context = browser.new_context(
            base_url=address,
            viewport={"width": width, "height": height},
            reduced_motion="reduce",
            has_touch=touch,
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda sent: address in sent.url or faults.append(sent.url))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    """A phone's screen."""
    return new_page()


@pytest.fixture(params=PHONES, ids="{0[0]}x{0[1]}".format)
def phone(request, new_page):
    """A touch screen of each of the two sizes."""
    return new_page(*request.param, touch=True)
