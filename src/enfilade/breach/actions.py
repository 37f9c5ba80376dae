"""What the attacker can order and what the umpire can enter.

Units go by name. An order with no lane is carried out in the lane where the unit is.
"""

from typing import Literal

from msgspec import Struct


class Order(Struct, frozen=True):
    unit: str


class Move(Order, frozen=True):
    """Move until at this inch, keeping out of live mines."""

    to: int
    lane: int | None = None


class Rush(Move, frozen=True):
    """Move through live mines, rolling for each inch and clearing none."""


class Work(Order, frozen=True):
    lane: int | None = None


class Flail(Work, frozen=True):
    """Flail the mines ahead."""


class Clear(Work, frozen=True):
    """Clear the next inch of mines by hand."""


class Lay(Work, frozen=True):
    """Emplace a fascine, an SBG or an ARK."""


class Dig(Work, frozen=True):
    """Knock down the sides of the ditch."""


class Shove(Work, frozen=True):
    """Push a wreck out of the way with a dozer."""


class Recover(Work, frozen=True):
    """Use this unit to pull an ARK out of the ditch."""


class Unbog(Order, frozen=True):
    """Try to get free."""


class Hold(Order, frozen=True):
    """Do no engineering this turn, so as to fight as normal."""


class Fire(Order, frozen=True):
    """Ask whether the unit may conduct defensive fire. It changes nothing."""

    arc: Literal["front", "rear"] = "front"


class KnockOut(Struct, frozen=True):
    """The enemy knocked out a unit. A vehicle's wreck lies in this inch, or where it stood."""

    unit: str
    at: int | None = None


class Halt(Struct, frozen=True):
    """The enemy halted a unit for the rest of this turn."""

    unit: str


class LoseAction(Struct, frozen=True):
    """A unit loses one action, as on a poor maneuver roll."""

    unit: str


class Wreck(Struct, frozen=True):
    """Some other vehicle is wrecked in this inch."""

    at: int
    lane: int | None = None


class EndTurn(Struct, frozen=True):
    """End the turn."""


Action = Order | KnockOut | Halt | LoseAction | Wreck | EndTurn
