"""The sheet for Battlefront's engineering."""

from collections.abc import Mapping

from enfilade.battlefront.ditches import Crossing
from enfilade.inputs.words import number_of, signed
from enfilade.questions.engineering.rolls import (
    BogDown,
    ClearMines,
    DigDitch,
    Flail,
    MinePassage,
    RecoverArk,
)
from enfilade.questions.sheet import Column, Table
from enfilade.reports.quick_reference.panels import Panel, capped, clipped, odds_table, working
from enfilade.rulesets import Rules, Settings

MOST_DITCHES = 12
_MOVERS = {
    "troops": "Troops",
    "tracked": "Tracked",
    "half_tracked": "Half-track",
    "wheeled": "Wheeled",
    "guns": "Guns",
}
_GOING = {
    "full-speed": "full",
    "half-speed": "half",
    "breach": "B",
    "breach-and-bog-check": "B, bog",
    "impassable": "no",
}


def _inches(count: int) -> str:
    return number_of(count, "inch", "inches")


def _rushing(settings: Settings, _: Rules) -> Panel:
    rush = settings.battlefront.rush
    rushes = {
        f"{by.title()}, {_inches(n)}": MinePassage(inches=n, by=by)
        for by in ("troops", "engineers", "followers", "vehicle")
        for n in (1, 3)
    }
    words = (
        f"{working(settings, MinePassage())} Engineers add {signed(rush.engineers)}, and troops "
        f"who follow their route {signed(rush.followers)}."
    )
    return Panel("Crossing mines", [words, odds_table(settings, "", rushes)])


def _flails(settings: Settings, _: Rules) -> Panel:
    most = settings.battlefront.flail.inches
    actions = {_inches(n): Flail(inches=n) for n in sorted({1, most})}
    words = f"One action clears up to {working(settings, Flail())} Make any bog-down test first."
    return Panel("Flails", [words, odds_table(settings, "", actions)])


def _by_hand(settings: Settings, _: Rules) -> Panel:
    bonus = settings.battlefront.hand_clearing
    tries = {by.title(): ClearMines(by=by) for by in ("engineers", "veterans", "troops")}
    words = (
        f"{working(settings, ClearMines(by='troops'))} It takes a turn. Engineers add "
        f"{signed(bonus.engineers)}, and other veteran or elite troops {signed(bonus.veterans)}."
    )
    return Panel("Clearing mines by hand", [words, odds_table(settings, "", tries)])


def _bogging(settings: Settings, _: Rules) -> Panel:
    table = odds_table(settings, "", {"Test": BogDown()})
    return Panel("Bogging down", [f"Throw a {working(settings, BogDown())}", table])


def _ditchwork(settings: Settings, _: Rules) -> Panel:
    breaches = settings.battlefront.breaches
    tries = {number_of(n, "try", "tries"): RecoverArk(attempts=n) for n in (1, 2)}
    return Panel(
        "Work on a ditch",
        [
            f"Knocking down the sides takes a turn: {working(settings, DigDitch())} A dozer's "
            f"breach takes vehicles. Engineers need {breaches.troop_widths} side by side for that.",
            odds_table(settings, "", {"A turn": DigDitch()}),
            f"An ARK is recovered from within {_inches(breaches.recovery_inches)}. "
            f"{working(settings, RecoverArk())}",
            odds_table(settings, "", tries),
        ],
    )


def _crossings(settings: Settings, _: Rules) -> Panel:
    rules = settings.battlefront
    ways: Mapping[str, Crossing] = {name: each.crossing for name, each in rules.ditches.items()} | {
        "Shallow breach": rules.breaches.shallow,
        "Fascine": rules.breaches.fascine,
        "SBG": rules.breaches.sbg,
        "ARK": rules.breaches.ark,
    }
    rows = [
        [clipped(name, 15), *(_GOING[getattr(way, mover)] for mover in _MOVERS)]
        for name, way in ways.items()
    ]
    columns = [Column(""), *(Column(heading, "number") for heading in _MOVERS.values())]
    key = (
        "Full and half are speeds. B: conform to the ditch, then spend a whole action. "
        "Bog: also make a bog-down test. Every breach is a defile."
    )
    return Panel("Crossing a ditch", [*capped(columns, rows, MOST_DITCHES), key])


def _movement(settings: Settings, _: Rules) -> Panel:
    columns = [Column(""), *(Column(heading, "number") for heading in _MOVERS.values())]
    inches = [getattr(settings.battlefront.movement, mover) for mover in _MOVERS]
    return Panel("Movement in one action", [Table("", columns, [["Inches", *inches]])])


PANELS = (_rushing, _flails, _by_hand, _bogging, _ditchwork, _crossings, _movement)
