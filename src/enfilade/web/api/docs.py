"""The API's description, as a page and as OpenAPI."""

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from enfilade.web.api.operations import RULES, Json
from enfilade.web.frame.layout import visit_of


async def page(request: Request) -> Response:
    visit, api = await visit_of(request), await to_thread.run_sync(_description)
    return visit.page("api/docs.html", api=api, shared=RULES)


async def schema(request: Request) -> Response:
    return JSONResponse(await to_thread.run_sync(_description))


def _description() -> Json:
    from enfilade.web.api.openapi import description  # This loads the referee.

    return description()


ROUTES = [Route("/docs", page), Route("/openapi.json", schema)]
