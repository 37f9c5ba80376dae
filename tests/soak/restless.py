"""A random player who also does what people do, and the bots do not."""

from msgspec.structs import replace

from enfilade.bots.at_random import RandomBot
from enfilade.crossfire.terms import Status
from enfilade.game import actions as do
from enfilade.table.geometry import rounded

_CORRECTING, _PASSING = 0.03, 0.2
_STRAY = 1.5
"""Inches either way from the place at which a bot would end a move."""


class RestlessBot(RandomBot):
    """It seldom passes, moves to any point, starts stands aboard, and makes corrections."""

    def choices(self, view):
        if view.own and view.enemy and self.luck() < _CORRECTING:
            yield self._correction(view)
        for action in super().choices(view):
            if isinstance(action, do.Move):
                to = tuple(axis + _STRAY * (2 * self.luck() - 1) for axis in action.to)
                yield replace(action, to=rounded(to))
            elif isinstance(action, do.SetUp):
                yield from self._with_a_rider(view, action)
            if not isinstance(action, do.Pass) or self.luck() < _PASSING:
                yield action
        yield do.Pass()

    def _correction(self, view):
        """It shifts no stand: that may leave one on a hidden enemy, until he is seen."""
        own, enemy = self.any_of(list(view.own)), self.any_of(list(view.enemy))
        status = do.SetStatus(self.any_of((own, enemy)), self.any_of(list(Status)))
        lines = (kind((own,), enemy, self.luck() < 0.5) for kind in (do.SetSight, do.SetCover))
        return self.any_of((status, *lines))

    def _with_a_rider(self, view, setup):
        vehicles = [each.stand for each in setup.stands if view.battle.profiles[each.stand].lifts]
        if vehicles:
            rider, vehicle = self.any_of(setup.stands), self.any_of(vehicles)
            aboard = replace(rider, aboard=vehicle, works=None)
            yield replace(setup, stands=tuple(aboard if e is rider else e for e in setup.stands))
