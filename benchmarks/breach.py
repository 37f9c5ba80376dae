"""The breach planner's processor time, on belts from the smallest to the largest allowed.

    python benchmarks/breach.py

The target is about a second. After the named cases come plans drawn at random, to which nothing was
tuned. No other program referees these rules, so the peer, icepool, gets the one case that is short
to model by hand: engineers racing in several lanes. It finds only the mean, and must agree.
"""

import random
import time
from collections.abc import Callable
from typing import Any, TypeVar

import icepool

from enfilade.breach.plan import shipped_text
from enfilade.inputs.typed import read
from enfilade.questions.answer import Answer
from enfilade.questions.asking import odds
from enfilade.questions.engineering.breach import Breach
from enfilade.rulesets import load_rules

T = TypeVar("T")
RULES = load_rules()
SIX = "2 flails, 1 dozer, 3 engineers"
MUDDY = shipped_text("set-piece").replace("ground = 6", "ground = 6\nboggy = true")
CASES: dict[str, dict[str, Any]] = {
    "Ditch, 12 inches, 6 units (set-piece)": {"plan": "set-piece"},
    "Ditch, 12 inches, 6 units, no bridge": {"ditch": True, "mines": 12, "with_": SIX},
    "The same, boggy mines": {"ditch": True, "mines": 12, "boggy": True, "with_": SIX},
    "3 inches, 1 unit": {"mines": 3, "with_": "engineers"},
    "Ditch, 40 inches, 10 units": {"ditch": True, "mines": 40, "with_": "6 flails, 4 engineers"},
    "40 inches, 20 flails": {"mines": 40, "with_": "20 flails"},
    "6 inches, 3 flails in 3 lanes": {"mines": 6, "with_": "3 flails", "lanes": 3},
    "12 inches, 4 flails in 2 lanes": {"mines": 12, "with_": "4 flails", "lanes": 2},
    "set-piece with a boggy approach": {"plan": MUDDY},
    "120 inches, 30 units in 8 lanes": {"mines": 120, "with_": "20 flails, 10 troops", "lanes": 8},
}
RACES = ((6, 2), (12, 2), (8, 3))
DRAWN = 40


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def planned(**facts: Any) -> tuple[Answer, float]:
    return timed(lambda: odds(read(facts, Breach), RULES))


def drawn_plan(luck: random.Random) -> str:
    """A ditch or none, before or behind 4 to 16 inches of mines, with a crew for 1 to 4 lanes."""

    def boggy() -> str:
        return f"boggy = {str(luck.random() < 0.25).lower()}"

    lanes = luck.randint(1, 4)
    belt = [f"mines = {luck.randint(4, 16)}, {boggy()}"]
    units = [
        (kind, lane)
        for lane in range(1, lanes + 1)
        for kind in luck.choice([["flail"], ["flail"] * 2, ["flail", "engineers"], ["engineers"]])
    ]
    if luck.random() < 0.6:
        belt.insert(0 if luck.random() < 0.75 else 1, 'ditch = "anti-tank"')
        units += [(kind, 1) for kind in luck.choice([["fascine"], ["dozer"], ["sbg", "dozer"]])]
    belt.insert(0, f"ground = {luck.randint(1, 12)}, {boggy()}")
    strips = ", ".join(f"{{{strip}}}" for strip in belt)
    team = ", ".join(f'{{kind = "{kind}", lane = {lane}}}' for kind, lane in units)
    return f"lanes = {lanes}\nbelt = [{strips}]\nunits = [{team}]"


def time_drawn_plans() -> None:
    runs = [planned(plan=drawn_plan(random.Random(seed))) for seed in range(DRAWN)]
    seconds = sorted(each for _, each in runs)
    exact = sum(not answer.findings.more_json["simulated"] for answer, _ in runs)
    quick = sum(each <= 1 for each in seconds)
    print(
        f"\n{DRAWN} plans drawn at random: {exact} exact, {quick} within a second, "
        f"median {seconds[DRAWN // 2]:.2f} s, longest {seconds[-1]:.1f} s"
    )


def icepool_race(inches: int, lanes: int) -> float:
    clears = icepool.d10 >= 5

    def turn(done: tuple[int, ...]) -> Any:
        if max(done) == inches:
            return done
        return icepool.tupleize(*(clears.if_else(each + 1, each) for each in done))

    return float(icepool.mean_time_to_absorb(turn, icepool.Die([(0,) * lanes])))


def main() -> None:
    planned(mines=30, with_="2 flails", lanes=2)  # Loads the planner before the clock matters.
    print(f"{'Case':40}{'Seconds':>8}{'Mean turns':>12}  Method")
    for name, facts in CASES.items():
        answer, seconds = planned(**facts)
        sample = answer.findings.more_json["simulated"]
        method = f"{sample['trials']:,} trials" if sample else "exact"
        print(f"{name:40}{seconds:8.2f}{float(answer.figures['mean_turns']):12.2f}  {method}")

    time_drawn_plans()

    print(f"\n{'Engineers racing':40}{'Seconds':>8}{'icepool':>12}")
    for inches, lanes in RACES:
        answer, ours = planned(mines=inches, with_=f"{lanes} engineers", lanes=lanes)
        mean, theirs = timed(lambda: icepool_race(inches, lanes))  # noqa: B023 - run at once
        assert abs(mean - answer.figures["mean_turns"]) < 1e-9
        print(f"{f'{inches} inches, {lanes} lanes':40}{ours:8.2f}{theirs:12.2f}")


if __name__ == "__main__":
    main()
