"""When to give up. A house rule can let a hopeless action keep the initiative for ever."""

from enfilade.game import View

_FRUITLESS_TRIES = 40


class Patience:
    def __init__(self) -> None:
        self._facts: object = None
        self._tries = 0

    def runs_out(self, view: View) -> bool:
        """Ask it at each decision: whether many in a row have changed no stand."""
        facts = view.initiative, view.own, view.enemy
        self._tries = self._tries + 1 if facts == self._facts else 0
        self._facts = facts
        return self._tries >= _FRUITLESS_TRIES
