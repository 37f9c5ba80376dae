"""Reads a scenario's TOML into a resolved scenario."""

from typing import Any

from enfilade.inputs.errors import InputError, Mistakes
from enfilade.inputs.files import parse_toml
from enfilade.inputs.formats import check_format
from enfilade.inputs.names import match, spelling_in, squash
from enfilade.inputs.salvage import Salvage
from enfilade.rulesets import Rules, Settings
from enfilade.rulesets.later_terrain import kept_as_own
from enfilade.scenario import schema
from enfilade.scenario.costs import with_costs
from enfilade.scenario.events import events_of
from enfilade.scenario.features import lay_out
from enfilade.scenario.forces import SideBuilder
from enfilade.scenario.model import DAY, SEATS, Clock, Scenario, Seat, Side
from enfilade.scenario.model.scenario import SpecialRule
from enfilade.scenario.special import flattened, with_overrides
from enfilade.scenario.victory.ground import GroundReader
from enfilade.scenario.victory.reading import TermsContext, read_victory

_RULE_SET_KEYS = {"extends", *Settings.__struct_fields__} - {*schema.ScenarioFile.__struct_fields__}
_GIVE_NAMES = ("extends", "stands", "vehicles", "weapons", "artillery", "terrain")
_ALL_DAY = Clock(start=0, limit=DAY)
"""It stands in for a clock with a mistake, so that other times are not taken for mistakes."""
_OF_FORCES = ("nation", "companies", "platoons")
_TELL_FEATURES_APART = (
    "name",
    "complex",
    "number",
    "grid",
    "sections",
    "levels",
    "strips",
    "without",
)
_NAME_FEATURES = {"features", "holding", "secret_objective", "zone", "obstacle_zone"}


def read_scenario(name: str, text: str, rules: Rules) -> Scenario:
    """The scenario that a file's text describes. Its names are looked up in `rules`.

    The error that it raises holds all the mistakes that can be told apart.
    """
    salvage = Salvage(_prepared(parse_toml(text)), schema.ScenarioFile)
    with Mistakes(salvage.mistakes, salvage.may_cause) as mistakes:
        if (file := salvage.value) is None:
            raise InputError("this is not a scenario.")
        settings = _settings(file, rules, mistakes)
        layout = lay_out(file, settings.terrain, mistakes)
        if any(_hides_a_feature(each, salvage) for each in mistakes):
            mistakes.overlook(lambda error: not _NAME_FEATURES.isdisjoint(error.key))
        clock = _ALL_DAY if file.clock or salvage.spoils("clock") else None
        with mistakes.noted("clock"):
            clock = _clock(file.clock) if file.clock else clock
        sides, unconfirmed = dict[Seat, Side](), list[str]()
        for seat in SEATS:
            with mistakes.noted(seat):
                builder = SideBuilder(getattr(file, seat), layout, clock, settings)
                sides[seat] = builder.side()
                unconfirmed += builder.unconfirmed
        with mistakes.noted():
            sides = {seat: with_costs(side, file.costs, settings) for seat, side in sides.items()}
        with mistakes.noted():
            events = events_of(file, layout, clock, settings)
        whole = (seat for seat in sides if not any(salvage.spoils(seat, k) for k in _OF_FORCES))
        context = TermsContext(
            ground=GroundReader(layout, settings.terrain),
            sides={seat: sides[seat] for seat in whole},
            rules=settings,
            has_clock=clock is not None,
        )
        written = {seat: getattr(file, seat) for seat in SEATS}
        on_time = file.clock.winner if file.clock else "draw"
        victory = read_victory(written, file.bands, on_time, context)
    return Scenario(
        name=name,
        title=file.title or name,
        description=file.description,
        layout=layout,
        attacker=sides["attacker"],
        defender=sides["defender"],
        sets_up_first=file.sets_up_first,
        moves_first=file.moves_first,
        clock=clock,
        victory=victory,
        overrides=tuple(file.rules.items()),
        first_defender=schema.MOST_STANDS,  # So his ids say nothing of the attacker's strength.
        special_rules=_special_rules(file),
        unconfirmed=tuple(dict.fromkeys(unconfirmed)),
        **events,
    )


def _settings(file: schema.ScenarioFile, rules: Rules, mistakes: Mistakes) -> Settings:
    """Without its special rules, a file that may use names from them can be read no further."""
    try:
        return with_overrides(rules, tuple(file.rules.items())).settings
    except InputError as error:
        mistake = InputError(error.problem, ("rules", *error.key), tip=error.tip)
    if any(match(key.partition(".")[0], _GIVE_NAMES) for key in file.rules):
        raise mistake
    mistakes.note(mistake)
    return rules.settings


def _hides_a_feature(mistake: InputError, salvage: Salvage[schema.ScenarioFile]) -> bool:
    """Whether it leaves in doubt what names and numbers there are, so that none can be checked."""
    if mistake.key[:1] != ("terrain",):
        return False
    fields = [part for part in mistake.key[2:] if isinstance(part, str)]
    return fields[0] in _TELL_FEATURES_APART if fields else salvage.loses(*mistake.key)


def _special_rules(file: schema.ScenarioFile) -> tuple[SpecialRule, ...]:
    rules = (
        SpecialRule(each) if isinstance(each, str) else SpecialRule(each.text, each.known_to)
        for each in file.special_rules
    )
    return tuple(rule for rule in rules if rule.text)


def _prepared(document: dict[str, Any]) -> dict[str, Any]:
    """Check the format before anything else, and flatten [rules], which has no fixed keys."""
    if not document:
        raise InputError("this file is empty, or holds only comments. Choose a scenario file.")
    if not match("table", document) and any(match(key, _RULE_SET_KEYS) for key in document):
        raise InputError("this is a rule set, not a scenario.", tip='Use "enfilade rules check".')
    check_format(document, schema.FORMAT)
    for key, value in document.items():
        if squash(key) == "rules" and isinstance(value, dict):
            old = document.get(spelling_in(document, "format")) == 1
            document[key] = dict(flattened(kept_as_own(value) if old else value))
    return document


def _clock(clock: schema.ClockSpec) -> Clock:
    limit = (clock.end.minutes - clock.start.minutes) % DAY
    if limit == 0:
        raise InputError("the game must end later than it starts.", ("end",))
    return Clock(
        start=clock.start.minutes, limit=limit, advances_on=clock.advances_on, minutes=clock.minutes
    )
