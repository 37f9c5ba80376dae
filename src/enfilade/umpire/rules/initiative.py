"""The initiative changing hands: victory, the clock, what lapses and who arrives."""

from functools import partial

from enfilade.crossfire.clock import clock_working, minutes_passed, throws
from enfilade.game.events import Rolls
from enfilade.inputs.errors import IllegalActionError
from enfilade.scenario.model import OTHER, Seat
from enfilade.umpire.entries import EndInitiative, SetClock
from enfilade.umpire.notebook import ClockThrow
from enfilade.umpire.rules import happenings, victory
from enfilade.umpire.throws import ReadyThrow
from enfilade.umpire.umpiring import Umpiring


def begin(umpiring: Umpiring) -> None:
    _give_to(umpiring, umpiring.encounter.scenario.moves_first)


def end_initiative(umpiring: Umpiring, entry: EndInitiative) -> None:
    notebook = umpiring.notebook
    notebook.seen_tenure = victory.as_seen(umpiring).noted(notebook.phasing)
    notebook.tenure, verdict = victory.reckoning(umpiring).after_initiative(notebook.phasing)
    if verdict:
        victory.end(umpiring, verdict)
    elif not clock_is_thrown(umpiring):
        _give_to(umpiring, OTHER[notebook.phasing])
    elif entry.clock:
        throw_clock(umpiring, ClockThrow()).call(entry.clock)
    else:
        notebook.awaited = ClockThrow()


def clock_is_thrown(umpiring: Umpiring) -> bool:
    """Whether it is as this initiative ends."""
    scenario, seat = umpiring.encounter.scenario, umpiring.notebook.phasing
    return scenario.clock is not None and throws(umpiring.rules.clock, seat)


def throw_clock(umpiring: Umpiring, awaited: ClockThrow) -> ReadyThrow[int]:
    notebook, clock = umpiring.notebook, umpiring.encounter.scenario.clock
    assert clock
    working = clock_working(clock.advances_on, clock.minutes)

    def label(minutes: int) -> str:
        return "The clock moves" if minutes else "No time passes"

    def then(minutes: int, rolls: Rolls) -> None:
        notebook.minutes += minutes
        if minutes:
            notebook.seen_tenure = victory.as_seen(umpiring).ticked()
            notebook.tenure = victory.reckoning(umpiring).ticked()
        text = f"the clock {'moves to' if minutes else 'stays at'} {clock.time(notebook.minutes)}."
        umpiring.say("clock", text, rolls=rolls, working=working)
        if notebook.minutes >= clock.limit:
            victory.end(umpiring, victory.reckoning(umpiring).at_time())
        else:
            _give_to(umpiring, OTHER[notebook.phasing], minutes)

    rule = partial(minutes_passed, advances_on=clock.advances_on, minutes=clock.minutes)
    return ReadyThrow("The clock", working, rule, label, then)


def set_clock(umpiring: Umpiring, entry: SetClock) -> None:
    notebook, clock = umpiring.notebook, umpiring.encounter.scenario.clock
    if not clock or entry.minutes >= clock.limit:
        raise IllegalActionError("the clock can be set only to a time before the game’s end.")
    text = f"the clock is set to {clock.time(entry.minutes)}, from {clock.time(notebook.minutes)}."
    umpiring.say("correction", text)
    notebook.minutes = entry.minutes


def _give_to(umpiring: Umpiring, seat: Seat, passed: int = 0) -> None:
    notebook = umpiring.notebook
    umpiring.halt_in_mines()
    notebook.phasing, notebook.called, notebook.failure = seat, (), ""
    notebook.initiative += 1
    umpiring.say("initiative", f"the {seat} has the initiative.", seat=seat)
    if any(screen.owner == seat for screen in notebook.smoke):
        notebook.smoke = tuple(screen for screen in notebook.smoke if screen.owner != seat)
        umpiring.say("lapse", f"take off the {seat}’s smoke.")
    if silenced := [stand_id for stand_id, note in notebook.stands.items() if note.no_fire]:
        umpiring.say("lapse", "take off the NO FIRE markers.", routine=True)
        for stand_id in silenced:
            umpiring.put(stand_id, no_fire=False)
    _recall_mines(umpiring, seat)
    happenings.begin(umpiring, notebook.minutes - passed)


def _recall_mines(umpiring: Umpiring, seat: Seat) -> None:
    stays = [
        each for each in umpiring.notebook.in_mines if umpiring.profile(each.stand).seat == seat
    ]
    for where in dict.fromkeys(each.where for each in stays):
        stand_ids = [each.stand for each in stays if each.where == where]
        moving = "it moves" if len(stand_ids) == 1 else "they move"
        who = umpiring.encounter.name(*stand_ids)
        text = f"the mines at {umpiring.location(where).name} attack {who} if {moving}."
        umpiring.say("lapse", text, where=where)
