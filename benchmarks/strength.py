"""Each bot against the next weaker, on generated tables that neither was tuned on.

    python benchmarks/strength.py [TABLES]

On each table of each family, from 6001 up, a bot plays two games from each seat. The default of 50
tables makes 1,000 games for each pair of bots, in about half an hour. Tune only on tables below
5000. `scripted` against itself shows which seat the tables favour. The tutorial, which is the
smallest game, is played as often as a family. Times are the processor's.

Ctrl-C stops it early, with the figures so far.
"""

import json
import sys
import time
from collections import defaultdict
from contextlib import suppress
from itertools import product
from statistics import quantiles

from enfilade.bots import MOST_ACTIONS, make_bot
from enfilade.chance import RandomDice, intervals
from enfilade.game import OTHER, Game
from enfilade.scenario import load_scenario
from enfilade.scenario.loading import FAMILIES
from enfilade.scenario.model import SEATS, Seat

FIRST_TABLE, TABLES, GAMES_A_SEAT = 6001, 50, 2
PAIRS = [("search", "scripted"), ("scripted", "random")]

Results = dict[Seat, list[bool]]


def wins(opening: Game, pair: tuple[str, str], seat: Seat, seed: int, times: list[float]) -> bool:
    """Whether the first bot wins from a seat. Its decisions are timed."""
    game, dice = opening.copy(), RandomDice(seed)
    bots = {seat: make_bot(pair[0], seed + 1), OTHER[seat]: make_bot(pair[1], seed + 2)}
    for _ in range(MOST_ACTIONS):
        if not (deciding := game.deciding):
            break
        view, start = game.view(deciding), time.process_time()
        game.apply_first(view, bots[deciding].choices(view), dice)
        if deciding == seat:
            times.append(time.process_time() - start)
    return game.ended is not None and game.ended.winner == seat


def share(results: list[bool]) -> str:
    """With its 95% interval."""
    won = intervals.share(sum(results), len(results))
    return f"{sum(results) / len(results):.1%} of {len(results)} ({won.low:.1%} to {won.high:.1%})"


def shares(results: Results) -> dict[str, str]:
    both = share([won for seat in SEATS for won in results[seat]])
    return {"won": both, **{f"as_{seat}": share(results[seat]) for seat in SEATS}}


def main(tables: int) -> None:
    results: dict[tuple[str, str], Results] = defaultdict(lambda: defaultdict(list))
    times: dict[str, list[float]] = defaultdict(list)
    evenness: dict[str, list[bool]] = defaultdict(list)
    numbers = range(FIRST_TABLE, FIRST_TABLE + tables)
    with suppress(KeyboardInterrupt):
        for table, family in product(numbers, (*FAMILIES, "tutorial")):
            print(family, table, file=sys.stderr)
            name = f"{family}:{table}" if family in FAMILIES else family
            opening = Game.start(load_scenario(name), discreet=False)
            for seed in range(100 * table, 100 * table + 10 * GAMES_A_SEAT, 10):
                evenness[family].append(wins(opening, ("scripted",) * 2, "attacker", seed, []))
                for pair in PAIRS:
                    both = {seat: wins(opening, pair, seat, seed, times[pair[0]]) for seat in SEATS}
                    for seat, won in both.items():
                        results[pair[0], family][seat].append(won)
                        results[pair[0], "all families"][seat] += [won] * (family in FAMILIES)
    figures: dict[str, dict[str, object]] = defaultdict(dict)
    for (bot, family), found in results.items():
        figures[f"{bot} against {dict(PAIRS)[bot]}"][family] = shares(found)
    figures["scripted attacking scripted"] = {name: share(won) for name, won in evenness.items()}
    for bot, seconds in times.items():
        most = round(quantiles(seconds, n=100)[94], 4)
        figures["seconds for an action"][bot] = {"95%": most, "longest": round(max(seconds), 3)}
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else TABLES)
