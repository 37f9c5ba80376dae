"""How often each state of one loop is visited before the process leaves the loop."""

from collections.abc import Mapping
from fractions import Fraction

Number = Fraction | float


def visits_to(
    moves: Mapping[int, Mapping[int, Number]], inflow: Mapping[int, Number]
) -> dict[int, Number]:
    """Solve a loop by removing its states one at a time and routing their moves round them.

    Nothing is ever subtracted (the Grassmann-Taksar-Heyman method), so floats keep nearly all
    their digits however seldom the loop is left.
    """
    outside = -1
    arriving = dict(inflow)
    rows: dict[int, dict[int, Number]] = {state: {} for state in moves}
    sources: dict[int, set[int]] = {state: set() for state in (*moves, outside)}

    def link(state: int, after: int, chance: Number) -> None:
        if after != state:
            rows[state][after] = rows[state].get(after, 0) + chance
            sources[after].add(state)

    for state, onward in moves.items():
        for after, chance in onward.items():
            link(state, after if after in moves else outside, chance)

    removed = []
    for state in reversed(list(moves)):
        row = rows.pop(state)
        leaving = sum(row.values())
        feeders = {source: rows[source].pop(state) for source in sources[state] if source in rows}
        for after, chance in row.items():
            share = chance / leaving
            arriving[after] = arriving.get(after, 0) + arriving[state] * share
            for source, feed in feeders.items():
                link(source, after, feed * share)
        removed.append((state, leaving, feeders))

    visits: dict[int, Number] = {}
    for state, leaving, feeders in reversed(removed):
        fed = sum(visits[source] * feed for source, feed in feeders.items())
        visits[state] = (arriving[state] + fed) / leaving
    return visits
