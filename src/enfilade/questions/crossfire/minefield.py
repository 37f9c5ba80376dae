"""The minefield question: a whole crossing, or one step of it."""

from typing import Annotated, Literal

from msgspec import Meta

from enfilade.chance import Dice
from enfilade.crossfire import minefield
from enfilade.crossfire.minefield import MOST_ATTACKS, Place, Visit
from enfilade.crossfire.situational.vocabulary import SQUAD
from enfilade.crossfire.terms import Status
from enfilade.inputs.errors import InputError
from enfilade.inputs.words import number_of
from enfilade.questions.crossfire.outcomes import OUTCOME_OF
from enfilade.questions.crossfire.situation import Acting
from enfilade.questions.question import Aftermath, Outcome, ReadyRule, RollResult, asks, ruling
from enfilade.rulesets import Settings

Event = Literal["enter", "go-on", "stay", "hug-ground", "move-again"]

LEAVING_IS_FREE = Aftermath("leaving_is_free", "Leaving is now free", "Leaving is not free")
_DOING = {
    "enter": "enters the minefield",
    "go-on": "goes straight on",
    "stay": "stays where it is",
    "hug-ground": "hugs the ground",
    "move-again": "moves again after being stationary",
}


class Minefield(Acting, frozen=True, kw_only=True):
    """One whole crossing of a minefield section, or one step of it."""

    command = "minefield"
    title = "Minefield"
    procedures = ("minefield",)

    vehicle: Annotated[bool, asks("It is a vehicle, not infantry.")] = False
    event: Annotated[Event | None, asks("Rule on this one step, not a whole crossing.")] = None
    attacks_passed: Annotated[
        Annotated[int, Meta(ge=0, le=MOST_ATTACKS)] | None,
        asks("In-through-out: attacks that it has come through before this step."),
    ] = None

    def set_up(self, rules: Settings) -> ReadyRule:
        mover = ["vehicle"] if self.vehicle else SQUAD
        mines = rules.mines(self.vehicle, self.changes(rules, "minefield", *mover))
        passed, when = self._attacks(mines)
        doing = _DOING[self.event] if self.event else "crosses one section"
        lines = [f"{'A vehicle' if self.vehicle else 'A squad'} {doing}: {when or 'no attack'}"]
        outcomes = [Outcome("none", "Unharmed" if self.event else "Across", False, False)]
        if when:
            lines += mines.working
            outcomes += [OUTCOME_OF[Status.SUPPRESSED]] if mines.hit_dice else []
            outcomes.append(OUTCOME_OF[Status.KILLED])

        def rule(dice: Dice) -> RollResult:
            visit = self._step(dice, mines, passed)
            aftermath = {LEAVING_IS_FREE: mines.leaving_is_free(visit)} if self.event else {}
            return ruling(OUTCOME_OF[visit.status].name, aftermath, visit.initiative)

        return ReadyRule(lines, outcomes, rule)

    def _attacks(self, mines: minefield.Mines) -> tuple[int, str]:
        """The attacks already passed, and those that this step draws, in words."""
        if self.event in ("stay", "hug-ground"):
            return 0, ""
        if mines.rules.reading == "once":
            return 0, "" if self.event == "go-on" else "one attack"
        attacks = mines.rules.in_through_out_attacks
        if self.event is None:
            return 0, f"{number_of(attacks, 'attack')}, in-through-out"
        fewest = int(self.event == "go-on")
        passed = fewest if self.attacks_passed is None else self.attacks_passed
        most = 0 if self.event == "enter" else attacks - 1
        if not fewest <= passed <= most:
            raise InputError(
                f"a stand that {_DOING[self.event]} cannot have passed {passed} of "
                f"{number_of(attacks, 'attack')}.",
                ("attacks_passed",),
            )
        assumed = " (assumed)" if most and self.attacks_passed is None else ""
        return passed, f"attack {passed + 1} of {attacks}{assumed}"

    def _step(self, dice: Dice, mines: minefield.Mines, passed: int) -> Visit:
        moving = Visit(Place.MOVING, attacks_passed=passed)
        match self.event:
            case None:
                return mines.cross(dice)
            case "enter":
                return mines.enter(dice)
            case "go-on":
                return mines.go_on(dice, moving)
            case "stay":
                return mines.halt(moving)
            case "hug-ground":
                return mines.hug_ground(moving)
            case "move-again":
                return mines.move_again(dice, mines.halt(moving))
