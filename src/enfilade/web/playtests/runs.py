"""The playtests that this app has started. One runs at a time, since it takes every core."""

import logging
import secrets
import threading
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta, Struct
from starlette.exceptions import HTTPException

from enfilade.inputs.errors import InputError
from enfilade.web.core.choice import Choice
from enfilade.web.core.query import Pairs

if TYPE_CHECKING:
    from enfilade.playtest import Findings, Playtest

MOST_GAMES = 20_000
MOST_KEPT = 10


class Asked(Struct, frozen=True):
    """What the form and the API take, apart from the rules and a file's text."""

    scenario: str = "company-attack"
    attacker: str = "scripted"
    defender: str = "scripted"
    games: Annotated[int, Meta(ge=1, le=MOST_GAMES)] = 1_000
    precision: Annotated[float, Meta(ge=0.5, le=25)] | None = None
    seed: Annotated[int, Meta(ge=0, le=10**15)] | None = None
    against: Annotated[tuple[str, ...], Meta(max_length=5)] = ()


class Run:
    """A playtest in a thread of its own. `found` appears when it is over, and never changes."""

    def __init__(self, test: "Playtest", asked: Asked, choice: Choice, again: Pairs) -> None:
        self.id = secrets.token_urlsafe(9)
        self.test, self.asked, self.choice = test, asked, choice
        self.again = again
        """What fills the form in as it was."""
        self.title = test.trials[0].scenario.title
        self.found: Findings | None = None
        self.failure = ""
        self.progress: dict[str, Any] = {"played": 0, "of": asked.games, "words": "Setting up…"}
        self.stop = threading.Event()
        self.thread = threading.Thread(target=self._play)

    @property
    def state(self) -> Literal["running", "finished", "cancelled", "failed"]:
        if self.found is None:
            return "failed" if self.failure else "running"
        return "cancelled" if self.found.stopped_by == "interrupted" else "finished"

    def _play(self) -> None:
        try:
            self.found = self.test.run(
                self.asked.games,
                precision=self.asked.precision,
                isolated=True,
                stop=self.stop,
                progress=self._note,
            )
        except InputError as error:
            self.failure = str(error)
        except Exception:
            logging.getLogger(__name__).exception("A playtest failed.")
            self.failure = "Enfilade has a fault here. Its own window has the details."

    def _note(self, found: "Findings") -> None:
        from enfilade.questions.playtest import progress_line

        won = found.base.share("attacker").value
        words = f"{progress_line(found)}. The attacker has won {won:.0%}."
        self.progress = {"played": found.games, "of": found.expected_games, "words": words}


class Runs:
    """Only the event loop touches this. The oldest runs are forgotten."""

    def __init__(self) -> None:
        self._runs: dict[str, Run] = {}

    @property
    def recent(self) -> list[Run]:
        return list(reversed(self._runs.values()))

    def start(self, run: Run) -> None:
        if busy := next((each for each in self.recent if each.state == "running"), None):
            message = f"a playtest of {busy.title} is running. Wait for it, or cancel it."
            raise HTTPException(409, message)
        self._runs = {each.id: each for each in (*self.recent[: MOST_KEPT - 1][::-1], run)}
        run.thread.start()

    def find(self, name: str) -> Run:
        if name not in self._runs:
            message = f"there is no such playtest. The last {MOST_KEPT} last until Enfilade stops."
            raise HTTPException(404, message)
        return self._runs[name]

    def close(self) -> None:
        for run in self.recent:
            run.stop.set()
            run.thread.join()
