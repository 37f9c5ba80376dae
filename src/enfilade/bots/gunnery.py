"""Choosing shots: whom to fire on, with which group, and where on a mover's path."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from enfilade.bots import chances
from enfilade.bots.danger import Foes
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Unit, View, aiming, groups, reaction
from enfilade.game.actions import Barrage, Fire, React
from enfilade.game.options import place_of
from enfilade.game.sight import sees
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
        if not seen >> (here := place_of(battle, firer)) & 1:
            continue
        if piece.shoots and (
            target := foes.nearest(here, foes.infantry) or foes.nearest(here, foes.staff)
        ):
            team = piece.id if piece.leader is None or piece.vehicle else piece.leader
            if not (prospect := found.get((team, target.piece.id))):
                prospect = found[team, target.piece.id] = Prospect(target, [])
            prospect.firers.append(firer)
            cover = battle.places.cover[here][place_of(battle, target)] or int(target.hugging)
            prospect.missing *= 1 - battle.once(chances.of_small_arms, piece, cover)
        if foes.vehicles and piece.weapon and (target := foes.nearest(here, foes.vehicles)):
            missing = 1 - chances.of_shot(view, firer, target)
            found[piece.id, target.piece.id] = Prospect(target, [firer], missing)
    return found.values()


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


def shots(view: View, prospect: Prospect) -> Iterator[Fire]:
    """The prospect as a group, led by the first of its stands that may pick that target."""
    firers, target = prospect.firers, prospect.target
    if len(firers) == 1:
        yield Fire((firers[0].piece.id,), target.piece.id)
        return
    for turn, lead in enumerate(firers):
        if not aiming.why_not_target(view, lead, target):
            stands, chief = strongest(view, firers[turn:], target)
            yield Fire(stands, target.piece.id, chief)
            return


def barrages(view: View, foes: Foes, caller: Unit) -> Iterator[Barrage]:
    seen = view.battle.places.sight[place_of(view.battle, caller)] & (foes.infantry | foes.staff)
    for target in sorted(foes.among(seen), key=worth, reverse=True):
        if sees(view, caller.spot, target.spot):
            yield Barrage(caller.piece.id, target.piece.id)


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
                yield React(stands, stop, chief)
                yield React((lead.piece.id,), stop)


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
