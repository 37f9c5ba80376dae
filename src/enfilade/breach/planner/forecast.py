"""What the planner expects of a breach."""

from msgspec import Struct

from enfilade.chance import Chance

Interval = tuple[float, float]


class Sample(Struct, frozen=True):
    """How far a simulated forecast may be out: 95% intervals."""

    trials: int
    opens: Interval
    mean_turns: Interval | None


class Forecast(Struct, frozen=True):
    """What the planner expects. Mean and percentile turns are given that a lane opens."""

    opens: Chance
    fails: Chance
    mean_turns: Chance | None
    by_turn: tuple[float, ...]
    """The chance that a lane is open by the end of turn 0, 1, 2... until it has all but settled."""
    losses: dict[str, Chance]
    """The mean number lost, for each kind of unit that can be."""
    reason: str | None = None
    """Why no lane can open."""
    sample: Sample | None = None

    def open_by(self, turn: int) -> float:
        return self.by_turn[min(turn, len(self.by_turn) - 1)]

    def turns_for(self, share: float) -> int | None:
        """The turn by which this share of the successful breaches are open."""
        enough = share * float(self.opens) * (1 - 1e-9)
        turns = (turn for turn, chance in enumerate(self.by_turn) if chance >= enough)
        return next(turns, None) if self.opens else None
