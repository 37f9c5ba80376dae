"""Work on ditches and defiles: emplacing, digging, recovering an ARK and shoving wrecks."""

from msgspec.structs import replace

from enfilade.battlefront import rolls
from enfilade.battlefront.ditches import Gap, Method, digs_as, widened
from enfilade.battlefront.rules import ACTIONS_A_TURN
from enfilade.battlefront.units import EQUIPMENT_NAMES
from enfilade.breach.actor import Actor
from enfilade.breach.state import Change, Did, Notice, Status
from enfilade.chance import Dice
from enfilade.inputs.words import either, inches_text

_METHOD_NAMES: dict[Method, str] = {
    "fascine": "a fascine",
    "sbg": "an SBG",
    "ark": "an ARK",
    "dozer": "a dozer",
    "engineers": "engineers",
}


def lay(actor: Actor) -> Change:
    equipment = actor.profile.kind.carries
    if equipment is None:
        raise actor.refuse("carries no fascine or bridge")
    actor.check_can_work()
    name = EQUIPMENT_NAMES[equipment]
    if not actor.unit.loaded:
        raise actor.refuse(f"has used its {name}, which cannot be used again")
    inch, gap = _place_of_work(actor, equipment)
    status = Status.EMPLACED if equipment == "ark" else Status.READY
    state = actor.spend(Did.TASK, loaded=False, status=status)
    lane = state.lane(actor.lane).with_gap(inch, replace(gap, span=equipment))
    laid = Notice("breach", f"{actor.name} emplaces its {name} at {actor.place(inch)}.")
    return Change(state.with_lane(actor.lane, lane), (laid,))


def dig(dice: Dice, actor: Actor) -> Change:
    method = digs_as(actor.profile)
    if method is None:
        raise actor.refuse("cannot knock down a ditch's sides: only dozers and engineers can")
    actor.check_can_work()
    inch, gap = _place_of_work(actor, method)
    rules = actor.site.rules
    widths = rules.breaches.troop_widths
    if gap.dug >= widths:
        raise actor.refuse(f"has nothing to dig: the sides are down at {actor.place(inch)}")
    actor.check_whole_turn("digging")
    if not room_to_dig(actor, inch):
        raise actor.refuse(f"has no room: others are digging the rest of the {widths} troop widths")
    if not rolls.dig(dice, rules):
        failed = Notice("setback", f"{actor.name} makes no progress.")
        return Change(actor.spend(Did.DUG_IN_VAIN), (failed,))
    gap = widened(rules.breaches, gap, actor.profile)
    width = "for vehicles" if gap.dug >= widths else f"for troops ({gap.dug} of {widths} widths)"
    dug = Notice("breach", f"{actor.name} knocks down the sides at {actor.place(inch)}, {width}.")
    lane = actor.state.lane(actor.lane).with_gap(inch, gap)
    return Change(actor.spend(Did.DUG).with_lane(actor.lane, lane), (dug,))


def room_to_dig(actor: Actor, inch: int) -> bool:
    """Troops dig side by side, one to each width, and those who fail keep their place all turn."""
    if not actor.profile.on_foot:
        return True
    site = actor.site
    crowd = sum(
        unit.did is Did.DUG_IN_VAIN
        and profile.on_foot
        and (unit.lane, site.belt.ditch_beside(unit.at)) == (actor.lane, inch)
        for profile, unit in zip(site.profiles, actor.state.units, strict=True)
    )
    return actor.state.lane(actor.lane).gap(inch).dug + crowd < site.rules.breaches.troop_widths


def recover(dice: Dice, actor: Actor) -> Change:
    if not actor.profile.kind.recovers:
        raise actor.refuse("cannot recover an ARK: only an AVRE, a dozer or another ARK can")
    actor.check_can_act()
    if actor.unit.did is Did.TASK:
        raise actor.refuse("has done another task this turn, and a recovery vehicle may only move")
    ark, inch = _ark_in_reach(actor)
    lane = actor.state.lane(actor.lane)
    if inch in lane.wrecks:
        raise actor.refuse("cannot recover an ARK with a wreck on it")
    state, name = actor.spend(Did.RECOVERY), actor.site.names[ark]
    if not rolls.pull_free(dice, actor.site.rules):
        return Change(state, (Notice("setback", f"{actor.name} fails to recover {name}."),))
    state = state.changed(ark, status=Status.READY, loaded=True, spent=ACTIONS_A_TURN)
    state = state.with_lane(actor.lane, lane.with_gap(inch, Gap(lane.gap(inch).dug)))
    text = f"{actor.name} recovers {name}, and the ditch at {actor.place(inch)} is as it was."
    return Change(state, (Notice("breach", text),))


def shove(actor: Actor) -> Change:
    if not actor.profile.kind.dozer:
        raise actor.refuse("cannot shove a wreck: only a dozer can")
    actor.check_can_work()
    lane = actor.state.lane(actor.lane)
    for inch in actor.site.belt.beside(actor.unit.at):
        if inch in lane.wrecks:
            after = replace(lane, wrecks=lane.wrecks - {inch})
            shoved = Notice("wreck", f"{actor.name} shoves the wreck out of {actor.place(inch)}.")
            return Change(actor.spend(Did.TASK).with_lane(actor.lane, after), (shoved,))
    raise actor.refuse("has no wreck next to it. Move up to one first")


def _place_of_work(actor: Actor, method: Method) -> tuple[int, Gap]:
    belt, lane = actor.site.belt, actor.state.lane(actor.lane)
    inch = belt.ditch_beside(actor.unit.at)
    if inch is None or (ditch := belt[inch].ditch) is None:
        raise actor.refuse("must first conform to a ditch, by moving right up to it")
    if method not in ditch.opened_by:
        raise actor.refuse(f"cannot breach the {ditch.name}: {what_opens(ditch.opened_by)}")
    if inch in lane.wrecks:
        raise actor.refuse(f"cannot work at {actor.place(inch)} until a dozer shoves the wreck")
    gap = lane.gap(inch)
    if gap.span:
        raise actor.refuse(f"is not needed: {actor.place(inch)} has {_METHOD_NAMES[gap.span]}")
    return inch, gap


def what_opens(methods: tuple[Method, ...]) -> str:
    return (
        f"only {either(_METHOD_NAMES[each] for each in methods)} can" if methods else "nothing can"
    )


def _ark_in_reach(actor: Actor) -> tuple[int, int]:
    """The nearest emplaced ARK in the lane, and its ditch."""
    reach, at = actor.site.rules.breaches.recovery_inches, actor.unit.at
    arks = [
        (min(abs(at - inch), abs(at - inch + 1)), unit_id, inch)
        for unit_id, unit in enumerate(actor.state.units)
        if unit.status is Status.EMPLACED and unit.lane == actor.lane
        if (inch := actor.site.belt.ditch_beside(unit.at))
    ]
    if not arks or min(arks)[0] > reach:
        near = inches_text(reach)
        raise actor.refuse(f"has no emplaced ARK within {near} in lane {actor.lane}")
    return min(arks)[1:]
