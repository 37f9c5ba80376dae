"""Runs work where it holds up nobody else, and ends it when its asker leaves or on Ctrl-C."""

import signal
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from typing import TypeVar

import anyio
from anyio import from_thread, to_process, to_thread
from starlette.exceptions import HTTPException
from starlette.requests import Request

from enfilade.chance import progress
from enfilade.inputs.errors import InputError

T = TypeVar("T")

MOST_SECONDS = 30
MOST_AT_ONCE = 3
MOST_WAITING = 12
# A new process takes a second to start, so work that is quicker is cheaper to finish.
_GRACE_SECONDS = 1.5
_CHECK_SECONDS = 0.1
STOPPED = "Enfilade has been stopped."
"""An asker who has left reads no reply, so this is for one who has not."""


class Workers:
    def __init__(self, seconds: float = MOST_SECONDS) -> None:
        self._seconds = seconds
        self._places = anyio.CapacityLimiter(MOST_AT_ONCE)
        self._stopping = False

    def stop(self) -> None:
        """End all work, since the server is stopping."""
        self._stopping = True

    async def warm_up(self, work: Callable[[], object]) -> None:
        """Start a process before anyone is waiting for it. If that fails, the app goes on."""
        await _apart(work)

    @asynccontextmanager
    async def warming_up(self, work: Callable[[], object]) -> AsyncIterator[None]:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self.warm_up, work)
            yield
            tasks.cancel_scope.cancel()

    def repeatable(self) -> AbstractContextManager[None]:
        """Marks slow work in a request that changes nothing. A browser may begin it again apart."""
        return nullcontext()

    async def in_thread(
        self, request: Request, work: Callable[[], T], limiter: anyio.CapacityLimiter | None = None
    ) -> T:
        """The result of `work`, which is ended as it reports progress if it is no longer wanted."""
        checked = time.monotonic()

        def check(*_: object) -> None:
            nonlocal checked
            if time.monotonic() - checked > _CHECK_SECONDS:
                if self._stopping or from_thread.run(request.is_disconnected):
                    raise HTTPException(503, STOPPED)
                checked = time.monotonic()

        with progress.heard_by(check):
            return await to_thread.run_sync(work, limiter=limiter)

    async def run(self, request: Request, work: Callable[[], T]) -> T:
        """The result of picklable `work`, from a process that is ended if it runs too long."""
        if self._places.statistics().tasks_waiting >= MOST_WAITING:
            raise HTTPException(503, "too many long questions are waiting. Ask again shortly.")
        result: T | Exception = HTTPException(503, STOPPED)
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._cancel_if_unwanted, request, tasks.cancel_scope)
            async with self._places:
                with anyio.move_on_after(self._seconds) as limit:
                    result = await _apart(work)
            if limit.cancelled_caught:
                result = InputError(
                    f"this takes more than the web app's limit of {self._seconds:g} seconds. "
                    "Make it smaller.",
                    tip="The command line has no such limit.",
                )
            tasks.cancel_scope.cancel()
        if isinstance(result, Exception):
            raise HTTPException(503, STOPPED) if self._stopping else result
        return result

    async def _cancel_if_unwanted(self, request: Request, scope: anyio.CancelScope) -> None:
        started = time.monotonic()
        while not self._stopping:
            if time.monotonic() - started > _GRACE_SECONDS and await request.is_disconnected():
                break
            await anyio.sleep(_CHECK_SECONDS)
        scope.cancel()


async def _apart(work: Callable[[], T]) -> T | InputError:
    """Errors are returned, since a task group would wrap them."""
    try:
        return await to_process.run_sync(_quietly, work, cancellable=True)
    except InputError as error:
        return error
    except KeyboardInterrupt:  # The worker's own, from before it began to ignore Ctrl-C.
        return InputError(STOPPED)
    except (anyio.BrokenWorkerProcess, ProcessLookupError, MemoryError):
        # anyio tries to kill a worker that died as it started, and lets that error through.
        return InputError("this could not be finished, most likely for want of memory.")


def _quietly(work: Callable[[], T]) -> T:
    # Ctrl-C is for the server, which ends its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return work()
