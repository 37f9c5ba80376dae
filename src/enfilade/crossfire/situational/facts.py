"""The facts of one action. A game finds them on the table, and a question has them from a form."""

from msgspec import Struct
from msgspec.structs import replace

from enfilade.crossfire.terms import READY, Status

Words = frozenset[str]
"""Names as they are compared, by `squash`."""


class Participant(Struct, frozen=True, cache_hash=True):
    """A stand, as all the words that a rule could call it and its ground by."""

    words: Words = frozenset()
    ground: Words = frozenset()
    status: Status = READY

    def with_status(self, status: Status) -> "Participant":
        words = self.words - {self.status.name.lower()} | {status.name.lower()}
        return Participant(words, self.ground, status)


class Circumstances(Struct, frozen=True):
    actor: Participant = Participant()
    target: Participant = Participant()
    holding: Words = frozenset()
    """The yes-or-no facts that are so, such as "reactive", and the face that is attacked."""
    inches: float | None = None
    conditions: Words = frozenset()

    def given(self, *words: str, **facts: bool) -> "Circumstances":
        """These circumstances, with more that holds."""
        more = [name for name, holds in facts.items() if holds]
        return replace(self, holding=self.holding.union(words, more)) if words or more else self

    def between(self, actor: Participant, target: Participant) -> "Circumstances":
        return replace(self, actor=actor, target=target)


def holding(*words: str, **facts: bool) -> Words:
    """These words, and the names of those facts that are so."""
    return frozenset([*words, *[name for name, holds in facts.items() if holds]])
