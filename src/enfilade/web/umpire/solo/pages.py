"""A solo game's addresses. Replies are parts of the page, and refusals JSON."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct
from starlette.responses import Response

from enfilade.chance import RandomDice
from enfilade.game.history.real_dice import RealDice
from enfilade.scenario.nations import templates
from enfilade.umpire.solo import SketchedFeature, SoloGame, orders, sight, suggestions
from enfilade.umpire.solo.entries import SoloEntry
from enfilade.umpire.solo.sketch import SIZES, enemy_rows
from enfilade.umpire.solo.tabletop import COMPUTER, PLAYER
from enfilade.web.core.refusals import MissingError
from enfilade.web.games.endpoints import Call, Endpoint
from enfilade.web.games.hosting import ownership
from enfilade.web.games.messages import Seated
from enfilade.web.umpire import api
from enfilade.web.umpire.calls import PanelSubject, Tapped, changing, desk_of, shown
from enfilade.web.umpire.kept import KeptGame
from enfilade.web.umpire.solo.pacing import in_whole_beats
from enfilade.web.umpire.solo.screen import SoloScreen, solo_of

_KINDS = {
    "Woods": "Woods",
    "Field": "Field",
    "Building": "Building",
    "Rough ground": "Rough",
    "Hill": "Hill",
    "Contour": "No cover",
}
"""The kinds of terrain that are offered for a sketch, each with the words on its key."""


class _NewGame(Struct, frozen=True):
    features: Annotated[tuple[SketchedFeature, ...], Meta(max_length=SIZES[-1] ** 2)]
    mapless: dict[str, Any]
    """The forces and the terms, as they were typed."""
    dice: RealDice = "own"


class _Sized(Struct, frozen=True):
    size: Annotated[int, Meta(ge=SIZES[0], le=SIZES[-1])]


class _Entered(Tapped, frozen=True):
    entries: Annotated[tuple[SoloEntry, ...], Meta(max_length=1)] = ()
    """With none, the awaited throw is rolled."""


def lobby(call: Call) -> Response:
    nations = templates().nations.values()
    return call.visit().page(
        "umpire/solo/lobby.html",
        nations=nations,
        kinds=_KINDS,
        sizes={size: enemy_rows(size) for size in SIZES},
        suggestions=suggestions,
    )


def layout(call: Call, sent: _Sized) -> list[SketchedFeature]:
    """A table for a player who has not yet built his."""
    return suggestions.scattered(sent.size, call.site.luck)


def start(call: Call, sent: _NewGame) -> Seated:
    visit, luck = call.visit(), call.site.luck
    solo = SoloGame.start(sent.features, sent.mapless, visit.rules, luck, sent.dice)
    kept = KeptGame.start(
        solo.game, visit.choice.title, PLAYER, ownership.ONE_DEVICE, call.browser, luck
    )
    kept.solo = Raw(msgspec.json.encode(solo.record))
    key = desk_of(call).add(kept, PLAYER)
    return Seated(key, f"/umpire/solo/{key}")


def game(call: Call, link: str) -> Response:
    with changing(call, link) as (kept, seat):
        kept.heading = ownership.opened(kept.heading, seat, call.browser)
    return shown(call, "solo/game", SoloScreen(kept))


def screen(call: Call, link: str) -> Response:
    return shown(call, "solo/screen", SoloScreen(desk_of(call).read(link)))


def enter(call: Call, link: str, sent: _Entered) -> Response:
    dice, entry = RandomDice(call.site.luck.getrandbits(63)), next(iter(sent.entries), None)

    def play(solo: SoloGame) -> None:
        with in_whole_beats() if solo.game.hiding(COMPUTER) else nullcontext():
            solo.enter(entry, dice)

    return _change(call, link, sent, play)


def take_back(call: Call, link: str, sent: Tapped) -> Response:
    return _change(call, link, sent, SoloGame.take_back)


def _change(call: Call, link: str, sent: Tapped, change: Callable[[SoloGame], None]) -> Response:
    with desk_of(call).changing(link) as kept:
        solo = solo_of(kept)
        if kept.is_new(PLAYER, sent.stamp):
            change(solo)
            kept.solo = Raw(msgspec.json.encode(solo.record))
            kept.done(PLAYER, sent.stamp)
    return shown(call, "solo/screen", SoloScreen(kept))


def panel(call: Call, link: str, name: str, sent: PanelSubject) -> Response:
    screen = SoloScreen(desk_of(call).read(link))
    if name in ("log", "menu"):
        return shown(call, "log" if name == "log" else "solo/menu", screen)
    if name == "sight":
        asked = sight.answers(screen.table, screen.sketch.checked(sent.where))
        return shown(call, "solo/correction", screen, title="Correct what it sees", asked=asked)
    if name == "stand":
        stand = orders.known(screen.table, sent.id)
        return shown(
            call, "solo/correction", screen, title=stand.name, taps=screen.corrections(stand)
        )
    raise MissingError("a solo game has no such panel.")


ENDPOINTS = [
    Endpoint("GET", "/umpire/solo", lobby),
    Endpoint("POST", "/api/umpire/solo", start, 201),
    Endpoint("POST", "/api/umpire/solo/layout", layout),
    Endpoint("GET", "/umpire/solo/{link}", game),
    Endpoint("GET", "/api/umpire/solo/{link}", screen),
    Endpoint("POST", "/api/umpire/solo/{link}/enter", enter),
    Endpoint("POST", "/api/umpire/solo/{link}/undo", take_back),
    Endpoint("GET", "/api/umpire/solo/{link}/tray", api.tray),
    Endpoint("GET", "/api/umpire/solo/{link}/panels/{name}", panel),
]
