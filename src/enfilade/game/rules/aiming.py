"""Who may shoot whom, and with what dice. Direct and reactive fire both ask here."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from enfilade.crossfire import antitank, fire
from enfilade.crossfire.antitank.armoury import Sighting
from enfilade.crossfire.antitank.ranged import OutOfRange
from enfilade.crossfire.hits import Attack
from enfilade.crossfire.situational.changes import Changes
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game.position.battle import Battle
from enfilade.game.position.profiles import Profile
from enfilade.game.position.state import Stand, View
from enfilade.game.rules import circumstances
from enfilade.game.rules.bunkers import why_walled_off
from enfilade.game.rules.circumstances import charged_at, is_point_blank, range_of
from enfilade.game.rules.command import why_not_own, why_not_together, why_parted
from enfilade.game.rules.fitness import why_spent, why_suppressed
from enfilade.game.rules.proximity import why_not_chosen
from enfilade.game.rules.sight import (
    cover,
    in_sight,
    in_the_way,
    sees,
    sight_set,
    smoked,
    why_unseen,
)
from enfilade.game.rules.works import why_outside_arc
from enfilade.table.geometry import Point, off_facing
from enfilade.table.pieces import Cover
from enfilade.table.spots import Spot


def why_cannot_fire(view: View, firer: Stand) -> str | None:
    """Whether a stand is fit to fire in its own initiative."""
    return why_suppressed(firer) or (why_spent(view, firer) if firer.profile.vehicle else None)


def can_hurt(firer: Stand, target: Stand) -> bool:
    return can_fire_on(firer, vehicles=target.profile.vehicle is not None)


def can_fire_on(firer: Stand, vehicles: bool) -> bool:
    """Whether a stand has a working weapon for vehicles, or else for infantry."""
    if vehicles:
        return firer.profile.weapon is not None and not firer.broken
    return firer.profile.shoots


def why_no_shot(view: View, firer: Stand, target: Stand) -> str | None:
    """Whether a stand has a weapon for this target, and a line of fire to it."""
    name = firer.name
    if not can_hurt(firer, target):
        if target.profile.vehicle:
            return f"{name} has no anti-tank weapon, and small arms cannot hurt a vehicle."
        return fire.why_no_dice(firer.profile.kind, name)
    if refusal := why_no_line(view, firer, target.spot, target.name):
        return refusal
    if target.profile.vehicle and isinstance(shot := at_vehicle(view, firer, target), OutOfRange):
        return f"{target.name} is beyond the {shot.reach}-inch range of {name}'s weapon."
    return why_forbidden(view, firer, target) if view.battle.rules.index.forbidding else None


def why_forbidden(view: View, firer: Stand, target: Stand) -> str | None:
    forbidding = view.battle.rules.index.forbidding
    if ("anti-tank" if target.profile.vehicle else "fire") not in forbidding:
        return None
    return circumstances.of_shot(view, firer, target).refusal


def why_no_line(view: View, firer: Stand, spot: Spot, what: str) -> str | None:
    if view.smoke and _sees_through_smoke(view, firer, spot.point):
        view = replace(view, smoke=())
    if not sees(view, firer.spot, spot):
        return why_unseen(view, firer, spot, what)
    return why_obstructed(view, firer, spot.point, what)


def _sees_through_smoke(view: View, firer: Stand, point: Point) -> bool:
    return charged_at(view, point) is firer and view.battle.rules.smoke.shot_at_contact


def is_blinded(view: View, firer: Stand, point: Point) -> bool:
    """Whether smoke denies a stand its shot at a point."""
    hidden = smoked(view.smoke, firer.spot.z, complex(*point))
    if hidden and sight_set(view.sightlines, firer.spot.point, point):
        return False
    return hidden and not _sees_through_smoke(view, firer, point)


def why_obstructed(view: View, firer: Stand, point: Point, what: str) -> str | None:
    """Whether an arc or a friend forbids fire at a point that is in sight."""
    if refusal := why_outside_arcs(view, firer, point, what):
        return refusal
    if view.battle.rules.targets.friends_block and (
        friend := _friend_in_line(view, firer.spot, point)
    ):
        return f"{friend.name} is in {firer.name}'s line of fire: friends block it."
    return None


def why_outside_arcs(view: View, firer: Stand, point: Point, what: str) -> str | None:
    """A firer's own, and that of any bunker or walls that it is behind."""
    profile, here, battle = firer.profile, firer.spot, view.battle
    if profile.arc < 360 and not _in_arc(firer, profile.arc, point):
        return f"{what} is outside {profile.name}'s arc of fire. It must pivot first."
    if battle.walls.any and (refusal := why_walled_off(battle, firer, battle.spot(point), what)):
        return refusal
    if here.feature and not battle.table.in_arc(here.feature, here.eye, point):
        return f"{what} is outside the arc of {here.feature}, which fires only through its slit."
    return why_outside_arc(view, firer, point, what) if view.works else None


def _in_arc(firer: Stand, arc: int, point: Point) -> bool:
    return off_facing(firer.facing, firer.spot.eye, point) <= arc / 2 + 1e-6


def _friend_in_line(view: View, here: Spot, point: Point) -> Stand | None:
    rules, there, half = view.battle.rules.targets, complex(*point), view.battle.width / 2
    for _, other in in_the_way(here.z, there, view.own.values(), half):
        # Stands in one structure each have a window, however they are placed.
        if here.indoors_with(other.spot) or (other.hugging and not rules.huggers_block):
            continue
        if not other.profile.staff or in_the_way(here.z, there, [other], half * rules.staff_width):
            return other
    return None


def why_not_target(view: View, firer: Stand, target: Stand) -> str | None:
    """Whether a stand may pick this target in its own initiative."""
    if refusal := why_no_shot(view, firer, target):
        return refusal
    return why_not_chosen(view, firer, target, partial(shootable, view, firer))


def targets(view: View, firer: Stand) -> list[Stand]:
    """Every enemy that a stand may shoot at in its own initiative."""
    if why_cannot_fire(view, firer):
        return []
    found = shootable(view, firer, view.enemy.values())

    def open_to(enemies: Iterable[Stand]) -> list[Stand]:
        return [enemy for enemy in enemies if enemy.profile in profiles]

    profiles = {enemy.profile for enemy in found}
    return [enemy for enemy in found if not why_not_chosen(view, firer, enemy, open_to)]


def shootable(view: View, firer: Stand, enemies: Iterable[Stand]) -> list[Stand]:
    seen = in_sight(view, firer.spot, enemies)
    return [enemy for enemy in seen if not why_no_shot(view, firer, enemy)]


def why_not_combined(
    view: View, firers: Sequence[Stand], target: Stand, commander: int | None
) -> str | None:
    """Whether several stands may fire as one: a firegroup, or a commander's crossfire."""
    if len(firers) == 1:
        return None if commander is None else "a crossfire needs at least two firers."
    if target.profile.vehicle:
        return "anti-tank shots are taken one at a time, never as a group."
    if refusal := why_alone(firers):
        return refusal
    for firer in firers:
        if not faces(firer, target):
            return f"{firer.name} must have the target to its front to fire with others."
    if commander is None:
        return why_not_together(view, firers, "firegroup")
    return why_not_own(view, [commander]) or why_not_directing(
        view, view.own[commander], firers, target
    )


def why_alone(firers: Sequence[Stand]) -> str | None:
    for firer in firers if len(firers) > 1 else ():
        if not firer.profile.combines:
            return fire.why_alone(firer.profile.kind, firer.name)
    return None


def faces(firer: Stand, target: Stand) -> bool:
    """Whether a stand is turned so that it can join others in firing at a target."""
    profile = firer.profile
    indoors = profile.squad and firer.spot.structure is not None
    return indoors or _in_arc(firer, profile.group_arc, target.spot.point)


def directors(battle: Battle, profile: Profile) -> tuple[int, ...]:
    """The commanders who may take a stand into a crossfire."""
    lent = battle.rules.command.attached_weapons_directed
    if profile.kind.crew_served and (profile.leader is None or lent):
        return profile.superiors
    return () if profile.leader is None else (profile.leader,)


def why_not_directing(
    view: View, chief: Stand, firers: Sequence[Stand], target: Stand
) -> str | None:
    name = chief.name
    for firer in firers:
        profile = firer.profile
        if chief.id not in directors(view.battle, profile):
            return (
                f"{name} cannot direct {profile.name}: a crossfire takes the firers' own platoon "
                "commander, or a higher one for unattached HMGs."
            )
        if refusal := why_parted(view.battle, firers[0], firer, "crossfire"):
            return refusal
        if refusal := why_unseen(view, chief, firer.spot, profile.name):
            return refusal
    if chief.status is SUPPRESSED:
        return f"{name} is suppressed, so he cannot direct a crossfire."
    if refusal := why_unseen(view, chief, target.spot, target.name):
        return refusal
    if view.reaction or not view.battle.rules.targets.crossfire_from_commander:
        return None
    return why_not_chosen(view, chief, target, partial(in_sight, view, chief.spot))


def at_infantry(view: View, firer: Stand, target: Stand) -> Attack:
    shelter, changes = cover(view, firer, target), circumstances.of_shot(view, firer, target)
    point_blank = is_point_blank(view, firer, target)
    return view.battle.cached(attack_of, firer.profile, shelter, changes, point_blank)


def attack_of(
    battle: Battle, firer: Profile, shelter: int, changes: Changes, point_blank: bool = False
) -> Attack:
    attack = fire.aim(
        battle.rules.fire,
        firer.kind,
        cover=shelter == Cover.COVER,
        bunker=shelter == Cover.BUNKER,
        point_blank=point_blank,
        changes=changes,
    )
    return replace(attack, firer=firer.name)


def at_vehicle(view: View, firer: Stand, target: Stand) -> antitank.Shot:
    return shot_of(view.battle, sighting(view, firer, target))


def shot_of(battle: Battle, facts: Sighting) -> antitank.Shot:
    return antitank.aim(battle.rules.anti_tank, battle.rules.fire, facts)


def sighting(view: View, firer: Stand, target: Stand) -> Sighting:
    """The facts of an anti-tank shot, as measured on the table."""
    return Sighting(
        weapon=firer.profile.weapon,
        carrier=firer.profile.vehicle,
        target=target.profile.vehicle,
        facing=circumstances.face_shown(view.battle, target, firer.spot),
        inches=range_of(view.battle, abs(target.spot.z - firer.spot.z)),
        cover=cover(view, firer, target) > 0,
        hull_down=circumstances.is_hull_down(target, firer),
        bogged=target.stuck is not None,
        status=target.status,
        changes=circumstances.of_shot(view, firer, target),
    )
