"""What players take to the club: a brief for each side, and an umpire's copy with everything."""

from importlib.resources import files
from typing import Literal

from markupsafe import Markup

from enfilade.reports import quick_reference
from enfilade.reports.pack import ground
from enfilade.reports.pack.forces import force
from enfilade.reports.pack.tracks import tracks
from enfilade.reports.quick_reference.pen import legend
from enfilade.reports.templates import templates_in
from enfilade.reports.writers.html import table_html
from enfilade.rulesets import Rules
from enfilade.scenario import Scenario, rules_for, special_rules
from enfilade.scenario.briefs import known_to
from enfilade.scenario.doubts import doubts_about
from enfilade.scenario.events_wording import intelligence_in_words
from enfilade.scenario.model import SEATS
from enfilade.scenario.victory.wording import in_words

Reader = Literal["attacker", "defender", "umpire"]
READERS: tuple[Reader, ...] = (*SEATS, "umpire")

_STYLE = Markup(files(__name__).joinpath("style.css").read_text(encoding="utf-8"))
_TEMPLATES = templates_in(__name__)


def brief(scenario: Scenario, rules: Rules, reader: Reader) -> str:
    """One reader's page, which needs no other file."""
    seats = SEATS if reader == "umpire" else (reader,)
    if reader != "umpire":
        scenario = known_to(scenario, reader)
    in_force = rules_for(scenario, rules)
    terrain = ground.key(scenario.layout, in_force)
    known = None if reader == "umpire" else reader
    enemies = (seat for seat in SEATS if seat != known)
    intelligence = [
        line for seat in enemies for line in intelligence_in_words(scenario, seat, known)
    ]
    return _TEMPLATES.get_template("brief.html").render(
        scenario=scenario,
        reader=reader,
        rules=quick_reference.rules_title(rules),
        forces=[force(scenario, seat, in_force.settings) for seat in seats],
        victory=in_words(scenario),
        tracks=tracks(scenario, in_force.settings),
        intelligence=intelligence,
        special=special_rules(scenario, in_force),
        plan=ground.plan(scenario, in_force.settings.terrain, seats),
        terrain=terrain,
        marks=legend(table_html(terrain)),
        doubts=doubts_about(scenario),
        reference=quick_reference.quick_reference(in_force, "crossfire"),
        style=quick_reference.STYLE + _STYLE,
    )
