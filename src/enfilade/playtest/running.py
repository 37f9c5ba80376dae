"""A playtest: a scenario, its bots and a seed, which between them fix every numbered game."""

import os
import secrets
import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, closing
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from enfilade.bots import BOTS, MOST_ACTIONS
from enfilade.game import Match
from enfilade.inputs.errors import InputError, about
from enfilade.inputs.names import choose
from enfilade.inputs.typed import read
from enfilade.playtest.balance import BalanceFindings
from enfilade.playtest.batches import recorded
from enfilade.playtest.changes import ScenarioText, trials_of
from enfilade.playtest.cluster import on_cluster
from enfilade.playtest.dispatch import Dispatcher
from enfilade.playtest.findings import RunFindings
from enfilade.playtest.levers import Lever, lever_called, levers_of
from enfilade.playtest.trials import MOST_GAMES
from enfilade.playtest.workers import MOST_WORKERS, WorkerPool, cores, in_processes, in_this_process
from enfilade.rulebook import RuleText, Source
from enfilade.rulesets import Rules, load_rules
from enfilade.scenario.model import Seat

USUAL_GAMES = 1_000
USUAL_TO_BALANCE = 2_000
MOST_RIVALS = 20

Number = Annotated[int, Meta(ge=1, le=MOST_GAMES)]


class _Limits(Struct, frozen=True):
    """What each number may be."""

    seed: Annotated[int, Meta(ge=0, le=10**15)] | None = None
    most_actions: Annotated[int, Meta(ge=1, le=100_000)] | None = None
    games: Number | None = None
    game: Number | None = None
    precision: Annotated[float, Meta(ge=0.1, le=25)] | None = None
    workers: Annotated[int, Meta(ge=1, le=MOST_WORKERS)] | None = None


class CutShortError(InputError):
    """The workers failed part of the way through. `found` has the games up to then."""

    def __init__(self, cause: InputError, found: RunFindings) -> None:
        super().__init__(cause.problem, cause.key, cause.place, cause.tip)
        self.found = found


class Playtest:
    """A scenario between two bots, and the changes to set `against` it on the same seeds.

    With `balance`, it searches that lever for an even game instead.
    Pass `files=False` for names from someone who must not make this program read a path.
    """

    def __init__(
        self,
        scenario: str | os.PathLike[str] | ScenarioText,
        rules: Rules | Source = "standard",
        *,
        attacker: str = "scripted",
        defender: str = "scripted",
        seed: int | None = None,
        against: str | Sequence[str] = (),
        balance: str | None = None,
        most_actions: int | None = None,
        files: bool = True,
    ) -> None:
        given = read({"seed": seed, "most_actions": most_actions}, _Limits)
        changes = (against,) if isinstance(against, str) else tuple(against)
        if len(changes) > MOST_RIVALS:
            raise InputError(f"that is more than the limit of {MOST_RIVALS}.", ("against",))
        bots: dict[Seat, str] = {
            "attacker": _bot(attacker, "attacker"),
            "defender": _bot(defender, "defender"),
        }
        if isinstance(rules, str | os.PathLike | RuleText):
            rules = load_rules(rules, files=files)
        self.rules = rules
        self.seed = secrets.randbelow(1_000_000) if given.seed is None else given.seed
        most = given.most_actions or MOST_ACTIONS
        self.trials = trials_of(scenario, rules, bots, changes, most, files)
        """The scenario as given, and then with each change."""
        if balance and changes:
            problem = "a search for balance cannot compare changes too. Do one and then the other."
            raise InputError(problem, ("balance",))
        with about("balance"):
            self.lever = lever_called(balance, self.levers) if balance else None

    @cached_property
    def levers(self) -> dict[str, Lever]:
        """What `balance` can name."""
        return levers_of(self.trials[0].scenario, self.trials[0].settings)

    def findings(self, games: int | None = None, precision: float | None = None) -> RunFindings:
        """Those of a run that has yet to begin."""
        given = read({"games": games, "precision": precision}, _Limits)
        if self.lever:
            games = given.games or USUAL_TO_BALANCE
            return BalanceFindings(
                self.trials[0], self.lever, self.rules, self.seed, games, given.precision
            )
        games = given.games or (MOST_GAMES if given.precision else USUAL_GAMES)
        return RunFindings(self.trials, self.rules, self.seed, games, given.precision)

    def run(
        self,
        games: int | None = None,
        *,
        precision: float | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
        isolated: bool = False,
        stop: threading.Event | None = None,
        progress: Callable[[RunFindings], None] | None = None,
    ) -> RunFindings:
        """Play `games`, or until every win rate is known to within `precision` points.

        The games are played by `workers` processes, one for each core unless told, or on the Dask
        cluster at `scheduler`. A single worker is a thread of this process unless `isolated`.
        `progress` is called after each game, and setting `stop` ends the run early.
        """
        found, stop = self.findings(games, precision), stop or threading.Event()
        workers = read({"workers": workers}, _Limits).workers
        try:
            with _pool(workers, scheduler, found.most_games, isolated) as pool:
                while not (found.is_over or stop.is_set()):
                    _gather(Dispatcher(pool, found.next_round(), self.seed), found, stop, progress)
        except InputError as error:
            raise (CutShortError(error, found) if found.games else error) from None
        return found

    def game(self, number: int, change: int = 0) -> Match:
        """One game with its whole record. `change` counts through `against` from 1."""
        read({"game": number}, _Limits)
        return recorded(self.trials[change], self.seed, number)


def _gather(
    dispatcher: Dispatcher,
    found: RunFindings,
    stop: threading.Event,
    progress: Callable[[RunFindings], None] | None,
) -> None:
    before = found.seconds
    with closing(dispatcher.results(stop.is_set)) as played:
        for results in played:
            found.add(results)
            found.seconds = before + dispatcher.seconds
            if progress:
                progress(found)
            if found.is_over:
                return


def _bot(name: str, seat: Seat) -> str:
    with about(seat):
        return choose(name, BOTS, "bot")


def _pool(
    workers: int | None, scheduler: str | None, games: int, isolated: bool
) -> AbstractContextManager[WorkerPool]:
    if scheduler is not None:
        if workers:
            raise InputError("a cluster has its own workers. Leave this out.", ("workers",))
        return on_cluster(scheduler)
    count = min(workers or cores(), games)
    return in_processes(count) if count > 1 or isolated else in_this_process()
