"""Games on their way into a backup and out of one. A record holds both sides' secrets."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from enfilade.bots import BOTS
from enfilade.game import Match
from enfilade.inputs.errors import InputError
from enfilade.scenario.model import SEATS, Seat
from enfilade.web.core.browsers import Browser, is_secret, new_secret
from enfilade.web.games.hosting import ownership
from enfilade.web.games.hosting.saved import GameHeading, Saved
from enfilade.web.games.hosting.store import GameStore


def games_of(folder: Path, browser: Browser) -> Iterator[Saved | None]:
    """None stands for a game under way whose secrets are not this browser's to take."""
    store = GameStore(folder)
    for number, heading in store.headings().items():
        if not (held := ownership.seats_held(heading, browser)):
            continue
        if heading.summary.winner or (browser.local and _is_private(heading)):
            saved, _ = store.load(number)
            yield Saved(for_one(saved.heading, held[0]), saved.record)
        else:
            yield None


def restore(folder: Path, browser: Browser, saved: Saved, match: Match) -> bool:
    """Say whether it was new. A game that has gone further elsewhere is added beside its past."""
    store, seat = GameStore(folder), _owner(saved.heading, match)
    heading = for_one(saved.heading, seat)
    own = heading.occupants[seat]
    for number, known in store.headings().items():
        held = ownership.seats_held(known, browser)
        if own.key == known.occupants[seat].key and known.occupants[seat].saved >= own.saved:
            game, version = store.load(number)
            opened = replace(game, heading=ownership.opened(game.heading, seat, browser))
            return not held and store.replace(number, version, opened)
        alike = held and known.summary == heading.summary
        if alike and store.load(number)[0].record == saved.record:
            return False
    for each, occupant in heading.occupants.items():
        if occupant.key and store.find(occupant.key):
            heading = ownership.changed(heading, each, key=new_secret())
    heading = ownership.changed(heading, seat, browsers=(browser.name,), local=browser.local)
    store.add(Saved(heading, saved.record))
    return True


def _is_private(heading: GameHeading) -> bool:
    """Nobody on another screen plays in it, or is to."""
    return heading.one_device or any(each.bot for each in heading.occupants.values())


def for_one(heading: GameHeading, seat: Seat) -> GameHeading:
    """With no browser's name, and no way into a seat that is somebody else's."""
    for each, occupant in heading.occupants.items():
        key = occupant.key if each == seat or heading.one_device else None
        heading = ownership.changed(
            heading, each, key=key, invitation=None, browsers=(), started=each == seat, local=False
        )
    return heading


def _owner(heading: GameHeading, match: Match) -> Seat:
    """The seat of whoever made the backup, given that all of it is as `games_of` writes it."""
    occupants = heading.occupants
    owners = [seat for seat, each in occupants.items() if each.started and each.key]
    keys = [each.key for each in occupants.values() if each.key]
    if not (
        owners
        and occupants.keys() == heading.summary.armies.keys() == set(SEATS)
        and all(map(is_secret, keys))
        and len(set(keys)) == 1 + heading.one_device
        and all(each.bot in (None, *BOTS) for each in occupants.values())
        and (match.game.ended or _is_private(heading))
    ):
        raise InputError("this game is damaged.")
    return owners[0]
