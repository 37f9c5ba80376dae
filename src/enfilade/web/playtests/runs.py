"""The thread and the storage round playtests. One runs at a time, since it takes every core."""

import logging
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from enfilade.inputs.errors import InputError
from enfilade.web.core.browsers import Browser
from enfilade.web.core.choice import Choice
from enfilade.web.core.refusals import ConflictError, StorageError
from enfilade.web.playtests import playing
from enfilade.web.playtests.messages import MOST_GAMES, Asked
from enfilade.web.playtests.store import Run, RunHeading, RunStore

if TYPE_CHECKING:
    from enfilade.playtest import Playtest, RunFindings

_CUT_OFF = "Enfilade was closed while this was running, so it has no report."
_FAULT = "Enfilade has a fault here. Its own window has the details."
_log = logging.getLogger(__name__)


class Runs:
    """Any thread may call it."""

    most_games = MOST_GAMES

    def __init__(self, folder: Path) -> None:
        self._store, self._lock = RunStore(folder), threading.RLock()
        self._unsaved: dict[str, Run] = {}
        """The run under way, and any whose report the disk would not take."""
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, asked: Asked, text: str, choice: Choice, browser: Browser) -> Run:
        run, test = playing.begun(asked, text, choice, browser, time.time())
        with self._lock:
            for busy in self._headings():
                if busy.state == "running":
                    raise ConflictError(
                        f"your playtest of {busy.title} is running. Wait for it, or cancel it."
                        if browser.name in busy.browsers
                        else "a playtest from another browser is running. Wait for it to end."
                    )
            self._begin(run, test)
        return run

    def find(self, run_id: str) -> Run:
        with self._lock:
            run = self._unsaved.get(run_id) or self._store.load(run_id)
            return replace(run, heading=self._as_now(run.heading))

    def listed(self, browser: Browser) -> list[RunHeading]:
        return [each for each in self._headings() if browser.name in each.browsers]

    def recoverable(self, browser: Browser) -> list[RunHeading]:
        """For a browser on this computer, the runs that other browsers started here."""
        mine = (each for each in self._headings() if each.local and browser.local)
        return [each for each in mine if browser.name not in each.browsers]

    def recover(self, browser: Browser) -> None:
        with self._lock:
            for heading in self.recoverable(browser):
                shared = replace(heading, browsers=(*heading.browsers, browser.name))
                run = replace(self.find(heading.id), heading=shared)
                self._store.save(run)
                if heading.id in self._unsaved:
                    self._unsaved[heading.id] = run

    def cancel(self, run_id: str) -> Run:
        with self._lock:
            if (run := self.find(run_id)).heading.state == "running":
                self._stop.set()
            return run

    def delete(self, run_id: str) -> None:
        with self._lock:
            if self.find(run_id).heading.state == "running":
                raise ConflictError("this playtest is running. Cancel it first.")
            self._store.delete(run_id)
            self._unsaved.pop(run_id, None)

    def close(self) -> None:
        """The run under way is cancelled, and its report kept."""
        self._stop.set()
        if self._thread:
            self._thread.join()

    def _begin(self, run: Run, test: "Playtest") -> None:
        self._store.save(run)
        self._unsaved[run.heading.id], self._stop = run, threading.Event()
        self._thread = threading.Thread(target=self._play, args=(run.heading, test))
        self._thread.start()

    def _headings(self) -> list[RunHeading]:
        with self._lock:
            return list(map(self._as_now, self._store.headings()))

    def _as_now(self, stored: RunHeading) -> RunHeading:
        if run := self._unsaved.get(stored.id):
            return run.heading
        cut_off = stored.state == "running"
        return replace(stored, state="failed", failure=_CUT_OFF) if cut_off else stored

    def _play(self, begun: RunHeading, test: "Playtest") -> None:
        def note(found: "RunFindings") -> None:
            with self._lock:
                self._unsaved[begun.id] = playing.advanced(self._unsaved[begun.id], found)

        games, precision = begun.asked.games, begun.asked.precision
        try:
            found = test.run(
                games, precision=precision, isolated=True, stop=self._stop, progress=note
            )
            self._end(playing.finished(self._unsaved[begun.id], found))
        except InputError as error:
            self._end(playing.failed(self._unsaved[begun.id], error.problem))
        except Exception:
            _log.exception("A playtest failed.")
            self._end(playing.failed(self._unsaved[begun.id], _FAULT))

    def _end(self, run: Run) -> None:
        run_id = run.heading.id
        with self._lock:
            heading = replace(run.heading, browsers=self._unsaved[run_id].heading.browsers)
            try:
                self._store.save(replace(run, heading=heading))
            except StorageError as error:
                warning = f"This report is not saved, so download it: {error}"
                self._unsaved[run_id] = replace(run, heading=replace(heading, failure=warning))
            else:
                del self._unsaved[run_id]
