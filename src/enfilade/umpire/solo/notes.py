"""What a solo game keeps besides the umpire's notebook, and the steps that are still to be taken.

Stored games hold all this as JSON, with each step tagged by its class's name: rename nothing, and
add fields only with defaults. Every dict and tuple is replaced and never changed.
"""

from msgspec import Struct, field

from enfilade.game.actions import StandId
from enfilade.game.history.real_dice import RealDice
from enfilade.umpire.entries import Entry
from enfilade.umpire.notebook import Notebook
from enfilade.umpire.solo.sketch import Place, SketchedFeature

FORMAT = 1


class _Step(Struct, frozen=True, tag_field="step"):
    pass


class LookStep(_Step, frozen=True):
    """It waits for as long as the player has to be asked what can see these places."""

    places: tuple[Place, ...]


class EntryStep(_Step, frozen=True):
    entry: Entry


class SetOffStep(_Step, frozen=True):
    stand: StandId
    way: Place | None


class WatchStep(_Step, frozen=True):
    """The computer's chance of reactive fire at a stand that is making for `to`."""

    stand: StandId
    to: Place
    lurking: tuple[StandId, ...] = ()
    """Those whom it has just walked in on."""


class ExposedStep(_Step, frozen=True):
    """The player's chance of reactive fire. It waits until he holds his fire."""

    stands: tuple[StandId, ...]


class ArriveStep(_Step, frozen=True):
    stand: StandId
    to: Place


class MeleeStep(_Step, frozen=True):
    """The end of a move, which is a fight if it was a charge or has found a building held."""

    stands: tuple[StandId, ...]
    start: Place
    to: Place
    target: StandId | None


SoloStep = LookStep | EntryStep | SetOffStep | WatchStep | ExposedStep | ArriveStep | MeleeStep


class SoloNotes(Struct, omit_defaults=True):
    places: dict[StandId, Place] = {}
    """Of those that have moved."""
    sight: dict[str, bool] = {}
    """The player's answers, by `line_between`."""
    agenda: tuple[SoloStep, ...] = ()
    fired: tuple[StandId, ...] = ()
    """Those that have fired at the present mover."""
    acted: tuple[StandId, ...] = ()
    """The computer's stands, once for each shot or move of this initiative."""


class Checkpoint(Struct, frozen=True):
    """The game as it was before one of the player's entries."""

    notes: SoloNotes
    notebook: Notebook
    exchanges: int


class SoloRecord(Struct, kw_only=True):
    format: int = FORMAT
    features: tuple[SketchedFeature, ...]
    nerve: float
    """The chance of success for which its hidden stands will give themselves away."""
    dice: RealDice
    trusting: bool = False
    """The sketch's guesses at sight are taken without asking."""
    notes: SoloNotes
    earlier: tuple[Checkpoint, ...] = ()
    news_from: int = field(default=0, name="told")
    """The exchanges that came before the player's last entry."""


def line_between(a: Place, b: Place) -> str:
    return " ".join(sorted((a, b)))
