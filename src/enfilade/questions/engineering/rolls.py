"""Battlefront's single engineering rolls."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Annotated, Literal

from msgspec import Meta

from enfilade.battlefront import rolls
from enfilade.battlefront.rolls import Advance, Ground, Setback
from enfilade.battlefront.rules import ACTIONS_A_TURN, BattlefrontRules
from enfilade.battlefront.tables import Bonus
from enfilade.battlefront.units import parse_unit
from enfilade.chance import Dice, Modifier
from enfilade.crossfire.working import modifiers_text
from enfilade.inputs.errors import about
from enfilade.inputs.words import inches_text, number_of
from enfilade.questions.question import (
    Aftermath,
    Outcome,
    Procedure,
    ReadyRule,
    RollResult,
    asks,
    ruling,
)
from enfilade.rulesets import Settings

Inches = Annotated[float, Meta(ge=0.01, le=24)]
Boggy = Annotated[bool, asks("The mines are in ground that needs a bog-down test.")]

BOGS_DOWN = Aftermath("bogs_down", "Bogs down", "Does not bog down")
_KNOCKED_OUT = Outcome("knocked-out", "Knocked out", stopped=True, destroyed=True)


class Engineering(Procedure, frozen=True, kw_only=True):
    base_rules = "bovington"

    modifier: Annotated[Bonus, asks("Any further modifier, added to each roll on the table.")] = 0

    @property
    def extra(self) -> tuple[Modifier, ...]:
        return (Modifier(self.modifier, "your modifier"),)

    def set_up(self, rules: Settings) -> ReadyRule:
        return self.set_up_under(rules.battlefront)

    def set_up_under(self, rules: BattlefrontRules) -> ReadyRule:
        raise NotImplementedError


class Flail(Engineering, frozen=True, kw_only=True):
    """Battlefront: a flail tank clears mines for one action."""

    command = "flail"
    title = "Flailing"

    inches: Annotated[Inches | None, asks("Inches of mines. Default: a full action's.")] = None
    boggy: Boggy = False

    def set_up_under(self, rules: BattlefrontRules) -> ReadyRule:
        inches = ceil(self.inches or rules.flail.inches)
        with about("inches"):
            rolls.check_flailing(rules, inches)
        path = [Ground(self.boggy, mined=True, modifiers=self.extra)] * inches
        return _through_mines(
            rules,
            path,
            rolls.flail_modifiers(rules) + self.extra,
            Outcome("cleared", "Cleared", stopped=False, destroyed=False),
            lambda dice: rolls.flail(dice, rules, path),
        )


class MinePassage(Engineering, frozen=True, kw_only=True):
    """Battlefront: a unit rushes a minefield without clearing it."""

    command = "mine-passage"
    title = "Minefield passage"

    inches: Annotated[Inches, asks("Inches of mines.")] = 1
    by: Annotated[
        Literal["troops", "engineers", "followers", "vehicle"],
        asks("Who crosses. Followers are troops on a route that engineers have rushed."),
    ] = "troops"
    boggy: Boggy = False

    def set_up_under(self, rules: BattlefrontRules) -> ReadyRule:
        following = self.by == "followers"
        name = {"followers": "troops", "vehicle": "tank"}.get(self.by, self.by)
        unit = parse_unit(name, rules.units)
        path = [Ground(self.boggy, True, following, self.extra)] * ceil(self.inches)
        return _through_mines(
            rules,
            path,
            rules.rush.modifiers(unit, following) + self.extra,
            Outcome("traverse", "Gets across", stopped=False, destroyed=False),
            lambda dice: rolls.cross(dice, rules, unit, path),
            who=f"{self.by.title()}, ",
        )


class ClearMines(Engineering, frozen=True, kw_only=True):
    """Battlefront: troops spend a turn clearing one inch of mines by hand."""

    command = "clear-mines"
    title = "Clearing mines by hand"

    by: Annotated[
        Literal["engineers", "pioneers", "veterans", "elite", "troops"], asks("Who clears them.")
    ] = "engineers"
    boggy: Boggy = False

    def set_up_under(self, rules: BattlefrontRules) -> ReadyRule:
        unit = parse_unit(self.by, rules.units)
        inch = Ground(self.boggy, mined=True, modifiers=self.extra)

        def rule(dice: Dice) -> RollResult:
            advance = rolls.clear_by_hand(dice, rules, unit, inch)
            return _ruling("failure" if advance.setback else "success", advance, self.boggy)

        roll = _improve_position(rules, rules.hand_clearing.modifiers(unit) + self.extra)
        working = [*_bog_test(rules, self.boggy), f"{self.by.title()}, 1 inch: {roll}"]
        return ReadyRule(working, _success_or_failure("Cleared", "Not cleared"), rule)


class DigDitch(Engineering, frozen=True, kw_only=True):
    """Battlefront: a dozer or engineers spend a turn knocking down a ditch's sides."""

    command = "dig-ditch"
    title = "Knocking down a ditch's sides"

    def set_up_under(self, rules: BattlefrontRules) -> ReadyRule:
        widths = rules.breaches.troop_widths
        return ReadyRule(
            [_improve_position(rules, self.extra)],
            _success_or_failure("Knocked down", "No progress"),
            lambda dice: ruling("success" if rolls.dig(dice, rules, self.extra) else "failure"),
            [f"A dozer's breach takes vehicles. Engineers need {widths} side by side for that."],
        )


class RecoverArk(Engineering, frozen=True, kw_only=True):
    """Battlefront: an AVRE, a dozer or another ARK pulls an ARK out of a ditch."""

    command = "recover-ark"
    title = "Recovering an ARK"

    attempts: Annotated[
        int, Meta(ge=1, le=20), asks(f"Tries, of which a turn allows {ACTIONS_A_TURN}.")
    ] = 1

    def set_up_under(self, rules: BattlefrontRules) -> ReadyRule:

        def rule(dice: Dice) -> RollResult:
            tries = (rolls.pull_free(dice, rules, self.extra) for _ in range(self.attempts))
            return ruling("success" if any(tries) else "failure")

        roll = _roll_text("Bog-Down", self.extra, f"passes on {rules.bog_down.passes_on}+")
        return ReadyRule(
            [f"{number_of(self.attempts, 'try', 'tries')}: {roll}"],
            _success_or_failure("Recovered", "Still in the ditch"),
            rule,
            ["The Bovington rules allow no modifier on this roll."] if self.modifier else [],
        )


class BogDown(Engineering, frozen=True, kw_only=True):
    """Battlefront: a unit tests for bogging down."""

    command = "bog-down"
    title = "Bog-down test"

    def set_up_under(self, rules: BattlefrontRules) -> ReadyRule:
        outcomes = (
            Outcome("pass", "Passes", stopped=False, destroyed=False),
            Outcome("displace", "Displaced: the action is wasted", stopped=True, destroyed=False),
            Outcome("bog", "Bogged down", stopped=True, destroyed=False),
        )
        return ReadyRule(
            [_bog_down(rules, self.extra)],
            outcomes,
            lambda dice: ruling(rules.bog_down.roll(dice, self.extra).value),
        )


PROCEDURES = (Flail, ClearMines, MinePassage, BogDown, DigDitch, RecoverArk)


def _through_mines(
    rules: BattlefrontRules,
    path: Sequence[Ground],
    modifiers: Sequence[Modifier],
    through: Outcome,
    advance_by: Callable[[Dice], Advance],
    who: str = "",
) -> ReadyRule:
    table, boggy = rules.mine_passage, path[0].boggy
    label = "Stopped by mines or mud" if boggy else "Stopped"
    stopped = Outcome("stopped", label, stopped=True, destroyed=False)
    ends = {None: through, Setback.KNOCKED_OUT: _KNOCKED_OUT}

    def rule(dice: Dice) -> RollResult:
        advance = advance_by(dice)
        return _ruling(ends.get(advance.setback, stopped).name, advance, boggy)

    scores = f"traverses on {table.traverses_on}+, knocked out on {table.knocked_out_on} or less"
    roll = _roll_text("Minefield Passage", modifiers, scores)
    each = f"{who}{inches_text(len(path))}, a roll for each: {roll}"
    return ReadyRule([*_bog_test(rules, boggy), each], (through, stopped, _KNOCKED_OUT), rule)


def _ruling(outcome: str, advance: Advance, boggy: bool) -> RollResult:
    return ruling(outcome, {BOGS_DOWN: advance.setback is Setback.BOGGED} if boggy else None)


def _success_or_failure(success: str, failure: str) -> tuple[Outcome, Outcome]:
    return Outcome("success", success), Outcome("failure", failure)


def _roll_text(table: str, modifiers: Sequence[Modifier], scores: str) -> str:
    return ", ".join([f"d10 on the {table} table", *modifiers_text(modifiers), scores])


def _improve_position(rules: BattlefrontRules, modifiers: Sequence[Modifier]) -> str:
    scores = f"succeeds on {rules.improve_position.succeeds_on}+"
    return _roll_text("Improve Position", modifiers, scores)


def _bog_down(rules: BattlefrontRules, modifiers: Sequence[Modifier] = ()) -> str:
    scores = f"passes on {rules.bog_down.passes_on}+, bogs on {rules.bog_down.bogs_on} or less"
    return _roll_text("Bog-Down", modifiers, scores)


def _bog_test(rules: BattlefrontRules, boggy: bool) -> list[str]:
    return [f"First, for the ground: {_bog_down(rules)}"] if boggy else []
