import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright
from starlette.testclient import TestClient

from enfilade.web.app import create_app
from enfilade.web.site import Site

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")


@pytest.fixture(scope="session")
def start_client(tmp_path_factory):
    def start(**settings):
        site = Site(data=tmp_path_factory.mktemp("data"), **settings)
        return TestClient(create_app(site), base_url="http://127.0.0.1:8044")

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


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("ENFILADE_NEEDS_BROWSER") else pytest.skip
        give_up(f"No browser: none of {', '.join(BROWSERS)} is on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, server):
    """A phone's screen. A script error, or a request to any other server, fails the test."""
    context = browser.new_context(
        base_url=server, viewport={"width": 360, "height": 720}, reduced_motion="reduce"
    )
    context.set_default_timeout(20_000)
    faults = []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda sent: sent.url.startswith(server) or faults.append(sent.url))
    yield context.new_page()
    context.close()
    assert not faults
