"""The playtests that this app has started. One runs at a time, since it takes every core."""

import logging
import secrets
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Annotated, Any, Literal

from anyio import CancelScope, to_thread
from msgspec import Meta, Struct
from msgspec.structs import asdict
from starlette.exceptions import HTTPException
from starlette.requests import Request

from enfilade.inputs.errors import InputError
from enfilade.questions.question import asks
from enfilade.web.core.choice import Choice
from enfilade.web.core.query import Pairs
from enfilade.web.core.site import Site

if TYPE_CHECKING:
    from enfilade.playtest import Findings

State = Literal["running", "finished", "cancelled", "failed"]

MOST_GAMES = 20_000
MOST_KEPT = 10


class Asked(Struct, frozen=True):
    """What the form and the API take, apart from the rules and a file's text."""

    scenario: Annotated[str, asks("A shipped name, generated:SEED, or the name of a file.")] = (
        "company-attack"
    )
    attacker: Annotated[str, asks("The attacker's bot.")] = "scripted"
    defender: Annotated[str, asks("The defender's bot.")] = "scripted"
    games: Annotated[int, Meta(ge=1, le=MOST_GAMES), asks("How many to play.")] = 1_000
    precision: Annotated[
        Annotated[float, Meta(ge=0.5, le=25)] | None,
        asks("Stop sooner, once win rates are known to within this many points."),
    ] = None
    seed: Annotated[
        Annotated[int, Meta(ge=0, le=10**15)] | None, asks("The same seed plays the same games.")
    ] = None
    against: Annotated[
        tuple[str, ...],
        Meta(max_length=5),
        asks(
            "Other rules, or a change such as defender.add=HMG, attacker.remove=2 rifle, "
            "clock.end=13:00 or minefield.reading=in-through-out."
        ),
    ] = ()

    @property
    def pairs(self) -> Pairs:
        return [
            (name, f"{each:g}" if isinstance(each, float) else str(each))
            for name, value in asdict(self).items()
            for each in (value if isinstance(value, tuple) else [value])
            if each is not None
        ]


class Progress(Struct, frozen=True):
    played: int
    of: int
    words: str


class Standing(Progress, frozen=True):
    """The findings are what the command prints with --json. A message says why it failed."""

    id: str
    page: str
    state: State
    message: str | None
    findings: dict[str, Any] | None


class Run:
    """A playtest in a thread of its own. `found` appears when it is over, and never changes."""

    def __init__(self, asked: Asked, text: str, choice: Choice) -> None:
        """`text` is that of the scenario's file, if it has one."""
        from enfilade.playtest import Playtest, ScenarioText

        self.id, self.asked, self.choice = secrets.token_urlsafe(9), asked, choice
        self.test = test = Playtest(
            ScenarioText(asked.scenario, text) if text else asked.scenario,
            choice.rules,
            attacker=asked.attacker,
            defender=asked.defender,
            seed=asked.seed,
            against=asked.against,
            files=False,
        )
        self.again = [pair for pair in asked.pairs if not (text and pair[0] == "scenario")]
        """What fills the form in as it was."""
        self.title = test.trials[0].scenario.title
        self.found: Findings | None = None
        self.failure = ""
        self.progress = Progress(0, asked.games, "Setting up…")
        self.stop = threading.Event()
        self.thread = threading.Thread(target=self._play)

    @property
    def state(self) -> State:
        if self.found is None:
            return "failed" if self.failure else "running"
        return "cancelled" if self.found.stopped_by == "interrupted" else "finished"

    @property
    def standing(self) -> Standing:
        from enfilade.questions.playtest import as_json

        state = self.state  # Read first, so that a run which is said to be over has its findings.
        return Standing(
            **asdict(self.progress),
            id=self.id,
            page=f"/playtest/{self.id}",
            state=state,
            message=self.failure or None,
            findings=as_json(self.found) if self.found else None,
        )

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
        self.progress = Progress(found.games, found.expected_games, words)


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


@asynccontextmanager
async def lifespan(site: Site) -> AsyncIterator[dict[str, object]]:
    runs = Runs()
    try:
        yield {"playtests": runs}
    finally:
        with CancelScope(shield=True):
            await to_thread.run_sync(runs.close)


def runs_of(request: Request) -> Runs:
    runs: Runs = request.state.playtests
    return runs


def run_of(request: Request) -> Run:
    """The one that the address names."""
    return runs_of(request).find(request.path_params["id"])
