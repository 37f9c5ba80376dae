"""A side's orders: where each stand should be, and how much that matters."""

from collections.abc import Mapping
from functools import partial

from msgspec import Struct

from enfilade.bots.search.knowing.doctrine import LESSER_VOLLEY_SHARE
from enfilade.bots.search.knowing.survey import Survey
from enfilade.bots.search.planning import firing_lines, supports
from enfilade.bots.search.planning.garrisons import assignments
from enfilade.bots.search.planning.platoons import Formation, PlatoonPlanner
from enfilade.bots.search.planning.raids import raids
from enfilade.bots.tactics.place_sets import taken_by
from enfilade.game import Stand
from enfilade.table.spots import Spot

_LEAST_GAIN, _LEAST_GAIN_IF_WAITING = 0.03, 0.35  # For which a platoon moves at all.
_SAME_POST_BONUS = 0.1  # For the post that it is already making for, so that it does not dither.
_LEAST_TRAVEL = 0.05  # Added to the cost of every order, so that free ones rank by their gain.


class MoveOrder(Struct, frozen=True):
    spot: Spot
    target: Stand | None
    """Whom it should face."""
    priority: float
    """What the whole order gains for its cost. It ranks with a gamble's gain for its risk."""
    post: int | None = None
    charges: bool = False
    """It goes there to charge the target."""


Orders = Mapping[int, MoveOrder]


def give(survey: Survey, before: Orders) -> Orders:
    """Any who must stop a breakthrough, then garrisons, platoons, and all who support them."""
    orders: dict[int, MoveOrder] = {}
    for formation in supports.tank_hunters(survey):
        orders |= _orders(formation, formation.other_worth)
    for each in assignments(survey, set(orders)):
        target = survey.fields.target(each.spot.near)
        formation = Formation({each.stand.id: each.spot}, target, 0, each.gain, each.travel)
        orders |= _orders(formation, each.gain)
    main_target = None
    for formation, gain in _for_platoons(survey, before, orders):
        orders |= _orders(formation, gain)
        main_target = main_target or formation.target
    taken = taken_by(survey.view.own.values())
    for order in orders.values():
        taken |= order.spot.overlaps
    for stand_id, stand in survey.view.own.items():
        if stand_id not in orders:
            formation = supports.best_place(survey, stand, main_target, taken)
            orders |= _orders(formation, formation.other_worth)
            taken |= orders[stand_id].spot.overlaps
    return orders


def _for_platoons(survey: Survey, before: Orders, given: Orders) -> list[tuple[Formation, float]]:
    """Each platoon's formation and its gain. The first is to fire the side's main volley."""
    assigned = {stand_id: order.spot for stand_id, order in given.items()}
    least = _LEAST_GAIN if survey.weights.advancing else _LEAST_GAIN_IF_WAITING
    worth_of = partial(_worth, least)
    choices: list[tuple[list[Formation], int | None]] = []
    for stands in _platoons(survey, given):
        platoon = PlatoonPlanner(survey, stands, assigned)
        posts = [before[stand.id].post for stand in stands if stand.id in before]
        last = next((post for post in posts if post is not None), None)
        formations = [platoon.as_it_stands, *firing_lines.formations(platoon, last)]
        best = max(formations, key=lambda formation: worth_of(formation, 1, None))
        choices.append(([*formations, *raids(platoon, best)], last))

    def gain_as_main(choice: tuple[list[Formation], int | None]) -> float:
        formations, last = choice
        as_main = max(worth_of(each, 1, last) for each in formations)
        return as_main - max(worth_of(each, LESSER_VOLLEY_SHARE, last) for each in formations)

    chosen: list[tuple[Formation, float]] = []
    for formations, last in sorted(choices, key=gain_as_main, reverse=True):
        share, used = LESSER_VOLLEY_SHARE if chosen else 1, {f.post for f, _ in chosen} - {None}
        worths = [
            (each, worth_of(each, share, last)) for each in formations if each.post not in used
        ]
        best, worth = max(worths, key=lambda each: each[1])
        chosen.append((best, worth - worths[0][1]))
    return chosen


def _worth(least_gain: float, formation: Formation, fire_share: float, last: int | None) -> float:
    worth = fire_share * formation.fire_worth + formation.other_worth
    if formation.post is not None:
        worth += _SAME_POST_BONUS * (formation.post == last and formation.travel > 0) - least_gain
    return round(worth, 6)


def _orders(formation: Formation, gain: float) -> dict[int, MoveOrder]:
    target, priority = formation.target, gain / (formation.travel + _LEAST_TRAVEL)
    return {
        stand_id: MoveOrder(spot, target, priority, formation.post, stand_id in formation.chargers)
        for stand_id, spot in formation.spots.items()
    }


def _platoons(survey: Survey, given: Orders) -> list[list[Stand]]:
    """The commander, squads and machine guns of each, less any that have their orders."""
    found: dict[int, list[Stand]] = {}
    for stand_id, stand in survey.view.own.items():
        profile = stand.profile
        led = profile.leader is not None and profile.combines and profile.shoots
        if (led or profile.kind.commands == "platoon") and stand_id not in given:
            found.setdefault(profile.platoon_id, []).append(stand)
    return list(found.values())
