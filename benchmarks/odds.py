"""Single procedures, beside icepool: the published tables, a cold command and large firegroups.

python benchmarks/odds.py
"""

import sys
import time
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce

import icepool
from icepool import d6
from timing import ENFILADE, median_run

from enfilade import Fire, load_rules, odds
from enfilade.chance import throws
from enfilade.questions.reference.tables import tables

RULES = load_rules()
RATINGS = range(-3, 4)
FIREGROUPS = {"20 firers of 6 dice": [6] * 20, "20 firers of 2 to 6 dice": [2, 3, 4, 5, 6] * 4}
ONE_LINER = "import icepool; print(4 @ (icepool.d6 >= 5))"


def best_of(work: Callable[[], object], times: int = 15) -> float:
    """Seconds, with nothing remembered from the run before."""
    taken = []
    for _ in range(times):
        for cached in (throws._ways_to_hit, throws._ways_to_total, throws._ways_to_show):
            cached.cache_clear()
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return min(taken)


def icepool_kill(acc: int, pen: int, arm: int) -> Fraction:
    def kills(first: int, second: int) -> bool:
        if first == second and first in (1, 6):
            return first == 6
        return first + acc >= 4 and second + pen >= arm

    return icepool.map(kills, d6, d6).probability(True)


def icepool_tables() -> list[object]:
    """Every published figure, the 294 kill cells last."""
    cells: list[object] = []
    for hit_on in (5, 6):
        for hits in (count @ (d6 >= hit_on) for count in range(1, 7)):
            cells += [hits.probabilities(), hits.mean(), hits.probability(">=", 3)]
    cells += [(d6 + lead - d6).reroll([0], depth="inf").probability(">", 0) for lead in range(7)]
    cells += [d6.probability(">=", need) for need in (3, 5, 4, 3, 6, 5, 4)]
    cells += [(d6 + n).probability(">=", need) for n in RATINGS for need in (4, *range(1, 7))]
    return cells + [
        icepool_kill(a, p, arm) for arm in range(1, 7) for a in RATINGS for p in RATINGS
    ]


def icepool_firegroup(pools: list[int]) -> Fraction:
    effects = {dice: (dice @ (d6 >= 5)).clip(0, 3) for dice in set(pools)}
    combine = lambda a, b: icepool.map(lambda x, y: 3 if x == y == 2 else max(x, y), a, b)  # noqa: E731
    return reduce(combine, map(effects.get, pools)).probability(3)


def report(name: str, ours: float, theirs: float) -> None:
    print(f"{name:44}{ours * 1000:10.1f}{theirs * 1000:10.1f}{theirs / ours:9.2f}x")


def main() -> None:
    kill_cells = [cell for t in tables(RULES, ["kill"]).tables for r in t.rows for cell in r[1:]]
    assert kill_cells == icepool_tables()[-294:]

    print(f"{'Milliseconds':44}{'Enfilade':>10}{'icepool':>10}{'Faster':>10}")
    report("Every published table", best_of(lambda: tables(RULES)), best_of(icepool_tables))
    for name, pools in FIREGROUPS.items():
        ours, theirs = partial(odds, Fire(dice=pools), RULES), partial(icepool_firegroup, pools)
        assert ours().outcomes["kill"] == theirs()
        report(name, best_of(ours, 100), best_of(theirs, 100))
    theirs = median_run(sys.executable, "-c", ONE_LINER, times=21).seconds
    for more in ((), ("--json",)):
        command = ("odds", "fire", "--dice", "4", *more)
        ours = median_run(*ENFILADE, *command, times=21).seconds
        report(f"Cold: enfilade {' '.join(command)}", ours, theirs)


if __name__ == "__main__":
    main()
