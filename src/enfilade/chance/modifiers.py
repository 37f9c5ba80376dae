"""What is added to a throw, and why."""

from collections.abc import Iterable

from msgspec import Struct


class Modifier(Struct, frozen=True):
    amount: int
    reason: str


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers)
