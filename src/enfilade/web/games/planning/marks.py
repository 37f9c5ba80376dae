"""What to draw on the table for an action: its paths, its lines of fire and its smoke."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from enfilade.game import (
    Action,
    Unit,
    View,
    events,
)
from enfilade.game import actions as do
from enfilade.game.rules import missions, moves, reaction, transport
from enfilade.table.geometry import Point, bearing
from enfilade.web.games.showing.counters import arc_of


class Path(Struct, frozen=True):
    stand: int
    start: Point
    end: Point
    facing: float | None = None
    arc: list[Point] = []


def paths_of(view: View, action: Action) -> Iterator[Path]:
    match action:
        case do.Move(stand, to, facing):
            unit = view.own[stand]
            facing = bearing(unit.spot.point, to) if facing is None else facing
            yield _turned(view, unit, to, facing)
        case do.GroupMove(group):
            for move in group:
                yield from paths_of(view, move)
        case do.Assault(stands, target):
            for stand in stands:
                start = view.own[stand].spot.point
                yield Path(
                    stand, start, moves.contact_point(view.battle, start, view.enemy[target].spot)
                )
        case do.Pivot(stand, facing):
            yield _turned(view, view.own[stand], view.own[stand].spot.point, facing)
        case do.Board(stand, vehicle):
            yield Path(stand, view.own[stand].spot.point, view.own[vehicle].spot.point)
        case do.Leave(stand):
            start = view.own[stand].spot.point
            edge = transport.way_off(view.battle, view.seat, start)
            assert edge
            yield Path(stand, start, edge.point)
        case do.Dismount(stand, at) | do.Arrive(stand, at):
            yield Path(stand, at, at)


def _turned(view: View, unit: Unit, end: Point, facing: float) -> Path:
    arc = arc_of(view, replace(unit, spot=view.battle.spot(end), facing=facing))
    return Path(unit.piece.id, unit.spot.point, end, facing if unit.piece.turns else None, arc)


def shots_of(view: View, action: Action) -> Iterator[tuple[Point, Point]]:
    match action:
        case do.Fire(stands, target):
            there = view.enemy[target].spot.point
        case do.React(stands, stop):
            there = reaction.mover_at(view, stop).spot.point
        case do.Barrage(stand, target):
            stands, there = (stand,), view.enemy[target].spot.point
        case do.Recon(stands, feature):
            places = view.battle.places
            there = places.points[places.within[feature][0]]
        case _:
            return
    yield from ((view.own[stand].spot.point, there) for stand in stands)


def screen_of(view: View, action: Action) -> events.Screen | None:
    return missions.screen_of(view, action) if isinstance(action, do.Smoke) else None


def facing_of(view: View, action: Action, paths: Sequence[Path]) -> float | None:
    if isinstance(action, do.Smoke):
        return missions.facing_of(view, action)
    return paths[0].facing if isinstance(action, do.Move | do.Pivot) else None
