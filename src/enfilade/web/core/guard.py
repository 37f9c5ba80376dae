"""Turns away requests that another site sent, and those that are too large."""

import ipaddress
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from enfilade.web.core.network import LOOPBACK_NAMES

LARGEST_BODY = 2_000_000
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; "
        b"form-action 'self'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"strict-origin"),
    (b"cache-control", b"no-cache"),
]


class Guard:
    """Middleware. With `lan`, the app may be called by any number or by this computer's name.

    Any other name may be one that a hostile site has pointed at this computer.
    """

    def __init__(self, app: ASGIApp, lan: bool = False) -> None:
        self._app, self._lan = app, lan
        own = socket.gethostname().lower()
        self._names = LOOPBACK_NAMES | ({own, f"{own}.local"} if lan else set())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                given = {name for name, _ in message["headers"]}
                more = [header for header in _HEADERS if header[0] not in given]
                message["headers"] = [*message["headers"], *more]
            await send(message)

        if refusal := self._refusal(Headers(scope=scope)):
            await refusal(scope, receive, send_guarded)
        else:
            await self._app(scope, _limited(receive), send_guarded)

    def _refusal(self, headers: Headers) -> JSONResponse | None:
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            message = 'this is not one of the addresses that "enfilade serve" printed.'
            return JSONResponse({"message": message}, 400)
        # A link from a forum may open a page, but no other site may call the app unseen.
        unseen = headers.get("sec-fetch-dest", "document") != "document"
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and unseen
        if foreign or headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return JSONResponse({"message": "requests from other sites are refused."}, 403)
        return None

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or (self._lan and bool(ipaddress.ip_address(name)))
        except ValueError:
            return False


def _limited(receive: Receive) -> Receive:
    size = 0

    async def counting() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > LARGEST_BODY:
            raise HTTPException(413, f"this is larger than the limit of {LARGEST_BODY / 1e6:g} MB.")
        return message

    return counting
