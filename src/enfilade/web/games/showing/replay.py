"""A finished game, step by step, with everything revealed.

It is drawn from the events alone, so that a later change to the referee cannot spoil it.
"""

from itertools import accumulate, chain, pairwise

from msgspec import Struct
from msgspec.structs import replace

from enfilade.game import Event, Match, events
from enfilade.game.history.record import damage_reported
from enfilade.inputs.errors import InputError
from enfilade.scenario.model import SEATS, Seat
from enfilade.scenario.victory.wording import in_words
from enfilade.web.games.showing.counters import Tabletop, board_of, ground
from enfilade.web.games.showing.journal import Journal, JournalEntry
from enfilade.web.games.showing.position import Position
from enfilade.web.games.showing.roster import RosterLine, roster_of
from enfilade.web.games.showing.scene import ClockFace, clock_of
from enfilade.web.games.showing.terms import TermLine, progress_of


class Frame(Struct, frozen=True):
    board: Tabletop
    clock: ClockFace | None
    roster: list[RosterLine]
    progress: list[TermLine]


def story(match: Match, seat: Seat) -> list[list[JournalEntry]]:
    """What a seat is told at each frame."""
    frames = _frames(match)
    log, journal = list(chain.from_iterable(frames)), Journal(match.game.battle, seat)
    told = {entry.number: entry for entry in journal.entries(log)}
    spans = pairwise(accumulate(map(len, frames), initial=0))
    return [[told[number] for number in range(*span) if number in told] for span in spans]


def frame(match: Match, seat: Seat, number: int) -> Frame:
    """The table, and how a seat stood, after this frame, counted from 0."""
    battle = match.game.battle
    frames, position = _frames(match), Position(replace(match.game.view(seat), battle=battle))
    if number >= len(frames):
        raise InputError(f"the frames of this game run from 0 to {len(frames) - 1}.")
    log = list(chain.from_iterable(frames[: number + 1]))
    for event in log:
        position.follow(event)
    view = position.view
    clock = clock_of(view.battle, view.minutes)
    return Frame(board_of(view, log), clock, roster_of(view, None), progress_of(view))


def check_showable(match: Match) -> str | None:
    """Refuse an imported game that could not be shown, or else give the note of its `check`."""
    game = match.game
    with damage_reported():
        ground(game.battle)
        in_words(game.scenario)
        for seat in SEATS:
            board_of(game.view(seat))
            progress_of(game.view(seat))
        if frames := story(match, "attacker"):
            frame(match, "attacker", len(frames) - 1)
        return match.check()


def _frames(match: Match) -> list[list[Event]]:
    return [
        step.events
        for step in match.steps
        if not all(isinstance(event, events.HeldFire) for event in step.events)
    ]
