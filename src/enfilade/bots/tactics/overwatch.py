"""The referee's word on a move that a bot is about to make: who could fire on it, and smoke."""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from itertools import compress, islice, takewhile
from math import log

import numpy as np
from msgspec.structs import replace

from enfilade.bots.tactics import chances
from enfilade.bots.tactics.arrays import Points, TerrainArrays
from enfilade.bots.tactics.exposure import IN_COVER, IN_THE_OPEN
from enfilade.bots.tactics.place_sets import mask_of, seen_by
from enfilade.bots.tactics.risks import chance_of_stop
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import OTHER, Battle, Stand, View, why_not
from enfilade.game.actions import Smoke
from enfilade.game.rules import missions, moves
from enfilade.game.rules.aiming import can_fire_on, why_outside_arcs
from enfilade.game.rules.overwatch import as_sighted, has_shot
from enfilade.game.rules.sight import smoked
from enfilade.table.geometry import ahead, along, bearing, distance, rounded
from enfilade.table.places import members
from enfilade.table.spots import Spot

_ENEMIES_TO_BLIND, _RETREATS_TRIED = 2, 6
_SCREEN_DEGREES = 15  # Screens lie at even angles, so that the same points come up again.
_WAYS_KEPT = 16_384


class Gauntlet:
    """All that may stop one move. Sets of enemies are bit masks of their ids."""

    __slots__ = ("_safety", "_silenced", "firers", "obstacles", "shots")

    def __init__(self, shots: dict[int, float], obstacles: float = 1) -> None:
        self.shots, self.firers = shots, mask_of(shots)
        """By enemy: his chance of taking the initiative, even if he cannot fire just now."""
        self.obstacles = obstacles
        """The chance of getting through known mines and wire."""
        self._silenced, self._safety = -1, obstacles

    def safety(self, silenced: int) -> float:
        """Roughly, the chance that the move keeps the initiative."""
        if self.shots and silenced != self._silenced:
            self._silenced, self._safety = silenced, self.obstacles
            for enemy_id, stopping in self.shots.items():
                if not silenced >> enemy_id & 1:
                    self._safety *= 1 - stopping
        return self._safety

    def then(self, later: "Gauntlet") -> "Gauntlet":
        """That of two moves. Each enemy counts once, since he either stops the mover or misses."""
        if self is _CLEAR or later is _CLEAR:
            return later if self is _CLEAR else self
        shots = {n: max(chance, self.shots.get(n, 0)) for n, chance in later.shots.items()}
        return Gauntlet(self.shots | shots, self.obstacles * later.obstacles)


_CLEAR = Gauntlet({})


def silenced_in(view: View) -> int:
    """The enemies who cannot react just now."""
    suppressed = [each for each, stand in view.enemy.items() if stand.status is SUPPRESSED]
    return mask_of([*suppressed, *view.no_fire])


class Overwatch:
    """It holds good until smoke or obstacles change, or an enemy moves, turns, appears or dies."""

    def __init__(self, view: View) -> None:
        self._view, self._battle, self._ways = view, view.battle, view.battle.cached(_ways)
        self._gauntlets: dict[object, Gauntlet] = {}
        self._screens: dict[object, tuple[float, Smoke] | None] = {}
        self._firers: dict[bool, _Firers] = {}

    def of(self, stand: Stand, end: Spot) -> Gauntlet:
        key = stand.profile, stand.spot, end
        if (found := self._gauntlets.get(key)) is None:
            found = self._gauntlets[key] = self._find(stand, end)
        return found

    def best_screen(
        self, view: View, silenced: int, caller: Stand, stand: Stand, end: Spot
    ) -> tuple[float, Smoke] | None:
        """The smoke that most eases a move, and the log risk that it saves if it lands."""
        if not caller.has_smoke:
            return None
        gauntlet = self.of(stand, end)
        if (
            key := (caller.profile, caller.spot, gauntlet, gauntlet.firers & silenced)
        ) not in self._screens:
            worst = sorted(members(gauntlet.firers & ~silenced), key=lambda n: -gauntlet.shots[n])
            firers = [view.enemy[enemy_id] for enemy_id in worst[:_ENEMIES_TO_BLIND]]
            found = (self._screen(view, silenced, caller, stand, end, each) for each in firers)
            self._screens[key] = max(filter(None, found), key=lambda each: each[0], default=None)
        return self._screens[key]

    def retreats(self, silenced: int, stand: Stand, free: int) -> list[int]:
        """The nearest few `free` places, out of the enemy's sight, that it can slip away to."""
        battle, spots, here = self._battle, self._battle.places.spots, stand.spot
        seen = seen_by(battle, self._view.enemy.values())
        unseen = members(free & ~seen) if here.feature and seen >> here.near & 1 else ()
        behind = (
            spot
            for spot in sorted(
                map(spots.__getitem__, unseen), key=lambda s: round(abs(s.z - here.z), 3)
            )
            if moves.backs_away(battle, stand, spot.point)
            or moves.retreats_out_of_sight(battle, here, spot)
        )
        near = islice(behind, _RETREATS_TRIED)
        return [spot.index for spot in near if self.of(stand, spot).safety(silenced) == 1]

    def _screen(
        self, view: View, silenced: int, caller: Stand, stand: Stand, end: Spot, enemy: Stand
    ) -> tuple[float, Smoke] | None:
        """Between one enemy and a move, as near to him as the caller can lay it."""
        battle, there = self._battle, enemy.spot.point
        if not battle.places.sight[caller.spot.near] & mask_of([enemy.spot.near, stand.spot.near]):
            return None
        middle = along(stand.spot.point, end.point, 0.5)
        facing = float(round(bearing(there, middle) / _SCREEN_DEGREES) * _SCREEN_DEGREES % 360)
        before = self.of(stand, end).safety(silenced)
        apart = distance(there, middle)
        for inches in (battle.width / 2, 3 * battle.width, round(apart - 2 * battle.width)):
            smoke = Smoke(caller.id, rounded(ahead(there, facing, inches)), facing)
            if (
                0 < inches < apart
                and battle.table.sees(caller.spot.eye, smoke.at)  # Most fail this quick test.
                and not why_not(view, smoke)
            ):
                screened = replace(view, smoke=(*view.smoke, missions.screen_of(view, smoke)))
                if (after := Overwatch(screened).of(stand, end).safety(silenced)) > before > 0:
                    return round(log(after / before), 6), smoke
        return None

    def _find(self, stand: Stand, end: Spot) -> Gauntlet:
        view, driving = self._view, stand.profile.vehicle is not None
        obstacles = _through_obstacles(view, stand, end) if view.sections else 1
        if not (firers := self._firers.get(driving)):
            firers = self._firers[driving] = _Firers(view, driving)
        shots = firers.shots(stand, self._ways(stand.spot, end, driving)) if firers.any else {}
        return Gauntlet(shots, obstacles) if shots or obstacles != 1 else _CLEAR


class _Firers:
    """The known enemies who have a weapon for vehicles, or else for infantry.

    Their friends are taken not to be in their way.
    """

    def __init__(self, view: View, vehicles: bool) -> None:
        stands = [s for s in view.enemy.values() if s.profile.armed and can_fire_on(s, vehicles)]
        self.any = bool(stands)
        self._placed = {stand.spot.index: stand for stand in stands if stand.spot.bit}
        self._places = mask_of(self._placed)
        self._elsewhere = [stand for stand in stands if not stand.spot.bit]
        self._eyes = np.array([stand.spot.eye_z for stand in self._elsewhere])
        self._view = replace(view, seat=OTHER[view.seat], own=view.enemy, enemy=view.own)
        self._forbidding = bool(view.battle.rules.index.forbidding)
        self._limited = mask_of([s.id for s in stands if self._forbidding or _has_arc(view, s)])

    def shots(self, stand: Stand, way: "_Way") -> dict[int, float]:
        """See `Gauntlet.shots`."""
        if not (seeing := self._seeing(way)):
            return {}
        battle, start, end, smoke = self._view.battle, way.start, way.end, self._view.smoke
        profile = stand.profile
        vehicle = battle.cached(chances.first_of_kind, profile) if profile.vehicle else None
        stops, in_the_open, shots = -1, way.in_the_open, {}
        if start.feature and moves.backs_away(battle, stand, end.point):
            stops = way.beyond_start
        elif start.feature and moves.retreats_out_of_sight(battle, start, end):
            seeing = [each for each in seeing if battle.places.sees(each[0].spot, end)]
        for enemy, seen in seeing:
            firer, mask = enemy.profile, seen & stops
            if mask and (
                not (smoke or self._limited >> firer.id & 1)
                or self._has_shot(enemy, stand, way, mask)
            ):
                exposure = IN_THE_OPEN if mask & in_the_open else IN_COVER
                inches = round(abs(enemy.spot.z - end.z)) if vehicle else 0
                shots[firer.id] = battle.cached(chance_of_stop, firer, vehicle, exposure, inches)
        return shots

    def _seeing(self, way: "_Way") -> list[tuple[Stand, int]]:
        """Those who see any of its stops, each with the set of those."""
        found = [(self._placed[at], way.seen[at]) for at in members(way.seen_from(self._places))]
        if self._elsewhere and any(masks := way.watch(self._eyes)):
            found += compress(zip(self._elsewhere, masks, strict=True), masks)
        return found

    def _has_shot(self, enemy: Stand, stand: Stand, way: "_Way", mask: int) -> bool:
        """Arcs and smoke seldom leave a shot only between the stops that are tried."""
        view, limited = self._view, self._limited >> enemy.profile.id & 1
        for number in _stops_to_try(mask):
            stop = way.stops[number]
            if self._forbidding:
                if has_shot(view, enemy, stand, stop):
                    return True
            elif not (
                (limited and why_outside_arcs(view, enemy, stop, ""))
                or (view.smoke and smoked(view.smoke, enemy.spot.z, complex(*stop)))
            ):
                return True
        return False


def _has_arc(view: View, firer: Stand) -> bool:
    feature = firer.spot.feature
    return bool(firer.profile.arc < 360 or view.works or (feature and feature.facing is not None))


@lru_cache(4096)
def _stops_to_try(mask: int) -> tuple[int, ...]:
    seen = members(mask)
    return tuple(dict.fromkeys([seen[-1], seen[0], seen[len(seen) // 2]]))


class _Way:
    """One move's stops, and sets of them. Games on a table share what has been asked."""

    def __init__(self, battle: Battle, start: Spot, end: Spot, vehicle: bool) -> None:
        self._battle, self.start, self.end = battle, start, end
        route = battle.route(start, end, vehicle)
        self.stops, self._sighted = route.stops, route.array
        if start.structure or end.structure:
            self._sighted = np.array([complex(*at) for at in as_sighted(battle, start, self.stops)])
        self.seen: dict[int, int] = {}
        """By place: the stops in sight, once `seen_from` has found that there are any."""
        self._asked = self._seeing = 0

    def seen_from(self, places: int) -> int:
        """Those of a set of places that see any of its stops."""
        if unasked := places & ~self._asked:
            new = members(unasked)
            masks = self.watch(self._battle.cached(TerrainArrays).eyes.take(new))
            self.seen.update(compress(zip(new, masks, strict=True), masks))
            self._seeing = mask_of([*self.seen])
            self._asked |= unasked  # Last, since games in other threads share it.
        return places & self._seeing

    def watch(self, eyes: Points) -> list[int]:
        return self._battle.table.watch(self._sighted, eyes)

    @cached_property
    def in_the_open(self) -> int:
        """Those between the feature that it leaves and the one in which it ends."""
        battle, last = self._battle, len(self.stops) - 1
        stops = self.beyond_start if battle.gives_cover(self.start) else (2 << last) - 1
        while battle.gives_cover(self.end) and last >= 0:
            stops, last = stops & ~(1 << last), last - 1
            if self.end.feature not in battle.table.features_at(self.stops[last]):
                break
        return stops

    @cached_property
    def beyond_start(self) -> int:
        left, features_at = self.start.feature, self._battle.table.features_at
        inside = takewhile(lambda stop: left in features_at(stop), self.stops if left else ())
        return (1 << len(self.stops)) - (1 << len(list(inside)))


def _ways(battle: Battle) -> Callable[[Spot, Spot, bool], _Way]:
    return lru_cache(_WAYS_KEPT)(partial(_Way, battle))


def _through_obstacles(view: View, stand: Stand, end: Spot) -> float:
    battle, chance = view.battle, 1.0
    for section in view.sections:
        span = battle.span(section.outline, stand.spot.point, end.point)
        if span and (section.kind == "mines" or span[0] > 0):
            vehicle = battle.cached(chances.first_of_kind, stand.profile)
            chance *= battle.cached(chances.of_passing, section.kind, vehicle)
    return chance
