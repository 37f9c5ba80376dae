"""One request about games, as its handler gets it. Handlers run in threads."""

import re
from typing import TypeVar

import msgspec
from anyio import from_thread
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from enfilade.inputs.errors import InputError
from enfilade.web.frame.layout import Visit, visit_of
from enfilade.web.games.hosting.club import Club
from enfilade.web.games.hosting.room import Knowledge, new_key

T = TypeVar("T")
R = TypeVar("R", bound=Response)

_COOKIE = "enfilade-player"
_COOKIE_SECONDS = 400 * 24 * 3600


class Call(Struct, frozen=True):
    request: Request
    club: Club
    body: bytes

    @property
    def browser(self) -> str:
        """This browser's name for itself, which is empty until it has opened a seat."""
        name = self.request.cookies.get(_COOKIE, "")
        return name if re.fullmatch(r"[\w-]{22}", name, re.ASCII) else ""

    def visit(self) -> Visit:
        return from_thread.run(visit_of, self.request)

    def read(self, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(self.body or b"{}", type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise InputError(f"this request cannot be read: {str(error)[:200]}.") from None

    def knowledge(self, key: str) -> Knowledge:
        room, seat = self.club.seat(key)
        return room.knowledge(seat)

    def holding(self, key: str, response: R) -> R:
        """Put a seat in this browser's list of games."""
        browser = self.browser or new_key()
        self.club.remember(browser, key)
        response.set_cookie(_COOKIE, browser, _COOKIE_SECONDS, httponly=True)
        return response


def reply(message: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(message), status, media_type="application/json")
