"""Choosing shots: whom to fire on, with which group, and where on a mover's path."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from enfilade.bots.tactics import chances
from enfilade.bots.tactics.danger import Foes
from enfilade.bots.tactics.trek import largest_group
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Unit, View
from enfilade.game.actions import Barrage, Fire, React
from enfilade.game.rules import aiming, reaction
from enfilade.game.rules.overwatch import has_shot
from enfilade.game.rules.sight import sees
from enfilade.table.places import members

_WORTH_BREAKING_COVER = 0.2
_STAFF = 0.5
_FINISHING = 1.5
_TOO_CLOSE = 6
"""Stand widths within which hidden troops fire at whatever they can."""


def worth(target: Unit) -> float:
    """What suppressing or killing an enemy is worth, where a fresh squad is 1."""
    piece = target.piece
    if piece.vehicle:
        return 2.5
    value = _STAFF if piece.staff else 1.3 if piece.kind.crew_served else 1.0
    return value * _FINISHING if target.status is SUPPRESSED else value


class Prospect(Struct):
    """A platoon's likely shot, judged by sight alone."""

    target: Unit
    firers: list[Unit]
    missing: float = 1.0
    """The chance that none of them suppresses or kills."""


def prospects(view: View, foes: Foes) -> Iterable[Prospect]:
    battle, seen = view.battle, foes.seen
    found: dict[tuple[int, int], Prospect] = {}
    for firer in view.own.values() if seen else ():
        piece = firer.piece
        if not piece.armed or firer.status is SUPPRESSED:
            continue
        if not seen >> (here := firer.spot.near) & 1:
            continue
        if piece.shoots and (
            target := foes.nearest(here, foes.infantry) or foes.nearest(here, foes.staff)
        ):
            team = _volley_of(firer, target)
            if not (prospect := found.get((team, target.piece.id))):
                prospect = found[team, target.piece.id] = Prospect(target, [])
            prospect.firers.append(firer)
            cover = battle.places.cover[here][target.spot.near] or int(target.hugging)
            prospect.missing *= 1 - battle.once(chances.of_small_arms, piece, cover)
        if foes.vehicles and piece.weapon and (target := foes.nearest(here, foes.vehicles)):
            missing = 1 - chances.of_shot(view, firer, target)
            found[piece.id, target.piece.id] = Prospect(target, [firer], missing)
    return found.values()


def chance_of(view: View, firers: list[Unit], target: Unit) -> float:
    missing = 1.0
    for firer in firers:
        missing *= 1 - chances.of_shot(view, firer, target)
    return 1 - missing


def best_shot(view: View, prospect: Prospect) -> tuple[float, Fire | None]:
    """The prospect as the largest group that the rules allow, and its chance."""
    target = prospect.target
    firers = [
        firer
        for firer in prospect.firers
        if not (aiming.why_cannot_fire(view, firer) or aiming.why_no_shot(view, firer, target))
    ]
    if not firers:
        return 0, None
    group, chief = _combined(view, firers, target)
    chance = chance_of(view, group, target)
    if group[0].hidden and chance < _WORTH_BREAKING_COVER:
        return 0, None
    return chance, Fire(tuple([firer.piece.id for firer in group]), target.piece.id, chief)


def _combined(view: View, firers: list[Unit], target: Unit) -> tuple[list[Unit], int | None]:
    """The most of a platoon's firers that can fire as one, and the commander if they need him."""
    if len(firers) == 1:
        return firers, None
    group, leader = largest_group(view.battle, firers), firers[0].piece.leader
    if len(group) < len(firers) and leader is not None and (chief := view.own.get(leader)):
        seen = [firer for firer in firers if sees(view, chief.spot, firer.spot)]
        if len(seen) > len(group) and not aiming.why_not_directing(view, chief, (), target):
            return seen, leader
    return group, None


def _volley_of(firer: Unit, target: Unit) -> int:
    """A number that is shared by the stands that might fire at a target together."""
    piece = firer.piece
    if piece.leader is None or not piece.combines or target.piece.vehicle:
        return piece.id
    return piece.leader


def barrages(view: View, foes: Foes, caller: Unit) -> Iterator[Barrage]:
    if seen := view.battle.places.sight[caller.spot.near] & (foes.infantry | foes.staff):
        for target in sorted(foes.among(seen), key=worth, reverse=True):
            if sees(view, caller.spot, target.spot):
                yield Barrage(caller.piece.id, target.piece.id)


def reactions(view: View, breaking_cover: float = _WORTH_BREAKING_COVER) -> Iterator[React]:
    """Reactive shots that are worth taking, at the best point on the path first.

    Hidden stands wait for a close target, or for at least the chance `breaking_cover`.
    """
    offered = view.reaction
    assert offered
    points, too_close = [], _TOO_CLOSE * view.battle.width
    for stop in _likely_stops(offered.watchers):
        target = reaction.mover_at(view, stop)
        firers = [view.own[s] for s, mask in offered.watchers.items() if mask >> stop & 1]
        points.append((-chance_of(view, firers, target), stop, firers, target))
    for chance, stop, firers, target in sorted(points):
        tempting = -chance >= breaking_cover and not target.piece.staff
        volleys: dict[int, list[Unit]] = {}
        for firer in firers:
            keen = not firer.hidden or tempting or abs(firer.spot.z - target.spot.z) < too_close
            if keen and has_shot(view, firer, target, target.spot.point):
                volleys.setdefault(_volley_of(firer, target), []).append(firer)
        for volley in sorted(volleys.values(), key=len, reverse=True):
            group, chief = _combined(view, volley, target)
            yield React(tuple([firer.piece.id for firer in group]), stop, chief)
    # An arc, a friend or smoke may leave a shot at only a few points.
    for stand, mask in offered.watchers.items():
        if not view.own[stand].hidden:
            yield from (React((stand,), stop) for stop in members(mask))


def _likely_stops(watchers: dict[int, int]) -> list[int]:
    """For each watcher, the middle and the end of the stretch that it sees."""
    stops: set[int] = set()
    for mask in set(watchers.values()):
        seen = members(mask)
        stops.update((seen[(len(seen) - 1) // 2], seen[-1]))
    return sorted(stops)
