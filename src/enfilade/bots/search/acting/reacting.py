"""Reactive fire: at which point of a mover's path, and whether to break cover for it."""

from collections.abc import Iterator

from enfilade.bots.search.knowing.weights import worth_of
from enfilade.bots.tactics.volleys import chance_of
from enfilade.game import Stand, View
from enfilade.game.actions import React
from enfilade.game.advice import groups
from enfilade.game.rules import reaction
from enfilade.game.rules.overwatch import has_shot
from enfilade.table.places import members

_CHANCE_TO_BREAK_COVER = 0.3  # Of stopping a squad. It goes by the worth of the target.
_CLOSE_WIDTHS = 6  # Hidden troops fire at whatever comes this near.


def reactions(view: View) -> Iterator[React]:
    """Where the firers together are likeliest to stop the mover, and there the best volley first.

    Of equal points it takes the earliest, which leaves the others a shot if that volley misses.
    """
    assert view.reaction
    watchers, points = view.reaction.watchers, []
    for stop in sorted({stop for mask in set(watchers.values()) for stop in members(mask)}):
        target = reaction.mover_at(view, stop)
        seeing = [view.own[stand_id] for stand_id, mask in watchers.items() if mask >> stop & 1]
        if firers := _willing(view, seeing, target):
            points.append((_chance(view, firers, target), stop, firers, target))
    for _, stop, firers, target in sorted(points, key=lambda point: -point[0]):
        volleys = []
        for lead in firers:
            stand_ids, commander = groups.largest_volley(view, lead, target)
            group = [view.own[stand_id] for stand_id in stand_ids if view.own[stand_id] in firers]
            shot = React(tuple([s.id for s in group]), stop, commander if len(group) > 1 else None)
            volleys.append((_chance(view, group, target), shot))
        yield from (volley for _, volley in sorted(volleys, key=lambda each: -each[0]))


def _willing(view: View, seeing: list[Stand], target: Stand) -> list[Stand]:
    if _is_a_decoy(view, target):
        return []
    able = [stand for stand in seeing if has_shot(view, stand, target, target.spot.point)]
    if _chance(view, able, target) * worth_of(target) >= _CHANCE_TO_BREAK_COVER:
        return able
    close = _CLOSE_WIDTHS * view.battle.width
    return [each for each in able if not each.hidden or abs(each.spot.z - target.spot.z) < close]


def _is_a_decoy(view: View, mover: Stand) -> bool:
    """A miss at a commander in cover would leave the firer NO FIRE when the squads come on."""
    assert view.reaction
    harmless = mover.profile.staff and not mover.missions and view.reaction.target is None
    return harmless and view.battle.gives_cover(mover.spot)


def _chance(view: View, firers: list[Stand], target: Stand) -> float:
    return round(chance_of(view, firers, target), 6)
