"""The browser edition in Chromium, offline after one visit, to be killed."""

from contextlib import contextmanager, suppress
from functools import partial
from tempfile import TemporaryDirectory
from threading import Timer

import psutil
from playwright.sync_api import Error as BrowserError
from playwright.sync_api import sync_playwright
from soak.killing import CutOffError
from soak.players import TablePlayer, UmpiredPlayer
from web.conftest import chromium
from web.edition.hosts import FETCH, Device, hosted

KILLS_TO_A_PROFILE = 100
_WHOLE_BROWSER = 0.3
"""The share of kills that take the browser, and not just its tabs and their service worker."""
_PATIENCE = 120_000


class Browser:
    players = (TablePlayer, UmpiredPlayer)

    def __init__(self, launch, address, draw, counts):
        self._launch, self._address, self._draw, self._counts = launch, address, draw, counts
        self._device = self._page = None

    def start(self):
        if self._device:
            self._replace_tab()
        if not self._device:
            self._device = Device(self._launch, self._address, _PATIENCE)
            self._page = self._device.new_page()
        self._page.goto("/backup")
        self._whole = self._draw.random() < _WHOLE_BROWSER
        self._victims = _processes(self._whole)

    def _replace_tab(self):
        """Chromium may give the new tab a process that it has not yet seen die, and Playwright
        then waits for ever. That browser is ended, and another is started."""
        psutil.wait_procs(self._victims, timeout=5)
        watchdog = Timer(30, _kill, [_processes(whole=True)])
        watchdog.start()
        try:
            crashed, self._page = self._page, self._device.new_page()
            crashed.close()
        except BrowserError:
            self._device = None
            self._counts["restarts: of a browser that opened no tab"] += 1
        finally:
            watchdog.cancel()

    def send(self, path, message):
        try:
            return self._page.evaluate(FETCH, [path, message])
        except BrowserError as error:
            raise CutOffError from error

    def kill(self):
        _kill(self._victims)
        self._counts[f"kills: of the {'browser' if self._whole else 'tab'}"] += 1
        if self._whole:
            self._device = None


def _kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def _processes(whole):
    """Those of the one browser that this process has started: all, or the ones that run pages."""
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            runs_pages = "--type=renderer" in " ".join(process.cmdline())
            if runs_pages or (whole and "chrom" in process.name().lower()):
                found.append(process)
    return found


@contextmanager
def installed(site, draw, counts):
    with TemporaryDirectory() as profile, sync_playwright() as playwright:
        start = playwright.chromium.launch_persistent_context
        launch = partial(start, profile, executable_path=chromium(whole=True))
        with hosted(site) as host:
            (device := Device(launch, host.address, _PATIENCE)).visit()
            device.context.close()
        yield Browser(launch, host.address, draw, counts)
