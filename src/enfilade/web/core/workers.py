"""Runs heavy work in other processes, so that it is bounded and holds up nobody else."""

import signal
from collections.abc import Callable
from typing import TypeVar

import anyio
from anyio import to_process
from starlette.exceptions import HTTPException
from starlette.requests import Request

from enfilade.inputs.errors import InputError

T = TypeVar("T")

MOST_SECONDS = 30
MOST_AT_ONCE = 3
MOST_WAITING = 12
# A new process takes a second to start, so work that is nearly done is cheaper to finish.
_GRACE_SECONDS = 1.5


class Workers:
    def __init__(self, seconds: float = MOST_SECONDS) -> None:
        self._seconds = seconds
        self._places = anyio.CapacityLimiter(MOST_AT_ONCE)

    async def warm_up(self, work: Callable[[], object]) -> None:
        """Start a process before anyone is waiting for it. If that fails, the app goes on."""
        await _apart(work)

    async def run(self, request: Request, work: Callable[[], T]) -> T:
        """The result of picklable `work`. It is ended if it runs too long or the asker leaves."""
        if self._places.statistics().tasks_waiting >= MOST_WAITING:
            raise HTTPException(503, "too many long questions are waiting. Ask again shortly.")
        results: list[T | InputError] = []
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(_cancel_on_leaving, request, tasks.cancel_scope)
            async with self._places:
                with anyio.move_on_after(self._seconds):
                    results.append(await _apart(work))
            tasks.cancel_scope.cancel()
        if not results:
            raise InputError(
                f"this takes more than the web app's limit of {self._seconds:g} seconds. "
                "Make it smaller, or ask it on the command line, which has no such limit."
            )
        if isinstance(result := results[0], InputError):
            raise result
        return result


async def _apart(work: Callable[[], T]) -> T | InputError:
    """Errors are returned, since a task group would wrap them."""
    try:
        return await to_process.run_sync(_quietly, work, cancellable=True)
    except InputError as error:
        return error
    except (anyio.BrokenWorkerProcess, MemoryError):
        return InputError("this could not be finished, most likely for want of memory.")


def _quietly(work: Callable[[], T]) -> T:
    # Ctrl-C is for the server, which ends its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return work()


async def _cancel_on_leaving(request: Request, scope: anyio.CancelScope) -> None:
    while not await request.is_disconnected():
        await anyio.sleep(0.25)
    await anyio.sleep(_GRACE_SECONDS)
    scope.cancel()
