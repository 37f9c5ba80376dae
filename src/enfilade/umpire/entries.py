"""Everything that players can tell the umpire. Stands are named by their ids.

Stored games hold these as JSON, tagged with the class's name: never rename a class or a field.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from enfilade.crossfire.terms import Facing
from enfilade.game.actions import StandId
from enfilade.scenario.model import Seat
from enfilade.umpire.locations import Where

MOST_IN_A_GROUP = 8

ObstacleKind = Literal["mines", "wire"]
Shelter = Literal["open", "cover", "bunker"]
Marking = Literal[
    "ready", "pinned", "suppressed", "lost", "left", "bogged", "mired", "no fire", "may fire"
]
Group = Annotated[tuple[StandId, ...], Meta(min_length=1)]


class _Entry(Struct, frozen=True, tag_field="do", omit_defaults=True, forbid_unknown_fields=True):
    pass


class Plot(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One side's secrets."""

    stands: dict[StandId, Where] = {}
    mines: tuple[Where, ...] = ()
    wire: tuple[Where, ...] = ()
    against: dict[StandId, tuple[Where, ...]] = {}
    """Other features that a stand is in or against, in which recon by fire would find it."""
    objective: int | None = None
    """Which of its secret objectives it has, from 0, if the scenario gives it any."""

    @property
    def locations(self) -> set[Where]:
        around = (where for others in self.against.values() for where in others)
        return {*self.stands.values(), *self.mines, *self.wire, *around}


class SealPlot(_Entry, frozen=True):
    """A second one from the same side corrects the first, and both sides are told that it has."""

    seat: Seat
    plot: Plot


class NameSpot(_Entry, frozen=True):
    name: str


class Enter(_Entry, frozen=True):
    """The side with the initiative moves into a location. It names the stand only if asked."""

    where: Where
    stand: StandId | None = None
    holding: bool = False
    """It will hold the feature, if it finds nothing there."""


class NameMover(_Entry, frozen=True):
    """The answer to "which stand?". With none, the move keeps clear of what was found."""

    stand: StandId | None = None


class NameHelper(_Entry, frozen=True):
    """The answer to "who helps it through the wire?"."""

    commander: StandId | None = None


class MoveInMines(_Entry, frozen=True):
    """A stand in mines goes straight on or starts again, to get `out` or only to shift."""

    stand: StandId
    where: Where
    out: bool = True


class HaltInMines(_Entry, frozen=True):
    stand: StandId


class ClearObstacle(_Entry, frozen=True):
    stand: StandId
    where: Where
    kind: ObstacleKind


class TryGoing(_Entry, frozen=True):
    """A vehicle moves in bad going: this kind of `terrain`, or else any that bogs."""

    stand: StandId
    terrain: str | None = None


class ReconAt(_Entry, frozen=True):
    """Recon by fire, by so many `firers`, or by these `stands`."""

    where: Where
    firers: Annotated[int, Meta(ge=1, le=MOST_IN_A_GROUP)] = 1
    stands: tuple[StandId, ...] = ()


class BreakCover(_Entry, frozen=True):
    """A hidden stand fires, moves, or only shows itself, as a commander does by helping.

    `lowest` is the lowest die of its fire, under a rule by which only a low one gives it away.
    """

    stand: StandId
    by: Literal["firing", "moving", "showing"] = "firing"
    lowest: Annotated[int, Meta(ge=1, le=6)] | None = None


class CallBarrage(_Entry, frozen=True):
    """With no target the mission is only counted, and the players throw for it."""

    stand: StandId
    target: StandId | None = None
    shelter: Shelter = "open"


class CallSmoke(_Entry, frozen=True):
    stand: StandId
    where: Where | None = None


class Shoot(_Entry, frozen=True):
    """Direct or anti-tank fire. It is reactive if the firers' side lacks the initiative."""

    stands: Group
    target: StandId
    shelter: Shelter = "open"
    ambush: bool = False
    """The mover has reached the feature in which the firers hide."""
    facing: Facing = "front"
    inches: Annotated[float, Meta(gt=0, le=1000)] | None = None


class CloseIn(_Entry, frozen=True):
    """Close combat. Each side includes any commander who lends it his rating."""

    stands: Group
    defenders: tuple[StandId, ...]
    structure: bool = False
    surprised: bool = False


class TryRally(_Entry, frozen=True):
    """Rally a pinned or suppressed stand, or try to free a bogged vehicle."""

    stand: StandId
    commander: StandId | None = None
    unseen: bool = False


class CallThrow(_Entry, frozen=True):
    """Real dice for the throw that is awaited: their `faces`, or just their `result`."""

    result: str | None = None
    faces: Annotated[tuple[int, ...], Meta(max_length=500)] = ()


class Mark(_Entry, frozen=True):
    """What has befallen a stand on the table. Marking it ready also brings it back."""

    stand: StandId
    as_: Marking


class Claim(_Entry, frozen=True):
    """Who holds a feature, as far as the figures on the table show."""

    where: Where
    holder: Seat | None = None
    present: tuple[Seat, ...] = ()
    """Those that have stands in it, but do not hold it."""


class EndInitiative(_Entry, frozen=True):
    clock: str | None = None
    """The result of the throw for the clock, if the players have made it already."""


class SetMissions(_Entry, frozen=True):
    stand: StandId
    left: Annotated[int, Meta(ge=0, le=999)]


class SetClock(_Entry, frozen=True):
    minutes: Annotated[int, Meta(ge=0)]


class Remark(_Entry, frozen=True):
    """A line in the players' own words, for the battle report."""

    text: Annotated[str, Meta(max_length=500)]


class GiveUp(_Entry, frozen=True):
    seat: Seat


class OpenPlots(_Entry, frozen=True):
    """Accept the verdict. Until then it can be taken back, since a slip may have caused it."""


ThrowEntry = (
    ReconAt | CallBarrage | CallSmoke | Shoot | CloseIn | TryRally | TryGoing | ClearObstacle
)  # fmt: skip
"""The entries that are nothing but a throw."""

Entry = (
    ThrowEntry | SealPlot | NameSpot | Enter | NameMover | NameHelper | MoveInMines | HaltInMines
    | BreakCover | CallThrow | Mark | Claim | EndInitiative | SetMissions | SetClock | Remark
    | GiveUp | OpenPlots
)  # fmt: skip
