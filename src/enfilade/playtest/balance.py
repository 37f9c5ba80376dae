"""Searches one lever for the value that gives the most even game.

It assumes only that the lever always favours the same side. Each round is played beside the gap
between two values where the advantage most probably changes hands.
"""

from itertools import accumulate
from math import prod, sqrt
from statistics import NormalDist

from msgspec.structs import replace

from enfilade.playtest.findings import FEWEST_FOR_PRECISION, Round, RunFindings, Stop
from enfilade.playtest.levers import Lever
from enfilade.playtest.results import GameResult
from enfilade.playtest.tally import Tally
from enfilade.playtest.trials import Trial
from enfilade.rulesets import Rules

_SHORTEST_ROUND = 20
_CLEAR = 2.5
"""Standard errors. This is above the usual 2, since the search looks after every round."""
_LEAST_DOUBT = 1e-4
"""No value's games are trusted further, in case a lever does turn back on itself."""


class BalanceFindings(RunFindings):
    """`base` has the games of the value that is nearest to even so far."""

    def __init__(
        self,
        trial: Trial,
        lever: Lever,
        rules: Rules,
        seed: int,
        most_games: int,
        precision: float | None,
    ) -> None:
        super().__init__((trial,), rules, seed, most_games, precision)
        self.lever, self._as_given = lever, trial
        self._tried: dict[int, Tally] = {}
        self.nearest = lever.given
        self.settled = False
        """No other value can be nearer to even, or this one is within the precision of it."""
        self._values = lever.values if lever.favours == "attacker" else lever.values[::-1]
        """The attacker's worst first."""
        self._begin_round(lever.given)
        self.base = self._playing

    def next_round(self) -> Round:
        return Round((self._playing.trial,), range(self._playing.games + 1, self._until + 1))

    def add(self, results: tuple[GameResult, ...]) -> None:
        self._playing.add(*results)
        if self._playing.games < self._until:
            return
        gap = self._likeliest_gap()
        beside = self._values[max(gap - 1, 0) : gap + 1]
        known = [value for value in beside if value in self._tried] or list(self._tried)
        self.nearest = min(known, key=lambda value: _likely_miss(self._tried[value]))
        self.base = self._tried[self.nearest]
        self.settled = self.base.games >= FEWEST_FOR_PRECISION and (
            self.precise or (self._beats(-1) and self._beats(+1))
        )
        if not self.is_over:
            self._begin_round(min(beside, key=self._games_at))

    @property
    def played_at(self) -> dict[int, Tally]:
        """By value, the lowest first."""
        return {value: tally for value, tally in sorted(self._tried.items()) if tally.games}

    @property
    def played(self) -> int:
        return sum(tally.games for tally in self._tried.values())

    @property
    def precise(self) -> bool:
        lead = self.base.lead
        return 100 * max(lead.high - 0.5, 0.5 - lead.low) <= (self.precision or 0)

    @property
    def stopped_by(self) -> Stop:
        if self.settled:
            return "precision" if self.precise else "settled"
        return "games" if self.played == self.most_games else "interrupted"

    @property
    def expected_games(self) -> int:
        return self.most_games

    def _begin_round(self, value: int) -> None:
        if value not in self._tried:
            lever, trial = self.lever, self._as_given
            changed = replace(trial, scenario=lever.moved_to(value), label=lever.change(value))
            self._tried[value] = Tally(changed)
        self._playing = tally = self._tried[value]
        length = min(max(_SHORTEST_ROUND, tally.games // 4), self.most_games - self.played)
        self._until = tally.games + length

    def _games_at(self, value: int) -> int:
        return self._tried[value].games if value in self._tried else 0

    def _likeliest_gap(self) -> int:
        """How many of the values favour the defender: the median of what the games suggest."""
        count, start = len(self._values), self._values.index(self.lever.given)
        ahead = {
            self._values.index(value): min(max(chance, _LEAST_DOUBT), 1 - _LEAST_DOUBT)
            for value, tally in self._tried.items()
            for chance in [NormalDist().cdf(_attackers_edge(tally))]
        }

        def weight(gap: int) -> float:
            # Half of what lies beyond any distance lies beyond twice that, so the strides double.
            distance = max(gap - start, start + 1 - gap)
            before = 1 / distance if gap in (0, count) else 1 / (distance * (distance + 1))
            return before * prod(p if place >= gap else 1 - p for place, p in ahead.items())

        sums = list(accumulate(map(weight, range(count + 1))))
        return next(gap for gap, so_far in enumerate(sums) if so_far >= sums[-1] / 2)

    def _beats(self, step: int) -> bool:
        """Whether the nearest value is clearly more even than all those to one side of it."""
        place = self._values.index(self.nearest) + step
        if place not in range(len(self._values)) or step * _attackers_edge(self.base) > _CLEAR:
            return True
        other = self._tried.get(self._values[place])
        return other is not None and step * _attackers_edge(self.base, other) > _CLEAR


def _lean(tally: Tally) -> tuple[float, float]:
    """The attacker's share of the games that were won, less a half, and the variance of that."""
    won, lost = tally.outcomes["attacker"], tally.outcomes["defender"]
    return (won - lost) / (2 * (won + lost + 1)), 1 / (4 * (won + lost + 1))


def _attackers_edge(*tallies: Tally) -> float:
    """How far above a half the mean of these shares is, in standard errors."""
    leans, variances = zip(*map(_lean, tallies), strict=True)
    return float(sum(leans)) / sqrt(sum(variances))


def _likely_miss(tally: Tally) -> float:
    """The squared distance from even, counting doubt, so that a few lucky games don't win."""
    lean, variance = _lean(tally)
    return lean**2 + variance
