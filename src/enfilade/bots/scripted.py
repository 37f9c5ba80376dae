"""The bot that plays by the book.

It first does all that cannot lose the initiative: reinforcements, covered moves and barrages. Then
it takes the best gamble: a shot, a rally, an assault on the suppressed, or a dash under smoke.
"""

from collections.abc import Iterator
from operator import itemgetter

from enfilade.bots import aims, chances, gunnery
from enfilade.bots.advance import Advance, Bound
from enfilade.bots.assaults import charges, openings
from enfilade.bots.bot import Proposing
from enfilade.crossfire.bogging import Footing
from enfilade.crossfire.terms import PINNED, SUPPRESSED
from enfilade.game import Action, Unit, View, groups, moves, options, recovery, sensible_setup
from enfilade.game import actions as do
from enfilade.game.command import comrades
from enfilade.game.sight import sees
from enfilade.game.transport import exit_edges
from enfilade.table.geometry import bearing, off_facing

Gamble = tuple[float, Iterator[Action]]
"""How soon to try something, and the actions that might do it. They are made only if wanted."""

# What each gamble is worth if it comes off, where suppressing a squad is 1.
_RALLY_SUPPRESSED = 0.35
_RALLY_PINNED = 0.08
_RALLY_TO_ADVANCE = 0.2
_DASH = 0.1
_DASH_IN_HASTE = 0.7
_CAUTION = 1.0
_CLEARING = 1.5
_FRONT = 5.0
"""A stand this far from its goal matters half as much to the attack as one that is there."""
_SMOKE_BELOW = 0.77
_WORTH_BREAKING_COVER = 0.2


def _priority(chance: float, worth: float) -> float:
    """When one failure ends the run, this order of trying things gains the most."""
    return worth * chance / (1.02 - chance)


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
            advance.take_stock(view)
            for stand in view.waiting:
                yield from (do.Arrive(stand, point) for point in options.arrivals(view, stand))
            yield from advance.safe_moves(view)
            haste = _haste(view)
            yield from _certainties(view, advance, haste)
            for _, actions in sorted(
                _gambles(view, advance, haste), key=itemgetter(0), reverse=True
            ):
                yield from actions
            if haste:
                yield from _recon(view)
            yield do.Pass()


def _haste(view: View) -> float:
    """From just over 0 to 1 as time runs out, or 0 for the side that has only to wait."""
    if aims.waits(view.battle, view.seat):
        return 0
    clock = view.battle.scenario.clock
    return max(view.minutes / clock.limit, 0.01) if clock else 0.3


def _certainties(view: View, advance: Advance, haste: float) -> Iterator[Action]:
    """Actions other than moves that cannot lose the initiative, as far as this side knows."""
    battle, foes = view.battle, advance.foes
    leaving = battle.once(exit_edges, view.seat) and not battle.once(aims.prizes, view.seat)
    for stand, unit in view.own.items():
        piece = unit.piece
        if unit.status:
            exposed = unit.status is PINNED and not (unit.hugging or battle.gives_cover(unit.spot))
            if exposed and piece.infantry and not haste:
                yield do.Hug(stand)
        elif unit.hugging:
            if haste or not foes.seen >> options.place_of(battle, unit) & 1:
                yield do.Rise(stand)
        elif unit.stuck is Footing.BOGGED and not foes.seen >> options.place_of(battle, unit) & 1:
            yield do.Rally(stand)
        elif piece.arc < 360 and not unit.hidden:
            yield from _pivot(view, advance, unit)
        if unit.missions and stand not in view.acted and unit.status is not SUPPRESSED:
            yield from _smoke(view, advance, unit) if haste else ()
            yield from gunnery.barrages(view, foes, unit)
        if leaving and piece.counts:
            yield do.Leave(stand)


def _pivot(view: View, advance: Advance, unit: Unit) -> Iterator[do.Pivot]:
    """Turn to the nearest enemy in sight, if it is outside the arc."""
    foes, here = advance.foes, unit.spot.point
    place = options.place_of(view.battle, unit)
    armour = foes.nearest(place, foes.vehicles) if unit.piece.weapon else None
    enemy = armour or foes.nearest(place, foes.infantry)
    if enemy and off_facing(unit.facing, here, enemy.spot.point) > unit.piece.arc / 2:
        yield do.Pivot(unit.piece.id, round(bearing(here, enemy.spot.point), 2) % 360)


def _smoke(view: View, advance: Advance, caller: Unit) -> Iterator[do.Smoke]:
    """Blind what holds up the foremost squads. Heavier weapons keep their shells for the rest."""
    held_up = [bound for bound in advance.held_up() if bound.safety < _SMOKE_BELOW]
    for bound in sorted(held_up, key=lambda bound: bound.far)[:2]:
        danger = advance.danger(view, bound.unit.piece.vehicle is not None)
        for enemy in danger.watchers(bound.start, bound.end):
            hard = enemy.piece.kind.crew_served or enemy.piece.vehicle
            if (hard or caller.piece.kind.mortar) and sees(view, caller.spot, enemy.spot):
                yield options.smoke_before(view, caller, enemy, bound.unit)


def _gambles(view: View, advance: Advance, haste: float) -> list[Gamble]:
    battle = view.battle
    gambles: list[Gamble] = []
    for prospect in gunnery.prospects(view, advance.foes):
        chance = 1 - prospect.missing
        if chance >= _WORTH_BREAKING_COVER or (chance and not prospect.firers[0].hidden):
            worth = gunnery.worth(prospect.target)
            gambles.append((_priority(chance, worth), gunnery.shots(view, prospect)))
    for stand, unit in view.own.items():
        if unit.status:
            chance = battle.once(chances.of_rally, recovery.attempt(view, unit))
            priority = _priority(chance, _rally_worth(advance, unit, haste))
            gambles.append((priority, iter([do.Rally(stand)])))
        if haste and unit.piece.kind.engineer:
            for section in recovery.touched(view, unit):
                priority = _priority(battle.once(chances.of_clearing), _CLEARING)
                gambles.append((priority, iter([do.Clear(stand, section.middle)])))
    for chance, worth, lead, target in openings(view, advance, haste):
        gambles.append((_priority(chance, worth), charges(view, lead, target, haste)))
    for bound in advance.held_up() if haste else ():
        worth = (_DASH + _DASH_IN_HASTE * haste) * _nearness(bound.far) * bound.safety**_CAUTION
        gambles.append((_priority(bound.safety, worth), _dash(view, advance, bound)))
    return gambles


def _nearness(far: float) -> float:
    return 2 * _FRONT / (_FRONT + far)


def _rally_worth(advance: Advance, unit: Unit, haste: float) -> float:
    piece = unit.piece
    worth = _RALLY_SUPPRESSED if unit.status is SUPPRESSED else _RALLY_PINNED
    if haste and (piece.squad or piece.vehicle or piece.kind.commands == "platoon"):
        worth += _RALLY_TO_ADVANCE * _nearness(advance.far(unit))
    return worth


def _dash(view: View, advance: Advance, bound: Bound) -> Iterator[Action]:
    """Cross ground that is under fire. Squads go together, since then all get their move."""
    lead = view.own[bound.unit.piece.id]
    alone = advance.step(lead.piece, bound.start, bound.end)
    followers = [
        unit
        for unit in comrades(view, lead)
        if unit.piece.squad and advance.is_free(unit) and not moves.why_cannot_set_off(view, unit)
    ]
    if followers:
        group = groups.group_move(view, lead, followers, bound.end)
        if len(group.moves) > 1:
            yield group
    yield alone


def _recon(view: View) -> Iterator[Action]:
    """With nothing better to do, an attacker shoots up the objectives to see who is there."""
    battle = view.battle
    if any(piece.platoon.hidden for piece in view.unseen):
        prizes = [
            number for number in battle.once(aims.prizes, view.seat) if number not in view.searched
        ]
        for lead in view.own.values():
            if lead.piece.squad and not lead.status and lead.spot.index >= 0:
                seen = battle.once(options.features_seen, lead.spot.index)
                yield from (do.Recon((lead.piece.id,), each) for each in prizes if each in seen)
