"""Tanks and infantry against guns and tanks, over rolling country."""

from enfilade.scenario.generators import countryside
from enfilade.scenario.generators.armies import Opponents, adding, garrison, holding, platoon
from enfilade.scenario.generators.landscape import Landscape
from enfilade.scenario.generators.writing import Keys

_WORDS = (
    "Armour at {place}",
    "{attacker} tanks and infantry must take a village, or drive through, against {defender} "
    "guns and armour.",
)
_TANK_COUNTRY = ("Field",) * 6 + ("Woods",) * 3 + ("Bare field", "Orchard") * 2 + ("Rough ground",)


def armour(land: Landscape) -> Keys:
    draws, depth, sides = land.draws, land.depth, Opponents(land.draws)
    street = countryside.road(land)
    objectives = countryside.village(land, street, 0.12 * depth, 0.42 * depth)
    countryside.rise(land, "Contour", countryside.hill_name(land), (7, 0.27 * depth), 17, levels=2)
    countryside.rise(land, "Contour", "The Rise", (0.27 * depth + 15, depth - 7), 16, levels=1)
    countryside.finish(land, _TANK_COUNTRY)
    ours, theirs, tanks = sides.attacker, sides.defender, draws.pick((4, 5, 6))
    attacker = {
        "zone": {"depth": 8},
        "briefing": "Take the village, or break out beyond it. Let the infantry find the guns.",
        "companies": 1,
        "platoons": [
            platoon("1 Troop", f"3 {ours.tanks[0]}"),
            platoon("2 Troop", f"{tanks - 3} {draws.pick(ours.tanks)}"),
            adding("1 Platoon", "HMG"),
            adding("3 Platoon", ours.carrier),
            platoon("Artillery", "FO, FO with heavy artillery"),
        ],
        "wins_by": [
            *holding(objectives, 2, 1),
            {"exiting": {"edge": "north", "count": tanks - 1, "only": "tank"}},
            {"killing": 7},
        ],
    }
    defender = {
        "zone": {"depth": depth // 2},
        "hidden": True,
        "briefing": "Stop the tanks. Hold your fire until they show their sides.",
        "platoons": [
            *garrison(theirs, against_tanks=True),
            platoon(
                "Guns", f"{1 + (tanks > 5)} {theirs.gun}" + f", {theirs.tanks[-1]}" * (tanks > 4)
            ),
            platoon("Reserve", draws.pick(theirs.tanks), arrives="10:00"),
        ],
        "wins_by": {"killing": 11 + tanks},
    }
    return sides.scenario(land, _WORDS, draws.pick((8, 9)), attacker, defender)
