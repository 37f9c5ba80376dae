"""What a dash under fire is worth: the position on arrival, less the likely cost of the way.

A group move can go thousands of ways, so each shot's exact odds are averaged and not played out.
"""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from enfilade.bots.search.approaches import Approaches
from enfilade.bots.search.guesses import Belief
from enfilade.bots.search.judgement import Judge
from enfilade.bots.search.lookahead import Forecast
from enfilade.bots.tactics import aims, chances
from enfilade.bots.tactics.advance import Advance
from enfilade.bots.tactics.drill import Bound
from enfilade.game import Unit, View

_PINNED, _SUPPRESSED, _KILLED = 0.06, 0.2, 0.35
"""What it costs to be hit on the way, which is mostly in the open."""
# One dash is seldom the last, so these allow for what the next will bring.
_EAGERNESS = 1.7
_TO_A_FIREBASE = 0.04
_REJOINING = 0.35
_OBSERVING = 0.2
_DRIVING = 0.15
_IMPATIENCE = 0.001
_AT_THE_LAST = 0.1


class _Hits(Struct):
    """The movers that are hit, on average, and the chance that none is suppressed or killed."""

    pinned: float = 0
    suppressed: float = 0
    killed: float = 0
    keeps: float = 1


def forecast(
    view: View, advance: Advance, bound: Bound, hidden: Sequence[Belief], judge: Judge, now: float
) -> Forecast | None:
    if bound.units[0].piece.vehicle:
        return Forecast(_DRIVING * bound.safety, 1 - bound.safety)
    spots = view.battle.places.spots
    movers = [replace(step.unit, spot=spots[step.end]) for step in advance.rush(view, bound)]
    if not movers:
        return None
    arrived = {**view.own, **{unit.piece.id: unit for unit in movers}}
    gain = judge(arrived, view.enemy, view.smoke) - now + _errand(movers)
    hits = _hits(view, advance, bound, hidden, len(movers))
    if gain > 0:
        gain *= 1 - (0.7 * hits.pinned + hits.suppressed + hits.killed) / len(movers)
    gain -= _PINNED * hits.pinned + _SUPPRESSED * hits.suppressed + _KILLED * hits.killed
    urge = _IMPATIENCE * advance.waited(bound.units[0]) + _AT_THE_LAST * aims.urgency(view) ** 3
    gain += urge * sum([unit.piece.squad for unit in movers])
    if advance.heading(movers[0].piece).engaging:
        gain += _TO_A_FIREBASE * max(sum([unit.piece.shoots for unit in movers]) - 1, 0)
    return Forecast(_EAGERNESS * gain, 1 - hits.keeps)


def _errand(movers: list[Unit]) -> float:
    if any(unit.missions for unit in movers):
        return _OBSERVING
    leads = any(unit.piece.kind.commands == "platoon" for unit in movers)
    return _REJOINING if leads and not any(unit.piece.squad for unit in movers) else 0


def _hits(
    view: View, advance: Advance, bound: Bound, hidden: Sequence[Belief], movers: int
) -> _Hits:
    once, danger = view.battle.once, advance.danger(view)
    exposure = once(Approaches, view.seat).exposure(bound.start, bound.end)
    watchers = [(unit, 1.0) for unit in danger.watchers(bound.start, bound.end)]
    watchers += [each for each in hidden if each[0].piece.shoots and exposure[each[0].spot.near]]
    odds = [once(chances.of_effects, u.piece, int(exposure[u.spot.near] < 1)) for u, _ in watchers]
    ready = [belief for _, belief in watchers]
    hits, passing = _Hits(), danger.of_obstacles(bound.start, bound.end)
    for _ in range(movers):
        unhurt, unstopped, alive = passing, passing, 1.0
        for watcher, (miss, pin, _, kill) in enumerate(odds):
            unhurt *= 1 - ready[watcher] * (1 - miss)
            unstopped *= 1 - ready[watcher] * (1 - miss - pin)
            alive *= 1 - ready[watcher] * kill
            ready[watcher] *= 1 - miss  # A miss makes it NO FIRE.
        hits.pinned += unstopped - unhurt
        hits.suppressed += alive - unstopped
        hits.killed += 1 - alive
        hits.keeps *= unstopped
    return hits
