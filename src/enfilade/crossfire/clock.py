"""Hit the Dirt's moving clock. Each scenario gives its figures."""

from enfilade.chance import Dice


def minutes_passed(dice: Dice, advances_on: int, minutes: int) -> int:
    """The throw after each of the defender's initiatives."""
    return minutes if dice.at_least("Clock", advances_on) else 0
