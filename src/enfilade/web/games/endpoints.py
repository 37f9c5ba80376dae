"""Makes a plain typed function answer an address. Its types also describe it in openapi.json."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, get_type_hints

from anyio import from_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from enfilade.scenario.model import Seat
from enfilade.web.core.browsers import Browser
from enfilade.web.core.cookies import browser_of
from enfilade.web.core.query import Query, json_in
from enfilade.web.core.responses import as_json
from enfilade.web.core.site import site_of
from enfilade.web.frame.layout import PageVisit, visit_of
from enfilade.web.games.hosting.hosted_game import HostedGame
from enfilade.web.games.hosting.knowledge import Knowledge
from enfilade.web.games.hosting.live_game import LiveGame
from enfilade.web.games.hosting.ownership import seat_with
from enfilade.web.games.hosting.registry import Registry
from enfilade.web.games.hosting.stand_ids import StandIds

_WAIT = 1.5
"""Seconds. A stopping server gives requests two."""


class Call:
    """One request, as its handler gets it."""

    def __init__(self, request: Request, body: bytes) -> None:
        self.request, self.body, self.site = request, body, site_of(request)
        self.registry: Registry = request.state.registry()
        self._game = cache(self.registry.game)

    @property
    def browser(self) -> Browser:
        return browser_of(self.request)

    @property
    def patience(self) -> float:
        """Seconds to wait for news. With one thread, that would hold up the news itself."""
        return 0 if self.site.in_browser else _WAIT

    def visit(self) -> PageVisit:
        return from_thread.run(visit_of, self.request)

    @contextmanager
    def reading(self, key: str) -> Iterator[tuple[HostedGame, Seat]]:
        with self._game(key).reading() as game:
            yield game, seat_with(game.heading, key)

    @contextmanager
    def changing(self, key: str) -> Iterator[tuple[HostedGame, Seat]]:
        """What is done to the game is saved when the block ends."""
        with self._game(key).changing() as game:
            yield game, seat_with(game.heading, key)

    def seat(self, key: str) -> tuple[LiveGame, Seat]:
        """For what is done outside the game's lock: waiting, and a bot's thinking."""
        with self.reading(key) as (_, seat):
            return self._game(key), seat

    def knowledge(self, key: str) -> Knowledge:
        with self.reading(key) as (game, seat):
            return game.knowledge(seat)

    def stand_ids(self, key: str) -> StandIds:
        with self.reading(key) as (game, seat):
            return game.stand_ids(seat)


class Endpoint:
    """The handler runs in a thread, and takes a `Call` and the parts of the path.

    A parameter named `sent` gets the JSON body of a POST, or else the query, as its type.
    The handler gives a struct to send as JSON, nothing for status 204, or a whole response.
    At a seat's address it uses the referee's stand ids, which are translated both ways here.
    """

    def __init__(
        self, method: str, path: str, handler: Callable[..., object], status: int = 200
    ) -> None:
        self.method, self.handler, self.status = method, handler, status
        hints = get_type_hints(handler)
        self.takes: Any = hints.get("sent")
        self.gives: Any = hints["return"]
        self.route = Route(path, self._answer, methods=[method], name=handler.__name__)

    async def _answer(self, request: Request) -> Response:
        call = Call(request, await request.body())
        handle = partial(self._handle, call)
        response = await call.site.workers.in_thread(request, handle, request.state.game_threads)
        response.headers.setdefault("cache-control", "no-store")
        return response

    def _handle(self, call: Call) -> Response:
        named = dict(call.request.path_params)
        key = named.get("key")
        if self.takes:
            sent = self._read(call)
            named["sent"] = call.stand_ids(key).for_game(sent) if key else sent
        given = self.handler(call, **named)
        if given is None:
            return Response(status_code=204)
        if isinstance(given, Response):
            return given
        return as_json(call.stand_ids(key).for_seat(given) if key else given, self.status)

    def _read(self, call: Call) -> object:
        if self.method != "POST":
            return Query(call.request.query_params.multi_items()).read(self.takes)
        return json_in(call.body or b"{}", self.takes)
