"""The search bot's strength against scripted, and the time that it takes to decide.

    python benchmarks/search.py [TABLES]

On each generated table from 2001 up, it plays two seeds from each seat: 480 games by default, in
about five minutes. It was tuned on tables 1 to 24 only. The scripted bot's own results on the
same tables show which seat they favour. Times are the processor's, and leave out reactive fire,
which is decided at once.
"""

import json
import sys
import time
from statistics import mean, quantiles

from enfilade.bots import MOST_ACTIONS, make_bot, play
from enfilade.chance import RandomDice, intervals
from enfilade.game import OTHER, Game
from enfilade.scenario import load_scenario
from enfilade.scenario.model import SEATS, Seat

FIRST_TABLE, TABLES, SEEDS = 2001, 120, 2
TARGET = 0.7


def wins(opening: Game, seat: Seat, seed: int, seconds: list[float]) -> bool:
    game, dice = opening.copy(), RandomDice(seed)
    bots = {seat: make_bot("search", seed + 1), OTHER[seat]: make_bot("scripted", seed + 2)}
    for _ in range(MOST_ACTIONS):
        if not (deciding := game.deciding):
            break
        view, start = game.view(deciding), time.process_time()
        action = bots[deciding].choose(view)
        if deciding == seat and not view.reaction:
            seconds.append(time.process_time() - start)
        game.apply(action, dice)
    return game.ended is not None and game.ended.winner == seat


def share(results: list[bool]) -> dict[str, object]:
    """With its 95% interval."""
    won = intervals.share(sum(results), len(results))
    interval = [round(won.low, 3), round(won.high, 3)]
    return {"games": len(results), "won": round(mean(results), 3), "interval": interval}


def main(tables: int) -> None:
    results: dict[Seat, list[bool]] = {seat: [] for seat in SEATS}
    scripted, seconds = [], []
    for table in range(FIRST_TABLE, FIRST_TABLE + tables):
        opening = Game.start(load_scenario(f"generated:{table}"), discreet=False)
        for seed in range(100 * table, 100 * table + 3 * SEEDS, 3):
            for seat in SEATS:
                results[seat].append(wins(opening, seat, seed, seconds))
            ended = play(opening, "scripted", "scripted", seed).game.ended
            scripted.append(ended is not None and ended.winner == "attacker")
    percentiles = quantiles(seconds, n=100)
    figures = {
        "target": TARGET,
        "search": share([*results["attacker"], *results["defender"]]),
        **{f"as_{seat}": share(results[seat]) for seat in SEATS},
        "scripted_attacking_scripted": share(scripted),
        "decisions": len(seconds),
        "seconds": {
            "median": round(percentiles[49], 4),
            "95%": round(percentiles[94], 4),
            "longest": round(max(seconds), 2),
        },
    }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else TABLES)
