"""Fire missions: barrage and smoke, called by an observer or fired by an on-table mortar."""

from functools import partial
from math import isfinite

from msgspec.structs import replace

from enfilade.crossfire import indirect
from enfilade.crossfire.hidden import shown_by_calling
from enfilade.crossfire.indirect import Artillery, Shelling
from enfilade.crossfire.initiative import Initiative
from enfilade.crossfire.one_die import OneDie
from enfilade.crossfire.situational.changes import Changes
from enfilade.crossfire.terms import Status
from enfilade.game.actions import Barrage, Smoke
from enfilade.game.events import CalledFire, Screen, Shelled, SmokeFired
from enfilade.game.position.battle import Battle
from enfilade.game.position.profiles import Profile
from enfilade.game.position.ruling import Ruling
from enfilade.game.position.state import Stand, View
from enfilade.game.rules import circumstances, works
from enfilade.game.rules.aiming import why_cannot_fire
from enfilade.game.rules.bunkers import why_blind
from enfilade.game.rules.command import why_not_enemy, why_not_own
from enfilade.game.rules.fitness import actions_taken
from enfilade.game.rules.sight import cover_set, why_unseen
from enfilade.table.geometry import ahead, bearing, distance, rounded
from enfilade.table.pieces import Cover
from enfilade.table.spots import Spot


def why_no_mission(view: View, caller: Stand, smoke: bool | None = None) -> str | None:
    """Whether a stand may call fire of any kind, or if told which, smoke or a barrage."""
    name, left, acted = caller.name, caller.missions, actions_taken(view, caller) > 0
    refusal = indirect.why_no_mission(name, caller.profile.artillery, left, acted)
    if left and smoke is not None:
        refusal = indirect.why_none_left(name, smoke, left, caller.smoke_left) or refusal
    return refusal or why_cannot_fire(view, caller)


def why_not_barrage(view: View, action: Barrage) -> str | None:
    if refusal := why_not_own(view, [action.stand]) or why_not_enemy(view, action.target):
        return refusal
    caller, target = view.own[action.stand], view.enemy[action.target]
    if refusal := indirect.why_unshelled(target.name, target.profile.vehicle is not None):
        return refusal
    refusal = _why_not_call(view, caller, target.spot, target.name, smoke=False)
    if refusal or "barrage" not in view.battle.rules.index.forbidding:
        return refusal
    return aim(view, caller, target).attack.changes.refusal


def why_not_smoke(view: View, action: Smoke) -> str | None:
    if refusal := why_not_own(view, [action.stand]):
        return refusal
    if not (view.battle.table.holds(action.at) and isfinite(action.facing or 0)):
        return "smoke must land on the table."
    caller = view.own[action.stand]
    if refusal := indirect.why_no_smoke(caller.profile.artillery):
        return refusal
    spot = view.battle.spot(action.at)
    refusal = _why_not_call(view, caller, spot, "that point", smoke=True)
    return refusal or smoke_attempt(view, caller).changes.refusal


def smoke_attempt(view: View, caller: Stand) -> OneDie:
    battle = view.battle
    return battle.cached(_smoke, circumstances.of_action(battle, "smoke", caller))


def _smoke(battle: Battle, changes: Changes) -> OneDie:
    return indirect.smoke(battle.rules.smoke, changes)


def _why_not_call(view: View, caller: Stand, spot: Spot, what: str, smoke: bool) -> str | None:
    return (
        why_no_mission(view, caller, smoke)
        or why_unseen(view, caller, spot, what)
        or why_blind(view.battle, caller, spot, what)
    )


def aim(view: View, caller: Stand, target: Stand) -> Shelling:
    """Hugging the ground is no help against a barrage."""
    shelter = view.battle.places.cover_of(caller.spot, target.spot, barrage=True)
    shelter = cover_set(view, caller.spot, target.spot, shelter)
    if view.works:
        shelter = max(shelter, works.shelter(view.battle, view.works, target, barrage=True))
    changes = circumstances.of_action(view.battle, "barrage", caller, target, cover=shelter > 0)
    return view.battle.cached(_shelling, caller.profile, shelter, target.status, changes)


def _shelling(
    battle: Battle, caller: Profile, shelter: int, target: Status, changes: Changes
) -> Shelling:
    assert caller.artillery
    rules, covered, bunker = battle.rules, shelter == Cover.COVER, shelter == Cover.BUNKER
    return indirect.aim(
        rules.barrage,
        rules.fire,
        caller.artillery,
        cover=covered,
        bunker=bunker,
        target=target,
        changes=changes,
    )


def struck_by(view: View, action: Barrage) -> list[Stand]:
    """The target, and then as many of its nearest neighbours as the weapon reaches."""
    weapon, target = view.own[action.stand].profile.artillery, view.enemy[action.target]
    assert weapon
    if weapon.eff <= 1:
        return [target]
    here, near = target.spot.z, view.battle.within(view.battle.rules.barrage.spread)
    others = [
        stand
        for stand in view.enemy.values()
        if stand is not target and not stand.profile.vehicle and abs(stand.spot.z - here) <= near
    ]
    others.sort(key=lambda stand: (round(abs(stand.spot.z - here), 4), stand.id))
    caller = view.own[action.stand]
    others = [each for each in others if not aim(view, caller, each).attack.changes.refusal]
    return [target, *others[: weapon.eff - 1]]


def barrage(ruling: Ruling, view: View, action: Barrage) -> Initiative:
    caller = view.own[action.stand]
    weapon = _call(ruling, caller).name
    by = () if ruling.stand(action.stand).hidden else (action.stand,)
    initiatives = []
    for stand in struck_by(view, action):
        shelling = aim(view, caller, stand)
        result = shelling.roll(ruling.dice)
        told = (weapon, stand.id, stand.status, result.status, ruling.rolls())
        ruling.events.append(Shelled(*told, working=shelling.working))
        ruling.suffer(stand, result.status, "barrage", by)
        initiatives.append(result.initiative)
    return initiatives[0]  # The chosen target decides.


def facing_of(view: View, smoke: Smoke) -> float:
    """Unless told, a screen lies across the line from its caller.

    That would point to a hidden one, so then the nearest revealed friend stands in for him.
    """
    if smoke.facing is not None:
        return smoke.facing
    caller = view.own[smoke.stand]
    friends = view.own.values() if caller.hidden else [caller]
    seen = [stand.spot.point for stand in friends if not stand.hidden]
    nearest = min(seen, key=partial(distance, smoke.at), default=None)
    return bearing(nearest, smoke.at) if nearest else view.orders.facing


def screen_of(view: View, smoke: Smoke) -> Screen:
    """Where a mission's smoke would lie."""
    artillery, across = view.own[smoke.stand].profile.artillery, facing_of(view, smoke) + 90
    assert artillery
    width = view.battle.width
    half = artillery.smoke * width / 2
    start, end = (rounded(ahead(smoke.at, across, side)) for side in (-half, half))
    return Screen(view.seat, start, end, view.battle.rules.smoke.depth * width)


def lay_smoke(ruling: Ruling, view: View, action: Smoke) -> Initiative:
    caller = view.own[action.stand]
    _call(ruling, caller)
    if caller.smoke_left is not None:
        ruling.put(replace(ruling.stand(caller.id), smoke_fired=caller.smoke_fired + 1))
    screen = screen_of(view, action)
    smoke = smoke_attempt(view, caller)
    tried = smoke.roll(ruling.dice)
    if tried.success:
        ruling.state.smoke += (screen,)
    ruling.events.append(SmokeFired(screen, tried.success, ruling.rolls(), working=smoke.working))
    return tried.initiative


def _call(ruling: Ruling, caller: Stand) -> Artillery:
    profile = caller.profile
    if shown_by_calling(ruling.battle.rules.hidden, profile.kind):
        caller = ruling.give_away(caller)
    ruling.put(replace(caller, missions=caller.missions - 1))
    ruling.spend(caller)
    only = profile.seat if caller.hidden else None
    ruling.events.append(CalledFire(profile.id, caller.missions - 1, only=only))
    assert profile.artillery
    return profile.artillery
