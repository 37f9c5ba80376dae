"""An assault on a line of bunkers and trenches, behind wire and mines."""

from itertools import pairwise

from enfilade.scenario.generators import countryside
from enfilade.scenario.generators.armies import Opponents, adding, garrison, holding, platoon
from enfilade.scenario.generators.draws import tenths
from enfilade.scenario.generators.landscape import Landscape, PoorGroundError
from enfilade.scenario.generators.writing import Keys
from enfilade.table.geometry import ahead, along, bearing, distance, rectangle

_WORDS = (
    "The {place} Line",
    "{attacker} infantry and sappers assault {defender} bunkers, through wire and mines.",
)
_BATTERED = (
    ("Woods",) * 5 + ("Rough ground",) * 3 + ("Field", "Field", "Bare field", "Bare orchard")
)
_SECTION = 5
"""Inches of wire, or of a gap in it."""


def fortified(land: Landscape) -> Keys:
    draws, sides = land.draws, Opponents(land.draws)
    row = round(draws.between(0.32 * land.depth, 0.44 * land.depth))
    countryside.road(land)
    works = _works(land, row)
    wire, mines = _belt(land, row + 7)
    countryside.rise(land, "Hill", countryside.hill_name(land), (4, row - 5), 9, levels=1)
    countryside.finish(land, _BATTERED)
    tanks = draws.happens(0.35)
    attacker = {
        "zone": {"depth": 7},
        "briefing": "Break into the line. Blind the bunkers with smoke, and distrust the gaps.",
        "companies": 1,
        "platoons": [
            adding("1 Platoon", "HMG"),
            adding("2 Platoon", "HMG"),
            platoon("Sappers", f"PC, {draws.pick((3, 4))} engineer", quality="veteran"),
            *[platoon("Tanks", f"2 {draws.pick(sides.attacker.tanks)}")] * tanks,
            platoon("Artillery", "FO with 120mm mortar, FO with heavy artillery"),
        ],
        "wins_by": [*holding(works, 2, 1), {"killing": 7}],
    }
    defender = {
        "zone": {"depth": row + 3},
        "hidden": True,
        "briefing": "Hold the line. Cover the wire and the mines with fire.",
        "platoons": [
            *garrison(sides.defender, against_tanks=tanks),
            *[platoon("Guns", sides.defender.gun)] * tanks,
        ],
        "wire": wire,
        "minefields": mines,
        "wins_by": {"killing": 14},
    }
    return sides.scenario(land, _WORDS, draws.pick((8, 9)), attacker, defender)


def _works(land: Landscape, row: float) -> list[str]:
    """Bunkers and trenches by turns, with open ground before each slit. Gives their names."""
    draws, count = land.draws, round(land.width / 9)
    names: list[str] = []
    bunker = draws.happens(0.5)
    for slot in range(count):
        name = f"{'Bunker' if bunker else 'Trench'} {'ABCDEFG'[len(names)]}"
        x, y = tenths(((slot + 0.5) * land.width / count, row + draws.between(-1.5, 1)))
        # Those on the flanks look inward, so that their fire crosses.
        turn = round(50 * (x / land.width - 0.5))
        shape = {"size": (3, 3), "facing": 180 + turn} if bunker else {"size": (6, 2.2)}
        if land.fit("Bunker" if bunker else "Trench", name=name, at=(x, y), turn=turn, **shape):
            if bunker:
                land.keep_clear(rectangle(ahead((x, y), 180 + turn, 4), 2, 4, turn))
            names.append(name)
            bunker = not bunker
    if len(names) < 4:
        raise PoorGroundError
    return names


def _belt(land: Landscape, row: float) -> tuple[list[Keys], list[Keys]]:
    """Wire in a zigzag from edge to edge, with a few gaps. One gap is not mined."""
    draws, count = land.draws, round(land.width / _SECTION)
    phase = draws.pick(range(4))
    stakes = [
        (land.width * stake / count, row + (0, 2, 0, -2)[(stake + phase) % 4])
        for stake in range(count + 1)
    ]
    gaps = draws.shuffled(range(draws.pick((0, 1)), count, 2))[: max(3, count // 3 + 1)]
    wire, mines = [], []
    for slot, (start, end) in enumerate(pairwise(stakes)):
        at, length = tenths(along(start, end, 0.5)), round(distance(start, end), 1)
        turn = round(bearing(start, end) - 90)
        if slot not in gaps:
            wire.append({"at": at, "size": (length, 1), "turn": turn})
            land.keep_clear(rectangle(at, length, 0.2, turn))
        elif slot != gaps[0]:
            mines.append({"at": at, "size": (round(length - 0.6, 1), 2.5), "turn": turn})
    return wire, mines
