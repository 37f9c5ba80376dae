"""One decision of the search bot: weigh each gamble, and take them best first."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from enfilade.bots.search import dashes, lines
from enfilade.bots.search.guesses import Belief
from enfilade.bots.search.judgement import Judge
from enfilade.bots.search.lookahead import Forecast, Lookahead
from enfilade.bots.tactics import aims, chances, gunnery
from enfilade.bots.tactics.advance import Advance
from enfilade.bots.tactics.assaults import charges, openings
from enfilade.bots.tactics.drill import Bound
from enfilade.bots.tactics.trek import Step
from enfilade.bots.tactics.ways import Ways
from enfilade.game import OTHER, Action, Unit, View, imagine, why_not
from enfilade.game import actions as do
from enfilade.game.advice import options
from enfilade.game.rules import recovery
from enfilade.game.rules.missions import why_no_mission
from enfilade.game.rules.sight import sees

_CHARGE = 18
"""Stand widths that it will think of going for a charge."""
_WORTH_A_THOUGHT = 0.45
_CHARGES, _BARRAGES = 3, 4
_SMOKE_ABOVE = 0.25
"""The risk of a dash at which it lays smoke first."""
_STALLED = 6
_AN_INITIATIVE = 0.065
_CLEARED = 0.3


class Decision:
    """Looks at about `budget` positions. It finishes the action that it is weighing, and stops."""

    def __init__(
        self, view: View, advance: Advance, guess: list[Unit], hidden: Sequence[Belief], budget: int
    ) -> None:
        self._view, self._advance, self._budget = view, advance, budget
        self._guess, self._hidden = guess, hidden
        battle = view.battle
        if aims.waits(battle, view.seat):
            field = battle.once(Ways, OTHER[view.seat], False).towards(advance.goal)
        else:
            field = advance.field_on_foot
        self.judge = Judge(view, field.far)
        self._known = Lookahead(imagine(view), self.judge)

    def choices(self) -> Iterator[Action]:
        view, advance = self._view, self._advance
        bounds = self._dashes()
        best = max(bounds, key=lambda each: each[0].gain, default=None)
        for unit in view.own.values():
            if unit.missions and advance.foes.seen >> unit.spot.near & 1:
                yield from self._missions(unit, best)
        gambles: list[tuple[Forecast, Bound | Step | Action]] = [*bounds, *self._gambles()]
        for prospect in gunnery.prospects(view, advance.foes):
            gambles += lines.sidesteps(view, advance, prospect)
        if stalled := [each for each in bounds if advance.waited(each[1].units[0]) >= _STALLED]:
            # Time is worth something too, so the least bad dash beats a long shot.
            _, bound = max(stalled, key=lambda each: each[0].gain)
            gambles.append((Forecast(_AN_INITIATIVE, 1), bound))
        for forecast, gamble in sorted(gambles, key=lambda each: -each[0].priority):
            if isinstance(gamble, Bound):
                # However poor the dash, a side that must advance gains nothing by passing.
                yield from advance.dash(view, gamble)
            elif forecast.gain > 0:
                yield advance.order(gamble) if isinstance(gamble, Step) else gamble

    @cached_property
    def _shots(self) -> list[do.Fire]:
        """Each platoon's legal shot, likeliest first."""
        view = self._view
        found = [
            gunnery.best_shot(view, each) for each in gunnery.prospects(view, self._advance.foes)
        ]
        found.sort(key=lambda each: -each[0])
        return [shot for _, shot in found if shot and not why_not(view, shot)]

    def _dashes(self) -> list[tuple[Forecast, Bound]]:
        view, advance, now = self._view, self._advance, self._known.now
        return [
            (forecast, bound)
            for bound in (advance.held_up() if advance.haste else ())
            if (forecast := dashes.forecast(view, advance, bound, self._hidden, self.judge, now))
        ]

    def _missions(self, caller: Unit, dash: tuple[Forecast, Bound] | None) -> Iterator[Action]:
        """Smoke for the best dash if it needs any, and else the best barrage."""
        view, advance = self._view, self._advance
        if why_no_mission(view, caller):
            return
        if dash and dash[0].risk > _SMOKE_ABOVE and dash[0].gain > 0 and len(dash[1].units) > 1:
            watchers = advance.danger(view).watchers(dash[1].start, dash[1].end)
            for enemy in sorted(watchers, key=lambda unit: not unit.piece.kind.crew_served):
                if sees(view, caller.spot, enemy.spot):
                    yield options.smoke_before(view, caller, enemy, dash[1].units[0])
        barrages = list(gunnery.barrages(view, advance.foes, caller))[:_BARRAGES]
        if len(barrages) > 1 and self.judge.positions < self._budget:
            # A barrage does most where the platoons can finish what it starts.
            shots = {shot.target: shot for shot in reversed(self._shots)}
            best = self._shots[0] if self._shots else None
            barrages.sort(
                key=lambda b: -self._known.forecast(b, shots.get(b.target, best)).priority
            )
        yield from barrages

    def _gambles(self) -> Iterator[tuple[Forecast, Action]]:
        view, advance = self._view, self._advance
        for unit in view.own.values() if advance.haste and view.sections else ():
            for section in recovery.touched(view, unit) if unit.piece.kind.engineer else ():
                chance = view.battle.once(chances.of_clearing)
                clear = do.Clear(unit.piece.id, section.middle)
                yield Forecast(chance * _CLEARED, 1 - chance), clear
        for lookahead, action in self._to_weigh():
            if self.judge.positions >= self._budget:
                return
            then = action if isinstance(action, do.Fire) else None
            yield lookahead.forecast(action, then), action

    def _to_weigh(self) -> Iterator[tuple[Lookahead, Action]]:
        """Legal shots, then rallies, and then a few charges, which are dear to weigh."""
        view, advance = self._view, self._advance
        yield from ((self._known, shot) for shot in self._shots)
        for unit in sorted(view.own.values(), key=lambda unit: -unit.status):
            if unit.status:
                yield self._known, do.Rally(unit.piece.id)
        found = openings(view, advance, _CHARGE)
        guessed, weighed = None, 0
        for opening in sorted(found, key=lambda each: -each.safety * gunnery.worth(each.target)):
            legal = (
                each for each in charges(view, opening, _WORTH_A_THOUGHT) if not why_not(view, each)
            )
            if charge := next(legal, None):
                guessed = guessed or Lookahead(imagine(view, self._guess), self.judge)
                yield guessed, charge
                if (weighed := weighed + 1) == _CHARGES:
                    return
