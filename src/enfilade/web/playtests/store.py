"""The playtests that the app has run, in a database of their own."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from enfilade.web.core.database import Database, UnixTime, json_text
from enfilade.web.core.refusals import MissingError
from enfilade.web.playtests.messages import Asked, Progress, State

FILE = "playtests.sqlite"
_MIGRATIONS = (
    (
        """CREATE TABLE runs (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            heading TEXT NOT NULL,
            contents TEXT NOT NULL
        )""",
    ),
)


class RunHeading(Struct, frozen=True, kw_only=True):
    """What the list of playtests needs. It is stored as JSON, so give any new field a default."""

    id: str
    """A secret, since the report has both sides' secrets."""
    title: str
    asked: Asked
    started: UnixTime
    browsers: tuple[str, ...]
    """Those that list it."""
    local: bool
    """It was started at the computer that runs the app."""
    progress: Progress
    state: State = "running"
    failure: str | None = None


class Contents(Struct, frozen=True, kw_only=True):
    """What it takes to play the run again, and what it found."""

    text: str
    """Of the scenario's file, if it has one."""
    rules: list[tuple[str, str]]
    """As parameters of an address."""
    seed: int
    engine: str
    """Another engine may play other games from the same seed."""
    changes: list[str]
    warnings: list[str]
    findings: dict[str, Any] | None = None
    report: str | None = None
    """HTML, given that any game was played."""


class Run(Struct, frozen=True):
    heading: RunHeading
    contents: Contents


class RunStore:
    def __init__(self, folder: Path) -> None:
        self._transaction = Database(folder / FILE, _MIGRATIONS).transaction

    def save(self, run: Run) -> None:
        with self._transaction(writing=True) as db:
            db.execute(
                "INSERT INTO runs VALUES (NULL, ?, ?, ?) ON CONFLICT (id) DO UPDATE "
                "SET heading = excluded.heading, contents = excluded.contents",
                (run.heading.id, json_text(run.heading), json_text(run.contents)),
            )

    def load(self, run_id: str) -> Run:
        with self._transaction() as db:
            rows = db.execute("SELECT heading, contents FROM runs WHERE id = ?", (run_id,))
            for heading, contents in rows:
                return Run(_heading(heading), msgspec.json.decode(contents, type=Contents))
        raise MissingError("no playtest has this link. It may have been deleted.")

    def headings(self) -> list[RunHeading]:
        """The latest come first."""
        with self._transaction() as db:
            rows = db.execute("SELECT heading FROM runs ORDER BY number DESC")
            return [_heading(heading) for (heading,) in rows]

    def delete(self, run_id: str) -> None:
        with self._transaction(writing=True) as db:
            db.execute("DELETE FROM runs WHERE id = ?", (run_id,))


def _heading(text: str) -> RunHeading:
    return msgspec.json.decode(text, type=RunHeading)
