"""Umpired games on their way into a backup and out of one."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from enfilade.game.history.record import damage_reported
from enfilade.inputs.errors import InputError
from enfilade.scenario.model import SEATS
from enfilade.umpire import Announcement
from enfilade.web.core.browsers import Browser, is_secret, new_secret
from enfilade.web.games.hosting import ownership
from enfilade.web.games.hosting.backups import for_one
from enfilade.web.games.hosting.saved import Saved
from enfilade.web.umpire.desk import Desk
from enfilade.web.umpire.kept import KeptGame
from enfilade.web.umpire.screen import check_showable
from enfilade.web.umpire.solo import screen as solo

_RESTORED = Announcement("correction", "The game is restored from a backup.")


def games_of(folder: Path, browser: Browser) -> Iterator[Saved | None]:
    """None stands for a game under way on two phones, whose plots neither may take away."""
    store = Desk(folder).store
    for number, heading in store.headings().items():
        if held := ownership.seats_held(heading, browser):
            free = heading.one_device or heading.summary.winner
            yield Saved(for_one(heading, held[0]), store.load(number)[0].record) if free else None


def restore(folder: Path, browser: Browser, item: bytes) -> bool:
    """Say whether it was new. A game that has gone further elsewhere is added beside its past."""
    desk, kept = Desk(folder), KeptGame.resume(saved := msgspec.json.decode(item, type=Saved))
    occupants = saved.heading.occupants
    seat = next((each for each, one in occupants.items() if one.started and one.key), None)
    keys = [each.key for each in occupants.values() if each.key]
    if not (seat and occupants.keys() == set(SEATS) and all(map(is_secret, keys))):
        raise InputError("this umpired game is damaged.")
    with damage_reported():
        check_showable(kept, seat)
        if kept.is_solo:
            solo.check_showable(kept)
    for listed in desk.listed(browser):
        alike = listed.summary.title == saved.heading.summary.title
        same = alike and _seed_of(folder, listed.key) == kept.game.seed
        if same and _is_no_earlier(desk.read(listed.key), kept):
            return False
    kept.heading = for_one(kept.heading, seat)
    for each, occupant in kept.heading.occupants.items():
        if occupant.key and (desk.store.find(occupant.key) or each != seat):
            kept.heading = ownership.changed(kept.heading, each, key=new_secret())
    kept.heading = ownership.changed(kept.heading, seat, browsers=(browser.name,))
    kept.heading = replace(kept.heading, one_device=True)
    if not kept.game.notebook.opened:
        kept.locks = {side: replace(lock, successor=None) for side, lock in kept.locks.items()}
        kept.unproven = tuple(kept.locks)
        kept.game.announce(_RESTORED)
    desk.add(kept, seat)
    return True


@lru_cache(maxsize=10_000)
def _seed_of(folder: Path, key: str) -> int:
    """It never changes. Without this, each game of a backup would read every stored one."""
    return Desk(folder).read(key).game.seed


def _is_no_earlier(here: KeptGame, there: KeptGame) -> bool:
    """Whether a stored game is the same as one in a backup, or has gone on from it."""
    ours, theirs = _story(here), _story(there)
    return ours[: len(theirs)] == theirs


def _story(kept: KeptGame) -> list[object]:
    """Many a solo player's move is only announced, so its entries alone would not do."""
    told = ((each.entries, each.announcements) for each in kept.game.exchanges)
    return [each for each in told if each != ((), (_RESTORED,))]
