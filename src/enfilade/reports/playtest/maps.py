"""Maps of where stands die and of which routes win."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt

from markupsafe import Markup

from enfilade.inputs.words import number_of, percent
from enfilade.playtest import Tally
from enfilade.playtest.results import Leg
from enfilade.reports.maps import labels_layer, mines_layer, svg, terrain_layer, wire_layer
from enfilade.reports.maps.overlays import COLOURS
from enfilade.scenario.model import Seat
from enfilade.table.geometry import Point, ahead, along, bearing, distance

_EVEN = "#77735f"
_SQUARES = 24
"""Losses are gathered into this many squares along the table's longer side."""


class Atlas:
    """The maps on one page. The first to show a table draws it, and the rest refer to that."""

    def __init__(self) -> None:
        self._drawn: dict[str, str] = {}

    def deaths(self, tally: Tally) -> Markup:
        return self._map(tally, "Where stands are lost", svg.layer("deaths", _losses(tally)))

    def routes(self, tally: Tally) -> Markup:
        return self._map(tally, "The attacker’s routes", svg.layer("routes", _legs(tally)))

    def _map(self, tally: Tally, title: str, marks: str) -> Markup:
        scenario, kinds = tally.trial.scenario, tally.trial.settings.terrain
        layout, sides = scenario.layout, (scenario.attacker, scenario.defender)
        objectives = scenario.victory.features
        size = {"width": layout.width, "height": layout.depth}
        drawn = svg.tag(
            "svg",
            self._once(terrain_layer(layout, kinds)),
            svg.tag("rect", fill=svg.PAPER, opacity=0.55, **size),
            self._once(wire_layer(each for side in sides for each in side.wire)),
            self._once(mines_layer(each for side in sides for each in side.minefields)),
            marks,
            svg.tag(
                "g", self._once(labels_layer(layout, kinds, objectives)), pointer_events="none"
            ),
            viewBox=f"0 0 {layout.width:g} {layout.depth:g}",
            role="img",
            aria_label=title,
        )
        return Markup(drawn)

    def _once(self, layer: str) -> str:
        if name := self._drawn.get(layer):
            return svg.tag("use", href=f"#{name}")
        name = self._drawn[layer] = f"layer-{len(self._drawn)}"
        return svg.tag("g", layer, id=name)


def _losses(tally: Tally) -> Iterator[str]:
    """A disc for each square, at the middle of its losses, with an area in step with them."""
    layout = tally.trial.scenario.layout
    side = max(layout.width, layout.depth) / _SQUARES
    squares: dict[tuple[Seat, float, float], Counter[Point]] = {}
    for (seat, at), count in tally.lost_at.items():
        squares.setdefault((seat, at[0] // side, at[1] // side), Counter())[at] = count
    most = max((square.total() for square in squares.values()), default=1)
    for (seat, *_), square in sorted(squares.items(), key=lambda each: -each[1].total()):
        count = square.total()
        x, y = (sum(at[axis] * n for at, n in square.items()) / count for axis in (0, 1))
        radius = max(1.15 * sqrt(count / most), 0.05) * side
        if seat == "attacker":
            mark = svg.disc((x, y), radius, COLOURS[seat], stroke=svg.PAPER, stroke_width=0.05)
        else:
            corners = (ahead((x, y), turn, 1.25 * radius) for turn in (0, 90, 180, 270))
            mark = svg.filled(corners, COLOURS[seat], svg.PAPER, 0.05)
        words = f"The {seat} lost {number_of(count, 'stand')} here in {tally.games:,} games"
        yield svg.tag("g", svg.tip(words), mark, fill_opacity=0.7)


def _legs(tally: Tally) -> Iterator[str]:
    """The busiest legs, as arrows. One is coloured only if its games clearly went differently."""
    layout = tally.trial.scenario.layout
    widest = max(layout.width, layout.depth) / 60
    for route in reversed(tally.routes()):
        arrow = _arrow(route.leg, widest * sqrt(route.games / tally.games))
        if not route.won.excludes(route.usual):
            drawn = svg.tag("path", d=svg.trace(arrow, True), fill=_EVEN, opacity=0.55)
        elif route.won.value > route.usual:
            drawn = svg.filled(arrow, COLOURS["attacker"], svg.PAPER, 0.04)
        else:  # Hollow, so that colour is not the only difference.
            drawn = svg.filled(arrow, svg.PAPER, COLOURS["defender"], widest / 7)
        words = (
            f"Taken in {number_of(route.games, 'game')}. The attacker won "
            f"{percent(route.won.value)}, against {percent(route.usual)} by any way as far."
        )
        yield svg.tag("g", svg.tip(words), drawn)


def _arrow(leg: Leg, width: float) -> list[Point]:
    """It stops short at each end, where the features' numbers are."""
    heading, length = bearing(*leg), distance(*leg)
    gap = min(0.65 / length, 0.2)
    tail, tip = along(*leg, gap), along(*leg, 1 - gap)
    neck = ahead(tip, heading, -min(0.5 + width, 0.4 * length))

    def side(way: int) -> list[Point]:
        offsets = ((tail, width / 2), (neck, width / 2), (neck, 0.22 + 0.8 * width))
        return [ahead(point, heading + 90 * way, inches) for point, inches in offsets]

    return [*side(-1), tip, *reversed(side(1))]
