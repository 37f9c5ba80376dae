"""What the umpire asks by itself: a throw, a name, or a stand's next step in mines."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from enfilade.crossfire.terms import READY
from enfilade.crossfire.working import Working
from enfilade.umpire import entries as told
from enfilade.umpire.notebook import InMines, MineThrow, WhichStand, WhoHelps
from enfilade.umpire.throws import EFFECTS
from enfilade.web.questions.tray import Handful, tapped_in
from enfilade.web.umpire.stands import StandTaps
from enfilade.web.umpire.taps import Tap, TapRow, awaited_results, entering


class UmpiresQuestion(Struct, frozen=True):
    title: str
    rows: list[TapRow]
    working: Working = ()
    is_throw: bool = False
    handfuls: Sequence[Handful] = ()
    """The first dice to throw."""
    on_map: bool = False
    """The map shows just where to put what has been found."""


def awaited_question(stands: StandTaps, moving: bool) -> UmpiresQuestion | None:
    """Only the phone that is `moving` names stands, but either gives dice."""
    awaited, encounter = stands.game.notebook.awaited, stands.game.encounter
    if isinstance(awaited, WhichStand):
        rows = stands.movers(told.NameMover)
        if drawn := any(each.where == awaited.where for each in encounter.drawn_minefields):
            rows.insert(0, TapRow("", [entering("None: the move keeps clear", told.NameMover())]))
        title = f"Which stand is at the {awaited.kind}?"
        return UmpiresQuestion(title, rows if moving else [], on_map=drawn)
    if isinstance(awaited, WhoHelps):
        names = {each: encounter.profiles[each].name for each in awaited.commanders}
        taps = [entering(name, told.NameHelper(each)) for each, name in names.items()]
        rows = [TapRow("", [entering("Nobody", told.NameHelper()), *taps], "results")]
        return UmpiresQuestion("Who is near enough to help it through?", rows if moving else [])
    return _throw(stands, moving) if awaited else None


def _throw(stands: StandTaps, moving: bool) -> UmpiresQuestion:
    throw, awaited = stands.game.awaited_throw, stands.game.notebook.awaited
    results = awaited_results(stands.game)
    if isinstance(awaited, MineThrow) and moving and not awaited.out:
        unhurt = EFFECTS[READY]
        on = told.CallThrow(unhurt), told.MoveInMines(awaited.stand, awaited.where)
        through = entering(f"{unhurt}, and straight on", *on, look="main")
        results += [through] if unhurt in throw.odds else []
    rows, (handfuls, _) = [TapRow("", results, "results")], tapped_in(throw.rule, ())
    return UmpiresQuestion(throw.title, rows, throw.working, True, handfuls)


def in_mines(stands: StandTaps, moving: bool, going_on: bool) -> Iterator[TapRow]:
    """The moving side's stands in mines: those that may go straight on, or else the stationary."""
    game = stands.game
    for stay in game.notebook.in_mines:
        profile = game.encounter.profiles[stay.stand]
        if profile.seat != game.notebook.phasing or going_on != stay.may_go_on:
            continue
        at, state = game.locations[stay.where].name, stands.state_of(stay.stand)
        how = "in" if going_on else f"{state.lower() or 'stationary'} in"
        taps = [*_steps(stands, stay)] if moving else []
        fired_on: tuple[told.Marking, ...] = ("pinned", "suppressed", "lost") if going_on else ()
        taps += [
            entering(each.title(), told.Mark(stay.stand, each), note="by fire") for each in fired_on
        ]
        yield TapRow(f"{profile.name} is {how} the mines at {at}", taps, "urgent" * going_on)


def _steps(stands: StandTaps, stay: InMines) -> Iterator[Tap]:
    free = stands.game.encounter.rules.mines().leaving_is_free(stay.visit)
    note, out = "no attack" if free else "attacked", told.MoveInMines(stay.stand, stay.where)
    if stay.may_go_on:
        yield entering("Straight on", out, note=note, look="wide")
        yield entering("Stays", told.HaltInMines(stay.stand), look="wide")
    else:
        ready = stands.made_ready(stay.stand)
        yield entering("Rallies, and moves out" if ready else "Moves out", *ready, out, note=note)
        within = told.MoveInMines(stay.stand, stay.where, out=False)
        yield entering("Moves within", *ready, within, note=note)
