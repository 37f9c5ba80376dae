"""One SQLite file. Every change is one transaction, on disk before it returns."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import msgspec

from enfilade.web.core.refusals import StorageError

UnixTime = Annotated[float, msgspec.Meta(ge=0, lt=1e10)]
"""A stored time. One from a damaged backup might not be a date that a page can show."""

Migrations = Sequence[Sequence[str]]
"""The statements that lead to each schema version in turn. Add to them, and never edit one."""

_DAMAGED = "is damaged"
_FAULTS = {
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_FULL: "is on a full disk",
    sqlite3.SQLITE_BUSY: "is in use by another program",
    sqlite3.SQLITE_READONLY: "is read-only",
}
_REPLACE = "Put back a copy of it, or move it out of {} and Enfilade will start a new one."


class Database:
    def __init__(self, path: Path, migrations: Migrations) -> None:
        self._path, self._migrations = path, migrations

    @contextmanager
    def transaction(self, writing: bool = False) -> Iterator[sqlite3.Connection]:
        """Merely reading makes no file. Decode JSON inside it, so that damage is named as that."""
        try:
            if writing:
                self._path.parent.mkdir(parents=True, exist_ok=True)
            place = self._path if writing or self._path.exists() else ":memory:"
            with closing(sqlite3.connect(place, isolation_level=None)) as db:
                db.text_factory = bytes.decode  # Its error for spoilt text can be told apart.
                db.execute("PRAGMA foreign_keys = ON")
                db.execute("PRAGMA synchronous = FULL")
                if self._schema(db) < len(self._migrations):
                    self._migrate(db)
                db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield db
                db.commit()
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise self._refusal(_DAMAGED, error) from error
        except sqlite3.Error as error:
            primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise self._refusal(_FAULTS.get(primary_code, "cannot be used"), error) from error
        except OSError as error:
            raise self._refusal("cannot be used", error.strerror) from error

    def _refusal(self, fault: str, cause: object) -> StorageError:
        advice = _REPLACE if fault == _DAMAGED else "It is in {}."
        return StorageError(
            f"{self._path.name} {fault} ({cause}), so nothing was changed. "
            + advice.format(self._path.parent)
        )

    def _schema(self, db: sqlite3.Connection) -> int:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(self._migrations):
            raise StorageError(
                f"{self._path.name} has schema version {version}, and this version of Enfilade "
                f"reads {len(self._migrations)}. Update Enfilade."
            )
        return version

    def _migrate(self, db: sqlite3.Connection) -> None:
        db.execute("BEGIN IMMEDIATE")
        for statements in self._migrations[self._schema(db) :]:
            for statement in statements:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(self._migrations)}")
        db.commit()


def json_text(value: object) -> str:
    return msgspec.json.encode(value).decode()
