"""The JSON that the table's page speaks. A seat's key in the address is its whole authority."""

import re
from typing import Annotated

from msgspec import Meta, Struct
from starlette.responses import Response

from enfilade.bots import BOTS
from enfilade.game import OTHER, Action, Game, Match, dumps, loads
from enfilade.game.actions import SetUp
from enfilade.inputs.errors import InputError, about, found_in
from enfilade.inputs.names import choose
from enfilade.scenario import load_scenario
from enfilade.scenario.model import Seat
from enfilade.scenario.reading import read_scenario
from enfilade.web.core.query import Query
from enfilade.web.games.calls import Call, reply
from enfilade.web.games.hosting.club import PLAYER
from enfilade.web.games.hosting.store import Order
from enfilade.web.games.planning import drafts, gestures
from enfilade.web.games.planning.dossier import dossier
from enfilade.web.games.planning.offers import offer
from enfilade.web.games.showing import replay
from enfilade.web.games.showing.scene import scene_of

_WAIT = 1.5
"""Seconds that a request waits for news. A stopping server gives requests two."""
_Count = Annotated[int, Meta(ge=0)]


class _Message(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class _NewGame(_Message, frozen=True, kw_only=True):
    scenario: Annotated[str, Meta(max_length=200)]
    """A shipped name or generated:SEED, or else the name of the file whose `text` is given."""
    text: str | None = None
    seat: Seat = "attacker"
    opponent: str = PLAYER


class _Submission(_Message, frozen=True, kw_only=True):
    revision: int
    """That of the scene in which the player decided."""
    log_from: _Count = 0


class _Act(_Submission, frozen=True, kw_only=True):
    action: Action


class _Orders(_Message, frozen=True, kw_only=True):
    orders: dict[int, Order]
    log_from: _Count = 0


class _Proposal(_Message, frozen=True, kw_only=True):
    action: Action


class _Arrangement(_Message, frozen=True, kw_only=True):
    action: SetUp | None = None
    stand: int | None = None


class _Seen(Struct, frozen=True):
    revision: int = 0
    log_from: _Count = 0


def listing(call: Call) -> Response:
    return reply({"games": call.club.listed(call.browser)})


def start(call: Call) -> Response:
    asked, visit = call.read(_NewGame), call.visit()
    with about("opponent"):
        opponent = choose(asked.opponent, [*BOTS, PLAYER], "opponent")
    if asked.text is None:
        scenario = load_scenario(asked.scenario, visit.rules, files=False)
    else:
        with found_in(asked.scenario):
            name = asked.scenario.removesuffix(".toml")
            scenario = read_scenario(name, asked.text.removeprefix("\ufeff"), visit.rules)
    players = {asked.seat: PLAYER, OTHER[asked.seat]: opponent}
    match = Match(Game.start(scenario, visit.rules), players=players)
    return _seated(call, call.club.start(match, visit.choice.title, asked.seat))


def take_in(call: Call) -> Response:
    try:
        record = call.body.decode("utf-8-sig")
    except UnicodeError:
        raise InputError("this is not a saved game, which is JSON text in UTF-8.") from None
    match = loads(record)
    replay.rehearse(match)
    return _seated(call, call.club.take_in(match))


def _seated(call: Call, key: str) -> Response:
    return call.holding(key, reply({"key": key, "address": f"/play/{key}"}, 201))


def delete(call: Call, key: str) -> Response:
    call.club.delete(key)
    return Response(status_code=204)


def scene(call: Call, key: str) -> Response:
    """Given the revision that the page has, it waits a while for a later one."""
    seen = Query(call.request.query_params.multi_items()).read(_Seen)
    room, seat = call.club.seat(key)
    if not room.wait(seat, seen.revision, _WAIT):
        return Response(status_code=204)
    return reply(scene_of(room.knowledge(seat), seen.log_from))


def act(call: Call, key: str) -> Response:
    (room, seat), sent = call.club.seat(key), call.read(_Act)
    room.act(seat, sent.revision, sent.action)
    return reply(scene_of(room.knowledge(seat), sent.log_from))


def undo(call: Call, key: str) -> Response:
    (room, seat), sent = call.club.seat(key), call.read(_Submission)
    room.undo(seat, sent.revision)
    return reply(scene_of(room.knowledge(seat), sent.log_from))


def computer(call: Call, key: str) -> Response:
    (room, seat), sent = call.club.seat(key), call.read(_Submission)
    room.let_computer_play(seat, sent.revision)
    return reply(scene_of(room.knowledge(seat), sent.log_from))


def orders(call: Call, key: str) -> Response:
    (room, seat), sent = call.club.seat(key), call.read(_Orders)
    room.give_orders(seat, sent.orders)
    return reply(scene_of(room.knowledge(seat), sent.log_from))


def draft(call: Call, key: str) -> Response:
    sent = call.read(_Arrangement)
    return reply(drafts.draft(call.knowledge(key).view, sent.action, sent.stand))


def select(call: Call, key: str) -> Response:
    return reply(dossier(call.knowledge(key).view, call.read(gestures.Gesture).stands))


def plan(call: Call, key: str) -> Response:
    return reply(gestures.plan(call.knowledge(key).view, call.read(gestures.Gesture)))


def odds(call: Call, key: str) -> Response:
    return reply(offer(call.knowledge(key).view, call.read(_Proposal).action))


def hint(call: Call, key: str) -> Response:
    room, seat = call.club.seat(key)
    return reply(offer(*room.hint(seat)))


def record(call: Call, key: str) -> Response:
    match = call.club.seat(key)[0].finished()
    name = "-".join(re.findall(r"[a-z0-9]+", match.game.scenario.title.lower()))[:60] or "game"
    download = {"content-disposition": f'attachment; filename="{name}.json"'}
    return Response(dumps(match), headers=download, media_type="application/json")


def story(call: Call, key: str) -> Response:
    return reply({"frames": replay.story(call.club.seat(key)[0].finished())})


def frame(call: Call, key: str, number: int) -> Response:
    return reply(replay.frame(call.club.seat(key)[0].finished(), number))
