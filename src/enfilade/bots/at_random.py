"""The bot that plays at random."""

from collections.abc import Sequence
from typing import TypeVar

from enfilade.bots.bot import Bot
from enfilade.game import Action, View, why_not
from enfilade.game.options import kinds

T = TypeVar("T")


class RandomBot(Bot):
    """Picks a kind of action first, passing included, so that moves don't swamp the rest."""

    def choose(self, view: View) -> Action:
        untried = list(kinds(view))
        while True:
            propose = untried.pop(int(self.luck() * len(untried)))
            for action in propose(view, self._cut):
                if not why_not(view, action):
                    return action

    def _cut(self, items: Sequence[T], /) -> Sequence[T]:
        """The items as a pack of cards that has been cut."""
        if len(items) < 2:
            return items
        top = int(self.luck() * len(items))
        return [*items[top:], *items[:top]]
