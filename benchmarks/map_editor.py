"""The workshop's map in Chromium, on a table of 150 features: frames, and the wait for warnings.

    python benchmarks/map_editor.py           # installed
    python benchmarks/map_editor.py public    # the edition, from `enfilade site --out public`

The screen is a phone's, 390 by 720 at two pixels to the point. A drag moves once a frame, and a
frame should take 17 ms. The wait runs from letting go until the new warnings have been painted.
Other work on the computer lengthens it, but hardly changes the processor time that it takes, which
is summed over the server and all the browser's processes.
"""

import statistics
import sys
from contextlib import contextmanager
from itertools import cycle, product
from random import Random

import psutil
from playwright.sync_api import sync_playwright
from sites import CHROMIUM, hosted, served

from enfilade.rulesets import load_rules
from enfilade.scenario.reading import read_scenario

FEATURES, DRAGS, MOVES = 150, 20, 20
WIDTH, DEPTH, PITCH = 90, 60, 6
KINDS = ("woods", "building", "field", "rough", "hedge", "woods", "hill", "orchard", "wall")
ADD = """async (text) => {
  const library = await import(new URL("static/scenarios.js", location.href));
  return library.add({ title: "Benchmark", text });
}"""
WATCH = """() => {
  const chip = document.getElementById("map-warnings");
  Object.assign(window, { frames_: [], waits: [] });
  let last = null, down = false, dropped = null;
  addEventListener("pointerdown", () => ([down, last] = [true, null]), true);
  addEventListener("pointerup", (event) => ([down, dropped] = [false, event.timeStamp]), true);
  (function frame(now) {
    if (down && last) frames_.push(now - last);
    last = now;
    requestAnimationFrame(frame);
  })();
  const painted = () => setTimeout(() => waits.push(performance.now() - dropped));
  new MutationObserver(() => "fresh" in chip.dataset && requestAnimationFrame(painted))
    .observe(chip, { attributeFilter: ["data-fresh"] });
}"""
PAINTED = """async (count) => {
  while (waits.length < count) await new Promise(requestAnimationFrame);
}"""
ON_SCREEN = """([x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(document.getElementById("table").getScreenCTM());
  return [point.x, point.y];
}"""


def crowded_table():
    """The text of a scenario, and the middles of its areas. A bridge cuts its river in two."""
    pick, middles = Random(1).uniform, []
    terrain = {
        "road": [{"points": [[42, 0], [42, 20], [42.5, 40], [42, DEPTH]], "width": 1.5}],
        "stream": [{"points": [[0, 30], [30, 29.6], [60, 30.4], [WIDTH, 30]], "width": 1.2}],
        "bridge": [{"at": [42.2, 30], "size": [2, 3.2]}],
    }
    cells = product(range(PITCH // 2, WIDTH, PITCH), range(PITCH // 2, DEPTH, PITCH))
    for _, kind, (x, y) in zip(range(FEATURES - 4), cycle(KINDS), cells, strict=False):
        size = [round(pick(3.2, 4.6), 1) for _ in range(2)]
        shape = {"at": [x, y], "size": size, "turn": round(pick(-15, 15))}
        if kind in ("hedge", "wall"):
            shape = {"points": [[x - 2, y - 2], [x + 2, y - 1.5], [x + 2, y + 2]]}
        else:
            middles.append((x, y))
        terrain.setdefault(kind, []).append(shape)
    lists = (
        f"{kind} = [\n" + "".join(f"  {_inline(each)},\n" for each in shapes) + "]\n"
        for kind, shapes in terrain.items()
    )
    text = (
        f"[table]\nwidth = {WIDTH}\ndepth = {DEPTH}\n[terrain]\n{''.join(lists)}"
        '[clock]\nstart = "06:00"\nend = "12:00"\n'
        '[attacker]\nnation = "British"\nedge = "south"\nzone = { depth = 6 }\ncompanies = 2\n'
        '[defender]\nnation = "German"\nedge = "north"\nzone = { depth = 24 }\ncompanies = 1\n'
    )
    assert len(read_scenario("crowded", text, load_rules()).layout.features) == FEATURES
    return text, middles


def _inline(shape):
    return "{ " + ", ".join(f"{name} = {value}" for name, value in shape.items()) + " }"


@contextmanager
def installed():
    with served() as (_, port):
        yield f"http://127.0.0.1:{port}"


def drag(page, start, step, button="left"):
    """Gives the processor time that had been used when it let go."""
    page.mouse.move(*start)
    page.mouse.down(button=button)
    page.mouse.move(start[0] + step[0], start[1] + step[1], steps=MOVES)
    before = processor_time()
    page.mouse.up(button=button)
    return before


def processor_time():
    """In milliseconds. Playwright's own driver is left out."""
    ours = (each for each in psutil.Process().children(recursive=True) if each.name() != "node")
    return 1000 * sum(sum(each.cpu_times()[:2]) for each in ours)


def spread(times):
    most = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return f"median {statistics.median(times):.0f} ms, 95% in {most:.0f} ms"


def measure(page, address, in_browser):
    text, middles = crowded_table()
    page.goto(f"{address}/lab")
    if in_browser:
        page.wait_for_selector("[data-offline=whole]")
    page.goto(f"{address}/")
    page.goto(f"{address}/workshop/edit?id={page.evaluate(ADD, text)}")
    page.wait_for_selector("#map-warnings[data-fresh]")
    yield "Open, with warnings", f"{page.evaluate('performance.now()'):.0f} ms"
    page.evaluate(WATCH)
    costs = []
    for done, middle in enumerate(Random(2).sample(middles, DRAGS), 1):
        before = drag(page, page.evaluate(ON_SCREEN, middle), (12, 9))
        page.evaluate(PAINTED, done)
        costs.append(processor_time() - before)
        page.keyboard.press("Escape")
        page.wait_for_timeout(200)
    yield "A frame, dragging a feature", spread(page.evaluate("frames_.splice(0)"))
    yield "From drop to warnings", spread(page.evaluate("waits"))
    yield "Processor time for that", spread(costs)
    for _ in range(2):
        page.click("#zoom-in")
    page.wait_for_timeout(1000)
    page.evaluate("frames_.length = 0")
    for way in (1, -1) * 3:
        drag(page, (195 - 60 * way, 250), (120 * way, 40 * way), "middle")
        page.wait_for_timeout(500)
    yield "A frame, moving the map", spread(page.evaluate("frames_"))


def main(site=None):
    with hosted(site) if site else installed() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 390, "height": 720}, device_scale_factor=2)
        page.set_default_timeout(300_000)
        for work, result in measure(page, address, bool(site)):
            print(f"{work:30}{result}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
