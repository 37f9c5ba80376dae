"""The PIN behind which a side keeps its plot, the wait after wrong guesses, and its replacement.

Anyone may ask for a new PIN, since one who has forgotten his cannot prove who he is. So the new
one works only after a wait, in which both players are told, and the old one cancels it.
"""

import hashlib
import hmac
import re
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from enfilade.inputs.errors import InputError
from enfilade.inputs.words import number_of
from enfilade.web.core.browsers import new_secret
from enfilade.web.core.refusals import ForbiddenError

FREE_GUESSES = 3
FIRST_WAIT, LONGEST_WAIT = 30, 900
"""Seconds. The wait doubles with each wrong guess."""
REPLACING_WAIT = 120


class WrongPinError(ForbiddenError):
    """Unlike other refusals, it has changed something: the guess is counted."""


class PinLock(Struct, frozen=True):
    salt: str
    digest: str
    failures: int = 0
    until: float = 0
    """The Unix time before which no guess is looked at."""
    successor: "PinLock | None" = None
    """One that is to take its place. It is no use before its own `until`."""

    @classmethod
    def of(cls, pin: str) -> "PinLock":
        if not re.fullmatch(r"[0-9]{4}", pin):
            raise InputError("a PIN is four digits.")
        salt = new_secret()
        return cls(salt, _digest(salt, pin))

    def after(self, pin: str, now: float) -> "PinLock":
        """The lock after a guess, which was right if it then has no `failures`."""
        if self._waits(now):
            raise ForbiddenError(f"too many wrong PINs. {self.advice(now)}")
        if self._fits(pin):
            return PinLock(self.salt, self.digest)
        if (new := self.successor) and new._fits(pin):
            if new._waits(now):
                raise ForbiddenError(f"the new PIN does not work yet. {new.advice(now)}")
            return PinLock(new.salt, new.digest)
        over = (failures := self.failures + 1) - FREE_GUESSES
        wait = min(FIRST_WAIT << min(over, 10), LONGEST_WAIT) if over >= 0 else 0
        return replace(self, failures=failures, until=now + wait)

    def giving_way_to(self, pin: str, now: float) -> "PinLock":
        if self.successor and self.successor._waits(now):
            raise ForbiddenError(f"a new PIN has just been chosen. {self.successor.advice(now)}")
        return replace(self, successor=replace(PinLock.of(pin), until=now + REPLACING_WAIT))

    def advice(self, now: float) -> str:
        wait = ceil(self.until - now)
        return f"Try again in {number_of(wait, 'second')}." if wait > 0 else "Try again."

    def _waits(self, now: float) -> bool:
        return 0 < self.until - now <= LONGEST_WAIT  # Any longer, and the clock has been changed.

    def _fits(self, pin: str) -> bool:
        return hmac.compare_digest(self.digest.encode(), _digest(self.salt, pin).encode())


def _digest(salt: str, pin: str) -> str:
    # A slow hash would guard nothing: the plot itself is in the same record.
    return hashlib.sha256(f"{salt}{pin}".encode(errors="replace")).hexdigest()
