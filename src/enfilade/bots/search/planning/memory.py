"""What a side remembers from one decision to the next, and when it gives new orders."""

from collections import Counter

from enfilade.bots.search.knowing.guesses import Guesses
from enfilade.bots.search.knowing.move_graph import MoveGraph
from enfilade.bots.search.knowing.path_costs import GuessedRisks
from enfilade.bots.search.knowing.survey import Survey
from enfilade.bots.search.planning import orders
from enfilade.bots.tactics.exposure import IN_THE_OPEN
from enfilade.bots.tactics.mission import since_a_kill
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Stand, View
from enfilade.game.advice.deployment import Pick
from enfilade.table.spots import Spot

_REVIEW_INITIATIVES = 6  # Of both sides, after which it gives new orders even if nothing changed.
_MOST_RECONSIDERINGS = 1
_MOST_MOVES = 12  # For one stand in an initiative, so that a side always runs out of moves.
_MOST_VISITS = 2  # To one spot with nothing new to act on. Any more is going round in circles.


class Memory:
    """It learns only from views, so it can advise a player who does something else."""

    def __init__(self, view: View, pick: Pick) -> None:
        self.guesses = Guesses(view, pick)
        self._guessed = GuessedRisks(view.battle, self.guesses.beliefs)
        self._idled = 0
        """The initiatives that it has let go by since its last kill."""
        self._last, self._facts, self._reconsidered = view, self._facts_of(view), 0
        self._moves: Counter[int] = Counter()
        self._visits: Counter[tuple[int, Spot]] = Counter()
        self._left: set[tuple[int, Spot]] = set()
        """Where each has come from. It does not go back there until there is news."""
        self.risen: set[int] = set()
        """The stands that have stopped hugging the ground in this initiative."""
        self.orders: orders.Orders = {}
        self._give_orders(view)

    @property
    def done_moving(self) -> set[int]:
        """The stands that have moved enough for now."""
        circling = {each for (each, _), count in self._visits.items() if count >= _MOST_VISITS}
        circling |= {
            each for each, order in self.orders.items() if (each, order.spot) in self._left
        }
        return circling | {each for each, count in self._moves.items() if count >= _MOST_MOVES}

    def update(self, view: View) -> None:
        """Give new orders, if anything that matters has changed."""
        self._note_idling(view)
        self._note_moves(view)
        self.guesses.observe(view)
        new_light = view.battle.rules is not self.survey.view.battle.rules
        if self._guessed.beliefs is not self.guesses.beliefs or new_light:
            self._guessed = GuessedRisks(view.battle, self.guesses.beliefs)
        facts = self._facts_of(view)
        if facts != self._facts or any(map(self._has_wandered, view.own.values())):
            self._facts, self._reconsidered = facts, 0
            self._visits.clear()
            self._left.clear()
            self._give_orders(view)

    def reconsider(self, view: View) -> bool:
        """Once its safe moves are made, the places that they have freed may be worth taking."""
        planned = self.survey.view.own
        moved = any(each.spot is not planned[stand_id].spot for stand_id, each in view.own.items())
        if not moved or self._reconsidered >= _MOST_RECONSIDERINGS:
            return False
        self._reconsidered += 1
        self._give_orders(view)
        return True

    def _give_orders(self, view: View) -> None:
        self.survey = Survey(view, self._guessed, self.guesses.cleared, self._idled)
        self.orders = orders.give(self.survey, self.orders)

    def _facts_of(self, view: View) -> object:
        """All that its orders depend on."""
        period = view.initiative // _REVIEW_INITIATIVES
        return (
            [(s.profile, s.spot, s.facing, s.status is SUPPRESSED) for s in view.enemy.values()],
            [(s.profile, s.status, s.hidden, s.hugging, s.stuck) for s in view.own.values()],
            [stand.profile for stand in view.own.values() if stand.missions],
            (view.no_fire, view.smoke, view.sections, view.tenure, period, self._guessed),
            self._idled,
        )

    def _has_wandered(self, stand: Stand) -> bool:
        """Whether a stand has left where it was told to stay. A commander may have to."""
        was_at = self.survey.view.own[stand.id].spot
        left = self.orders[stand.id].spot is was_at and stand.spot is not was_at
        return left and stand.profile.kind.commands != "platoon"

    def _note_idling(self, view: View) -> None:
        """It idles if it makes no move in an initiative, and nobody has the enemy in sight."""
        if view.initiative == self._last.initiative:
            return
        if since_a_kill(view) <= view.initiative - self._last.initiative:
            self._idled = 0
        fields, own = self.survey.fields, view.own.values()
        engaged = any(fields.watched[s.spot.near] for s in own if s.profile.armed or s.has_barrage)
        self._idled += self.survey.weights.advancing and not (self._moves or engaged)

    def _note_moves(self, view: View) -> None:
        last, self._last = self._last, view
        if last.initiative != view.initiative:
            self._moves.clear()
            self.risen.clear()
            return
        for stand_id, stand in view.own.items():
            before = last.own.get(stand_id, stand)
            if before.hugging and not stand.hugging:
                self.risen.add(stand_id)
            if before.spot is not stand.spot or before.facing != stand.facing:
                self._moves[stand_id] += 1
                self._visits[stand_id, stand.spot] += 1
                if before.spot is not stand.spot and stand.profile.kind.commands != "platoon":
                    self._left.add((stand_id, before.spot))
                self._note_silence(view, before, stand)

    def _note_silence(self, view: View, before: Stand, stand: Stand) -> None:
        """Hidden troops would have fired on a squad in the open, so they are likely elsewhere."""
        if not (self.guesses.beliefs and stand.profile.combines) or stand.status:
            return
        if found := view.battle.cached(MoveGraph, False).find(before.spot, stand.spot.index):
            moves, move = found
            self.guesses.drew_no_fire(
                guess.spot
                for guess, _ in self.guesses.beliefs
                if guess.profile.shoots and moves.exposure(guess, view.smoke)[move] == IN_THE_OPEN
            )
