"""The search bot from one decision to the next: what it believes, and the orders that follow."""

from collections.abc import Hashable, Iterator

from enfilade.bots.bot import Proposing
from enfilade.bots.search import dispositions, firebases
from enfilade.bots.search.approaches import Approaches
from enfilade.bots.search.choosing import Decision
from enfilade.bots.search.guesses import Belief, guess
from enfilade.bots.tactics import chores, gunnery
from enfilade.bots.tactics.advance import Advance
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Action, Unit, View
from enfilade.game import actions as do

MOST_POSITIONS = 600
_REVIEW = 6
"""Initiatives of both sides after which it reviews its orders, even if nothing has changed."""
_GUESSES = 4
_TRUST = 0.5
"""How far it believes its guesses. A real opponent is less predictable than they are."""
_WORTH_BREAKING_COVER = 0.4


class SearchBot(Proposing):
    """Its budget is counted in positions and not in seconds, so a seeded game repeats."""

    def __init__(self, seed: int | None = None, budget: int = MOST_POSITIONS) -> None:
        super().__init__(seed)
        self.budget = budget
        self.decision: Decision | None = None
        """The last one for which it looked ahead."""
        self._advance: Advance | None = None
        self._swept: set[int] = set()
        self._guesses: list[list[Unit]] = []
        self._hidden: list[Belief] = []
        self._unseen = -1
        self._facts: Hashable = None

    def choices(self, view: View) -> Iterator[Action]:
        if view.reaction:
            yield from gunnery.reactions(view, _WORTH_BREAKING_COVER)
            yield do.HoldFire()
        elif not view.initiative:
            yield dispositions.set_up(view, self.any_of)
        else:
            advance = self._advance = self._advance or Advance(view)
            if move := advance.carry_on(view):
                yield move
            advance.take_stock(view)
            self._believe(view)
            self._give_orders(view, advance)
            yield from chores.arrivals(view)
            yield from advance.safe_moves(view)
            yield from chores.housekeeping(view, advance)
            self.decision = Decision(view, advance, self._guesses[0], self._hidden, self.budget)
            yield from self.decision.choices()
            if advance.haste:
                yield from chores.recon(view)
            yield do.Pass()

    def _believe(self, view: View) -> None:
        """Guess again whenever a stand has shown itself."""
        self._swept.update(view.searched)
        self._swept.update([u.spot.feature.number for u in view.own.values() if u.spot.feature])
        if (unseen := len(view.unseen)) != self._unseen:
            self._unseen = unseen
            self._guesses = [guess(view, self._swept, self.any_of) for _ in range(_GUESSES)]
            self._hidden = [(unit, _TRUST / _GUESSES) for each in self._guesses for unit in each]

    def _give_orders(self, view: View, advance: Advance) -> None:
        """Find the ways round the enemy, and the posts from which to outshoot him."""
        suppressed = [stand for stand, unit in view.enemy.items() if unit.status is SUPPRESSED]
        forces = self._unseen, len(view.own), advance.foes.holding, tuple(suppressed)
        facts = forces, view.initiative // _REVIEW, advance.goal, frozenset(advance.garrisons)
        if advance.haste and facts != self._facts:
            self._facts = facts
            enemies = [*[(unit, 1.0) for unit in view.enemy.values()], *self._hidden]
            approaches = view.battle.once(Approaches, view.seat)
            going = approaches.against(enemies)
            advance.reroute(going.towards(advance.goal), approaches.suspect(self._hidden))
            advance.headings = firebases.assign(view, advance, going, enemies)
