"""All that follows from the player's entry, a step at a time, until he is wanted again."""

from collections.abc import Sequence
from typing import Literal

from enfilade.chance import RolledDice
from enfilade.scenario.model import SEATS
from enfilade.scenario.victory.judging import can_hold
from enfilade.umpire import entries as told
from enfilade.umpire.notebook import Announcement, Awaited, ClockThrow
from enfilade.umpire.solo import moves, sight, wording
from enfilade.umpire.solo import notes as steps
from enfilade.umpire.solo.notes import SoloRecord, SoloStep
from enfilade.umpire.solo.sight import SightQuestion
from enfilade.umpire.solo.tabletop import COMPUTER, PLAYER, SoloTable
from enfilade.umpire.solo.tactics import CounterMove, Tactics


class Agenda:
    def __init__(self, table: SoloTable, record: SoloRecord) -> None:
        self.game, self.table, self._record = table.game, table, record

    @property
    def questions(self) -> list[SightQuestion]:
        """What the player is being asked about sight."""
        step = self._waiting_step
        return sight.questions(self.table, step.places) if isinstance(step, steps.LookStep) else []

    @property
    def movers(self) -> list[int]:
        """The computer's stands at which the player is being offered reactive fire."""
        if not isinstance(step := self._waiting_step, steps.ExposedStep):
            return []
        return list(filter(self.table.can_move, step.stands))

    @property
    def _waiting_step(self) -> SoloStep | None:
        notebook = self.game.notebook
        return (
            None
            if notebook.awaited or notebook.ended
            else next(iter(self.table.notes.agenda), None)
        )

    def step(self, dice: RolledDice) -> bool:
        """Take one step, unless it is the player's."""
        game, notes = self.game, self.table.notes
        if awaited := game.notebook.awaited:
            if self._is_asked(awaited):
                return False
            game.enter(dice=dice)
        elif notes.agenda:
            if self._record.trusting:
                self.table.learn(sight.guesses(self.questions))
            if self.questions or (self.movers and self._could_react()):
                return False
            step, notes.agenda = notes.agenda[0], notes.agenda[1:]
            notes.agenda = (*self._perform(step), *notes.agenda)
        elif game.notebook.failure:
            self.end_initiative()
        elif game.notebook.phasing == COMPUTER:
            self._use_initiative()
        else:
            return False
        return True

    def _is_asked(self, awaited: Awaited) -> bool:
        """The number of a hidden firer's dice would say what he is, so those are rolled."""
        stands = getattr(awaited, "stands", ())
        if isinstance(awaited, told.Shoot) and any(map(self.table.is_hidden, stands)):
            return False
        if self._record.dice != "own" or isinstance(awaited, ClockThrow):
            return self._record.dice == "all"
        actor = stands[0] if stands else getattr(awaited, "stand", None)
        theirs = actor is not None and self.table.profiles[actor].seat == COMPUTER
        return isinstance(awaited, told.CloseIn) or not theirs

    def _could_react(self) -> bool:
        return any(map(self.table.can_fire, self.table.shown(PLAYER)))

    def _perform(self, step: SoloStep) -> Sequence[SoloStep]:
        """Gives any steps that are to come straight after it."""
        table = self.table
        match step:
            case steps.EntryStep(entry):
                self._make(entry)
            case steps.SetOffStep():
                moves.set_off(table, step)
            case steps.WatchStep(stand_id) if table.can_move(stand_id):
                if shot := Tactics(table, self._record.nerve).reaction(step):
                    table.notes.fired += shot.stands
                    return [steps.EntryStep(shot), step]
            case steps.ArriveStep():
                return moves.arrive(table, step)
            case steps.MeleeStep():
                return moves.melee(table, step)
        return ()

    def _make(self, entry: told.Entry) -> None:
        """Before its dice, a firer is put on the table and the order is given."""
        game, table = self.game, self.table
        if isinstance(entry, told.Shoot) and not table.rules.hidden.revealed_on:
            self._break_cover(entry.stands, "firing")
        in_hiding = isinstance(entry, told.Shoot) and any(map(table.is_hidden, entry.stands))
        words = (
            isinstance(entry, told.ThrowEntry) and not in_hiding and wording.order_for(table, entry)
        )
        if words:
            game.announce(Announcement("order", words))
        game.enter(entry)

    def _break_cover(self, stand_ids: Sequence[int], by: Literal["firing", "moving"]) -> None:
        for stand_id in stand_ids:
            if self.table.is_hidden(stand_id):
                self.game.enter(told.BreakCover(stand_id, by))

    def _use_initiative(self) -> None:
        table = self.table
        if sight.questions(table, places := sight.players_places(table)):
            table.notes.agenda = (steps.LookStep(places),)
        elif not (action := Tactics(table, self._record.nerve).next_action()):
            self.game.announce(Announcement("lapse", "The enemy passes."))
            self.end_initiative()
        elif isinstance(action, CounterMove):
            self._break_cover(action.stands, "moving")
            moves.announce(table, action.stands, action.to, action.target)
            table.notes.acted += action.stands
            table.notes.agenda = tuple(
                moves.steps_of(table, action.stands, action.to, action.target)
            )
        else:
            limited = [n for n in getattr(action, "stands", ()) if table.profiles[n].actions]
            table.notes.acted += tuple(limited)
            table.notes.agenda = (steps.EntryStep(action),)

    def end_initiative(self) -> None:
        """The umpire is told who is in each objective, since it now judges victory."""
        game, table = self.game, self.table
        for where in table.sketch.objectives:
            there = {seat: stands for seat in SEATS if (stands := table.shown(seat, where))}
            able = [
                s for s in there if any(can_hold(p.kind, table.note(p.id).status) for p in there[s])
            ]
            holder = able[0] if able and len(there) == 1 else None
            noted = {each.seat for each in game.notebook.occupied if each.where == where}
            if noted != there.keys() or (len(there) == 1 and game.notebook.holder(where) != holder):
                game.enter(told.Claim(where, holder, tuple(there)))
        table.notes.acted = ()
        game.enter(told.EndInitiative())
