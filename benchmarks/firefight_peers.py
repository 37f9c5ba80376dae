"""The benchmark firefight, modelled for Storm and for icepool. It prints the attacker's chance.

python benchmarks/firefight_peers.py storm|storm-exact|icepool RIFLES HMGS

Both take one list of rules: in a position, each change with its chance as an expression.
"""

import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import comb, lcm
from pathlib import Path

DICE = {"att": {"rifle": 2, "hmg": 3}, "def": {"rifle": 3, "hmg": 4}}
"""The defender is in cover."""
COUNTS = [
    f"{side}_{kind}_{state}" for side in DICE for kind in DICE[side] for state in ("up", "down")
]
Rule = tuple[str, dict[str, int]]


def living(side: str) -> str:
    return f"({'+'.join(name for name in COUNTS if name.startswith(side))})"


def firing(side: str, hits: range) -> str:
    """The chance that a stand picked at random is ready, and scores this many hits."""
    ways = {
        kind: sum(comb(dice, n) * 2 ** (dice - n) for n in hits if n <= dice) * 3 ** (4 - dice)
        for kind, dice in DICE[side].items()
    }
    terms = "+".join(f"{side}_{kind}_up*{count}" for kind, count in ways.items())
    return f"({terms})/(81*{living(side)})"


def rules(me: str, foe: str) -> Iterator[Rule]:
    fails = f"({me}_rifle_down+{me}_hmg_down)*2/(3*{living(me)})"
    yield f"{firing(me, range(2))}+{fails}", {"turn": 1 if me == "att" else -1}
    for kind in DICE[me]:
        up, down = f"{foe}_{kind}_up", f"{foe}_{kind}_down"
        yield f"{me}_{kind}_down/(3*{living(me)})", {f"{me}_{kind}_down": -1, f"{me}_{kind}_up": 1}
        yield f"{firing(me, range(2, 3))}*{up}/{living(foe)}", {up: -1, down: 1}
        yield f"{firing(me, range(3, 5))}*{up}/{living(foe)}", {up: -1}
        yield f"{firing(me, range(2, 5))}*{down}/{living(foe)}", {down: -1}


TURNS = (list(rules("att", "def")), list(rules("def", "att")))


def storm(start: dict[str, int], exact: bool) -> float:
    import stormpy

    most = {name: max(start.get(name.replace("down", "up"), 0), 1) for name in start}
    model = ["dtmc", "module fight"]
    model += [f"{name}:[0..{most[name]}] init {value};" for name, value in start.items()]
    for turn, moves in enumerate(TURNS):
        branches = [
            f"{chance}:"
            + "&".join(f"({n}'=max(0,min({most[n]},{n}{d:+})))" for n, d in change.items())
            for chance, change in moves
        ]
        model.append(f"[] turn={turn}&{living('att')}>0&{living('def')}>0->{'+'.join(branches)};")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "fight.prism")
        path.write_text("\n".join([*model, "endmodule"]), encoding="ascii")
        program = stormpy.parse_prism_program(str(path))
    wins = stormpy.parse_properties(f"P=? [F {living('def')}=0]", program)
    chain = (stormpy.build_model[stormpy.Rational] if exact else stormpy.build_model)(program, wins)
    checked = stormpy.model_checking(chain, wins[0], only_initial_states=True)
    return float(checked[chain.initial_states[0]])


def with_icepool(start: dict[str, int]) -> float:
    import icepool

    turns = [[(compile(chance, "", "eval"), change) for chance, change in each] for each in TURNS]
    won, lost = (2,), (3,)

    def step(position: tuple[int, ...]) -> object:
        if position in (won, lost):
            return position
        if not (any(position[1:5]) and any(position[5:])):
            return won if any(position[1:5]) else lost
        now = dict(zip(start, map(Fraction, position), strict=True))
        onward: Counter[tuple[int, ...]] = Counter()
        for chance, change in turns[position[0]]:
            after = tuple(n + change.get(name, 0) for name, n in zip(start, position, strict=True))
            onward[after] += eval(chance, now.copy())
        scale = lcm(*(each.denominator for each in onward.values()))
        return icepool.Die({after: int(p * scale) for after, p in onward.items() if p})

    ends = icepool.Die([tuple(start.values())]).map(step, repeat="inf", star=False)
    return float(ends.probability(won))


if __name__ == "__main__":
    peer, stands = sys.argv[1], {"rifle_up": int(sys.argv[2]), "hmg_up": int(sys.argv[3])}
    first = {"turn": 0} | {name: stands.get(name[4:], 0) for name in COUNTS}
    print(with_icepool(first) if peer == "icepool" else storm(first, peer == "storm-exact"))
