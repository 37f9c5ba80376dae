"""What the umpire's page asks of the app. Replies are parts of the page, and refusals JSON."""

import time
from typing import Annotated, Any

from msgspec import Meta, Struct
from starlette.responses import Response

from enfilade.chance import RandomDice
from enfilade.chance.dice import parse_faces
from enfilade.inputs.errors import InputError
from enfilade.scenario.model import OTHER, Seat
from enfilade.umpire import Entry, Plot
from enfilade.umpire.entries import CallThrow
from enfilade.umpire.rules.plots import check_fits_the_map
from enfilade.web.core.refusals import ForbiddenError, MissingError
from enfilade.web.games.endpoints import Call, Endpoint
from enfilade.web.games.hosting import ownership
from enfilade.web.questions.tray import tapped_in
from enfilade.web.umpire import panels
from enfilade.web.umpire.calls import PanelSubject, Tapped, changing, desk_of, screen_of, shown
from enfilade.web.umpire.plotting import PlotPage
from enfilade.web.umpire.screen import UmpireScreen
from enfilade.web.umpire.taps import entering


class _Seen(Struct, frozen=True):
    revision: int = 0


class _Unlocking(Struct, frozen=True):
    side: Seat
    pin: Annotated[str, Meta(max_length=20)]
    editing: bool = False


class _Drafted(_Unlocking, frozen=True, kw_only=True):
    plot: Plot


class _Entered(Tapped, frozen=True, kw_only=True):
    entries: Annotated[tuple[Entry, ...], Meta(max_length=20)] = ()
    roll: bool = False
    """The umpire rolls any throw that is due."""
    unlock: _Unlocking | None = None


class _Faces(Struct, frozen=True):
    faces: str = ""


def screen(call: Call, link: str, sent: _Seen) -> Response | None:
    """Given a revision, it waits a moment for a later one."""
    news = desk_of(call).wait(link, sent.revision, call.patience)
    return shown(call, "screen", screen_of(call, link)) if news else None


def enter(call: Call, link: str, sent: _Entered) -> Response:
    dice = RandomDice(call.site.luck.getrandbits(63)) if sent.roll else None
    with changing(call, link) as (kept, seat):
        if unlock := sent.unlock:
            kept.unlock(seat, unlock.side, unlock.pin, time.time())
        kept.enter(seat, sent.stamp, sent.entries, dice, unlock.side if unlock else None)
    return shown(call, "screen", UmpireScreen(kept, seat))


def take_back(call: Call, link: str, sent: Tapped) -> Response:
    with changing(call, link) as (kept, seat):
        kept.take_back(seat, sent.stamp)
    return shown(call, "screen", UmpireScreen(kept, seat))


def plot(call: Call, link: str, sent: _Unlocking) -> Response:
    with changing(call, link) as (kept, seat):
        kept.unlock(seat, sent.side, sent.pin, time.time())
    page = PlotPage(UmpireScreen(kept, seat), sent.side)
    template = "plot-editor" if page.plots and (sent.editing or not page.sealed) else "plot"
    return shown(call, template, page.screen, page=page)


def draft(call: Call, link: str, sent: _Drafted) -> None:
    """One that could not be sealed as it stands is kept too, and the reply says why not."""
    with changing(call, link) as (kept, seat):
        kept.unlock(seat, sent.side, sent.pin, time.time())
        kept.keep_draft(sent.side, sent.plot)
    if not kept.game.notebook.initiative:
        check_fits_the_map(kept.game.encounter, sent.plot)


def new_pin(call: Call, link: str, sent: _Unlocking) -> Response:
    with changing(call, link) as (kept, seat):
        kept.replace_pin(seat, sent.side, sent.pin, time.time())
    return shown(call, "screen", UmpireScreen(kept, seat))


def panel(call: Call, link: str, name: str, sent: PanelSubject) -> Response:
    screen = screen_of(call, link)
    facts: dict[str, Any]
    if name in ("fire", "charge", "rally", "barrage"):
        return shown(call, "throw-form", screen, name=name, **panels.facts_for(screen, sent.id))
    if name in ("log", "menu", "undo"):
        return shown(call, name, screen)
    if name == "location":
        facts = {"panel": panels.location(screen, sent.where)}
    elif name == "stand":
        facts = {"panel": panels.stand(screen, sent.id)}
    elif name in panels.PANELS:
        facts = {"panel": panels.PANELS[name](screen)}
    else:
        raise MissingError("the umpire has no such panel.")
    return shown(call, "panel", screen, **facts)


def tray(call: Call, link: str, sent: _Faces) -> Response:
    """The dice of the awaited throw, as far as they have been tapped in."""
    screen = screen_of(call, link)
    if not screen.game.awaits_throw:
        raise InputError("no throw is due.")
    handfuls, _ = tapped_in(screen.game.awaited_throw.rule, parse_faces(sent.faces))
    faces = tuple(die.face or 0 for each in handfuls for die in each.dice)
    whole = entering("", CallThrow(faces=faces)) if all(faces) else None
    return shown(call, "tray", screen, handfuls=handfuls, whole=whole)


def invite(call: Call, link: str) -> Response:
    """Empty the other seat and offer it anew."""
    with changing(call, link) as (kept, seat):
        if not kept.can_invite(seat):
            raise ForbiddenError("the other seat cannot be offered again now.")
        kept.heading = ownership.invited_again(kept.heading, OTHER[seat])
    return shown(call, "screen", UmpireScreen(kept, seat))


def delete(call: Call, link: str) -> None:
    desk_of(call).delete(link)


ENDPOINTS = [
    Endpoint("GET", "/api/umpire/{link}", screen),
    Endpoint("DELETE", "/api/umpire/{link}", delete),
    Endpoint("POST", "/api/umpire/{link}/enter", enter),
    Endpoint("POST", "/api/umpire/{link}/undo", take_back),
    Endpoint("POST", "/api/umpire/{link}/plot", plot),
    Endpoint("POST", "/api/umpire/{link}/draft", draft),
    Endpoint("POST", "/api/umpire/{link}/new-pin", new_pin),
    Endpoint("POST", "/api/umpire/{link}/invite", invite),
    Endpoint("GET", "/api/umpire/{link}/tray", tray),
    Endpoint("GET", "/api/umpire/{link}/panels/{name}", panel),
]
