"""Commands at the limits of docs/limits.md, and just past them, with time and memory capped.

    python benchmarks/limits.py [WORD ...]

With words, only the inputs whose names have one are tried. It prints a Markdown table of processor
time and peak memory, and fails if an input at its limit is not answered, or one past it is not
refused in a few words.
"""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import samples
from timing import ENFILADE, attempt

from enfilade.breach.record import LARGEST_SAVE, record_text
from enfilade.game.history.record import LARGEST_RECORD
from enfilade.inputs.files import LARGEST_FILE

REFUSED, LONGEST_REFUSAL = 2, 600
File = Callable[[str, str], str]


def commands(file: File, past: int) -> Iterator[tuple[str, Callable[[], list[object]]]]:
    """Each input at its limit if `past` is 0, and beyond it if that is 1."""
    firers = [f"--dice={100 - n}" for n in range(50)]
    yield "Odds of 50 firers, of up to 100 dice", lambda: ["odds", "fire", *firers, *firers[:past]]
    hit_on = ["compare", "fire", *firers, "--vary", f"fire.hit_on={'4,' * (199 + past)}5"]
    yield "A comparison of 200 such answers", lambda: hit_on
    crossing = f"crossing --squads 50 --fields {12 + past} --covering-fire".split()
    yield "A crossing of 12 minefields by 50 squads, under 6 HMGs", lambda: [*crossing, "6 hmg"]
    best, random = f"15 rifle, {4 + past} hmg", f"{16 + 2 * past} rifle, 5 hmg"
    yield "A firefight of 15 rifle and 4 HMG a side", lambda: ["firefight", best, best]
    yield "One of 16 and 5, in random play", lambda: ["firefight", random, random, "--play=random"]
    small = f"4 rifle, {1 + past} hmg"
    yield "One of 4 and 1, with `--exact`", lambda: ["firefight", small, small, "--exact"]
    plan = samples.plan(120 + past, 30, 8)
    yield "A breach of 120 inches by 30 units in 8 lanes", lambda: ["breach", file("plan", plan)]

    def breach() -> str:
        return record_text(samples.breach(2_000).record).ljust(LARGEST_SAVE + past)

    yield (
        "A saved breach of 2,000 actions and 30 MB",
        lambda: ["breach", "--resume", file("b", breach())],
    )

    def rules(vehicles: int, situational: int = 0, size: int = 0) -> str:
        return "--rules=" + file("rules", samples.rule_file(vehicles, situational).ljust(size))

    def largest() -> str:
        return rules(9_000, size=LARGEST_FILE + past)

    yield "A rule file of 1 MB, with 9,000 vehicles", lambda: ["odds", "smoke", largest()]
    yield "Its sheet", lambda: ["sheet", largest(), "--out", file("sheet.html", "."), "--force"]
    yield "Its list of vehicles", lambda: ["list", "vehicles", largest()]
    shipped = len(samples.RULES.settings.situational)
    yield "200 situational rules", lambda: ["table", rules(0, 200 - shipped + past)]
    yield "50 rule sets", lambda: ["table", *["--rules=balagan"] * (50 + past)]
    shots = [f"--{each}=Tank {n}" for each in ("weapon", "target") for n in range(100 + past)]
    yield "A kill matrix of 10,000 shots", lambda: ["matrix", rules(101), *shots]
    scenario = samples.scenario(300 + past, 400)
    yield "`check` of 300 features and 400 stands", lambda: ["check", file("table", scenario)]
    yield "Their `pack`", lambda: ["pack", (at := file("table", scenario)), f"--out={at}.pack"]
    yield "Their `scripted` game", lambda: ["play", file("table", scenario), "--seed=1"]

    def game() -> str:
        return samples.finished_game(3_000).ljust(LARGEST_RECORD + past)

    yield "A saved game of 3,000 actions and 50 MB", lambda: ["replay", file("game", game())]


def main(*words: str) -> None:
    faults = []
    with TemporaryDirectory() as folder:

        def file(name: str, text: str) -> str:
            (path := Path(folder, name)).write_text(text, encoding="utf-8")
            return str(path)

        print("| At the limit | Seconds | MB | Seconds to refuse more |\n|---|---|---|---|")
        for (name, at), (_, past) in zip(commands(file, 0), commands(file, 1), strict=True):
            if words and not any(word in name for word in words):
                continue
            done, refused = (attempt(*ENFILADE, *each(), capped=True) for each in (at, past))
            cells = f"{done.processor_seconds:.1f} | {done.megabytes:.0f}"
            print(f"| {name} | {cells} | {refused.processor_seconds:.1f} |", flush=True)
            if done.status:
                faults.append(f"{name} gave status {done.status}: {done.errors[-300:]}")
            if refused.status != REFUSED or len(refused.errors) > LONGEST_REFUSAL:
                faults.append(f"{name} was not refused past its limit: {refused.errors[-300:]}")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main(*sys.argv[1:])
