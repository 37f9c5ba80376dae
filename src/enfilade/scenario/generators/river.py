"""An assault over a river, which has a bridge and a ford or two."""

from enfilade.scenario.generators import countryside
from enfilade.scenario.generators.armies import Opponents, adding, garrison, holding, platoon
from enfilade.scenario.generators.draws import tenths
from enfilade.scenario.generators.landscape import Landscape
from enfilade.scenario.generators.writing import Keys

_WORDS = (
    "The Crossing at {place}",
    "{attacker} troops must force a river, and win a bridgehead on the {defender} bank.",
)


def river(land: Landscape) -> Keys:
    draws, depth, sides = land.draws, land.depth, Opponents(land.draws)
    row, water, deep = 0.56 * depth, draws.between(2.4, 3.2), draws.happens(0.2)
    course, bends = countryside.meander(land, row)
    land.put("Deep river" if deep else "Shallow river", points=course, width=water)
    bridge = draws.pick(bends[1:-1])
    countryside.span(land, "Bridge", bridge, water, name="Bridge")
    for ford in draws.shuffled(bend for bend in bends if bend != bridge)[: 1 + deep]:
        countryside.span(land, "Ford", ford, water)
    street = countryside.road_over(land, bridge)
    houses = countryside.village(land, street, 3, bridge[1] - 5)
    hill = countryside.hill_name(land)
    countryside.rise(land, "Hill", hill, (5, row - 7), 9, levels=1)
    countryside.finish(land)
    tanks = draws.pick((0, 2, 2, 3))
    crossing = (
        "Only the bridge and the fords lead across." if deep else "Infantry can wade anywhere."
    )
    attacker = {
        "zone": {"depth": 7},
        "briefing": f"Win a bridgehead. {crossing} The water is no cover, so lay smoke first.",
        "companies": 1,
        "platoons": [
            adding("1 Platoon", "HMG"),
            adding("2 Platoon", "HMG"),
            platoon("Tanks", f"{tanks} {draws.pick(sides.attacker.tanks)}")
            if tanks
            else platoon("Sappers", "PC, 3 engineer"),
            platoon("Artillery", "FO with 120mm mortar, FO with heavy artillery"),
        ],
        "wins_by": [*holding(["Bridge", hill, *houses], 3, 2), {"killing": 8}],
    }
    bank = [tenths((x, y - water / 2 - 1)) for x, y in reversed(course)]
    defender = {
        "zone": {"points": [(0, 0), (land.width, 0), *bank]},
        "hidden": True,
        "briefing": "Hold your bank. The enemy is never so helpless as when he is in the water.",
        "platoons": [
            *garrison(sides.defender, against_tanks=tanks > 0),
            *[platoon("Guns", sides.defender.gun)] * (tanks > 0),
        ],
        "wins_by": {"killing": 12},
    }
    return sides.scenario(land, _WORDS, draws.pick((8, 9)), attacker, defender)
