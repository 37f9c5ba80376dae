"""An umpired game written up for a blog, once its plots are open. Players' text stays text."""

from collections.abc import Iterator
from itertools import groupby
from typing import get_args

from markupsafe import Markup
from msgspec import Struct

from enfilade.crossfire.terms import KILLED
from enfilade.game.position.profiles import roll_call
from enfilade.inputs.typed import paragraphs_of
from enfilade.inputs.words import either, number_of, sentence
from enfilade.questions.report import Column, DataTable
from enfilade.reports.maps import scenario_map
from enfilade.reports.templates import templates_in
from enfilade.reports.writers.text_files import markdown_table, markdown_text
from enfilade.scenario.model import SEATS, Seat
from enfilade.scenario.naming import names_in
from enfilade.scenario.victory.wording import sentences
from enfilade.umpire import Announcement, Exchange, Plot, UmpiredGame
from enfilade.umpire.entries import ObstacleKind, SealPlot
from enfilade.umpire.rules.victory import terms_of

_ROUTINE = ("initiative", "clock", "lapse", "mark", "plot", "correction", "order")


class Chapter(Struct, frozen=True):
    """Shown in the order of its fields."""

    title: str
    paragraphs: list[str] = []
    tables: list[DataTable] = []
    items: list[str] = []


def as_markdown(game: UmpiredGame, rules: str) -> str:
    blocks = [f"# {markdown_text(game.encounter.scenario.title)}"]
    for chapter in chapters(game, rules):
        blocks += [f"## {markdown_text(chapter.title)}", *map(markdown_text, chapter.paragraphs)]
        blocks += map(markdown_table, chapter.tables)
        blocks.append("\n".join(f"- {markdown_text(item)}" for item in chapter.items))
    return "\n\n".join(filter(None, blocks)) + "\n"


def as_html(game: UmpiredGame, rules: str) -> str:
    """One file that stands alone."""
    encounter = game.encounter
    drawn = encounter.mapped and scenario_map(encounter.scenario, encounter.rules.terrain)
    page = templates_in(__name__).get_template("report.html")
    return page.render(
        title=encounter.scenario.title, chapters=chapters(game, rules), map=drawn and Markup(drawn)
    )


def chapters(game: UmpiredGame, rules: str) -> list[Chapter]:
    found = [_result(game, rules), *(_force(game, seat) for seat in SEATS), *plots_of(game)]
    found += _story(game)
    said = (each for exchange in game.exchanges for each in exchange.announcements)
    if corrections := [each.text for each in said if each.topic == "correction"]:
        found.append(Chapter("Corrections", items=corrections + list(_earlier_plots(game))))
    return found


def _result(game: UmpiredGame, rules: str) -> Chapter:
    scenario, notebook = game.encounter.scenario, game.notebook
    assert notebook.ended
    at = f", at {scenario.clock.time(notebook.minutes)}" if scenario.clock else ""
    length = f"It ended after {number_of(notebook.initiative, 'initiative')}{at}. Rules: {rules}."
    victory = terms_of(game.encounter, game.plots)
    terms = [
        each.text
        for each in sentences(victory, names_in(scenario.layout), scenario.clock)
        if not each.detail
    ]
    opening = [
        *paragraphs_of(scenario.description),
        f"{notebook.ended.text} {length}",
        "The terms were these.",
    ]
    return Chapter("The result", list(filter(None, opening)), items=terms)


def _force(game: UmpiredGame, seat: Seat) -> Chapter:
    side, notes, rows = game.encounter.scenario.side(seat), game.notebook.stands, []
    for name, platoon in groupby(game.encounter.roster[seat], lambda each: each.platoon.name):
        stands = {each.id: each.short_name for each in platoon}
        lost = [stands[n] for n in stands if notes[n].status is KILLED]
        rows.append([name, ", ".join(stands.values()), ", ".join(lost) or "None"])
    table = DataTable("", [Column("Platoon"), Column("Stands"), Column("Lost")], rows)
    who = side.nation if side.name == side.nation else f"{side.name} ({side.nation})"
    return Chapter(f"The {seat}: {who}", tables=[table])


def plots_of(game: UmpiredGame) -> list[Chapter]:
    """What each side hid, and what became of it."""
    return [
        Chapter(f"The {seat}’s plot", items=list(_plotted(game, plot)) or ["Nothing at all."])
        for seat, plot in game.plots.items()
    ]


def _plotted(game: UmpiredGame, plot: Plot) -> Iterator[str]:
    notebook = game.notebook
    for where, location in game.locations.items():
        if there := [stand_id for stand_id, at in plot.stands.items() if at == where]:
            names = roll_call(game.encounter.profiles, there)
            seen = any(notebook.stands[stand_id].shown for stand_id in there)
            yield f"{sentence(location.name)}: {names}{'' if seen else ' (never revealed)'}."
        for kind in (kind for kind in get_args(ObstacleKind) if where in getattr(plot, kind)):
            known = notebook.obstacle(kind, where)
            fate = "never found" if not known else "cleared" if known.cleared else "found"
            yield f"{sentence(location.name)}: {kind}, {fate}."


def _story(game: UmpiredGame) -> Iterator[Chapter]:
    clock = game.encounter.scenario.clock
    standing = (each for each in game.exchanges if not each.withdrawn)
    for minutes, exchanges in groupby(standing, lambda each: each.minutes):
        by_initiative = groupby(exchanges, lambda each: each.initiative)
        paragraphs = [_paragraph(game, list(group)) for _, group in by_initiative]
        if any(paragraphs):
            title = f"From {clock.time(minutes)}" if clock else "The battle"
            yield Chapter(title, list(filter(None, paragraphs)))


def _paragraph(game: UmpiredGame, exchanges: list[Exchange]) -> str:
    """One initiative. A run of empty features is one sentence, and so is a run of losses."""
    encounter, lines = game.encounter, list[str]()
    said = (e for exchange in exchanges for e in exchange.announcements if e.topic not in _ROUTINE)
    for topic, run in groupby(said, lambda each: each.topic):
        if topic == "nothing":
            names = dict.fromkeys(game.locations[str(each.where)].name for each in run)
            lines.append(f"The {exchanges[0].phasing} finds nothing hidden at {either(names)}.")
        elif topic == "loss":
            lost = {each.stand for each in run}
            for seat in SEATS:
                if own := [each.id for each in encounter.roster[seat] if each.id in lost]:
                    lines.append(f"The {seat} loses {roll_call(encounter.profiles, own)}.")
        else:
            lines += map(_in_words, run)
    return " ".join(lines)


def _in_words(announcement: Announcement) -> str:
    faces = [str(face) for roll in announcement.rolls for face in roll.faces]
    if announcement.topic == "remark":
        return f"“{announcement.text}”"
    return f"{announcement.text[:-1]} (dice {' '.join(faces)})." if faces else announcement.text


def _earlier_plots(game: UmpiredGame) -> Iterator[str]:
    """What each change to a plot after the start did."""
    before: dict[Seat, dict[str, str]] = {}
    names = {key: each.name for key, each in game.locations.items()}
    for exchange in game.exchanges:
        for entry in (each for each in exchange.entries if isinstance(each, SealPlot)):
            now = {game.encounter.name(n): names[at] for n, at in entry.plot.stands.items()}
            now |= {
                kind: ", ".join(names[at] for at in getattr(entry.plot, kind))
                for kind in ("mines", "wire")
            }
            was = before.get(entry.seat, now)
            for what in was | now if exchange.initiative else ():
                if (old := was.get(what) or "nowhere") != (new := now.get(what) or "nowhere"):
                    yield sentence(
                        f"in initiative {exchange.initiative}, the {entry.seat} moved {what} on "
                        f"the plot from {old} to {new}."
                    )
            before[entry.seat] = now
