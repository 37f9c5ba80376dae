"""Who has each seat of a game, and how that may change. Each change gives a new heading."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from enfilade.bots import BOTS
from enfilade.game import OTHER
from enfilade.scenario.model import SEATS, Seat
from enfilade.web.core.browsers import Browser, new_secret
from enfilade.web.core.refusals import MissingError
from enfilade.web.games.hosting.saved import GameHeading, Occupant, Summary

PLAYER = "player"
"""What a record calls a person, in place of a bot's name. As an opponent, he is invited."""
ONE_DEVICE = "one-device"
"""As an opponent, a person with whom the device is shared."""

NO_GAME = "no game has this link. It may have been deleted, or the link cut short."
NO_INVITATION = (
    "this invitation has been used or replaced. If you used it, your game is under Play, in the "
    "same browser. If not, ask your opponent to invite you again."
)


class Listed(Struct, frozen=True):
    """A seat in the list of games."""

    key: str
    seat: Seat
    saved: float
    rules: str
    summary: Summary
    bot: str | None
    """Its opponent, if that is the computer."""
    one_device: bool
    friend: bool
    """A person on another screen has the other seat."""
    browsers: int
    """How many have opened this seat."""


def first_occupants(seat: Seat, opponent: str | None, browser: Browser) -> dict[Seat, Occupant]:
    """`browser` starts a game in `seat`. With no opponent, the other seat stays empty."""
    own = Occupant(key=new_secret(), browsers=(browser.name,), started=True, local=browser.local)
    other = Occupant(
        bot=opponent if opponent in BOTS else None,
        key=new_secret() if opponent == ONE_DEVICE else None,
        invitation=new_secret() if opponent == PLAYER else None,
    )
    return {seat: own, OTHER[seat]: other}


def changed(heading: GameHeading, seat: Seat, **changes: Any) -> GameHeading:
    occupant = replace(heading.occupants[seat], **changes)
    return replace(heading, occupants=heading.occupants | {seat: occupant})


def seat_with(heading: GameHeading, key: str) -> Seat:
    for seat, occupant in heading.occupants.items():
        if occupant.key == key:
            return seat
    raise MissingError(NO_GAME)


def seat_offered(heading: GameHeading, invitation: str, browser: Browser) -> Seat:
    """An invitation is good until it is used, and after that for the browser that used it."""
    for seat, occupant in heading.occupants.items():
        if occupant.invitation == invitation and (
            not occupant.key or browser.name in occupant.browsers
        ):
            return seat
    raise MissingError(NO_INVITATION)


def opened(heading: GameHeading, seat: Seat, browser: Browser) -> GameHeading:
    """A browser has shown a seat's key, and will list it from now on."""
    browsers = dict.fromkeys([*heading.occupants[seat].browsers, browser.name])
    return changed(heading, seat, browsers=tuple(browsers))


def admitted(heading: GameHeading, seat: Seat, browser: Browser) -> GameHeading:
    """A guest gets a key, which the player who invited him never sees."""
    if heading.occupants[seat].key:
        return heading
    heading = changed(heading, seat, key=new_secret(), local=browser.local)
    return _with_news_for(opened(heading, seat, browser), OTHER[seat])


def invited_again(heading: GameHeading, seat: Seat) -> GameHeading:
    """A seat is emptied and offered anew. Its old key and invitation stop working."""
    before = heading.occupants[seat]
    empty = Occupant(invitation=new_secret(), revision=before.revision + 1, seen=before.seen)
    return _with_news_for(
        replace(heading, occupants=heading.occupants | {seat: empty}), OTHER[seat]
    )


def vacated(heading: GameHeading, seat: Seat) -> GameHeading:
    return changed(heading, seat, key=None, invitation=None, browsers=())


def key_of(heading: GameHeading, seat: Seat) -> str:
    """That of a seat which a player has taken."""
    key = heading.occupants[seat].key
    assert key
    return key


def has_friend(heading: GameHeading, seat: Seat) -> bool:
    """Whether a person on another screen has the other seat."""
    return heading.occupants[OTHER[seat]].key is not None and not heading.one_device


def seats_held(heading: GameHeading, browser: Browser) -> list[Seat]:
    return [seat for seat in SEATS if browser.name in heading.occupants[seat].browsers]


def seat_to_recover(heading: GameHeading, browser: Browser) -> Seat | None:
    """The seat that a browser may have without its key: that of this computer's own player.

    Of two players who both sat at this computer, that is the one who started the game.
    """
    local = [seat for seat in SEATS if heading.occupants[seat].local]
    if not (browser.local and local) or seats_held(heading, browser):
        return None
    seat = max(local, key=lambda each: heading.occupants[each].started)
    return seat if heading.occupants[seat].key else None


def listed(heading: GameHeading, seat: Seat) -> Listed:
    own = heading.occupants[seat]
    return Listed(
        key=key_of(heading, seat),
        seat=seat,
        saved=own.saved,
        rules=heading.rules,
        summary=heading.summary,
        bot=heading.occupants[OTHER[seat]].bot,
        one_device=heading.one_device,
        friend=has_friend(heading, seat),
        browsers=len(own.browsers),
    )


def listed_for(headings: Iterable[GameHeading], browser: Browser) -> list[Listed]:
    """The seats whose links a browser has opened, the latest first."""
    seats = (listed(each, seat) for each in headings for seat in seats_held(each, browser))
    return sorted(seats, key=lambda each: -each.saved)


def _with_news_for(heading: GameHeading, seat: Seat) -> GameHeading:
    return changed(heading, seat, revision=heading.occupants[seat].revision + 1)
