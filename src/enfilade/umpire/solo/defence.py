"""The computer's plot. Each choice is by lot, weighted towards what a player would choose."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import groupby
from math import sqrt
from random import Random

from enfilade.game.position.profiles import Profile
from enfilade.umpire.encounter import Encounter
from enfilade.umpire.entries import Plot
from enfilade.umpire.solo.sketch import Place, Sketch
from enfilade.umpire.solo.tabletop import COMPUTER

_KEENNESS = 3
"""Worth is raised to this power before the draw, so that a poor choice is rare."""
_OUTPOST_CHANCE = 0.3


def plotted(encounter: Encounter, sketch: Sketch, luck: Random) -> Plot:
    planner = _Planner(sketch, luck)
    loose: list[Profile] = []
    for _, members in groupby(encounter.roster[COMPUTER], lambda each: each.platoon_id):
        platoon = list(members)
        if any(each.squad for each in platoon):
            planner.garrison(platoon)
        else:
            loose += platoon
    for profile in loose:
        planner.site(profile)
    return Plot(planner.stands, planner.mines(encounter.most_mines(COMPUTER)))


class _Planner:
    def __init__(self, sketch: Sketch, luck: Random) -> None:
        self._sketch, self._luck = sketch, luck
        self.stands: dict[int, Place] = {}
        self._filled: Counter[Place] = Counter()
        self._views = {at: self._view_from(at) for at in sketch.hiding_places}

    def garrison(self, platoon: list[Profile]) -> None:
        """A platoon keeps together, but for an outpost and those whom a building cannot hold."""
        sketch = self._sketch
        home = self._draw(self._with_room(platoon[0]), self._worth_holding)
        squads = [each for each in platoon if each.squad]
        near = (at for at in self._with_room(squads[-1]) if sketch.apart(at, home) < 1.5)
        ahead = [at for at in near if self._is_before(at, home)]
        if len(squads) > 2 and ahead and self._luck.random() < _OUTPOST_CHANCE:
            self._put(squads[-1], self._draw(ahead, self._views.__getitem__))
        for profile in (each for each in platoon if each.id not in self.stands):
            cells = {at: sketch.apart(home, at) for at in self._with_room(profile)}
            self._put(profile, min(cells, key=lambda at: (round(cells[at]), -self._views[at])))

    def site(self, profile: Profile) -> None:
        """A weapon or an observer wants a view, and a commander to be with his men."""

        def worth(at: Place) -> float:
            if profile.kind.commands:
                return self._filled[at] * self._nearness(at)
            view = self._views[at] * sqrt(self._nearness(at))
            if profile.staff:  # An observer is given away by any friend who fires beside him.
                exposed = all(self._is_before(at, each) for each in self._filled)
                return view / (1 + self._filled[at] + exposed)
            bare = at in self._sketch.objectives and not self._filled[at]
            return view * (1 + bare) / (1 + 0.15 * self._filled[at])

        self._put(profile, self._draw(self._with_room(profile), worth))

    def mines(self, count: int) -> tuple[Place, ...]:
        """In empty cover on the way to an objective, and best where its own men can see."""
        sketch, laid = self._sketch, list[Place]()

        def worth(at: Place) -> float:
            watched = any(sketch.seems_to_see(at, each) for each in self._filled)
            on_the_way = any(self._is_before(at, each) for each in sketch.objectives)
            return self._nearness(at) * (1 + watched) * (1 + 2 * on_the_way)

        free = [at for at in sketch.theirs if at not in (*self.stands.values(), *sketch.objectives)]
        while len(laid) < min(count, len(free)):
            laid.append(self._draw([at for at in free if at not in laid], worth))
        return tuple(laid)

    def _worth_holding(self, at: Place) -> float:
        sketch = self._sketch
        guarded = any(self._filled[each] for each in sketch.objectives)
        if at in sketch.objectives:
            use = 3.0 if guarded else 5.0
        else:
            use = 1 + 0.3 * any(sketch.seems_to_see(at, each) for each in sketch.objectives)
        return use * self._nearness(at) * sqrt(self._views[at]) / (1 + 2 * self._filled[at])

    def _view_from(self, at: Place) -> float:
        """How much of the ground that the attacker must cross seems to be in sight."""
        sketch, row = self._sketch, self._sketch.features[at].row
        others = (each for each, one in sketch.features.items() if each != at and one.row >= row)
        return 1 + sum(self._nearness(each) for each in others if sketch.seems_to_see(at, each))

    def _nearness(self, at: Place) -> float:
        cells = min(self._sketch.apart(at, each) for each in self._sketch.objectives)
        return 1 / (1 + 0.35 * cells)

    def _is_before(self, at: Place, other: Place) -> bool:
        return self._sketch.features[at].row > self._sketch.features[other].row

    def _with_room(self, profile: Profile) -> list[Place]:
        """With room nowhere, they crowd in."""
        sketch = self._sketch

        def fits(at: Place) -> bool:
            capacity = sketch.capacity(at)
            full = profile.takes_room and capacity is not None and self._filled[at] >= capacity
            return not (full or (profile.vehicle and sketch.terrain[at].bars_vehicles))

        return list(filter(fits, sketch.hiding_places)) or sketch.hiding_places

    def _put(self, profile: Profile, at: Place) -> None:
        self.stands[profile.id] = at
        if profile.takes_room:
            self._filled[at] += 1

    def _draw(self, places: Iterable[Place], worth: Callable[[Place], float]) -> Place:
        listed = list(places)
        return self._luck.choices(listed, [worth(at) ** _KEENNESS + 1e-9 for at in listed])[0]
