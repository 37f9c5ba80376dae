"""Choosing shots: whom to fire on, with which group, and where on a mover's path."""

from collections.abc import Iterator

from enfilade.bots import chances
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Unit, View, aiming, groups, missions, reaction, why_not
from enfilade.game.actions import Barrage, Fire, React
from enfilade.game.sight import in_sight, watched
from enfilade.table.places import members

_WORTH_BREAKING_COVER = 0.2
_TOO_CLOSE = 6
"""Stand widths within which hidden troops fire at whatever they can."""


def worth(target: Unit) -> float:
    """What suppressing or killing an enemy is worth, where a fresh squad is 1."""
    piece = target.piece
    if piece.vehicle:
        return 2.5
    value = 0.5 if piece.staff else 1.3 if piece.kind.crew_served else 1.0
    return value * 1.5 if target.status is SUPPRESSED else value


def prospects(view: View) -> list[tuple[float, float, list[Unit], Unit]]:
    """Each platoon's likely shots, by sight alone: the chance, the worth, firers and target."""
    teams: dict[tuple[int, int], tuple[list[Unit], Unit]] = {}
    enemies = view.enemy.values()
    for firer in watched(view):
        piece = firer.piece
        if firer.status is SUPPRESSED or not (piece.shoots or piece.weapon):
            continue
        seen = [e for e in in_sight(view, firer.spot, enemies) if aiming.can_hurt(firer, e)]
        here = firer.spot.z
        soft = [e for e in seen if e.piece.fights and not e.piece.vehicle]
        soft = soft or [e for e in seen if not e.piece.vehicle]
        for choices in (soft, [e for e in seen if e.piece.vehicle]):
            if choices:
                target = min(choices, key=lambda enemy: abs(enemy.spot.z - here))
                alone = piece.leader is None or piece.vehicle or target.piece.vehicle
                team = piece.id if alone or piece.leader is None else piece.leader
                teams.setdefault((team, target.piece.id), ([], target))[0].append(firer)
    return [
        (_chance(view, firers, target), worth(target), firers, target)
        for firers, target in teams.values()
    ]


def _chance(view: View, firers: list[Unit], target: Unit) -> float:
    missing = 1.0
    for firer in firers:
        missing *= 1 - chances.of_shot(view, firer, target)
    return 1 - missing


def strongest(view: View, firers: list[Unit], target: Unit) -> tuple[tuple[int, ...], int | None]:
    """The largest firegroup or crossfire that the first of these stands can lead."""
    if len(firers) == 1:
        return (firers[0].piece.id,), None
    group = groups.firegroup(view, firers[0], target)
    if len(group) < len(firers):
        stands, chief = groups.crossfire(view, firers[0], target)
        if len(stands) > len(group):
            return stands, chief
    return group, None


def fire_at(view: View, firers: list[Unit], target: Unit) -> Fire | None:
    for turn, lead in enumerate(firers):
        if not (aiming.why_cannot_fire(view, lead) or aiming.why_not_target(view, lead, target)):
            stands, chief = strongest(view, firers[turn:], target)
            return Fire(stands, target.piece.id, chief)
    return None


def barrage(view: View, caller: Unit) -> Barrage | None:
    if missions.why_no_mission(view, caller):
        return None
    seen = [e for e in in_sight(view, caller.spot, view.enemy.values()) if not e.piece.vehicle]
    return Barrage(caller.piece.id, max(seen, key=worth).piece.id) if seen else None


def reactions(view: View) -> Iterator[React]:
    """Reactive shots that are worth taking, best first."""
    offered = view.reaction
    assert offered
    chance_at: dict[int, tuple[float, list[Unit], Unit]] = {}
    for stop in _likely_stops(offered.watchers):
        target = reaction.mover_at(view, stop)
        firers = [view.own[s] for s, mask in offered.watchers.items() if mask >> stop & 1]
        chance_at[stop] = _chance(view, firers, target), firers, target
    for stop, (chance, firers, target) in sorted(chance_at.items(), key=lambda at: -at[1][0]):
        for lead in firers:
            if lead.hidden and not _worth_showing(view, lead, target, chance):
                continue
            team = [f for f in firers if f.piece.platoon is lead.piece.platoon and f is not lead]
            if not aiming.why_no_shot(view, lead, target):
                stands, chief = strongest(view, [lead, *team], target)
                for shot in (React(stands, stop, chief), React((lead.piece.id,), stop)):
                    if not why_not(view, shot):
                        yield shot


def _likely_stops(watchers: dict[int, int]) -> list[int]:
    """For each watcher, the middle and the end of the stretch that it sees."""
    stops: set[int] = set()
    for mask in set(watchers.values()):
        seen = members(mask)
        stops.update((seen[(len(seen) - 1) // 2], seen[-1]))
    return sorted(stops)


def _worth_showing(view: View, firer: Unit, target: Unit, chance: float) -> bool:
    near = abs(firer.spot.z - target.spot.z) < _TOO_CLOSE * view.battle.width
    return near or (chance >= _WORTH_BREAKING_COVER and not target.piece.staff)
