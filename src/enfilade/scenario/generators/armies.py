"""Who fights, where, and with what. The places are invented, and the equipment only plausible."""

from msgspec import Struct

from enfilade.scenario.generators.draws import Draws
from enfilade.scenario.generators.landscape import Landscape
from enfilade.scenario.generators.writing import Keys
from enfilade.scenario.schema import FORMAT


class Army(Struct, frozen=True):
    nation: str
    tanks: tuple[str, ...]
    gun: str
    carrier: str
    hand_weapon: str
    """Against tanks."""


_GERMAN = Army("German", ("Pz IV", "StuG"), "Pak 40", "Hanomag", "Panzerfaust")
_ALLIES = (
    Army("British", ("Sherman", "Churchill"), "6-pdr", "M3 halftrack", "PIAT"),
    Army("US", ("Sherman", "Sherman 76"), "57mm", "M3 halftrack", "bazooka"),
    Army("Soviet", ("T-34",), "Soviet 76mm", "M3 halftrack", "AT rifle"),
)
_WEST = (
    ("Aubre", "Belle", "Cour", "Fresne", "Mar", "Vau"),
    ("court", "mont", "ville", "val", "lieu"),
)
_EAST = ("Beryoz", "Dubr", "Kamen", "Lip", "Olkh", "Sosn"), ("ovka", "ovo", "inka", "ets", "ichi")


class Opponents:
    def __init__(self, draws: Draws) -> None:
        ally = draws.pick(_ALLIES)
        self.attacker, self.defender = (ally, _GERMAN) if draws.happens(0.65) else (_GERMAN, ally)
        self.place = "".join(map(draws.pick, _EAST if ally.nation == "Soviet" else _WEST))

    def scenario(
        self, land: Landscape, words: tuple[str, str], hours: int, attacker: Keys, defender: Keys
    ) -> Keys:
        """`words` are the title and the description, with {place}, {attacker} and {defender}."""
        nations = {"attacker": self.attacker.nation, "defender": self.defender.nation}
        title, description = (each.format(place=self.place, **nations) for each in words)
        return {
            "format": FORMAT,
            "title": title,
            "description": description,
            "table": {"width": land.width, "depth": land.depth},
            "terrain": land.terrain,
            "clock": {"start": "06:00", "end": f"{6 + hours:02}:00"},
            "attacker": {"nation": nations["attacker"], "edge": "south", **attacker},
            "defender": {"nation": nations["defender"], "edge": "north", **defender},
        }


def platoon(name: str, stands: str, **more: str) -> Keys:
    return {"name": name, "stands": stands, **more}


def adding(name: str, stands: str) -> Keys:
    """For a platoon of the nation's company."""
    return {"name": name, "add": stands}


def garrison(army: Army, against_tanks: bool) -> list[Keys]:
    """A headquarters and two rifle platoons, the first with a machine gun."""
    squads = f"PC, 2 rifle, rifle with {army.hand_weapon}" if against_tanks else "PC, 3 rifle"
    return [
        platoon("HQ", "CC, HMG, FO"),
        platoon("1 Platoon", f"{squads}, HMG"),
        platoon("2 Platoon", squads),
    ]


def holding(objectives: list[str], at_once: int, at_end: int) -> list[Keys]:
    """So many of these end the game, and fewer will do when time runs out."""
    return [
        {"holding": {"objectives": objectives, "count": at_once}},
        {"holding": {"objectives": objectives, "count": at_end}, "at_end": True},
    ]
