"""What the umpire enters: the enemy's doings, and the end of the turn."""

from enfilade.battlefront.ditches import Gap
from enfilade.breach.actor import Actor
from enfilade.breach.state import Change, Did, Notice, State, Status, Unit
from enfilade.breach.worksite import Worksite
from enfilade.inputs.errors import IllegalActionError


def knock_out(actor: Actor, inch: int | None) -> Change:
    actor.check_status(Status.READY, Status.BOGGED, Status.EMPLACED)
    state, unit, belt = actor.state, actor.unit, actor.site.belt
    if inch is not None:
        if not actor.profile.is_vehicle or unit.status is Status.EMPLACED:
            raise actor.refuse("leaves no wreck that you can place. Leave out the inch")
        _check_blocks(actor.site, inch)
    if unit.status is Status.EMPLACED and (inch := belt.ditch_beside(unit.at)):
        lane = state.lane(unit.lane)
        state = state.with_lane(unit.lane, lane.with_gap(inch, Gap(lane.gap(inch).dug)))
    elif inch is None and belt.among_mines(unit.at):
        inch = unit.at
    return actor.lose(state, inch, Notice("setback", f"{actor.name} is knocked out by the enemy."))


def halt(actor: Actor) -> Change:
    actor.check_status(Status.READY, Status.BOGGED)
    actor.check_can_act(actor.unit.status)
    halted = Notice("setback", f"{actor.name} is halted for the rest of this turn.")
    return Change(actor.spend(Did.HALTED), (halted,))


def lose_action(actor: Actor) -> Change:
    actor.check_status(Status.READY, Status.BOGGED)
    actor.check_can_act(actor.unit.status)
    state = actor.state.changed(actor.unit_id, lost=actor.unit.lost + 1)
    left = state.units[actor.unit_id].actions_left
    return Change(
        state, (Notice("setback", f"{actor.name} loses an action, and has {left} left."),)
    )


def wreck(site: Worksite, state: State, lane: int, inch: int) -> Change:
    _check_blocks(site, inch)
    if inch in state.lane(lane).wrecks:
        raise IllegalActionError(f"a wreck already blocks inch {inch} of lane {lane}.")
    blocked = Notice("wreck", f"A wreck blocks inch {inch} of lane {lane}.")
    return Change(site.with_wreck(state, lane, inch), (blocked,))


def end_turn(state: State) -> Change:
    units = tuple(map(refreshed, state.units))
    return Change(State(units, state.lanes), (Notice("turn", "The turn ends."),))


def refreshed(unit: Unit) -> Unit:
    # A flail that bogged while clearing counts as clearing for as long as it is stuck.
    clearing = unit.flailed or (unit.flailed_last_turn and unit.status is Status.BOGGED)
    return Unit(unit.at, unit.lane, unit.status, unit.loaded, flailed_last_turn=clearing)


def _check_blocks(site: Worksite, inch: int) -> None:
    if not 1 <= inch <= site.belt.depth:
        raise IllegalActionError(f"there is no inch {inch}. They run from 1 to {site.belt.depth}.")
    if not site.wreck_blocks(inch):
        raise IllegalActionError(f"a wreck at inch {inch} would block nothing, so it is not kept.")
