"""Whole games on one core, beside Catanatron's, and the cost of an action as the forces grow.

    pip install catanatron
    python benchmarks/games.py [EARLIER]

Catanatron plays another game, so it is a yardstick for a rules engine in Python and not the same
work. The two take turns, round by round, so that a busy machine slows both. Every game has a seed
of its own, and the first games on a table, which fill its caches, are left out.

EARLIER is the `src` folder of another version. Its `scripted` games are then timed too.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator
from itertools import count, product
from pathlib import Path

import catanatron
import tomlkit

from enfilade.bots import play
from enfilade.game import Game
from enfilade.rulesets import load_rules
from enfilade.scenario import load_scenario
from enfilade.scenario.generators import generate
from enfilade.scenario.reading import read_scenario

TARGETS = {"random": 1.0, "scripted": 0.5}
WARM_UP, ROUNDS, SECONDS = 4, 5, 1
SIDE, WIDTH = 48, 72
TIMER = """
import json, sys, time
from enfilade.bots import play
from enfilade.game import Game
from enfilade.scenario import load_scenario

opening, seed = Game.start(load_scenario(sys.argv[1])), 0
for seconds in map(float, sys.argv[2:]):
    start, games, actions = time.process_time(), 0, 0
    while (spent := time.process_time() - start) < seconds:
        actions += play(opening, "scripted", "scripted", seed := seed + 1).actions
        games += 1
rates = {"actions_a_second": round(actions / spent), "games_a_second": round(games / spent, 1)}
print(json.dumps(rates))
"""
"""A program that any version can run. Its first spell is the warm-up."""


class Tally:
    def __init__(self, one_game: Callable[[], int]) -> None:
        self._one_game = one_game
        self.games = self.actions = 0
        self.seconds = 0.0

    def run(self, seconds: float) -> "Tally":
        start = time.process_time()
        while time.process_time() - start < seconds:
            self.actions += self._one_game()
            self.games += 1
        self.seconds += time.process_time() - start
        return self

    @property
    def rate(self) -> float:
        return self.actions / self.seconds

    def figures(self) -> dict[str, float]:
        return {
            "actions_a_second": round(self.rate),
            "games_a_second": round(self.games / self.seconds, 1),
            "actions_a_game": round(self.actions / self.games),
        }


def catan() -> int:
    game = catanatron.Game(list(map(catanatron.RandomPlayer, catanatron.Color)))
    game.play()
    return len(game.state.actions)


def warmed_up(opening: Game, bot: str) -> Tally:
    seeds: Iterator[int] = count()

    def one_game() -> int:
        return play(opening, bot, bot, next(seeds)).actions

    Tally(one_game).run(WARM_UP)
    return Tally(one_game)


def beside_catanatron() -> dict[str, object]:
    opening = Game.start(load_scenario("company-attack"))
    peer, ours = Tally(catan), {bot: warmed_up(opening, bot) for bot in TARGETS}
    for _ in range(ROUNDS):
        for tally in (peer, *ours.values()):
            tally.run(SECONDS)
    rows = {
        bot: {
            **tally.figures(),
            "times_peer": round(tally.rate / peer.rate, 2),
            "target": TARGETS[bot],
        }
        for bot, tally in ours.items()
    }
    return {"catanatron": peer.figures(), **rows}


def six_by_four(companies: int) -> str:
    """A generated table with half of another beside it, and so many companies a side."""
    file, more = (tomllib.loads(generate("generated", seed)) for seed in (101, 102))
    file["table"]["width"] = WIDTH
    for kind, features in more["terrain"].items():
        for feature in features:
            if 4 < feature.get("at", [0])[0] < WIDTH - SIDE - 2:
                feature.pop("name", None)
                feature["at"][0] += SIDE
                file["terrain"].setdefault(kind, []).append(feature)
    for seat in ("attacker", "defender"):
        file[seat].update(
            companies=companies, platoons=[{"name": "Mortars", "stands": f"{companies} FO"}]
        )
        file[seat]["wins_by"]["killing"] = 8 * companies
    return tomlkit.dumps(file | {"format": 1})


def scaling() -> list[dict[str, float]]:
    """Cost is no worse than linear if the microseconds per stand do not rise."""
    rows = []
    for companies in (1, 2, 4):
        opening = Game.start(read_scenario("six by four", six_by_four(companies), load_rules()))
        row: dict[str, float] = {"companies": companies, "stands": opening.scenario.stands}
        for bot in TARGETS:
            cost = 1e6 / warmed_up(opening, bot).run(2 * SECONDS).rate
            row[f"{bot}_microseconds"] = round(cost)
            row[f"{bot}_per_stand"] = round(cost / row["stands"], 2)
        rows.append(row)
    return rows


def town() -> str:
    """Staggered rows of houses, in keys that every version reads."""
    file = tomllib.loads(generate("generated", 101)) | {"format": 1}
    lots = product(range(4), range(7))
    houses = [
        {"at": [6 + 11 * column + 4 * (row % 2), 3 + 7 * row], "size": [6, 3], "sections": 2}
        for column, row in lots
    ]
    houses[8]["name"] = "Depot"
    file["terrain"] = {"building": houses}
    file["attacker"]["wins_by"]["holding"] = {"features": ["Depot"]}
    return tomlkit.dumps(file)


def beside_earlier(earlier: str) -> dict[str, object]:
    """Each version plays in a process of its own, and they take turns."""
    versions = {"now": os.environ, "earlier": os.environ | {"PYTHONPATH": earlier}}
    rows: dict[str, object] = {}
    with tempfile.TemporaryDirectory() as folder:
        tables = {"company-attack": "company-attack"}
        for name, text in {"town": town(), "six by four, 2 companies": six_by_four(2)}.items():
            tables[name] = str(path := Path(folder, f"{len(tables)}.toml"))
            path.write_text(text, encoding="utf-8")
        for name, table in tables.items():
            command = [sys.executable, "-c", TIMER, table, str(WARM_UP), str(ROUNDS * SECONDS)]
            rows[name] = {
                version: json.loads(subprocess.check_output(command, env=environment))
                for version, environment in versions.items()
            }
    return rows


if __name__ == "__main__":
    figures = {"company-attack": beside_catanatron(), "scaling": scaling()}
    if len(sys.argv) > 1:
        figures["beside an earlier version"] = beside_earlier(sys.argv[1])
    print(json.dumps(figures, indent=2))
