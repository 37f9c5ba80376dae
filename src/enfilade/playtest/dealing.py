"""Deals games out to a crew, and hands their results back in order of number.

Whatever reads them therefore sees the same, however many workers there are and whichever is
quickest. Only a few batches are ever out at once, so memory does not grow with the run.
"""

import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, Future, wait

from enfilade.playtest.batches import Batch, job_for, play_batch
from enfilade.playtest.crews import Crew
from enfilade.playtest.results import Result
from enfilade.playtest.trials import Trial

_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 200
_POLL_SECONDS = 0.1
_MOST_HELD = 50
"""Batches for each worker that may wait behind a slow one."""


class Dealer:
    def __init__(self, crew: Crew, trials: tuple[Trial, ...], seed: int, games: int) -> None:
        self._crew, self._job, self._seed = crew, job_for(trials), seed
        self._undealt = range(1, games + 1)
        self._out: deque[Future[Batch]] = deque()
        self._size = 1
        self._began: float | None = None

    @property
    def seconds(self) -> float:
        """Since the first game began, which is after its worker had started and laid the table."""
        return time.perf_counter() - self._began if self._began else 0.0

    def results(self, stopped: Callable[[], bool]) -> Generator[tuple[Result, ...]]:
        try:
            while (self._undealt or self._out) and not stopped():
                self._deal()
                if not self._out[0].done():
                    wait(self._busy(), _POLL_SECONDS, FIRST_COMPLETED)
                while self._out and self._out[0].done() and not stopped():
                    yield from self._collect(self._out.popleft().result())
        finally:
            for future in self._out:
                future.cancel()

    def _busy(self) -> list[Future[Batch]]:
        return [future for future in self._out if not future.done()]

    def _deal(self) -> None:
        """Give each worker a batch to play, and one to go on with."""
        hands = 2 * self._crew.size
        room = _MOST_HELD * self._crew.size - len(self._out)
        for _ in range(min(hands - len(self._busy()), room)):
            # Batches shrink towards the end, so that the workers finish together.
            size = max(1, min(self._size, len(self._undealt) // hands))
            numbers, self._undealt = self._undealt[:size], self._undealt[size:]
            if numbers:
                job = self._crew.executor.submit(play_batch, self._job, self._seed, numbers)
                self._out.append(job)

    def _collect(self, batch: Batch) -> list[tuple[Result, ...]]:
        self._began = self._began or time.perf_counter() - batch.seconds
        suits = int(_BATCH_SECONDS * len(batch.games) / max(batch.seconds, 1e-6))
        self._size = min(suits, 2 * len(batch.games), _LARGEST_BATCH)
        return batch.games
