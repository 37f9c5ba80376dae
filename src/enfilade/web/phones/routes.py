"""Says how a phone can reach the app."""

import segno
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from enfilade.web.core.network import lan_addresses
from enfilade.web.core.site import site_of
from enfilade.web.frame.layout import visit_of

# A code with more in it than this is too fine for a camera to read from a screen.
_LONGEST_IN_CODE = 600


async def invitation(request: Request) -> Response:
    """A QR code on a page, since not every terminal can draw one."""
    visit, lan = await visit_of(request), site_of(request).lan
    addresses = lan_addresses(request.url.port or 80) if lan else []
    keeps_rules = len(visit.link("/")) <= _LONGEST_IN_CODE
    code = None
    if addresses:
        drawn = segno.make_qr(addresses[0] + (visit.link("/") if keeps_rules else "/"))
        code = Markup(drawn.svg_inline(omitsize=True, light="#fff", title="QR code"))
    return visit.page(
        "phones/page.html", lan=lan, addresses=addresses, code=code, keeps_rules=keeps_rules
    )


ROUTES = [Route("/phones", invitation)]
