"""Commands at the limits of docs/limits.md, and just past them, with time and memory capped.

    python benchmarks/limits.py [questions] [firefights] [rule_files] [tables] [saves]

It prints a Markdown table of processor time and peak memory. It fails if an input at its limit is
not answered, or one past it is not refused in a few words.
"""

import sys
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import samples
from timing import ENFILADE, attempt

from enfilade.breach.record import LARGEST_SAVE, record_text
from enfilade.game.history.record import LARGEST_RECORD
from enfilade.inputs.files import LARGEST_FILE

REFUSED, LONGEST_REFUSAL = 2, 600
Commands = Iterator[tuple[str, list[str]]]
"""Inputs by name: at their limits if `past` is 0, and beyond them if it is 1."""


def questions(past: int) -> Commands:
    firers = [f"--dice={100 - n}" for n in range(50)]
    yield "Odds of 50 firers, of up to 100 dice", ["odds", "fire", *firers, *firers[:past]]
    values = ",".join("5" * (200 + past))
    yield "200 such answers compared", ["compare", "fire", *firers, f"--vary=fire.hit_on={values}"]
    crossing = ["crossing", f"--squads={50 + past}", "--covering-fire=6 hmg"]
    yield "50 squads crossing 12 minefields, under 6 HMGs", [*crossing, "--fields=12"]
    yield "The same of 4 minefields, with `--exact`", [*crossing, "--fields=4", "--exact"]


def firefights(past: int) -> Commands:
    def fight(force: str, *options: str) -> list[str]:
        return ["firefight", force, force, "--attacker-bunker", "--defender-bunker", *options]

    name = "A firefight in bunkers of 15 rifle and 4 HMG a side, firing singly"
    yield name, fight(f"15 rifle, {4 + past} hmg", "--firegroup=1")
    yield "One of 16 and 5, in random play", fight(f"{16 + 2 * past} rifle, 5 hmg", "--play=random")
    small = fight(f"4 rifle, {2 + past} hmg", "--play=random", "--exact")
    yield "One of 4 and 2, in random play, with `--exact`", small


def rule_files(past: int) -> Commands:
    text = samples.rule_file(9_000, 0).ljust(LARGEST_FILE + past)
    largest = "--rules=" + _file(f"largest{past}.toml", text)
    yield "A rule file of 1 MB, with 9,000 vehicles", ["odds", "smoke", largest]
    yield "Its sheet", ["sheet", largest]
    shots = [f"--{each}=Tank {n}" for each in ("weapon", "target") for n in range(100 + past)]
    tanks = _file("tanks.toml", samples.rule_file(101, 0))
    yield "A kill matrix of 10,000 shots", ["matrix", "--rules", tanks, *shots]
    text = samples.rule_file(0, 200 + past - len(samples.RULES.settings.situational))
    yield "200 situational rules", ["table", "--rules", _file(f"situational{past}.toml", text)]
    yield "50 rule sets", ["table", *["--rules=balagan"] * (50 + past)]


def tables(past: int) -> Commands:
    plan = _file(f"plan{past}.toml", samples.plan(120 + past, 30, 8, boggy=True))
    yield "A breach of 120 boggy inches, by 30 units in 8 lanes", ["breach", plan]
    scenario = _file(f"table{past}.toml", samples.scenario(300 + past, 400))
    yield "`check` of 300 features and 400 stands", ["check", scenario]
    yield "Their `pack`", ["pack", scenario]
    yield "Their `scripted` game", ["play", scenario, "--seed=1"]


def saves(past: int) -> Commands:
    """Spaces bring them up to their sizes."""
    text = record_text(samples.breach(2_000).record).ljust(LARGEST_SAVE + past)
    breach = _file(f"breach{past}.json", text)
    yield "A saved breach of 2,000 actions, padded to 30 MB", ["breach", "--resume", breach]
    game = _file(f"game{past}.json", samples.finished_game(3_000).ljust(LARGEST_RECORD + past))
    yield "A saved game of 3,000 actions, padded to 50 MB", ["replay", game]


def _file(name: str, text: str) -> str:
    Path(name).write_text(text, encoding="utf-8")
    return name


def faults_of(name: str, at: list[str], past: list[str]) -> Iterator[str]:
    done, refused = (attempt(*ENFILADE, *each, capped=True) for each in (at, past))
    cells = f"{done.processor_seconds:.1f} | {done.megabytes:.0f} | {refused.processor_seconds:.1f}"
    print(f"| {name} | {cells} |", flush=True)
    if done.status:
        yield f"{name} gave status {done.status}: {done.errors[-300:]}"
    if refused.status != REFUSED or len(refused.errors) > LONGEST_REFUSAL:
        yield f"{name} was not refused past its limit: {refused.errors[-300:]}"


def main(*names: str) -> None:
    groups = {each.__name__: each for each in (questions, firefights, rule_files, tables, saves)}
    faults: list[str] = []
    print("| At the limit | Seconds | MB | Seconds to refuse more |\n|---|---|---|---|")
    with TemporaryDirectory() as folder, chdir(folder):
        for group in (groups[name] for name in names or groups):
            for (name, at), (_, past) in zip(group(0), group(1), strict=True):
                faults += faults_of(name, at, past)
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main(*sys.argv[1:])
