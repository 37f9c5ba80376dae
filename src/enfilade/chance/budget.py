"""A limit on work. It counts steps and not seconds, so every machine gives the same answer."""

from math import inf

from enfilade.chance import progress
from enfilade.inputs.errors import InputError

_LEAST_SHARE_JUDGED = 0.05
"""The first steps of some work say little about the pace of the rest."""


class TooLargeError(InputError):
    """A problem is past its limit. Whoever set the limit may catch this, and estimate instead."""


class Budget:
    """The steps that one piece of work may take.

    Given a `task`, it reports each step as progress, which lets the asker stop the work.
    """

    def __init__(self, most: float = inf, task: str = "", advice: str = "") -> None:
        self.spent, self._most, self._task, self._advice = 0, most, task, advice

    def foresee(self, share_done: float) -> None:
        """Refuse now if work that can only get slower has already overspent its share."""
        if self.spent > self._most * max(share_done, _LEAST_SHARE_JUDGED):
            raise self._refusal()

    def spend(self, steps: int = 1) -> None:
        self.spent += steps
        if self.spent > self._most:
            raise self._refusal()
        if self._task:
            progress.report(self._task, self.spent)

    def _refusal(self) -> TooLargeError:
        return TooLargeError(f"this takes too long to work out. {self._advice}".strip())
