"""What the umpire's handlers share. The `link` in a path is a seat's key, or an invitation."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from msgspec import Meta, Struct
from starlette.responses import Response

from enfilade.scenario.model import Seat
from enfilade.web.games.endpoints import Call
from enfilade.web.games.hosting import ownership
from enfilade.web.games.hosting.stamps import Stamp
from enfilade.web.games.invitations import invitation_facts
from enfilade.web.umpire.desk import Desk
from enfilade.web.umpire.kept import KeptGame
from enfilade.web.umpire.screen import UmpireScreen


class Tapped(Struct, frozen=True):
    """What comes with every change."""

    revision: int
    token: Annotated[str, Meta(max_length=64)] | None = None

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.revision, self.token)


class PanelSubject(Struct, frozen=True):
    """The location or the stand that a panel is about."""

    where: str = ""
    id: int = -1


def desk_of(call: Call) -> Desk:
    desk: Desk = call.request.state.desk()
    return desk


@contextmanager
def changing(call: Call, link: str) -> Iterator[tuple[KeptGame, Seat]]:
    """A game and the seat that has this key. What is done to it is stored when the block ends."""
    with desk_of(call).changing(link) as kept:
        yield kept, ownership.seat_with(kept.heading, link)


def screen_of(call: Call, link: str) -> UmpireScreen:
    kept = desk_of(call).read(link)
    return UmpireScreen(kept, ownership.seat_with(kept.heading, link))


def shown(call: Call, template: str, screen: UmpireScreen, **facts: Any) -> Response:
    kept, seat = screen.kept, screen.seat
    can_invite, ended = kept.can_invite(seat), bool(screen.notebook.ended)
    facts |= invitation_facts(call, "/umpire", kept.heading, seat, can_invite, ended)
    link = kept.heading.occupants[seat].key
    return call.visit().page(f"umpire/{template}.html", screen=screen, link=link, **facts)
