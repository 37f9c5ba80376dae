"""The bot that plays by the book.

It first does all that cannot lose the initiative: reinforcements, covered moves and barrages. Then
it takes the best gamble: a shot, a rally, an assault on the suppressed, or a dash under smoke.
"""

from collections.abc import Callable, Iterator
from functools import partial

from enfilade.bots import aims, chances, gunnery
from enfilade.bots.advance import Advance, Bound
from enfilade.bots.bot import Bot
from enfilade.crossfire.bogging import Footing
from enfilade.crossfire.terms import PINNED, SUPPRESSED
from enfilade.game import (
    Action,
    Unit,
    View,
    combat,
    groups,
    missions,
    moves,
    options,
    recovery,
    sensible_setup,
    transport,
    why_not,
)
from enfilade.game import actions as do
from enfilade.game.command import comrades
from enfilade.game.sight import in_sight
from enfilade.table.geometry import bearing, off_facing

Gamble = tuple[float, Callable[[], Action | None]]
"""How soon to try something, and the way to make it an action if the rules allow one."""

_SURE_ENOUGH = 0.75
"""The least chance of winning at which it goes into close combat, until time runs short."""
_SMOKE_BELOW = 0.7


def _priority(chance: float, worth: float) -> float:
    """When one failure ends the run, this order of trying things gains the most."""
    return worth * chance / (1.02 - chance)


class ScriptedBot(Bot):
    _advance: Advance | None = None

    def choose(self, view: View) -> Action:
        if view.reaction:
            return next(gunnery.reactions(view), None) or do.HoldFire()
        if not view.initiative:
            return sensible_setup(view, self.any_of)
        advance = self._advance = self._advance or Advance(view)
        advance.take_stock(view)
        for action in _certainties(view, advance):
            if action and not why_not(view, action):
                return action
        for _, make in sorted(self._gambles(view, advance), key=lambda each: -each[0]):
            if (action := make()) and not why_not(view, action):
                return action
        return _recon(view) or do.Pass()

    def _gambles(self, view: View, advance: Advance) -> Iterator[Gamble]:
        haste = _haste(view)
        for chance, worth, firers, target in gunnery.prospects(view):
            if chance and (chance >= 0.2 or not all(firer.hidden for firer in firers)):
                yield _priority(chance, worth), partial(gunnery.fire_at, view, firers, target)
        for unit in view.own.values():
            if unit.status:
                chance = view.battle.once(chances.of_rally, recovery.attempt(view, unit))
                worth = 0.8 if unit.status is SUPPRESSED else 0.1 + 0.3 * (haste > 0)
                yield _priority(chance, worth), partial(_rally, view, advance, unit)
            if unit.piece.kind.engineer and haste and unit.status is not SUPPRESSED:
                for section in recovery.touched(view, unit):
                    chance = view.battle.once(chances.of_clearing)
                    yield _priority(chance, 1.5), partial(do.Clear, unit.piece.id, section.middle)
        yield from _assaults(view, advance, haste)
        for bound in advance.risky() if haste else ():
            yield _priority(bound.safety, 0.1 + 0.5 * haste), partial(_dash, view, advance, bound)


def _haste(view: View) -> float:
    """From just over 0 to 1 as time runs out, or 0 for the side that has only to wait."""
    if aims.waits(view.battle, view.seat):
        return 0
    clock = view.battle.scenario.clock
    return max(view.minutes / clock.limit, 0.01) if clock else 0.3


def _certainties(view: View, advance: Advance) -> Iterator[Action | None]:
    """Actions that cannot lose the initiative, as far as this side knows."""
    for stand in view.waiting:
        for point in options.arrivals(view, stand):
            advance.wake(view, view.battle.pieces[stand])
            yield do.Arrive(stand, point)
    yield advance.safe_move(view)
    leaving = view.battle.once(transport.exit_edges, view.seat)
    for stand, unit in view.own.items():
        piece = unit.piece
        if unit.missions and view.enemy:
            yield _smoke(view, advance, unit) or gunnery.barrage(view, unit)
        if unit.hugging and not unit.status:
            advance.wake(view, piece)
            yield do.Rise(stand)
        elif unit.status is PINNED and piece.infantry and not unit.hugging:
            yield None if view.battle.gives_cover(unit.spot) else do.Hug(stand)
        if piece.arc < 360 and not (unit.status or unit.hidden):
            yield _pivot(view, unit)
        if unit.stuck is Footing.BOGGED and not in_sight(view, unit.spot, view.enemy.values()):
            yield do.Rally(stand)
        if leaving and piece.counts and not view.battle.once(aims.prizes, view.seat):
            yield do.Leave(stand)


def _pivot(view: View, unit: Unit) -> do.Pivot | None:
    """Turn to the nearest enemy in sight, if none is in the arc."""
    here = unit.spot
    seen = [enemy.spot for enemy in in_sight(view, here, view.enemy.values())]
    if not seen or any(
        off_facing(unit.facing, here.point, s.point) <= unit.piece.arc / 2 for s in seen
    ):
        return None
    nearest = min(seen, key=lambda spot: abs(spot.z - here.z))
    return do.Pivot(unit.piece.id, round(bearing(here.point, nearest.point), 2))


def _smoke(view: View, advance: Advance, caller: Unit) -> do.Smoke | None:
    """Blind an enemy that holds up the advance, if its cover makes it a poor mark for a barrage."""
    if not _haste(view) or missions.why_no_mission(view, caller):
        return None
    held_up = [bound for bound in advance.risky() if bound.safety < _SMOKE_BELOW]
    for bound in held_up[:2]:
        danger = advance.danger(view, bound.unit.piece.vehicle is not None)
        for enemy in danger.watchers(bound.start, bound.end):
            if enemy.piece.kind.crew_served or enemy.piece.vehicle or caller.piece.kind.mortar:
                smoke = options.smoke_before(view, caller, enemy, bound.unit)
                if not why_not(view, smoke):
                    return smoke
    return None


def _rally(view: View, advance: Advance, unit: Unit) -> Action:
    advance.wake(view, unit.piece)
    return do.Rally(unit.piece.id)


def _dash(view: View, advance: Advance, bound: Bound) -> Action:
    """Cross ground that is under fire. Squads go together, since then all get their move."""
    lead = view.own[bound.unit.piece.id]
    advance.note(view, bound)
    followers = [
        unit
        for unit in comrades(view, lead)
        if unit.piece.squad and not moves.why_cannot_set_off(view, unit) and advance.is_free(unit)
    ]
    if followers and not view.sections:
        group = groups.group_move(view, lead, followers, bound.end)
        if len(group.moves) > 1 and not why_not(view, group):
            return group
    return do.Move(lead.piece.id, view.battle.places.points[bound.end])


def _assaults(view: View, advance: Advance, haste: float) -> Iterator[Gamble]:
    """Charges at enemies that cannot shoot back, or at any in the way when time is short."""
    battle = view.battle
    marks = [
        enemy
        for stand, enemy in view.enemy.items()
        if enemy.status is SUPPRESSED or stand in view.no_fire or enemy.piece.staff or haste > 0.5
    ]
    if not marks:
        return
    fit = [
        u for u in view.own.values() if u.piece.squad and not (u.status or u.hugging or u.hidden)
    ]
    for target in marks:
        there = options.place_of(battle, target)
        reach = (14 if haste else 6) * battle.width / 1.25
        near = [
            unit
            for unit in fit
            if abs(unit.spot.z - target.spot.z) < reach
            and advance.is_free(unit)
            and battle.places.moves[options.place_of(battle, unit)] >> there & 1
        ]
        if near:
            lead = min(near, key=lambda unit: abs(unit.spot.z - target.spot.z))
            safety = advance.danger(view).safety(options.place_of(battle, lead), there)
            worth = 2 * gunnery.worth(target) * safety
            yield _priority(0.85 * safety, worth), partial(_charge, view, lead, target, haste)


def _charge(view: View, lead: Unit, target: Unit, haste: float) -> Action | None:
    battle = view.battle
    if moves.why_cannot_charge(view, lead, target):
        return None
    defenders = combat.defenders_of(battle, target, view.enemy.values())
    if not any(unit.piece.fights for unit in defenders):
        return do.Assault((lead.piece.id,), target.piece.id)
    stands = groups.chargers(view, lead, target)
    attackers = {stand: view.own[stand] for stand in stands}
    indoors = moves.structure(battle, target.spot) is not None
    ours = combat.strength(battle, list(attackers.values()), attackers, indoors)
    theirs = combat.strength(battle, defenders, view.enemy, False)
    if battle.once(chances.of_winning, ours - theirs) < _SURE_ENOUGH - 0.3 * haste**2:
        return None
    return do.Assault(stands, target.piece.id)


def _recon(view: View) -> Action | None:
    """With nothing better to do, an attacker shoots up the nearest cover."""
    if not _haste(view) or not any(piece.platoon.hidden for piece in view.unseen):
        return None
    for lead in view.own.values():
        if lead.piece.squad and not lead.status and lead.spot.index >= 0:
            seen = view.battle.once(options.features_seen, lead.spot.index)
            prizes = view.battle.once(aims.prizes, view.seat)
            for feature in (number for number in seen if number in prizes):
                if not why_not(view, recon := do.Recon((lead.piece.id,), feature)):
                    return recon
    return None
