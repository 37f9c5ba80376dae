"""What the umpire enters: the enemy's doings, and the end of the turn."""

from enfilade.battlefront.ditches import Gap
from enfilade.breach.actor import Actor
from enfilade.breach.setup import Setup
from enfilade.breach.state import Did, Event, Outcome, Piece, State, Status
from enfilade.inputs.errors import IllegalActionError


def knock_out(actor: Actor, inch: int | None) -> Outcome:
    actor.check_status(Status.READY, Status.BOGGED, Status.EMPLACED)
    state, piece, belt = actor.state, actor.piece, actor.setup.belt
    if inch is not None:
        if not actor.unit.is_vehicle or piece.status is Status.EMPLACED:
            raise actor.refuse("leaves no wreck that you can place. Leave out the inch")
        _check_blocks(actor.setup, inch)
    if piece.status is Status.EMPLACED and (inch := belt.ditch_beside(piece.at)):
        lane = state.lane(piece.lane)
        state = state.with_lane(piece.lane, lane.with_gap(inch, Gap(lane.gap(inch).dug)))
    elif inch is None and belt.among_mines(piece.at):
        inch = piece.at
    return actor.lose(state, inch, Event("setback", f"{actor.name} is knocked out by the enemy."))


def halt(actor: Actor) -> Outcome:
    actor.check_status(Status.READY, Status.BOGGED)
    actor.check_can_act(actor.piece.status)
    halted = Event("setback", f"{actor.name} is halted for the rest of this turn.")
    return Outcome(actor.spend(Did.HALTED), (halted,))


def lose_action(actor: Actor) -> Outcome:
    actor.check_status(Status.READY, Status.BOGGED)
    actor.check_can_act(actor.piece.status)
    state = actor.state.changed(actor.number, lost=actor.piece.lost + 1)
    left = state.pieces[actor.number].actions_left
    return Outcome(
        state, (Event("setback", f"{actor.name} loses an action, and has {left} left."),)
    )


def wreck(setup: Setup, state: State, lane: int, inch: int) -> Outcome:
    _check_blocks(setup, inch)
    if inch in state.lane(lane).wrecks:
        raise IllegalActionError(f"a wreck already blocks inch {inch} of lane {lane}.")
    blocked = Event("wreck", f"A wreck blocks inch {inch} of lane {lane}.")
    return Outcome(setup.with_wreck(state, lane, inch), (blocked,))


def end_turn(state: State) -> Outcome:
    pieces = tuple(map(refreshed, state.pieces))
    return Outcome(State(pieces, state.lanes), (Event("turn", "The turn ends."),))


def refreshed(piece: Piece) -> Piece:
    # A flail that bogged while clearing counts as clearing for as long as it is stuck.
    clearing = piece.flailed or (piece.flailed_last_turn and piece.status is Status.BOGGED)
    return Piece(piece.at, piece.lane, piece.status, piece.loaded, flailed_last_turn=clearing)


def _check_blocks(setup: Setup, inch: int) -> None:
    if not 1 <= inch <= setup.belt.depth:
        raise IllegalActionError(f"there is no inch {inch}. They run from 1 to {setup.belt.depth}.")
    if not setup.wreck_blocks(inch):
        raise IllegalActionError(f"a wreck at inch {inch} would block nothing, so it is not kept.")
