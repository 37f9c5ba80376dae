"""The counts for one trial. They take the same room for a million games as for a thousand."""

from collections import Counter
from typing import TypeVar

from msgspec import Struct

from enfilade.chance import intervals
from enfilade.chance.intervals import Estimate
from enfilade.playtest.results import OUTCOMES, Flank, GameResult, Leg, Outcome
from enfilade.playtest.routes import as_attacker_sees
from enfilade.playtest.trials import Trial
from enfilade.scenario.model import SEATS, Seat
from enfilade.scenario.model.victory import Condition
from enfilade.table.geometry import Point

T = TypeVar("T")
_BANDS = 8
_LEGS_TO_A_BAND = 10
_RAREST_LEG = 0.02
_NEARLY_ALL = 0.95
_FEWEST_FOR_DOUBTS = 20


class UsedLeg(Struct, frozen=True):
    leg: Leg
    games: int
    won: Estimate
    """The attacker's share of the games in which it took this leg."""
    usual: float
    """The same, over all the legs that end about as far forward."""


class Tally:
    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.games = self.actions = 0
        self.outcomes: Counter[Outcome] = Counter()
        self.endings: Counter[tuple[Outcome, str]] = Counter()
        self.lengths: dict[Outcome, Counter[int]] = {each: Counter() for each in OUTCOMES}
        """Games by outcome, and then by initiatives."""
        self.minutes: Counter[int] = Counter()
        self.stands_lost: dict[Seat, Counter[int]] = {seat: Counter() for seat in SEATS}
        """Games by the number of stands that a side lost."""
        self.losses: Counter[tuple[Seat, str, str]] = Counter()
        """Stands by side, kind and cause."""
        self.lost_at: Counter[tuple[Seat, Point]] = Counter()
        """Stands by side and the point where they were lost."""
        self.lost_in: Counter[tuple[Seat, int | None]] = Counter()
        """Stands by side and the number of the feature where they were lost."""
        self.flanks: Counter[tuple[Flank | None, Outcome]] = Counter()
        self.legs: Counter[Leg] = Counter()
        """Games in which the attacker took each leg."""
        self.winning_legs: Counter[Leg] = Counter()
        self.idle: Counter[tuple[Seat, str]] = Counter()
        """Games in which each stand never acted."""
        self.unpursued: Counter[int] = Counter()
        self.shortest: dict[Outcome, GameResult] = {}
        self.longest: dict[Outcome, GameResult] = {}

    def add(self, result: GameResult) -> None:
        outcome = result.outcome
        self.games += 1
        self.actions += result.actions
        self.outcomes[outcome] += 1
        self.endings[outcome, result.how] += 1
        self.lengths[outcome][result.initiatives] += 1
        self.minutes[result.minutes] += 1
        for seat in SEATS:
            self.stands_lost[seat][result.lost_by(seat)] += 1
        for loss in result.losses:
            self.losses[loss.seat, loss.kind, loss.cause] += 1
            self.lost_at[loss.seat, loss.at] += 1
            self.lost_in[loss.seat, loss.feature] += 1
        self.flanks[result.flank, outcome] += 1
        self.legs.update(result.legs)
        self.idle.update(result.idle)
        self.unpursued.update(result.unpursued)
        if outcome == "attacker":
            self.winning_legs.update(result.legs)
        if result.initiatives < self.shortest.setdefault(outcome, result).initiatives:
            self.shortest[outcome] = result
        if result.initiatives > self.longest.setdefault(outcome, result).initiatives:
            self.longest[outcome] = result

    @property
    def initiatives(self) -> Counter[int]:
        """Games by their length in initiatives."""
        return sum(self.lengths.values(), Counter())

    def share(self, outcome: Outcome) -> Estimate:
        """Of all the games, unfinished ones included."""
        return intervals.share(self.outcomes[outcome], self.games)

    @property
    def lead(self) -> Estimate:
        """The attacker's share of the games that either side won."""
        won = self.outcomes["attacker"]
        return intervals.share(won, won + self.outcomes["defender"])

    def routes(self) -> list[UsedLeg]:
        """The busiest few legs at each stage of the advance, busiest first.

        Any leg near the objective goes with winning, since only a strong attack gets that far.
        So each is judged beside the legs that end about as far forward.
        """
        scenario = self.trial.scenario
        bands = {leg: int(_BANDS * as_attacker_sees(leg[1], scenario)[1]) for leg in self.legs}
        taken: Counter[int] = Counter()
        won: Counter[int] = Counter()
        for leg, band in bands.items():
            taken[band] += self.legs[leg]
            won[band] += self.winning_legs[leg]
        listed: Counter[int] = Counter()
        routes = []
        for leg, games in self.legs.most_common():
            listed[band := bands[leg]] += 1
            if listed[band] <= _LEGS_TO_A_BAND and games >= _RAREST_LEG * self.games:
                share = intervals.share(self.winning_legs[leg], games)
                routes.append(UsedLeg(leg, games, share, won[band] / taken[band]))
        return routes

    def idlers(self, seat: Seat) -> list[str]:
        """The stands that hardly ever act."""
        return [name for side, name in self._nearly_always(self.idle) if side == seat]

    def neglected(self) -> list[tuple[Seat, Condition]]:
        """The conditions of victory on which their side hardly ever makes a start."""
        conditions = self.trial.scenario.victory.conditions
        return [conditions[place] for place in self._nearly_always(self.unpursued)]

    def _nearly_always(self, counts: Counter[T]) -> list[T]:
        least = _NEARLY_ALL * max(self.games, _FEWEST_FOR_DOUBTS)
        return [each for each, games in counts.items() if games >= least]

    def by_flank(self, flank: Flank | None) -> tuple[int, Estimate]:
        """The games in which the main advance was here, and the attacker's share of them."""
        games = sum(self.flanks[flank, outcome] for outcome in OUTCOMES)
        return games, intervals.share(self.flanks[flank, "attacker"], games)


class Rival(Tally):
    """A changed trial, with each game set against the unchanged one that had the same seed."""

    def __init__(self, trial: Trial) -> None:
        super().__init__(trial)
        self.pairs: Counter[tuple[Outcome, Outcome]] = Counter()
        """By outcome without the change, and with it."""
        self.unchanged = 0
        """Pairs in which the change made no difference at all."""
        self.first_turned: int | None = None
        """The number of the first game whose outcome it changed."""
        self.more_initiatives: Counter[int] = Counter()
        self.more_minutes: Counter[int] = Counter()
        self.more_lost: dict[Seat, Counter[int]] = {seat: Counter() for seat in SEATS}

    def add_pair(self, before: GameResult, after: GameResult) -> None:
        self.add(after)
        self.pairs[before.outcome, after.outcome] += 1
        self.unchanged += before == after
        if before.outcome != after.outcome:
            self.first_turned = self.first_turned or after.number
        self.more_initiatives[after.initiatives - before.initiatives] += 1
        self.more_minutes[after.minutes - before.minutes] += 1
        for seat in SEATS:
            self.more_lost[seat][after.lost_by(seat) - before.lost_by(seat)] += 1

    def difference(self, outcome: Outcome) -> Estimate:
        """The share of this outcome with the change, less its share without."""
        others = [each for each in OUTCOMES if each != outcome]
        gained = sum(self.pairs[other, outcome] for other in others)
        lost = sum(self.pairs[outcome, other] for other in others)
        return intervals.paired_difference(gained, lost, self.games)
