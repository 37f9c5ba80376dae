"""An infantry attack on a village, through fields and woods."""

from enfilade.scenario.generators import countryside
from enfilade.scenario.generators.armies import Opponents, adding, garrison, holding, platoon
from enfilade.scenario.generators.landscape import Landscape
from enfilade.scenario.generators.writing import Keys

_WORDS = (
    "The Fields of {place}",
    "{attacker} infantry attack through close country, to take a village from a hidden "
    "{defender} garrison.",
)


def farmland(land: Landscape) -> Keys:
    draws, depth, sides = land.draws, land.depth, Opponents(land.draws)
    if draws.happens(0.35):
        course, bends = countryside.meander(land, 0.64 * depth)
        land.put("Stream", points=course, width=1.8)
        bridge = draws.pick(bends[1:-1])
        countryside.span(land, "Bridge", bridge, 1.8)
        street = countryside.road_over(land, bridge)
    else:
        street = countryside.road(land)
    objectives = countryside.village(land, street, 0.12 * depth, 0.42 * depth)
    kind, largest, levels = draws.pick((("Hill", 9, 1), ("Hill", 11, 2), ("Contour", 15, 2)))
    countryside.rise(land, kind, countryside.hill_name(land), (6, depth - 10), largest, levels)
    countryside.finish(land)
    large = land.width * depth > 1800
    attacker = {
        "zone": {"depth": 7},
        "briefing": "Take the village. Find the garrison with a few squads, then mass your fire.",
        "companies": 1,
        "platoons": [
            adding("1 Platoon", "HMG"),
            adding("2 Platoon", draws.pick(("HMG", "rifle", "SMG"))),
            *[platoon("4 Platoon", "PC, 3 rifle")] * large,
            platoon("Artillery", draws.pick(("2 FO", "FO, FO with 120mm mortar"))),
        ],
        "wins_by": [*holding(objectives, 2, 1), {"killing": 7 + 2 * large}],
    }
    defender = {
        "zone": {"depth": depth // 2},
        "hidden": True,
        "briefing": "Keep the village. Stay hidden until the enemy is caught in the open.",
        "platoons": [
            *garrison(sides.defender, against_tanks=False),
            *[platoon("Reserve", "PC, 3 rifle", arrives="10:00")] * large,
        ],
        "wins_by": {"killing": 10 + 2 * large},
    }
    return sides.scenario(land, _WORDS, draws.pick((7, 8)), attacker, defender)
