"""How long a breach takes, and at what cost: the referee's own turns, solved as a chain."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate, islice
from math import inf

from msgspec import Struct

from enfilade.battlefront.rules import BattlefrontRules
from enfilade.breach.actions import EndTurn
from enfilade.breach.means import Means
from enfilade.breach.orders import OrderOfWork
from enfilade.breach.plan import Plan
from enfilade.breach.referee import Referee
from enfilade.breach.state import Piece, State, Status
from enfilade.chance import Chain, Chance, Dice, RandomDice, chain_of, intervals, progress
from enfilade.chance.chain import TooLargeError

MOST_WORK = 40_000
"""Units' turns worked through, over every way that the dice can fall, before simulating instead."""
MOST_EXACT_WORK = 300_000
TRIALS, FEWEST_TRIALS = 2_000, 50
MOST_SIMULATED_WORK = 200_000
"""Long breaches stop short of `TRIALS` here, and show a wider interval for it."""
MOST_TURNS = 2_000
"""A simulated breach that is not open by now has failed, and no curve goes further."""
_CURVE_UNTIL = 1 - 1e-6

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
    positions: int = 0
    sample: Sample | None = None

    def open_by(self, turn: int) -> float:
        return self.by_turn[min(turn, len(self.by_turn) - 1)]

    def turns_for(self, share: float) -> int | None:
        """The turn by which this share of the successful breaches are open."""
        enough = share * float(self.opens) * (1 - 1e-9)
        turns = (turn for turn, chance in enumerate(self.by_turn) if chance >= enough)
        return next(turns, None) if self.opens else None


class Planner:
    """Gives the referee the orders of the order of work, a turn at a time."""

    def __init__(self, plan: Plan, rules: BattlefrontRules) -> None:
        self.referee = Referee(plan, rules)
        self._setup = self.referee.setup
        self.orders = OrderOfWork(self._setup)
        self._work, self._most_work = 0, inf
        alike: dict[tuple[str, int], list[int]] = {}
        for number, unit in enumerate(self._setup.units):
            alike.setdefault((str(unit), self.referee.start.pieces[number].lane), []).append(number)
        self._alike = list(alike.values())

    def turn(self, dice: Dice, state: State) -> State:
        state = dice.fold(self._go, state, self.orders.sequence(state))
        return self._tidied(self.referee.apply(dice, state, EndTurn()).state)

    def over(self, state: State) -> bool:
        """Whether, at the start of a turn, nobody has anything left to do."""
        return not any(self.orders.order(state, unit) for unit in self.orders.sequence(state))

    def forecast(self, exact: bool = False, by_turn: int = 0) -> Forecast:
        """Solve the breach, or simulate one too large. Its curve reaches `by_turn` at least."""
        self._work, self._most_work = 0, MOST_EXACT_WORK if exact else MOST_WORK
        try:
            chain = chain_of(self.turn, self.referee.start, self.over)
        except TooLargeError:
            if exact:
                raise
            chain = None
        finally:
            self._most_work = inf
        return self._solve(chain, exact, by_turn) if chain else self.simulate()

    def simulate(self, most_trials: int = TRIALS, seed: int = 0) -> Forecast:
        dice = RandomDice(seed)
        ends: Counter[State] = Counter()
        turns: list[int] = []
        trials = self._work = 0
        while trials < most_trials and (trials < FEWEST_TRIALS or self._work < MOST_SIMULATED_WORK):
            progress.report("Simulating", trials, most_trials)
            trials += 1
            state, turn = self.referee.start, 0
            while turn < MOST_TURNS and not self.over(state):
                state, turn = self.turn(dice, state), turn + 1
            dice.thrown.clear()
            ends[state] += 1
            if self._setup.is_open(state):
                turns.append(turn)
        opened = Counter(turns)
        by_turn = accumulate(opened[turn] for turn in range(max(turns, default=0) + 1))
        opens, mean = intervals.share(len(turns), trials), intervals.mean(opened)
        about_the_mean = (mean.low, mean.high) if len(turns) > 1 else None
        return Forecast(
            opens=opens.value,
            fails=(trials - len(turns)) / trials,
            mean_turns=mean.value if turns else None,
            by_turn=tuple(count / trials for count in by_turn),
            losses=self._losses((end, count / trials) for end, count in ends.items()),
            reason=None if turns else f"No lane opened in {trials:,} simulated breaches.",
            sample=Sample(trials, (opens.low, opens.high), about_the_mean),
        )

    def _go(self, dice: Dice, state: State, unit: int) -> State:
        self._work += 1
        # Checked here, because a single turn of many units can fall in millions of ways.
        if self._work > self._most_work:
            problem = "this plan is too large for fractions. Leave this out to simulate it."
            raise TooLargeError(problem, ("exact",))
        while order := self.orders.order(state, unit):
            state = self.referee.apply(dice, state, order).state
        return state

    def _tidied(self, state: State) -> State:
        """The state less whatever cannot matter to the rest of the work, so that more are equal."""
        needed, among_mines = set(self.orders.sequence(state)), self._setup.belt.among_mines
        pieces = list(state.pieces)
        for units in self._alike:
            tidy = []
            for unit in units:
                piece = pieces[unit]
                if unit in needed:
                    lane = piece.lane if among_mines(piece.at) else 1
                    piece = Piece(piece.at, lane, piece.status, piece.loaded)
                elif piece.status is not Status.OUT:
                    piece = Piece(loaded=piece.loaded)
                tidy.append(piece)
            # Of like units, the best placed comes first and so is given the work.
            tidy.sort(key=_placing)
            for unit, piece in zip(units, tidy, strict=True):
                pieces[unit] = piece
        return State(tuple(pieces), state.lanes)

    def _solve(self, chain: Chain[State], exact: bool, by_turn: int) -> Forecast:
        solution = chain.solve(exact or None)
        opened = set(filter(self._setup.is_open, solution.ends))
        opens = solution.chance(opened.__contains__)
        fails = solution.chance(lambda end: end not in opened) + solution.never
        curve, so_far = [], 0.0
        # Fractions grow with every turn, and a curve needs only a few figures.
        for ends in islice(chain.solve(exact=False).step_by_step(), MOST_TURNS + 1):
            so_far += sum(float(chance) for end, chance in ends.items() if end in opened)
            curve.append(min(so_far, float(opens)))
            if so_far >= _CURVE_UNTIL * opens and len(curve) > by_turn:
                break
        return Forecast(
            opens=opens if fails else type(opens)(1),  # Floats can add up to a hair over.
            fails=fails,
            mean_turns=solution.mean_steps(opened.__contains__),
            by_turn=tuple(curve),
            losses=self._losses(solution.ends.items()),
            reason=None if opens else self._why_not(),
            positions=len(chain.states),
        )

    def _losses(self, ends: Iterable[tuple[State, Chance]]) -> dict[str, Chance]:
        losses: dict[str, Chance] = {}
        for end, chance in ends:
            for unit, piece in zip(self._setup.units, end.pieces, strict=True):
                if piece.status is Status.OUT:
                    losses[str(unit)] = losses.get(str(unit), Fraction(0)) + chance
        return losses

    def _why_not(self) -> str:
        start = self.referee.start
        return Means(self._setup).lacking(start, self._setup.closed(start)) or (
            "Under these rules the units that could do the work never get to it, or never succeed."
        )


def _placing(piece: Piece) -> tuple[int, ...]:
    out, bogged = piece.status is Status.OUT, piece.status is Status.BOGGED
    return (out, not piece.loaded, -piece.at, bogged, piece.lane)
