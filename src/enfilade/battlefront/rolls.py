"""The engineering actions that throw dice. Single questions and the referee both use them."""

from collections.abc import Sequence
from enum import Enum

from msgspec import Struct

from enfilade.battlefront.rules import BattlefrontRules
from enfilade.battlefront.tables import BogResult, Passage, WorkResult
from enfilade.battlefront.units import UnitProfile
from enfilade.chance import Dice, Modifier
from enfilade.inputs.errors import IllegalActionError
from enfilade.inputs.words import inches_text


class Setback(Enum):
    """What cuts an action short."""

    DISPLACED = "displaced"
    BOGGED = "bogged"
    STOPPED = "stopped"
    KNOCKED_OUT = "knocked-out"
    NO_PROGRESS = "no-progress"


class Ground(Struct, frozen=True):
    """One inch that a unit means to enter."""

    boggy: bool = False
    mined: bool = False
    trodden: bool = False
    """Engineers have rushed the mines by this route."""
    modifiers: tuple[Modifier, ...] = ()
    """What the field itself, or the umpire, adds to a roll against its mines."""


class Advance(Struct, frozen=True):
    """The inches that an action gained, and what ended it early."""

    inches: int
    setback: Setback | None = None


_IN_MUD = {BogResult.BOG: Setback.BOGGED, BogResult.DISPLACE: Setback.DISPLACED}
_IN_MINES = {Passage.KNOCKED_OUT: Setback.KNOCKED_OUT, Passage.STOPPED: Setback.STOPPED}


def cross(
    dice: Dice, rules: BattlefrontRules, unit: UnitProfile, path: Sequence[Ground]
) -> Advance:
    """One action's move, with a roll for each inch of live mines. It clears nothing."""
    bonuses = [rules.rush.modifiers(unit, inch.trodden) if inch.mined else () for inch in path]
    return _advance(dice, rules, path, bonuses)


def flail(dice: Dice, rules: BattlefrontRules, path: Sequence[Ground]) -> Advance:
    """One action's flailing. Each inch gained is cleared, whatever comes after."""
    check_flailing(rules, len(path))
    return _advance(dice, rules, path, [flail_modifiers(rules)] * len(path))


def check_flailing(rules: BattlefrontRules, inches: int) -> None:
    if inches > rules.flail.inches:
        most = inches_text(rules.flail.inches)
        raise IllegalActionError(
            f'a flail clears at most {most} in one action. For a whole field, see "breach".'
        )


def flail_modifiers(rules: BattlefrontRules) -> tuple[Modifier, ...]:
    return (Modifier(rules.flail.modifier, "the flail"),)


def clear_by_hand(dice: Dice, rules: BattlefrontRules, unit: UnitProfile, inch: Ground) -> Advance:
    """A turn's try at lifting one inch of mines."""
    if inch.boggy and (setback := _IN_MUD.get(rules.bog_down.roll(dice))):
        return Advance(0, setback)
    modifiers = rules.hand_clearing.modifiers(unit) + inch.modifiers
    if rules.improve_position.roll(dice, modifiers) is WorkResult.SUCCESS:
        return Advance(1)
    return Advance(0, Setback.NO_PROGRESS)


def dig(dice: Dice, rules: BattlefrontRules, modifiers: Sequence[Modifier] = ()) -> bool:
    """A turn's try at knocking down a ditch's sides. The engineers' bonus is for mines only."""
    return rules.improve_position.roll(dice, modifiers) is WorkResult.SUCCESS


def pull_free(dice: Dice, rules: BattlefrontRules, modifiers: Sequence[Modifier] = ()) -> bool:
    """One action's try at recovering an ARK or freeing a bogged unit. Failure does no harm."""
    return rules.bog_down.roll(dice, modifiers) is BogResult.PASS


def _advance(
    dice: Dice,
    rules: BattlefrontRules,
    path: Sequence[Ground],
    bonuses: Sequence[tuple[Modifier, ...]],
) -> Advance:
    tested = False  # One bog test serves the whole action.
    for gained, (inch, bonus) in enumerate(zip(path, bonuses, strict=True)):
        setback = None
        if inch.boggy and not tested:
            tested, setback = True, _IN_MUD.get(rules.bog_down.roll(dice))
        if inch.mined and not setback:
            setback = _IN_MINES.get(rules.mine_passage.roll(dice, bonus + inch.modifiers))
        if setback:
            return Advance(gained, setback)
    return Advance(len(path))
