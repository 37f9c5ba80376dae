"""A game on a real table, as the umpire has it: the notebook, the plots and all that was said."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from enfilade.chance import Dice, GivenDice, RandomDice, RolledDice
from enfilade.inputs.errors import IllegalActionError, InputError
from enfilade.scenario.model import Seat
from enfilade.scenario.victory.judging import Reckoning
from enfilade.umpire import entries as told
from enfilade.umpire import notebook as asked
from enfilade.umpire.encounter import Encounter
from enfilade.umpire.entries import Entry, Plot
from enfilade.umpire.locations import Location, Where
from enfilade.umpire.notebook import Announcement, Awaited, Notebook, StandNote, WhichStand
from enfilade.umpire.rules import (
    combat,
    happenings,
    hazards,
    initiative,
    marks,
    missions,
    plots,
    reveals,
    victory,
)
from enfilade.umpire.throws import ReadyThrow
from enfilade.umpire.umpiring import Umpiring

MOST_EXCHANGES = 10_000
MOST_TAKEN_BACK = 20
"""How many entries in a row can be taken back."""

_THROWS: dict[type, Callable[[Umpiring, Any], ReadyThrow[Any]]] = {
    told.ReconAt: reveals.recon,
    told.CallBarrage: missions.barrage,
    told.CallSmoke: missions.smoke,
    told.Shoot: combat.shoot,
    told.CloseIn: combat.close_in,
    told.TryRally: combat.recover,
    told.TryGoing: hazards.bog,
    told.ClearObstacle: hazards.clear,
    asked.BogThrow: hazards.bog,
    asked.WireThrow: hazards.cross_wire,
    asked.MineThrow: hazards.run_mines,
    asked.ClockThrow: initiative.throw_clock,
    asked.SalvoThrow: happenings.throw_for_salvo,
    asked.ArrivalThrow: happenings.throw_for_arrival,
}
_RULES: dict[type, Callable[[Umpiring, Any], None]] = {
    told.SealPlot: plots.seal,
    told.NameSpot: plots.name_spot,
    told.OpenPlots: plots.open_plots,
    told.Enter: hazards.enter,
    told.NameMover: hazards.name_mover,
    told.NameHelper: hazards.name_helper,
    told.MoveInMines: hazards.move_in_mines,
    told.HaltInMines: hazards.halt,
    told.BreakCover: reveals.break_cover,
    told.SetMissions: missions.set_missions,
    told.Mark: marks.mark,
    told.Claim: marks.claim,
    told.Remark: marks.remark,
    told.EndInitiative: initiative.end_initiative,
    told.SetClock: initiative.set_clock,
    told.GiveUp: victory.give_up,
}
_BEFORE_PLAY = (told.SealPlot, told.NameSpot, told.Remark, told.GiveUp)
_AFTER_PLAY = (told.OpenPlots, told.Remark)
_ENDING = (told.GiveUp, told.OpenPlots)
_ANSWERS = (told.NameMover, told.NameHelper, told.CallThrow, told.GiveUp, told.Remark)
_FINAL = (told.SealPlot, told.OpenPlots)
"""Nothing up to one of these can be taken back."""


class Exchange(Struct, frozen=True, omit_defaults=True):
    """What the players entered at one go, and what the umpire said. Only the latter is public."""

    entries: tuple[Entry, ...]
    announcements: tuple[Announcement, ...]
    phasing: Seat
    initiative: int
    minutes: int
    withdrawn: bool = False


class UmpiredGame:
    """It does no I/O and knows no PINs, so a program can play either side.

    Both sides may see the announcements and the stands `on_table`, and only its owner a plot.
    """

    def __init__(
        self,
        encounter: Encounter,
        notebook: Notebook,
        plots: Mapping[Seat, Plot],
        exchanges: Sequence[Exchange] = (),
        earlier: Sequence[Notebook] = (),
        seed: int | None = None,
    ) -> None:
        self.seed = secrets.randbits(63) if seed is None else seed
        """For the few throws that no player may see."""
        self.encounter, self.notebook, self.plots = encounter, notebook, dict(plots)
        self.exchanges = list(exchanges)
        self.earlier = list(earlier)
        """The notebook before each exchange that can still be taken back."""

    @classmethod
    def start(cls, encounter: Encounter, spots: Iterable[str] = ()) -> "UmpiredGame":
        """Play begins at once if nobody has a plot to seal."""
        stands = {
            each.id: StandNote(
                missions=each.entry.missions,
                smoke_left=each.entry.smoke_missions,
                waiting=each.platoon.is_reinforcement,
            )
            for each in encounter.profiles
        }
        game = cls(encounter, Notebook(encounter.scenario.moves_first, stands), {})
        umpiring = game._umpiring()
        for name in spots:
            plots.name_spot(umpiring, told.NameSpot(name))
        if not encounter.plotters:
            initiative.begin(umpiring)
            _settle(umpiring)
        game._keep(umpiring, ())
        return game

    @property
    def locations(self) -> dict[Where, Location]:
        return self._umpiring().locations

    def hiding(self, seat: Seat) -> dict[int, Where]:
        """Where a side's stands are still hidden. This is that side's secret."""
        return self._umpiring().hiding(seat)

    def on_table(self, seat: Seat) -> list[int]:
        """The stands whose figures both players can see."""
        if not self.notebook.initiative:
            return []
        notes, hiding = self.notebook.stands, self.hiding(seat)
        stand_ids = (profile.id for profile in self.encounter.roster[seat])
        return [each for each in stand_ids if notes[each].in_play and each not in hiding]

    def throw_for(self, entry: Awaited) -> ReadyThrow[Any]:
        """The working and the odds of a throw, without making it."""
        return _THROWS[type(entry)](self._umpiring(), entry)

    def allows(self, entry: Awaited) -> bool:
        """No throw is refused for a secret reason, so neither is its button left out for one."""
        try:
            self.throw_for(entry)
        except InputError:
            return False
        return True

    @property
    def awaits_throw(self) -> bool:
        return _is_throw(self.notebook.awaited)

    @property
    def awaited_throw(self) -> ReadyThrow[Any]:
        return _take_throw(self._umpiring())

    def why_no_barrage(self, stand_id: int) -> str | None:
        return missions.why_no_call(self._umpiring(), stand_id, smoke=False)

    @property
    def clock_is_thrown(self) -> bool:
        return initiative.clock_is_thrown(self._umpiring())

    @property
    def standing(self) -> Reckoning:
        """How the terms stand, as far as both sides know."""
        return victory.as_seen(self._umpiring())

    def secret_dice(self) -> Dice:
        return RandomDice(self.seed + len(self.exchanges))

    def enter(self, *entries: Entry, dice: RolledDice | None = None) -> tuple[Announcement, ...]:
        """Rule on entries as one, or refuse them all. `dice` make any throw that is left due."""
        ending = any(isinstance(entry, _ENDING) for entry in entries)
        if len(self.exchanges) >= MOST_EXCHANGES and not ending:
            raise InputError(f"this game has reached the limit of {MOST_EXCHANGES:,} entries.")
        umpiring, before = self._umpiring(), self.notebook
        for entry in entries:
            _rule_on(umpiring, entry)
        while dice and _is_throw(umpiring.notebook.awaited):
            _take_throw(umpiring).throw(dice)
            _settle(umpiring)
        final = any(isinstance(entry, _FINAL) for entry in entries) or before.opened
        self.earlier = [] if final else [*self.earlier, before][-MOST_TAKEN_BACK:]
        return self._keep(umpiring, entries or (told.CallThrow(),))

    @property
    def last(self) -> Exchange | None:
        """The exchange that `take_back` would withdraw."""
        standing = (each for each in reversed(self.exchanges) if each.entries)
        return next(each for each in standing if not each.withdrawn) if self.earlier else None

    def take_back(self) -> None:
        """What the umpire said stays in the log, struck out, since it cannot be unheard."""
        if not (last := self.last):
            raise IllegalActionError("there is nothing that can be taken back.")
        place = next(n for n, each in enumerate(self.exchanges) if each is last)
        self.notebook = self.earlier.pop()
        if last.announcements:
            self.exchanges[place] = replace(last, withdrawn=True)
            self.announce(Announcement("correction", f"Taken back: {last.announcements[0].text}"))
        else:
            del self.exchanges[place]

    def announce(self, *announcements: Announcement) -> None:
        """Log something that is no entry's answer."""
        now = self.notebook
        self.exchanges.append(Exchange((), announcements, now.phasing, now.initiative, now.minutes))

    def _umpiring(self) -> Umpiring:
        return Umpiring(self.encounter, self.notebook, self.plots, self.secret_dice)

    def _keep(self, umpiring: Umpiring, entries: tuple[Entry, ...]) -> tuple[Announcement, ...]:
        said, was = tuple(umpiring.announcements), self.notebook
        self.exchanges.append(Exchange(entries, said, was.phasing, was.initiative, was.minutes))
        self.notebook, self.plots = umpiring.notebook, umpiring.plots
        return said


def _rule_on(umpiring: Umpiring, entry: Entry) -> None:
    _check_in_turn(umpiring.notebook, entry)
    if isinstance(entry, told.CallThrow):
        _call_throw(umpiring, entry)
    elif isinstance(entry, told.CallBarrage) and entry.target is None:
        missions.count_barrage(umpiring, entry)
    elif isinstance(entry, told.ThrowEntry):
        _THROWS[type(entry)](umpiring, entry)  # To make it ready is to check that it is allowed.
        umpiring.notebook.awaited = entry
    else:
        _RULES[type(entry)](umpiring, entry)
    _settle(umpiring)


def _settle(umpiring: Umpiring) -> None:
    """See whether the game has ended, and put any question that has been waiting its turn."""
    victory.judge_losses(umpiring)
    notebook = umpiring.notebook
    if notebook.to_come and not notebook.awaited:
        notebook.awaited, notebook.to_come = notebook.to_come[0], notebook.to_come[1:]


def _check_in_turn(notebook: Notebook, entry: Entry) -> None:
    if notebook.ended:
        if notebook.opened and isinstance(entry, told.OpenPlots):
            raise IllegalActionError("the plots are open already.")
        if not isinstance(entry, _AFTER_PLAY):
            raise IllegalActionError("the game is over.")
    elif not notebook.initiative and not isinstance(entry, _BEFORE_PLAY):
        raise IllegalActionError("the game begins when the plots are sealed.")
    elif isinstance(notebook.awaited, WhichStand) and isinstance(entry, told.Mark):
        pass  # The mover may have rallied, which nobody has to enter.
    elif notebook.awaited and not isinstance(entry, _ANSWERS):
        raise IllegalActionError("answer the umpire’s question first, or take the entry back.")


def _is_throw(awaited: Awaited | None) -> bool:
    return type(awaited) in _THROWS


def _take_throw(umpiring: Umpiring) -> ReadyThrow[Any]:
    awaited, umpiring.notebook.awaited = umpiring.notebook.awaited, None
    if not _is_throw(awaited):
        raise IllegalActionError("no throw is due.")
    return _THROWS[type(awaited)](umpiring, awaited)


def _call_throw(umpiring: Umpiring, entry: told.CallThrow) -> None:
    ready = _take_throw(umpiring)
    if entry.result is not None:
        ready.call(entry.result)
    else:
        ready.throw(dice := GivenDice(entry.faces))
        dice.finish()
