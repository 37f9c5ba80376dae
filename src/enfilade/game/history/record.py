"""Saved games: a match as versioned JSON.

A saved game is shown from its events and resumed from its state, so a later change to the referee
cannot lock a player out. It is damaged only if it cannot be read or shown: whether today's referee
agrees with it is another matter, for `Match.check`.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from enfilade.crossfire.rules import CrossfireRules
from enfilade.game.events import Left, Moved
from enfilade.game.history.encoding import plain, restored
from enfilade.game.history.match import Match, Step
from enfilade.game.position.battle import Battle
from enfilade.game.position.state import March, Stand, State
from enfilade.game.position.views import victory_in
from enfilade.game.referee import Game
from enfilade.inputs.errors import InputError
from enfilade.inputs.formats import check_format
from enfilade.rulesets import Rules, load_rules
from enfilade.rulesets.later_terrain import kept_as_own, shipped_as
from enfilade.scenario.exits import inches_along, nearest_exit
from enfilade.scenario.features import MOST_FEATURES
from enfilade.scenario.model import SEATS, Scenario, Seat
from enfilade.scenario.schema import LONGEST_SIDE, MOST_STANDS
from enfilade.scenario.schema.ground import MOST_STOREYS

FORMAT = 2
LARGEST_RECORD = 50_000_000
_MARK = "Enfilade saved game"
_NAME_STANDS = (
    *("stand", "stands", "target", "vehicle", "commander", "attackers", "defenders", "aboard"),
    *("by", "no_fire", "waiting", "hurrying", "left", "mover", "in_contact", "meets"),
    *("unforeseen", "fired", "charging", "engaged", "shooters", "formerly", "reveals"),
)
_HOLD_OUTLINES = (
    "outline",
    "points",
    "zones",
    "home",
    "obstacle_zones",
    "minefields",
    "wire",
    "outlines",
)
_SIGNS_OF_DAMAGE = (
    *(InputError, msgspec.DecodeError, RecursionError),
    *(ArithmeticError, LookupError, TypeError, ValueError),
)


class _Heading(Struct):
    kind: str = ""
    format: int = FORMAT


class _Record(Struct, kw_only=True):
    kind: str = _MARK
    format: int = FORMAT
    rules_version: int
    players: dict[Seat, str]
    seed: Annotated[int, Meta(ge=0)]
    scenario: Scenario
    rules: dict[str, Any]
    steps: list[Step]
    state: dict[str, Any]


def dumps(match: Match) -> str:
    """The whole match, secrets and seed included."""
    game = match.game
    record = _Record(
        rules_version=match.rules_version,
        players=match.players,
        seed=match.seed,
        scenario=game.scenario,
        rules=rule_file_of(game.battle.rules),
        steps=match.steps,
        state=plain(game.state),
    )
    return msgspec.json.encode(record).decode() + "\n"


def rule_file_of(rules: CrossfireRules) -> dict[str, Any]:
    """Every setting of a game, as a rule file would give it."""
    settings = {name: getattr(rules, name) for name in CrossfireRules.__struct_fields__}
    return _as_rule_file(plain(settings))


@lru_cache(maxsize=8)
def rules_in(rule_file: bytes) -> Rules:
    """From the JSON of `rule_file_of`. Settings that were added since have standard values."""
    return load_rules(overrides=msgspec.json.decode(rule_file, type=dict[str, Any]))


def _as_rule_file(mapping: dict[str, Any]) -> dict[str, Any]:
    """A rule file leaves out absent values, and names its entries by their headings."""
    return {
        key: _as_rule_file(value) if isinstance(value, dict) else value
        for key, value in mapping.items()
        if value is not None and not (key == "name" and isinstance(value, str))
    }


def loads(text: str) -> Match:
    """The match that `dumps` wrote, ready to go on."""
    try:
        heading = msgspec.json.decode(text, type=_Heading)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        if _MARK in text[:200]:
            raise _damaged(error) from None
        heading = _Heading()
    if heading.kind != _MARK:
        raise InputError("this is not a saved game.", tip='"enfilade play --save FILE" writes one.')
    check_format({"format": heading.format}, FORMAT)
    with damage_reported():
        document = msgspec.json.decode(text)
        _bring_up_to_date(document)
        return _resumed(msgspec.convert(document, _Record))


@contextmanager
def damage_reported() -> Iterator[None]:
    """For reading or showing a stranger's game, whose parts may not fit together."""
    try:
        yield
    except _SIGNS_OF_DAMAGE as error:
        raise _damaged(error) from None


def _bring_up_to_date(document: dict[str, Any]) -> None:
    """Give earlier referees' fields today's names."""
    if document.get("format", 1) == 1:
        victory = document["scenario"].get("victory", {})
        victory["terms"] = [_term_of_format_1(**term) for term in victory.get("terms", ())]
        _keep_own_terrain(document)
    for step in document["steps"]:
        for event in step["events"]:
            if "nudged" in event:
                event["forced"] = "nudge"
    state = document["state"]
    for seat in SEATS:
        if "acted" in state["forces"][seat]:
            taken = [{"stand": each, "deed": "action"} for each in state["forces"][seat]["acted"]]
            state["spent"] = [*taken, *state.get("spent", ())]


def _keep_own_terrain(document: dict[str, Any]) -> None:
    """An entry that has since been shipped takes the shipped one's name, but not its figures."""
    document["rules"] = kept_as_own(document["rules"])
    for name, entry in document["rules"].get("terrain", {}).items():
        if shipped_as(name):  # Situational rules may use the name that it had.
            entry["aliases"] = [*entry.get("aliases", ()), name]
    for feature in document["scenario"]["layout"].get("features", ()):
        feature["kind"] = shipped_as(feature["kind"]) or feature["kind"]


def _term_of_format_1(
    type: str, side: str, at_end: bool = False, features: Iterable[int] = (), **rest: object
) -> dict[str, object]:
    """It was one condition, with the side and the time among its fields."""
    condition = {"type": {"hold": "holding", "losses": "killing", "exit": "exiting"}[type], **rest}
    if type == "hold":
        condition["objectives"] = [{"features": [number]} for number in features]
    return {"side": side, "condition": condition, "at_end": at_end}


def _resumed(record: _Record) -> Match:
    check_limits(record.scenario)
    history = [plain(record.steps), record.state]
    axes = _numbers_under(_HOLD_OUTLINES, [plain(record.scenario), history])
    if any(abs(axis) > 2 * LONGEST_SIDE for axis in axes):
        raise ValueError("part of it lies far off the table")
    game = Game.start(record.scenario, rules_in(msgspec.json.encode(record.rules)))
    game.state = state = restored(record.state, State, game.battle)
    _check_terms(record.scenario, state)
    if state.left and not state.exits:
        state.exits = tuple(_exits_in(record.steps, game.battle))
    stand_ids = game.battle.profiles
    if any(number not in stand_ids for number in _numbers_under(_NAME_STANDS, history)):
        raise ValueError("it names a stand that is not in its scenario")
    for seat in SEATS:
        force = state.forces[seat]
        if any(each.id != stand_id or each.seat != seat for stand_id, each in force.stands.items()):
            raise ValueError("its stands are mixed up")
        in_order = {**force.shown, **force.stands}
        force.shown = {
            n: each for n, each in in_order.items() if n in force.stands and not each.hidden
        }
        gone = (*state.left, *(loss.stand for loss in state.lost))
        force.exposed = tuple(sorted({n for n in gone if game.battle.profiles[n].seat == seat}))
        for stand in force.shown.values():
            force.expose(stand)
    if (state.march is None) != (state.reaction is None):
        raise ValueError("it holds half of a move")
    if (march := state.march) and state.reaction:
        _check_mines(march, state.forces[state.phasing].stands[state.reaction.mover])
        # Rules version 2 did not save these twice.
        told = {name: getattr(march, name) for name in ("target", "in_contact", "failed")}
        state.reaction = replace(state.reaction, **told)
    return Match(game, record.seed, record.players, record.steps, record.rules_version)


def _exits_in(steps: list[Step], battle: Battle) -> Iterator[Left]:
    """Format 1 did not say by which edge a stand left, but its last move does."""
    end = (0.0, 0.0)
    for step in steps:
        for event in step.events:
            if isinstance(event, Moved):
                end = event.end
            elif isinstance(event, Left):
                seat = battle.profiles[event.stand].seat
                ways = (way for side, way in battle.scenario.victory.exits if side == seat)
                if way := nearest_exit(ways, battle.scenario.layout, end):
                    yield Left(event.stand, way.edge, inches_along(way.edge, end))


def _check_terms(scenario: Scenario, state: State) -> None:
    wanted = {*scenario.victory.features, *victory_in(scenario, state).features}
    if not wanted <= {feature.number for feature in scenario.layout.features}:
        raise ValueError("its terms name a feature that is not on its table")


def _check_mines(march: March, mover: Stand) -> None:
    inside = [stay.section for stay in mover.mines]
    for leg in march.legs:
        if leg.hazard == "enter mines" and leg.section:
            inside.append(leg.section)
        elif leg.hazard not in (None, "bog", "wire") and leg.section not in inside:
            raise ValueError("a stand is moving in mines that it has not entered")


def check_limits(scenario: Scenario) -> None:
    layout = scenario.layout
    if not (
        all(
            1 <= inches <= LONGEST_SIDE
            for inches in (layout.width, layout.depth, layout.stand_width)
        )
        and len({each.number for each in layout.features}) == len(layout.features) <= MOST_FEATURES
        and all(1 <= each.storeys <= MOST_STOREYS for each in layout.features)
        and all(0 < len(scenario.side(seat).roster) <= MOST_STANDS for seat in SEATS)
    ):
        raise ValueError("its scenario is beyond the limits of any")


def _numbers_under(keys: tuple[str, ...], value: object, under: bool = False) -> Iterator[float]:
    """The numbers that fields with these names hold, at any depth."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _numbers_under(keys, inner, key in keys)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _numbers_under(keys, inner, under)
    elif under and isinstance(value, int | float):
        yield value


def _damaged(error: Exception) -> InputError:
    cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
    return InputError(
        f"this saved game is damaged ({cause[:200].rstrip('.')}). Use another copy of it."
    )
