"""What is drawn on the table: the ground, counters, markers, mines, wire, smoke and the fallen."""

import re
from collections.abc import Collection, Iterable

from msgspec import Struct

from enfilade.game import Battle, Event, Profile, Stand, View
from enfilade.game.events import FoundMines, Lost, Screen, Section
from enfilade.reports.maps import (
    labels_layer,
    mines_layer,
    svg,
    terrain_layer,
    wire_layer,
    works_layer,
)
from enfilade.scenario.model import Seat
from enfilade.table.geometry import Point, ahead, middle


class Counter(Struct, frozen=True):
    id: int
    seat: Seat
    name: str
    symbol: str
    label: str
    platoon: str
    """A letter or two for the corner."""
    at: Point
    facing: float | None
    """Given only if it matters."""
    hidden: bool
    markers: list[str]
    passengers: list[int]


class Fallen(Struct, frozen=True):
    id: int
    seat: Seat
    name: str
    at: Point


class Tabletop(Struct, frozen=True):
    stands: list[Counter]
    obstacles: str
    """SVG."""
    smoke: Collection[Screen]
    fallen: list[Fallen]


def ground(battle: Battle) -> str:
    """The terrain as SVG, with its labels, and a gold edge to each objective."""
    layout, kinds = battle.scenario.layout, battle.rules.terrain
    objectives = sorted(battle.scenario.victory.features)
    edges = "".join(svg.trace(battle.table.feature(each).points, True) for each in objectives)
    gilt = svg.tag("path", d=edges, class_="objective")
    return terrain_layer(layout, kinds) + gilt + labels_layer(layout, kinds, objectives)


def board_of(view: View, log: Iterable[Event] = ()) -> Tabletop:
    """The log tells which minefields have been found."""
    stands, profiles = (*view.enemy.values(), *view.own.values()), view.battle.profiles
    found = {event.section for event in log if isinstance(event, FoundMines)}
    return Tabletop(
        [_counter(stand, view.no_fire) for stand in stands],
        _obstacles(view.sections, found) + _works(view),
        view.smoke,
        [_fallen(loss, profiles[loss.stand]) for loss in view.lost],
    )


def _fallen(loss: Lost, profile: Profile) -> Fallen:
    return Fallen(profile.id, profile.seat, profile.name, loss.at)


def _obstacles(sections: Collection[Section], found: Collection[Section]) -> str:
    mines = [each for each in sections if each.kind == "mines"]
    drawn = wire_layer(each.outline for each in sections if each.kind == "wire")
    drawn += mines_layer(each.outline for each in mines if each in found)
    if secret := [each.outline for each in mines if each not in found]:
        edges = svg.tag("path", d="".join(svg.trace(each, True) for each in secret), class_="edge")
        signs = (svg.haloed("secret", ahead(middle(each), 180, 0.7), 0.6) for each in secret)
        drawn += svg.tag("g", mines_layer(secret), edges, *signs, class_="secret")
    return drawn


def _works(view: View) -> str:
    placed = [(each.kind, each.at, each.facing) for each in view.works]
    return works_layer(placed, view.battle.width) if placed else ""


def markers(stand: Stand, no_fire: Collection[int]) -> list[str]:
    shown = {
        stand.status.name.lower(): stand.status,
        stand.stuck.value if stand.stuck else "": stand.stuck,
        "no fire": stand.id in no_fire,
        "hugging": stand.hugging,
    }
    return [marker for marker, applies in shown.items() if applies]


def arc_of(view: View, stand: Stand) -> list[Point]:
    """A point far along each limit of a stand's arc of fire, unless it fires all round."""
    table, inside = view.battle.table, stand.spot.feature
    facing, arc = stand.facing, stand.profile.arc
    if inside and inside.facing is not None:
        facing, arc = inside.facing, table.kind(inside).widest_arc()
    far = table.width + table.depth
    limits = (facing - arc / 2, facing + arc / 2) if arc < 360 else ()
    return [ahead(stand.spot.point, limit, far) for limit in limits]


def _counter(stand: Stand, no_fire: Collection[int]) -> Counter:
    profile = stand.profile
    return Counter(
        profile.id,
        profile.seat,
        profile.name,
        _symbol(profile),
        profile.short_name,
        _initials(profile.platoon.name),
        stand.spot.point,
        stand.facing if profile.has_facing else None,
        stand.hidden,
        markers(stand, no_fire),
        [rider.id for rider in stand.passengers],
    )


def _symbol(profile: Profile) -> str:
    """By what a stand does, so that a house rule's new kinds get a fitting picture."""
    kind, vehicle = profile.kind, profile.vehicle
    if vehicle:
        return "carrier" if vehicle.carrier else "tank" if vehicle.turret else "assault-gun"
    fitting = {
        "gun": not profile.infantry,
        "leader": kind.commands == "platoon",
        "commander": kind.commands,
        "observer": kind.observer,
        "mortar": kind.mortar,
        "sniper": kind.sniper,
        "engineer": kind.engineer,
        "machine-gun": kind.crew_served,
        "anti-tank": profile.weapon,
        "smg": kind.point_blank,
    }
    return next((symbol for symbol, fits in fitting.items() if fits), "rifle")


def _initials(platoon: str) -> str:
    """1 for "1 Platoon", B2 for "B/2 Platoon", HQ for "HQ" and S for "Sappers"."""
    first = re.sub(r"\W", "", platoon.split()[0])
    return first if len(first) <= 2 else first[0]
