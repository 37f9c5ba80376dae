"""Where on the table an exit lies."""

from collections.abc import Iterable

from enfilade.scenario.model import Edge
from enfilade.scenario.model.victory import Exit
from enfilade.table.geometry import Point, distance, edges
from enfilade.table.layout import Feature, Layout

Stretch = tuple[float, float]


def runs_across(edge: Edge) -> bool:
    """Whether it runs from west to east."""
    return edge in ("north", "south")


def length_of(edge: Edge, layout: Layout) -> float:
    return layout.width if runs_across(edge) else layout.depth


def inches_along(edge: Edge, point: Point) -> float:
    return point[not runs_across(edge)]


def point_on(edge: Edge, layout: Layout, inches: float, inset: float = 0.0) -> Point:
    """So many inches along an edge, and `inset` in from it."""
    if runs_across(edge):
        return inches, (inset if edge == "north" else layout.depth - inset)
    return (inset if edge == "west" else layout.width - inset), inches


def ends_of(exit_: Exit, layout: Layout) -> tuple[Point, Point]:
    end = min(exit_.end, length_of(exit_.edge, layout))
    return point_on(exit_.edge, layout, exit_.start), point_on(exit_.edge, layout, end)


def nearest_on(exit_: Exit, layout: Layout, point: Point) -> Point:
    inches = min(max(inches_along(exit_.edge, point), exit_.start), exit_.end)
    return point_on(exit_.edge, layout, inches)


def nearest_exit(exits: Iterable[Exit], layout: Layout, point: Point) -> Exit | None:
    return min(exits, key=lambda e: distance(point, nearest_on(e, layout, point)), default=None)


def frontage(feature: Feature, edge: Edge, layout: Layout) -> list[Stretch]:
    """The stretches in which a feature comes within a stand width of an edge."""

    def is_near(point: Point) -> bool:
        return distance(point, nearest_on(Exit(edge=edge), layout, point)) <= layout.stand_width

    sides = ([inches_along(edge, p) for p in side if is_near(p)] for side in edges(feature.points))
    return joined((min(near), max(near)) for near in sides if near)


def joined(stretches: Iterable[Stretch]) -> list[Stretch]:
    """In order, with those that touch made one."""
    found: list[Stretch] = []
    for start, end in sorted(stretches):
        if found and start <= found[-1][1]:
            found[-1] = (found[-1][0], max(end, found[-1][1]))
        else:
            found.append((start, end))
    return found
