"""The order of battle: what is fixed about each stand, and plain to any who see it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, pairwise
from typing import cast

from msgspec.structs import replace

from enfilade.crossfire import armour, close_combat, movement, targets
from enfilade.crossfire.antitank.armoury import Vehicle, Weapon
from enfilade.crossfire.rules import CrossfireRules
from enfilade.crossfire.stands import StandType
from enfilade.game.actions import StandId
from enfilade.inputs.names import choose, find
from enfilade.inputs.words import either
from enfilade.scenario import model
from enfilade.scenario.model import OTHER, SEATS, Platoon, Scenario, Seat, Side
from enfilade.scenario.victory.kinds import counts, labels_of


class Profile:
    """What never changes about a stand. Actions and events name it by `id`."""

    def __init__(
        self,
        number: int,
        seat: Seat,
        side: Side,
        platoon_id: int,
        platoon: Platoon,
        entry: model.RosterEntry,
        rules: CrossfireRules,
    ) -> None:
        self.id, self.seat, self.entry = number, seat, replace(entry, at=None, facing=None)
        self.platoon_id, self.platoon = platoon_id, platoon
        """The position of its platoon in its side's list, and that platoon less its roster."""
        self.name = entry.name
        self.vehicle, self.weapon, kind = _equipment(entry, rules)
        self.kind = kind
        """Its dice against infantry and its worth in close combat, whatever it is."""
        self.artillery = (
            find(entry.artillery, "artillery", rules.artillery) if entry.artillery else None
        )
        self.infantry = entry.catalogue == "stands"
        self.gun = kind.branch == "gun"
        self.shoots = kind.has_dice()
        self.armed = self.shoots or self.weapon is not None
        self.staff = kind.is_staff()
        self.takes_room = not (self.staff or kind.sniper)
        """Squads, weapons and vehicles fill a structure. Staff and snipers do not."""
        self.combatant = close_combat.is_combatant(rules.close_combat, kind)
        self.combines = kind.is_line()
        """Whether it can fire with others, as squads and HMGs can."""
        self.squad = kind.is_squad()
        self.never_charges = close_combat.why_never_charges(
            rules.close_combat, kind, entry.name, side.crews_charge
        )
        self.reckless = movement.is_reckless(rules.movement, seat, side.reckless)
        self.lifts = bool(self.vehicle and (self.vehicle.carrier or rules.armour.riders))
        """Whether infantry can ride in it or on it."""
        self.tows = bool(self.vehicle and armour.tows(rules.armour, self.vehicle))
        self.actions = armour.actions_of(rules.armour, self.vehicle) if self.vehicle else None
        """Its actions in an initiative, if it has only so many."""
        self.counts = counts(entry, rules)
        """Whether it counts towards victory by losses or exit."""
        self.labels = labels_of(entry, self.platoon.name, rules)
        """The words by which a term of victory can pick it out."""
        self.arc = targets.arc_of(rules.targets, kind, self.vehicle)
        self.group_arc = rules.targets.group_arc if self.squad else self.arc
        """Its arc when it fires with others."""
        self.has_facing = bool(self.group_arc < 360 or self.vehicle)
        """Whether its facing matters."""
        self.leader: StandId | None = None
        """Its platoon commander, if it is attached to a platoon."""
        self.leader_to_see: StandId | None = None
        """The same, unless it is exempt from command and control."""
        self.superiors: tuple[StandId, ...] = ()
        """Every commander who can help it."""

    @property
    def attached(self) -> bool:
        """Whether it is a platoon commander, or under one."""
        return self.leader is not None or self.kind.commands == "platoon"

    @property
    def short_name(self) -> str:
        """Its name without its platoon's."""
        return self.name.removeprefix(f"{self.platoon.name} ")

    def __repr__(self) -> str:
        return f"<{self.seat}'s {self.name}>"

    def commands(self, other: "Profile") -> bool:
        rank = self.kind.commands
        if other.seat != self.seat or other is self:
            return False
        if self.kind.commissar and rank != "platoon":
            return True
        if not self.kind.outranks(other.kind):
            return False
        if rank == "platoon":
            return other.platoon is self.platoon
        return rank == "battalion" or other.platoon.company == self.platoon.company


class Profiles:
    """Profiles by id. The `supposed` can be looked up too, but are not among them."""

    __slots__ = ("_by_id", "_real")

    def __init__(self, real: Iterable[Profile], supposed: Iterable[Profile] = ()) -> None:
        self._real = {profile.id: profile for profile in real}
        self._by_id = self._real | {profile.id: profile for profile in supposed}

    def __getitem__(self, stand_id: StandId) -> Profile:
        return self._by_id[stand_id]

    def __iter__(self) -> Iterator[Profile]:
        return iter(self._real.values())

    def __contains__(self, stand_id: object) -> bool:
        return stand_id in self._real

    def __len__(self) -> int:
        return len(self._real)


def roll_call(profiles: Profiles | Sequence[Profile], stand_ids: Iterable[StandId]) -> str:
    """Such as "1 Platoon Rifle 1, HMG and 2 Platoon Rifle 3", with each platoon named once."""
    called = [profiles[each] for each in stand_ids]
    others = (
        each.short_name if each.platoon is before.platoon else each.name
        for before, each in pairwise(called)
    )
    return either([called[0].name, *others], "and")


def army_name(scenario: Scenario, seat: Seat) -> str:
    """What goes before a stand's name: its nation, if that tells it from the enemy."""
    nation = scenario.side(seat).nation
    return f"the {seat}'s" if nation in ("Other", scenario.side(OTHER[seat]).nation) else nation


def seat_named(name: str) -> Seat:
    return cast(Seat, choose(str(name), SEATS, "side"))


def profiles_of(scenario: Scenario, rules: CrossfireRules) -> Profiles:
    """Both sides' profiles, numbered in the scenario's order."""
    attackers = side_profiles("attacker", scenario.attacker, rules, count())
    ids = count(max(scenario.first_defender, len(attackers)))
    return Profiles(attackers + side_profiles("defender", scenario.defender, rules, ids))


def side_profiles(
    seat: Seat, side: Side, rules: CrossfireRules, ids: Iterator[StandId]
) -> tuple[Profile, ...]:
    platoons = [_as_seen(platoon, side) for platoon in side.platoons]
    profiles = tuple(
        Profile(next(ids), seat, side, number, platoons[number], entry, rules)
        for number, platoon in enumerate(side.platoons)
        for entry in platoon.roster
    )
    commanders = [profile for profile in profiles if profile.kind.commands]
    for profile in profiles:
        above = [commander for commander in commanders if commander.commands(profile)]
        profile.superiors = tuple(commander.id for commander in above)
        profile.leader = next((each.id for each in above if each.kind.commands == "platoon"), None)
        exempt = profile.vehicle or profile.staff or profile.kind.independent
        profile.leader_to_see = None if exempt else profile.leader
    return profiles


def _as_seen(platoon: Platoon, side: Side) -> Platoon:
    """One stand does not give away who else is in its platoon, or where they may be hiding."""
    secret = platoon.hidden and side.home and platoon.enemy_knows != "everything"
    return replace(platoon, roster=(), diced_zones=(), zones=side.home if secret else platoon.zones)


def _equipment(
    entry: model.RosterEntry, rules: CrossfireRules
) -> tuple[Vehicle | None, Weapon | None, StandType]:
    kind = rules.assaulted(rules.armed(rules.stand(entry.kind, entry.catalogue)))
    if kind.branch == "vehicle":
        vehicle = rules.vehicles[kind.name]
        return vehicle, rules.gun_of(vehicle), kind
    weapon = kind.name if kind.branch == "gun" else entry.carries
    return None, find(weapon, "weapon", rules.weapons) if weapon else None, kind
