"""The search bot's strength against scripted, and the time that it takes to decide.

    python benchmarks/search.py [TABLES]

On each generated table from 5001 up, it plays one game from each seat: 600 games by default, in
about ten minutes. Tune only on tables below 5000. The scripted bot's own results on the same tables
show which seat they favour. Then it plays each shipped scenario from both seats, a sixth as often.
Times are the processor's.
"""

import json
import sys
import time
from collections.abc import Iterable
from statistics import mean, quantiles

from enfilade.bots import MOST_ACTIONS, make_bot, play
from enfilade.chance import RandomDice, intervals
from enfilade.game import OTHER, Game
from enfilade.scenario import SHIPPED, load_scenario
from enfilade.scenario.model import SEATS, Seat

FIRST_TABLE, TABLES = 5001, 300
TARGET = 0.7

Seconds = dict[str, list[float]]


def wins(opening: Game, seat: Seat, seed: int, seconds: Seconds) -> bool:
    game, dice = opening.copy(), RandomDice(seed)
    bots = {seat: make_bot("search", seed + 1), OTHER[seat]: make_bot("scripted", seed + 2)}
    for _ in range(MOST_ACTIONS):
        if not (deciding := game.deciding):
            break
        view, start = game.view(deciding), time.process_time()
        action = bots[deciding].choose(view)
        if deciding == seat:
            kind = "reactive_fire" if view.reaction else "other_decisions"
            seconds[kind].append(time.process_time() - start)
        game.apply(action, dice)
    return game.ended is not None and game.ended.winner == seat


def share(results: list[bool]) -> dict[str, object]:
    """With its 95% interval."""
    won = intervals.share(sum(results), len(results))
    interval = [round(won.low, 3), round(won.high, 3)]
    return {"games": len(results), "won": round(mean(results), 3), "interval": interval}


def spread(seconds: list[float]) -> dict[str, float]:
    percentiles = quantiles(seconds, n=100)
    median, most = round(percentiles[49], 4), round(percentiles[94], 4)
    return {"count": len(seconds), "median": median, "95%": most, "longest": round(max(seconds), 3)}


def match(games: Iterable[tuple[Game, int]]) -> dict[str, object]:
    """Each opening with its seed, from both seats."""
    results: dict[Seat, list[bool]] = {seat: [] for seat in SEATS}
    seconds: Seconds = {"reactive_fire": [], "other_decisions": []}
    scripted = []
    for opening, seed in games:
        for seat in SEATS:
            results[seat].append(wins(opening, seat, seed, seconds))
        ended = play(opening, "scripted", "scripted", seed).game.ended
        scripted.append(ended is not None and ended.winner == "attacker")
    return {
        "search": share([*results["attacker"], *results["defender"]]),
        **{f"as_{seat}": share(results[seat]) for seat in SEATS},
        "scripted_attacking_scripted": share(scripted),
        "seconds": {kind: spread(times) for kind, times in seconds.items()},
    }


def opening_of(name: str) -> Game:
    return Game.start(load_scenario(name), discreet=False)


def main(tables: int) -> None:
    numbers = range(FIRST_TABLE, FIRST_TABLE + tables)
    generated = match((opening_of(f"generated:{table}"), 100 * table) for table in numbers)
    figures = {"target": TARGET, "generated": generated}
    for name in SHIPPED:
        opening = opening_of(name)
        figures[name] = match((opening, 100 * number) for number in numbers[::6])
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else TABLES)
