"""Moving: across country, over ditches, along cleared lanes and through live mines."""

from msgspec.structs import replace

from enfilade.battlefront import rolls
from enfilade.battlefront.ditches import pace_across
from enfilade.battlefront.rolls import Ground
from enfilade.breach.actor import Actor
from enfilade.breach.state import UNTOUCHED, Change, Did, Notice, Status
from enfilade.chance import Dice
from enfilade.inputs.words import inches_text

_BREACHING = ("breach", "breach-and-bog-check")


class MoveAttempt:
    """As much of the way to a place as one action can cover, and why it goes no further."""

    def __init__(self, actor: Actor, to: int, rush: bool = False) -> None:
        self._actor, self._rush = actor, rush
        self._lane = actor.state.lane(actor.lane)
        self._step = 1 if to > actor.unit.at else -1
        self._cost = 0
        self._breached = False
        self.end = actor.unit.at
        self.inches: list[int] = []
        self.path: list[Ground] = []
        self.defiles: list[int] = []
        self.in_lane = False
        self.refusal: str | None = None
        while self.end != to and not self.refusal:
            self.refusal = self._enter(max(self.end, self.end + self._step))

    def _enter(self, number: int) -> str | None:
        """Go one inch further, or say what forbids it."""
        actor = self._actor
        inch = actor.site.belt[number]
        clumsy = actor.unit.loaded and actor.profile.kind.carries == "sbg"
        if self._breached:
            return f"spends a whole action on the ditch, which gets it just across, to {self.end}"
        if clumsy and inch.terrain != "open":
            return f"cannot carry an SBG through the {inch.terrain} at inch {number}"
        cost = 2 if clumsy else 1
        if inch.ditch:
            return self._cross_ditch(number, cost)
        if inch.mined:
            return self._cross_mines(number, cost)
        return self._pay(number, cost, Ground(inch.boggy))

    def _cross_ditch(self, number: int, cost: int) -> str | None:
        actor, ditch = self._actor, self._actor.site.belt[number].ditch
        assert ditch
        rules, mobility = actor.site.rules.breaches, actor.profile.kind.moves_as
        # A wreck fills the breach, but not the ditch beside it.
        wrecked = number in self._lane.wrecks
        gap = UNTOUCHED if wrecked else self._lane.gap(number)
        pace = pace_across(rules, ditch, gap, mobility)
        if pace == "impassable":
            if wrecked:
                return f"cannot pass the wreck at {actor.place(number)} until a dozer shoves it"
            wide = f": it needs {rules.troop_widths} adjacent troop breaches" if gap.dug else ""
            return f"cannot cross the {ditch.name} at inch {number} until it is breached{wide}"
        if pace in _BREACHING and self.inches:
            return f"must conform to the ditch, at {self.end}, and then spend an action to cross"
        ground = Ground(boggy=pace == "breach-and-bog-check")
        if refusal := self._pay(number, cost * 2 if pace == "half-speed" else cost, ground):
            return refusal
        self._breached = pace in _BREACHING
        if gap.serves(rules, mobility):
            self.defiles.append(number)
        return None

    def _cross_mines(self, number: int, cost: int) -> str | None:
        actor, lane, inch = self._actor, self._lane, self._actor.site.belt[number]
        if not actor.site.passable(lane, number):
            if self._rush:
                ground = Ground(inch.boggy, True, number in lane.trodden, inch.modifiers)
                return self._pay(number, cost, ground)
            if number in lane.wrecks:
                return f"cannot pass the wreck that blocks {actor.place(number)}"
            return f"would enter live mines at {actor.place(number)}. Clear them, or rush them"
        if actor.unit.spent:
            return "has already used an action, and there is no rapid advance along a cleared lane"
        if other := actor.in_the_way(self.end + self._step):
            return f"cannot pass {other}, as a cleared lane is single file"
        refusal = self._pay(number, cost, Ground(inch.boggy))
        self.in_lane = self.in_lane or not refusal
        return refusal

    def _pay(self, number: int, cost: int, ground: Ground) -> str | None:
        actor = self._actor
        self._cost += cost
        # However slow a unit is, an action moves it an inch.
        if self.inches:
            allowance = actor.site.rules.movement.of(actor.profile.kind.moves_as)
            if self._cost > allowance:
                slowed = ", and half speed counts double" if self._cost > len(self.path) + 1 else ""
                return f"can get only to {self.end}: it has {allowance} inches an action{slowed}"
        self.inches.append(number)
        self.path.append(ground)
        self.end += self._step
        return None


def move(dice: Dice, actor: Actor, to: int, rush: bool) -> Change:
    actor.check_can_act()
    start = actor.unit.at
    if to == start:
        raise actor.refuse(f"is at {to} already")
    attempt = MoveAttempt(actor, to, rush)
    if attempt.refusal:
        raise actor.refuse(attempt.refusal)
    if rush and not any(ground.mined for ground in attempt.path):
        raise actor.refuse(f"has no live mines to rush on the way to {to}. Just move")

    advance = rolls.cross(dice, actor.site.rules, actor.profile, attempt.path)
    crossed = attempt.inches[: advance.inches]
    end = start + (advance.inches if to > start else -advance.inches)
    state = actor.spend(Did.LANE if attempt.in_lane else None, at=end)
    events = []
    if crossed:
        distance = inches_text(len(crossed))
        events.append(Notice("moved", f"{actor.name} moves {distance}, to {end}."))
    events += [
        Notice("opportunity-fire", f"The breach at inch {inch} is a defile: the enemy may fire.")
        for inch in attempt.defiles
        if inch in crossed
    ]
    if rush and actor.profile.kind.engineers:
        lane = state.lane(actor.lane)
        found = {inch for inch, ground in zip(crossed, attempt.path, strict=False) if ground.mined}
        state = state.with_lane(actor.lane, replace(lane, trodden=lane.trodden | found))
        if found:
            events.append(Notice("note", "Troops can follow its route, but it is still mined."))
    next_inch = attempt.inches[min(advance.inches, len(attempt.inches) - 1)]
    return actor.suffer(state, advance, next_inch, *events)


def unbog(dice: Dice, actor: Actor) -> Change:
    actor.check_can_act(Status.BOGGED)
    if rolls.pull_free(dice, actor.site.rules):
        freed = Notice("note", f"{actor.name} gets free.")
        return Change(actor.spend(status=Status.READY), (freed,))
    return Change(actor.spend(), (Notice("setback", f"{actor.name} is still bogged down."),))
