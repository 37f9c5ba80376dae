"""The rally question."""

from typing import Annotated, Literal

from enfilade.chance import Dice
from enfilade.crossfire import rally
from enfilade.crossfire.terms import Status
from enfilade.questions.crossfire import facts, situation
from enfilade.questions.crossfire.situation import Acting, ground_of, terrain_in
from enfilade.questions.question import Outcome, ReadyRule, RollResult, asks, ruling
from enfilade.rulesets import Settings


class Rallying(Acting, frozen=True, kw_only=True):
    """The facts of a rally, which is also how Balagan's vehicles get free."""

    status: Annotated[
        Literal["pinned", "suppressed"], asks("What it rallies from.", facts=("actor_status",))
    ] = "pinned"
    quality: facts.TroopQuality = "regular"
    commander: facts.Commander = 0
    unseen: facts.Unseen = False
    actor_in: situation.ActorIn = None

    def attempt(self, rules: Settings, *known: str) -> rally.RallyAttempt:
        ground = ground_of(terrain_in(rules, self, "actor_in"))
        words = (*known, self.quality, self.status)
        changes = self.changes(rules, "rally", *words, terrain=ground, unseen=self.unseen)
        status, (rating, commissar) = Status[self.status.upper()], self.helper(rules)
        return rally.attempt(rules.rally, status, self.quality, rating, changes, commissar)

    def helper(self, rules: Settings) -> tuple[int, bool]:
        """His rating, and whether he is a commissar."""
        return self.commander, False


class Rally(Rallying, frozen=True, kw_only=True):
    """A pinned or suppressed stand tries to rally."""

    command = "rally"
    title = "Rally"
    procedures = ("rally",)

    commissar: Annotated[bool, asks("A commissar helps, in place of any commander.")] = False

    def helper(self, rules: Settings) -> tuple[int, bool]:
        if self.commissar:
            return rules.stands["Commissar"].rally_rating or 0, True
        return super().helper(rules)

    def set_up(self, rules: Settings) -> ReadyRule:
        attempt = self.attempt(rules)

        def rule(dice: Dice) -> RollResult:
            result = attempt.roll(dice)
            failure = "worse" if result.status > attempt.status else "failure"
            return ruling(failure if result.status else "success", initiative=result.initiative)

        outcomes = [Outcome("success", "Rallies"), Outcome("failure", f"Still {self.status}")]
        if attempt.backfires_on:
            outcomes.append(Outcome("worse", attempt.worse.name.title()))
        return ReadyRule(attempt.working, tuple(outcomes), rule)
