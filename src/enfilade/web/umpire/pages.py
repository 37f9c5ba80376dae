"""The pages that lead to a game, the game's own page, and its battle report."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from starlette.responses import RedirectResponse, Response

from enfilade.inputs.errors import InputError
from enfilade.reports import battle_report
from enfilade.scenario import SHIPPED, rules_for
from enfilade.scenario.model import Seat
from enfilade.scenario.nations import templates
from enfilade.umpire import Encounter, UmpiredGame
from enfilade.umpire.mapless import MOST_FEATURES, mapless_scenario, mapless_text, without_map
from enfilade.web.core.refusals import ForbiddenError, MissingError
from enfilade.web.core.responses import download, file_name
from enfilade.web.core.scenarios import scenario_from, shipped_scenario
from enfilade.web.frame.wording import when
from enfilade.web.games.endpoints import Call, Endpoint
from enfilade.web.games.hosting import ownership
from enfilade.web.games.invitations import guests_page
from enfilade.web.games.messages import Seated
from enfilade.web.umpire.calls import changing, desk_of, screen_of, shown
from enfilade.web.umpire.kept import KeptGame
from enfilade.web.umpire.keypad import ground_of
from enfilade.web.umpire.screen import UmpireScreen


class _NewGame(Struct, frozen=True, kw_only=True):
    mapless: dict[str, Any] | None = None
    """The fields of a `Mapless`, as they were typed."""
    scenario: str = ""
    text: str | None = None
    mapped: bool = True
    spots: Annotated[str, Meta(max_length=3000)] = ""
    """Their names, between commas."""
    seat: Seat | None = None
    """The starter's side, if the other player has a phone of his own."""


def lobby(call: Call) -> Response:
    games = desk_of(call).listed(call.browser)
    return call.visit().page(
        "umpire/lobby.html",
        scenarios=[shipped_scenario(name) for name in SHIPPED],
        nations=templates().nations.values(),
        most_features=MOST_FEATURES,
        games=[(game, when(game.saved)) for game in games],
    )


def start(call: Call, sent: _NewGame) -> Seated:
    visit = call.visit()
    if sent.seat and call.site.in_browser:
        raise InputError("two phones need Enfilade installed on a computer.")
    if sent.mapless:
        scenario = mapless_scenario(sent.mapless, visit.rules)
    else:
        scenario = scenario_from(sent.scenario, sent.text, visit.rules)
        scenario = scenario if sent.mapped else without_map(scenario)
    encounter = Encounter(scenario, rules_for(scenario, visit.rules).settings)
    game = UmpiredGame.start(encounter, filter(str.strip, sent.spots.split(",")))
    seat = sent.seat or "attacker"
    opponent = ownership.PLAYER if sent.seat else ownership.ONE_DEVICE
    kept = KeptGame.start(game, visit.choice.title, seat, opponent, call.browser, call.site.luck)
    key = desk_of(call).add(kept, seat)
    return Seated(key, f"/umpire/{key}")


def draft(call: Call, sent: _NewGame) -> dict[str, str]:
    """The short form as a scenario's text, for the workshop's forms to go on with."""
    return {"text": mapless_text(sent.mapless or {})}


def game(call: Call, link: str) -> Response:
    with changing(call, link) as (kept, seat):
        kept.heading = ownership.opened(kept.heading, seat, call.browser)
    if kept.is_solo:
        return RedirectResponse(f"/umpire/solo/{link}", 303)
    return shown(call, "game", UmpireScreen(kept, seat))


def ground(call: Call, link: str) -> Response:
    if not (encounter := screen_of(call, link).encounter).mapped:
        raise MissingError("this game has no map.")
    headers = {"cache-control": "private, max-age=3600"}
    return Response(ground_of(encounter), 200, headers, "image/svg+xml")


def report(call: Call, link: str, form: Literal["md", "html"]) -> Response:
    screen = screen_of(call, link)
    if not screen.notebook.opened:
        raise ForbiddenError("the report holds both plots, so it is written once they are opened.")
    game, rules = screen.game, screen.kept.heading.rules
    name = file_name(screen.scenario.title, "report", suffix=form)
    if form == "md":
        return download(battle_report.as_markdown(game, rules), name, "text/markdown")
    if form == "html":
        return download(battle_report.as_html(game, rules), name, "text/html")
    raise MissingError("a report is written as Markdown or as HTML.")


def invitation(call: Call, link: str) -> Response:
    kept = desk_of(call).read(link, ownership.NO_INVITATION)
    return guests_page(call, "/umpire", link, kept.heading, kept.game.encounter.scenario)


def join(call: Call, link: str) -> Response:
    with desk_of(call).changing(link) as kept:
        seat = ownership.seat_offered(kept.heading, link, call.browser)
        kept.heading = ownership.admitted(kept.heading, seat, call.browser)
    return RedirectResponse(f"/umpire/{ownership.key_of(kept.heading, seat)}", 303)


ENDPOINTS = [
    Endpoint("GET", "/umpire", lobby),
    Endpoint("POST", "/api/umpire", start, 201),
    Endpoint("POST", "/api/umpire/draft", draft),
    Endpoint("GET", "/umpire/join/{link}", invitation),
    Endpoint("POST", "/umpire/join/{link}", join),
    Endpoint("GET", "/umpire/{link}", game),
    Endpoint("GET", "/umpire/{link}/map.svg", ground),
    Endpoint("GET", "/api/umpire/{link}/report.{form}", report),
]
