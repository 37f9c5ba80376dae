"""The installed app and the browser edition, each as something to ask and to measure.

It needs Linux, which keeps a clock and a peak of memory for each process.
"""

import ctypes
import json
import re
import shutil
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.client import HTTPConnection
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import psutil
from playwright.sync_api import Page, sync_playwright
from timing import ENFILADE, ENVIRONMENT

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
_C = ctypes.CDLL(None)
_FETCH = """async ([path, body]) => {
  const response = await fetch(path, body === null ? {} : { method: "POST", body });
  const text = await response.text();
  return [response.status, text.length < 200_000 ? text : ""];
}"""


class Site:
    name: str

    def ask(self, path: str, sent: object = None) -> Any:
        """POST what is sent, or else GET. A short reply in JSON is given as its value."""
        body = sent if sent is None or isinstance(sent, str) else msgspec.json.encode(sent).decode()
        status, text = self._fetch(path, body)
        if status >= 300:
            raise RuntimeError(f"{self.name} gave {status} for {path[:80]}: {text[:300]}")
        return json.loads(text) if text.startswith("{") else text

    def _fetch(self, path: str, body: str | None) -> tuple[int, str]:
        raise NotImplementedError

    def processes(self) -> list[psutil.Process]:
        raise NotImplementedError

    def clocks(self) -> dict[int, float]:
        """Each process's processor time, with its ended children's. psutil's own is too coarse."""
        found, clock = {}, ctypes.c_int()
        for each in self.processes():
            with suppress(OSError, psutil.Error):
                if not _C.clock_getcpuclockid(each.pid, ctypes.byref(clock)):
                    used = each.cpu_times()
                    ended = used.children_user + used.children_system
                    found[each.pid] = time.clock_gettime(clock.value) + ended
        return found

    def seconds_since(self, clocks: dict[int, float]) -> float:
        return sum(now - clocks.get(pid, 0) for pid, now in self.clocks().items())

    def peak(self) -> float:
        """The megabytes of its largest process, at their most since this was last asked."""
        peaks = []
        for folder in (Path("/proc", str(each.pid)) for each in self.processes()):
            with suppress(OSError):
                peaks += map(int, re.findall(r"VmHWM:\s*(\d+)", (folder / "status").read_text()))
                (folder / "clear_refs").write_text("5")
        return max(peaks) / 1024


class Installed(Site):
    name = "HTTP"

    def __init__(self, server: psutil.Process, port: int) -> None:
        self._server, self._port = server, port
        self._cookie = ""

    def _fetch(self, path: str, body: str | None) -> tuple[int, str]:
        line = HTTPConnection("127.0.0.1", self._port)
        method, sent = ("GET", None) if body is None else ("POST", body.encode())
        line.request(method, path, sent, {"cookie": self._cookie})
        response = line.getresponse()
        self._cookie = response.getheader("set-cookie", self._cookie).partition(";")[0]
        return response.status, response.read().decode(errors="replace")

    def processes(self) -> list[psutil.Process]:
        return [self._server, *self._server.children(recursive=True)]


class Edition(Site):
    name = "Edition"

    def __init__(self, page: Page) -> None:
        self.page = page

    def _fetch(self, path: str, body: str | None) -> tuple[int, str]:
        return self.page.evaluate(_FETCH, [path, body])

    def processes(self) -> list[psutil.Process]:
        return chromium_processes()


class Handler(SimpleHTTPRequestHandler):
    sent = 0

    def send_header(self, name, value):
        Handler.sent += int(value) if name == "Content-Length" else 0
        super().send_header(name, value)

    def log_message(self, *_):
        pass


def chromium_processes() -> list[psutil.Process]:
    found = []
    for each in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found += [each] * ("chrom" in each.name())
    return found


@contextmanager
def served() -> Iterator[tuple[psutil.Process, int]]:
    """The installed app with no data, and its port."""
    with TemporaryDirectory() as data:
        line = [*ENFILADE, "serve", "--port", "0", "--no-browser", "--data", data]
        with psutil.Popen(line, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT) as server:
            try:
                yield server, int(re.search(r":(\d+)/", server.stdout.readline())[1])
            finally:
                server.terminate()


@contextmanager
def hosted(folder: Path | str) -> Iterator[str]:
    """The address of a plain web host of some files."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}"
        host.shutdown()


@contextmanager
def edition(folder: Path) -> Iterator[Edition]:
    """As on a return visit, with a profile on disk."""
    with (
        hosted(folder) as address,
        sync_playwright() as playwright,
        TemporaryDirectory() as profile,
    ):
        for returning in (False, True):
            with playwright.chromium.launch_persistent_context(
                profile, executable_path=CHROMIUM
            ) as context:
                (page := context.pages[0]).goto(f"{address}/lab")
                page.wait_for_selector("[data-offline=whole]", timeout=300_000)
                if returning:
                    yield Edition(page)
