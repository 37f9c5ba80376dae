"""The search bot's decisions: first all that is safe, and then its best gamble."""

from collections.abc import Generator, Iterator

from enfilade.bots.bot import RankingBot
from enfilade.bots.search.acting import gambles
from enfilade.bots.search.acting.choosing import Chooser
from enfilade.bots.search.acting.moving import SAFE_RISK, MovePlanner, PlannedMove
from enfilade.bots.search.acting.reacting import reactions
from enfilade.bots.search.planning.memory import Memory
from enfilade.bots.search.planning.setting_up import set_up
from enfilade.bots.tactics import comings
from enfilade.bots.tactics.exits import departures
from enfilade.bots.tactics.patience import Patience
from enfilade.crossfire.bogging import Footing
from enfilade.game import Action, View
from enfilade.game import actions as do

MOST_POSITIONS = 600
_THREAT_TO_HUG = 0.1  # The cost of staying in the open at which a stand hugs the ground.


class SearchBot(RankingBot):
    """Its budget is counted in positions and not in seconds, so a seeded game repeats."""

    def __init__(self, seed: int | None = None, budget: int = MOST_POSITIONS) -> None:
        super().__init__(seed)
        self.budget, self._patience = budget, Patience()
        self._memory: Memory | None = None
        self.decision: Chooser | None = None
        """The last one for which it looked ahead."""

    def choices(self, view: View) -> Iterator[Action]:
        if view.reaction:
            yield from reactions(view)
            yield do.HoldFire()
        elif not view.initiative:
            yield from comings.before_setting_up(view, self.any_of)
            yield set_up(view, self.any_of)
        elif self._patience.runs_out(view):
            yield do.Pass()
        else:
            yield from comings.arrivals(view)
            memory = self._memory = self._memory or Memory(view, self.any_of)
            memory.update(view)
            yield from comings.promotions(view, memory.survey.mission)
            yield from _routine(view, memory)
            moves = yield from _safe_moves(view, memory)
            if memory.reconsider(view):
                moves = yield from _safe_moves(view, memory)
            guess = memory.guesses.likeliest()
            self.decision = Chooser(view, memory.survey, memory.orders, guess, self.budget)
            yield from self.decision.missions(moves)
            yield from (move.action for move in moves if move.risk < SAFE_RISK)
            ranked = self.decision.gambles(moves)
            if not (ranked and isinstance(ranked[0], do.Assault)):
                yield from _hugs(view, memory)
            yield from ranked
            yield do.Pass()


def _routine(view: View, memory: Memory) -> Iterator[Action]:
    for stand_id, stand in view.own.items():
        if stand.stuck is Footing.BOGGED:
            yield do.Rally(stand_id)
        if way_out := memory.survey.mission.ways_out.get(stand_id):
            yield from departures(view, stand, way_out)
        if stand.passengers and memory.orders[stand_id].spot is stand.spot:
            yield from comings.dismounts(view, stand)


def _safe_moves(view: View, memory: Memory) -> Generator[Action, None, list[PlannedMove]]:
    """Yields the safe moves, and returns every move that the orders call for.

    An observer who has a target waits, since he can call no fire once he has moved.
    """
    observing = {each.id for each in gambles.callers(view) if gambles.barrage_targets(view, each)}
    moves = []
    for move in MovePlanner(view, memory.survey, memory.orders, memory.done_moving).moves():
        if move.risk < SAFE_RISK and not any(step.stand.id in observing for step in move.steps):
            yield move.action
        moves.append(move)
    return moves


def _hugs(view: View, memory: Memory) -> Iterator[Action]:
    """Stands that will stay in the open under fire hug the ground before it risks a gamble."""
    fields = memory.survey.fields
    for stand_id, stand in view.own.items():
        place = stand.spot.near
        stays = memory.orders[stand_id].spot is stand.spot and stand_id not in memory.risen
        exposed = fields.watched[place] and not view.battle.gives_cover(stand.spot)
        if stays and exposed and stand.profile.takes_room and fields.threat[place] > _THREAT_TO_HUG:
            yield do.Hug(stand_id)
