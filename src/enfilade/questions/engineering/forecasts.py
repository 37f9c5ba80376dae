"""The breach planner's forecasts as the tables, figures and chart of an answer."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import Any

from msgspec import to_builtins

from enfilade.breach.planner.forecast import Forecast
from enfilade.breach.planner.orders import order_of_work
from enfilade.breach.worksite import Worksite
from enfilade.inputs.words import percent
from enfilade.questions.question import Aftermath, Figure, Findings, Outcome
from enfilade.questions.report import Cell, Chart, Column, DataTable, chance_json

MOST_ROWS = 12
_OPEN = Outcome("open", "A vehicle lane opens", stopped=False)
_FAILED = Outcome("failed", "The breach fails", stopped=True)


def findings_of(
    teams: Mapping[str, Forecast], site: Worksite, by_turn: int | None, advice: Sequence[str]
) -> Findings:
    """The outcomes and figures in JSON are the first team's. The tables have every team."""
    first = next(iter(teams.values()))
    last = max(each.turns_for(0.99) or 0 for each in teams.values())
    tables = {}
    rivals = {}
    if len(teams) > 1:
        tables["rivals"] = _rivals(teams, by_turn)
        rivals = {name: findings_of({name: teams[name]}, site, by_turn, ()) for name in teams}
    if last:
        tables["by_turn"] = _by_turn(teams, last)
    if any(each.opens for each in teams.values()):
        rows = [[line] for line in order_of_work(site.belt)]
        tables["order_of_work"] = DataTable("", [Column("The order of work assumed")], rows)
    aftermath = {}
    if by_turn:
        in_time = Aftermath("open_by_turn", f"Open by turn {by_turn}", "Not open in time")
        aftermath[in_time] = first.open_by(by_turn)
    return Findings(
        outcomes={_OPEN: first.opens, _FAILED: first.fails},
        aftermath=aftermath,
        figures=_figures(first),
        tables=tables,
        rivals=rivals,
        charts=[_chart(teams, max(last, 1))],
        notes=[*_notes(teams), *advice],
        more_json={
            **_details(first),
            "teams": [_team_json(name, each, by_turn) for name, each in teams.items()],
        },
    )


def _figures(forecast: Forecast) -> list[Figure]:
    return [
        Figure("mean_turns", "Mean turns, given that it opens", forecast.mean_turns),
        Figure("median_turns", "Half of those open by turn", forecast.turns_for(0.5)),
        Figure("turns_90", "Nine in ten of them by turn", forecast.turns_for(0.9)),
        Figure("expected_losses", "Units lost, on average", sum(forecast.losses.values())),
    ]


def _details(forecast: Forecast) -> dict[str, Any]:
    return {
        "losses": {kind: float(mean) for kind, mean in forecast.losses.items()},
        "reason": forecast.reason,
        "simulated": to_builtins(forecast.sample),
    }


def _team_json(name: str, forecast: Forecast, by_turn: int | None) -> dict[str, Any]:
    return {
        "team": name,
        "outcomes": {"open": chance_json(forecast.opens), "failed": chance_json(forecast.fails)},
        **{figure.key: figure.as_json() for figure in _figures(forecast)},
        **({"open_by_turn": chance_json(forecast.open_by(by_turn))} if by_turn else {}),
        **_details(forecast),
        "curve": forecast.by_turn,
    }


def _rivals(teams: Mapping[str, Forecast], by_turn: int | None) -> DataTable:
    numbers = [Column(heading, "number") for heading in ("Mean turns", "Median", "90%", "Losses")]
    columns = [Column("Team"), Column("Opens", "chance"), *numbers]
    rows: list[list[Cell]] = [
        [name, each.opens, *(figure.value for figure in _figures(each))]
        for name, each in teams.items()
    ]
    if by_turn:
        columns.append(Column(f"By turn {by_turn}", "chance"))
        rows = [
            [*row, each.open_by(by_turn)] for row, each in zip(rows, teams.values(), strict=True)
        ]
    return DataTable("Rival teams", columns, rows)


def _by_turn(teams: Mapping[str, Forecast], last: int) -> DataTable:
    step = ceil(last / MOST_ROWS)
    turns = range(step, last + step, step)
    rows: list[list[Cell]] = [[n, *(each.open_by(n) for each in teams.values())] for n in turns]
    if len(teams) > 1:
        columns = [Column(name, "chance") for name in teams]
    else:
        columns = [Column("", "bar"), Column("Chance", "chance")]
        rows = [[turn, chance, chance] for turn, chance in rows]
    return DataTable("Open by the end of each turn", [Column("Turn", "number"), *columns], rows)


def _chart(teams: Mapping[str, Forecast], last: int) -> Chart:
    turns = range(last + 1)
    return Chart(
        kind="lines",
        title="The chance that a vehicle lane is open",
        x_label="By the end of turn",
        points=[str(turn) for turn in turns],
        series={name: [each.open_by(turn) for turn in turns] for name, each in teams.items()},
    )


def _notes(teams: Mapping[str, Forecast]) -> Iterator[str]:
    for name, forecast in teams.items():
        whose = f"{name}: " if len(teams) > 1 else ""
        if forecast.reason:
            yield whose + forecast.reason
        if sample := forecast.sample:
            low, high = map(percent, sample.opens)
            mean = sample.mean_turns
            turns = f", in a mean of {mean[0]:.2f} to {mean[1]:.2f} turns" if mean else ""
            yield (
                f"{whose}Too large to work out quickly, so simulated {sample.trials:,} times. With "
                f"95% confidence it opens {low} to {high} of the time{turns}."
            )
