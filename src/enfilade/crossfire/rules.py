"""All of Crossfire's settings, and finding things in its catalogues."""

from typing import Annotated

from msgspec import Meta, Struct

from enfilade.crossfire.antitank import AntiTankRules
from enfilade.crossfire.antitank.armoury import Vehicle, Weapon
from enfilade.crossfire.armour import ArmourRules
from enfilade.crossfire.bogging import BoggingRules
from enfilade.crossfire.close_combat import CloseCombatRules
from enfilade.crossfire.command import CommandRules
from enfilade.crossfire.hidden import HiddenRules
from enfilade.crossfire.hits import FireRules
from enfilade.crossfire.indirect import Artillery, BarrageRules, SmokeRules
from enfilade.crossfire.minefield import Minefield, MinefieldRules
from enfilade.crossfire.movement import MovementRules
from enfilade.crossfire.obstacles import ObstacleRules
from enfilade.crossfire.rally import RallyRules
from enfilade.crossfire.reactive import ReactiveRules
from enfilade.crossfire.stands import StandType
from enfilade.crossfire.targets import TargetRules
from enfilade.crossfire.terrain import Terrain
from enfilade.inputs.errors import IllegalActionError, about, dotted
from enfilade.inputs.names import by_every_name, choose, find, match, squash


class CrossfireRules(Struct, frozen=True):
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
    stands: Annotated[dict[str, StandType], Meta(description="Kinds of infantry stand.")]
    artillery: Annotated[dict[str, Artillery], Meta(description="Mortars and artillery.")]
    terrain: Annotated[dict[str, Terrain], Meta(description="Kinds of terrain.")]
    weapons: Annotated[dict[str, Weapon], Meta(description="Anti-tank weapons.")]
    vehicles: Annotated[dict[str, Vehicle], Meta(description="Vehicles.")]

    def __post_init__(self) -> None:
        weapons = by_every_name(self.weapons)
        known = set(map(squash, weapons))
        for vehicle in self.vehicles.values():
            if vehicle.gun and squash(vehicle.gun) not in known:
                with about("vehicles", vehicle.name, "gun"):
                    choose(vehicle.gun, weapons, "weapon", _SEE_WEAPONS)

    def mines(self, vehicle: bool = False) -> Minefield:
        return Minefield(self.minefield, self.fire, vehicle)

    def vehicle_or_weapon(self, name: str) -> tuple[Vehicle | None, Weapon | None]:
        """What a name stands for: a vehicle with any gun that it carries, or a weapon alone."""
        hint = 'See "enfilade list vehicles" and "enfilade list weapons".'
        vehicles, weapons = by_every_name(self.vehicles), by_every_name(self.weapons)
        name = choose(name, [*vehicles, *weapons], "vehicle or weapon", hint)
        if name not in vehicles:
            return None, weapons[name]
        vehicle = vehicles[name]
        return vehicle, find(vehicle.gun, "weapon", self.weapons) if vehicle.gun else None

    def firer(self, name: str) -> StandType:
        """Whatever can shoot at infantry: a stand, or a gun or vehicle with its HE or MG."""
        names = by_every_name(self.stands, self.vehicles, self.weapons)
        name = choose(name, names, "firer")
        if match(name, by_every_name(self.stands)):
            return find(name, "stand", self.stands)
        vehicle, weapon = self.vehicle_or_weapon(name)
        entry = names[name]
        if dice := (weapon and weapon.he_dice) or (vehicle and vehicle.mg_dice):
            return StandType(name=entry.name, dice=dice)
        key = ("vehicles", entry.name, "mg_dice") if vehicle else ("weapons", entry.name, "he_dice")
        raise IllegalActionError(f"{entry.name} has no dice against infantry ({dotted(key)}).")


_SEE_WEAPONS = 'See "enfilade list weapons", or add it under [weapons].'
