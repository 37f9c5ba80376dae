"""Bringing a friend to a game, in Play or with the umpire. `root` is the path of either's pages."""

from typing import Any

from starlette.datastructures import URL
from starlette.responses import RedirectResponse, Response

from enfilade.scenario import Scenario
from enfilade.scenario.briefs import known_to
from enfilade.scenario.model import OTHER, Seat
from enfilade.web.core.network import LOOPBACK_NAMES, network_of
from enfilade.web.frame.codes import qr_code
from enfilade.web.games.endpoints import Call
from enfilade.web.games.hosting import ownership
from enfilade.web.games.hosting.saved import GameHeading


def guests_page(
    call: Call, root: str, invitation: str, heading: GameHeading, scenario: Scenario
) -> Response:
    """Only its button takes the seat, since messaging apps open links to preview them.

    It also names the browser, so that a second press is known to be the same guest's.
    """
    seat = ownership.seat_offered(heading, invitation, call.browser)
    if key := heading.occupants[seat].key:
        return RedirectResponse(f"{root}/{key}", 303)
    return call.visit().page(
        "games/join.html",
        scenario=known_to(scenario, None),
        seat=seat,
        rules=heading.rules,
        own=bool(ownership.seats_held(heading, call.browser)),
        real_table=heading.real_table,
    )


def invitation_facts(
    call: Call, root: str, heading: GameHeading, seat: Seat, can_invite: bool, ended: bool
) -> dict[str, Any]:
    """What invitation.html shows to the player in `seat`."""
    guest = heading.occupants[OTHER[seat]]
    shared, waiting = network_of(call.request).shared, can_invite and not guest.key
    links = [f"{origin}{root}/join/{guest.invitation}" for origin in _origins(call) if waiting]
    shut_out = ownership.has_friend(heading, seat) and not (ended or shared or guest.local)
    return {
        "links": [(link, qr_code(link)) for link in links],
        "on_network": bool(links) and URL(links[0]).hostname not in LOOPBACK_NAMES,
        "can_invite": can_invite,
        "shut_out": shut_out,
        "shared": shared,
        "local": call.browser.local,
    }


def _origins(call: Call) -> list[str]:
    """The addresses by which a friend may reach this server, the likeliest first."""
    url = call.request.url
    own = [f"{url.scheme}://{url.netloc}"]
    if url.hostname not in LOOPBACK_NAMES:
        return own
    return network_of(call.request).origins(url.port or 80) or own
