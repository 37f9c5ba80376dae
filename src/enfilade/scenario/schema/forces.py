"""A side and its stands, as written. See docs/scenarios.md."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from enfilade.crossfire.arrivals import Interval
from enfilade.crossfire.forces.remarks import MOST_MISSIONS
from enfilade.crossfire.terms import Bonus, Quality, Tags
from enfilade.inputs.typed import LINES
from enfilade.scenario.model import Command, Edge
from enfilade.scenario.model.forces import Told
from enfilade.scenario.schema.ground import ObstacleSpec, Zones
from enfilade.scenario.schema.values import MOST_SECTIONS, Coordinates, Count, Degrees, Prose, Time
from enfilade.scenario.schema.victory import SideTerms

Spare = Annotated[int, Meta(ge=0, le=MOST_SECTIONS)]


class StandSpec(Struct, frozen=True, kw_only=True):
    kind: str
    count: Count = 1
    name: str = ""
    quality: Quality | None = None
    rally: Bonus | None = None
    close_combat: Bonus | None = None
    weapon: str | None = None
    missions: Annotated[int, Meta(ge=0, le=MOST_MISSIONS)] | None = None
    smoke_missions: Annotated[
        Annotated[int, Meta(ge=0, le=MOST_MISSIONS)] | None,
        Meta(title="Smoke missions", description="Counted apart from its barrages. 0 is no smoke."),
    ] = None
    at: Coordinates | None = None
    facing: Degrees | None = None
    tags: Tags = ()


Roster = tuple[StandSpec | str, ...]
_AS_PRINTED = Meta(extra={LINES: True})
_OFF_TABLE = Meta(
    title="Starts off the table", description="Each stand comes on as a move, and may be shot at."
)
_ENEMY_KNOWS = Meta(
    title="The enemy knows",
    description="Nothing of it, its stands, or everything: its zone and arrival too.",
)


class PlatoonSpec(Struct, frozen=True, kw_only=True):
    name: str
    stands: Annotated[Roster | None, _AS_PRINTED] = None
    add: Annotated[Roster, _AS_PRINTED] = ()
    company: str | None = None
    quality: Quality | None = None
    zone: Zones | None = None
    hidden: bool | None = None
    dice_for_zone: Annotated[
        Literal["platoon", "stand"] | None,
        Meta(
            title="Throw for its zone",
            description="A die picks one of its zones, for the whole platoon or for each stand.",
        ),
    ] = None
    off_table: Annotated[bool | None, _OFF_TABLE] = None
    arrives: Time | None = None
    arrives_after: Annotated[
        Annotated[int, Meta(ge=1, le=99)] | None,
        Meta(title="Arrives after", description="The initiatives that its side must have had."),
    ] = None
    arrives_on: Annotated[
        Annotated[int, Meta(ge=2, le=6)] | None,
        Meta(title="Arrives on", description="One die must show this or more."),
    ] = None
    arrives_each: Annotated[
        Interval | None,
        Meta(title="Thrown each", description="Initiative of its side, or tick of the clock."),
    ] = None
    enemy_knows: Annotated[Told | None, _ENEMY_KNOWS] = None
    tags: Tags = ()


class SideSpec(SideTerms, frozen=True, kw_only=True):
    nation: str
    edge: Edge
    zone: Zones
    name: str = ""
    briefing: Prose = ""
    command: Command | None = None
    reckless: bool | None = None
    crews_charge: bool | None = None
    surprise: Bonus | None = None
    quality: Quality = "regular"
    hidden: bool = False
    off_table: Annotated[bool, _OFF_TABLE] = False
    companies: Annotated[int, Meta(ge=0, le=6)] = 0
    platoons: Annotated[tuple[PlatoonSpec, ...], Meta(max_length=60)] = ()
    minefields: Annotated[tuple[ObstacleSpec, ...], Meta(max_length=MOST_SECTIONS)] = ()
    wire: Annotated[tuple[ObstacleSpec, ...], Meta(max_length=MOST_SECTIONS)] = ()
    spare_minefields: Spare = 0
    spare_wire: Spare = 0
    obstacle_zone: Zones | None = None
    bunkers: Annotated[
        Spare, Meta(title="Bunkers to place", description="Each is given to a stand at set-up.")
    ] = 0
    trenches: Annotated[
        Spare, Meta(title="Trenches to place", description="Each is given to a stand at set-up.")
    ] = 0
    chess_clock: Annotated[
        Annotated[int, Meta(ge=1, le=600)] | None,
        Meta(title="Chess clock", description="Real minutes. A player who uses them up loses."),
    ] = None
    enemy_knows: Annotated[Told, _ENEMY_KNOWS] = "nothing"
    intelligence: Annotated[
        Prose, Meta(title="The enemy is told", description="Words for the other side’s brief.")
    ] = ""
