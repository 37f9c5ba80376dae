"""The referee: who must decide, whether an action is legal, and what comes of it."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Self

from enfilade.chance import Dice
from enfilade.crossfire.initiative import Initiative
from enfilade.game import actions as do
from enfilade.game.actions import Action, well_formed
from enfilade.game.events import Ended, Event
from enfilade.game.position.battle import Battle
from enfilade.game.position.profiles import seat_named
from enfilade.game.position.ruling import Ruling
from enfilade.game.position.state import Force, State, View
from enfilade.game.position.views import view_of
from enfilade.game.rules import (
    charges,
    corrections,
    initiative,
    march,
    missions,
    moves,
    objective,
    promotion,
    reaction,
    recovery,
    settling,
    setup,
    shooting,
    transport,
    victory,
    works,
    zones,
)
from enfilade.inputs.errors import IllegalActionError, forbid
from enfilade.rulesets import Rules, load_rules
from enfilade.scenario import rules_for
from enfilade.scenario.model import SEATS, Scenario, Seat

RULES_VERSION = 6
"""Goes up whenever the same choices and dice would give a different game."""

Judge = Callable[[View, Any], str | None]
Perform = Callable[[Ruling, View, Any], Initiative]
"""Carries out a legal action, and says whether the side with the initiative keeps it."""
Phase = dict[type, tuple[Judge, Perform]]


def _always(view: View, action: Action) -> None:
    return None


_ANY_TIME: Phase = {
    do.Concede: (_always, victory.concede),
    do.SetSight: (corrections.why_not_set_line, corrections.set_sight),
    do.SetCover: (corrections.why_not_set_line, corrections.set_cover),
    do.Shift: (corrections.why_not_shift, corrections.shift),
    do.SetStatus: (corrections.why_not_set_status, corrections.set_status),
}
_SETTING_UP: Phase = _ANY_TIME | {
    do.ChooseObjective: (objective.why_not_choose, objective.choose),
    do.ThrowForZones: (zones.why_not_throw, zones.throw_for_zones),
    do.SetUp: (setup.why_not_set_up, setup.set_up),
}
_REACTING: Phase = _ANY_TIME | {
    do.React: (reaction.why_not_react, reaction.react),
    do.HoldFire: (_always, reaction.hold_fire),
}
_PHASING: Phase = _ANY_TIME | {
    do.Move: (moves.why_not_move, march.move),
    do.GroupMove: (moves.why_not_group_move, march.group_move),
    do.Pivot: (moves.why_not_pivot, march.pivot),
    do.Hug: (recovery.why_not_hug, recovery.hug),
    do.Rise: (moves.why_not_rise, march.rise),
    do.Assault: (charges.why_not_assault, march.assault),
    do.Fire: (shooting.why_not_fire, shooting.shoot),
    do.Recon: (shooting.why_not_recon, shooting.reconnoitre),
    do.Barrage: (missions.why_not_barrage, missions.barrage),
    do.Smoke: (missions.why_not_smoke, missions.lay_smoke),
    do.Rally: (recovery.why_not_rally, recovery.recover),
    do.Clear: (recovery.why_not_clear, recovery.clear),
    do.Board: (transport.why_not_board, transport.board),
    do.Dismount: (transport.why_not_dismount, transport.dismount),
    do.Arrive: (transport.why_not_arrive, transport.arrive),
    do.Promote: (promotion.why_not_promote, promotion.promote),
    do.Leave: (transport.why_not_leave, transport.leave),
    do.Pass: (_always, initiative.pass_initiative),
}
_RULES = _SETTING_UP | _REACTING | _PHASING


def why_not(view: View, action: Action) -> str | None:
    """The rule that forbids an action, or nothing if it is legal.

    This is the authority, and it reads only the view, so no refusal can betray a secret.
    """
    if view.deciding != view.seat:
        if view.ended:
            return "the game is over."
        if type(action) not in _ANY_TIME:
            return f"it is the {view.deciding}'s decision."
    allowed = _REACTING if view.reaction else _PHASING if view.initiative else _SETTING_UP
    if rule := allowed.get(type(action)):
        return rule[0](view, action)
    if view.reaction:
        return "an enemy is moving, so you may only fire at it or hold your fire."
    if not view.initiative:
        return "the game has not begun. Set up first."
    return "you have already set up." if type(action) in _SETTING_UP else "no enemy is moving."


def check_legal(view: View, action: Action) -> None:
    """Refuse an illegal action, with the rule that forbids it."""
    forbid(why_not(view, action))


class Applied(NamedTuple):
    before: State
    seat: Seat
    action: Action
    events: list[Event]


class Game:
    """One game, from set-up to its end. It does no I/O, and owns no dice.

    With `discreet`, every move pauses for an enemy who has hidden stands, even if he has nothing
    to choose, so that the pause says nothing. Bots can't feel a pause, and play faster without.
    """

    __slots__ = ("_view", "battle", "scenario", "state")

    def __init__(self, battle: Battle, scenario: Scenario, state: State) -> None:
        self.battle, self.scenario, self.state = battle, scenario, state
        self._view: View | None = None

    @classmethod
    def start(cls, scenario: Scenario, rules: Rules | None = None, discreet: bool = True) -> Self:
        """A game about to be set up, with the scenario's special rules on top of `rules`.

        To play many, start one and `copy` it.
        """
        battle = Battle(scenario, rules_for(scenario, rules or load_rules()).settings)
        return cls.opening(battle, scenario, discreet)

    @classmethod
    def opening(cls, battle: Battle, scenario: Scenario, discreet: bool) -> Self:
        forces = {
            seat: Force(
                {}, {}, tuple(p.id for p in battle.roster[seat] if p.platoon.is_reinforcement)
            )
            for seat in SEATS
        }
        return cls(battle, scenario, State(forces, scenario.sets_up_first, discreet))

    def copy(self) -> Self:
        return type(self)(self.battle, self.scenario, self.state.copy())

    @property
    def deciding(self) -> Seat | None:
        """The side that must decide next, or nothing once the game is over."""
        return self.state.deciding

    @property
    def ended(self) -> Ended | None:
        return self.state.ended

    def view(self, seat: Seat) -> View:
        """What a side knows now. Later actions don't change it."""
        view = self._view
        if view is None or view.seat != seat:
            seat = seat if seat in SEATS else seat_named(seat)
            battle = self.battle.at(self.state.minutes)
            view = self._view = view_of(battle, self.scenario, self.state, seat)
        return view

    def apply(self, action: Action, dice: Dice, seat: Seat | None = None) -> list[Event]:
        """Carry out the deciding side's action, or refuse it and change nothing.

        Give `seat` when the action comes from a player, who may be out of turn. The events
        include secret ones: see `only`.
        """
        return self.attempt(action, dice, seat).events

    def attempt(self, action: Action, dice: Dice, seat: Seat | None = None) -> Applied:
        """`apply`, giving all that a history needs."""
        view = self.view(seat or self.deciding or self.state.phasing)
        check_legal(view, action := well_formed(action))
        before = self.state.copy()
        try:
            return Applied(before, view.seat, action, self.carry_out(view, action, dice))
        except BaseException:  # Such as real dice that run out in the middle of a move.
            self.go_back_to(before)
            raise

    def go_back_to(self, state: State) -> None:
        self.state, self._view = state, None

    def apply_first(self, view: View, choices: Iterable[Action], dice: Dice) -> list[Event]:
        """Carry out the first legal one of a bot's choices, which saves judging it twice."""
        if view is not self._view:
            raise IllegalActionError("the game has moved on since this view was taken.")
        for action in choices:
            if not why_not(view, action):
                return self.carry_out(view, action, dice)
        raise IllegalActionError("none of these choices is legal.")

    def carry_out(
        self, view: View, action: Action, dice: Dice, stepwise: bool = False
    ) -> list[Event]:
        """Carry out an action that `why_not` has allowed, from a view of this very position.

        A `stepwise` move waits whenever something has happened, and `step` takes it further.
        """
        state, ruling = self.state, self._ruling(dice, stepwise)
        acting = not state.reaction and view.seat == state.phasing
        if state.hurrying and acting and not isinstance(action, do.Correction):
            initiative.halt_the_hurrying(ruling, but=_movers(action))
            view = ruling.view(view.seat)
        return self._rule_on(ruling, _RULES[type(action)][1], view, action)

    def step(self, dice: Dice) -> list[Event]:
        """Go on with a stepwise move that is waiting, and not for the enemy."""
        return self._rule_on(self._ruling(dice, stepwise=True), march.go_on, self.state.march)

    def _ruling(self, dice: Dice, stepwise: bool) -> Ruling:
        battle = self.battle.at(self.state.minutes)
        self._view, ruling = None, Ruling(battle, self.scenario, self.state, dice)
        ruling.stepwise = stepwise
        return ruling

    def _rule_on(
        self, ruling: Ruling, perform: Callable[..., Initiative], *facts: object
    ) -> list[Event]:
        state = self.state
        lost, left = state.lost, state.left
        outcome = perform(ruling, *facts)
        if state.shifted and not state.march:
            settling.settle_shifted(ruling)
        if state.secret_works:
            works.uncover(ruling)
        if state.lost is not lost or state.left is not left:
            settling.settle_survivors(ruling)
            victory.judge_losses(ruling)
        if not (outcome.kept or state.ended):
            initiative.hand_over(ruling, outcome.why)
        return ruling.events


def _movers(action: Action) -> tuple[int, ...]:
    """The stands that an action moves across the table."""
    match action:
        case do.Move(stand_id) | do.Board(stand_id):
            return (stand_id,)
        case do.GroupMove(group):
            return tuple(move.stand for move in group)
        case do.Assault(stand_ids):
            return stand_ids
    return ()
