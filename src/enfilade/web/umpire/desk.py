"""Where umpired games are stored, and waited on. No change is seen until it is in the store."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from enfilade.scenario.model import SEATS, Seat
from enfilade.web.core.browsers import Browser
from enfilade.web.core.refusals import ConflictError, MissingError
from enfilade.web.games.hosting import ownership
from enfilade.web.games.hosting.ownership import NO_GAME, Listed
from enfilade.web.games.hosting.saved import Saved
from enfilade.web.games.hosting.stamps import MOVED_ON
from enfilade.web.games.hosting.store import GameStore
from enfilade.web.umpire.kept import KeptGame
from enfilade.web.umpire.pins import WrongPinError

FILE = "umpire.sqlite"


class Desk:
    """Any thread may call it. Each call reads its game afresh, so memory holds nothing."""

    def __init__(self, folder: Path) -> None:
        self.store = GameStore(folder, FILE)
        self._lock = threading.Condition()

    def add(self, kept: KeptGame, seat: Seat) -> str:
        """Store a new game, and give the key of `seat`."""
        self.store.add(_dated(kept))
        return ownership.key_of(kept.heading, seat)

    def read(self, link: str, otherwise: str = NO_GAME) -> KeptGame:
        """The game that has this key or invitation."""
        return KeptGame.resume(self.store.load(self._number(link, otherwise))[0])

    @contextmanager
    def changing(self, link: str) -> Iterator[KeptGame]:
        """What is done to the game is stored when the block ends."""
        with self._lock:
            number = self._number(link)
            saved, version = self.store.load(number)
            kept = KeptGame.resume(saved)
            try:
                yield kept
            except WrongPinError:
                self._save(number, version, kept, saved)
                raise
            self._save(number, version, kept, saved)

    def wait(self, key: str, revision: int, seconds: float) -> bool:
        """Whether there is news for a seat that has seen `revision`, or comes to be in time."""

        def has_news() -> bool:
            heading = self.store.load(self._number(key))[0].heading
            return heading.occupants[ownership.seat_with(heading, key)].revision != revision

        with self._lock:
            return self._lock.wait_for(has_news, seconds)

    def listed(self, browser: Browser) -> list[Listed]:
        return ownership.listed_for(self.store.headings().values(), browser)

    def delete(self, key: str) -> None:
        """One player cannot take a game away from the other, but only leave it."""
        with self._lock:
            heading = self.store.load(number := self._number(key))[0].heading
            if not ownership.has_friend(heading, seat := ownership.seat_with(heading, key)):
                return self.store.delete(number)
            with self.changing(key) as kept:
                return kept.leave(seat)

    def _number(self, link: str, otherwise: str = NO_GAME) -> int:
        if not (found := self.store.find(link)):
            raise MissingError(otherwise)
        return found[0]

    def _save(self, number: int, version: int, kept: KeptGame, before: Saved) -> None:
        if kept.saved == before:
            return
        if not self.store.replace(number, version, _dated(kept)):
            raise ConflictError(MOVED_ON)
        self._lock.notify_all()


def _dated(kept: KeptGame) -> Saved:
    for seat in SEATS:
        kept.heading = ownership.changed(kept.heading, seat, saved=time.time())
    return kept.saved
