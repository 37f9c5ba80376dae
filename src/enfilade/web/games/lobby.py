"""The pages that lead to a table: the lobby, lost seats, and an invitation."""

from functools import cache

from starlette.responses import RedirectResponse, Response

from enfilade.bots import BOTS
from enfilade.game import OTHER
from enfilade.reports.maps import svg, terrain_layer, wire_layer
from enfilade.rulesets import load_rules
from enfilade.scenario import SHIPPED
from enfilade.scenario.briefs import known_to
from enfilade.scenario.loading import FAMILIES
from enfilade.scenario.model import SEATS
from enfilade.web.core.network import network_of
from enfilade.web.core.refusals import MissingError
from enfilade.web.core.scenarios import shipped_scenario
from enfilade.web.frame.wording import level_of, when
from enfilade.web.games.endpoints import Call, Endpoint
from enfilade.web.games.hosting.ownership import ONE_DEVICE, PLAYER, Listed
from enfilade.web.games.invitations import guests_page

_USUAL_LEVEL = "scripted"
_PEOPLE = {
    PLAYER: ("A friend", "On another screen, by a link that you send."),
    ONE_DEVICE: ("Two on this device", "Pass it between you, under a cover."),
}
_NEEDS_A_SERVER = {
    PLAYER: ("A friend", "Play across two devices needs Enfilade installed on a computer.")
}


def lobby(call: Call) -> Response:
    unavailable = _NEEDS_A_SERVER if call.site.in_browser else {}
    return call.visit().page(
        "games/lobby.html",
        scenarios=[shipped_scenario(name) for name in SHIPPED],
        families=FAMILIES,
        opponents={bot: level_of(bot) for bot in BOTS} | _PEOPLE | unavailable,
        unavailable=unavailable,
        usual=_USUAL_LEVEL,
        games=[_row(game) for game in call.registry.listed(call.browser)],
        any_lost=bool(call.registry.recoverable(call.browser)),
        local=call.browser.local,
        shared=network_of(call.request).shared,
    )


def lost(call: Call) -> Response:
    seats = call.registry.recoverable(call.browser)
    rows = {number: _row(game) for number, game in seats.items()}
    return call.visit().page("games/lost.html", rows=rows, local=call.browser.local)


def recover(call: Call, number: int) -> Response:
    return RedirectResponse(f"/play/{call.registry.recover(number, call.browser)}", 303)


def _row(game: Listed) -> dict[str, object]:
    return {"game": game, "state": _state(game), "sides": _sides(game), "when": when(game.saved)}


def _state(game: Listed) -> str:
    winner, deciding = game.summary.winner, game.summary.deciding
    if winner == "draw":
        return "Drawn"
    if game.one_device:
        return f"{winner} won".capitalize() if winner else f"{deciding} to play".capitalize()
    if winner:
        return "Won" if winner == game.seat else "Lost"
    return "Your move" if deciding == game.seat or game.bot else "Their move"


def _sides(game: Listed) -> str:
    own, other = (f"{game.summary.armies[seat]} {seat}" for seat in (game.seat, OTHER[game.seat]))
    if game.one_device:
        return f"{own} against {other}, on this device"
    opponent = f"the computer ({level_of(game.bot)[0]})" if game.bot else "a friend"
    return f"{own} against {opponent}"


def thumbnail(call: Call, name: str) -> Response:
    if name not in SHIPPED:
        raise MissingError("there is no such map.")
    return Response(_thumbnail(name), 200, {"cache-control": "max-age=3600"}, "image/svg+xml")


@cache
def _thumbnail(name: str) -> str:
    scenario = known_to(shipped_scenario(name), None)
    layout = scenario.layout
    return svg.tag(
        "svg",
        terrain_layer(layout, load_rules().settings.terrain),
        *(wire_layer(scenario.side(seat).wire) for seat in SEATS),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {layout.width:g} {layout.depth:g}",
    )


def invitation(call: Call, invitation: str) -> Response:
    with call.registry.invited(invitation).reading() as game:
        heading, scenario = game.heading, game.match.game.scenario
    return guests_page(call, "/play", invitation, heading, scenario)


def join(call: Call, invitation: str) -> Response:
    return RedirectResponse(f"/play/{call.registry.join(invitation, call.browser)}", 303)


ENDPOINTS = [
    Endpoint("GET", "/play", lobby),
    Endpoint("GET", "/play/lost", lost),
    Endpoint("POST", "/play/lost/{number:int}", recover),
    Endpoint("GET", "/play/maps/{name}.svg", thumbnail),
    Endpoint("GET", "/play/join/{invitation}", invitation),
    Endpoint("POST", "/play/join/{invitation}", join),
]
