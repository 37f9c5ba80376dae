"""The chances that bots weigh, as floats. Each is the rule's own exact odds, worked out once."""

from collections.abc import Callable

from msgspec.structs import replace

from enfilade.chance import Dice, chance_that, odds
from enfilade.crossfire import obstacles
from enfilade.crossfire.antitank.armoury import Sighting
from enfilade.crossfire.clock import minutes_passed, throws
from enfilade.crossfire.close_combat import Fight
from enfilade.crossfire.hidden import ReconAttempt, recon_by
from enfilade.crossfire.hits import Attack
from enfilade.crossfire.one_die import OneDie
from enfilade.crossfire.rally import RallyAttempt
from enfilade.crossfire.situational.changes import NO_CHANGES, Changes
from enfilade.crossfire.situational.facts import Circumstances
from enfilade.crossfire.situational.vocabulary import SQUAD
from enfilade.crossfire.terms import READY, SUPPRESSED, Facing, Status
from enfilade.game import Battle, Profile, Stand, View
from enfilade.game.actions import Clear, Recon
from enfilade.game.rules import aiming, circumstances, combat, recovery, shooting
from enfilade.scenario.model import SEATS, Clock


def _of(rule: Callable[[Dice], bool]) -> float:
    return float(chance_that(rule))


def of_shot(view: View, firer: Stand, target: Stand) -> float:
    """That one stand's shot suppresses or kills."""
    if target.profile.vehicle:
        return view.battle.cached(_of_anti_tank, aiming.sighting(view, firer, target))
    return view.battle.cached(_of_attack, aiming.at_infantry(view, firer, target))


def of_small_arms(battle: Battle, firer: Profile, cover: int, reactive: bool = False) -> float:
    return battle.cached(_of_attack, _at_any_squad(battle, firer, cover, reactive))


def of_effects(battle: Battle, firer: Profile, cover: int) -> tuple[float, ...]:
    """That one stand's reactive shot at infantry misses, pins, suppresses and kills."""
    return _of_effects(battle, _at_any_squad(battle, firer, cover, reactive=True))


def _at_any_squad(battle: Battle, firer: Profile, cover: int, reactive: bool) -> Attack:
    facts = {"cover": cover > 0, "reactive": reactive, "target_has_fired": True}
    changes = circumstances.in_general(battle, "fire", firer, None, "front", **facts)
    return aiming.attack_of(battle, firer, cover, changes)


def _of_attack(battle: Battle, attack: Attack) -> float:
    if attack.changes.refusal:
        return 0.0
    return _of(lambda dice: attack.effect(dice, battle.rules.fire) >= SUPPRESSED)


def _of_effects(battle: Battle, attack: Attack) -> tuple[float, ...]:
    barred = attack.changes.refusal
    effects = odds(lambda dice: READY if barred else attack.effect(dice, battle.rules.fire))
    return tuple([float(effects.get(status, 0)) for status in Status])


def _of_anti_tank(battle: Battle, sighting: Sighting) -> float:
    if sighting.changes.refusal:
        return 0.0
    usual = Changes(tuple(each for each in sighting.changes.made if each.effect != "initiative"))
    shot = aiming.shot_of(battle, replace(sighting, changes=usual))
    return _of(lambda dice: shot.roll(dice).keeps_initiative)


def of_stopping(battle: Battle, gun: Profile, mover: Profile, cover: bool, inches: int) -> float:
    """That a reactive shot stops a vehicle whose centre is this far off. The way that it will be
    facing is not yet known, so front and side count alike.
    """
    if not gun.weapon:
        return 0.0
    facts = Sighting(
        weapon=gun.weapon,
        carrier=gun.vehicle,
        target=mover.vehicle,
        cover=cover,
        inches=circumstances.range_of(battle, inches),
    )

    def at(facing: Facing) -> float:
        changes = circumstances.in_general(
            battle, "anti-tank", gun, mover, facing, inches=facts.inches, cover=cover, reactive=True
        )
        return battle.cached(_of_anti_tank, replace(facts, facing=facing, changes=changes))

    return (at("front") + at("side")) / 2


def first_of_kind(battle: Battle, profile: Profile) -> Profile | None:
    """The vehicle that represents all its side's of one kind, or None for a stand on foot."""
    like = (each for each in battle.roster[profile.seat] if each.vehicle is profile.vehicle)
    return next(like, profile) if profile.vehicle else None


def of_rally(view: View, stand: Stand, unseen: bool) -> float:
    return view.battle.cached(_of_rallying, recovery.attempt_if(view, stand, unseen))


def _of_rallying(battle: Battle, attempt: RallyAttempt) -> float:
    return _of(lambda dice: not attempt.roll(dice).status)


def of_charge(view: View, chargers: list[Stand], target: Stand) -> float:
    """That these stands win the close combat, if they all get there."""
    placed = {stand.id: replace(stand, spot=target.spot) for stand in chargers}
    own = {**view.own, **placed}
    melee = combat.melee_of(view.battle, [*placed.values()], target, own, view.enemy, view.works)
    return view.battle.cached(_of_success, melee.fight)


def _of_success(battle: Battle, attempt: Fight | OneDie | ReconAttempt) -> float:
    return _of(lambda dice: attempt.roll(dice).success)


def of_passing(battle: Battle, obstacle: str, vehicle: Profile | None) -> float:
    """That a stand gets through a section of mines or wire at the first try."""
    if obstacle == "mines":
        mines = battle.rules.mines(vehicle is not None)
        return _of(lambda dice: mines.cross(dice).keeps_initiative)
    if vehicle and vehicle.vehicle:
        return float(vehicle.vehicle.tracked)
    changes = battle.rules.changes("wire", Circumstances(battle.rules.participant(*SQUAD)))
    crossing = obstacles.crossing_wire(battle.rules.obstacles, changes=changes)
    return _of(lambda dice: crossing.roll(dice).success)


def minutes_per_initiative(battle: Battle, clock: Clock) -> float:
    """What the clock adds, on average, while each side has one initiative."""
    passed = odds(lambda dice: minutes_passed(dice, clock.advances_on, clock.minutes))
    throwers = sum(throws(battle.rules.clock, seat) for seat in SEATS)
    return throwers * float(sum(minutes * chance for minutes, chance in passed.items()))


def of_recon(view: View, recon: Recon) -> float:
    return view.battle.cached(_of_success, shooting.recon_attempt(view, recon))


def of_finding(battle: Battle, firers: int) -> float:
    """That recon by fire succeeds, before any situational rule."""
    return battle.cached(_of_finding, firers)


def _of_finding(battle: Battle, firers: int) -> float:
    return _of_success(battle, recon_by(battle.rules.hidden, [NO_CHANGES] * firers))


def of_clearing(view: View, clear: Clear) -> float:
    return view.battle.cached(_of_success, recovery.clearing_attempt(view, view.own[clear.stand]))
