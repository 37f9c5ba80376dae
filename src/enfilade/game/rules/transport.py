"""Coming and going: boarding and leaving vehicles, reinforcements, and moving off the table."""

from collections.abc import Iterable

from msgspec.structs import replace

from enfilade.crossfire.arrivals import initiatives_had
from enfilade.crossfire.initiative import Initiative
from enfilade.game.actions import Arrive, Board, Dismount, Leave, Move
from enfilade.game.events import Arrived, Dismounted
from enfilade.game.position.battle import Battle
from enfilade.game.position.profiles import Profile
from enfilade.game.position.ruling import Ruling
from enfilade.game.position.state import March, Stand, View
from enfilade.game.rules.command import why_not_own
from enfilade.game.rules.fitness import why_spent
from enfilade.game.rules.march import begin
from enfilade.game.rules.moves import why_cannot_set_off, why_held, why_no_room, why_no_way
from enfilade.game.rules.promotion import vacancies, was_lost
from enfilade.game.rules.settling import settle
from enfilade.game.rules.setup import in_zone, why_not_carry, why_not_stand
from enfilade.game.rules.victory import exits_of
from enfilade.game.rules.zones import zones_of
from enfilade.inputs.words import either
from enfilade.scenario.events_wording import arrival_in_words
from enfilade.scenario.exits import nearest_exit, nearest_on
from enfilade.scenario.model.victory import Exit, Exiting
from enfilade.scenario.naming import names_in
from enfilade.scenario.victory.wording import exit_in_words
from enfilade.table.geometry import Point, distance
from enfilade.table.spots import Spot

BESIDE = 1
"""The gap in stand widths within which a stand is beside a vehicle, a squad or the edge."""


def why_not_board(view: View, action: Board) -> str | None:
    if refusal := why_not_own(view, [action.stand, action.vehicle]):
        return refusal
    stand, vehicle = view.own[action.stand], view.own[action.vehicle]
    if refusal := why_not_carry(view.battle, vehicle, stand.profile):
        return refusal
    if refusal := why_cannot_set_off(view, stand, boarding=True):
        return refusal
    if abs(stand.spot.z - vehicle.spot.z) > view.battle.within(BESIDE):
        return f"{stand.name} must be within a stand width of {vehicle.name} to board."
    return why_no_way(view, stand, vehicle.spot)


def board(ruling: Ruling, view: View, action: Board) -> Initiative:
    vehicle = ruling.reveal(view.own[action.vehicle])
    return begin(ruling, March((Move(action.stand, vehicle.spot.point),), vehicle=action.vehicle))


def _aboard(view: View, stand_id: int) -> tuple[Stand, Stand] | None:
    """A passenger, as it is on stepping down, and its vehicle."""
    for vehicle in view.own.values():
        for rider in vehicle.passengers:
            if rider.id == stand_id:
                return replace(rider, spot=vehicle.spot, facing=vehicle.facing), vehicle
    return None


def why_not_dismount(view: View, action: Dismount) -> str | None:
    if not (found := _aboard(view, action.stand)):
        return "you have no such stand aboard a vehicle."
    (stand, vehicle), battle = found, view.battle
    near = distance(action.to, vehicle.spot.point) <= battle.within(BESIDE)
    if not (near and battle.table.holds(action.to)):
        return f"a passenger gets down on the table, within a stand width of {vehicle.name}."
    end = battle.spot(action.to)
    return (
        why_spent(view, stand, "move")
        or why_no_room(view, stand, end, view.own)
        or why_no_way(view, stand, end)
    )


def dismount(ruling: Ruling, view: View, action: Dismount) -> Initiative:
    found = _aboard(view, action.stand)
    assert found
    stand, vehicle = found
    staying = tuple(rider for rider in vehicle.passengers if rider.profile is not stand.profile)
    ruling.put(replace(ruling.give_away(vehicle), passengers=staying))
    ruling.put(stand)
    ruling.events.append(Dismounted(action.stand, vehicle.id))
    return begin(ruling, March((Move(action.stand, action.to),)))


def _is_released(view: View, profile: Profile) -> bool:
    arrival = profile.platoon.arrival
    if arrival.on:
        return profile.platoon_id in view.released
    return arrival.is_due(view.minutes, initiatives_had(view.initiative))


def why_not_due(view: View, profile: Profile) -> str | None:
    platoon = profile.platoon
    if platoon.is_reinforcement and not _is_released(view, profile):
        when = arrival_in_words(platoon.arrival, view.battle.scenario.clock)
        return f"{profile.name} is a reinforcement, and arrives {when}."
    if profile.kind.commands and profile.id in vacancies(view):
        return f"{profile.name} is replaced by promoting one of his stands, or a higher commander."
    if any(loss.stand == profile.id and loss.initiative == view.initiative for loss in view.lost):
        return f"{profile.name} can be replaced only in a later initiative."
    return None


def why_not_arrive(view: View, action: Arrive) -> str | None:
    if action.stand not in view.waiting:
        return "you have no such stand waiting to arrive."
    battle, profile = view.battle, view.battle.profiles[action.stand]
    if refusal := why_not_due(view, profile):
        return refusal
    if was_lost(view, action.stand):
        squads = (stand for stand in view.own.values() if stand.profile.leader == action.stand)
        if not any(
            distance(each.spot.point, action.at) <= battle.within(BESIDE) for each in squads
        ):
            return "a new platoon commander starts within a stand width of one of his stands."
    elif not in_zone(battle, zones_of(view, profile), action.at):
        return f"{profile.name} must arrive inside {profile.platoon.name}'s zone."
    return why_not_stand(view, profile, action.at, view.own)


def arrive(ruling: Ruling, view: View, action: Arrive) -> Initiative:
    profile, force = ruling.battle.profiles[action.stand], ruling.state.forces[view.seat]
    replacement = was_lost(view, action.stand)
    force.waiting = tuple(stand_id for stand_id in force.waiting if stand_id != action.stand)
    stand = Stand(profile, view.battle.spot(action.at), view.orders.facing, profile.entry.missions)
    ruling.events.append(Arrived(action.stand, action.at, replacement))
    stand = settle(ruling, ruling.put(replace(stand, replacement=replacement)))
    return begin(ruling, March((Move(action.stand, stand.spot.point),)))


def way_off(battle: Battle, ways: Iterable[Exit], point: Point) -> Spot | None:
    """Where a stand at this point would leave the table, if it is at one of these exits."""
    if not (way := nearest_exit(ways, battle.scenario.layout, point)):
        return None
    end = nearest_on(way, battle.scenario.layout, point)
    return battle.spot(end) if distance(point, end) <= battle.within(BESIDE) else None


def why_not_leave(view: View, action: Leave) -> str | None:
    if refusal := why_not_own(view, [action.stand]):
        return refusal
    stand, ways = view.own[action.stand], exits_of(view)
    if not ways:
        return "the victory terms give your side no edge to leave by."
    if not (end := way_off(view.battle, ways, stand.spot.point)):
        names, terms = names_in(view.battle.scenario.layout), view.victory.conditions
        own = (each for side, each in terms if side == view.seat and isinstance(each, Exiting))
        where = either(dict.fromkeys(exit_in_words(each, names) for each in own))
        return f"{stand.name} must be at {where} to leave the table."
    if stand.mines:
        return f"{stand.name} must get out of the minefield before it leaves the table."
    return why_cannot_set_off(view, stand) or why_no_way(view, stand, end) or why_held(view, end)


def leave(ruling: Ruling, view: View, action: Leave) -> Initiative:
    end = way_off(ruling.battle, exits_of(view), view.own[action.stand].spot.point)
    assert end
    return begin(ruling, March((Move(action.stand, end.point),), leaving=True))
