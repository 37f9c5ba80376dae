"""The tables that describe a playtest."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import get_args

from msgspec.structs import replace

from enfilade.chance import intervals
from enfilade.game.events import Cause
from enfilade.inputs.words import percent, sentence
from enfilade.playtest import Estimate, Rival, Tally
from enfilade.playtest.results import FLANKS, OUTCOMES, Outcome
from enfilade.questions.report import Cell, Column, DataTable
from enfilade.scenario.model import SEATS, Edge, Seat

RESULTS: dict[Outcome, str] = {
    "attacker": "Attacker wins",
    "defender": "Defender wins",
    "draw": "Draw",
    "unfinished": "Unfinished",
}
_ENDINGS = {
    "hold": "holding ground",
    "losses": "killing enough stands",
    "exit": "leaving the table",
    "combined": "meeting several conditions",
    "secret objective": "its secret objective",
    "points": "on points",
    "time": "time ran out",
    "wiped out": "wiping out the enemy",
    "conceded": "the enemy conceded",
}
_LEFT_AND_RIGHT: dict[Edge, tuple[str, str]] = {
    "north": ("east", "west"),
    "east": ("south", "north"),
    "south": ("west", "east"),
    "west": ("north", "south"),
}
_INTERVAL = Column("95% interval", "number")
_PLACES_LISTED = 6


def outcomes(tally: Tally) -> DataTable:
    columns = [Column("Result"), Column("Games", "number"), Column("", "bar")]
    rows = [
        (RESULTS[each], tally.outcomes[each], share.value, share.value, between(share, percent))
        for each in OUTCOMES
        if each != "draw" or tally.outcomes[each]
        for share in [tally.share(each)]
    ]
    return DataTable("", [*columns, Column("Share", "chance"), _INTERVAL], rows)


def endings(tally: Tally) -> DataTable:
    rows = [
        (f"{RESULTS[outcome]}: {_ending(how)}", games, games / tally.games)
        for outcome in OUTCOMES
        for (winner, how), games in tally.endings.most_common()
        if winner == outcome and how
    ]
    columns = [Column("Ending"), Column("Games", "number"), Column("Share", "chance")]
    return DataTable("How games ended", columns, rows)


def _ending(how: str) -> str:
    kind, _, band = how.partition(": ")
    return _ENDINGS.get(kind, kind) + (f" ({band})" if band else "")


def lengths(tally: Tally) -> DataTable:
    def row(name: str, counts: Mapping[int, int], show: Callable[[float], str]) -> list[Cell]:
        mean = intervals.mean(counts)
        mean = replace(mean, low=max(mean.low, 0))
        spread = (intervals.quantile(counts, fraction) for fraction in (0, 0.5, 1))
        return [name, show(mean.value), _of_mean(mean, tally, show), *map(show, spread)]

    rows = [row("Initiatives", tally.initiatives, lambda number: f"{round(number, 1):g}")]
    if tally.trial.scenario.clock:
        rows.append(row("Clock time (h:mm)", tally.minutes, _hours))
    spread = (Column(heading, "number") for heading in ("Least", "Median", "Most"))
    return DataTable("Length", [Column(""), Column("Mean", "number"), _INTERVAL, *spread], rows)


def losses(tally: Tally, seat: Seat) -> DataTable:
    """Stands lost in an average game. A cause that took nothing from either side is left out."""
    fielded = Counter(entry.kind for entry in tally.trial.scenario.side(seat).roster)
    causes = [each for each in get_args(Cause) if any(key[2] == each for key in tally.losses)]

    def row(name: str, kinds: list[str]) -> list[Cell]:
        lost = [sum(tally.losses[seat, kind, cause] for kind in kinds) for cause in causes]
        cells = (_each_game(count, tally) for count in (sum(lost), *lost))
        return [name, sum(fielded[kind] for kind in kinds), *cells]

    headings = ("Had", "Lost", *map(sentence, causes))
    return DataTable(
        f"{seat.title()}’s losses in an average game",
        [Column("Stand"), *(Column(heading, "number") for heading in headings)],
        [row(kind, [kind]) for kind in fielded],
        [row("All", list(fielded))],
    )


def advances(tally: Tally) -> DataTable:
    left, right = _LEFT_AND_RIGHT[tally.trial.scenario.attacker.edge]
    names = (f"Left ({left})", "Centre", f"Right ({right})", "No advance")
    rows = [
        (name, games, won.value, between(won, percent))
        for name, flank in zip(names, (*FLANKS, None), strict=True)
        for games, won in [tally.by_flank(flank)]
        if games
    ]
    columns = [Column("Main advance"), Column("Games", "number"), Column("Won", "chance")]
    return DataTable("The attacker’s line of advance", [*columns, _INTERVAL], rows)


def deadliest(tally: Tally) -> DataTable:
    places: Counter[int | None] = Counter()
    for (_, number), count in tally.lost_in.items():
        places[number] += count
    layout = tally.trial.scenario.layout
    rows = [
        (
            sentence(str(layout.feature(number))) if number else "Open ground",
            *(_each_game(tally.lost_in[seat, number], tally) for seat in SEATS),
        )
        for number, _ in places.most_common(_PLACES_LISTED)
    ]
    columns = [Column("Place"), *(Column(seat.title(), "number") for seat in SEATS)]
    return DataTable("The deadliest places, in stands lost a game", columns, rows)


def examples(tally: Tally) -> DataTable:
    rows = [
        (RESULTS[each], str(tally.shortest[each].number), str(tally.longest[each].number))
        for each in OUTCOMES
        if each in tally.shortest
    ]
    columns = [Column("Result"), Column("Shortest", "number"), Column("Longest", "number")]
    return DataTable("Games to replay, by number", columns, rows)


def comparison(base: Tally, rival: Rival) -> DataTable:
    headings = ("As given", "Changed", "Difference")
    columns = [Column(""), *(Column(heading, "number") for heading in headings), _INTERVAL]
    return DataTable(f"Against {rival.trial.label}", columns, list(_compared(base, rival)))


def _compared(base: Tally, rival: Rival) -> Iterator[list[Cell]]:
    for each in OUTCOMES:
        if each in SEATS or base.outcomes[each] or rival.outcomes[each]:
            gap, shares = rival.difference(each), (base.share(each), rival.share(each))
            both = (percent(share.value) for share in shares)
            yield [RESULTS[each], *both, points(gap.value), between(gap, points)]
    means = [("Initiatives", base.initiatives, rival.initiatives, rival.more_initiatives)]
    if base.trial.scenario.clock:
        means.append(("Minutes on the clock", base.minutes, rival.minutes, rival.more_minutes))
    for seat in SEATS:
        name = f"{seat.title()}’s losses"
        means.append((name, base.stands_lost[seat], rival.stands_lost[seat], rival.more_lost[seat]))
    for name, *counts in means:
        before, after, gap = map(intervals.mean, counts)
        both = (f"{mean.value:.2f}" for mean in (before, after))
        yield [name, *both, _signed(gap.value), _of_mean(gap, rival, _signed)]


def between(estimate: Estimate, show: Callable[[float], str]) -> str:
    return f"{show(estimate.low)} to {show(estimate.high)}"


def points(difference: float) -> str:
    return f"{100 * difference:+z.1f}"


def _signed(number: float) -> str:
    return f"{number:+z.2f}"


def _of_mean(mean: Estimate, tally: Tally, show: Callable[[float], str]) -> str:
    return between(mean, show) if tally.games >= intervals.FEWEST_FOR_MEANS else "too few games"


def _each_game(count: int, tally: Tally) -> str:
    if not count:
        return "–"
    return f"{count / tally.games:.2f}" if count >= tally.games / 200 else "<0.01"


def _hours(minutes: float) -> str:
    return "{}:{:02}".format(*divmod(round(minutes), 60))
