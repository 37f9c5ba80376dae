"""Moving up by bounds: squads lead from cover to cover, and everyone else follows."""

from collections.abc import Iterator, Mapping
from math import inf

from msgspec import Struct

from enfilade.bots import aims
from enfilade.bots.danger import Danger, Foes
from enfilade.bots.ways import Field, Goal, Ways
from enfilade.game import Battle, Piece, Unit, View
from enfilade.game.actions import Move
from enfilade.game.options import place_of
from enfilade.scenario.model import Seat

_NEAR_ENOUGH = 3.0
"""How far from its goal a reserve of the waiting side digs in."""
_BOUND = 2.5
"""How far a squad gets ahead of its commander."""
_KEEP = 9
_REAR = 99
_SUPPORT = -1
"""The team of all who are in no platoon, and follow the whole force."""


class Bound(Struct, frozen=True):
    """A step that a stand would like to take, and its chance of keeping the initiative."""

    unit: Unit
    start: int
    end: int
    safety: float
    far: float
    """How far the stand is from its goal."""


class Wish(Struct, frozen=True):
    """The places that a stand would step to, best first."""

    unit: Unit
    start: int
    ends: list[int]
    far: float


class Advance:
    """One side's movement. No stand goes to the same place twice in an initiative.

    It thinks again about a platoon only when the platoon, its goal or the danger has changed.
    """

    def __init__(self, view: View) -> None:
        self._battle = battle = view.battle
        self._waits = aims.waits(battle, view.seat)
        self._in_command = any(battle.must_see_leader[view.seat])
        self._teams = battle.once(_teams, view.seat)
        self.foes, self._facts = Foes(view), (view.enemy, view.no_fire, view.smoke)
        self._dangers: dict[bool, Danger] = {}
        self._own: Mapping[int, Unit] = {}
        self._initiative = 0
        self._been: set[tuple[int, int]] = set()
        self._garrisons: dict[int, int] = {}
        self._goals: list[Goal] = []
        self._wishes: dict[int, list[Wish]] = {}
        """By team. A team that is missing must think again."""
        self._held_up: dict[int, list[Bound]] = {}
        """By team: the least risky step of each stand that has no safe one."""

    def take_stock(self, view: View) -> None:
        enemy, no_fire, smoke = self._facts
        if enemy is not view.enemy or no_fire != view.no_fire or smoke != view.smoke:
            self.foes, self._facts = Foes(view), (view.enemy, view.no_fire, view.smoke)
        for vehicle, danger in list(self._dangers.items()):
            if not danger.holds(view, self.foes):
                del self._dangers[vehicle]
                self._held_up.clear()
        if view.initiative != self._initiative:
            self._initiative = view.initiative
            self._been.clear()
            self._rethink(_SUPPORT)
            self._set_goals(view)
        if view.own is not self._own:
            self._note_changes(view)

    def _note_changes(self, view: View) -> None:
        before, self._own = self._own, view.own
        changed = [unit for stand, unit in view.own.items() if before.get(stand) is not unit]
        if len(before) != len(view.own):
            changed += [unit for stand, unit in before.items() if stand not in view.own]
        for unit in changed:
            self._rethink(_team_of(unit.piece))
        if any(unit.spot.index in goal for unit in changed for goal in self._goals):
            self._set_goals(view)

    def _set_goals(self, view: View) -> None:
        garrisons = aims.garrisons(view)
        goals = aims.goals(view, garrisons)
        if (garrisons, goals) != (self._garrisons, self._goals):
            self._garrisons, self._goals = garrisons, goals
            self._wishes.clear()
            self._held_up.clear()

    def _rethink(self, team: int) -> None:
        self._wishes.pop(team, None)
        self._held_up.pop(team, None)

    def danger(self, view: View, vehicle: bool = False) -> Danger:
        if vehicle not in self._dangers:
            self._dangers[vehicle] = Danger(view, self.foes, vehicle)
        return self._dangers[vehicle]

    def is_free(self, unit: Unit) -> bool:
        """Whether a stand can be spared from holding an objective."""
        return unit.piece.id not in self._garrisons.values()

    def far(self, unit: Unit) -> float:
        """How far a stand is from its goal."""
        return self._field(unit.piece).far[place_of(self._battle, unit)]

    def safe_moves(self, view: View) -> Iterator[Move]:
        """Moves that no known enemy can fire on."""
        for team in self._teams:
            if team in self._held_up:
                continue
            if team not in self._wishes:
                self._wishes[team] = self._wishes_of(view, team)
            held_up: list[Bound] = []
            for wish in self._wishes[team]:
                piece = wish.unit.piece
                if piece.squad or piece.kind.commands or not self._in_position(wish):
                    yield from self._safe_steps(view, wish, held_up)
            self._held_up[team] = held_up

    def _safe_steps(self, view: View, wish: Wish, held_up: list[Bound]) -> Iterator[Move]:
        piece, best = wish.unit.piece, (0.0, 0)
        safety_of = self.danger(view, piece.vehicle is not None).safety
        for end in wish.ends:
            if (piece.id, end) not in self._been:
                if (safety := safety_of(wish.start, end)) == 1:
                    yield self.step(piece, wish.start, end)
                elif safety > best[0]:
                    best = safety, end
        if best[0] and (piece.squad or piece.vehicle or piece.kind.commands == "platoon"):
            held_up.append(Bound(wish.unit, wish.start, best[1], best[0], wish.far))

    def step(self, piece: Piece, start: int, end: int) -> Move:
        self._been.update([(piece.id, start), (piece.id, end)])
        return Move(piece.id, self._battle.places.points[end])

    def held_up(self) -> list[Bound]:
        """The best step under fire of each squad or vehicle that has no safe one."""
        bounds = [bound for team in self._held_up.values() for bound in team]
        return [bound for bound in bounds if (bound.unit.piece.id, bound.end) not in self._been]

    def _in_position(self, wish: Wish) -> bool:
        """A weapon or an observer with something to fire at stays where it is."""
        piece, foes = wish.unit.piece, self.foes
        marks = foes.infantry | (foes.vehicles if piece.weapon else 0)
        useful = piece.armed or wish.unit.missions
        return not useful or bool(marks & self._battle.places.sight[wish.start])

    def _field(self, piece: Piece) -> Field:
        battle, goal = self._battle, self._goals[piece.team % len(self._goals)]
        if piece.vehicle:
            return battle.once(Ways, piece.seat, True).towards(battle.once(aims.beside, goal))
        return battle.once(Ways, piece.seat, False).towards(goal)

    def _wishes_of(self, view: View, team: int) -> list[Wish]:
        own, battle, garrisons = view.own, self._battle, self._garrisons.values()
        members = [own[stand] for stand in self._teams[team] if stand in own]
        fit = [
            unit
            for unit in members
            if not (unit.status or unit.hugging or unit.stuck or (self._waits and unit.hidden))
            and unit.piece.id not in garrisons
        ]
        if not fit:
            return []
        ahead = own.values() if team == _SUPPORT else members
        squads = [
            place_of(battle, u) for u in ahead if u.piece.squad and u.piece.id not in garrisons
        ]
        taken = {unit.spot.index for unit in own.values()}
        wishes = []
        for unit in fit:
            field, here = self._field(unit.piece), place_of(battle, unit)
            if not (self._waits and self._posted(unit, field.far[here])):
                onward = [end for end in field.onward[here] if end not in taken]
                if unit.spot.index < 0 and here not in taken:
                    onward.append(here)
                if ends := self._ends(view, unit, here, onward, field.far, squads):
                    wishes.append(Wish(unit, here, ends, field.far[here]))
        return wishes

    def _posted(self, unit: Unit, far: float) -> bool:
        """Whether a stand of the waiting side is well enough where it is."""
        if not (unit.piece.vehicle or self._battle.gives_cover(unit.spot)):
            return False
        return far < _NEAR_ENOUGH or bool(self._garrisons and not unit.piece.platoon.arrives)

    def _ends(
        self,
        view: View,
        unit: Unit,
        here: int,
        onward: list[int],
        far: list[float],
        squads: list[int],
    ) -> list[int]:
        piece = unit.piece
        if piece.vehicle:
            return onward
        if piece.squad:
            if team_rear := [far[p] for p in squads if far[p] < inf]:
                if far[here] < max(team_rear) - _REAR and piece.leader is not None:
                    return []
            if piece.leader is None or not (leader := view.own.get(piece.leader)):
                return onward
            post = place_of(self._battle, leader)
            if self._in_command:
                seen = self._battle.places.sight[post]
                return [end for end in onward if seen >> end & 1] if seen >> here & 1 else []
            return onward if leader.status or far[here] > far[post] - _BOUND else []
        front = min([far[place] for place in squads], default=inf)
        behind = [end for end in onward if far[end] >= front - 0.3]
        if piece.kind.commands == "platoon" and self._in_command and squads:
            return self._rounding_up(here, squads, behind)
        return behind

    def _rounding_up(self, here: int, squads: list[int], onward: list[int]) -> list[int]:
        """A commander whose squads can't move without him goes where he sees the most of them."""
        places, flock = self._battle.places, sum([1 << place for place in set(squads)])

        def in_sight(place: int) -> int:
            return (places.sight[place] & flock).bit_count()

        now = in_sight(here)
        keeping = [end for end in onward if in_sight(end) >= min(now, _KEEP)]
        if now and (keeping or now == flock.bit_count()):
            return keeping
        better = [end for end in places.steps(places.spots[here]) if in_sight(end) > now]
        return sorted(better, key=in_sight, reverse=True)[:3] or keeping


def _team_of(piece: Piece) -> int:
    in_platoon = piece.leader is not None or piece.kind.commands == "platoon"
    return piece.team if in_platoon else _SUPPORT


def _teams(battle: Battle, seat: Seat) -> dict[int, list[int]]:
    """The stands of each team that can move, with the support last."""
    teams: dict[int, list[int]] = {}
    for piece in sorted(battle.roster[seat], key=lambda piece: _team_of(piece) == _SUPPORT):
        if not piece.kind.sniper:
            teams.setdefault(_team_of(piece), []).append(piece.id)
    return teams
