"""The browser edition in Chromium, beside Pyodide with icepool, at full speed and at a quarter.

    enfilade site --out public
    python benchmarks/edition.py public
    python benchmarks/edition.py public --slowed 4 --parts start

It needs Linux, for the memory. Chromium's own throttle leaves workers alone, so the browser is
slowed by stopping its processes for three quarters of every 12 ms.
"""

import argparse
import shutil
import statistics
import threading
import time
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import icepool
import psutil
from platformdirs import user_cache_path
from playwright.sync_api import sync_playwright
from sites import CHROMIUM, Edition, Handler, chromium_processes, hosted

from enfilade.web.edition.builder import packages

VISITS, ANSWERS, DECISIONS = 3, 40, 80
QUESTION = "site/odds/fire?dice=4&rules=standard"
PEER_PAGE = """<!doctype html><table><tr><td></table><script>
new Worker("peer.js", { type: "module" }).onmessage = ({ data }) =>
  Object.assign(document.querySelector("td"), { className: "chance", textContent: data });
</script>"""
PEER_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const archive = fetch("icepool.zip").then((response) => response.arrayBuffer());
const python = await loadPyodide();
python.unpackArchive(await archive, "zip");
const kill = "import icepool; str((4 @ (icepool.d6 >= 5) >= 3).probability(True))";
postMessage(python.runPython(kill));
"""
# Notes, by the computer's clock, when each page first has a form and an answer.
WATCH = """new MutationObserver(() => {
  for (const [name, sign] of [["form", "main form"], ["answer", "td.chance"]]) {
    if (document.querySelector(sign)) sessionStorage[name] ??= Date.now();
  }
}).observe(document, { subtree: true, childList: true, attributes: true })"""
TIMED = """async ([path, sent]) => {
  const start = performance.now();
  const response = await fetch(path, sent && { method: "POST", body: JSON.stringify(sent) });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return [(performance.now() - start) / 1000, path.startsWith("/api/") && JSON.parse(text)];
}"""


def write_peer(folder):
    folder.mkdir()
    cache = user_cache_path("enfilade", appauthor=False) / "packages"
    for name, content in packages.npm_package(packages.PYODIDE, cache).items():
        (folder / name).write_bytes(content)
    shutil.make_archive(folder / "icepool", "zip", Path(icepool.__file__).parents[1], "icepool")
    (folder / "index.html").write_text(PEER_PAGE, encoding="utf-8")
    (folder / "peer.js").write_text(PEER_WORKER, encoding="utf-8")


class Watcher:
    """Slows the browser, and notes the most memory that its pages and workers have held."""

    def __init__(self, slowdown):
        self.slowdown, self.peak, self.processes = slowdown, 0, []

    @contextmanager
    def watching(self):
        over = threading.Event()
        threads = [threading.Thread(target=each, args=[over]) for each in (self._weigh, self._slow)]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            over.set()
            for thread in threads:
                thread.join()

    def _weigh(self, over):
        while not over.is_set():
            with suppress(psutil.Error):
                self.processes = chromium_processes()
                lines = {each: " ".join(each.cmdline()) for each in self.processes}
                ours = (
                    e for e, line in lines.items() if "=renderer" in line and "webui" not in line
                )
                self.peak = max(self.peak, sum(each.memory_full_info().pss for each in ours))
            over.wait(0.25)

    def _slow(self, over):
        while self.slowdown > 1 and not over.is_set():
            processes = self.processes
            for order, pause in (("suspend", self.slowdown - 1), ("resume", 1)):
                for each in processes:
                    with suppress(psutil.Error):
                        getattr(each, order)()
                time.sleep(0.003 * pause)


@contextmanager
def opened(playwright, profile, watcher, weighed=True):
    """A browser that has just been started, so that nothing is in memory."""
    context = playwright.chromium.launch_persistent_context(
        profile, executable_path=CHROMIUM, viewport={"width": 390, "height": 720}
    )
    context.set_default_timeout(300_000)
    context.add_init_script(WATCH)
    context.pages[0].wait_for_timeout(1000)
    peak = watcher.peak
    with watcher.watching():
        yield context.pages[0]
    watcher.peak = watcher.peak if weighed else peak
    context.close()


def visit(page, address):
    """Seconds to the form, and to the answer."""
    start = time.time()
    page.goto(address, wait_until="commit")
    page.wait_for_selector("td.chance")
    times = page.evaluate("[sessionStorage.form ?? 0, sessionStorage.answer]")
    return [int(each) / 1000 - start for each in times]


def decisions(page):
    """The Veteran's decisions for the attacker, asked for as hints, against a Regular."""
    game, times = f"/api/games/{page.get_attribute('body', 'data-key')}", []
    page.goto(page.url.partition("/play/")[0] + "/lab")
    ask = partial(page.evaluate, TIMED)
    _, scene = ask([game, None])
    while len(times) < DECISIONS and scene["phase"] != "over":
        sent = {"revision": scene["revision"]}
        if scene["phase"] == "set-up":
            sent["action"] = ask([f"{game}/draft", {"fresh": False}])[1]["action"]
        elif scene["phase"] != "waiting":
            seconds, hint = ask([f"{game}/hint?quick", None])
            sent["action"] = hint["action"]
            times.append(seconds)
        _, scene = ask([game + ("/act" if "action" in sent else "/computer"), sent])
    return times


def percentiles(times):
    return f"{statistics.median(times):.3f} s, 95% in {statistics.quantiles(times, n=20)[-1]:.3f} s"


def first_visit(browser, host):
    with browser() as page:
        Handler.sent = 0
        form, answer = visit(page, host + QUESTION)
        yield (
            "First visit",
            f"form {form:.2f} s, answer {answer:.2f} s, {Handler.sent / 1e6:.1f} MB",
        )
        page.wait_for_selector("[data-offline=whole]")
        yield "Downloaded in all", f"{Handler.sent / 1e6:.1f} MB"


def return_visits(browser, host):
    with browser(weighed=False) as page:
        visit(page, f"{host}peer/")
    ours, theirs = [], []
    for _ in range(VISITS):
        for times, path in ((ours, QUESTION), (theirs, "peer/")):
            with browser(weighed=times is ours) as page:
                times.append(visit(page, host + path))
    form, answer, peer = (
        statistics.median(t[n] for t in s) for s, n in ((ours, 0), (ours, 1), (theirs, 1))
    )
    yield "Return visit", f"form {form:.2f} s, answer {answer:.2f} s"
    yield "Pyodide with icepool", f"answer {peer:.2f} s, so ours takes {answer / peer:.2f} of that"


def start_game(page, host):
    page.goto(f"{host}site/play")
    page.check("[name=scenario][value=company-attack]")
    pressed, before = time.perf_counter(), Edition(page).clocks()
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_selector("body[data-phase=set-up]")
    seconds, used = time.perf_counter() - pressed, Edition(page).seconds_since(before)
    return f"{seconds:.2f} s, with {used:.2f} s of processor time"


def start(browser, host):
    with browser() as page:
        visit(page, host + QUESTION)
        paths = (f"{host}site/odds/fire?dice={1 + n % 8}&dice={1 + n // 8}" for n in range(ANSWERS))
        yield "A further answer", percentiles([page.evaluate(TIMED, [p, None])[0] for p in paths])
        yield "A company game starts", start_game(page, host)


def bots(browser, host):
    with browser() as page:
        start_game(page, host)
        yield "search decides", percentiles(decisions(page))
        _, run = page.evaluate(TIMED, ["/api/playtests", {"games": 5, "seed": 1}])
        page.goto(f"{host}site{run['page']}")
        page.wait_for_selector(".playtest-report")
        seconds = page.evaluate(TIMED, [f"/api/playtests/{run['id']}", None])[1]["findings"][
            "seconds"
        ]
        yield "A playtest's company game", f"{seconds / 5:.2f} s"


PARTS = {each.__name__: each for each in (return_visits, start, bots)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("site", type=Path)
    parser.add_argument("--slowed", nargs="+", type=int, default=(1, 4), metavar="TIMES")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    asked = parser.parse_args()
    with TemporaryDirectory() as name, hosted(name) as host, sync_playwright() as playwright:
        folder = Path(name)
        (folder / "site").symlink_to(asked.site.resolve())
        write_peer(folder / "peer")
        for slowdown in asked.slowed:
            print(f"Slowed {slowdown} times" if slowdown > 1 else "At full speed")
            watcher = Watcher(slowdown)
            browser = partial(opened, playwright, folder / f"profile-{slowdown}", watcher)
            for part in (first_visit, *map(PARTS.get, asked.parts)):
                for work, result in part(browser, f"{host}/"):
                    print(f"  {work:28}{result}", flush=True)
            print(f"  {'Peak memory':28}{watcher.peak / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
