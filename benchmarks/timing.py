"""Times whole processes for the other benchmarks. It needs Linux or macOS, for peak memory."""

import os
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

ENFILADE = (sys.executable, "-m", "enfilade")
# As on a player's machine, where compiled modules are kept.
_ENVIRONMENT = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "ENFILADE_RULES": ""}
_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def run(*command: str) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=_ENVIRONMENT, text=True
    ) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"this failed: {' '.join(command)}")
    return Run(time.perf_counter() - start, usage.ru_maxrss / _MEGABYTE, output)


def median_run(*command: str, times: int = 5) -> Run:
    """The middle one of several runs, after one that warms the caches."""
    run(*command)
    return statistics.median_low(run(*command) for _ in range(times))
