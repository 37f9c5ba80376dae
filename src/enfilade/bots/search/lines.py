"""Dressing a platoon's line, so that every gun in it has a shot."""

from collections.abc import Iterator

from msgspec.structs import replace

from enfilade.bots.search.lookahead import Forecast
from enfilade.bots.tactics import chances, gunnery
from enfilade.bots.tactics.advance import Advance
from enfilade.bots.tactics.gunnery import Prospect
from enfilade.bots.tactics.posts import Posts
from enfilade.bots.tactics.trek import Crowd, Step
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Unit, View
from enfilade.game.rules import aiming
from enfilade.game.rules.sight import in_the_way

_A_GUN = 0.9
"""What it is worth to go from no chance of suppressing to a certain one, for a few initiatives."""
_HIT = 0.2


def sidesteps(view: View, advance: Advance, prospect: Prospect) -> Iterator[tuple[Forecast, Step]]:
    """Steps within its post that would give one more of a platoon a shot at its target."""
    target, lead, battle = prospect.target, prospect.firers[0], view.battle
    if target.piece.staff or target.piece.vehicle or lead.piece.leader is None:
        return
    posts = battle.once(Posts)
    guns = [
        unit
        for unit in view.own.values()
        if unit.piece.leader == lead.piece.leader
        and unit.piece.shoots
        and unit.piece.infantry
        and unit.status is not SUPPRESSED
        and posts.masks[lead.spot.near] >> unit.spot.near & 1
    ]
    firing = [unit for unit in guns if not aiming.why_no_shot(view, unit, target)]
    missing = 1 - gunnery.chance_of(view, firing, target)
    for unit in guns:
        if unit in firing or unit.status or unit.hugging or unit.hidden:
            continue
        if moved := _with_a_shot(view, advance, unit, firing, target):
            gain = _A_GUN * missing * chances.of_shot(view, moved, target)
            safety = 1.0
            for enemy in advance.danger(view).watchers(unit.spot.near, moved.spot.near):
                safety *= 1 - battle.once(chances.of_small_arms, enemy.piece, 1)
            step = Step(unit, unit.spot.near, moved.spot.near)
            yield Forecast(gain - _HIT * (1 - safety), 1 - safety), step


def _with_a_shot(
    view: View, advance: Advance, unit: Unit, firing: list[Unit], target: Unit
) -> Unit | None:
    """A stand, moved to where it has a clear line and blocks nobody else's."""
    battle, places = view.battle, view.battle.places
    mark, clearance = target.spot.z, battle.width / 2
    shut = Crowd(view, advance.been).taken | advance.been.get(unit.piece.id, 0)
    free = places.moves_of(unit.spot) & places.sight[target.spot.near] & ~shut
    others = [each for each in view.own.values() if each is not unit and not each.piece.staff]
    for place in battle.once(Posts).places[unit.spot.near]:
        if free >> place & 1 and battle.gives_cover(spot := places.spots[place]):
            moved = replace(unit, spot=spot)
            blocks = any(in_the_way(each.spot.z, mark, [moved], clearance) for each in firing)
            if not (blocks or in_the_way(spot.z, mark, others, clearance)):
                return moved
    return None
