"""The referee: which actions are legal, and what each one does.

Every action is refused, if it is to be, before any die is thrown.
"""

from collections.abc import Callable, Iterator
from typing import Any

from enfilade.battlefront.rules import BattlefrontRules
from enfilade.breach import actions, clearing, ditchwork, movement, umpire
from enfilade.breach.actions import Action, Order
from enfilade.breach.actor import Actor
from enfilade.breach.plan import Plan
from enfilade.breach.setup import Setup
from enfilade.breach.state import Event, Outcome, State, Status
from enfilade.chance import Dice, RandomDice
from enfilade.inputs.errors import IllegalActionError

_RULINGS: dict[type, Callable[[Dice, Actor, Any], Outcome]] = {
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
    actions.KnockOut: lambda _, actor, entry: umpire.knock_out(actor, entry.at),
    actions.Halt: lambda _, actor, __: umpire.halt(actor),
    actions.LoseAction: lambda _, actor, __: umpire.lose_action(actor),
}
_WORK = (actions.Flail, actions.Clear, actions.Lay, actions.Dig, actions.Shove, actions.Recover)


class Referee:
    """Rules on one plan. It keeps no state of its own: begin with `start`."""

    def __init__(self, plan: Plan, rules: BattlefrontRules) -> None:
        self.setup = Setup(plan, rules)
        self.start = self.setup.start

    def apply(self, dice: Dice, state: State, action: Action) -> Outcome:
        """What the action does. `IllegalActionError` gives the rule that forbids it."""
        setup = self.setup
        if isinstance(action, actions.EndTurn):
            return umpire.end_turn(state)
        lane = getattr(action, "lane", None)
        if lane is not None and lane not in setup.lanes:
            raise IllegalActionError(f"there is no lane {lane}. The plan has {len(setup.lanes)}.")
        if isinstance(action, actions.Wreck):
            return umpire.wreck(setup, state, lane or 1, action.at)
        if isinstance(action, actions.Move) and not 0 <= action.to <= setup.belt.depth:
            raise IllegalActionError(f"the belt runs only from 0 to {setup.belt.depth}.")
        actor = Actor(setup, state, setup.number(action.unit), lane)
        return _RULINGS[type(action)](dice, actor, action)

    def announce(self, before: State, outcome: Outcome) -> tuple[Event, ...]:
        """An action's events, and word of the belt's opening or closing."""
        opened = self.setup.is_open(outcome.state)
        if opened == self.setup.is_open(before):
            return outcome.events
        news = "A vehicle lane is open!" if opened else "The vehicle lane is closed again."
        return (*outcome.events, Event("open", news))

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
            for number, piece in enumerate(state.pieces)
            if piece.actions_left
            for order in self._candidates(state, number)
            if not self.refusal(state, order)
        ]

    def _candidates(self, state: State, number: int) -> Iterator[Order]:
        setup, piece = self.setup, state.pieces[number]
        name = setup.names[number]
        if piece.status is Status.BOGGED:
            yield actions.Unbog(name)
        offered = {piece.at}
        for lane in sorted(setup.lanes, key=lambda each: each != piece.lane):
            given = None if lane == piece.lane else lane
            yield from (work(name, given) for work in _WORK)
            actor = Actor(setup, state, number, lane)
            for kind, to in ((actions.Move, setup.belt.depth), (actions.Rush, setup.belt.depth)):
                end = movement.Route(actor, to, rush=kind is actions.Rush).end
                if end not in offered:
                    offered.add(end)
                    yield kind(name, end, given)
        if (back := movement.Route(Actor(setup, state, number), 0).end) != piece.at:
            yield actions.Move(name, back)
        if setup.units[number].kind.flail:
            yield actions.Hold(name)
