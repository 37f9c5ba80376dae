"""The whole truth of a game at one moment, and what one side may know of it.

Every dict and tuple here is replaced and never changed, so copies and views can share them.
Saved games hold a `State` as JSON: add fields only with defaults.
"""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from enfilade.crossfire.allowances import Deed
from enfilade.crossfire.bogging import Footing
from enfilade.crossfire.initiative import Initiative
from enfilade.crossfire.minefield import Visit
from enfilade.crossfire.terms import READY, Status
from enfilade.game.actions import Move, StandId
from enfilade.game.events import Ended, Left, Lost, Screen, Section, Works
from enfilade.game.position.battle import Battle
from enfilade.game.position.profiles import Profile
from enfilade.scenario.model import OTHER, Seat, Side, Victory
from enfilade.scenario.victory.judging import Tenure
from enfilade.table.geometry import Point
from enfilade.table.spots import Spot


class Stay(Struct, frozen=True):
    """A stand's standing with one section of mines that it is in."""

    section: Section
    visit: Visit


class Stand(Struct, frozen=True, gc=False, omit_defaults=True):
    """One stand, gun or vehicle on the table."""

    profile: Profile = field(name="piece")
    spot: Spot
    facing: float
    missions: int = 0
    hidden: bool = False
    status: Status = READY
    hugging: bool = False
    stuck: Footing | None = None
    """BOGGED or MIRED. Bogging by hit dice shows in `status` instead, short of miring."""
    broken: bool = False
    """Its anti-tank weapon has broken down."""
    replacement: bool = False
    formerly: StandId | None = None
    """The higher commander who has stepped down to be this platoon commander."""
    mines: tuple[Stay, ...] = ()
    passengers: tuple["Stand", ...] = ()
    fired: bool = False
    """It has fired in this game. This is noted only under rules that ask."""
    smoke_fired: int = 0
    """This is noted only where its smoke is counted apart."""

    @property
    def id(self) -> StandId:
        return self.profile.id

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def seat(self) -> Seat:
        return self.profile.seat

    @property
    def smoke_left(self) -> int | None:
        """How many of its missions are smoke, if that is counted apart."""
        given = self.profile.entry.smoke_missions
        return None if given is None else given - self.smoke_fired

    @property
    def has_smoke(self) -> bool:
        weapon = self.profile.artillery
        return bool(self.missions and weapon and weapon.smoke) and self.smoke_left != 0

    @property
    def has_barrage(self) -> bool:
        return self.missions > (self.smoke_left or 0)

    @property
    def ids(self) -> tuple[StandId, ...]:
        """The stands of the order of battle that are lost if it is."""
        return (self.id,) if self.formerly is None else (self.id, self.formerly)


class Spent(Struct, frozen=True):
    """Something that a stand has done in this initiative, and may do only so often."""

    stand: StandId
    deed: Deed


class Sightline(Struct, frozen=True, omit_defaults=True):
    """What the players have found between two points of a real table. The latest counts."""

    start: Point
    end: Point
    seen: bool | None = None
    cover: bool | None = None
    """Whether a stand at `end` has cover from one at `start`."""
    stands: tuple[StandId, ...] = ()
    """Those at its ends that were hidden. It is a secret for as long as they are."""


class Leg(Struct, frozen=True, omit_defaults=True):
    """A stretch of a move: the points where it can be shot at, after any hazard at its start."""

    stops: list[Point]
    hazard: Literal["bog", "enter mines", "move in mines", "leave mines", "wire"] | None = None
    at: Point | None = None
    section: Section | None = None
    terrain: str | None = None


class Blunder(Struct, frozen=True):
    """A mover has walked into a structure where `target` was hiding."""

    stand: StandId
    target: StandId


class March(Struct, omit_defaults=True):
    """A move, group move or charge that is under way. Only the referee sees it."""

    queue: tuple[Move, ...] = ()
    """The moves of a group that are still to start."""
    target: StandId | None = None
    """The enemy that is being charged."""
    in_contact: tuple[StandId, ...] = ()
    failed: bool = False
    """The initiative passes when the last stand has moved."""
    move: Move | None = None
    legs: tuple[Leg, ...] = ()
    vehicle: StandId | None = None
    """The vehicle that is being boarded."""
    leaving: bool = False
    retreat: bool = False
    unforeseen: tuple[StandId, ...] = ()
    """Enemies that were hidden when the action was declared."""
    meets: tuple[StandId, ...] = ()
    """Those of them that cut this move short."""
    fired: tuple[StandId, ...] = ()
    upset: bool = False
    """A stand is not where the order meant it to be, so each must find room as it stops."""
    falling_back: bool = False
    start: Point | None = None
    """Where the present mover set off."""
    waves: tuple[tuple[Move, ...], ...] = ()
    """The groups of a charge that are still to start."""
    engaged: tuple[StandId, ...] = ()
    """Defenders whom an earlier wave has reached, and who can no longer fire."""
    entering: bool = False
    """The present mover will fight those that it meets, since it means to enter their structure."""
    blunders: tuple[Blunder, ...] = ()
    shooters: tuple[StandId, ...] = ()
    """Those of `unforeseen` that have fired at a mover, and so can surprise none."""
    why: str = ""
    culprit: StandId | None = None
    """The first failure, and the stand that it befell."""

    def note(self, initiative: Initiative, stand_id: int) -> None:
        """Take account of what has just befallen a mover."""
        if not (initiative.kept or self.failed):
            self.failed, self.why, self.culprit = True, initiative.why, stand_id


class Reaction(Struct, frozen=True):
    """The chance of reactive fire at `mover`, which is about to pass through `stops`."""

    mover: StandId
    stops: list[Point]
    watchers: dict[StandId, int]
    """Stands that are free to fire, each with a bit mask of the stops that terrain lets it see."""
    charging: StandId | None = None
    """The stand that the mover will be in contact with at the last stop."""
    target: StandId | None = None
    """The stand that it is charging, on this stretch of its way or a later one."""
    in_contact: tuple[StandId, ...] = ()
    """The chargers that are there already."""
    failed: bool = False
    """An earlier mover of the group has already lost the initiative."""
    following: int = 0
    """The stands of this group or charge that are still to move."""


class Force(Struct, omit_defaults=True):
    """One side's stands, and the mines and wire that it knows of."""

    stands: dict[StandId, Stand] = field(name="units")
    shown: dict[StandId, Stand]
    """Those of `stands` that the enemy can see."""
    waiting: tuple[StandId, ...] = ()
    sections: tuple[Section, ...] = ()
    exposed: tuple[StandId, ...] = ()
    """Those of its stands that the enemy has ever seen, in order of id."""
    objective: int | None = None
    """Which of its secret objectives it has."""
    tenure: Tenure = Tenure()
    """As far as this side can tell."""
    works: tuple[Works, ...] = ()
    """The bunkers and trenches that it knows of, whoever placed them."""
    thrown_zones: dict[StandId, int | None] = {}
    """For each stand whose zone has been thrown for: which it got, if any had room."""
    released: tuple[int, ...] = ()
    """The platoons whose throw to arrive has succeeded."""
    thrown_at: int = 0
    """The minutes on the clock when it last threw for arrivals."""

    def expose(self, stand: Stand) -> None:
        """Note that the enemy has seen a stand, and so its passengers."""
        seen = (stand_id for each in (stand, *stand.passengers) for stand_id in each.ids)
        self.exposed = tuple(sorted({*self.exposed, *seen}))


class State(Struct, omit_defaults=True):
    forces: dict[Seat, Force]
    phasing: Seat
    discreet: bool
    initiative: int = 0
    minutes: int = 0
    sections: tuple[Section, ...] = ()
    smoke: tuple[Screen, ...] = ()
    no_fire: tuple[StandId, ...] = ()
    hurrying: tuple[StandId, ...] = ()
    lost: tuple[Lost, ...] = ()
    left: tuple[StandId, ...] = ()
    searched: tuple[int, ...] = ()
    march: March | None = None
    reaction: Reaction | None = None
    ended: Ended | None = None
    secret_works: tuple[Works, ...] = ()
    spent: tuple[Spent, ...] = ()
    sightlines: tuple[Sightline, ...] = ()
    exits: tuple[Left, ...] = ()
    """The edges by which those in `left` went."""
    tenure: Tenure = Tenure()
    shifted: tuple[StandId, ...] = ()
    """Those that a correction has placed, perhaps on a stand that was hidden."""

    @property
    def deciding(self) -> Seat | None:
        if self.ended:
            return None
        return OTHER[self.phasing] if self.reaction else self.phasing

    def copy(self) -> "State":
        forces = {seat: replace(force) for seat, force in self.forces.items()}
        return replace(self, forces=forces, march=self.march and replace(self.march))


class View(Struct, frozen=True, gc=False):
    """What one side knows. Bots and browsers get this, and never the state."""

    battle: Battle
    """Its own, until the game is over and there are no more secrets."""
    seat: Seat
    orders: Side
    """Its own part of the scenario, secrets included."""
    deciding: Seat | None
    phasing: Seat
    """The side that has the initiative, or is setting up."""
    initiative: int
    """Initiatives begun by both sides, so 0 during set-up."""
    minutes: int
    own: Mapping[StandId, Stand]
    enemy: Mapping[StandId, Stand]
    """Revealed enemies."""
    waiting: tuple[StandId, ...]
    """Its own stands that are yet to arrive, or to be replaced."""
    sections: tuple[Section, ...]
    smoke: tuple[Screen, ...]
    no_fire: tuple[StandId, ...]
    hurrying: tuple[StandId, ...]
    """Stands in mines that may go straight on with the very next action."""
    lost: tuple[Lost, ...]
    left: tuple[StandId, ...]
    searched: tuple[int, ...]
    """Features that recon by fire has exposed."""
    reaction: Reaction | None
    """Given only to the side that must decide on it."""
    ended: Ended | None
    victory: Victory
    """The terms that it knows, with its secret objective. Once the game is over, all of them."""
    tenure: Tenure
    exits: tuple[Left, ...]
    spent: tuple[Spent, ...] = ()
    sightlines: tuple[Sightline, ...] = ()
    works: tuple[Works, ...] = ()
    thrown_zones: Mapping[StandId, int | None] = {}
    released: tuple[int, ...] = ()

    @property
    def unseen(self) -> list[Profile]:
        """Enemy stands that its brief lists and that are hidden, or yet to set up or arrive."""
        in_play = [each for stand in self.enemy.values() for each in (stand, *stand.passengers)]
        stand_ids = (stand_id for stand in in_play for stand_id in stand.ids)
        known = {*stand_ids, *self.left, *(loss.stand for loss in self.lost)}
        return [each for each in self.battle.roster[OTHER[self.seat]] if each.id not in known]
