"""The second side of Crossfire's sheet, for whichever armour system is in force."""

from enfilade.crossfire.antitank.ranged import RangeTable
from enfilade.inputs.words import number_of, signed
from enfilade.questions.anti_tank import AntiTank
from enfilade.questions.bogging import Bog, Unbog
from enfilade.questions.minefield import Minefield
from enfilade.questions.sheet import Cell, Column, Table
from enfilade.reports.quick_reference.panels import (
    Panel,
    capped,
    catalogue,
    chances,
    clipped,
    odds_table,
    working,
)
from enfilade.rulesets import Rules, Settings

MOST_WEAPONS, MOST_VEHICLES, MOST_RANGE_ROWS, MOST_BANDS, MOST_SITUATIONS = 26, 26, 12, 6, 14
ACCURACIES = range(-2, 3)
NEEDS = range(1, 8)
_HEADINGS = {
    "acc": "ACC",
    "pen": "PEN",
    "dice": "Dice",
    "he_dice": "HE dice",
    "range_table": "To-hit table",
    "to_kill": "To kill",
    "gun": "Gun",
    "arm": "ARM",
    "armour_dice": "Dice lost",
    "size": "Size",
    "kill_modifier": "Armour",
    "soft": "Soft",
}


def _ratings(settings: Settings) -> list[str | Table]:
    rules = settings.anti_tank.ratings
    doubles = " Double 1 always fails." * rules.double_one_fails
    doubles += " Double 6 always kills." * rules.double_six_kills
    rows: list[list[Cell]] = [
        [str(need)]
        + [chances(settings, AntiTank(acc=acc, pen=0, arm=need))["Destroyed"] for acc in ACCURACIES]
        for need in NEEDS
    ]
    columns = [Column("ARM − PEN"), *(Column(f"ACC {signed(n)}", "chance") for n in ACCURACIES)]
    return [
        f"Throw two dice. The first plus ACC must reach {rules.hits_on}, and the second plus PEN "
        f"must reach ARM. ACC is {signed(rules.cover)} for cover or hull down, and "
        f"{signed(rules.bogged)} against a bogged vehicle.{doubles} The chance to destroy:",
        Table("", columns, rows),
    ]


def _hit_dice(settings: Settings) -> list[str | Table]:
    more = number_of(settings.anti_tank.hit_dice.stationary_dice, "die", "dice")
    shots = {number_of(n, "die", "dice"): AntiTank(dice=n, armour=0) for n in NEEDS}
    return [
        "Throw the gun's dice, less those lost to armour and cover, as in direct fire. "
        f"Add {more} against a pinned, suppressed or bogged vehicle.",
        odds_table(settings, "Dice thrown", shots),
    ]


def _ranged(settings: Settings) -> list[str | Table]:
    rules = settings.anti_tank.ranged
    extras = [
        f"{signed(each.to_hit)} {clipped(name, 22)}" + f" beyond {each.beyond}″" * bool(each.beyond)
        for name, each in rules.situations.items()
    ]
    rows = [row for name, table in rules.tables.items() for row in _range_rows(name, table)]
    spare = len(extras) - MOST_SITUATIONS
    extras = extras[-MOST_SITUATIONS:] + [f"and {spare} more"] * (spare > 0)
    return [
        "Roll low on 2d6. To hit, add the target's size, and "
        f"{signed(rules.bogged)} if it is bogged. To kill, add its armour. Any hit destroys a "
        "soft vehicle." + f" Optional, to hit: {', '.join(extras)}." * bool(extras),
        *capped(
            [Column("To hit"), Column("Up to inches: number", "number")], rows, MOST_RANGE_ROWS
        ),
    ]


def _range_rows(name: str, table: RangeTable) -> list[list[Cell]]:
    bands = [*(f"{inches}″" for inches in table.up_to), "more"]
    rows: list[list[Cell]] = []
    for place, row in (
        ("", table.open),
        (", cover", table.cover),
        (", hull down", table.hull_down),
    ):
        if row:
            pairs = [f"{band}: {number}" for band, number in zip(bands, row, strict=False)]
            cut = ["…"] if len(pairs) > MOST_BANDS else []
            rows.append([clipped(name, 13) + place, " · ".join(pairs[:MOST_BANDS] + cut)])
    return rows


def _anti_tank(settings: Settings, _: Rules) -> Panel:
    systems = {"ratings": _ratings, "hit-dice": _hit_dice, "ranged": _ranged}
    return Panel("Anti-tank fire", systems[settings.anti_tank.system](settings))


def _weapons(_: Settings, rules: Rules) -> Panel:
    return Panel("Weapons", catalogue(rules, "weapons", _HEADINGS, MOST_WEAPONS))


def _vehicles(_: Settings, rules: Rules) -> Panel:
    table = catalogue(rules, "vehicles", _HEADINGS, MOST_VEHICLES)
    return Panel("Vehicles", [*table, "Ratings by facing are front/side/rear."])


def _mines(settings: Settings, _: Rules) -> Panel:
    crossing = Minefield(vehicle=True)
    table = odds_table(settings, "", {"Crossing": crossing})
    return Panel("Mines against vehicles", [working(settings, crossing), table])


def _bogging(settings: Settings, _: Rules) -> Panel:
    test = f"Test on each move into or within terrain that bogs: {working(settings, Bog())}"
    parts: list[str | Table] = [test, odds_table(settings, "", {"Move": Bog()})]
    if settings.bogging.system == "hit-dice":
        return Panel("Bogging", [*parts, "To get free, rally as infantry do."])
    free: list[str | Table] = [
        f"To get free: {working(settings, Unbog())}",
        odds_table(settings, "", {"Try": Unbog()}),
    ]
    return Panel("Bogging", [*parts, *free])


PANELS = (_anti_tank, _weapons, _vehicles, _mines, _bogging)
