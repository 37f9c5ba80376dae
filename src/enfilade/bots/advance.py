"""Moving up by bounds: squads lead from cover to cover, and everyone else follows."""

from collections.abc import Iterator
from math import inf

from msgspec import Struct

from enfilade.bots import aims
from enfilade.bots.danger import Danger
from enfilade.bots.ways import Field, Goal
from enfilade.game import Piece, Unit, View, why_not
from enfilade.game.actions import Move
from enfilade.game.options import place_of
from enfilade.game.sight import sees

_NEAR_ENOUGH = 3.0
"""How far from its goal a reserve of the waiting side digs in."""
_BOUND = 2.5
"""How far a squad gets ahead of its commander."""


class Bound(Struct, frozen=True):
    """A step that a stand would like to take, and its chance of keeping the initiative."""

    unit: Unit
    start: int
    end: int
    safety: float


class Advance:
    """One side's movement. No stand goes to the same place twice in an initiative."""

    def __init__(self, view: View) -> None:
        self._battle = battle = view.battle
        self._waits = aims.waits(battle, view.seat)
        self._in_command = any(battle.must_see_leader[view.seat])
        roster = battle.roster[view.seat]
        self._squads = {
            piece: [
                each.id
                for each in roster
                if each.squad and (each.platoon is piece.platoon or not _in_platoon(piece))
            ]
            for piece in roster
        }
        self._dangers: dict[bool, Danger] = {}
        self._facts: tuple[object, ...] = ()
        self._initiative = 0
        self._arriving = False
        self._been: set[tuple[int, int]] = set()
        self._halted: dict[int, Bound | None] = {}
        self._garrisons: dict[int, int] = {}
        self._goals: list[Goal] = []

    def take_stock(self, view: View) -> None:
        """Think again about halted stands only when something has changed for them."""
        facts = (view.enemy, view.no_fire, view.smoke, view.sections)
        if facts != self._facts:
            self._facts = facts
            for vehicle, old in self._dangers.items():
                if (new := Danger(view, vehicle)).key != old.key:
                    self._dangers[vehicle] = new
                    self._halted.clear()
        if view.initiative != self._initiative:
            self._initiative = view.initiative
            self._been.clear()
        elif not self._arriving:
            return
        self._arriving = False
        self._halted.clear()
        self._garrisons = aims.garrisons(view)
        self._goals = aims.goals(view, self._garrisons)

    def danger(self, view: View, vehicle: bool = False) -> Danger:
        if vehicle not in self._dangers:
            self._dangers[vehicle] = Danger(view, vehicle)
        return self._dangers[vehicle]

    def safe_move(self, view: View) -> Move | None:
        """A move that no known enemy can fire on."""
        halted, points = self._halted, self._battle.places.points
        for stand, unit in view.own.items():
            if stand in halted:
                continue
            halted[stand] = None
            for bound in self._bounds(view, unit):
                move = Move(stand, points[bound.end])
                if bound.safety < 1:
                    best = halted[stand]
                    halted[stand] = bound if not best or bound.safety > best.safety else best
                elif not why_not(view, move):
                    self.note(view, bound)
                    return move
        return None

    def risky(self) -> list[Bound]:
        """The best step under fire of each squad or vehicle that has no safe one."""
        bounds = filter(None, self._halted.values())
        return [
            bound for bound in bounds if bound.unit.piece.squad or self._leads(bound.unit.piece)
        ]

    def is_free(self, unit: Unit) -> bool:
        """Whether a stand can be spared from holding an objective."""
        return unit.piece.id not in self._garrisons.values()

    def _leads(self, piece: Piece) -> bool:
        return piece.vehicle is not None or (piece.kind.commands == "platoon" and self._in_command)

    def note(self, view: View, bound: Bound) -> None:
        """A stand is about to move, which may let the rest of its platoon do so."""
        piece = bound.unit.piece
        self._been.update([(piece.id, bound.start), (piece.id, bound.end)])
        self.wake(view, piece)
        self._arriving = any(bound.end in goal for goal in self._goals)

    def wake(self, view: View, piece: Piece) -> None:
        for other in self._battle.roster[piece.seat]:
            if other.platoon is piece.platoon:
                self._halted.pop(other.id, None)

    def _bounds(self, view: View, unit: Unit) -> Iterator[Bound]:
        piece = unit.piece
        if unit.status or unit.hugging or unit.stuck or piece.kind.sniper:
            return
        if (self._waits and unit.hidden) or not self.is_free(unit):
            return
        danger = self.danger(view, piece.vehicle is not None)
        goal = self._goals[piece.team % len(self._goals)]
        field = danger.ways.towards(self._battle.once(aims.beside, goal) if piece.vehicle else goal)
        here = place_of(self._battle, unit)
        if self._content(view, unit, field.far[here], danger.ways.sheltered[here]):
            return
        taken = {other.spot.index for other in view.own.values()}
        for end in self._wishes(view, unit, here, field):
            if end not in taken and (piece.id, end) not in self._been:
                yield Bound(unit, here, end, danger.safety(here, end))

    def _content(self, view: View, unit: Unit, far: float, sheltered: bool) -> bool:
        """Whether a stand is better off where it is."""
        piece = unit.piece
        if self._waits and (sheltered or piece.vehicle):
            posted = not piece.platoon.arrives and len(self._garrisons) > 0
            return posted or far < _NEAR_ENOUGH
        if piece.squad or piece.kind.commands:
            return False
        marks = view.enemy.values()
        return any(not enemy.piece.staff and sees(view, unit.spot, enemy.spot) for enemy in marks)

    def _wishes(self, view: View, unit: Unit, here: int, field: Field) -> list[int]:
        """The places that a stand would step to, best first."""
        piece, places, far = unit.piece, self._battle.places, field.far
        onward = field.onward[here] if unit.spot.index >= 0 else [*field.onward[here], here]
        if piece.vehicle:
            return onward
        leader = None if piece.leader is None else view.own.get(piece.leader)
        if piece.squad:
            if not leader:
                return onward
            post = place_of(self._battle, leader)
            if self._in_command:
                seen = places.sight[post]
                return [end for end in onward if seen >> end & 1]
            return onward if leader.status or far[here] > far[post] - _BOUND else []
        garrisons = self._garrisons.values()
        squads = [
            place_of(self._battle, view.own[stand])
            for stand in self._squads[piece]
            if stand in view.own and stand not in garrisons
        ]
        front = min((far[place] for place in squads), default=inf)
        behind = [end for end in onward if far[end] >= front - 0.3]
        if piece.kind.commands == "platoon" and self._in_command and squads:
            return self._rounding_up(here, squads, behind)
        return behind

    def _rounding_up(self, here: int, squads: list[int], onward: list[int]) -> list[int]:
        """A commander whose squads can't move without him goes where he sees the most of them."""
        places, flock = self._battle.places, sum(1 << place for place in set(squads))

        def in_sight(place: int) -> int:
            return (places.sight[place] & flock).bit_count()

        now = in_sight(here)
        keeping = [end for end in onward if in_sight(end) >= now]
        if keeping or now == flock.bit_count():
            return keeping
        better = [end for end in places.steps(places.spots[here]) if in_sight(end) > now]
        return sorted(better, key=in_sight, reverse=True)[:3]


def _in_platoon(piece: Piece) -> bool:
    return piece.leader is not None or piece.kind.commands == "platoon"
