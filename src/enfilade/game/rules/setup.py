"""Setting up: each side in turn places all its stands, mines and wire in one action."""

from math import isfinite

from msgspec.structs import replace

from enfilade.crossfire.initiative import Initiative
from enfilade.game.actions import Laying, Placement, SetUp, WorksKind
from enfilade.game.events import Deployed, Section
from enfilade.game.position.battle import Battle
from enfilade.game.position.profiles import Profile
from enfilade.game.position.ruling import Ruling
from enfilade.game.position.state import Stand, View
from enfilade.game.rules import objective, works
from enfilade.game.rules.moves import BAD_FACING, Friends, why_no_room
from enfilade.game.rules.settling import barred_from, settle
from enfilade.game.rules.zones import must_throw, zones_of
from enfilade.scenario import model
from enfilade.scenario.model import OTHER, SECTION, Outline
from enfilade.table.geometry import Point, rectangle

Starting = dict[int, tuple[Profile, model.RosterEntry]]


def to_deploy(view: View) -> list[tuple[Profile, model.RosterEntry]]:
    """The side's stands that start on the table, each with any position that its orders fix."""
    profiles = view.battle.roster[view.seat]
    listed = zip(profiles, view.orders.roster, strict=True)
    return [(profile, entry) for profile, entry in listed if not profile.platoon.is_reinforcement]


def in_zone(battle: Battle, zones: tuple[Outline, ...], at: Point) -> bool:
    if at in battle.places.index:
        return at in battle.cached(_points_in, zones)
    return battle.table.holds(at) and _inside(battle, zones, at)


def _points_in(battle: Battle, zones: tuple[Outline, ...]) -> set[Point]:
    return {point for point in battle.places.points if _inside(battle, zones, point)}


def _inside(battle: Battle, zones: tuple[Outline, ...], at: Point) -> bool:
    return any(battle.shape(zone).contains(at) for zone in zones)


def why_not_stand(view: View, profile: Profile, at: Point, friends: Friends) -> str | None:
    """Whether a stand may be put down at a point."""
    battle = view.battle
    if not battle.table.holds(at):
        return f"{profile.name} must be on the table."
    spot = battle.spot(at)
    if feature := barred_from(battle, profile, spot):
        return f"{profile.name} cannot enter {feature}."
    for enemy in view.enemy.values():
        if abs(enemy.spot.z - spot.z) < battle.contact:
            return f"{enemy.name} is already there, and stands may not overlap."
    return why_no_room(view, Stand(profile, spot, 0), spot, friends)


def why_not_carry(battle: Battle, vehicle: Stand, profile: Profile) -> str | None:
    if profile.gun:
        return _why_not_tow(battle, vehicle, profile)
    name, aboard = vehicle.name, [each for each in vehicle.passengers if not each.profile.gun]
    if not (vehicle.profile.vehicle and vehicle.profile.lifts):
        return f"{name} is not a personnel carrier."
    riders = battle.rules.armour.riders
    if not vehicle.profile.vehicle.carrier and len(aboard) >= riders:
        return f"{name} is no carrier, and has room for no more riders."
    if not profile.infantry or profile.kind.sniper:
        return f"{profile.name} cannot ride in {name}: only infantry that can move do."
    if any(rider.profile.platoon is not profile.platoon for rider in aboard):
        return f"{name} lifts one platoon, and has stands of another aboard."
    return None


def _why_not_tow(battle: Battle, vehicle: Stand, gun: Profile) -> str | None:
    if battle.rules.armour.towing == "none":
        return f"{gun.name} cannot ride in {vehicle.name}, and these rules have no towing."
    if not vehicle.profile.tows:
        return f"{vehicle.name} cannot tow a gun."
    if any(each.profile.gun for each in vehicle.passengers):
        return f"{vehicle.name} is towing a gun already."
    return None


def why_not_set_up(view: View, action: SetUp) -> str | None:
    if objective.due(view):
        return "settle your secret objective before you set up."
    if must_throw(view):
        return "throw for your zones first."
    wanted = {profile.id: profile for profile, _ in to_deploy(view)}
    given = [placement.stand for placement in action.stands]
    if missing := wanted.keys() - given:
        return f"{wanted[min(missing)].name} has not been placed."
    if len(given) > len(wanted):
        return "place each of your starting stands once, and no others."
    orders = view.orders
    return (
        why_not_place(view, action.stands)
        or _why_not_lay(view, action.minefields, orders.spare_minefields, "mines")
        or _why_not_lay(view, action.wire, orders.spare_wire, "wire")
    )


def why_not_place(view: View, placements: tuple[Placement, ...]) -> str | None:
    """Whether these stands may start so. A set-up that is only part done can be checked."""
    starting = {profile.id: (profile, entry) for profile, entry in to_deploy(view)}
    placed: dict[int, Stand] = {}
    for placement in _in_turn(placements, starting):
        if placement.stand not in starting:
            return "you have no such stand to set up."
        profile, entry = starting[placement.stand]
        if refusal := _why_not_there(view, profile, entry.at, placement, placed):
            return refusal
        _place(view, profile, entry, placement, placed)
    return works.why_not_dug(view, placements)


def _why_not_there(
    view: View, profile: Profile, fixed: Point | None, placement: Placement, placed: Friends
) -> str | None:
    at = placement.at
    if not isfinite(placement.facing or 0):
        return BAD_FACING
    if not isfinite(sum(at)):
        return f"{profile.name} must be on the table."
    if fixed:
        if at == fixed and placement.aboard is None:
            return None
        return f"the scenario starts {profile.name} at {fixed[0]:g}, {fixed[1]:g}."
    if placement.aboard is not None:
        if placement.aboard not in placed:
            return (
                f"{profile.name} cannot start aboard stand {placement.aboard}, which is not placed."
            )
        return why_not_carry(view.battle, placed[placement.aboard], profile)
    if not in_zone(view.battle, zones_of(view, profile), at):
        return f"{profile.name} must set up inside {profile.platoon.name}'s zone."
    return why_not_stand(view, profile, at, placed)


def _why_not_lay(view: View, layings: tuple[Laying, ...], spare: int, what: str) -> str | None:
    if len(layings) > spare:
        return f"you have {spare} spare sections of {what}, not {len(layings)}."
    battle, zones = view.battle, view.orders.obstacle_zones
    for number, laying in enumerate(layings):
        if not (isfinite(laying.facing) and in_zone(battle, zones, laying.at)):
            return f"the middle of each section of {what} must be in your zone for obstacles."
        if any(battle.shape(outline(battle, o)).contains(laying.at) for o in layings[:number]):
            return f"two sections of {what} may not lie on top of each other."
    return None


def outline(battle: Battle, laying: Laying) -> Outline:
    return rectangle(laying.at, SECTION[0] * battle.width, SECTION[1] * battle.width, laying.facing)


def _in_turn(placements: tuple[Placement, ...], starting: Starting) -> list[Placement]:
    """Fixed stands first, since the rest must make room for them, and passengers last."""
    fixed = {stand_id for stand_id, (_, entry) in starting.items() if entry.at}
    return sorted(placements, key=lambda each: (each.aboard is not None, each.stand not in fixed))


def _place(
    view: View,
    profile: Profile,
    entry: model.RosterEntry,
    placement: Placement,
    placed: dict[int, Stand],
) -> None:
    facing = entry.facing if placement.facing is None else placement.facing
    facing = view.orders.facing if facing is None else facing % 360.0
    if placement.aboard is None:
        spot = view.battle.spot(placement.at)
        hidden = (profile.platoon.hidden or profile.kind.sniper) and view.battle.gives_cover(spot)
        placed[profile.id] = Stand(profile, spot, facing, entry.missions, hidden)
    else:
        vehicle = placed[placement.aboard]
        rider = Stand(profile, vehicle.spot, facing, entry.missions)
        placed[placement.aboard] = replace(vehicle, passengers=(*vehicle.passengers, rider))


def set_up(ruling: Ruling, view: View, action: SetUp) -> Initiative:
    battle, state, seat, orders = ruling.battle, ruling.state, view.seat, view.orders
    starting = {profile.id: (profile, entry) for profile, entry in to_deploy(view)}
    placed: dict[int, Stand] = {}
    for placement in _in_turn(action.stands, starting):
        _place(view, *starting[placement.stand], placement, placed)
    force, enemy = state.forces[seat], state.forces[OTHER[seat]]
    force.stands = dict(sorted(placed.items()))
    force.shown = {stand_id: stand for stand_id, stand in force.stands.items() if not stand.hidden}
    for stand in force.shown.values():
        force.expose(stand)
    dug = {each.stand: each.works for each in action.stands if each.works}
    mines = (*orders.minefields, *(outline(battle, each) for each in action.minefields))
    coils = (*orders.wire, *(outline(battle, each) for each in action.wire))
    secret = tuple(Section("mines", seat, each) for each in dict.fromkeys(mines))
    wire = tuple(Section("wire", seat, each) for each in dict.fromkeys(coils))
    state.sections += (*wire, *secret)
    force.sections += (*wire, *secret)
    enemy.sections += wire
    ruling.events.append(Deployed(seat, _placements(force.stands, dug, hidden=False), wire))
    if secret or len(force.shown) < len(force.stands):
        hiding = _placements(force.stands, dug, hidden=True)
        ruling.events.append(Deployed(seat, hiding, secret, only=seat))
    if enemy.stands:
        _reveal_neighbours(ruling)
        for stand_id in placed:  # It may have been put where an enemy was hiding.
            settle(ruling, force.stands[stand_id])
    for stand_id, kind in dug.items():
        works.build(ruling, replace(placed[stand_id], spot=force.stands[stand_id].spot), kind)
    return Initiative(kept=False, why="")


def _placements(stands: Friends, dug: dict[int, WorksKind], hidden: bool) -> tuple[Placement, ...]:
    found = []
    for stand_id, stand in stands.items():
        if stand.hidden == hidden:
            at = stand.spot.point
            found.append(Placement(stand_id, at, stand.facing, works=dug.get(stand_id)))
            found += [Placement(each.id, at, each.facing, stand_id) for each in stand.passengers]
    return tuple(found)


def _reveal_neighbours(ruling: Ruling) -> None:
    """Nobody hides in a feature where an enemy has set up too."""
    forces = ruling.state.forces
    for seat, force in forces.items():
        theirs = {
            each.spot.feature.number
            for each in forces[OTHER[seat]].stands.values()
            if each.spot.feature
        }
        for stand in force.stands.values():
            if stand.spot.feature and stand.spot.feature.number in theirs:
                ruling.reveal(stand)
