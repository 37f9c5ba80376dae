"""Turns away requests that are too large, or from another site or a device that is not let in."""

import ipaddress
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from enfilade.web.core.cookies import COOKIE, is_local
from enfilade.web.core.network import LOOPBACK_NAMES, Network

LARGEST_BODY, LARGEST_SAVE = 2_000_000, 60_000_000
_TAKING_SAVES = ("/api/games/import", "/api/backup/")
"""What the app has given out must come back, and a backup's quoting makes a saved game longer."""
HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; "
        b"img-src 'self' blob:; form-action 'self'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"strict-origin"),
    (b"cache-control", b"no-cache"),
]


class Guard:
    """Middleware. While phones are let in, the app answers to any number and this computer's name.

    Any other name may be one that a hostile site has pointed at this computer.
    """

    def __init__(self, app: ASGIApp, network: Network) -> None:
        self._app, self._network = app, network
        own = socket.gethostname().lower()
        self._own_names = {own, f"{own}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                given = {name for name, _ in message["headers"]}
                more = [header for header in HEADERS if header[0] not in given]
                message["headers"] = [*message["headers"], *more]
            await send(message)

        if refusal := self._refusal(scope):
            await refusal(scope, receive, send_guarded)
        else:
            largest = LARGEST_SAVE if scope["path"].startswith(_TAKING_SAVES) else LARGEST_BODY
            await self._app(scope, _limited(receive, largest), send_guarded)

    def _refusal(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        if not (self._network.shared or is_local(scope)):
            message = "the computer that runs Enfilade is not letting phones in now."
            return JSONResponse({"message": message}, 403)
        if not self._is_ours(headers.get("host", "").lower()):
            message = "this is not one of the addresses that Enfilade gave."
            return JSONResponse({"message": message}, 400)
        if _from_another_site(headers):
            return JSONResponse({"message": "requests from other sites are refused."}, 403)
        return None

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in LOOPBACK_NAMES or (
                self._network.shared and bool(name in self._own_names or ipaddress.ip_address(name))
            )
        except ValueError:
            return False


def _from_another_site(headers: Headers) -> bool:
    """A link from a forum may open a page, but no other site may call the app unseen."""
    ours = f"http://{headers.get('host', '')}".lower()
    if "origin" in headers:
        return headers["origin"].lower() != ours
    if "sec-fetch-site" in headers:
        unseen = headers.get("sec-fetch-dest", "document") != "document"
        return unseen and headers["sec-fetch-site"] in ("cross-site", "same-site")
    # Browsers send none of those to plain HTTP on a network. No script can forge what follows.
    if "upgrade-insecure-requests" in headers:  # A page is being opened.
        return False
    if "referer" in headers:
        return not headers["referer"].lower().startswith(f"{ours}/")
    # A site can withhold its name, but then its request has no cookie of ours. Programs pass.
    is_browser = (
        headers.get("user-agent", "").startswith("Mozilla/") and "accept-language" in headers
    )
    return is_browser and COOKIE not in headers.get("cookie", "")


def _limited(receive: Receive, largest: int) -> Receive:
    size = 0

    async def counting() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > largest:
            raise HTTPException(413, f"this is larger than the limit of {largest / 1e6:g} MB.")
        return message

    return counting
