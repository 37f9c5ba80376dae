"""Carries out moves, stretch by stretch, pausing whenever the enemy may react.

A pause returns to the caller with `state.reaction` set. The enemy's decision resumes it.
"""

from msgspec.structs import replace

from enfilade.crossfire.allowances import Deed
from enfilade.crossfire.hidden import shows_leader
from enfilade.crossfire.initiative import UNOPPOSED, Initiative, lost
from enfilade.game.actions import Assault, GroupMove, Move, Pivot, Rise
from enfilade.game.events import Boarded, Charged, Forced, Grouped, Moved, Pivoted, Rose
from enfilade.game.position.battle import Battle
from enfilade.game.position.ruling import Ruling
from enfilade.game.position.state import Blunder, Leg, March, Stand, View
from enfilade.game.rules import charges, combat, hazards
from enfilade.game.rules.moves import backs_away, contact_point, retreats_out_of_sight
from enfilade.game.rules.overwatch import offer
from enfilade.game.rules.settling import flush_out, settle
from enfilade.game.rules.sight import in_the_way
from enfilade.game.rules.victory import note_exit
from enfilade.scenario.model import OTHER
from enfilade.table.geometry import Point, along, bearing, bounds, distance
from enfilade.table.spots import Spot


def move(ruling: Ruling, view: View, action: Move) -> Initiative:
    return begin(ruling, March((action,)))


def group_move(ruling: Ruling, view: View, action: GroupMove) -> Initiative:
    stand_ids = tuple([each.stand for each in action.moves])
    for stand_id in stand_ids:
        ruling.give_away(view.own[stand_id])
    ruling.events.append(Grouped(stand_ids))
    return begin(ruling, March(action.moves))


def assault(ruling: Ruling, view: View, action: Assault) -> Initiative:
    for stand_id in action.stands:
        ruling.give_away(view.own[stand_id])
    ruling.events.append(Charged(action.stands, action.target))
    first, *later = charges.moves_of(view, action)
    return begin(ruling, March(first, action.target, waves=tuple(later)))


def pivot(ruling: Ruling, view: View, action: Pivot) -> Initiative:
    stand = ruling.give_away(view.own[action.stand])
    stand = ruling.put(replace(stand, facing=action.facing % 360.0))
    ruling.events.append(Pivoted(action.stand, stand.facing))
    return stir(ruling, stand, "pivot")


def rise(ruling: Ruling, view: View, action: Rise) -> Initiative:
    stand = ruling.put(replace(ruling.give_away(view.own[action.stand]), hugging=False))
    ruling.events.append(Rose(action.stand))
    return stir(ruling, stand)


def stir(ruling: Ruling, stand: Stand, deed: Deed | None = None) -> Initiative:
    """A move on the spot, which draws fire but meets no hazard."""
    ruling.spend(stand, deed)
    here = stand.spot.point
    return go_on(ruling, March(move=Move(stand.id, here), legs=(Leg([here]),)))


def begin(ruling: Ruling, march: March) -> Initiative:
    """Start moves across the table, which were judged with no thought of hidden enemies."""
    enemy = ruling.state.forces[OTHER[ruling.state.phasing]]
    if len(enemy.stands) > len(enemy.shown):
        # Those who hide in a structure that is being charged meet the chargers in close combat.
        goal = None if march.target is None else ruling.stand(march.target).spot.structure
        hidden = [stand for stand in enemy.stands.values() if stand.hidden]
        march.unforeseen = tuple(
            [each.id for each in hidden if not goal or each.spot.feature is not goal]
        )
    return go_on(ruling, march)


def go_on(ruling: Ruling, march: March) -> Initiative:
    """Move until the enemy must decide or all have moved. Say whether the initiative is kept."""
    while march.move or march.queue:
        if ruling.stepwise and ruling.events:
            ruling.state.march = march
            return UNOPPOSED
        if not march.move:
            _set_off(ruling, march)
        elif not march.legs:
            finish(ruling, march, arrived=True)
        elif (leg := march.legs[0]).hazard:
            assert leg.at
            march.legs = (Leg(leg.stops), *march.legs[1:])
            if not hazards.face(ruling, march, advance(ruling, march, leg.at), leg):
                finish(ruling, march, arrived=False)
        elif leg.stops and not march.falling_back and offer(ruling, march, leg.stops):
            ruling.state.march = march
            return UNOPPOSED
        else:
            march.legs = march.legs[1:]
    ruling.state.march = None
    return _stall(ruling, march) if march.failed else _press_home(ruling, march)


def _press_home(ruling: Ruling, march: March) -> Initiative:
    """All have moved. Send in a charge's next wave, or else fight whoever has been reached."""
    if march.target is None:
        return combat.fight_blunders(ruling, march) if march.blunders else UNOPPOSED
    if not march.waves:
        return combat.fight(ruling, march.in_contact, march.target)
    if any(ruling.stand(stand_id).profile.combatant for stand_id in march.in_contact):
        target, enemy = ruling.stand(march.target), ruling.state.forces[OTHER[ruling.state.phasing]]
        defenders = combat.defenders_of(ruling.battle, target, enemy.stands.values())
        march.engaged = tuple([stand.id for stand in defenders])
    march.queue, march.waves = march.waves[0], march.waves[1:]
    return go_on(ruling, march)


def _stall(ruling: Ruling, march: March) -> Initiative:
    if march.target is None:
        ruling.culprit = march.culprit
        return lost(march.why)
    back = March(charges.fall_backs(ruling, march), upset=True, falling_back=True)
    return begin(ruling, replace(back, failed=True, why=march.why, culprit=march.culprit))


def _set_off(ruling: Ruling, march: March) -> None:
    battle, order = ruling.battle, march.queue[0]
    march.move, march.queue, march.fired, march.meets = order, march.queue[1:], (), ()
    stand, march.entering = _break_cover(ruling, ruling.stand(order.stand)), False
    start, end, profile = stand.spot, battle.spot(order.to), stand.profile
    march.start = start.point
    hurrying = profile.id in ruling.state.hurrying  # Going straight on is part of the same action.
    if hurrying:
        ruling.state.hurrying = tuple(each for each in ruling.state.hurrying if each != profile.id)
    else:
        ruling.spend(stand, "move")
    route = battle.route(start, end, profile.vehicle is not None)
    stops = route.stops if not route.blocked_by else [*route.stops, order.to]
    backing = march.target is None and backs_away(battle, stand, order.to)
    if not backing and start.point != order.to:
        stand = ruling.put(replace(stand, facing=round(bearing(start.point, order.to), 2)))
    if march.unforeseen:
        stops = _short_of_hidden(ruling, march, stand, end, stops)
    may_bog = route.bog is not None and not (hurrying and start.bog)
    if may_bog or ruling.state.sections:
        leaving = march.leaving and not march.meets
        march.legs = hazards.legs_of(ruling, stand, stops, may_bog, leaving)
    else:
        march.legs = (Leg(stops),)
    if backing:
        march.legs = tuple([_beyond(battle, start, leg) for leg in march.legs])
    march.retreat = retreats_out_of_sight(battle, start, end)


def _break_cover(ruling: Ruling, stand: Stand) -> Stand:
    """A mover shows itself, and so does a platoon commander whom it has to see."""
    battle, profile = ruling.battle, stand.profile
    stand = ruling.give_away(stand)
    own = ruling.state.forces[profile.seat].stands
    leader = None if profile.leader_to_see is None else own.get(profile.leader_to_see)
    must_see = battle.must_see_leader[profile.seat]
    if leader and leader.hidden and shows_leader(battle.rules.hidden, must_see):
        ruling.reveal(leader)
    return stand


def _beyond(battle: Battle, start: Spot, leg: Leg) -> Leg:
    """A stretch of a retreat, less the stops in the feature that it is leaving."""
    assert start.feature
    west, north, east, south = battle.cached(_extent, start.feature.number)
    near = [(x, y) for x, y in leg.stops if west <= x <= east and north <= y <= south]
    inside = [at for at in near if start.feature in battle.table.features_at(at)]
    return replace(leg, stops=[at for at in leg.stops if at not in inside])


def _extent(battle: Battle, feature: int) -> tuple[float, float, float, float]:
    return bounds(battle.table.feature(feature).points)


def _short_of_hidden(
    ruling: Ruling, march: March, stand: Stand, end: Spot, stops: list[Point]
) -> list[Point]:
    """The stops, up to any unforeseen enemy in the way or the wall of a structure with one."""
    battle, start = ruling.battle, stand.spot
    enemies = ruling.state.forces[OTHER[stand.seat]].stands
    lurking = [enemies[stand_id] for stand_id in march.unforeseen]
    met = in_the_way(start.z, end.z, lurking, battle.contact)
    if inside := end.structure:
        for each in lurking:
            if each.spot.feature is inside:
                met.append((distance(start.point, contact_point(battle, start.point, end)), each))
    if not met:
        return stops
    inches, first = min(met, key=lambda each: each[0])
    beside = first.spot.feature
    march.entering = first.spot.indoors_with(end) and _will_fight(battle, march, stand)
    march.meets = tuple(
        each.id for each in lurking if each is first or (beside and each.spot.feature is beside)
    )
    halt = (
        along(start.point, end.point, inches / abs(end.z - start.z)) if inches > 0 else start.point
    )
    march.move = Move(stand.id, halt)
    return [*(stop for stop in stops if distance(start.point, stop) < inches), halt]


def _will_fight(battle: Battle, march: March, stand: Stand) -> bool:
    """Whether a mover that finds its goal held goes in, and does not merely halt."""
    free = march.target is None and not march.falling_back
    able = stand.profile.combatant and not stand.profile.never_charges
    return free and able and battle.rules.hidden.entering_starts_fight


def advance(ruling: Ruling, march: March, to: Point, facing: float | None = None) -> Stand:
    """Bring the mover up to a point on its path."""
    assert march.move
    stand = ruling.stand(march.move.stand)
    facing = stand.facing if facing is None else facing % 360.0
    if to == stand.spot.point and facing == stand.facing:
        return stand
    forced: Forced = "fall back" if march.falling_back else None
    ruling.events.append(Moved(stand.id, stand.spot.point, to, facing, forced))
    return ruling.put(replace(stand, spot=ruling.battle.spot(to), facing=facing))


def finish(ruling: Ruling, march: March, arrived: bool) -> None:
    """End one stand's move, at its goal or wherever it was stopped."""
    order, state = march.move, ruling.state
    assert order
    if arrived:
        advance(ruling, march, order.to, order.facing)
    march.move, march.legs = None, ()
    march.upset |= bool(march.meets) or not arrived
    if march.unforeseen:
        march.shooters += tuple([each for each in march.fired if each in march.unforeseen])
    if not (stand := state.forces[state.phasing].stands.get(order.stand)):
        return
    if arrived and march.entering:
        march.blunders += (Blunder(order.stand, march.meets[0]),)
    if march.unforeseen:
        flush_out(ruling, stand, march.meets if arrived else ())
    if march.upset:
        stand = settle(ruling, stand, march.start)
    if stand.mines and not arrived:
        hazards.halt_in_mines(ruling, stand)
    elif stand.mines and hazards.on_the_move(stand):
        state.hurrying += (order.stand,)
    if arrived and not march.meets:
        _conclude(ruling, march, stand)


def _conclude(ruling: Ruling, march: March, stand: Stand) -> None:
    stand_id = stand.id
    if march.target is not None:
        march.in_contact += (stand_id,)
    elif march.vehicle is not None:
        ruling.remove(stand)
        vehicle = ruling.stand(march.vehicle)
        ruling.put(replace(vehicle, passengers=(*vehicle.passengers, replace(stand, mines=()))))
        ruling.events.append(Boarded(stand_id, march.vehicle))
    elif march.leaving:
        ruling.remove(stand)
        note_exit(ruling, stand)
