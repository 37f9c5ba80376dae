"""Says how a phone can reach the app, and lets phones in or shuts them out."""

from typing import Annotated

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from enfilade.questions.question import asks
from enfilade.web.core.cookies import is_local
from enfilade.web.core.network import network_of
from enfilade.web.core.query import query_of
from enfilade.web.core.refusals import ForbiddenError
from enfilade.web.core.responses import as_json
from enfilade.web.core.site import site_of
from enfilade.web.frame.codes import qr_code
from enfilade.web.frame.layout import visit_of

# A code with more in it than this is too fine for a camera to read from a screen.
_LONGEST_IN_CODE = 600


class Switch(Struct, frozen=True):
    shared: Annotated[bool, asks("Whether other devices on the same network may use the app.")]


class Reach(Switch, frozen=True):
    """Where phones can find the app, the likeliest address first."""

    addresses: list[str]


def _reach(request: Request) -> Reach:
    network = network_of(request)
    return Reach(network.shared, network.origins(request.url.port or 80))


async def invitation(request: Request) -> Response:
    """A QR code on a page, since not every terminal can draw one."""
    visit, reach = await visit_of(request), _reach(request)
    keeps_rules = len(visit.link("/")) <= _LONGEST_IN_CODE
    path = visit.link("/") if keeps_rules else "/"
    if visit.in_browser:
        home = request.state.home
        code = qr_code(home.removesuffix("/") + path)
        return visit.page("phones/edition.html", home=home, code=code, keeps_rules=keeps_rules)
    return visit.page(
        "phones/page.html",
        shared=reach.shared,
        local=is_local(request.scope),
        codes=[(address, qr_code(address + path)) for address in reach.addresses],
        keeps_rules=keeps_rules,
    )


async def switch(request: Request) -> Response:
    """Let phones in, or shut them out, until the app stops. Only its own computer may."""
    query = await query_of(request)
    wanted = query.read(Switch)
    query.finish()
    if site_of(request).in_browser or not is_local(request.scope):
        raise ForbiddenError("only the computer that runs Enfilade can let phones in or out.")
    await network_of(request).share(wanted.shared)
    return as_json(_reach(request))


ROUTES = [Route("/phones", invitation), Route("/api/phones", switch, methods=["POST"])]
