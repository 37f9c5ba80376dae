"""The first side of Crossfire's sheet."""

from functools import partial
from typing import get_args

from markupsafe import Markup

from enfilade.chance import chance_that
from enfilade.crossfire import fire, hidden, indirect, obstacles, rally, reactive
from enfilade.crossfire.close_combat import fight_of_equals
from enfilade.crossfire.command import must_see_leader
from enfilade.crossfire.pool import Pool
from enfilade.crossfire.situational.wording import rule_text
from enfilade.crossfire.stands import StandType
from enfilade.crossfire.terms import KILLED, PINNED, SUPPRESSED, Quality, Status
from enfilade.crossfire.working import need_text
from enfilade.inputs.words import dice_text, either, percent, sentence
from enfilade.questions.crossfire.fire import Fire
from enfilade.questions.crossfire.minefield import Minefield
from enfilade.questions.report import Cell, Column, DataTable
from enfilade.reports.quick_reference.close_combat import close_combat
from enfilade.reports.quick_reference.panels import (
    Panel,
    catalogue,
    figure,
    initiative_losses,
    odds_table,
    paragraph,
)
from enfilade.reports.quick_reference.pen import Pen
from enfilade.rulesets import Settings
from enfilade.scenario.model import Command

POOLS = range(1, 7)
_QUALITIES = get_args(Quality)
_TRAITS = "fewest_dice point_blank ignores_cover rally_rating combat_rating independent"


def _initiative(pen: Pen) -> Panel:
    rules = pen.settings
    shot = fire.aim(rules.fire, StandType(dice=Pool(rules.fire.suppress_hits)))
    failures = initiative_losses(
        fire.Firing(rules.fire, (shot,)).roll,
        rules.mines().enter,
        fight_of_equals(0, 0).roll,
        rally.attempt(rules.rally, SUPPRESSED).roll,
        hidden.recon(rules.hidden, 1).roll,
        obstacles.crossing_wire(rules.obstacles).roll,
        obstacles.clearing(rules.obstacles).roll,
    )
    failures += [reactive.initiative_after(mover).why for mover in (SUPPRESSED, KILLED)]
    words = paragraph(sentence("; ".join(failures)) + ".", pen.changed("clock.thrown_by"))
    return Panel("The initiative passes if", [words])


def _fire(pen: Pen) -> Panel:
    rules = pen.settings.fire
    pin, suppress, kill = (
        pen.marked(str(getattr(rules, hits)), ("fire", hits))
        for hits in ("pin_hits", "suppress_hits", "kill_hits")
    )
    words = paragraph(
        pen.stated("fire.hit_on"),
        Markup("Hits needed: {} to pin, {} to suppress, {} to kill.").format(pin, suppress, kill),
        "In a firegroup each stand rolls alone.",
        pen.table("fire", but="hit_on pin_hits suppress_hits kill_hits"),
    )
    throws = {dice_text(n): Fire(dice=[n]) for n in POOLS}
    throws |= {f"{dice_text(n)} at a bunker": Fire(dice=[n], bunker=True) for n in POOLS[2:-1]}
    return Panel("Direct fire", [words, odds_table(pen.settings, "Firer’s dice", throws)])


def _firers(pen: Pen) -> Panel:
    rules = pen.settings

    def keeps(firer: StandType, cover: bool, bunker: bool) -> Cell:
        firing = fire.Firing(rules.fire, (fire.aim(rules.fire, firer, cover=cover, bunker=bunker),))
        return chance_that(lambda dice: firing.roll(dice).keeps_initiative)

    shelters = {"Open": (False, False), "Cover": (True, False), "Bunker": (False, True)}
    rows = [
        [
            name,
            figure(pen, "stands", name, "dice"),
            *(keeps(kind, *each) for each in shelters.values()),
        ]
        for name, kind in rules.stands.items()
        if ("stands", name, "dice") in pen.rules.values
    ]
    columns = [Column(""), Column("Dice", "number"), *(Column(each, "chance") for each in shelters)]
    notes = pen.entries("stands", _TRAITS, but="dice close_combat against_structure")
    return Panel("Chance to keep the initiative", [DataTable("", columns, rows), notes])


def _targets(pen: Pen) -> Panel:
    screened = (
        "A commander or an observer cannot be picked out while the firer could shoot a squad or "
        "HMG in his feature"
    )
    no_fire = (
        "A stand whose reactive shot has no effect is NO FIRE until its side has the initiative."
    )
    words = paragraph(
        pen.stated("targets.nearest_first", "targets.skip_covered", "targets.skip_suppressed"),
        (pen.reported(screened) + ".") * (pen.settings.targets.screening is None),
        pen.table("targets", but="nearest_first skip_covered skip_suppressed"),
        pen.stated("command.attached_weapons_directed"),
    )
    return Panel("Targets and reactive fire", [words, paragraph(no_fire, pen.table("reactive"))])


def _barrage(pen: Pen) -> Panel:
    light = indirect.Artillery(dice=Pool(1), eff=0)
    *_, weak = indirect.aim(pen.settings.barrage, pen.settings.fire, light).working
    words = paragraph(
        "A barrage hits as direct fire does.",
        pen.table("barrage"),
        f"EFF 0 is {weak[0].lower()}{weak[1:]}.",
    )
    smoke = paragraph(
        "Smoke:",
        pen.working(lambda rules: indirect.smoke(rules.smoke).working),
        pen.table("smoke", but="lands_on"),
    )
    headings = {"dice": "Dice", "eff": "EFF", "smoke": "Smoke, in stand widths"}
    return Panel("Barrage and smoke", [words, catalogue(pen, "artillery", headings), smoke])


def _rally(pen: Pen) -> Panel:
    def cell(status: Status, quality: Quality, rules: Settings) -> str:
        attempt = rally.attempt(rules.rally, status, quality)
        success = chance_that(lambda dice: not attempt.roll(dice).status)
        return f"{need_text(attempt.die_needed)} ({percent(success)})"

    rows = [
        [status.name.title(), *(pen.worked(partial(cell, status, each)) for each in _QUALITIES)]
        for status in (PINNED, SUPPRESSED)
    ]
    columns = [Column("One die"), *(Column(quality.title(), "number") for quality in _QUALITIES)]
    words = paragraph(
        "Add the rating of the best commander in reach.",
        pen.table("rally", but="pinned_on suppressed_on quality"),
    )
    return Panel("Rally", [DataTable("", columns, rows), words])


def _movement(pen: Pen) -> Panel:
    def must_see(command: Command) -> str:
        needed = zip(("start", "end"), must_see_leader(command), strict=True)
        return either([when for when, must in needed if must], "and")

    sight = (
        f"A platoon’s stand must see its commander at the {must_see('ok')} of a move if its "
        f"command is OK, and at the {must_see('poor')} if poor."
    )
    replaced = pen.settings.command.replace_leaders
    replacing = ("replacement", "replacement_rating") if replaced else ("replace_leaders",)
    elsewhere = "attached_weapons_directed replace_leaders replacement replacement_rating"
    return Panel(
        "Movement and command",
        [
            paragraph(sight, pen.stated("command.suppressed_leaders_command")),
            paragraph(
                pen.table("command", but=f"{elsewhere} suppressed_leaders_command"),
                pen.stated(*(("command", each) for each in replacing)),
            ),
            pen.table("movement", but="fall_back reckless"),
        ],
    )


def _minefields(pen: Pen) -> Panel:
    steps = {"Crossing": Minefield()}
    words = paragraph(
        pen.working(lambda rules: rules.mines().working), pen.stated("minefield.reading")
    )
    if pen.settings.minefield.reading != "once":
        steps["One attack"] = Minefield(event="enter")
        words = paragraph(words, pen.stated("minefield.in_through_out_attacks"))
    wire = pen.working(lambda rules: obstacles.crossing_wire(rules.obstacles).working)
    clearing = pen.working(lambda rules: obstacles.clearing(rules.obstacles).working)
    others = paragraph(
        "Wire, with a commander’s rally rating:", wire, "Engineers at mines or wire:", clearing
    )
    return Panel("Mines and wire", [words, odds_table(pen.settings, "", steps), others])


def _hidden_troops(pen: Pen) -> Panel:
    recon = pen.working(lambda rules: hidden.recon(rules.hidden, 1).working)
    return Panel(
        "Hidden troops", [paragraph(pen.table("hidden", but="recon_on"), "Recon by fire:", recon)]
    )


def _situations(pen: Pen) -> Panel:
    index, lines = pen.rules.settings.index, []
    applying = {rule.name for own in index.rules.values() for rule in own}
    for name, rule in pen.rules.settings.situational.items():
        keys = [key for key in pen.rules.values if key[:2] == ("situational", name)]
        if name in applying or any(map(pen.rules.is_changed, keys)):
            said = pen.marked(rule_text(rule), *keys)
            lines.append(Markup("<b>{}:</b> {}").format(sentence(name), said))
    return Panel("Situations that change these odds", [pen.table("conditions"), *lines])


PANELS = (
    _initiative,
    _fire,
    _firers,
    _targets,
    _rally,
    _barrage,
    close_combat,
    _movement,
    _hidden_troops,
    _minefields,
    _situations,
)
