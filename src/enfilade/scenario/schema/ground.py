"""The table, its features and zones, as written. See docs/scenarios.md."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from enfilade.scenario.model import Edge
from enfilade.scenario.schema.values import LONGEST_SIDE, Coordinates, Degrees, Length
from enfilade.table.layout import STAND_WIDTH

HIGHEST_NUMBER = 999
MOST_STOREYS = 6
MOST_LEVELS = 5
MOST_ACROSS = 20
MOST_POINTS = 60

Storeys = Annotated[int, Meta(ge=1, le=MOST_STOREYS)]
TableSide = Annotated[float, Meta(ge=12, le=LONGEST_SIDE)]


class Area(Struct, frozen=True, kw_only=True):
    """Either `at` with `size`, or `points`."""

    at: Coordinates | None = None
    size: tuple[Length, ...] | None = None
    turn: Degrees | None = None
    points: Annotated[tuple[Coordinates, ...], Meta(max_length=MOST_POINTS)] | None = None


class ObstacleSpec(Area, frozen=True, kw_only=True):
    sections: Annotated[int, Meta(ge=1, le=20)] = 1


class FeatureSpec(ObstacleSpec, frozen=True, kw_only=True):
    name: str = ""
    shape: Literal["box", "round"] | None = None
    width: Length | None = None
    facing: Degrees | None = None
    capacity: Annotated[int, Meta(ge=1, le=20)] | None = None
    number: Annotated[
        tuple[str, ...] | None,
        Meta(title="Number", description="Its number on the map, or one for each section."),
    ] = None
    complex: Annotated[
        str, Meta(title="Complex", description="A name that it shares with other features.")
    ] = ""
    grid: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=MOST_ACROSS)], ...] | None,
        Meta(title="Grid", description="Divides a box into so many sections across, and down."),
    ] = None
    without: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=MOST_ACROSS**2)], ...] | None,
        Meta(title="Without", description="Sections of the grid to leave out, counted by rows."),
    ] = None
    storeys: Annotated[
        tuple[Storeys, ...] | None,
        Meta(title="Storeys", description="Of the whole structure, or of each section."),
    ] = None
    levels: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_LEVELS)] | None,
        Meta(title="Levels", description="How many times a hill rises, each within the last."),
    ] = None
    strips: Annotated[
        Annotated[int, Meta(ge=1, le=5)] | None,
        Meta(title="Strips", description="Divides a river lengthwise. Each takes a move to enter."),
    ] = None


class Zone(Area, frozen=True, kw_only=True):
    """An area, or a strip of some `depth` along an edge, or features by name or number."""

    depth: Length | None = None
    edge: Edge | None = None
    features: tuple[str, ...] | None = None


Zones = Annotated[tuple[Zone | str, ...], Meta(min_length=1, max_length=60)]
"""Text stands for the features that it names."""


class TableSpec(Struct, frozen=True, kw_only=True):
    width: TableSide
    depth: TableSide
    stand_width: Annotated[float, Meta(ge=1, le=3)] = STAND_WIDTH
