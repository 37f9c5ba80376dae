"""Target proximity: which of the enemies that are open to it a stand must choose."""

from collections.abc import Callable, Iterable

from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game.position.state import Stand, View
from enfilade.game.rules.sight import cover

OpenTo = Callable[[Iterable[Stand]], list[Stand]]
"""Picks out the enemies that a firer could shoot, or that a crossfire's commander can see."""


def why_not_chosen(view: View, chooser: Stand, target: Stand, open_to: OpenTo) -> str | None:
    if chooser.profile.kind.sniper:
        return None
    if guard := guard_of(view, target, open_to):
        return f"{target.name} cannot be picked out while {guard.name} is with him."
    if not view.battle.rules.targets.nearest_first:
        return None
    here = chooser.spot.eye_z
    inches = abs(target.spot.eye_z - here) - 0.01
    nearer = [stand for stand in view.enemy.values() if abs(stand.spot.eye_z - here) < inches]
    for rival in open_to(nearer) if nearer else ():
        if _competes(view, chooser, rival, target) and not guard_of(view, rival, open_to):
            verb = "direct fire at" if chooser.profile.staff else "shoot"
            name = chooser.name
            return f"{name} must {verb} the nearest enemy, and {rival.name} is nearer."
    return None


def guard_of(view: View, target: Stand, open_to: OpenTo = list) -> Stand | None:
    """A stand that screens an enemy commander or observer from being picked out."""
    if not target.profile.staff:
        return None
    battle, here = view.battle, target.spot
    if (widths := battle.rules.targets.screening) is not None:
        near = battle.within(widths)
        guards = [
            each
            for each in view.enemy.values()
            if each.profile.squad and abs(each.spot.z - here.z) <= near
        ]
    else:
        enemies = view.enemy.values() if here.feature else ()
        guards = open_to(
            [
                each
                for each in enemies
                if each.spot.feature is here.feature and each.profile.combines
            ]
        )
    return next(iter(guards), None)


def _competes(view: View, chooser: Stand, rival: Stand, target: Stand) -> bool:
    """Vehicles compete only with vehicles. Where squads screen them, staff compete with nobody."""
    rules = view.battle.rules.targets
    return (
        (rival.profile.vehicle is None) == (target.profile.vehicle is None)
        and not (rival.profile.staff and rules.screening is not None)
        and not (rules.skip_suppressed and rival.status is SUPPRESSED)
        and not (
            rules.skip_covered and cover(view, chooser, rival) and not cover(view, chooser, target)
        )
    )
