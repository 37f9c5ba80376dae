"""A limit on work. It counts steps and not seconds, so every machine gives the same answer."""

from math import inf

from enfilade.chance.chain import TooLargeError


class Budget:
    def __init__(self, most: float = inf) -> None:
        self.spent, self._most = 0, most

    def spend(self, steps: int = 1) -> None:
        self.spent += steps
        if self.spent > self._most:
            raise TooLargeError("this takes too long to work out.")
