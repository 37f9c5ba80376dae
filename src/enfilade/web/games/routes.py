"""The addresses of games. Their handlers load with the first request, as the referee is heavy."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache
from pkgutil import resolve_name

from anyio import CapacityLimiter, to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from enfilade.web.core.site import Site

_THREADS = 200
"""Each open screen keeps one waiting for news, so they are apart from the rest of the app's."""


@asynccontextmanager
async def lifespan(site: Site) -> AsyncIterator[dict[str, object]]:
    club = cache(lambda: resolve_name(f"{__package__}.hosting.club:Club")(site))
    yield {"club": club, "game_threads": CapacityLimiter(_THREADS)}


def _route(method: str, path: str, handler: str) -> Route:
    def handle(request: Request, body: bytes) -> Response:
        function: Callable[..., Response] = resolve_name(f"{__package__}.{handler}")
        call = resolve_name(f"{__package__}.calls:Call")(request, request.state.club(), body)
        response = function(call, **request.path_params)
        response.headers.setdefault("cache-control", "no-store")
        return response

    async def endpoint(request: Request) -> Response:
        body = await request.body()
        return await to_thread.run_sync(handle, request, body, limiter=request.state.game_threads)

    return Route(path, endpoint, methods=[method], name=handler)


ROUTES = [
    _route("GET", "/play", "pages:lobby"),
    _route("GET", "/play/maps/{name}.svg", "pages:thumbnail"),
    _route("GET", "/play/join/{invitation}", "pages:invitation"),
    _route("POST", "/play/join/{invitation}", "pages:join"),
    _route("GET", "/play/{key}", "pages:table"),
    _route("GET", "/api/games", "api:listing"),
    _route("POST", "/api/games", "api:start"),
    _route("POST", "/api/games/import", "api:take_in"),
    _route("GET", "/api/games/{key}", "api:scene"),
    _route("DELETE", "/api/games/{key}", "api:delete"),
    _route("POST", "/api/games/{key}/act", "api:act"),
    _route("POST", "/api/games/{key}/undo", "api:undo"),
    _route("POST", "/api/games/{key}/computer", "api:computer"),
    _route("POST", "/api/games/{key}/orders", "api:orders"),
    _route("POST", "/api/games/{key}/draft", "api:draft"),
    _route("POST", "/api/games/{key}/select", "api:select"),
    _route("POST", "/api/games/{key}/plan", "api:plan"),
    _route("POST", "/api/games/{key}/odds", "api:odds"),
    _route("GET", "/api/games/{key}/hint", "api:hint"),
    _route("GET", "/api/games/{key}/record", "api:record"),
    _route("GET", "/api/games/{key}/replay", "api:story"),
    _route("GET", "/api/games/{key}/replay/{number:int}", "api:frame"),
]
