"""All of Crossfire's settings, and finding things in its catalogues."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from enfilade.crossfire.antitank import AntiTankRules
from enfilade.crossfire.antitank.armoury import Sighting, Vehicle, Weapon
from enfilade.crossfire.armour import ArmourRules, assault_bonus
from enfilade.crossfire.bogging import BoggingRules
from enfilade.crossfire.clock import ClockRules
from enfilade.crossfire.close_combat import CloseCombatRules
from enfilade.crossfire.command import CommandRules
from enfilade.crossfire.fire import why_no_dice
from enfilade.crossfire.hidden import HiddenRules
from enfilade.crossfire.hits import FireRules
from enfilade.crossfire.indirect import Artillery, BarrageRules, SmokeRules
from enfilade.crossfire.minefield import MinefieldRules, Mines
from enfilade.crossfire.movement import MovementRules
from enfilade.crossfire.obstacles import ObstacleRules
from enfilade.crossfire.rally import RallyRules
from enfilade.crossfire.reactive import ReactiveRules
from enfilade.crossfire.situational.changes import NO_CHANGES, Changes, RuleChange
from enfilade.crossfire.situational.facts import Circumstances, Participant
from enfilade.crossfire.situational.index import RuleIndex
from enfilade.crossfire.situational.names import Lexicon
from enfilade.crossfire.situational.scope import effects_of
from enfilade.crossfire.situational.vocabulary import (
    MOST_RULES,
    SQUAD,
    Conditions,
    ProcedureName,
    SituationalRule,
)
from enfilade.crossfire.stands import GunType, StandType, VehicleType
from enfilade.crossfire.targets import TargetRules
from enfilade.crossfire.terrain import Terrain
from enfilade.inputs.errors import InputError, about, forbid
from enfilade.inputs.names import CatalogueEntry, by_every_name, choose, find, squash

Catalogue = Literal["stands", "vehicles", "weapons"]
CATALOGUES: tuple[Catalogue, ...] = get_args(Catalogue)


class CrossfireRules(Struct, frozen=True, dict=True):
    fire: FireRules
    barrage: BarrageRules
    smoke: SmokeRules
    rally: RallyRules
    close_combat: CloseCombatRules
    minefield: MinefieldRules
    bogging: BoggingRules
    anti_tank: AntiTankRules
    targets: TargetRules
    reactive: ReactiveRules
    movement: MovementRules
    command: CommandRules
    hidden: HiddenRules
    obstacles: ObstacleRules
    armour: ArmourRules
    clock: ClockRules
    conditions: Conditions
    stands: Annotated[dict[str, StandType], Meta(description="Kinds of infantry stand.")]
    artillery: Annotated[dict[str, Artillery], Meta(description="Mortars and artillery.")]
    terrain: Annotated[dict[str, Terrain], Meta(description="Kinds of terrain.")]
    weapons: Annotated[dict[str, Weapon], Meta(description="Anti-tank weapons.")]
    vehicles: Annotated[dict[str, Vehicle], Meta(description="Vehicles.")]
    situational: Annotated[
        dict[str, SituationalRule], Meta(description="Rules that hold in some situations.")
    ]

    def __post_init__(self) -> None:
        if len(self.situational) > MOST_RULES:
            raise InputError(
                f"that is more than the limit of {MOST_RULES} rules.", ("situational",)
            )
        weapons = by_every_name(self.weapons)
        known = set(map(squash, weapons))
        for vehicle in self.vehicles.values():
            if vehicle.gun and squash(vehicle.gun) not in known:
                with about("vehicles", vehicle.name, "gun"):
                    choose(vehicle.gun, weapons, "weapon", "Add it to the weapons first.")

    @cached_property
    def index(self) -> RuleIndex:
        """The situational rules. No watcher sees through it, so an answer rests only on those
        that `changes` applies.
        """
        effects = effects_of(self.anti_tank.system, self.bogging.system)
        return RuleIndex(self.situational, Lexicon(self), effects)

    def participant(self, *names: str, terrain: str | None = None) -> Participant:
        """A stand by its kind and whatever else is known of it, such as "veteran" or a tag."""
        return self.index.lexicon.participant(names, (terrain,) if terrain else ())

    def changes(self, procedure: ProcedureName, facts: Circumstances) -> Changes:
        """What the situational rules make of an action. Reactive fire has no initiative to keep."""
        index = self.index
        if "night" in index.tested[procedure] and self.conditions.night:
            facts = facts.given("night")
        if "condition" in index.tested[procedure]:
            facts = replace(
                facts, conditions=facts.conditions.union(map(squash, self.conditions.tags))
            )
        made = [
            RuleChange(rule.name, rule.order, effect, getattr(self.situational[rule.name], effect))
            for rule in index.fitting(procedure, facts)
            for effect in rule.effects
            if not (effect == "initiative" and "reactive" in facts.holding)
        ]
        return Changes(tuple(made)) if made else NO_CHANGES

    def sighted(self, shot: Sighting, facts: Circumstances) -> Sighting:
        """An anti-tank shot with its changes. It knows its own facing, cover and range."""
        facts = facts.given(shot.facing, cover=shot.cover or shot.hull_down)
        return replace(shot, changes=self.changes("anti-tank", replace(facts, inches=shot.inches)))

    def mines(self, vehicle: bool = False, changes: Changes | None = None) -> Mines:
        """Unless `changes` are given, they are those for a stand of which no more is known."""
        if changes is None:
            mover = self.participant(*(["vehicle"] if vehicle else SQUAD))
            changes = self.changes("minefield", Circumstances(mover))
        return Mines(self.minefield, self.fire, vehicle, changes)

    def vehicle_or_weapon(self, name: str) -> tuple[Vehicle | None, Weapon | None]:
        """What a name stands for: a vehicle with any gun that it carries, or a weapon alone."""
        entry: CatalogueEntry = find(name, "vehicle or weapon", self.vehicles, self.weapons)
        if not _holds(self.vehicles, entry):
            return None, self.weapons[entry.name]
        vehicle = self.vehicles[entry.name]
        return vehicle, self.gun_of(vehicle)

    def gun_of(self, vehicle: Vehicle) -> Weapon | None:
        return find(vehicle.gun, "weapon", self.weapons) if vehicle.gun else None

    def stand(
        self, name: str, catalogue: Catalogue | None = None, what: str = "kind of stand"
    ) -> StandType:
        """Any kind of stand. A gun or a vehicle has no figures until it is `armed` or `assaulted`,
        so that an answer rests only on those that it uses.
        """
        catalogues = [catalogue] if catalogue else CATALOGUES
        entry = find(name, what, *(getattr(self, each) for each in catalogues))
        home = next(each for each in catalogues if _holds(getattr(self, each), entry))
        if home == "stands":
            return self.stands[entry.name]
        return (VehicleType if home == "vehicles" else GunType)(name=entry.name)

    def armed(self, kind: StandType) -> StandType:
        """A gun or a vehicle with its dice against infantry: its HE, or else its MG's."""
        if kind.branch == "infantry":
            return kind
        vehicle = self.vehicles[kind.name] if kind.branch == "vehicle" else None
        gun = self.gun_of(vehicle) if vehicle else self.weapons[kind.name]
        dice = (
            (vehicle and vehicle.he_dice) or (gun and gun.he_dice) or (vehicle and vehicle.mg_dice)
        )
        return replace(kind, dice=dice) if dice else kind

    def assaulted(self, kind: StandType) -> StandType:
        """A vehicle with its bonus in close combat."""
        if kind.branch != "vehicle":
            return kind
        return replace(kind, close_combat=assault_bonus(self.armour, self.vehicles[kind.name]))

    def firer(self, name: str, catalogue: Catalogue | None = None) -> StandType:
        """Whatever can shoot at infantry: a stand, or a gun or vehicle with its HE or MG."""
        kind = self.armed(self.stand(name, catalogue, "firer"))
        forbid(why_no_dice(kind, kind.name))
        return kind


def _holds(catalogue: Mapping[str, CatalogueEntry], entry: CatalogueEntry) -> bool:
    return catalogue.get(entry.name) is entry
