"""The one message that tells a seat how its game stands."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from enfilade.game import Battle, Event, View, events
from enfilade.game.rules import objective
from enfilade.scenario.model import Seat
from enfilade.table.geometry import Point
from enfilade.web.games.hosting.knowledge import Knowledge
from enfilade.web.games.showing.coach import Lesson, lessons
from enfilade.web.games.showing.counters import Tabletop, board_of
from enfilade.web.games.showing.instructions import where
from enfilade.web.games.showing.journal import Journal, JournalEntry
from enfilade.web.games.showing.real_table import TableScene, table_scene, view_at_throw
from enfilade.web.games.showing.roster import RosterLine, losses_of, roster_of
from enfilade.web.games.showing.terms import ObjectiveOffer, TermLine, objectives_of, progress_of
from enfilade.web.games.showing.zones import ThrownZone, thrown_zones

Phase = Literal["objective", "set-up", "initiative", "reaction", "throw", "waiting", "over"]
_HEADLINES = {
    "objective": "Your secret objective",
    "set-up": "Set up your force",
    "initiative": "Your initiative",
    "reaction": "Reactive fire?",
    "throw": "Throw the dice",
}
_DOING: dict[type, str] = {
    events.Moved: "moving",
    events.Pivoted: "pivoting",
    events.Rose: "getting up",
    events.Dismounted: "getting out of its carrier",
    events.Arrived: "coming on to the table",
}


class ClockFace(Struct, frozen=True):
    time: str
    ends: str
    share: float


class Mover(Struct, frozen=True):
    stand: int
    stops: list[Point]
    charging: int | None
    following: int
    """How many more of its group are still to move."""
    doing: str


class Scene(Struct, frozen=True, kw_only=True):
    revision: int
    phase: Phase
    headline: str
    phasing: Seat
    clock: ClockFace | None
    board: Tabletop
    night: bool
    zones: list[ThrownZone]
    roster: list[RosterLine]
    progress: list[TermLine]
    objectives: list[ObjectiveOffer]
    mover: Mover | None
    log_from: int
    log: list[JournalEntry]
    lessons: list[Lesson]
    can_undo: bool
    holding: bool
    """It is holding its fire for the rest of this initiative."""
    against_computer: bool
    computer_decides: bool
    invited: bool
    """The other seat is still empty."""
    result: str | None
    losses: str | None
    real_table: TableScene | None
    """Given if the game is played with figures."""


def scene_of(known: Knowledge, log_from: int = 0) -> Scene:
    view, journal = known.view, Journal(known.view.battle, known.view.seat)
    table, log_from = table_scene(known), min(log_from, len(known.log))
    phase = "throw" if table and table.throw else _phase(view)
    reader = None if known.one_device else view.seat  # Both read the result from one screen.
    return Scene(
        revision=known.revision,
        phase=phase,
        headline=_headline(known, phase),
        phasing=view.phasing,
        clock=clock_of(view.battle, view.minutes),
        board=board_of(view_at_throw(known), known.log),
        night=view.battle.rules.conditions.night,
        zones=thrown_zones(view),
        roster=roster_of(view, known.orders),
        progress=progress_of(replace(view, enemy=known.enemy_at_end or view.enemy)),
        objectives=objectives_of(view),
        mover=_mover(view, known.log, whither=table is not None),
        log_from=log_from,
        log=journal.entries(known.log, log_from),
        lessons=lessons(view),
        can_undo=known.can_undo,
        holding=0 < known.holding == view.initiative and not view.ended,
        against_computer=known.bot is not None,
        computer_decides=phase == "waiting" and bool(known.bot) and not (table and table.waits),
        invited=known.invitation is not None and not view.ended,
        result=Journal(view.battle, reader).tell(view.ended) if view.ended else None,
        losses=losses_of(view, reader) if view.ended else None,
        real_table=table,
    )


def clock_of(battle: Battle, minutes: int) -> ClockFace | None:
    if not (clock := battle.scenario.clock):
        return None
    return ClockFace(clock.time(minutes), clock.time(clock.limit), minutes / clock.limit)


def _mover(view: View, log: Sequence[Event], whither: bool) -> Mover | None:
    if not (moving := view.reaction):
        return None
    profiles, doing = view.battle.profiles, "moving"
    if moving.target is not None:
        doing = f"charging your {profiles[moving.target].name}"
    elif moving.stops == [view.enemy[moving.mover].spot.point]:
        doing = next((_DOING[type(e)] for e in reversed(log) if type(e) in _DOING), doing)
    elif whither:
        doing = f"moving to {where(view.battle, moving.stops[-1:])}"
    words = f"Enemy {profiles[moving.mover].name} is {doing}."
    return Mover(moving.mover, moving.stops, moving.charging, moving.following, words)


def _phase(view: View) -> Phase:
    if view.deciding != view.seat:
        return "over" if view.ended else "waiting"
    if not view.initiative:
        return "objective" if objective.due(view) else "set-up"
    return "reaction" if view.reaction else "initiative"


def _headline(known: Knowledge, phase: Phase) -> str:
    view = known.view
    if view.ended:
        winner = view.ended.winner
        if winner == "draw":
            return "A draw"
        if known.one_device:
            return f"The {winner} wins"
        return "You win" if winner == view.seat else "You lose"
    if phase != "waiting":
        return _HEADLINES[phase]
    if known.invitation:
        return "Nobody has joined yet"
    if not view.initiative:
        return "The enemy is setting up"
    return "The enemy may react" if view.phasing == view.seat else "The enemy’s initiative"
