"""All that a run has found so far."""

from typing import Literal, NamedTuple

from enfilade.playtest.results import GameResult
from enfilade.playtest.tally import Rival, Tally
from enfilade.playtest.trials import Trial
from enfilade.rulesets import Rules
from enfilade.scenario.model import SEATS

FEWEST_FOR_PRECISION = 100
"""Before this many games, a streak could pass for precision."""

Stop = Literal["games", "precision", "settled", "interrupted"]


class Round(NamedTuple):
    """Games that can be played with no look at their results. Each is played in every trial."""

    trials: tuple[Trial, ...]
    numbers: range


class RunFindings:
    """Always those of games 1 to `games`, so a run that was cut short can be repeated."""

    def __init__(
        self,
        trials: tuple[Trial, ...],
        rules: Rules,
        seed: int,
        most_games: int,
        precision: float | None,
    ) -> None:
        self.rules, self.seed, self.most_games, self.precision = rules, seed, most_games, precision
        self.base = Tally(trials[0])
        self.rivals = [Rival(trial) for trial in trials[1:]]
        self.seconds = 0.0
        """Wall time from the start of the first game."""

    def next_round(self) -> Round:
        trials = tuple(tally.trial for tally in self.tallies)
        return Round(trials, range(self.games + 1, self.most_games + 1))

    def add(self, results: tuple[GameResult, ...]) -> None:
        self.base.add(results[0])
        for rival, result in zip(self.rivals, results[1:], strict=True):
            rival.add_pair(results[0], result)

    @property
    def games(self) -> int:
        """In each trial."""
        return self.base.games

    @property
    def played(self) -> int:
        """Those that count towards `most_games`."""
        return self.games

    @property
    def tallies(self) -> list[Tally]:
        return [self.base, *self.rivals]

    @property
    def margin(self) -> float:
        """In points: that of the least certain win rate, or with rivals, difference in one."""
        differences = [rival.difference(seat) for rival in self.rivals for seat in SEATS]
        return 100 * max(each.margin for each in differences or map(self.base.share, SEATS))

    @property
    def precise(self) -> bool:
        if self.precision is None or self.games < FEWEST_FOR_PRECISION:
            return False
        return self.margin <= self.precision

    @property
    def stopped_by(self) -> Stop:
        if self.precise:
            return "precision"
        return "games" if self.games == self.most_games else "interrupted"

    @property
    def is_over(self) -> bool:
        """Whether it wants no more games. Until then, it would stop only by being interrupted."""
        return self.stopped_by != "interrupted"

    @property
    def expected_games(self) -> int:
        """How many the run will take, which under a precision is a guess."""
        if self.precision is None:
            return self.most_games
        needed = (self.games + 4) * (self.margin / self.precision) ** 2
        return min(max(round(needed), FEWEST_FOR_PRECISION, self.games), self.most_games)
