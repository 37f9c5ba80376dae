"""Playtests for the browser edition, which has no threads and may be stopped at any moment.

A run is played a slice at a time, by whichever page is open, and each slice is stored.
"""

import logging
import pickle
import time
from typing import TYPE_CHECKING

from msgspec.structs import replace

from enfilade.inputs.errors import InputError
from enfilade.web.core.scenarios import check_size
from enfilade.web.core.site import Site
from enfilade.web.playtests import playing
from enfilade.web.playtests.runs import Runs
from enfilade.web.playtests.store import Run, RunHeading

if TYPE_CHECKING:
    from enfilade.playtest import Playtest, RunFindings
    from enfilade.playtest.batches import Batch

MOST_SEARCHING = 100
"""Of games in which the strongest bot plays, which is much the slowest."""
UNFINISHED = "unfinished"
"""The file that holds the games so far. While it is there, pages call `go_on`."""
_SLICE_SECONDS = 1.0
_log = logging.getLogger(__name__)


class SlicedRuns(Runs):
    most_games = 2_000

    def __init__(self, site: Site) -> None:
        super().__init__(site.data)
        self._site, self._file = site, site.data / UNFINISHED
        self._latest: dict[str, Playtest] = {}

    def go_on(self) -> bool:
        """Play a slice, and say whether there is more to play."""
        running = [each.id for each in self._headings() if each.state == "running"]
        if not running:
            self._file.unlink(missing_ok=True)
            return False
        run = self._store.load(running[0])
        try:
            run = self._after_slice(run)
        except InputError as error:
            run = playing.failed(run, error.problem)
        except Exception:
            _log.exception("A playtest failed.")
            run = playing.failed(run, "Enfilade has a fault here.")
        return self._keep(run).heading.state == "running"

    def cancel(self, run_id: str) -> Run:
        run = self.find(run_id)
        if run.heading.state != "running":
            return run
        return self._keep(playing.finished(run, self._found(run, self._batches(run))))

    def _begin(self, run: Run, test: "Playtest") -> None:
        for trial in test.trials:
            check_size(trial.scenario, self._site)
        searching = any("search" in (each.attacker, each.defender) for each in test.trials)
        most = (MOST_SEARCHING if searching else self.most_games) // len(test.trials)
        if run.heading.asked.games > most:
            raise InputError(
                f"that would take too long here. Ask for {most:,} or fewer, or use Enfilade "
                "installed on a computer, which is much faster.",
                ("games",),
            )
        self._store.save(run)
        self._file.write_bytes(b"")

    def _as_now(self, stored: RunHeading) -> RunHeading:
        return stored

    def _keep(self, run: Run) -> Run:
        self._store.save(run)
        if run.heading.state != "running":
            self._file.unlink(missing_ok=True)
        return run

    def _after_slice(self, run: Run) -> Run:
        from enfilade.playtest.batches import engine_version, job_for, play_batch

        batches, ends = self._batches(run), time.monotonic() + _SLICE_SECONDS
        run = replace(run, contents=replace(run.contents, engine=engine_version()))
        found = self._found(run, batches)
        while not found.is_over:
            if time.monotonic() > ends and found.played > run.heading.progress.played:
                self._file.write_bytes(pickle.dumps(batches))
                return playing.advanced(run, found)
            trials, numbers = found.next_round()
            batches.append(play_batch(job_for(trials), found.seed, numbers[:1]))
            _add(found, batches[-1])
        return playing.finished(run, found)

    def _batches(self, run: Run) -> list["Batch"]:
        """A run that another version began is begun again, since this one may play otherwise."""
        from enfilade.playtest.batches import engine_version

        goes_on = run.heading.progress.played and run.contents.engine == engine_version()
        return pickle.loads(self._file.read_bytes()) if goes_on else []

    def _found(self, run: Run, batches: list["Batch"]) -> "RunFindings":
        found = self._test(run).findings(run.heading.asked.games, run.heading.asked.precision)
        for batch in batches:
            _add(found, batch)
        return found

    def _test(self, run: Run) -> "Playtest":
        if run.heading.id not in self._latest:
            self._latest = {run.heading.id: playing.playtest_again(run)}
        return self._latest[run.heading.id]


def _add(found: "RunFindings", batch: "Batch") -> None:
    for results in batch.games:
        found.add(results)
    found.seconds += batch.seconds
