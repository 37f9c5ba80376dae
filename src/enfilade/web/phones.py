"""Says how a phone can reach the app."""

import ipaddress

import ifaddr
import segno
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from enfilade.web.layout import visit_of
from enfilade.web.site import site_of

# A code with more in it than this is too fine for a camera to read from a screen.
_LONGEST_IN_CODE = 600


def lan_addresses(port: int) -> list[str]:
    """This computer's addresses on local networks, with the likeliest for a home's Wi-Fi first."""
    found = [
        ipaddress.IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    usable.sort(key=lambda each: (not each.startswith("192.168."), each[:3] != "10."))
    return [f"http://{each}:{port}" for each in usable]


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
        "phones.html", lan=lan, addresses=addresses, code=code, keeps_rules=keeps_rules
    )


ROUTES = [Route("/phones", invitation)]
