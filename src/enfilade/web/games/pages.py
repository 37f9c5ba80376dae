"""A seat's page: the table, its invitation, and on one device the cover that comes before it."""

from typing import Any

import tomlkit
from markupsafe import Markup
from starlette.responses import Response

from enfilade.crossfire.rules import CrossfireRules
from enfilade.game import OTHER
from enfilade.game.history.record import rule_file_of
from enfilade.rulebook import RuleText
from enfilade.rulesets import load_rules
from enfilade.scenario import Scenario, rules_for, special_rules
from enfilade.scenario.briefs import known_to
from enfilade.scenario.events_wording import intelligence_in_words
from enfilade.scenario.exits import ends_of
from enfilade.scenario.model import Seat
from enfilade.scenario.special import rules_in_words
from enfilade.web.frame.wording import level_of
from enfilade.web.games.endpoints import Call, Endpoint
from enfilade.web.games.hosting import ownership
from enfilade.web.games.hosting.hosted_game import HostedGame
from enfilade.web.games.hosting.knowledge import shared_news
from enfilade.web.games.invitations import invitation_facts
from enfilade.web.games.showing.coach import lessons
from enfilade.web.games.showing.counters import ground
from enfilade.web.games.showing.journal import Journal
from enfilade.web.games.showing.zones import zones


def seat_page(call: Call, key: str) -> Response:
    """On one device it is the cover, unless the address has the ticket that the cover gave."""
    with call.changing(key) as (game, seat):
        game.heading = ownership.opened(game.heading, seat, call.browser)
        deciding, cover = game.match.game.deciding, None
        if game.heading.one_device and deciding:
            key = ownership.key_of(game.heading, deciding)
            if not game.tickets.spend(deciding, call.request.query_params.get("ticket")):
                cover = _cover(game, deciding)
    return call.visit().page("games/cover.html", **cover) if cover else _table_page(call, key)


def _cover(game: HostedGame, seat: Seat) -> dict[str, Any]:
    """Both players may read all of it."""
    battle, state = game.match.game.battle, game.match.game.state
    news = Journal(battle).entries(shared_news(game.match))
    # A phone has room for a few lines, and the last player has not yet seen his dice.
    first_throw = next((number for number, entry in enumerate(news) if entry.rolls), 0)
    return {
        "scenario": known_to(battle.scenario, None),
        "seat": seat,
        "other": OTHER[seat],
        "ticket": game.tickets.issue(seat),
        "task": "reaction" if state.reaction else "initiative" if state.initiative else "set-up",
        "news": news[first_throw:],
    }


def _table_page(call: Call, key: str) -> Response:
    known = call.knowledge(key)
    view, scenario = known.view, known.view.battle.scenario
    with call.reading(key) as (game, _):
        day_rules = game.match.game.battle.rules
    return call.visit().page(
        "games/table.html",
        key=key,
        seat=view.seat,
        enemy=OTHER[view.seat],
        scenario=scenario,
        briefing=view.orders.briefing,
        intelligence=intelligence_in_words(scenario, OTHER[view.seat], view.seat),
        has_lessons=bool(lessons(view)),
        special=_special_rules(scenario, day_rules),
        exits=[(side, *ends_of(way, scenario.layout)) for side, way in view.victory.exits],
        ground=Markup(ground(view.battle)),
        zones={
            name: Markup(drawn)
            for name, drawn in call.stand_ids(key).keyed_for_seat(zones(view)).items()
        },
        rules=known.rules,
        level=known.bot and level_of(known.bot)[0],
        one_device=known.one_device,
        real_table=known.real_table,
        **_invitation(call, key),
    )


def _special_rules(scenario: Scenario, rules: CrossfireRules) -> list[str]:
    """They may build on house rules, which the game keeps only as its settings."""
    if not scenario.overrides:
        return rules_in_words(scenario, rules)
    played = RuleText("the game", tomlkit.dumps(rule_file_of(rules)))
    return special_rules(scenario, rules_for(scenario, load_rules(played)))


def invitation(call: Call, key: str) -> Response:
    """The part of the table's page that brings a friend to it, as it is now."""
    return call.visit().page("games/invitation.html", **_invitation(call, key))


def _invitation(call: Call, key: str) -> dict[str, Any]:
    with call.reading(key) as (game, seat):
        heading, can_invite, ended = game.heading, game.can_invite(seat), game.match.game.ended
    return invitation_facts(call, "/play", heading, seat, can_invite, bool(ended))


ENDPOINTS = [
    Endpoint("GET", "/play/{key}", seat_page),
    Endpoint("GET", "/play/{key}/invitation", invitation),
]
