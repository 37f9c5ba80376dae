"""What one side can do in each of its states, with odds from the fire and rally procedures."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import comb, prod
from typing import Literal, NamedTuple

from enfilade.chance import odds
from enfilade.crossfire import fire, rally
from enfilade.crossfire.hits import Attack, FireRules
from enfilade.crossfire.rules import CrossfireRules
from enfilade.crossfire.stands import Stand
from enfilade.crossfire.terms import Result, Status

Play = Literal["best", "random"]
Counts = tuple[int, ...]
"""A number of stands for each kind in a force."""

TARGETS = (Status.READY, Status.SUPPRESSED)
_NEVER = Fraction(0)


class Kind(NamedTuple):
    """Like stands."""

    name: str
    attack: Attack
    rally: rally.Rally
    number: int
    suppressed: int


class Odds(NamedTuple):
    """An action loses the initiative, or keeps it with no kill, or kills."""

    fails: Fraction
    holds: Fraction
    kills: Fraction


Volley = tuple[Odds, Odds]
"""Against a ready target, and against a suppressed one."""


class Force:
    """One side's stands, with its dice against the other side."""

    def __init__(self, rules: FireRules, kinds: Sequence[Kind]) -> None:
        self.kinds, self._rules = kinds, rules
        self.full = tuple(kind.number for kind in kinds)
        self.suppressed = tuple(kind.suppressed for kind in kinds)
        self._volleys: dict[Counts, Volley] = {}

    @property
    def state_count(self) -> int:
        return prod(comb(count + 2, 2) for count in self.full)

    def rally_odds(self, kind: int) -> Odds:
        return _sorted_out(odds(self.kinds[kind].rally.roll))

    def volley(self, group: Counts) -> Volley:
        if group not in self._volleys:
            attacks = [
                kind.attack for kind, n in zip(self.kinds, group, strict=True) for _ in range(n)
            ]

            def against(target: Status) -> Odds:
                return _sorted_out(odds(lambda dice: fire.fire(dice, self._rules, attacks, target)))

            self._volleys[group] = (against(TARGETS[0]), against(TARGETS[1]))
        return self._volleys[group]

    def best_groups(self, ready: Counts, most: int) -> list[Counts]:
        """The firegroups worth weighing: those that no other beats at both stopping and killing."""
        strengths = {
            tuple(p for each in self.volley(group) for p in (1 - each.fails, each.kills)): group
            for group in groups_from(ready, most)
        }
        return [
            group
            for mine, group in strengths.items()
            if not any(each != mine and all(map(Fraction.__ge__, each, mine)) for each in strengths)
        ]

    def random_volley(self, ready: Counts, most: int) -> Volley:
        """The mean of the volleys of ready stands picked at random."""
        ways = {group: prod(map(comb, ready, group)) for group in groups_from(ready, most)}

        def mean(target: int) -> Odds:
            rows = [[n * p for p in self.volley(group)[target]] for group, n in ways.items()]
            return Odds(*(sum(each) / total for each in zip(*rows, strict=True)))

        total = Fraction(sum(ways.values()))
        return mean(0), mean(1)


def force_of(rules: CrossfireRules, stands: Sequence[Stand], *, cover: bool, bunker: bool) -> Force:
    """`cover` and `bunker` are the enemy's."""
    by_name: dict[str, list[Stand]] = {}
    for stand in stands:
        by_name.setdefault(str(Stand(stand.kind, stand.quality)), []).append(stand)
    kinds = [
        Kind(
            name,
            fire.aim(rules.fire, like[0].kind, cover=cover, bunker=bunker),
            rally.attempt(rules.rally, Status.SUPPRESSED, like[0].quality),
            len(like),
            Counter(stand.status for stand in like)[Status.SUPPRESSED],
        )
        for name, like in by_name.items()
    ]
    return Force(rules.fire, kinds)


def up_to(counts: Counts) -> Iterator[Counts]:
    return product(*(range(count + 1) for count in counts))


def groups_from(ready: Counts, most: int) -> list[Counts]:
    """Every firegroup that is as large as it may be. One more firer never does harm."""
    size = min(most, sum(ready))
    return [each for each in up_to(tuple(min(n, size) for n in ready)) if sum(each) == size]


def _sorted_out(results: dict[Result, Fraction]) -> Odds:
    fails = sum((p for each, p in results.items() if not each.keeps_initiative), _NEVER)
    kills = sum((p for each, p in results.items() if each.status is Status.KILLED), _NEVER)
    return Odds(fails, 1 - fails - kills, kills)
