"""The umpire's work on one entry: the changes that every rule makes in the same way."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from enfilade.chance import Dice
from enfilade.crossfire.initiative import Initiative
from enfilade.crossfire.rules import CrossfireRules
from enfilade.crossfire.situational.changes import Changes
from enfilade.crossfire.situational.facts import Circumstances, Participant, holding
from enfilade.crossfire.situational.vocabulary import ProcedureName
from enfilade.crossfire.terms import KILLED, Status
from enfilade.game.position.profiles import Profile
from enfilade.game.rules.circumstances import participant_of
from enfilade.inputs.errors import IllegalActionError, InputError, quoted
from enfilade.inputs.words import sentence
from enfilade.scenario.model import Seat
from enfilade.umpire.encounter import Encounter
from enfilade.umpire.entries import MOST_IN_A_GROUP, Plot
from enfilade.umpire.locations import Location, Where
from enfilade.umpire.notebook import Announcement, Notebook, StandNote, Topic


class Umpiring:
    """It has copies of the notebook and the plots, so a refused entry changes nothing.

    No refusal may depend on a plot, but for those of an entry that only its owner can make.
    """

    def __init__(
        self,
        encounter: Encounter,
        notebook: Notebook,
        plots: Mapping[Seat, Plot],
        secret_dice: Callable[[], Dice],
    ) -> None:
        self.encounter, self.name, self._make_dice = encounter, encounter.name, secret_dice
        self.notebook, self.plots = replace(notebook), dict(plots)
        self.announcements: list[Announcement] = []

    @cached_property
    def secret_dice(self) -> Dice:
        """One stream for the whole entry, or each of its throws would fall the same way."""
        return self._make_dice()

    @property
    def rules(self) -> CrossfireRules:
        return self.encounter.rules_at(self.notebook.minutes)

    @property
    def locations(self) -> dict[Where, Location]:
        return self.encounter.locations | {
            name: Location(name, name) for name in self.notebook.spots
        }

    def location(self, where: Where) -> Location:
        if not (found := self.locations.get(where)):
            raise InputError(f"this table has no feature or spot {quoted(where)}.")
        return found

    def profile(self, stand_id: int) -> Profile:
        if stand_id not in self.notebook.stands:
            raise InputError("this game has no such stand.")
        return self.encounter.profiles[stand_id]

    def present(self, stand_id: int, seat: Seat | None = None) -> Profile:
        """A stand that is in the game, and of this side if one is given."""
        profile = self.profile(stand_id)
        if not self.notebook.stands[stand_id].in_play:
            raise IllegalActionError(f"{self.name(stand_id)} is not on the table.")
        if seat and profile.seat != seat:
            raise IllegalActionError(
                f"that takes a stand of the {seat}’s, and the {self.notebook.phasing} has the "
                "initiative. If it has passed, tap Initiative over first."
            )
        return profile

    def group(self, stand_ids: Sequence[int], seat: Seat) -> list[Profile]:
        if len(set(stand_ids)) < len(stand_ids):
            raise InputError("name each stand only once.")
        if len(stand_ids) > MOST_IN_A_GROUP:
            raise InputError(f"that is more than the limit of {MOST_IN_A_GROUP} stands at once.")
        return [self.present(each, seat) for each in stand_ids]

    def hiding(self, seat: Seat) -> dict[int, Where]:
        """A side's stands that are still hidden."""
        notes, plotted = self.notebook.stands, self.plots.get(seat, Plot()).stands
        return {n: where for n, where in plotted.items() if notes[n].in_play and not notes[n].shown}

    def participant(self, stand_id: int, terrain: str | None = None) -> Participant:
        profile, note = self.encounter.profiles[stand_id], self.notebook.stands[stand_id]
        nation, bogged = self.encounter.scenario.side(profile.seat).nation, note.stuck is not None
        ground = (terrain,) if terrain else ()
        return participant_of(self.rules, nation, profile, note.status, bogged, terrain=ground)

    def changes(
        self,
        procedure: ProcedureName,
        actor: int | None,
        target: int | None = None,
        terrain: str | None = None,
        **facts: bool,
    ) -> Changes:
        """What situational rules make of an action, by the facts that the players have given."""
        who = self.anyone() if actor is None else self.participant(actor, terrain)
        whom = Participant() if target is None else self.participant(target)
        return self.changes_in(procedure, Circumstances(who, whom, holding(**facts)))

    def changes_in(self, procedure: ProcedureName, facts: Circumstances) -> Changes:
        changes = self.rules.changes(procedure, facts)
        if changes.refusal:
            raise IllegalActionError(changes.refusal)
        return changes

    def anyone(self) -> Participant:
        """An unnamed squad of the side with the initiative."""
        seat = self.notebook.phasing
        nation = self.encounter.scenario.side(seat).nation
        return self.rules.participant("infantry", "squad", seat, nation)

    def say(self, topic: Topic, text: str, **details: Any) -> None:
        self.announcements.append(Announcement(topic, sentence(text), **details))

    def put(self, stand_id: int, **changes: Any) -> None:
        stands = self.notebook.stands
        self.notebook.stands = stands | {stand_id: replace(stands[stand_id], **changes)}

    def note(self, stand_id: int) -> StandNote:
        return self.notebook.stands[stand_id]

    def suffer(self, stand_id: int, status: Status, cause: str = "") -> None:
        """A stand that is hurt in mines has stopped there."""
        self.put(stand_id, status=status)
        if status is KILLED:
            self.leave_mines(stand_id)
            self._vacate()
            lost = f"{self.name(stand_id)} is lost{f' to {cause}' if cause else ''}."
            self.say("loss", lost, stand=stand_id)
        elif status:
            self.halt_in_mines(stand_id)

    def _vacate(self) -> None:
        """Forget a side in a feature, once all that were revealed there are lost."""
        self.notebook.occupied = tuple(
            each
            for each in self.notebook.occupied
            if not each.stands or any(self.note(stand_id).in_play for stand_id in each.stands)
        )

    def leave_mines(self, stand_id: int | None = None, where: Where | None = None) -> None:
        """A stand leaves one minefield or any, or everyone leaves one."""
        self.notebook.in_mines = tuple(
            stay
            for stay in self.notebook.in_mines
            if stand_id not in (None, stay.stand) or where not in (None, stay.where)
        )

    def halt_in_mines(self, stand_id: int | None = None) -> None:
        """This stand, or all that could have gone straight on, are now stationary."""
        mines, stays = self.rules.mines(), list(self.notebook.in_mines)
        for place, stay in enumerate(stays):
            if stand_id in (None, stay.stand) and stay.may_go_on:
                stays[place] = replace(stay, visit=mines.stop(stay.visit))
                at = self.location(stay.where).name
                text = f"{self.name(stay.stand)} is stationary in the mines at {at}."
                self.say("lapse", text, stand=stay.stand, where=stay.where)
        self.notebook.in_mines = tuple(stays)

    def risked(self, initiative: Initiative) -> None:
        """Take account of what a throw means for the side with the initiative."""
        if not (initiative.kept or self.notebook.failure):
            self.notebook.failure = initiative.why
