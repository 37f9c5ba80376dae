"""A side and its stands."""

from typing import Literal

from msgspec import Struct, field

from enfilade.crossfire.arrivals import Arrival, Interval
from enfilade.crossfire.terms import Quality
from enfilade.scenario.model.values import INWARD, Command, Edge, Outline
from enfilade.table.geometry import Point

Told = Literal["nothing", "stands", "everything"]
"""What the enemy's brief says of a force. Everything is its stands, zone and arrival."""


class RosterEntry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One stand, gun or vehicle, as the scenario lists it."""

    name: str
    """Unique on its side, such as "1 Platoon Rifle 2"."""
    kind: str
    catalogue: Literal["stands", "weapons", "vehicles"] = "stands"
    """The table of the rules in which `kind` is an entry. A gun is under weapons."""
    quality: Quality = "regular"
    rally: int = 0
    """A commander's rating for rallying."""
    close_combat: int = 0
    """A commander's rating in close combat."""
    carries: str | None = None
    """A squad's anti-tank weapon, under the rules' weapons."""
    artillery: str | None = None
    """What an observer calls or a mortar fires, under the rules' artillery."""
    missions: int = 0
    smoke_missions: int | None = None
    """How many of those are smoke, and can be nothing else. If not given, any may be either."""
    at: Point | None = None
    """Where it must start, if the scenario and not the player decides."""
    facing: float | None = None
    tags: tuple[str, ...] = ()
    """The scenario's own words for it, which situational rules can test."""


class DicedZone(Struct, frozen=True):
    """One result of a throw for where stands start or arrive."""

    outlines: tuple[Outline, ...]
    room: int
    """Roughly, the squads or weapons that fit in it."""


class Platoon(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Stands that act together. Those in a group with no platoon commander are unattached."""

    name: str
    roster: tuple[RosterEntry, ...] = field(name="units")
    zones: tuple[Outline, ...]
    """It sets up, or arrives, anywhere inside these."""
    company: str = ""
    hidden: bool = False
    off_table: bool = False
    """It is a reinforcement even if nothing delays it."""
    arrives: int = 0
    """Minutes on the clock before it can come on, if it is a reinforcement."""
    arrives_after: int = 0
    arrives_on: int = 0
    arrives_each: Interval = "initiative"
    diced_zones: tuple[DicedZone, ...] = ()
    """If it has these, dice choose one of them, for the whole platoon unless `diced_singly`."""
    diced_singly: bool = False
    enemy_knows: Told = "nothing"

    @property
    def is_reinforcement(self) -> bool:
        return bool(self.off_table or self.arrives or self.arrives_after or self.arrives_on)

    @property
    def arrival(self) -> Arrival:
        return Arrival(self.arrives, self.arrives_after, self.arrives_on, self.arrives_each)


class Side(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    nation: str
    command: Command
    edge: Edge
    """Its own edge of the table. Its stands start with their backs to it."""
    platoons: tuple[Platoon, ...]
    home: tuple[Outline, ...] = ()
    """The set-up zone that both sides know of. A hidden platoon's own zone is secret."""
    briefing: str = ""
    """For this side's eyes only."""
    minefields: tuple[Outline, ...] = ()
    """One outline to a section. They are secret."""
    wire: tuple[Outline, ...] = ()
    """One outline to a section. Both sides see it."""
    spare_minefields: int = 0
    """Further sections, which the player places at set-up."""
    spare_wire: int = 0
    obstacle_zones: tuple[Outline, ...] = ()
    """Where the spare sections may go."""
    bunkers: int = 0
    trenches: int = 0
    """The player gives each of these, and of the bunkers, to a stand at set-up."""
    chess_clock: int = 0
    """The real minutes that its player has for the whole game, if they are limited."""
    reckless: bool = False
    crews_charge: bool = False
    surprise: int = 0
    """Added, beyond the usual, for an enemy who walks into its hidden stands."""
    enemy_knows: Told = "nothing"
    """Unless this is nothing, the enemy takes the platoons that he is told of to be all."""
    intelligence: str = ""
    """What the enemy's brief says of it, in the author's words."""
    costs: tuple[tuple[str, float], ...] = ()
    """The points that the scenario gives its stands, in place of any that are published."""

    @property
    def hides(self) -> bool:
        """Whether any of it may set up hidden. To the enemy it may, unless he knows better."""
        return any(platoon.hidden for platoon in self.platoons)

    @property
    def starting(self) -> list[Platoon]:
        """The platoons that set up, and do not arrive."""
        return [platoon for platoon in self.platoons if not platoon.is_reinforcement]

    @property
    def starting_zones(self) -> tuple[Outline, ...]:
        return tuple(dict.fromkeys(zone for platoon in self.starting for zone in platoon.zones))

    @property
    def roster(self) -> tuple[RosterEntry, ...]:
        return tuple(entry for platoon in self.platoons for entry in platoon.roster)

    @property
    def zones(self) -> tuple[Outline, ...]:
        return tuple(dict.fromkeys(zone for platoon in self.platoons for zone in platoon.zones))

    @property
    def facing(self) -> float:
        return INWARD[self.edge]
