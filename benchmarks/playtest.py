"""How fast `enfilade playtest` is, how it scales with workers, and whether its memory is flat.

    python benchmarks/playtest.py [GAMES]

It runs the real command on `company-attack` between scripted bots: 1,000 games on one worker and
on two, and then ten times as many on two. Use a quiet machine. The targets are about 30 s for
1,000 games on two cores, two workers at 1.8 times the speed of one, and flat memory.

No other program plays Crossfire, so the peer is a bare loop over the same games, which keeps no
figures. It shows what the playtest adds. A bare loop in each of two processes at once shows the
most that two workers could gain on this machine.
"""

import json
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple

import psutil

from enfilade.bots import play
from enfilade.game import Game
from enfilade.playtest.trials import game_seed
from enfilade.scenario import load_scenario

SCENARIO, SEED = "company-attack", 1


class Run(NamedTuple):
    found: dict[str, Any]
    playing: float
    whole: float
    """With starting Python and the workers."""
    mebibytes: float
    """The most that all its processes held at once."""


def command(games: int, workers: int) -> Run:
    line = f"-m enfilade playtest {SCENARIO} --games {games} --seed {SEED} --workers {workers}"
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, *line.split(), "--json"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    while True:
        with suppress(psutil.Error):
            family = (process, *process.children(recursive=True))
            peak = max(peak, sum(each.memory_info().rss for each in family))
        with suppress(subprocess.TimeoutExpired):
            found = json.loads(process.communicate(timeout=0.5)[0])
            return Run(found, found.pop("seconds"), time.perf_counter() - start, peak / 2**20)


def bare_loop(numbers: range) -> tuple[float, int]:
    opening = Game.start(load_scenario(SCENARIO))
    start = time.perf_counter()
    games = (play(opening, "scripted", "scripted", game_seed(SEED, each)) for each in numbers)
    actions = sum(game.actions for game in games)
    return time.perf_counter() - start, actions


def bare_loops(games: int, processes: int) -> tuple[float, int]:
    shares = [range(first + 1, games + 1, processes) for first in range(processes)]
    with ProcessPoolExecutor(processes) as pool:
        seconds, actions = zip(*pool.map(bare_loop, shares), strict=True)
    return max(seconds), sum(actions)


def main(games: int) -> None:
    command(1, 1)  # Compiles the sight code, if that has not been done.
    (bare, actions), (bare_pair, _) = bare_loops(games, 1), bare_loops(games, 2)
    one, two, long = command(games, 1), command(games, 2), command(10 * games, 2)
    print(f"{'':28}{'playing':>10}{'whole':>10}{'games/s':>9}{'memory':>11}")
    for run, workers in ((one, "1 worker"), (two, "2 workers"), (long, "2 workers")):
        count = run.found["games"]
        print(
            f"{f'{count:,} games, {workers}':28}{run.playing:8.1f} s{run.whole:8.1f} s"
            f"{count / run.playing:9.0f}{run.mebibytes:7.0f} MiB"
        )
    print(f"One worker takes {one.playing / bare:.2f} times as long as a bare loop ({bare:.1f} s).")
    print(
        f"Two workers play {one.playing / two.playing:.2f} times as fast as one, or "
        f"{one.whole / two.whole:.2f} with start-up. Two bare loops gain {bare / bare_pair:.2f}."
    )
    print(f"Ten times the games take {long.mebibytes / two.mebibytes:.2f} times the memory.")
    assert one.found == two.found, "the number of workers changed the findings"
    assert one.found["actions"] == actions, "the bare loop played other games"


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000)
