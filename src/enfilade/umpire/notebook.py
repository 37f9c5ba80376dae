"""What the umpire keeps of a game but for the plots, and what it says aloud.

Every dict and tuple is replaced and never changed. Stored games hold all this as JSON, so add
fields only with defaults.
"""

from typing import Literal

from msgspec import Struct

from enfilade.crossfire.bogging import Footing
from enfilade.crossfire.minefield import Place, Visit
from enfilade.crossfire.terms import KILLED, READY, Status
from enfilade.crossfire.working import Working
from enfilade.game.actions import StandId
from enfilade.game.events import Rolls
from enfilade.scenario.model import Seat
from enfilade.scenario.victory.judging import Tenure
from enfilade.umpire.entries import ObstacleKind, ThrowEntry
from enfilade.umpire.locations import Where

Topic = Literal[
    "plot", "entering", "nothing", "reveal", "found", "mines", "wire", "bogging", "recon",
    "mission", "fire", "close combat", "rally", "mark", "loss", "objective", "clock", "arrival",
    "lapse", "initiative", "remark", "correction", "end", "order",
]  # fmt: skip


class Announcement(Struct, frozen=True, omit_defaults=True):
    """One thing that the umpire tells both sides, in the words in which it was told."""

    topic: Topic
    text: str
    stand: StandId | None = None
    stands: tuple[StandId, ...] = ()
    """Those that are revealed, or arrive."""
    where: Where | None = None
    status: Status | None = None
    """What a throw left the stand."""
    result: str = ""
    """What fire did to it, such as "No effect"."""
    from_hiding: bool = False
    """No firer was seen."""
    seat: Seat | None = None
    """The side that takes the initiative, or wins a close combat."""
    routine: bool = False
    """It is no news to a player who has entered every move and shot."""
    rolls: Rolls = ()
    working: Working = ()


class StandNote(Struct, frozen=True, omit_defaults=True):
    """A stand, as far as the players have told of it."""

    status: Status = READY
    stuck: Footing | None = None
    no_fire: bool = False
    missions: int = 0
    smoke_left: int | None = None
    """How many of them are smoke, where a scenario counts that apart."""
    waiting: bool = False
    """It is a reinforcement that is yet to arrive."""
    left: bool = False
    """It has moved off the table."""
    shown: bool = False
    """It was plotted, and has been revealed."""
    heard: bool = False
    """It has called fire, so both sides know of it, if not where it is."""
    at: Where | None = None
    """Where it was last said to be, which is long out of date if ordinary moves go untold."""

    @property
    def in_play(self) -> bool:
        return self.status is not KILLED and not (self.left or self.waiting)


class KnownObstacle(Struct, frozen=True, omit_defaults=True):
    kind: ObstacleKind
    where: Where
    cleared: bool = False


class InMines(Struct, frozen=True):
    stand: StandId
    where: Where
    visit: Visit

    @property
    def may_go_on(self) -> bool:
        return self.visit.place is not Place.STATIONARY


class LaidSmoke(Struct, frozen=True):
    owner: Seat
    where: Where | None


class Occupation(Struct, frozen=True):
    """A side has figures in a feature."""

    seat: Seat
    where: Where
    able: bool
    """One of them could hold it."""
    stands: tuple[StandId, ...] = ()
    """Those that were revealed there, if the record rests on them alone."""


class Ending(Struct, frozen=True):
    winner: str
    how: str
    text: str


class _Awaited(Struct, frozen=True, tag_field="do"):
    pass


class WhichStand(_Awaited, frozen=True):
    """An unnamed stand has met an obstacle."""

    where: Where
    kind: ObstacleKind


class WhoHelps(_Awaited, frozen=True):
    """A stand is at wire, and one of these commanders may be near enough to help."""

    stand: StandId
    where: Where
    commanders: tuple[StandId, ...]


class WireThrow(_Awaited, frozen=True):
    stand: StandId
    where: Where
    commander: StandId | None = None


class BogThrow(_Awaited, frozen=True):
    """A vehicle is entering a feature that is known to be bad going."""

    stand: StandId
    where: Where


class MineThrow(_Awaited, frozen=True):
    stand: StandId
    where: Where
    out: bool
    """The stand means to go on until it is out."""


class ClockThrow(_Awaited, frozen=True):
    pass


class SalvoThrow(_Awaited, frozen=True):
    shelling: int
    """Its position in the scenario's list."""


class ArrivalThrow(_Awaited, frozen=True):
    platoon: int
    """Its position in its side's list."""


Awaited = (
    WhichStand | WhoHelps | WireThrow | BogThrow | MineThrow | ClockThrow | SalvoThrow
    | ArrivalThrow | ThrowEntry
)  # fmt: skip


class Notebook(Struct, omit_defaults=True):
    phasing: Seat
    stands: dict[StandId, StandNote]
    initiative: int = 0
    """Initiatives begun by both sides, so 0 while plots are being sealed."""
    minutes: int = 0
    spots: tuple[Where, ...] = ()
    sealed: tuple[Seat, ...] = ()
    obstacles: tuple[KnownObstacle, ...] = ()
    in_mines: tuple[InMines, ...] = ()
    smoke: tuple[LaidSmoke, ...] = ()
    searched: tuple[Where, ...] = ()
    """Where recon by fire has succeeded."""
    entered: tuple[tuple[Seat, Where], ...] = ()
    occupied: tuple[Occupation, ...] = ()
    tenure: Tenure = Tenure()
    """What the terms remember of earlier initiatives. Hidden stands count, so it is not shown."""
    seen_tenure: Tenure = Tenure()
    """The same, as far as the figures on the table go."""
    called: tuple[StandId, ...] = ()
    """Those that have called a fire mission in this initiative."""
    awaited: Awaited | None = None
    """The question that must be answered before anything else is entered."""
    to_come: tuple[Awaited, ...] = ()
    """The questions that follow it."""
    thrown_at: dict[Seat, int] = {}
    """The minutes on the clock as each side's last initiative began."""
    failure: str = ""
    """Why the initiative is lost. The players end it, as the rest of a group may yet move."""
    ended: Ending | None = None
    opened: bool = False

    def holder(self, where: Where) -> Seat | Literal["contested"] | None:
        there = [each for each in self.occupied if each.where == where]
        if len(there) > 1:
            return "contested"
        return next((each.seat for each in there if each.able), None)

    def obstacle(self, kind: ObstacleKind, where: Where) -> KnownObstacle | None:
        known = (each for each in self.obstacles if (each.kind, each.where) == (kind, where))
        return next(known, None)
