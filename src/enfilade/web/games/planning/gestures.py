"""What a player means by pointing: the actions that fit some stands and a point or an enemy."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from enfilade.game import Action, Stand, View, why_not
from enfilade.game import actions as do
from enfilade.game.advice import groups, options
from enfilade.game.position.profiles import roll_call
from enfilade.game.rules import aiming, charges, moves
from enfilade.game.rules.command import comrades, why_not_enemy, why_not_own
from enfilade.inputs.errors import IllegalActionError, forbid
from enfilade.inputs.words import sentence
from enfilade.questions.question import asks
from enfilade.table.geometry import Point, ahead, along, bearing, distance, rounded
from enfilade.web.games.hosting import standing_orders
from enfilade.web.games.hosting.standing_orders import Order
from enfilade.web.games.planning.offers import Offer, offer

Tool = Literal["move", "pivot", "smoke", "recon", "dismount", "arrive"]
Inches = Annotated[float, Meta(ge=-1000, le=1000)]
_MOST_SHOTS = 4
_CANNOT = {do.Fire: "No shot. ", do.Assault: "No charge. ", do.Barrage: "No barrage. "}


class Gesture(Struct, frozen=True, forbid_unknown_fields=True):
    stands: Annotated[
        tuple[int, ...],
        Meta(max_length=50),
        asks("The first leads. One stand by itself is also offered the groups that it could lead."),
    ] = ()
    at: Annotated[tuple[Inches, Inches] | None, asks("Inches from the west and north.")] = None
    target: Annotated[int | None, asks("An enemy stand.")] = None
    tool: Annotated[Tool, asks("What to do at the point.")] = "move"


class Offers(Struct, frozen=True):
    offers: list[Offer]
    refusals: list[str] = []


def plan(view: View, gesture: Gesture, orders: Mapping[int, Order] = {}) -> Offers:
    if view.reaction:
        # A stand on Never fires only if the player has picked it out himself.
        firing = view if gesture.stands else standing_orders.willing(view, orders)
        return _reactions(firing, gesture)
    forbid(why_not(view, do.Pass()))
    stand_ids, at = gesture.stands, gesture.at and rounded(gesture.at)
    if at and stand_ids and gesture.tool in ("dismount", "arrive"):
        kind = do.Arrive if gesture.tool == "arrive" else do.Dismount
        return _entrance(view, kind, stand_ids, at)
    forbid(why_not_own(view, stand_ids))
    stands = [view.own[stand_id] for stand_id in stand_ids]
    if gesture.target is not None:
        forbid(why_not_enemy(view, gesture.target))
        return _judged(view, _attacks(view, stands, view.enemy[gesture.target]))
    if not at:
        raise IllegalActionError("point at the table, or at an enemy.")
    if gesture.tool == "move":
        return _moves(view, stands, at)
    if gesture.tool == "pivot":
        return _judged(view, [[do.Pivot(stand_ids[0], round(bearing(stands[0].spot.point, at)))]])
    if gesture.tool == "smoke":
        return _judged(view, [[do.Smoke(stand_ids[0], at)]])
    return _judged(view, [_recons(view, stands, at)])


def _judged(view: View, kinds: Iterable[Sequence[Action]]) -> Offers:
    """The legal actions, the surest first. A kind that has none gives its first one's refusal."""
    offers, refusals = [], []
    for kind in kinds:
        verdicts = {action: why_not(view, action) for action in kind}
        offers += [offer(view, each) for each in verdicts if not verdicts[each]]
        if all(verdicts.values()):
            refusal = verdicts[kind[0]] or ""
            refusals.append(_CANNOT.get(type(kind[0]), "") + sentence(refusal))
    # The first is ready to be done, and whoever taps an enemy expects to fire.
    offers.sort(key=lambda o: (isinstance(o.action, do.Assault), -o.keeps.p if o.keeps else 0))
    return Offers(offers, list(dict.fromkeys(refusals)))


def _attacks(view: View, stands: list[Stand], target: Stand) -> Iterator[list[Action]]:
    lead, foe = stands[0], target.id
    if lead.profile.artillery:
        yield [do.Barrage(lead.id, foe)]
    if lead.profile.armed or not lead.profile.artillery:
        yield [do.Fire(firers, foe, chief) for firers, chief in _volleys(view, stands, target)]
    if (
        lead.profile.squad
        or lead.profile.kind.commands
        or not charges.why_cannot_charge(view, lead, target)
    ):
        yield [do.Assault(chargers, foe) for chargers in _charges(view, stands, target)]


def _charges(view: View, stands: list[Stand], target: Stand) -> list[tuple[int, ...]]:
    """A lone stand is also offered its group, and every squad that could join in."""
    if len(stands) > 1:
        return [tuple(stand.id for stand in stands)]
    group = groups.chargers(view, stands[0], target)
    squads = (stand for stand in view.own.values() if stand.profile.squad)
    able = (stand.id for stand in squads if not charges.why_cannot_charge(view, stand, target))
    return [group[:1], group, tuple(dict.fromkeys([*group, *able]))]


def _volleys(
    view: View, stands: list[Stand], target: Stand
) -> list[tuple[tuple[int, ...], int | None]]:
    """The ways in which these stands might fire, each with any commander who directs it."""
    lead, stand_ids = stands[0], tuple(stand.id for stand in stands)
    if len(stands) > 1:
        return [
            (stand_ids, chief) for chief in (None, *aiming.directors(view.battle, lead.profile))
        ]
    group, crossfire = groups.firegroup(view, lead, target), groups.crossfire(view, lead, target)
    return [(stand_ids, None), (group, None), *[crossfire] * (set(crossfire[0]) != set(group))]


def _recons(view: View, stands: list[Stand], at: Point) -> list[Action]:
    battle, lead = view.battle, stands[0]
    features = battle.features_held(battle.spot(at)) if battle.table.holds(at) else []
    if not features:
        raise IllegalActionError("point at a terrain feature in which the enemy might be hiding.")
    stand_ids = tuple(stand.id for stand in stands)
    recons: list[Action] = []
    for feature in features:
        mates = [stand.id for stand in comrades(view, lead)] if len(stands) == 1 else []
        able = [stand_id for stand_id in mates if not why_not(view, do.Recon((stand_id,), feature))]
        recons += [do.Recon(stand_ids, feature), do.Recon((*stand_ids, *able), feature)]
    return recons


def _reactions(view: View, gesture: Gesture) -> Offers:
    """With no stands or point given, the best few shots on the whole path."""
    assert view.reaction
    stops, at, stand_ids = view.reaction.stops, gesture.at, gesture.stands
    stop = min(range(len(stops)), key=lambda each: distance(stops[each], at)) if at else None
    best: dict[frozenset[int], do.React] = {}
    for shot in standing_orders.shots(view, stand_ids or view.own, stop):
        best.setdefault(frozenset(shot.stands), shot)
    if best:
        return _judged(view, [list(best.values())[:_MOST_SHOTS]])
    if stand_ids:
        return _judged(view, [[do.React(stand_ids[:1], len(stops) - 1 if stop is None else stop)]])
    return Offers([], ["None of your stands has a shot at that point."] if at else [])


def _entrance(
    view: View, kind: Callable[[int, Point], Action], stand_ids: tuple[int, ...], at: Point
) -> Offers:
    """A stand comes on, or gets down, as near to the point as it may."""
    stand_id, battle = stand_ids[0], view.battle
    points = list(_round_about(at, battle.width))
    if kind is do.Arrive:  # A whole platoon may come on at one point, and shares any cover there.
        points += (point for reach in (2, 3) for point in _round_about(at, reach * battle.width))
        feature_at = battle.table.feature_at
        points.sort(key=lambda p: (feature_at(p) is not feature_at(at), distance(p, at)))
    else:
        for vehicle in view.own.values():
            if any(rider.id == stand_id for rider in vehicle.passengers):
                points += sorted(
                    options.round_about(battle, vehicle), key=lambda p: distance(p, at)
                )
    legal = (action for point in points if not why_not(view, action := kind(stand_id, point)))
    return _judged(view, [[next(legal, kind(stand_id, at))]])


def _moves(view: View, stands: list[Stand], at: Point) -> Offers:
    lead = stands[0]
    for stand in stands:
        forbid(moves.why_cannot_set_off(view, stand))
    if len(stands) > 1:
        return _judged(view, [[group_move(view, stands, at, all_or_none=True)]])
    stand_id = lead.id
    refusal = why_not(view, do.Move(stand_id, at))
    tried = (do.Move(stand_id, point) for point in _towards(view, lead, at))
    offers = []
    if move := next((each for each in tried if not why_not(view, each)), None):
        far_off = refusal and distance(move.to, at) > view.battle.width
        notes = [f"It stops short, since {refusal}".removesuffix(".")] if far_off else []
        offers.append(offer(view, move, *notes))
    if fit := [each for each in comrades(view, lead) if not moves.why_cannot_set_off(view, each)]:
        group = group_move(view, [lead, *fit], at, all_or_none=False)
        if len(group.moves) > 1 and not why_not(view, group):
            movers = {move.stand for move in group.moves}
            left = [stand.id for stand in comrades(view, lead) if stand.id not in movers]
            behind = [f"It leaves {roll_call(view.battle.profiles, left)} behind"] if left else []
            offers.append(offer(view, group, *behind))
    return Offers(offers, [] if offers else [sentence(refusal or "")])


def group_move(view: View, stands: list[Stand], at: Point, all_or_none: bool) -> do.GroupMove:
    """The lead goes towards the point. The rest keep formation, in its feature if they can."""
    battle, after = view.battle, dict(view.own)
    orders: list[do.Move] = []
    start, goal = stands[0].spot.z, battle.spot(at)
    for stand in stands:
        place = goal.z + stand.spot.z - start
        wanted = rounded((place.real, place.imag))
        points = list(_towards(view, stand, wanted))
        if orders:
            near = [*points, *_round_about(goal.point, 0.9 * battle.group_reach)]
            near = [point for point in near if moves.ends_near(battle, goal.point, point)]
            apart = {point: battle.spot(point).feature is not goal.feature for point in near}
            points = sorted(near, key=lambda point: (apart[point], distance(point, wanted)))
        for point in points:
            end = battle.spot(point)
            if (
                battle.table.holds(point)
                and point != stand.spot.point
                and not moves.why_no_room(view, stand, end, after)
                and not moves.why_no_way(view, stand, end)
            ):
                goal = goal if orders else end
                after[stand.id] = replace(stand, spot=end)
                orders.append(do.Move(stand.id, point))
                break
        else:
            if all_or_none or not orders:
                orders.append(do.Move(stand.id, wanted))  # The referee will say why not.
    return do.GroupMove(tuple(orders))


def _towards(view: View, stand: Stand, at: Point) -> Iterator[Point]:
    """Where a move at a point might end: there, or as far as it gets, or near that, or short."""
    battle, start = view.battle, stand.spot.point
    yield at
    if at == start:
        return
    end = rounded(battle.table.stop(start, at, stand.profile.vehicle is not None).point)
    feature = battle.table.feature_at(end)
    yield from (p for p in _round_about(end, battle.width) if battle.table.feature_at(p) is feature)
    paces = int(distance(start, end) / battle.width * 3)
    yield from (rounded(along(start, end, pace / paces)) for pace in range(paces - 1, 0, -1))


def _round_about(at: Point, reach: float) -> Iterator[Point]:
    """A point, and rings round it to a little beyond `reach`."""
    yield at
    for share in (0.25, 0.5, 0.8, 1.1):
        yield from (rounded(ahead(at, turn, share * reach)) for turn in range(0, 360, 24))
