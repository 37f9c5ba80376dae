"""A whole scenario, and its clock."""

from bisect import bisect_right

from msgspec import Struct

from enfilade.crossfire.shelling import RandomShelling
from enfilade.scenario.model.forces import Side
from enfilade.scenario.model.values import Seat
from enfilade.scenario.model.victory import Victory
from enfilade.table.layout import Layout

DAY = 24 * 60
"""In minutes."""


class Clock(Struct, frozen=True, kw_only=True):
    """The moving clock: as an initiative ends, a die may advance it."""

    start: int
    """Minutes after midnight."""
    limit: int
    """The game ends when this many minutes have passed."""
    advances_on: int = 5
    minutes: int = 30

    @property
    def overnight(self) -> bool:
        return self.start + self.limit > DAY

    def time(self, elapsed: int) -> str:
        hours, minutes = divmod(self.start + elapsed, 60)
        return f"{hours % 24:02}:{minutes:02}"


class SpecialRule(Struct, frozen=True, omit_defaults=True):
    """A rule in the author's own words. It is printed, and not refereed."""

    text: str
    known_to: Seat | None = None
    """The one side that knows of it, if it is a secret."""


class Scenario(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    description: str = ""
    layout: Layout
    attacker: Side
    defender: Side
    sets_up_first: Seat = "defender"
    moves_first: Seat = "attacker"
    clock: Clock | None = None
    night: bool = False
    """Whether it starts in the dark."""
    twilights: tuple[int, ...] = ()
    """The minutes on the clock at which day turns to night, or night to day."""
    shelling: tuple[RandomShelling, ...] = ()
    victory: Victory = Victory()
    overrides: tuple[tuple[str, str], ...] = ()
    """The special rules that are refereed: dotted keys with their values as TOML writes them."""
    special_rules: tuple[SpecialRule, ...] = ()
    unconfirmed: tuple[str, ...] = ()
    """The template figures that its forces use and that are not published ones."""
    first_defender: int = 0
    """The least id of the defender's stands. In older saved games they follow the attacker's."""

    def side(self, seat: Seat) -> Side:
        return self.attacker if seat == "attacker" else self.defender

    def is_night(self, minutes: int) -> bool:
        return self.night != bool(bisect_right(self.twilights, minutes) % 2)

    @property
    def stands(self) -> int:
        return len(self.attacker.roster) + len(self.defender.roster)
