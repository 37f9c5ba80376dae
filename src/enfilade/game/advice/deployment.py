"""A sensible set-up, for bots and for a player in a hurry."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, product

from enfilade.game.actions import Laying, Placement, SetUp
from enfilade.game.advice.sites import Zones, obstacle_sites, zone_places
from enfilade.game.position.battle import Battle
from enfilade.game.position.pieces import Piece
from enfilade.game.position.state import Unit, View
from enfilade.game.rules.setup import in_zone, to_deploy, why_not_stand, zones_of
from enfilade.inputs.errors import InputError
from enfilade.scenario.model import Hold
from enfilade.table.geometry import Point, ahead, bounds, distance, rounded
from enfilade.table.spots import Spot

Pick = Callable[[Sequence[int]], int]
"""Chooses one of a few good places, which come best first."""
_OBSTACLE_SITES = 8
_APART = 5
"""Stand widths between the positions of two platoons, if there is room."""


def sensible_setup(view: View, pick: Pick = lambda places: places[0], among: int = 4) -> SetUp:
    """Platoons together and in cover, facing the enemy, with the objectives garrisoned.

    Pass a random `pick`, such as `random.choice`, or an opponent will learn where to look.
    It picks each platoon's position from the best `among`.
    """
    battle, starting = view.battle, to_deploy(view)
    placed = {p.id: Unit(p, battle.spot(entry.at), 0) for p, entry in starting if entry.at}
    loose = [piece for piece, entry in starting if not entry.at]
    anchors: tuple[Spot, ...] = ()
    for team in _teams(loose):
        anchor = _objective(view, team[0], placed, pick) or _anchor(
            view, team[0], anchors, pick, among
        )
        anchors += (anchor,) if anchor else ()
        for piece in team:
            placed[piece.id] = Unit(piece, _free_spot(view, piece, anchor, placed), 0)
        for leader in (piece for piece in team[1:] if piece.kind.commands == "platoon"):
            placed[leader.id] = Unit(leader, _with_his_men(view, leader, placed), 0)
    stands = tuple([Placement(stand, unit.spot.point) for stand, unit in placed.items()])
    mines, wire = view.orders.spare_minefields, view.orders.spare_wire
    sections = _lay(view, mines + wire, pick) if mines or wire else []
    return SetUp(stands, tuple(sections[:mines]), tuple(sections[mines:]))


def _teams(pieces: list[Piece]) -> list[list[Piece]]:
    """Platoons set up as one, fighting stands foremost. After them the rest set up singly."""
    teams, singles = [], []
    for _, members in groupby(pieces, key=lambda piece: piece.team):
        team = sorted(members, key=lambda piece: piece.staff)
        if team[0].leader is None:
            singles += [[piece] for piece in team]
        else:
            teams.append([team[0], *sorted(team[1:], key=lambda piece: not piece.staff)])
    return teams + singles


def _anchor(
    view: View, piece: Piece, others: tuple[Spot, ...], pick: Pick, among: int
) -> Spot | None:
    """The middle of a team's position."""
    battle = view.battle
    apart = (_APART if piece.leader is not None else 2) * battle.width
    zones = zones_of(view, piece)
    sites = battle.once(_sites, piece, zones, apart)
    choices = []
    for spot in sites:
        for other in others:
            if abs(spot.z - other.z) <= apart:
                break
        else:
            choices.append(spot.index)
            if len(choices) == among:
                break
    return battle.places.spots[pick(choices or [s.index for s in sites])] if sites else None


def _objective(view: View, piece: Piece, placed: dict[int, Unit], pick: Pick) -> Spot | None:
    """A place in an objective that still lacks a garrison, if a piece's zone has one."""
    battle = view.battle
    objectives = battle.once(_objectives, piece, zones_of(view, piece))
    manned = (
        {area.number for unit in placed.values() for area in unit.spot.areas} if objectives else ()
    )
    empty = [place for number, place in objectives.items() if number not in manned]
    return battle.places.spots[pick(empty)] if empty else None


def _objectives(battle: Battle, piece: Piece, zones: Zones) -> dict[int, int]:
    """By the number of each objective in its zone: the best place there for a piece."""
    if not piece.infantry or piece.artillery:
        return {}
    holds = [term for term in battle.scenario.victory.terms if isinstance(term, Hold)]
    wanted = {number for term in holds for number in term.features}
    best: dict[int, int] = {}
    for place in battle.once(zone_places, piece, zones):
        for area in battle.places.spots[place].areas:
            if area.number in wanted:
                best.setdefault(area.number, place)
    return best


def _with_his_men(view: View, leader: Piece, placed: dict[int, Unit]) -> Spot:
    """Where a commander is, or a better spot if no place was free within reach of his squads."""
    battle, here = view.battle, placed[leader.id].spot
    men = [unit.spot for unit in placed.values() if unit.piece.leader == leader.id]
    if any(abs(spot.z - here.z) <= battle.command_reach for spot in men):
        return here
    beside = [
        rounded(ahead(s.point, turn, 1.05 * battle.width))
        for s in men
        for turn in range(0, 360, 30)
    ]
    free = [
        battle.spot(at)
        for at in beside
        if in_zone(battle, zones_of(view, leader), at)
        and not why_not_stand(view, leader, at, placed)
    ]
    return max(free, key=battle.gives_cover, default=here)


def _sites(battle: Battle, piece: Piece, zones: Zones, apart: float) -> list[Spot]:
    """A piece's best places, leaving out any that are close to a better one."""
    sites: list[Spot] = []
    for place in battle.once(zone_places, piece, zones):
        spot = battle.places.spots[place]
        if all(abs(spot.z - other.z) > apart for other in sites):
            sites.append(spot)
    return sites


def _round(battle: Battle, piece: Piece, zones: Zones, anchor: Spot) -> list[Spot]:
    """A piece's places, nearest to the anchor first, but cover and the commander's sight count."""

    def remoteness(spot: Spot) -> float:
        unseen = not battle.places.sees(spot, anchor)
        mired = bool(piece.vehicle and spot.bog)
        inches = abs(spot.z - anchor.z) + (spot.feature is not anchor.feature)
        return round(inches + 6 * (unseen + mired - battle.gives_cover(spot)), 3)

    spots = battle.places.spots
    return sorted(
        (spots[place] for place in battle.once(zone_places, piece, zones)), key=remoteness
    )


def _free_spot(view: View, piece: Piece, anchor: Spot | None, placed: dict[int, Unit]) -> Spot:
    battle, zones = view.battle, zones_of(view, piece)
    taken = {unit.spot for unit in placed.values()}
    for spot in battle.once(_round, piece, zones, anchor) if anchor else ():
        if spot not in taken and not why_not_stand(view, piece, spot.point, placed):
            return spot
    # The places have run out, so it squeezes in as near to its team as it can.
    near = anchor.point if anchor else (battle.table.width / 2, battle.table.depth / 2)
    for point in sorted(_lattice(zones, battle.width / 4), key=lambda at: _inches(at, near)):
        if in_zone(battle, zones, point) and not why_not_stand(view, piece, point, placed):
            return battle.spot(point)
    raise InputError(f"there is no room for {piece.name} in its zone. Make the zone larger.")


def _inches(a: Point, b: Point) -> float:
    return round(distance(a, b), 3)


def _lattice(zones: Zones, pitch: float) -> Iterator[Point]:
    for zone in zones:
        west, north, east, south = bounds(zone)
        across, down = (range(int(span / pitch) + 1) for span in (east - west, south - north))
        for y, x in product(down, across):
            yield rounded((west + x * pitch, north + y * pitch))


def _lay(view: View, count: int, pick: Pick) -> list[Laying]:
    """Spare sections go across the open ground in front of the best positions."""
    battle, facing = view.battle, view.orders.facing
    sites = battle.once(obstacle_sites, view.seat)
    fixed = [battle.shape(each) for each in (*view.orders.minefields, *view.orders.wire)]
    free = [at for at in sites if not any(shape.touches(at) for shape in fixed)]
    laid: list[Laying] = []
    while free and len(laid) < count:
        laid.append(Laying(free[pick(range(min(len(free), _OBSTACLE_SITES)))], facing))
        free = [at for at in free if distance(at, laid[-1].at) > 4 * battle.width]
    return laid
