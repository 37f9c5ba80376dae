"""Every feature through Python, the command line, HTTP and the browser edition, at two sizes.

    enfilade site --out public
    python benchmarks/interfaces.py --site public
    python benchmarks/interfaces.py long_games --through Python HTTP

It prints a Markdown table. Each cell has the milliseconds of processor time for the usual input,
and for one ten times the size. They are those of the whole command, of the server and its workers,
or of all the browser's processes. The megabytes are the peak of the largest of those processes.

Each feature is first used at another size, so that its code is loaded but no answer is remembered.
features.py says what is timed, and samples.py makes the inputs.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from features import FEATURES
from sites import Installed, Site, edition, served
from timing import ENFILADE, run

INTERFACES = ("Python", "Command", "HTTP", "Edition")
WARM_UP, SIZES = 2, (1, 10)


class Bench:
    """What a feature's function times its work with."""

    def __init__(self, through: list[str], sites: list[Site], folder: Path) -> None:
        self.sites, self.folder = sites, folder
        self._through, self._warming = through, False
        self._seconds: dict[str, dict[str, list[float]]] = {}
        self._megabytes: dict[tuple[str, str], float] = {}

    def file(self, name: str, text: str) -> Path:
        (path := self.folder / name).write_text(text, encoding="utf-8")
        return path

    def python(self, row: str, work: Callable[[], object], times: int = 1) -> None:
        if "Python" in self._through:
            start = time.process_time()
            for _ in range(times):
                work()
            self._note(row, "Python", (time.process_time() - start) / times)

    def command(self, row: str, *words: object) -> None:
        if "Command" in self._through and not self._warming:
            done = run(*ENFILADE, *map(str, words))
            self._note(row, "Command", done.processor_seconds, done.megabytes)

    def request(self, row: str, path: str, sent: object = None) -> None:
        for site in self.sites:
            with self.timing(row, site):
                site.ask(path, sent)

    @contextmanager
    def timing(self, row: str, site: Site, times: int = 1) -> Iterator[None]:
        """For a block that does the row's work so many `times`."""
        site.peak()
        before = site.clocks()
        yield
        self._note(row, site.name, site.seconds_since(before) / times, site.peak())

    def rows_of(self, feature: Callable[["Bench", int], None]) -> Iterator[list[str]]:
        self._seconds = {}
        for size in (WARM_UP, *SIZES):
            self._warming = size == WARM_UP
            feature(self, size)
        for row, found in self._seconds.items():
            times = (", ".join(map(_milliseconds, found[each])) for each in self._through)
            peaks = (self._megabytes.get((row, each)) for each in self._through)
            yield [row, *times, ", ".join(f"{each:.0f}" for each in peaks if each)]

    def _note(self, row: str, interface: str, seconds: float, megabytes: float = 0) -> None:
        if not self._warming:
            self._seconds.setdefault(row, defaultdict(list))[interface].append(seconds)
            self._megabytes[row, interface] = megabytes


def _milliseconds(seconds: float) -> str:
    return f"{float(f'{1000 * seconds:.2g}'):g}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("features", nargs="*", help=f"Some of: {', '.join(FEATURES)}.")
    parser.add_argument("--through", nargs="+", choices=INTERFACES, default=INTERFACES)
    parser.add_argument("--site", type=Path, help="The folder of the browser edition.")
    asked = parser.parse_args()
    through = [each for each in asked.through if each != "Edition" or asked.site]
    with ExitStack() as stack:
        sites: list[Site] = []
        if "HTTP" in through:
            sites.append(Installed(*stack.enter_context(served())))
        if "Edition" in through:
            sites.append(stack.enter_context(edition(asked.site)))
        bench = Bench(through, sites, Path(stack.enter_context(TemporaryDirectory())))
        print(f"| Work | {' | '.join(through)} | MB |\n{'|---' * (len(through) + 2)}|")
        for name in asked.features or FEATURES:
            for cells in bench.rows_of(FEATURES[name]):
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
