"""Who plays the games: a thread, this computer's cores or a Dask cluster, each as an Executor."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import contextmanager
from ctypes import c_bool

from msgspec import Struct

from enfilade.inputs.errors import InputError

MOST_WORKERS = 61
"""Windows can wait on no more processes than this."""

_worker = threading.local()


class Crew(Struct, frozen=True):
    executor: Executor
    size: int
    """How many batches it plays at once."""


def cores() -> int:
    """Those that this program may use."""
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(usable or 1, MOST_WORKERS)


def check_wanted() -> None:
    """Called by a worker during a game, which it gives up if the run is over."""
    if getattr(_worker, "dismissed", False):
        raise CancelledError


@contextmanager
def in_this_process() -> Iterator[Crew]:
    dismissed = c_bool()
    with _at_work(ThreadPoolExecutor(1, "playtest", _enlist, (dismissed,)), dismissed) as pool:
        yield Crew(pool, 1)


@contextmanager
def in_processes(count: int) -> Iterator[Crew]:
    # Spawning is all that Windows has, and is safe beside threads, so every platform does it.
    context = multiprocessing.get_context("spawn")
    dismissed = context.RawValue(c_bool)
    try:
        with _at_work(
            ProcessPoolExecutor(count, context, _enlist_process, (dismissed,)), dismissed
        ) as pool:
            with _ctrl_c_held():
                for _ in range(count):
                    pool.submit(int)  # A process starts only when there is work for it.
            yield Crew(pool, count)
    except BrokenExecutor:
        raise InputError(
            "a worker process died, perhaps for want of memory. Try fewer workers. In a Python "
            'script, start the playtest under if __name__ == "__main__":.'
        ) from None


@contextmanager
def _at_work(pool: Executor, dismissed: c_bool) -> Iterator[Executor]:
    try:
        yield pool
    finally:
        dismissed.value = True
        pool.shutdown(cancel_futures=True)


def _enlist(dismissed: c_bool) -> None:
    _worker.dismissed = dismissed


def _enlist_process(dismissed: c_bool) -> None:
    _enlist(dismissed)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Where the platform allows, processes started here are deaf to it even while they load."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
