"""One decision of the search bot: weigh each gamble against the moves, and take them best first."""

from collections.abc import Iterator
from functools import cache, cached_property

from msgspec.structs import replace

from enfilade.bots.search.acting import gambles
from enfilade.bots.search.acting.evaluation import Evaluator
from enfilade.bots.search.acting.lookahead import Lookahead, Valuation
from enfilade.bots.search.acting.moving import PlannedMove
from enfilade.bots.search.knowing.survey import Survey
from enfilade.bots.search.knowing.weights import mission_strength, worth_of
from enfilade.bots.search.planning.orders import Orders
from enfilade.bots.tactics import chances
from enfilade.bots.tactics.common_actions import clearances
from enfilade.bots.tactics.overwatch import silenced_in
from enfilade.bots.tactics.risks import in_a_group
from enfilade.game import Action, Stand, View, imagine
from enfilade.game import actions as do

_MOST_SHOTS, _MOST_BARRAGES, _MOST_CHARGES = 3, 3, 2  # That it looks ahead at.
_LEAST_BARRAGE_GAIN = 0.08  # While missions are scarce.
_TARGETS_PER_INITIATIVE = 0.5  # That an observer expects.
_LEAST_SMOKE_GAIN, _HARM_PER_LOG_RISK = 0.4, 0.8
_RISK_FOR_SMOKE, _PRIORITY_FOR_SMOKE = 0.2, 0.5  # A move must have more of both to get any,
_WIN_CHANCE_FOR_SMOKE = 0.8  # and a charge a better chance in the close combat.
_FINDING_WORTH, _CLEARING_WORTH = 0.27, 0.6  # A hidden squad, and a section of mines or wire.
_RAID_PRIORITY = 1.0  # The least for a charge that its orders call for,
_LEAST_RAID_GAIN = -0.15  # unless looking ahead shows less gain than this.


class Chooser:
    """Looks at about `budget` positions. It finishes the action that it is weighing, and stops."""

    def __init__(
        self, view: View, survey: Survey, orders: Orders, guess: list[Stand], budget: int
    ) -> None:
        self._view, self._survey, self._orders = view, survey, orders
        self._guess, self._budget, self._weights = guess, budget, survey.weights
        self.evaluator = Evaluator(view, survey.mission, survey.weights)
        self._forecast = cache(Lookahead(imagine(view), self.evaluator).forecast)

    def missions(self, moves: list[PlannedMove]) -> Iterator[Action]:
        """These cannot lose the initiative, so they come before any gamble."""
        for caller in gambles.callers(self._view):
            yield from self._smoke(caller, moves)
            yield from self._barrage(caller)

    def gambles(self, moves: list[PlannedMove]) -> list[Action]:
        """All that is worth its risk, in the order that gains most before one fails."""
        ranked = [(move.priority, move.action) for move in moves]
        ranked += [*self._by_the_odds(), *self._by_looking_ahead()]
        ranked.sort(key=lambda each: -round(each[0], 6))
        return [action for priority, action in ranked if priority > 0]

    @cached_property
    def _shots(self) -> list[do.Fire]:
        return gambles.shots(self._view)

    @cached_property
    def _charges(self) -> list[do.Assault]:
        found = gambles.charges(self._view, self._survey)
        return sorted(found, key=lambda charge: not self._is_ordered(charge))[:_MOST_CHARGES]

    def _is_ordered(self, charge: do.Assault) -> bool:
        order = self._orders[charge.stands[0]]
        return order.charges and order.target is not None and order.target.id == charge.target

    def _smoke(self, caller: Stand, moves: list[PlannedMove]) -> Iterator[Action]:
        """For the most pressing move under known fire, or the best charge."""
        view = self._view
        crossings = [
            ([step.stand for step in move.steps], view.battle.places.spots[move.steps[0].end])
            for move in sorted(moves, key=lambda move: -move.priority)
            if move.risk > _RISK_FOR_SMOKE and move.priority > _PRIORITY_FOR_SMOKE
            if move.steps and move.steps[0].known
        ][:1]
        for charge in self._charges[:1]:
            chargers, target = [view.own[each] for each in charge.stands], view.enemy[charge.target]
            winning = chances.of_charge(view, chargers, target)
            if winning > _WIN_CHANCE_FOR_SMOKE and not target.profile.staff:
                crossings.append((chargers, target.spot))
        least = _LEAST_SMOKE_GAIN * mission_strength(caller) * min(self._weights.own_squad, 1)
        for movers, end in crossings:
            found = self._survey.overwatch.best_screen(
                view, silenced_in(view), caller, movers[0], end
            )
            cost = _HARM_PER_LOG_RISK * self._weights.own_squad + self._weights.initiative
            if found and in_a_group([cost * found[0]] * len(movers)) > least:
                yield found[1]

    def _barrage(self, caller: Stand) -> Iterator[Action]:
        """It does most where a volley can finish what it starts. While missions are scarce, a poor
        target is not worth one.
        """
        shots = {shot.target: shot for shot in reversed(self._shots)}
        targets = gambles.barrage_targets(self._view, caller)
        targets.sort(key=lambda stand: -gambles.hit_worth(stand) * (2 if stand.id in shots else 1))
        scarcity = 1 - caller.missions / (_TARGETS_PER_INITIATIVE * self._weights.initiatives_left)
        best, most = None, _LEAST_BARRAGE_GAIN * mission_strength(caller) * scarcity
        # The evaluator counts a spent mission against the observer, whether or not he could use it.
        spent = worth_of(caller) - worth_of(replace(caller, missions=caller.missions - 1))
        most -= self._weights.own_squad * spent
        for tried, target in enumerate(targets[:_MOST_BARRAGES]):
            if tried and self.evaluator.positions >= self._budget:
                break
            barrage, shot = do.Barrage(caller.id, target.id), shots.get(target.id)
            gain = self._forecast(barrage, shot).gain - (self._forecast(shot).gain if shot else 0)
            if round(gain - most, 6) > 0:
                best, most = barrage, gain
        if best:
            yield best

    def _by_the_odds(self) -> Iterator[tuple[float, Action]]:
        """Gambles whose gain the evaluator cannot see: clearing obstacles, and recon by fire."""
        view = self._view
        for clear in clearances(view, view.own.values()) if self._weights.advancing else ():
            chance = chances.of_clearing(view, clear)
            yield Valuation(chance * _CLEARING_WORTH, 1 - chance).priority, clear
        for hiding, recon in gambles.recons(view, self._survey):
            chance = chances.of_recon(view, recon)
            yield Valuation(chance * _FINDING_WORTH * hiding**0.5, 1 - chance).priority, recon

    def _by_looking_ahead(self) -> Iterator[tuple[float, Action]]:
        """Shots, then rallies, and then charges, which take longest to weigh."""
        stands = sorted(self._view.own.values(), key=lambda stand: -stand.status)
        rallies = [do.Rally(stand.id) for stand in stands if stand.status]
        actions: list[Action] = [*self._shots[:_MOST_SHOTS], *rallies, *self._charges]
        for action in actions:
            if self.evaluator.positions >= self._budget:
                return
            yield self._priority(action), action

    def _priority(self, action: Action) -> float:
        if isinstance(action, do.Assault):
            forecast = Lookahead(imagine(self._view, self._guess), self.evaluator).forecast(action)
            goes_in = self._is_ordered(action) and forecast.gain > _LEAST_RAID_GAIN
            return max(forecast.priority, _RAID_PRIORITY * goes_in)
        if isinstance(action, do.Rally):
            forecast, order = self._forecast(action), self._orders[action.stand]
            to_move = order.spot is not self._view.own[action.stand].spot
            for_its_order = to_move * order.priority * min(2 * (1 - forecast.risk), 1)
            return self._weights.doctrine.rallying * forecast.priority + for_its_order
        return self._forecast(action, action).priority
