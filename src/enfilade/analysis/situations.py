"""Situational rules in a long fight, where a solver may be unable to follow one."""

from collections.abc import Iterable

from enfilade.crossfire.situational.changes import Changes
from enfilade.inputs.errors import InputError, quoted


def _refusal(rule: str, since: str) -> InputError:
    return InputError(
        f"this cannot be solved under the rule {quoted(rule)}, since {since}. "
        "Switch that rule off, or try it in a playtest."
    )


def require_no(changes: Changes, effect: str, since: str) -> Changes:
    """These changes, unless they have an effect that the solver cannot follow."""
    if change := changes.last(effect):
        raise _refusal(change.rule, since)
    return changes


def require_same(several: Iterable[Changes], since: str) -> Changes:
    """The changes for cases that a solver cannot tell apart."""
    first, *others = several
    for other in others:
        if odd := sorted(set(first.made) ^ set(other.made), key=lambda change: change.order):
            raise _refusal(odd[0].rule, since)
    return first
