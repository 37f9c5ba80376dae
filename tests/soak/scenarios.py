"""Rules and scenarios made at random, to put the whole of both formats to use."""

import tomllib
from copy import deepcopy
from functools import lru_cache

from agreement.house_rules import random_house_rules
from agreement.situational import random_situational_rules

from enfilade.rulesets import load_rules
from enfilade.scenario.loading import scenario_text
from enfilade.scenario.reading import read_scenario

EDGES = ("north", "east", "south", "west")
# Random house rules change only what the standard rules set, and these are unset.
_OPTIONAL_RULES = {
    "targets.screening": (0, 1, 2),
    "movement.retreat": (1, 3),
    "movement.moves": (1, 3),
    "movement.pivots": (1, 2),
    "command.replacement_rating": (0, 1),
    "hidden.revealed_on": (1, 3),
    "armour.speed": (1, 3),
    "armour.reactions": (1, 2),
    "terrain.building.storeys_overlook": (True,),
}
_PLATOONS = (
    "PC, 3 engineer",
    "PC, 3 SMG, HMG",
    "PC, 2 rifle, rifle with PIAT, M3 halftrack",
    "PC, 4 rifle with Panzerfaust, Truck",
    "2 Sherman",
    "StuG, Dingo",
    "6-pdr, Jeep",
    "2 sniper",
    "60mm mortar, FO (4 FM, 2 smoke)",
    "BC, Commissar, FO (4 FM, smoke only)",
)
_KINDS = ("infantry", "squad", "commander", "vehicle")
_TOLD = ("nothing", "stands", "everything")


def house_rules(draw):
    """Overrides for any shipped rule set."""
    changes = random_house_rules(draw.random(), without=("battlefront.", "anti_tank.system"))
    for key, values in _OPTIONAL_RULES.items():
        if draw.random() < 0.25:
            changes[key] = draw.choice(values)
    if draw.random() < 0.5:
        changes |= random_situational_rules(draw.random(), count=draw.randint(1, 12))
    return changes


def varied(source, draw):
    """A scenario's keys, on the same terrain but with much else changed. It may hold mistakes."""
    keys, features = _as_written(source)
    return _Variation(deepcopy(keys), features, draw).made()


@lru_cache(maxsize=1)
def text_of(source):
    return scenario_text(source)[1]


@lru_cache(maxsize=1)
def _as_written(source):
    """Its keys, and the numbers of its features that can be held."""
    text, rules = text_of(source), load_rules()
    features = read_scenario(source, text, rules).layout.features
    kinds = rules.settings.terrain
    cover = (each for each in features if kinds[each.kind].cover and not kinds[each.kind].linear)
    return tomllib.loads(text), [str(each.number) for each in cover]


class _Variation:
    def __init__(self, keys, features, draw):
        self.keys, self.features, self.draw = keys, features, draw
        self.sides = (keys["attacker"], keys["defender"])

    def made(self):
        keys, pick = self.keys, self.draw.choice
        keys["format"] = 2
        keys["clock"] = {"start": "06:00", "end": pick(("08:00", "09:00", "11:00"))}
        keys["clock"] |= self.some(
            dawn="07:00", dusk="07:30", winner=pick(("attacker", "draw")), advances_on=4
        )
        keys |= self.some(
            sets_up_first="attacker",
            moves_first="defender",
            night=True,
            shelling=self.several(self.shelling, 2),
        )
        if self.chance(0.7):
            self.close_the_gap()
        for side in self.sides:
            self.vary_forces(side)
            self.add_obstacles(side)
        if self.chance(0.7):
            self.change_terms()
        return keys

    def chance(self, share):
        return self.draw.random() < share

    def some(self, **keys):
        return {key: value for key, value in keys.items() if self.chance(0.25)}

    def several(self, make, most):
        return [make() for _ in range(self.draw.randint(1, most))]

    def some_features(self, most):
        return self.draw.sample(self.features, self.draw.randint(1, most))

    def close_the_gap(self):
        """Random players seldom cross a table, so they start near each other, or even mixed."""
        table, sideways = self.keys["table"], self.sides[0]["edge"] in ("east", "west")
        length = table["width" if sideways else "depth"]
        line, gap = self.draw.uniform(0.3, 0.7) * length, self.draw.choice((6, 3, 0, 0, -4))
        for side, depth in zip(self.sides, (line, length - line), strict=True):
            side["zone"] = {"depth": round(depth - gap / 2, 1)}

    def shelling(self):
        pick = self.draw.choice
        return {"weapon": pick(("81mm", "120mm", "heavy artillery"))} | self.some(
            features=self.some_features(4),
            each=pick(("attacker", "defender", "clock", "start")),
            on=pick((4, 6)),
            salvos=3,
            hits=pick(("attacker", "defender")),
        )

    def vary_forces(self, side):
        pick = self.draw.choice
        side |= self.some(
            hidden=self.chance(0.7),
            command=pick(("good", "ok", "poor")),
            reckless=True,
            crews_charge=True,
            quality=pick(("green", "veteran")),
            enemy_knows=pick(_TOLD),
            bunkers=pick((1, 2)),
            trenches=pick((1, 4)),
        )
        if self.chance(0.1):
            side["off_table"] = True
        for platoon in side["platoons"]:
            if "arrives" in platoon:  # Its own time may be off the new clock.
                platoon["arrives"] = "07:00"
        added = self.draw.sample(_PLATOONS, self.draw.randint(0, 3))
        side["platoons"] += [self.platoon(*each) for each in enumerate(added)]

    def platoon(self, number, stands):
        pick = self.draw.choice
        platoon = {"name": f"Extra {number}", "stands": stands}
        platoon |= self.some(hidden=True, enemy_knows=pick(_TOLD), tags=[pick(("elite", "raw"))])
        if self.chance(0.3):
            flanks = [{"depth": 4, "edge": edge} for edge in self.draw.sample(EDGES, 2)]
            platoon["zone"] = pick((flanks, [*self.some_features(4), flanks[0]]))
            platoon |= pick(({}, {"dice_for_zone": "platoon"}, {"dice_for_zone": "stand"}))
        if self.chance(0.3):
            thrown = {"arrives_on": pick((3, 5)), "arrives_each": pick(("initiative", "clock"))}
            platoon |= pick(({"arrives": "06:30"}, {"arrives_after": 1}, thrown))
        return platoon

    def add_obstacles(self, side):
        side |= self.some(spare_minefields=self.draw.randint(1, 8), spare_wire=3)
        for key in ("minefields", "wire"):
            if self.chance(0.25):
                side[key] = [*side.get(key, ()), *self.several(self.obstacle, 8)]

    def obstacle(self):
        table, draw = self.keys["table"], self.draw
        at = [round(draw.uniform(4, table[side] - 4), 1) for side in ("width", "depth")]
        return {"at": at, "size": [5, draw.choice((1, 2.5, 5))], "turn": draw.randrange(180)}

    def change_terms(self):
        scored, pick = self.chance(0.5), self.draw.choice
        for side in self.sides:
            side["wins_by"] = self.several(self.term, 2)
            if self.chance(0.3):
                options = [*self.some_features(3), {"killing": 3}]
                objective = {"options": options} | self.some(drawn=True, initiatives=2)
                side["wins_by"].append({"secret_objective": objective})
            if scored:
                side["scores"] = self.several(self.award, 3)
                side |= self.some(ends_by=pick((self.term(), {"scoring": 6})))
        if scored and self.chance(0.5):
            self.keys["bands"] = [
                {"winner": "attacker", "at_least": 3, "name": "Breakthrough"},
                {"winner": "draw", "at_least": -2},
                {"winner": "defender"},
            ]

    def term(self):
        condition = self.condition()
        if self.chance(0.3):
            condition = {self.draw.choice(("all_of", "any_of")): [condition, self.condition()]}
        if self.chance(0.15):
            spared = {"losing_fewer_than": self.draw.randint(1, 5)}
            return {"all_of": [self.condition(), spared], "at_end": True}
        return condition | self.some(at_end=True, secret=True)

    def award(self):
        points = self.draw.choice((0.5, 1, 3, -1))
        award = self.condition() | {"points": points} | self.some(secret=True, each=True)
        every = self.some(every=self.draw.choice(("initiative", "clock")))
        return award | every if "holding" in award else award

    def condition(self):
        pick, count = self.draw.choice, {"count": self.draw.randint(2, 6)}
        match pick(("holding", "holding", "killing", "exiting")):
            case "killing":
                return {"killing": count | self.some(**{pick(("only", "excluding")): "squad"})}
            case "exiting":
                return {
                    "exiting": count
                    | {"edge": pick(EDGES)}
                    | self.some(only=pick(_KINDS), from_inch=12)
                }
        features = self.draw.sample(self.features, 6)
        held = pick(({"features": features[:4]}, {"objectives": [features[:2], *features[2:4]]}))
        return {"holding": held | self.some(count=2, initiatives=3, last_to_occupy=True)}
