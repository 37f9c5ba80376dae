"""The second side of Crossfire's sheet, for whichever armour system is in force."""

from collections.abc import Iterator, Mapping

from enfilade.crossfire.antitank.ranged import RangeTable
from enfilade.inputs.words import either, number_of, signed
from enfilade.questions.crossfire.anti_tank import AntiTank
from enfilade.questions.crossfire.bogging import Bog, Unbog
from enfilade.questions.crossfire.minefield import Minefield
from enfilade.questions.sheet import Cell, Column, Table
from enfilade.reports.quick_reference import tactics
from enfilade.reports.quick_reference.panels import (
    Panel,
    catalogue,
    chances,
    clipped,
    odds_table,
    working,
)
from enfilade.rulesets import Rules, Settings

# As many as fit on one side of Letter, all at once.
MOST_WEAPONS, MOST_VEHICLES, MOST_RANGE_TABLES, MOST_BANDS, MOST_SITUATIONS = 24, 24, 5, 5, 12
ACCURACIES = range(-2, 3)
NEEDS = range(1, 8)
_AFTER_HIT_DICE = "Worse than a pin loses the initiative. To get free, rally as infantry do."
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
    spare = len(extras) - MOST_SITUATIONS
    extras = extras[-MOST_SITUATIONS:] + [f"and {spare} more"] * (spare > 0)
    words = (
        "Roll the number or less on 2d6. To hit, add the target's size to the roll, and "
        f"{signed(rules.bogged)} if it is bogged. To kill, add its armour. Any hit destroys a "
        "soft vehicle."
    )
    if rules.long_shots:
        words += f" A natural 2 hits if a die plus the shortfall is {rules.long_shot_on} or less."
    if rules.breakdowns:
        words += " Some weapons break on a high roll to hit."
    optional = [f"Optional, to hit: {', '.join(extras)}."] if extras else []
    return [words, *_range_tables(rules.tables), *optional]


def _range_tables(tables: Mapping[str, RangeTable]) -> Iterator[str | Table]:
    """Tables with the same bands share their headings."""
    by_bands: dict[tuple[str, ...], list[list[Cell]]] = {}
    for name, table in list(tables.items())[-MOST_RANGE_TABLES:]:
        bands = (*(f"To {inches}″" for inches in table.up_to), "More")[: len(table.open)]
        places = {"": table.open, ", cover": table.cover, ", hull down": table.hull_down}
        by_bands.setdefault(bands[:MOST_BANDS], []).extend(
            [clipped(name, 13) + place, *row[:MOST_BANDS]] for place, row in places.items() if row
        )
    for bands, rows in by_bands.items():
        yield Table("", [Column("To hit"), *(Column(band, "number") for band in bands)], rows)
    if len(tables) > MOST_RANGE_TABLES or any(len(t.open) > MOST_BANDS for t in tables.values()):
        yield "There is no room for the other tables or bands."


def _anti_tank(settings: Settings, _: Rules) -> Panel:
    systems = {"ratings": _ratings, "hit-dice": _hit_dice, "ranged": _ranged}
    return Panel("Anti-tank fire", systems[settings.anti_tank.system](settings))


def _weapons(_: Settings, rules: Rules) -> Panel:
    return Panel("Weapons", catalogue(rules, "weapons", _HEADINGS, MOST_WEAPONS))


def _vehicles(_: Settings, rules: Rules) -> Panel:
    words = "Ratings by facing are front/side/rear."
    if rules.settings.anti_tank.system == "ratings":
        words += " A vehicle's own ACC takes the place of its gun's."
    return Panel("Vehicles", [*catalogue(rules, "vehicles", _HEADINGS, MOST_VEHICLES), words])


def _mines(settings: Settings, _: Rules) -> Panel:
    crossing = Minefield(vehicle=True)
    table = odds_table(settings, "", {"Crossing": crossing})
    return Panel("Mines against vehicles", [working(settings, crossing), table])


def _bogging(settings: Settings, _: Rules) -> Panel:
    test = f"Test on each move into or within terrain that bogs: {working(settings, Bog())}"
    parts: list[str | Table] = [test, odds_table(settings, "", {"Move": Bog()})]
    if settings.bogging.system == "hit-dice":
        return Panel("Bogging", [*parts, _AFTER_HIT_DICE])
    free: list[str | Table] = [
        f"To get free: {working(settings, Unbog())}",
        odds_table(settings, "", {"Try": Unbog()}),
    ]
    rules = settings.bogging
    costly = ["bogging"] * rules.bogging_passes_initiative
    costly += ["failing to get free"] * rules.failure_passes_initiative
    lost = [f"The initiative is lost by {either(costly)}."] if costly else []
    return Panel("Bogging", [*parts, *free, *lost])


PANELS = (_anti_tank, tactics.armour, _mines, _bogging, _weapons, _vehicles)
