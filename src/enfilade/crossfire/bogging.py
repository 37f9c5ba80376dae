"""Bogging and unbogging, by Hit the Dirt's single die or Balagan's hit dice."""

from enum import Enum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from enfilade.chance import Dice, Total
from enfilade.crossfire.hits import Attack, FireRules
from enfilade.crossfire.pool import Pool
from enfilade.crossfire.rally import Rally
from enfilade.crossfire.terms import Need, Status
from enfilade.crossfire.terrain import Terrain
from enfilade.inputs.errors import InputError


class BoggingRules(Struct, frozen=True):
    """Vehicles getting stuck."""

    system: Annotated[
        Literal["one-die", "hit-dice"],
        Meta(description="Hit the Dirt throws one die, and Balagan hit dice."),
    ]
    bogs_on: Annotated[Need, Meta(description="One die: a vehicle bogs on this or less.")]
    frees_on: Annotated[Need, Meta(description="One die: it frees itself on this or more.")]
    mires_on: Annotated[Need, Meta(description="One die: it is mired on this or less.")]
    bogging_passes_initiative: Annotated[
        bool, Meta(description="One die: bogging loses the initiative.")
    ]
    failure_passes_initiative: Annotated[
        bool, Meta(description="One die: failing to get free loses the initiative.")
    ]
    dice: Annotated[Pool, Meta(description="Hit dice: the attack of ordinary bogging terrain.")]
    mired_can_fire: Annotated[bool, Meta(description="Hit dice: a mired vehicle may still fire.")]

    def __post_init__(self) -> None:
        if self.mires_on >= self.frees_on:
            raise InputError(
                f"mires_on ({self.mires_on}) must be less than frees_on ({self.frees_on})."
            )


class Footing(Enum):
    """How stuck a vehicle is. One die gives BOGGED where hit dice give PINNED or SUPPRESSED."""

    FREE = "free"
    BOGGED = "bogged"
    PINNED = "pinned"
    SUPPRESSED = "suppressed"
    MIRED = "mired"


class Bogged(Struct, frozen=True):
    footing: Footing
    keeps_initiative: bool
    may_fire: bool = True


FOOTING_OF = {
    Status.READY: Footing.FREE,
    Status.PINNED: Footing.PINNED,
    Status.SUPPRESSED: Footing.SUPPRESSED,
    Status.KILLED: Footing.MIRED,
}
FIRM_GROUND = Bogged(Footing.FREE, keeps_initiative=True)


def hit_dice(rules: BoggingRules, hits: FireRules, terrain: Terrain) -> Attack | None:
    """The terrain's attack, which nothing modifies, unless the rule is the single die."""
    if rules.system == "one-die":
        return None
    return Attack("Bogging", terrain.bog_dice or rules.dice, hits.hit_on)


def bog(dice: Dice, rules: BoggingRules, hits: FireRules, terrain: Terrain) -> Bogged:
    """The test on each move that a vehicle attempts into or within the terrain."""
    if not terrain.bogs:
        return FIRM_GROUND
    if attack := hit_dice(rules, hits, terrain):
        effect = attack.effect(dice, hits)
        return _as_from_fire(rules, effect, keeps_initiative=effect < Status.SUPPRESSED)
    if dice.at_least("Bogging", rules.bogs_on + 1):
        return FIRM_GROUND
    return Bogged(Footing.BOGGED, not rules.bogging_passes_initiative)


def unbog(dice: Dice, rules: BoggingRules) -> Bogged:
    """Hit the Dirt's try at getting free. Bogged or mired, the vehicle still shoots."""

    def footing_on(die: int) -> Footing:
        if die >= rules.frees_on:
            return Footing.FREE
        return Footing.MIRED if die <= rules.mires_on else Footing.BOGGED

    footing = dice.throw(f"Unbogging, needing {rules.frees_on}+", Total(), footing_on)
    return Bogged(footing, footing is Footing.FREE or not rules.failure_passes_initiative)


def rally(dice: Dice, rules: BoggingRules, attempt: Rally) -> Bogged:
    """Balagan's try at getting free: an ordinary rally, with no risk of miring."""
    result = attempt.roll(dice)
    return _as_from_fire(rules, result.status, result.keeps_initiative)


def _as_from_fire(rules: BoggingRules, status: Status, keeps_initiative: bool) -> Bogged:
    may_fire = rules.mired_can_fire if status is Status.KILLED else status < Status.SUPPRESSED
    return Bogged(FOOTING_OF[status], keeps_initiative, may_fire)
