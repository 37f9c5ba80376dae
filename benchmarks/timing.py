"""Times whole processes for the other benchmarks. It needs Linux or macOS, for peak memory."""

import json
import os
import resource
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

ENFILADE = (sys.executable, "-m", "enfilade")
# As on a player's machine, where compiled modules are kept.
ENVIRONMENT = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "ENFILADE_RULES": ""}
MOST_SECONDS, MOST_BYTES = 120, 4 * 2**30
"""Of processor time and of memory, for a capped run."""
_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


class Run(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float
    status: int
    output: str
    errors: str


def attempt(*command: str, capped: bool = False) -> Run:
    """A process inherits its parent's peak memory, so a small one comes between them."""
    line = [sys.executable, __file__, "capped" if capped else "free", *command]
    return Run(*json.loads(subprocess.check_output(line, env=ENVIRONMENT)))


def run(*command: str) -> Run:
    if (done := attempt(*command)).status:
        raise RuntimeError(f"this failed: {' '.join(command)}\n{done.errors}")
    return done


def median_run(*command: str, times: int = 5) -> Run:
    """The middle one of several runs, after one that warms the caches."""
    run(*command)
    return statistics.median_low(run(*command) for _ in range(times))


def _measured(how: str, *command: str) -> Run:
    if how == "capped":
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    start = time.perf_counter()
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    seconds, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    cost = used.ru_utime + used.ru_stime, used.ru_maxrss / _MEGABYTE
    return Run(seconds, *cost, done.returncode, done.stdout, done.stderr)


if __name__ == "__main__":
    print(json.dumps(_measured(*sys.argv[1:])))
