"""Puts the app together."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from enfilade.inputs.errors import InputError
from enfilade.web.api import docs, replies
from enfilade.web.api import routes as api
from enfilade.web.backup import routes as backup
from enfilade.web.core.cookies import BrowserCookie
from enfilade.web.core.guard import Guard
from enfilade.web.core.network import Network
from enfilade.web.core.query import parameter_at_fault
from enfilade.web.core.refusals import ConflictError, ForbiddenError, MissingError, StorageError
from enfilade.web.core.responses import as_json
from enfilade.web.core.routing import with_allowed_methods
from enfilade.web.core.site import Site, site_of
from enfilade.web.frame import layout
from enfilade.web.frame.assets import static_routes
from enfilade.web.frame.wording import error_words
from enfilade.web.games import routes as games
from enfilade.web.phones import routes as phones
from enfilade.web.playtests import api as playtests_api
from enfilade.web.playtests import pages as playtests
from enfilade.web.playtests.lifespan import lifespan as playtests_lifespan
from enfilade.web.questions import jobs, menus
from enfilade.web.questions import routes as questions
from enfilade.web.rules import routes as rules
from enfilade.web.sheet import routes as sheet
from enfilade.web.umpire import routes as umpire
from enfilade.web.workshop import routes as workshop

# The first route that matches wins, and the last two modules have routes that match broadly.
_ROUTED = (
    menus,
    phones,
    sheet,
    rules,
    workshop,
    games,
    umpire,
    playtests,
    playtests_api,
    backup,
    docs,
    api,
    questions,
)

State = Mapping[str, object]
_LIFESPANS: Sequence[Callable[[Site], AbstractAsyncContextManager[State]]] = (
    jobs.lifespan,
    games.lifespan,
    umpire.lifespan,
    playtests_lifespan,
)
"""Each lasts as long as the app. Handlers find what it yields in `request.state`."""


_STATUSES: Mapping[type[Exception], int] = {
    InputError: 400,
    ForbiddenError: 403,
    MissingError: 404,
    ConflictError: 409,
    StorageError: 503,
}


def create_app(site: Site) -> Starlette:
    network = Network(site.lan)
    routes = [route for module in _ROUTED for route in module.ROUTES]
    app = Starlette(
        routes=[*static_routes(), *with_allowed_methods(routes)],
        middleware=[Middleware(Guard, network), Middleware(BrowserCookie)],
        exception_handlers={
            **dict.fromkeys([*_STATUSES, HTTPException], _refuse),
            ClientDisconnect: _let_go,
            Exception: _apologise,
        },
        lifespan=_lifespan,
    )
    app.state.site, app.state.network = site, network
    return app


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[State]:
    async with AsyncExitStack() as stack:
        state: dict[str, object] = {}
        for lifespan in _LIFESPANS:
            state |= await stack.enter_async_context(lifespan(app.state.site))
        yield state


async def _refuse(request: Request, error: Exception) -> Response:
    """Bad input is JSON under /api, and a page elsewhere."""
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 500)
    message, field, tip, headers = str(error), None, "", None
    called = request.url.path.startswith("/api/")
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, InputError):
        message, tip = error.message if called else error_words(error), error.tip
        field = parameter_at_fault(error)
    response: Response
    if called:
        response = as_json(replies.Error(message, field, tip or None), status)
    else:
        response = layout.error_page(request, status, message)
    response.headers.update(headers or {})
    return response


async def _let_go(request: Request, _: Exception) -> Response:
    """The client left in the middle of its request, so nobody will read this."""
    return Response(status_code=400)


async def _apologise(request: Request, _: Exception) -> Response:
    """Starlette goes on to log the traceback."""
    log = "The browser’s console" if site_of(request).in_browser else "The window that started it"
    message = f"Enfilade has a fault here. {log} has the details."
    return await _refuse(request, HTTPException(500, message))
