"""Clearing mines, by flail and by hand, and what flailing does to a tank's fire."""

from msgspec.structs import replace

from enfilade.battlefront import rolls
from enfilade.battlefront.rolls import Advance, Ground
from enfilade.breach.actor import Actor
from enfilade.breach.state import Change, Did, Notice, State, Status
from enfilade.chance import Dice


def flail(dice: Dice, actor: Actor) -> Change:
    if not actor.profile.kind.flail:
        raise actor.refuse("has no flail")
    actor.check_can_work()
    rules, belt = actor.site.rules, actor.site.belt
    path = [
        Ground(belt[inch].boggy, mined=True, modifiers=belt[inch].modifiers)
        for inch in _mines_ahead(actor, rules.flail.inches)
    ]
    advance = rolls.flail(dice, rules, path)
    return _cut_lane(actor, actor.spend(Did.TASK, flailed=True), advance)


def clear_by_hand(dice: Dice, actor: Actor) -> Change:
    if not actor.profile.on_foot:
        raise actor.refuse("cannot clear mines by hand: only troops can")
    actor.check_can_work()
    actor.check_whole_turn("clearing by hand, with no rapid advance,")
    [inch] = _mines_ahead(actor, 1)
    ground = Ground(actor.site.belt[inch].boggy, mined=True)
    advance = rolls.clear_by_hand(dice, actor.site.rules, actor.profile, ground)
    return _cut_lane(actor, actor.spend(Did.BY_HAND), advance)


def hold(actor: Actor) -> Change:
    actor.check_status(Status.READY, Status.BOGGED)
    unit = actor.unit
    if unit.flailed:
        raise actor.refuse("has already tried to clear mines this turn")
    if unit.flailed_last_turn and unit.status is Status.BOGGED:
        raise actor.refuse("bogged down while clearing mines, so it still counts as clearing")
    actor.check_can_act(unit.status)
    actor.check_not_recovering()
    held = Notice("note", f"{actor.name} holds, and may fight as normal.")
    return Change(actor.spend(Did.HELD, flailed_last_turn=False), (held,))


def defensive_fire(actor: Actor, arc: str) -> Change:
    actor.check_status(Status.READY, Status.BOGGED)
    actor.check_not_recovering()
    if arc == "front" and (actor.unit.flailed or actor.unit.flailed_last_turn):
        raise actor.refuse("was clearing mines, so it has defensive fire only in its rear arc")
    usual = ", with the usual modifier" if arc == "rear" else ""
    return Change(actor.state, (Notice("note", f"{actor.name} may fire to its {arc}{usual}."),))


def _mines_ahead(actor: Actor, most: int) -> list[int]:
    """The inches that one action can work on, of which there must be one at least."""
    at = actor.unit.at
    if obstacle := _cannot_clear(actor, at + 1):
        raise actor.refuse(obstacle)
    inches = [at + 1]
    while len(inches) < most and not _cannot_clear(actor, inches[-1] + 1):
        inches.append(inches[-1] + 1)
    return inches


def _cannot_clear(actor: Actor, inch: int) -> str | None:
    site, lane = actor.site, actor.state.lane(actor.lane)
    if inch > site.belt.depth or not site.belt[inch].mined or site.passable(lane, inch):
        return "has no live mines just ahead. Move up to them first"
    if inch in lane.wrecks and not site.rules.wrecks.swing_round:
        return f"cannot go round the wreck at {actor.place(inch)}. Use a dozer, or another lane"
    if other := actor.in_the_way(inch):
        return f"cannot pass {other}, as a cleared lane is single file"
    return None


def _cut_lane(actor: Actor, state: State, advance: Advance) -> Change:
    """Move the unit up over the inches that it cleared, and make them safe."""
    start, lane = actor.unit.at, state.lane(actor.lane)
    end = start + advance.inches
    events = []
    if done := set(range(start + 1, end + 1)):
        after = replace(
            lane,
            cleared=lane.cleared | done,
            trodden=lane.trodden - done,
            wrecks=lane.wrecks - done,
        )
        state = state.with_lane(actor.lane, after).changed(actor.unit_id, at=end)
        how = "swings round the wreck and clears" if lane.wrecks & done else "clears"
        events.append(Notice("cleared", f"{actor.name} {how} the mines up to {actor.place(end)}."))
    return actor.suffer(state, advance, end + 1, *events)
