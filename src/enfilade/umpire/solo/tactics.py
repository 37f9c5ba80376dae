"""The computer's decisions: whether to fire at a mover, and what to do with its initiative.

It calls its barrages, which risk nothing, and then takes its gambles in the order that gains most
when one failure ends the run.
"""

from collections.abc import Iterator

from msgspec import Struct

from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game.position.profiles import Profile
from enfilade.umpire.entries import CallBarrage, Shoot, ThrowEntry
from enfilade.umpire.solo import moves, weighing
from enfilade.umpire.solo.notes import WatchStep
from enfilade.umpire.solo.sketch import Place
from enfilade.umpire.solo.tabletop import COMPUTER, PLAYER, SoloTable

_CLOSE, _ONE_MOVE = 1.5, 2.3  # In cells.
_LEAST_HARM_TO_SHELL = 0.2
_LEAST_CHANCE_TO_CHARGE, _LEAST_CHANCE_TO_MOVE = 0.55, 0.7
_LEAST_CHANCE_FOR_AN_OBJECTIVE = 0.25
_MOST_MOVES = 2
# What a success is worth, where to suppress a fresh squad is 1.
_RALLY_WORTH, _RALLY_SUPPRESSED_WORTH = 0.15, 0.7
_COVER_WORTH = 0.5
_CHARGE_WORTH, _GUARDING_WORTH, _RETAKING_WORTH = 2.5, 1.5, 6.0


class CounterMove(Struct, frozen=True):
    stands: tuple[int, ...]
    to: Place
    target: int | None = None


_Gambles = Iterator[tuple[float, float, ThrowEntry | CounterMove]]
"""Each with its chance, and what its success is worth."""


class Tactics:
    def __init__(self, table: SoloTable, nerve: float) -> None:
        self._table, self._sketch, self._nerve = table, table.sketch, nerve
        self._groups = table.groups(table.everyone(COMPUTER))

    def reaction(self, step: WatchStep) -> Shoot | None:
        """The best shot at a mover where it is now, of those that are worth taking."""
        table, mover = self._table, self._table.profiles[step.stand]
        there, found = table.place(step.stand), []
        for group in self._groups:
            here = table.place(group[0].id)
            free = [each for each in group if each.id not in table.notes.fired]
            for firers in table.volleys(free, mover) if table.sees(here, there) else ():
                hidden = all(table.is_hidden(each.id) for each in firers)
                ambush = here == step.to and (hidden or firers[0].id in step.lurking)
                shot = table.shot(firers, mover.id, ambush)
                if not (seen := weighing.prospect(table, shot)) or not seen.harm:
                    continue
                # Once the initiative is won, or for a mere commander, nobody gives himself away.
                idle = bool(table.game.notebook.failure) or mover.staff
                if ambush or not hidden or (not idle and self._dares(here, step.to, seen.chance)):
                    found.append((not hidden or ambush, seen.chance, shot))
        return max(found, key=lambda each: each[:2])[2] if found else None

    def _dares(self, here: Place, there: Place, chance: float) -> bool:
        """Hidden stands wait for a good shot, unless the enemy is upon them or an objective."""
        pressed = self._sketch.apart(here, there) <= _CLOSE or there in self._sketch.objectives
        return chance >= self._nerve / (2 if pressed else 1)

    def next_action(self) -> ThrowEntry | CounterMove | None:
        """Nothing, to pass."""
        if barrage := max(self._barrages(), key=lambda each: each[0], default=None):
            return barrage[1]
        gambles = [*self._shots(), *self._rallies(), *self._charges()]
        gambles += (*self._moves_to_objectives(), *self._moves_to_cover())
        best = max(gambles, key=lambda g: g[1] * g[0] / (1.02 - g[0]), default=None)
        return best[2] if best and best[0] else None

    def _barrages(self) -> Iterator[tuple[float, CallBarrage]]:
        table = self._table
        friendly = {table.place(group[0].id) for group in self._groups}
        for caller in table.everyone(COMPUTER):
            here = table.place(caller.id)
            if not caller.artillery or table.game.why_no_barrage(caller.id):
                continue
            for target in weighing.in_sight(table, here):
                if table.place(target.id) in friendly:
                    continue
                barrage = table.barrage(caller.id, target.id)
                seen = weighing.prospect(table, barrage)
                if seen and seen.harm >= _LEAST_HARM_TO_SHELL:
                    yield seen.harm, barrage

    def _shots(self) -> _Gambles:
        table = self._table
        for group in self._groups:
            here = table.place(group[0].id)
            free = [p for p in group if not p.actions or table.notes.acted.count(p.id) < p.actions]
            for target in weighing.nearest(table, here, weighing.in_sight(table, here)):
                for firers in table.volleys(free, target):
                    shot = table.shot(firers, target.id)
                    if not (seen := weighing.prospect(table, shot)) or not seen.chance:
                        continue
                    hidden = any(table.is_hidden(each.id) for each in firers)
                    if not hidden or self._dares(here, table.place(target.id), seen.chance):
                        yield seen.chance, seen.harm / seen.chance, shot

    def _rallies(self) -> _Gambles:
        table = self._table
        for profile in table.shown(COMPUTER):
            note = table.note(profile.id)
            if note.status or note.stuck:
                worth = _RALLY_SUPPRESSED_WORTH if note.status is SUPPRESSED else _RALLY_WORTH
                worth += _COVER_WORTH * (not self._sketch.has_cover(table.place(profile.id)))
                rally = table.rally(profile)
                yield weighing.chance_to_keep(table, rally), worth, rally

    def _charges(self) -> _Gambles:
        table = self._table
        for party in self._parties():
            here, stand_ids = table.place(party[0].id), tuple(each.id for each in party)
            for target in table.shown(PLAYER):
                there = table.place(target.id)
                lost = there in self._sketch.objectives
                # It neither leaves an objective for less, nor its own cover for the open.
                tied = here in self._sketch.objectives and here != there
                ours = there == here or there in self._sketch.theirs
                screened = target.staff and len(table.shown(PLAYER, there)) > 1
                if screened or not (ours and self._reaches(here, there)) or (tied and not lost):
                    continue
                won = weighing.chance_to_keep(table, table.melee(stand_ids, target))
                chance = won * self._chance_to_reach(party, there)
                if chance >= (_LEAST_CHANCE_FOR_AN_OBJECTIVE if lost else _LEAST_CHANCE_TO_CHARGE):
                    worth = _CHARGE_WORTH + _RETAKING_WORTH * lost
                    yield chance, worth, CounterMove(stand_ids, there, target.id)

    def _moves_to_objectives(self) -> _Gambles:
        """Reserves make for an objective that has nobody in it, once the player is near."""
        table, sketch = self._table, self._sketch
        held = {table.place(each.id) for each in table.everyone(COMPUTER) if not each.staff}
        players = {table.place(each.id) for each in table.shown(PLAYER)}
        for goal in (at for at in sketch.objectives if at not in held):
            if all(sketch.apart(goal, at) > _ONE_MOVE for at in players):
                continue
            lost = goal in players
            for party in self._parties():
                here = table.place(party[0].id)
                if here in sketch.objectives:
                    continue
                for to in self._steps_towards(here, goal, players):
                    move = CounterMove(tuple(p.id for p in moves.fitting(table, party, to)), to)
                    chance = self._chance_to_reach(party, to) if move.stands else 0
                    # With the game slipping away, any chance is better than none.
                    if chance >= (0.01 if lost else _LEAST_CHANCE_TO_MOVE):
                        worth = _RETAKING_WORTH if lost and to == goal else _GUARDING_WORTH
                        yield chance, worth / (1 + sketch.apart(to, goal)), move

    def _moves_to_cover(self) -> _Gambles:
        """Those who were stopped in the open make for cover at either end of their way."""
        table = self._table
        for group in self._groups:
            ends = table.place(group[0].id).split("-")
            fit = [each for each in group if table.can_move(each.id)]
            for to in ends if fit and len(ends) > 1 else ():
                movers = moves.fitting(table, fit, to)
                if movers and self._sketch.has_cover(to) and not table.shown(PLAYER, to):
                    move = CounterMove(tuple(each.id for each in movers), to)
                    yield self._chance_to_reach(movers, to), _COVER_WORTH, move

    def _steps_towards(self, here: Place, goal: Place, players: set[Place]) -> Iterator[Place]:
        sketch = self._sketch
        for at in sketch.theirs:
            nearer = sketch.apart(at, goal) < sketch.apart(here, goal)
            barred = at in players and (at != goal or sketch.capacity(at))
            if nearer and not barred and self._reaches(here, at):
                yield at

    def _parties(self) -> Iterator[list[Profile]]:
        """The squads that can move together, each group with its commander."""
        table = self._table
        for group in self._groups:
            fit = [p for p in group if table.can_move(p.id) and not p.never_charges]
            fit = [each for each in fit if table.notes.acted.count(each.id) < _MOST_MOVES]
            if squads := [each for each in fit if each.squad]:
                yield [*squads, *(each for each in fit if each.kind.commands == "platoon")]

    def _reaches(self, here: Place, there: Place) -> bool:
        game, sketch = self._table.game, self._sketch
        if there in game.plots[COMPUTER].mines:
            return False
        return sketch.apart(here, there) <= _ONE_MOVE and not sketch.crossed(here, there)

    def _chance_to_reach(self, party: list[Profile], there: Place) -> float:
        here = self._table.place(party[0].id)
        each = weighing.chance_to_cross(
            self._table, party[0], self._sketch.way(here, there) or here
        )
        # Those who miss are NO FIRE, so each later mover runs less of a risk.
        return float(each ** (len(party) ** 0.5))
