"""The quick reference: the rules in force and their odds, on two printed pages at most."""

from collections.abc import Mapping, Sequence
from importlib.resources import files

from markupsafe import Markup

from enfilade.questions.basis import name_of
from enfilade.reports.quick_reference import battlefront, infantry, vehicles
from enfilade.reports.quick_reference.panels import DOUBT, Maker, Panel, clipped, drawn_up
from enfilade.reports.sheets.html import joined, table_html
from enfilade.rulesets import Rules

STYLE = Markup(files(__name__).joinpath("style.css").read_text(encoding="utf-8"))
"""For any page that holds a quick reference. Only its page margins reach outside the sheet."""

GAMES: dict[str, tuple[str, Mapping[str, Sequence[Maker]]]] = {
    "crossfire": ("Crossfire", {"Infantry": infantry.PANELS, "Vehicles": vehicles.PANELS}),
    "battlefront": ("Battlefront WWII", {"Engineering": battlefront.PANELS}),
}
_BASE_RULES = {"crossfire": "standard", "battlefront": "bovington"}


def quick_reference(rules: Rules, game: str | None = None) -> Markup:
    """The sheet as part of a page, which also needs `STYLE`. `game` is one of `GAMES`."""
    game = game or game_of(rules)
    title, sides = GAMES[game]
    named = clipped(name_of(rules, _BASE_RULES[game]), 70)
    side = Markup(
        '<section class="side"><header><h2>{}: {}</h2><p>Rules: {}</p></header>'
        '<div class="panels">{}</div><footer>{} Rests on a figure that is recalled, a substitute '
        "or a stand-in: check it in your rulebook. Unofficial. Made by Enfilade.</footer></section>"
    )
    drawn = (
        side.format(title, name.lower(), named, _columns(list(drawn_up(rules, makers))), DOUBT)
        for name, makers in sides.items()
    )
    return Markup('<div class="quick-reference">{}</div>').format(joined(drawn))


def quick_reference_page(rules: Rules, game: str | None = None) -> str:
    """The sheet as a file that needs no other."""
    return Markup(
        '<!doctype html>\n<html lang="en-GB"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        "<title>Quick reference</title><style>{}</style></head><body>{}</body></html>\n"
    ).format(STYLE, quick_reference(rules, game))


def game_of(rules: Rules) -> str:
    """Battlefront, if one of the chosen rule sets is about nothing else."""
    tables = [{key[0] for key in rules.keys_of(layer)} for layer in rules.chosen]
    return "battlefront" if {"battlefront"} in tables else "crossfire"


def _columns(panels: Sequence[Panel]) -> Markup:
    """Two of about the same height. They are split here, since Safari prints CSS columns as one."""
    heights = [panel.height for panel in panels]
    cut = min(range(len(panels)), key=lambda n: max(sum(heights[:n]), sum(heights[n:])))
    halves = (joined(map(_panel, half)) for half in (panels[:cut], panels[cut:]))
    return Markup("<div>{}</div><div>{}</div>").format(*halves)


def _panel(panel: Panel) -> Markup:
    parts = (
        Markup("<p>{}</p>").format(part) if isinstance(part, str) else table_html(part)
        for part in panel.parts
    )
    return Markup("<section><h3>{}</h3>{}</section>").format(panel.title, joined(parts))
