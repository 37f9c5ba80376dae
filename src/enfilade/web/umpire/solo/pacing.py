"""Hides how long the computer thinks. To weigh a shot and hold it would tell who is watching."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from timeit import repeat

_SHORTEST_BEAT = 0.2
"""Seconds."""
_SAMPLES_TO_A_BEAT = 100
"""The longest thought that benchmarks/solo.py finds takes up to half as many."""


@contextmanager
def in_whole_beats() -> Iterator[None]:
    """Draws work out to a whole number of beats, which are as much longer as a device is slower."""
    beat = max(_SHORTEST_BEAT, _SAMPLES_TO_A_BEAT * seconds_for_sample())
    start = time.monotonic()
    yield
    time.sleep(beat - (time.monotonic() - start) % beat)


def seconds_for_sample() -> float:
    """A fixed piece of work, timed afresh since a phone slows as it warms or saves power."""
    return min(repeat(lambda: sorted(str(n) for n in range(20_000)), number=1, repeat=3))
