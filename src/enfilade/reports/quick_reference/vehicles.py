"""The second side of Crossfire's sheet: vehicles, under the armour system in force, and terrain."""

from collections.abc import Iterator

from markupsafe import Markup

from enfilade.crossfire import bogging
from enfilade.crossfire.antitank import results
from enfilade.crossfire.terrain import Terrain
from enfilade.inputs.words import dice_text, either, signed
from enfilade.questions.crossfire.anti_tank import AntiTank
from enfilade.questions.crossfire.bogging import Bog, Unbog
from enfilade.questions.crossfire.minefield import Minefield
from enfilade.questions.report import Cell, Column, DataTable
from enfilade.reports.quick_reference.panels import (
    Panel,
    catalogue,
    chances,
    entries_with,
    initiative_losses,
    labelled_list,
    odds_table,
    paragraph,
    working,
)
from enfilade.reports.quick_reference.pen import Pen

ACCURACIES = range(-2, 3)
NEEDS = range(1, 8)
BANDS_ACROSS = 6
_WEAPONS = {
    "ratings": {"acc": "ACC", "pen": "PEN"},
    "hit-dice": {"dice": "Dice"},
    "ranged": {"range_table": "To-hit table", "to_kill": "To kill"},
}
_VEHICLES = {
    "ratings": {"acc": "ACC", "arm": "ARM"},
    "hit-dice": {"armour_dice": "Dice lost"},
    "ranged": {"size": "Size", "kill_modifier": "Armour"},
}
_OWN = {
    "dice": "Dice",
    "he_dice": "HE",
    "actions": "Actions",
    "speed": "Speed",
    "reactions": "Reactions",
}
"""Figures that few rules give a vehicle, so each has a column only if some vehicle has it."""
_SIDES = (
    "Fire goes out, and small arms in, only by a slit or an open side, which is no cover. Stands "
    "pass by a door or an open side. A closed side cannot be charged."
)
_RANGED = ("anti_tank", "ranged")
_Parts = tuple[str, list[str | DataTable]]
"""An armour system's first words, and all that follows them."""


def _ratings(pen: Pen) -> _Parts:
    def kills(acc: int, need: int) -> Cell:
        return chances(pen.settings, AntiTank(acc=acc, pen=0, arm=need))["Destroyed"]

    rows = [[str(need), *(kills(acc, need) for acc in ACCURACIES)] for need in NEEDS]
    columns = [Column("ARM − PEN"), *(Column(f"ACC {signed(n)}", "chance") for n in ACCURACIES)]
    words = paragraph(pen.table("anti_tank.ratings"), _no_kill(), "The chance to destroy:")
    return words, [DataTable("", columns, rows)]


def _hit_dice(pen: Pen) -> _Parts:
    shots = {dice_text(n): AntiTank(dice=n, armour=0) for n in NEEDS}
    return Markup(), [odds_table(pen.settings, "Dice thrown", shots)]


def _ranged(pen: Pen) -> _Parts:
    rules = pen.settings.anti_tank.ranged
    extras = (
        pen.marked(signed(each.to_hit), (*_RANGED, "situations", name, "to_hit"))
        + f" {name}"
        + f" beyond {each.beyond}″" * bool(each.beyond)
        for name, each in rules.situations.items()
    )
    unsaid = "tables situations" + " long_shot_on" * (not rules.long_shots)
    unsaid += " breakdowns" * (not rules.breakdowns)
    words = paragraph(pen.table("anti_tank.ranged", but=unsaid), _no_kill())
    return words, [*_range_tables(pen), labelled_list("Optional, to hit", extras)]


def _no_kill() -> str:
    return _passes([results.MISSED.initiative.why, results.BOUNCED.initiative.why])


def _passes(reasons: list[str]) -> str:
    return f"The initiative passes if {either(reasons)}." if reasons else ""


def _range_tables(pen: Pen) -> Iterator[DataTable]:
    """Tables with the same bands share their headings. A wide one goes on underneath."""
    by_bands: dict[tuple[str, ...], list[list[Cell]]] = {}
    for name, table in pen.settings.anti_tank.ranged.tables.items():
        bands = (*(f"To {inches}″" for inches in table.up_to), "More")[: len(table.open)]
        for field, place in (("open", ""), ("cover", ", cover"), ("hull_down", ", hull down")):
            keys = [(*_RANGED, "tables", name, each) for each in (field, "up_to")]
            numbers = [pen.marked(str(number), *keys) for number in getattr(table, field) or ()]
            for first in range(0, len(numbers), BANDS_ACROSS):
                shown = slice(first, first + BANDS_ACROSS)
                by_bands.setdefault(bands[shown], []).append([name + place, *numbers[shown]])
    for bands, rows in by_bands.items():
        yield DataTable("", [Column("To hit"), *(Column(band, "number") for band in bands)], rows)


def _anti_tank(pen: Pen) -> Panel:
    systems = {"ratings": _ratings, "hit-dice": _hit_dice, "ranged": _ranged}
    words, rest = systems[pen.settings.anti_tank.system](pen)
    return Panel("Anti-tank fire", [paragraph(pen.stated("anti_tank.system"), words), *rest])


def _in_play(pen: Pen) -> Panel:
    rules = pen.settings.armour
    builds = {"turreted": "with a turret", "turretless": "without", "open_topped": "if open-topped"}
    adds = [
        pen.marked(signed(getattr(rules.assaulted, build)), ("armour", "assaulted", build))
        + f" {words}"
        for build, words in builds.items()
    ]
    unsaid = "assaulted" + " actions" * rules.acts_freely
    unsaid += " range_between" * (pen.settings.anti_tank.system != "ranged")
    unsaid += " towing" * (rules.towing == "none" and not rules.guns_need_towing)
    words = paragraph(
        pen.table("armour", but=unsaid),
        pen.stated("obstacles.tracks_flatten_wire"),
        labelled_list("In close combat it adds", adds),
    )
    return Panel("Vehicles in play", [words])


def _mines(pen: Pen) -> Panel:
    words = pen.working(lambda rules: rules.mines(vehicle=True).working)
    table = odds_table(pen.settings, "", {"Crossing": Minefield(vehicle=True)})
    return Panel("Mines against vehicles", [words, table])


def _bogging(pen: Pen) -> Panel:
    rules, mud = pen.settings, Terrain(bogs=True)
    test = paragraph("Test on each move into or within bad going:", working(pen, Bog()))
    parts: list[str | DataTable] = [test, odds_table(rules, "", {"Move": Bog()})]
    costly = initiative_losses(lambda dice: bogging.bog(dice, rules.bogging, rules.fire, mud))
    if rules.bogging.system == "hit-dice":
        own = (
            f"{name} " + pen.marked(str(kind.bog_dice), ("terrain", name, "bog_dice"))
            for name, kind in rules.terrain.items()
            if kind.bog_dice
        )
        after = pen.stated("bogging.system", "bogging.mired_can_fire")
        return Panel(
            "Bogging", [*parts, paragraph(labelled_list("Other dice", own), after, _passes(costly))]
        )
    costly += initiative_losses(lambda dice: bogging.unbog(dice, rules.bogging))
    keys = [("bogging", f"{each}_passes_initiative") for each in ("bogging", "failure")]
    free = paragraph(
        "To get free:",
        working(pen, Unbog()),
        "Bogged or mired, it still fires.",
        pen.marked(_passes(costly) or "Neither throw risks the initiative.", *keys),
    )
    return Panel("Bogging", [*parts, free, odds_table(rules, "", {"Try": Unbog()})])


def _terrain(pen: Pen) -> Panel:
    effects = {
        "Cover": "cover",
        "Cover from barrage too": "barrage_cover",
        "Blocks sight": "blocks_sight",
        "Seen over from a hill": "low",
        "Bad going": "bogs",
        "No vehicles": "bars_vehicles",
        "Impassable": "impassable",
    }
    lists = [entries_with(pen, label, "terrain", field) for label, field in effects.items()]
    holds = (
        f"{name} " + pen.marked(str(kind.capacity), ("terrain", name, "capacity"))
        for name, kind in pen.settings.terrain.items()
        if kind.capacity
    )
    said = " ".join((*effects.values(), "capacity", "bog_dice"))
    others = pen.entries("terrain", always="front right rear left", but=said)
    if any(kind.sides for kind in pen.settings.terrain.values()):
        others = paragraph(others, _SIDES)
    *lines, barred, impassable = lists
    last = paragraph(barred, impassable, labelled_list("Squads to a section", holds), others)
    return Panel("Terrain", [*lines, last])


def _weapons(pen: Pen) -> Panel:
    system = pen.settings.anti_tank.system
    carried = entries_with(pen, "Carried by a squad", "weapons", "crew", "infantry")
    table = catalogue(pen, "weapons", _WEAPONS[system] | {"he_dice": "HE"})
    return Panel("Weapons", [table, paragraph(carried, _breakages(pen))])


def _breakages(pen: Pen) -> Markup:
    rules = pen.settings
    if rules.anti_tank.system != "ranged" or not rules.anti_tank.ranged.breakdowns:
        return Markup()
    fragile = (
        f"{name} on " + pen.marked(f"{weapon.breaks_on}+", ("weapons", name, "breaks_on"))
        for name, weapon in rules.weapons.items()
        if weapon.breaks_on
    )
    return labelled_list("Breaks", fragile)


def _vehicles(pen: Pen) -> Panel:
    system = pen.settings.anti_tank.system
    vehicles = pen.settings.vehicles.values()
    own = {
        field: heading
        for field, heading in _OWN.items()
        if any(getattr(each, field) for each in vehicles)
        and (field != "dice" or system == "hit-dice")
    }
    headings = {"gun": "Gun"} | _VEHICLES[system] | {"mg_dice": "MG"} | own
    words = paragraph(
        "Ratings by facing are front/side/rear.",
        "A vehicle’s own ACC takes the place of its gun’s." * (system == "ratings"),
        "At infantry it fires its gun’s HE, or else its MG.",
        entries_with(pen, "Destroyed by any hit", "vehicles", "soft") * (system == "ranged"),
        "A vehicle’s own figures take the place of its gun’s and the usual ones." * bool(own),
        entries_with(pen, "A kill also suppresses a squad beside the target", "vehicles", "blast"),
        entries_with(pen, "No turret", "vehicles", "turret", False),
        entries_with(pen, "Open-topped", "vehicles", "open_topped"),
        entries_with(pen, "Wheeled", "vehicles", "tracked", False),
        entries_with(pen, "Lift a platoon", "vehicles", "carrier"),
        entries_with(pen, "Never hull down", "vehicles", "hull_down", False),
    )
    return Panel("Vehicles", [catalogue(pen, "vehicles", headings), words])


PANELS = (_anti_tank, _in_play, _mines, _bogging, _terrain, _weapons, _vehicles)
