"""A throw that is ready for its dice. Players may roll it, or give its faces or its result."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import cached_property
from typing import Generic, TypeVar

from enfilade.chance import Dice, RolledDice, odds
from enfilade.crossfire.one_die import Tried
from enfilade.crossfire.terms import Status
from enfilade.crossfire.working import Working
from enfilade.game.events import DiceRoll, Rolls
from enfilade.inputs.errors import InputError, quoted
from enfilade.inputs.words import either

R = TypeVar("R", bound=Hashable)

EFFECTS = {
    Status.READY: "No effect",
    Status.PINNED: "Pinned",
    Status.SUPPRESSED: "Suppressed",
    Status.KILLED: "Killed",
}


class ReadyThrow(Generic[R]):
    """`rule` throws the dice, `label` names each result, and `then` carries one out.

    Results that share a label must have the same effect on the notebook.
    """

    def __init__(
        self,
        title: str,
        working: Working,
        rule: Callable[[Dice], R],
        label: Callable[[R], str],
        then: Callable[[R, Rolls], None],
    ) -> None:
        self.title, self.working, self.rule = title, working, rule
        self.label, self._then = label, then

    @cached_property
    def results(self) -> dict[R, Fraction]:
        return odds(self.rule)

    @property
    def odds(self) -> dict[str, Fraction]:
        """The exact chance of each result, by its label."""
        chances: dict[str, Fraction] = defaultdict(Fraction)
        for result, chance in self.results.items():
            chances[self.label(result)] += chance
        return dict(chances)

    def throw(self, dice: RolledDice) -> None:
        before = len(dice.thrown)
        result = self.rule(dice)
        self._then(result, tuple(DiceRoll(t.purpose, t.faces) for t in dice.thrown[before:]))

    def call(self, label: str) -> None:
        for result in self.results:
            if self.label(result) == label:
                return self._then(result, ())
        raise InputError(f"this throw cannot give {quoted(label)}, only {either(self.odds)}.")


def either_label(success: str, failure: str) -> Callable[[Tried], str]:
    return lambda tried: success if tried.success else failure


def effect_on(before: Status, after: Status) -> str:
    """The label of an attack that leaves its target so."""
    return EFFECTS[after if after > before else Status.READY]
