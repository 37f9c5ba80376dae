"""A solo game: it takes the player's entry, and plays on until he is wanted again."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Self

from msgspec.structs import replace

from enfilade.chance import RolledDice
from enfilade.game.history.real_dice import RealDice
from enfilade.inputs.errors import IllegalActionError, forbid
from enfilade.inputs.formats import check_format
from enfilade.inputs.words import sentence
from enfilade.rulesets import Rules
from enfilade.scenario import rules_for
from enfilade.umpire import entries as told
from enfilade.umpire.encounter import Encounter
from enfilade.umpire.game import UmpiredGame
from enfilade.umpire.mapless import mapless_scenario
from enfilade.umpire.notebook import Announcement
from enfilade.umpire.solo import defence, moves, orders, wording
from enfilade.umpire.solo import entries as says
from enfilade.umpire.solo.agenda import Agenda
from enfilade.umpire.solo.entries import SoloEntry
from enfilade.umpire.solo.notes import FORMAT, Checkpoint, SoloNotes, SoloRecord
from enfilade.umpire.solo.sight import SightQuestion
from enfilade.umpire.solo.sketch import Sketch, SketchedFeature
from enfilade.umpire.solo.tabletop import COMPUTER, PLAYER, SoloTable

MOST_UNDONE = 10
_NERVE = 0.28, 0.5
_TAKEN_BACK = Announcement("correction", "An entry is taken back, with all that followed from it.")


class SoloGame:
    def __init__(self, game: UmpiredGame, record: SoloRecord) -> None:
        check_format({"format": record.format}, FORMAT)
        self.game, self.record = game, record
        self.sketch = Sketch(record.features, game.encounter.rules.terrain)

    @classmethod
    def start(
        cls,
        features: Sequence[SketchedFeature],
        fields: Mapping[str, Any],
        rules: Rules,
        luck: Random,
        dice: RealDice = "own",
    ) -> Self:
        """`fields` give the forces and the terms, as for any table that has no map."""
        encounter = _encounter_of(sketch := Sketch(features, rules.settings.terrain), fields, rules)
        game = UmpiredGame.start(encounter)
        game.enter(told.SealPlot(COMPUTER, defence.plotted(encounter, sketch, luck)))
        nerve = luck.uniform(*_NERVE)
        return cls(
            game, SoloRecord(features=tuple(features), nerve=nerve, dice=dice, notes=SoloNotes())
        )

    @property
    def table(self) -> SoloTable:
        return SoloTable(self.game, self.sketch, self.record.notes)

    @property
    def questions(self) -> list[SightQuestion]:
        return self._agenda.questions

    @property
    def movers(self) -> list[int]:
        return self._agenda.movers

    @property
    def news(self) -> list[Announcement]:
        """What has happened since the player's last entry."""
        since = (
            each for each in self.game.exchanges[self.record.news_from :] if not each.withdrawn
        )
        return wording.condensed(self.table, (one for each in since for one in each.announcements))

    @property
    def _agenda(self) -> Agenda:
        return Agenda(self.table, self.record)

    def enter(self, entry: SoloEntry | None, dice: RolledDice) -> None:
        """With no entry, `dice` make the throw that is awaited. A refusal changes nothing."""
        game, record = self.game, self.record
        before = Checkpoint(replace(record.notes), game.notebook, len(game.exchanges))
        try:
            self._take(entry, dice)
            while not game.notebook.ended and self._agenda.step(dice):
                pass
        except BaseException:
            record.notes, game.notebook = before.notes, before.notebook
            del game.exchanges[before.exchanges :]
            raise
        game.earlier = []  # Entries are taken back here, with all that followed from them.
        if not isinstance(entry, says.SetPreferences):
            record.earlier = (
                () if game.notebook.opened else (*record.earlier, before)[-MOST_UNDONE:]
            )
            record.news_from = before.exchanges

    def take_back(self) -> None:
        game, record = self.game, self.record
        if not record.earlier:
            raise IllegalActionError("there is nothing that can be taken back.")
        record.earlier, last = record.earlier[:-1], record.earlier[-1]
        record.notes, game.notebook, record.news_from = (
            last.notes,
            last.notebook,
            len(game.exchanges),
        )
        undone = game.exchanges[last.exchanges :]
        game.exchanges[last.exchanges :] = [
            replace(each, withdrawn=each.announcements != (_TAKEN_BACK,)) for each in undone
        ]
        game.announce(_TAKEN_BACK)

    def _take(self, entry: SoloEntry | None, dice: RolledDice) -> None:
        game, notes = self.game, self.record.notes
        match entry:
            case None:
                forbid(None if game.awaits_throw else "no throw is due.")
                game.enter(dice=dice)
            case says.SetPreferences(real_dice, trusting):
                self.record.dice = real_dice or self.record.dice
                self.record.trusting = self.record.trusting if trusting is None else trusting
            case told.CallThrow() | told.Remark() | told.OpenPlots():
                game.enter(entry)
            case told.GiveUp():
                game.enter(told.GiveUp(PLAYER))
            case _ if game.notebook.ended:
                raise IllegalActionError("the game is over.")
            case says.TellSight(lines):
                check = self.sketch.checked
                self.table.learn([(check(a), check(b), seen) for a, b, seen in lines])
            case says.DisputeShot(finding):
                self._dispute(finding)
            case says.GoOn() if self.movers:
                notes.agenda = notes.agenda[1:]
            case says.SoloOrder("fire") if self.movers:
                notes.agenda = (*orders.steps_of(self.table, entry), *notes.agenda)
            case _:
                self._take_in_turn(entry)

    def _take_in_turn(self, entry: SoloEntry) -> None:
        game, table = self.game, self.table
        if game.notebook.awaited or table.notes.agenda or isinstance(entry, says.GoOn):
            raise IllegalActionError("answer the question first, or take the entry back.")
        match entry:
            case told.Mark(stand_id):
                orders.known(table, stand_id)
                game.enter(entry)
            case says.SoloOrder("shift", stand_ids, where):
                stands = [orders.known(table, each).id for each in stand_ids]
                moves.put(table, stands, to := self.sketch.checked(where or ""))
                stays = game.notebook.in_mines
                game.notebook = replace(
                    game.notebook,
                    in_mines=tuple(s for s in stays if s.stand not in stands or s.where == to),
                )
                words = f"{table.roll_call(stands)}: shifted to {self.sketch.name(to)}."
                game.announce(Announcement("correction", sentence(words), where=to))
            case says.SoloOrder():
                table.notes.agenda = tuple(orders.steps_of(table, entry))
            case _:
                self._agenda.end_initiative()

    def _dispute(self, finding: str) -> None:
        game, table, shot = self.game, self.table, self.game.notebook.awaited
        if not isinstance(shot, told.Shoot | told.CallBarrage) or shot.target is None:
            raise IllegalActionError("no shot is waiting for its dice.")
        if finding != "unseen":
            shot = replace(shot, shelter="cover" if finding == "cover" else "open")
            game.throw_for(shot)
            game.notebook = replace(game.notebook, awaited=shot)
        elif isinstance(shot, told.Shoot) and table.is_across_ground(shot):
            table.learn([(table.place(shot.stands[0]), table.place(shot.target), False)])
            game.notebook = replace(game.notebook, awaited=None)
        else:
            raise IllegalActionError("that shot cannot be denied its sight.")
        found = {"cover": "its target has cover", "open": "its target has no cover"}
        words = f"the table says of a shot that {found.get(finding, 'there is no line of sight')}."
        game.announce(Announcement("correction", sentence(words)))


def _encounter_of(sketch: Sketch, fields: Mapping[str, Any], rules: Rules) -> Encounter:
    filled = {
        "title": "A solo game",
        **fields,
        "features": len(sketch.features),
        "objectives": ", ".join(sketch.objectives),
    }
    for seat, fixed in ((PLAYER, {"hidden": False, "minefields": 0}), (COMPUTER, {"hidden": True})):
        if isinstance(side := fields.get(seat), dict):
            filled[seat] = {**side, **fixed, "wire": 0}
    scenario = mapless_scenario(filled, rules)
    layout = scenario.layout
    features = [replace(f, kind=sketch.terrain[str(f.number)].name) for f in layout.features]
    scenario = replace(scenario, layout=replace(layout, features=tuple(features)))
    return Encounter(scenario, rules_for(scenario, rules).settings)
