"""The Napnuts' anti-tank fire: 2d6 to hit by range and 2d6 to kill by facing. Low is good."""

from bisect import bisect_left
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from enfilade.chance import Dice, Modifier, Total, total
from enfilade.crossfire.antitank.armoury import Sighting, rated
from enfilade.crossfire.antitank.results import (
    BOUNCED,
    BROKE_DOWN,
    DESTROYED,
    MISSED,
    ShotResult,
    shot_under,
)
from enfilade.crossfire.situational.changes import NO_CHANGES, Changes
from enfilade.crossfire.terms import Bonus
from enfilade.crossfire.working import Working, modifiers_text
from enfilade.inputs.errors import InputError, about
from enfilade.inputs.names import CatalogueEntry, find
from enfilade.inputs.words import inches_text

LONGEST_RANGE = 1000
Row = Annotated[tuple[Bonus, ...], Meta(min_length=1, max_length=100)]
_TWO_DICE = Total(2)
_LOWEST_ROLL = 2


class RangeTable(CatalogueEntry, frozen=True, kw_only=True):
    """To-hit numbers, one for each range band. One more number covers all longer ranges."""

    up_to: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=LONGEST_RANGE)], ...],
        Meta(min_length=1, max_length=100, description="The inches at which each band ends."),
    ]
    open: Annotated[Row, Meta(description="Against a vehicle in the open.")]
    cover: Annotated[Row | None, Meta(description="Against one in woods or a building.")] = None
    hull_down: Annotated[Row | None, Meta(description="Against one that is hull down.")] = None

    def __post_init__(self) -> None:
        if any(near >= far for near, far in pairwise(self.up_to)):
            raise InputError("the range bands must rise from each to the next.")
        lengths = {len(row) for row in (self.open, self.cover, self.hull_down) if row}
        if lengths not in ({len(self.up_to)}, {len(self.up_to) + 1}):
            raise InputError(
                f"there are {len(self.up_to)} range bands, so every row needs as many numbers, "
                "or every row one more for all longer ranges."
            )

    def row_for(self, sighting: Sighting) -> tuple[str, tuple[int, ...]]:
        if sighting.shelter and sighting.hull_down and self.hull_down:
            return "hull down", self.hull_down
        if sighting.shelter and self.cover:
            return "in cover", self.cover
        return "", self.open


class Situation(CatalogueEntry, frozen=True, kw_only=True):
    """An optional modifier to hit, which applies only when a player names it."""

    to_hit: Annotated[Bonus, Meta(description="Added to the roll to hit.")]
    beyond: Annotated[
        int, Meta(ge=0, le=LONGEST_RANGE, description="It applies only beyond these inches.")
    ] = 0


class RangedRules(Struct, frozen=True):
    """Anti-tank fire by range."""

    bogged: Annotated[Bonus, Meta(description="Added to the roll to hit a bogged vehicle.")]
    long_shots: Annotated[
        bool, Meta(description="When less than 2 is needed, a natural 2 may still hit.")
    ]
    long_shot_on: Annotated[
        Bonus, Meta(description="It hits if a further die plus the shortfall is this or less.")
    ]
    breakdowns: Annotated[bool, Meta(description="A weapon can break on a high roll.")]
    tables: dict[str, RangeTable] = {}
    situations: dict[str, Situation] = {}


class OutOfRange(Struct, frozen=True):
    """No shot can be taken."""

    inches: float
    reach: int

    @property
    def working(self) -> Working:
        far = inches_text(self.inches)
        return (f"At {far} the target is beyond this weapon's range of {self.reach}",)

    def roll(self, dice: Dice) -> ShotResult:
        return MISSED


class RangedShot(Struct, frozen=True, kw_only=True):
    rules: RangedRules
    inches: float
    position: str
    to_hit: int
    hit_modifiers: tuple[Modifier, ...]
    to_kill: int | None
    """Nothing for a soft vehicle, which any hit destroys."""
    kill_modifiers: tuple[Modifier, ...]
    breaks_on: int | None
    changes: Changes = NO_CHANGES

    @property
    def roll_to_hit(self) -> int:
        return self.to_hit - total(self.hit_modifiers)

    @property
    def roll_to_kill(self) -> int | None:
        return None if self.to_kill is None else self.to_kill - total(self.kill_modifiers)

    @property
    def working(self) -> Working:
        place = f"{inches_text(self.inches)} {self.position}".strip()
        hit = f"To hit at {place}: {_steps(self.to_hit, self.hit_modifiers)}"
        hit = self.changes.with_remarks(hit)
        if self.to_kill is None:
            return hit, "Any hit destroys a soft vehicle"
        return hit, f"To kill: {_steps(self.to_kill, self.kill_modifiers)}"

    def roll(self, dice: Dice) -> ShotResult:
        return shot_under(self.changes, lambda: self._throw(dice))

    def _throw(self, dice: Dice) -> ShotResult:
        need = self.roll_to_hit
        natural = dice.throw(f"To hit, needing {need} or less", _TWO_DICE, int)
        if self.breaks_on is not None and natural >= self.breaks_on:
            return BROKE_DOWN
        if not (natural <= need or (natural == _LOWEST_ROLL and self._long_shot(dice))):
            return MISSED
        to_kill = self.roll_to_kill
        killed = to_kill is None or _at_most(dice, "To kill", _TWO_DICE, to_kill)
        return DESTROYED if killed else BOUNCED

    def _long_shot(self, dice: Dice) -> bool:
        if not self.rules.long_shots:
            return False
        shortfall = _LOWEST_ROLL - self.roll_to_hit
        return _at_most(dice, "Long shot", Total(), self.rules.long_shot_on - shortfall)


def aim(rules: RangedRules, sighting: Sighting) -> RangedShot | OutOfRange:
    weapon, target, facing = sighting.named_weapon(), sighting.named_target(), sighting.facing
    if (inches := sighting.inches) is None:
        problem = "these rules need the range in inches."
        raise InputError(problem, ("range",), tip="Give it as --range 10.")
    hint = "The shipped ones come with the Napnuts' rules."
    table = find(weapon.range_table, "range table", rules.tables, hint=hint)
    position, row = table.row_for(sighting)
    band = bisect_left(table.up_to, inches)  # A part of an inch rounds up.
    if band >= len(row):
        return OutOfRange(inches, table.up_to[-1])
    to_kill, armour = None, 0
    if not target.soft:
        to_kill = rated(weapon.to_kill.on(facing), "weapons", weapon, "to_kill", facing)
        armour = rated(target.kill_modifier.on(facing), "vehicles", target, "kill_modifier", facing)
    modifiers = [Modifier(target.size, "size"), *_situations(rules, sighting.situations, inches)]
    if sighting.bogged:
        modifiers.append(Modifier(rules.bogged, "a bogged target"))
    changes = sighting.changes
    # A rule's bonus helps under every system, and here low is good.
    modifiers += [Modifier(-each.amount, each.reason) for each in changes.amounts("modifier")]
    return RangedShot(
        rules=rules,
        inches=inches,
        position=position,
        to_hit=changes.need(row[band]),
        hit_modifiers=tuple(modifiers),
        to_kill=to_kill,
        kill_modifiers=(Modifier(sighting.armour(armour), "armour"),),
        breaks_on=weapon.breaks_on if rules.breakdowns else None,
        changes=changes,
    )


def _situations(rules: RangedRules, names: tuple[str, ...], inches: float) -> list[Modifier]:
    with about("situation"):
        found = [find(name, "situation", rules.situations) for name in names]
    applying = {each.name: each for each in found if not each.beyond or inches > each.beyond}
    return [Modifier(each.to_hit, name) for name, each in applying.items()]


def _at_most(dice: Dice, purpose: str, throw: Total, need: int) -> bool:
    return dice.throw(f"{purpose}, needing {need} or less", throw, lambda roll: roll <= need)


def _steps(number: int, modifiers: tuple[Modifier, ...]) -> str:
    if changes := modifiers_text(modifiers):
        return f"{number}, {', '.join(changes)}, so roll {number - total(modifiers)} or less on 2d6"
    return f"{number} or less on 2d6"
