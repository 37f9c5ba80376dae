"""Where a side's stands may set up or arrive, and the dice that a scenario may leave that to."""

from collections import defaultdict
from collections.abc import Iterable
from math import inf

from enfilade.crossfire import lots
from enfilade.crossfire.initiative import UNOPPOSED, Initiative
from enfilade.game.actions import ThrowForZones
from enfilade.game.events import ZoneThrown
from enfilade.game.position.battle import Battle
from enfilade.game.position.profiles import Profile
from enfilade.game.position.ruling import Ruling
from enfilade.game.position.state import Stand, View
from enfilade.scenario.model import OTHER, Outline, Seat
from enfilade.scenario.model.forces import DicedZone


def zones_of(view: View, profile: Profile) -> tuple[Outline, ...]:
    """Where one of the side's own stands may set up or arrive."""
    if view.battle.reader == OTHER[view.seat]:  # It is only as the other side imagines it.
        return profile.platoon.zones
    platoon, thrown = view.orders.platoons[profile.platoon_id], view.thrown_zones.get(profile.id)
    return platoon.zones if thrown is None else platoon.diced_zones[thrown].outlines


def must_throw(view: View) -> bool:
    """Whether a side that is to set up has yet to throw for its zones."""
    if view.initiative or view.thrown_zones:
        return False
    return any(platoon.diced_zones for platoon in view.orders.starting)


def why_not_throw(view: View, action: ThrowForZones) -> str | None:
    return None if must_throw(view) else "you have no zones to throw for."


def throw_for_zones(ruling: Ruling, view: View, action: ThrowForZones) -> Initiative:
    platoons = enumerate(view.orders.platoons)
    throw(ruling, view.seat, [number for number, each in platoons if not each.is_reinforcement])
    return UNOPPOSED


def throw(ruling: Ruling, seat: Seat, platoon_ids: Iterable[int]) -> None:
    """Throw for any diced zones of these platoons. Arrivals can move on, so they need no room."""
    battle, force = ruling.battle, ruling.state.forces[seat]
    taken: defaultdict[DicedZone, float] = defaultdict(float)
    enemies = () if ruling.state.initiative else ruling.state.forces[OTHER[seat]].shown.values()
    for platoon_id in platoon_ids:
        platoon = battle.scenario.side(seat).platoons[platoon_id]
        if not platoon.diced_zones:
            continue
        stands = stands_of(battle, seat, platoon_id)
        for party in [[each] for each in stands] if platoon.diced_singly else [stands]:
            squads = sum(each.takes_room for each in party)
            size = 0 if platoon.is_reinforcement else lots.size_of(squads, len(party) - squads)
            room = [_room(battle, each, enemies) - taken[each] for each in platoon.diced_zones]
            thrown, outlines = lots.throw_for_zone(ruling.dice, room, size), platoon.zones
            if thrown is not None:
                taken[platoon.diced_zones[thrown]] += size
                outlines = platoon.diced_zones[thrown].outlines
            stand_ids = tuple(each.id for each in party)
            force.thrown_zones = force.thrown_zones | dict.fromkeys(stand_ids, thrown)
            ruling.events.append(ZoneThrown(stand_ids, thrown, outlines, ruling.rolls(), only=seat))


def _room(battle: Battle, zone: DicedZone, enemies: Iterable[Stand]) -> float:
    """What an enemy who has set up first has left of it. A structure is his altogether."""
    shapes = [battle.shape(outline) for outline in zone.outlines]
    inside = [
        each.spot for each in enemies if any(shape.contains(each.spot.point) for shape in shapes)
    ]
    held = {spot.structure.points for spot in inside if spot.structure}
    return -inf if held.issuperset(zone.outlines) else zone.room - len(inside)


def stands_of(battle: Battle, seat: Seat, platoon_id: int) -> list[Profile]:
    return [profile for profile in battle.roster[seat] if profile.platoon_id == platoon_id]
