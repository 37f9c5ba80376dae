"""The order of battle: what is fixed, and known to both sides, about each stand."""

from itertools import permutations
from typing import cast

from enfilade.crossfire import armour
from enfilade.crossfire.antitank.armoury import Vehicle, Weapon
from enfilade.crossfire.pool import Pool
from enfilade.crossfire.rules import CrossfireRules
from enfilade.crossfire.stands import StandType
from enfilade.inputs.names import choose, find
from enfilade.scenario import model
from enfilade.scenario.model import SEATS, Scenario, Seat, Side
from enfilade.scenario.victory import counts

OTHER: dict[Seat, Seat] = {"attacker": "defender", "defender": "attacker"}
_NO_DICE = Pool(0)
_RANKS = (None, "platoon", "company", "battalion")


class Piece:
    """One stand, gun or vehicle. Actions and events name it by `id`."""

    def __init__(
        self,
        number: int,
        seat: Seat,
        side: Side,
        team: int,
        entry: model.Unit,
        rules: CrossfireRules,
    ) -> None:
        self.id, self.seat, self.entry = number, seat, entry
        self.team, self.platoon = team, side.platoons[team]
        """The position of its platoon in its side's list, and that platoon less its secrets."""
        self.name = entry.name
        self.vehicle, self.weapon, kind = _equipment(entry, rules)
        self.kind = kind
        """Its dice against infantry and its worth in close combat, whatever it is."""
        self.artillery = (
            find(entry.artillery, "artillery", rules.artillery) if entry.artillery else None
        )
        self.infantry = entry.catalogue == "stands"
        self.shoots = kind.dice != _NO_DICE
        self.armed = self.shoots or self.weapon is not None
        self.staff = bool(kind.commands or kind.observer)
        """Commanders and observers have no weapons, and take up no room."""
        self.fights = not (self.staff or kind.sniper)
        self.combines = self.infantry and self.fights
        """Whether it can fire with others, as squads and HMGs can."""
        self.squad = self.combines and not kind.crew_served
        self.counts = counts(entry, rules)
        """Whether it counts towards victory by losses or exit."""
        fixed = not self.vehicle.turret if self.vehicle else kind.crew_served and not kind.mortar
        self.arc = rules.targets.arc if fixed else 360
        self.turns = bool(fixed or self.vehicle)
        """Whether its facing matters."""
        self.leader: int | None = None
        """Its platoon commander, if it is attached to a platoon."""
        self.superiors: tuple[int, ...] = ()
        """Every commander who can help it."""
        self.mates: tuple[int, ...] = ()
        """The others with which it can form a group."""

    @property
    def attached(self) -> bool:
        """Whether it is a platoon commander, or under one."""
        return self.leader is not None or self.kind.commands == "platoon"

    def __repr__(self) -> str:
        return f"<{self.seat}'s {self.name}>"

    def commands(self, other: "Piece") -> bool:
        rank = self.kind.commands
        if other.seat != self.seat or _RANKS.index(rank) <= _RANKS.index(other.kind.commands):
            return False
        if rank == "platoon":
            return other.platoon is self.platoon
        return rank == "battalion" or other.platoon.company == self.platoon.company


def seat_named(name: str) -> Seat:
    return cast(Seat, choose(str(name), SEATS, "side"))


def muster(scenario: Scenario, rules: CrossfireRules) -> tuple[Piece, ...]:
    """Both sides' pieces, numbered from 0 in the scenario's order."""
    listed = [
        (seat, scenario.side(seat), team, entry)
        for seat in SEATS
        for team, platoon in enumerate(scenario.side(seat).platoons)
        for entry in platoon.units
    ]
    pieces = tuple(Piece(number, *each, rules) for number, each in enumerate(listed))
    commanders = [piece for piece in pieces if piece.kind.commands]
    for piece in pieces:
        above = [commander for commander in commanders if commander.commands(piece)]
        piece.superiors = tuple(commander.id for commander in above)
        piece.leader = next((each.id for each in above if each.kind.commands == "platoon"), None)
    attached = [piece for piece in pieces if piece.attached]
    for piece, other in permutations(attached, 2):
        if other.platoon is piece.platoon:
            piece.mates += (other.id,)
    return pieces


def _equipment(
    entry: model.Unit, rules: CrossfireRules
) -> tuple[Vehicle | None, Weapon | None, StandType]:
    if entry.catalogue == "stands":
        carried = find(entry.carries, "weapon", rules.weapons) if entry.carries else None
        return None, carried, find(entry.kind, "kind of stand", rules.stands)
    if entry.catalogue == "weapons":
        gun = find(entry.kind, "weapon", rules.weapons)
        return None, gun, StandType(name=gun.name, dice=gun.he_dice or _NO_DICE, crew_served=True)
    vehicle, weapon = rules.vehicle_or_weapon(entry.kind)
    assert vehicle
    dice = (weapon and weapon.he_dice) or vehicle.mg_dice or _NO_DICE
    bonus = armour.assault_bonus(rules.armour, vehicle)
    return vehicle, weapon, StandType(name=vehicle.name, dice=dice, close_combat=bonus)
