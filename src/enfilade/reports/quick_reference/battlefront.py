"""The sheet for Battlefront's engineering."""

from markupsafe import Markup

from enfilade.battlefront.ditches import DitchCrossing
from enfilade.inputs.words import inches_text, number_of, signed
from enfilade.questions.engineering.rolls import (
    BogDown,
    ClearMines,
    DigDitch,
    Flail,
    MinePassage,
    RecoverArk,
)
from enfilade.questions.report import Cell, Column, DataTable
from enfilade.reports.quick_reference.panels import Panel, odds_table, paragraph, working
from enfilade.reports.quick_reference.pen import Pen

_MOVERS = {
    "troops": "Troops",
    "tracked": "Tracked",
    "half_tracked": "Half-track",
    "wheeled": "Wheeled",
    "guns": "Guns",
}
_COLUMNS = [Column(""), *(Column(heading, "number") for heading in _MOVERS.values())]
_BREACHES = {"shallow": "Shallow breach", "fascine": "Fascine", "sbg": "SBG", "ark": "ARK"}
_PACES = {
    "full-speed": "full",
    "half-speed": "half",
    "breach": "B",
    "breach-and-bog-check": "B, bog",
    "impassable": "no",
}


def _bonus(pen: Pen, table: str, field: str) -> Markup:
    amount = getattr(getattr(pen.settings.battlefront, table), field)
    return pen.marked(signed(amount), ("battlefront", table, field))


def _rushing(pen: Pen) -> Panel:
    rushes = {
        f"{by.title()}, {inches_text(n)}": MinePassage(inches=n, by=by)
        for by in ("troops", "engineers", "followers", "vehicle")
        for n in (1, 3)
    }
    words = Markup("{} Engineers add {}, and troops who follow their route {}.").format(
        working(pen, MinePassage()),
        _bonus(pen, "rush", "engineers"),
        _bonus(pen, "rush", "followers"),
    )
    return Panel("Crossing mines", [words, odds_table(pen.settings, "", rushes)])


def _flails(pen: Pen) -> Panel:
    most = pen.settings.battlefront.flail.inches
    actions = {inches_text(n): Flail(inches=n) for n in sorted({1, most})}
    words = paragraph(
        "One action clears up to", working(pen, Flail()), "Make any bog-down test first."
    )
    wrecks = pen.table("battlefront.wrecks")
    return Panel("Flails", [words, odds_table(pen.settings, "", actions), wrecks])


def _by_hand(pen: Pen) -> Panel:
    tries = {by.title(): ClearMines(by=by) for by in ("engineers", "veterans", "troops")}
    bonuses = (_bonus(pen, "hand_clearing", each) for each in ("engineers", "veterans"))
    words = Markup(
        "{} It takes a turn. Engineers add {}, and other veteran or elite troops {}."
    ).format(working(pen, ClearMines(by="troops")), *bonuses)
    return Panel("Clearing mines by hand", [words, odds_table(pen.settings, "", tries)])


def _bogging(pen: Pen) -> Panel:
    table = odds_table(pen.settings, "", {"Test": BogDown()})
    return Panel("Bogging down", [paragraph("Throw a", working(pen, BogDown())), table])


def _ditchwork(pen: Pen) -> Panel:
    breaches, key = pen.settings.battlefront.breaches, ("battlefront", "breaches")
    widths = pen.marked(str(breaches.troop_widths), (*key, "troop_widths"))
    reach = pen.marked(inches_text(breaches.recovery_inches), (*key, "recovery_inches"))
    tries = {number_of(n, "try", "tries"): RecoverArk(attempts=n) for n in (1, 2)}
    digging = Markup(
        "Knocking down the sides takes a turn: {} A dozer's breach takes vehicles. "
        "Engineers need {} side by side for that."
    )
    return Panel(
        "Work on a ditch",
        [
            digging.format(working(pen, DigDitch()), widths),
            odds_table(pen.settings, "", {"A turn": DigDitch()}),
            Markup("An ARK is recovered from within {}. {}").format(
                reach, working(pen, RecoverArk())
            ),
            odds_table(pen.settings, "", tries),
        ],
    )


def _crossings(pen: Pen) -> Panel:
    def row(name: str, way: DitchCrossing, *key: str) -> list[Cell]:
        paces = {(*key, mover): _PACES[getattr(way, mover)] for mover in _MOVERS}
        return [name, *(pen.marked(words, ("battlefront", *at)) for at, words in paces.items())]

    rules = pen.settings.battlefront
    rows = [row(name, d.crossing, "ditches", name, "crossing") for name, d in rules.ditches.items()]
    rows += [row(name, getattr(rules.breaches, b), "breaches", b) for b, name in _BREACHES.items()]
    key = (
        "Full and half are speeds. B: conform to the ditch, then spend a whole action. "
        "Bog: also make a bog-down test. Every breach is a defile."
    )
    return Panel("Crossing a ditch", [DataTable("", _COLUMNS, rows), key])


def _movement(pen: Pen) -> Panel:
    speeds = pen.settings.battlefront.movement
    inches = [pen.marked(str(getattr(speeds, m)), ("battlefront", "movement", m)) for m in _MOVERS]
    return Panel("Movement in one action", [DataTable("", _COLUMNS, [["Inches", *inches]])])


PANELS = (_rushing, _flails, _by_hand, _bogging, _ditchwork, _crossings, _movement)
