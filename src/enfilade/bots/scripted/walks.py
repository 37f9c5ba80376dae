"""Moves that have been planned: one step, a stand's walk to the next cover, and a party's dash."""

from msgspec import Struct

from enfilade.bots.tactics.overwatch import Gauntlet
from enfilade.game import Stand

# What it is worth to get each forward, where a squad is 1.
_LEADER_NEED, _OBSERVER_NEED, _OTHERS_NEED = 1.5, 2.0, 0.3


class PlannedStep(Struct, frozen=True, gc=False):
    stand: Stand
    """As it will be when it sets off."""
    end: int
    gauntlet: Gauntlet


class Walk:
    """One stand's steps, one after another."""

    __slots__ = ("end", "gauntlet", "steps")

    def __init__(self, steps: list[PlannedStep]) -> None:
        self.steps, self.end, self.gauntlet = steps, steps[-1].end, steps[0].gauntlet
        for step in steps[1:]:
            self.gauntlet = self.gauntlet.then(step.gauntlet)

    def riskiest(self, silenced: int) -> PlannedStep:
        return min(self.steps, key=lambda step: step.gauntlet.safety(silenced))


class Dash:
    """A walk that some stands would like to make, but not without weighing it."""

    __slots__ = ("doubt", "need", "stands", "walk")

    def __init__(self, stands: list[Stand], walk: Walk, doubt: float, nearness: float) -> None:
        self.stands, self.walk, self.doubt = stands, walk, doubt
        """The walk is the first stand's. Any doubt of it multiplies its safety."""
        self.need = nearness * sum(map(_need_to_move, stands))


def _need_to_move(stand: Stand) -> float:
    profile = stand.profile
    if profile.squad or profile.vehicle:
        return 1
    if profile.kind.commands == "platoon":
        return _LEADER_NEED
    return _OBSERVER_NEED if stand.missions else _OTHERS_NEED
