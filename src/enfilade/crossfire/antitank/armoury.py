"""Vehicles and weapons, with their ratings under each armour system, and the facts of a shot."""

from typing import Annotated, Literal, TypeVar, get_args

from msgspec import Meta, Struct

from enfilade.crossfire.pool import Pool
from enfilade.crossfire.situational.changes import NO_CHANGES, Changes
from enfilade.crossfire.terms import Bonus, Facing, Status, Tags, Times
from enfilade.inputs.errors import InputError, dotted
from enfilade.inputs.names import CatalogueEntry

T = TypeVar("T")
_RATINGS = {
    "acc": "accuracy",
    "pen": "penetration",
    "arm": "armour rating",
    "dice": "dice against vehicles",
    "armour_dice": "armour rating",
    "to_kill": "number to kill",
    "kill_modifier": "armour rating",
}


class ByFacing(Struct, frozen=True):
    """A rating for each facing. The rear is as the side unless it is given."""

    front: Bonus | None = None
    side: Bonus | None = None
    rear: Bonus | None = None

    def on(self, facing: Facing) -> int | None:
        rating: int | None = getattr(self, facing)
        return self.side if rating is None and facing == "rear" else rating

    def __str__(self) -> str:
        """Such as "3/2/2", or nothing if none is given."""
        ratings = ("?" if (n := self.on(face)) is None else str(n) for face in get_args(Facing))
        return "/".join(ratings) if self != ByFacing() else ""


class Weapon(CatalogueEntry, frozen=True, kw_only=True):
    """An anti-tank weapon. It needs ratings only for the armour system that you play."""

    crew: Annotated[
        Literal["gun", "infantry"], Meta(description="A gun, or a weapon that a squad carries.")
    ] = "gun"
    he_dice: Annotated[Pool | None, Meta(description="Its dice against infantry and guns.")] = None
    acc: Annotated[Bonus | None, Meta(description="Ratings: its accuracy.")] = None
    pen: Annotated[Bonus | None, Meta(description="Ratings: its penetration.")] = None
    dice: Annotated[Pool | None, Meta(description="Hit dice: its dice against vehicles.")] = None
    range_table: Annotated[str, Meta(description="Ranged: its table of to-hit numbers.")] = "gun"
    to_kill: Annotated[ByFacing, Meta(description="Ranged: it kills on this or less.")] = ByFacing()
    breaks_on: Annotated[
        Annotated[int, Meta(ge=2, le=12)] | None,
        Meta(description="Ranged, with breakdowns: a natural roll to hit this high breaks it."),
    ] = None
    tags: Annotated[Tags, Meta(description="Words of your own, for situational rules.")] = ()


class Vehicle(CatalogueEntry, frozen=True, kw_only=True):
    """A vehicle. It needs ratings only for the armour system that you play."""

    gun: Annotated[str | None, Meta(description="The name of its anti-tank weapon.")] = None
    he_dice: Annotated[
        Pool | None, Meta(description="Its dice against infantry and guns, if not its gun's.")
    ] = None
    mg_dice: Annotated[
        Pool | None, Meta(description="Its dice against infantry if its gun has no HE.")
    ] = None
    acc: Annotated[Bonus | None, Meta(description="Ratings: accuracy, if not its gun's.")] = None
    arm: Annotated[ByFacing, Meta(description="Ratings: its armour.")] = ByFacing()
    dice: Annotated[
        Pool | None, Meta(description="Hit dice: its dice against vehicles, if not its gun's.")
    ] = None
    armour_dice: Annotated[ByFacing, Meta(description="Hit dice: dice that attackers lose.")] = (
        ByFacing()
    )
    size: Annotated[Bonus, Meta(description="Ranged: added to the roll to hit it.")] = 0
    kill_modifier: Annotated[
        ByFacing, Meta(description="Ranged: added to the roll to kill it.")
    ] = ByFacing()
    soft: Annotated[bool, Meta(description="Ranged: any hit destroys it.")] = False
    turret: Annotated[bool, Meta(description="In a game: it fires all round.")] = True
    tracked: Annotated[bool, Meta(description="In a game: it can drive through wire.")] = True
    open_topped: Annotated[bool, Meta(description="In a game: it is easy to assault.")] = False
    carrier: Annotated[bool, Meta(description="In a game: it lifts a platoon.")] = False
    hull_down: Annotated[bool, Meta(description="In a game: it is hull down on a hill.")] = True
    blast: Annotated[
        bool, Meta(description="In a game: a kill by its gun suppresses a squad beside the target.")
    ] = False
    actions: Annotated[
        Times | None, Meta(description="Its moves or shots in one initiative, if not the usual.")
    ] = None
    speed: Annotated[
        Times | None, Meta(description="Its moves or pivots in one initiative, if not the usual.")
    ] = None
    reactions: Annotated[
        Times | None, Meta(description="Reactive shots after which it is NO FIRE.")
    ] = None
    tags: Annotated[Tags, Meta(description="Words of your own, for situational rules.")] = ()


class Ratings(Struct, frozen=True):
    """Numbers that the player gives, in place of those in the catalogues."""

    acc: int | None = None
    pen: int | None = None
    arm: int | None = None
    dice: Pool | None = None
    armour: int | None = None


class Sighting(Struct, frozen=True, kw_only=True):
    """All that is known about a shot. Each armour system uses the part that it has rules for."""

    weapon: Weapon | None = None
    carrier: Vehicle | None = None
    target: Vehicle | None = None
    ratings: Ratings = Ratings()
    facing: Facing = "front"
    inches: float | None = None
    cover: bool = False
    hull_down: bool = False
    bogged: bool = False
    status: Status = Status.READY
    situations: tuple[str, ...] = ()
    changes: Changes = NO_CHANGES

    def named_weapon(self, tip: str = "") -> Weapon:
        if self.weapon is None:
            raise InputError("name the firer or its gun, such as Sherman.", ("weapon",), tip=tip)
        return self.weapon

    def named_target(self, tip: str = "") -> Vehicle:
        if self.target is None:
            raise InputError("name the vehicle, such as Tiger.", ("target",), tip=tip)
        return self.target

    @property
    def shelter(self) -> str | None:
        """The one kind of cover that counts."""
        if self.changes.last("ignore_cover"):
            return None
        return "hull down" if self.hull_down else "cover" if self.cover else None

    def armour(self, rating: int) -> int:
        """What a rating of the target's armour counts as."""
        return min(rating, 0) if self.changes.last("ignore_armour") else rating


def rated(rating: T | None, catalogue: str, entry: CatalogueEntry, *key: str) -> T:
    """A catalogue entry's rating, or an error that says where to put the missing one."""
    if rating is None:
        raise InputError(
            f"{entry.name} has no {_RATINGS[key[0]]} for this armour system. "
            "Add that to your house rules.",
            tip=f"Give {dotted((catalogue, entry.name, *key))} with --set or in a house rule file.",
        )
    return rating
