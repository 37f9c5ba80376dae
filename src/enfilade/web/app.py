"""Puts the app together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import anyio
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from enfilade.inputs.errors import InputError
from enfilade.web import api, jobs
from enfilade.web.guard import Guard
from enfilade.web.pages import asking, layout, reference, rules
from enfilade.web.site import Site

# The first route that matches wins, and the last two modules have routes that match broadly.
_ROUTED = (reference, rules, api, asking)


def create_app(site: Site) -> Starlette:
    static = Mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    app = Starlette(
        routes=[static, *(route for module in _ROUTED for route in module.ROUTES)],
        middleware=[Middleware(Guard, lan=site.lan)],
        exception_handlers={InputError: _refuse, HTTPException: _refuse},
        lifespan=_lifespan,
    )
    app.state.site = site
    return app


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[None]:
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(app.state.site.workers.warm_up, jobs.warm_up)
        yield
        tasks.cancel_scope.cancel()


async def _refuse(request: Request, error: Exception) -> Response:
    """Bad input is JSON under /api, and a page elsewhere."""
    status, message, field = 400, str(error), None
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, InputError) and error.key:
        field = str(error.key[0]).rstrip("_")
    if request.url.path.startswith("/api/"):
        return JSONResponse({"message": message, "field": field}, status)
    return layout.error_page(request, status, message)
