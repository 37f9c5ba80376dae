"""The referee: which actions are legal, and what each one does.

Every action is refused, if it is to be, before any die is thrown.
"""

from collections.abc import Callable, Iterator
from typing import Any

from enfilade.battlefront.rules import BattlefrontRules
from enfilade.breach import actions, clearing, ditchwork, interventions, movement
from enfilade.breach.actions import Action, Order
from enfilade.breach.actor import Actor
from enfilade.breach.plan import Plan
from enfilade.breach.state import Change, Notice, State, Status
from enfilade.breach.worksite import Worksite
from enfilade.chance import Dice, RandomDice
from enfilade.inputs.errors import IllegalActionError

_RULINGS: dict[type, Callable[[Dice, Actor, Any], Change]] = {
    actions.Move: lambda dice, actor, order: movement.move(dice, actor, order.to, rush=False),
    actions.Rush: lambda dice, actor, order: movement.move(dice, actor, order.to, rush=True),
    actions.Unbog: lambda dice, actor, _: movement.unbog(dice, actor),
    actions.Flail: lambda dice, actor, _: clearing.flail(dice, actor),
    actions.Clear: lambda dice, actor, _: clearing.clear_by_hand(dice, actor),
    actions.Hold: lambda _, actor, __: clearing.hold(actor),
    actions.Fire: lambda _, actor, order: clearing.defensive_fire(actor, order.arc),
    actions.Lay: lambda _, actor, __: ditchwork.lay(actor),
    actions.Dig: lambda dice, actor, _: ditchwork.dig(dice, actor),
    actions.Recover: lambda dice, actor, _: ditchwork.recover(dice, actor),
    actions.Shove: lambda _, actor, __: ditchwork.shove(actor),
    actions.KnockOut: lambda _, actor, entry: interventions.knock_out(actor, entry.at),
    actions.Halt: lambda _, actor, __: interventions.halt(actor),
    actions.LoseAction: lambda _, actor, __: interventions.lose_action(actor),
}
_WORK = (actions.Flail, actions.Clear, actions.Lay, actions.Dig, actions.Shove, actions.Recover)


class Referee:
    """Rules on one plan. It keeps no state of its own: begin with `start`."""

    def __init__(self, plan: Plan, rules: BattlefrontRules) -> None:
        self.site = Worksite(plan, rules)
        self.start = self.site.start

    def apply(self, dice: Dice, state: State, action: Action) -> Change:
        """What the action does. `IllegalActionError` gives the rule that forbids it."""
        site = self.site
        if isinstance(action, actions.EndTurn):
            return interventions.end_turn(state)
        lane = getattr(action, "lane", None)
        if lane is not None and lane not in site.lanes:
            raise IllegalActionError(f"there is no lane {lane}. The plan has {len(site.lanes)}.")
        if isinstance(action, actions.Wreck):
            return interventions.wreck(site, state, lane or 1, action.at)
        if isinstance(action, actions.Move) and not 0 <= action.to <= site.belt.depth:
            raise IllegalActionError(f"the belt runs only from 0 to {site.belt.depth}.")
        actor = Actor(site, state, site.id_of(action.unit), lane)
        return _RULINGS[type(action)](dice, actor, action)

    def announce(self, before: State, outcome: Change) -> tuple[Notice, ...]:
        """An action's events, and word of the belt's opening or closing."""
        opened = self.site.is_open(outcome.state)
        if opened == self.site.is_open(before):
            return outcome.events
        news = "A vehicle lane is open!" if opened else "The vehicle lane is closed again."
        return (*outcome.events, Notice("open", news))

    def refusal(self, state: State, action: Action) -> str | None:
        """The rule that forbids an action, if one does."""
        try:
            self.apply(RandomDice(0), state, action)
        except IllegalActionError as error:
            return str(error)
        return None

    def legal(self, state: State) -> list[Order]:
        """The orders that can be given now, with each move at its longest."""
        return [
            order
            for unit_id, unit in enumerate(state.units)
            if unit.actions_left
            for order in self._candidates(state, unit_id)
            if not self.refusal(state, order)
        ]

    def _candidates(self, state: State, unit_id: int) -> Iterator[Order]:
        site, unit = self.site, state.units[unit_id]
        name = site.names[unit_id]
        if unit.status is Status.BOGGED:
            yield actions.Unbog(name)
        offered = {unit.at}
        for lane in sorted(site.lanes, key=lambda each: each != unit.lane):
            given = None if lane == unit.lane else lane
            yield from (work(name, given) for work in _WORK)
            actor = Actor(site, state, unit_id, lane)
            for kind in (actions.Move, actions.Rush):
                end = movement.MoveAttempt(actor, site.belt.depth, rush=kind is actions.Rush).end
                if end not in offered:
                    offered.add(end)
                    yield kind(name, end, given)
        if (back := movement.MoveAttempt(Actor(site, state, unit_id), 0).end) != unit.at:
            yield actions.Move(name, back)
        if site.profiles[unit_id].kind.flail:
            yield actions.Hold(name)
