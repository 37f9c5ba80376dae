"""Where a side's platoons are trying to go, read from the terms of victory."""

from enfilade.bots.ways import Goal
from enfilade.game import OTHER, Battle, View
from enfilade.game.deployment import zone_places
from enfilade.game.options import place_of
from enfilade.game.transport import at_edge, exit_edges
from enfilade.scenario.model import Hold, Seat


def waits(battle: Battle, seat: Seat) -> bool:
    """Whether time is on this side's side."""
    scenario = battle.scenario
    return scenario.victory.on_time == seat if scenario.clock else seat == "defender"


def prizes(battle: Battle, seat: Seat) -> tuple[int, ...]:
    """The features that a side must take, or else those that it must deny to the enemy."""
    holds = [term for term in battle.scenario.victory.terms if isinstance(term, Hold)]
    terms = [term for term in holds if term.side == seat] or holds
    return tuple(dict.fromkeys(number for term in terms for number in term.features))


def garrisons(view: View) -> dict[int, int]:
    """For each prize that the side is in, the stand that stays to hold it."""
    posts = view.battle.once(_posts, view.seat)
    held: dict[int, int] = {}
    for stand, unit in view.own.items():
        if unit.spot.feature and not unit.piece.staff:
            for feature in unit.spot.areas:
                if feature.number in posts:
                    held.setdefault(feature.number, stand)
    return held


def _posts(battle: Battle, seat: Seat) -> frozenset[int]:
    return frozenset(prizes(battle, seat))


def goals(view: View, held: dict[int, int]) -> list[Goal]:
    """The goals that the side's platoons share out between them."""
    battle = view.battle
    if wanted := battle.once(prizes, view.seat):
        return [
            battle.once(_into, number) for number in [n for n in wanted if n not in held] or wanted
        ]
    if way_out := battle.once(_way_out, view.seat):
        return [way_out]
    if view.enemy:
        return [(place_of(battle, next(iter(view.enemy.values()))),)]
    # With nothing to take and nobody in sight, sweep the enemy's ground, best positions first.
    quarry = battle.roster[OTHER[view.seat]][0]
    hideouts = battle.once(zone_places, quarry, quarry.platoon.zones) or [0]
    return [(hideouts[(view.initiative + turn) * 3 % len(hideouts)],) for turn in (0, 1)]


def _into(battle: Battle, feature: int) -> Goal:
    return tuple(battle.places.within[feature])


def _way_out(battle: Battle, seat: Seat) -> Goal:
    edges, spots = exit_edges(battle, seat), battle.places.spots
    return tuple(s.index for s in spots if any(at_edge(battle, s.point, edge) for edge in edges))


def beside(battle: Battle, goal: Goal) -> Goal:
    """A vehicle's goal: firm ground that overlooks the infantry's, since it may not get in."""
    places, table = battle.places, battle.table
    return tuple(
        spot.index
        for spot in places.spots
        if not any(table.kind(feature).bars_vehicles for feature in spot.areas)
        and any(
            places.sight[place] >> spot.index & 1 and abs(places.spots[place].z - spot.z) < 8
            for place in goal
        )
    )
