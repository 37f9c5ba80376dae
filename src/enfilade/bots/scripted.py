"""The bot that plays by the book.

It first does all that cannot lose the initiative: reinforcements, covered moves and barrages. Then
it takes the best gamble: a shot, a rally, an assault, or a platoon's dash to the next cover.
"""

from collections.abc import Iterator

from enfilade.bots import aims, gunnery
from enfilade.bots.advance import Advance
from enfilade.bots.bot import Proposing
from enfilade.bots.gambles import gambles
from enfilade.crossfire.bogging import Footing
from enfilade.crossfire.terms import PINNED
from enfilade.game import Action, Unit, View, options, sensible_setup
from enfilade.game import actions as do
from enfilade.game.missions import why_no_mission
from enfilade.game.sight import sees
from enfilade.game.transport import exit_edges
from enfilade.table.geometry import bearing, off_facing

_SMOKE_BELOW = 0.77
"""The safety of a platoon's bound below which it asks for smoke."""


class ScriptedBot(Proposing):
    _advance: Advance | None = None

    def choices(self, view: View) -> Iterator[Action]:
        if view.reaction:
            yield from gunnery.reactions(view)
            yield do.HoldFire()
        elif not view.initiative:
            yield sensible_setup(view, self.any_of)
        else:
            advance = self._advance = self._advance or Advance(view)
            if move := advance.carry_on(view):
                yield move
            advance.take_stock(view)
            yield from arrivals(view)
            yield from advance.safe_moves(view)
            yield from housekeeping(view, advance)
            yield from _missions(view, advance)
            yield from gambles(view, advance)
            if advance.haste:
                yield from recon(view)
            yield do.Pass()


def arrivals(view: View) -> Iterator[do.Arrive]:
    for stand in view.waiting:
        yield from (do.Arrive(stand, point) for point in options.arrivals(view, stand))


def housekeeping(view: View, advance: Advance) -> list[Action]:
    """Small things that need no thought: lying down, getting up, turning and leaving."""
    battle, seen = view.battle, advance.foes.seen
    found: list[Action] = []
    for unit in view.own.values():
        if unit.status or unit.hugging or unit.stuck:
            found += _posture(view, advance, unit)
        elif unit.piece.turns and seen >> unit.spot.near & 1 and not unit.hidden:
            found += _pivot(advance, unit)
    if not battle.once(aims.prizes, view.seat) and battle.once(exit_edges, view.seat):
        found += [do.Leave(stand) for stand, unit in view.own.items() if unit.piece.counts]
    return found


def _missions(view: View, advance: Advance) -> Iterator[Action]:
    foes = advance.foes
    for unit in view.own.values():
        if unit.missions and foes.seen >> unit.spot.near & 1 and not why_no_mission(view, unit):
            yield from _smoke(view, advance, unit) if advance.haste else ()
            yield from gunnery.barrages(view, foes, unit)


def _posture(view: View, advance: Advance, unit: Unit) -> list[Action]:
    """Go to ground when pinned in the open, and get up or get free when nobody is looking."""
    stand, seen = unit.piece.id, advance.foes.seen >> unit.spot.near & 1
    if unit.status is PINNED and not (advance.haste or unit.hugging):
        return [do.Hug(stand)] if not view.battle.gives_cover(unit.spot) else []
    if unit.status:
        return []
    if unit.hugging:
        return [do.Rise(stand)] if advance.haste or not seen else []
    return [do.Rally(stand)] if unit.stuck is Footing.BOGGED and not seen else []


def _pivot(advance: Advance, unit: Unit) -> list[do.Pivot]:
    """Turn to the nearest enemy in sight, if it is outside the arc."""
    foes, here, place = advance.foes, unit.spot.point, unit.spot.near
    armour = foes.nearest(place, foes.vehicles) if unit.piece.weapon else None
    enemy = armour or foes.nearest(place, foes.infantry)
    if enemy and off_facing(unit.facing, here, enemy.spot.point) > unit.piece.arc / 2:
        return [do.Pivot(unit.piece.id, round(bearing(here, enemy.spot.point), 2) % 360)]
    return []


def _smoke(view: View, advance: Advance, caller: Unit) -> Iterator[do.Smoke]:
    """Blind what holds up the foremost platoons. Heavy weapons spare smoke only for the worst."""
    held_up = [b for b in advance.held_up() if b.safety < _SMOKE_BELOW and len(b.units) > 2]
    for bound in sorted(held_up, key=lambda bound: bound.far)[:2]:
        for enemy in advance.danger(view).watchers(bound.start, bound.end):
            hard = enemy.piece.kind.crew_served or enemy.piece.vehicle
            if (hard or caller.piece.kind.mortar) and sees(view, caller.spot, enemy.spot):
                yield options.smoke_before(view, caller, enemy, bound.units[0])


def recon(view: View) -> Iterator[Action]:
    """With nothing better to do, an attacker shoots up the objectives to see who is there."""
    battle = view.battle
    if any(piece.platoon.hidden for piece in view.unseen):
        prizes = [each for each in battle.once(aims.prizes, view.seat) if each not in view.searched]
        for lead in view.own.values():
            if lead.piece.squad and not lead.status:
                seen = battle.once(options.features_seen, lead.spot.near)
                yield from (do.Recon((lead.piece.id,), each) for each in prizes if each in seen)
