"""A playtest in words: what was played, what it shows, and what it cannot show."""

from collections.abc import Iterator

from msgspec.structs import replace

from enfilade.inputs.words import either, number_of, percent
from enfilade.playtest import BalanceFindings, Rival, RunFindings, Tally
from enfilade.questions.basis import name_of
from enfilade.questions.playtest import balance, tables
from enfilade.questions.report import Report
from enfilade.scenario.model import SEATS, Seat
from enfilade.scenario.model.victory import NO_LIMIT, Exiting, Killing
from enfilade.scenario.naming import names_in
from enfilade.scenario.victory.wording import phrase

CAVEAT = (
    "This measures how these bots play the scenario. People play differently, so take it as a "
    "guide to balance and not as proof."
)
_MOST_NAMED = 6
_UNCONFIRMED = "Whole games rest on some rules known only at second hand, and on our estimates."


def as_report(found: RunFindings) -> Report:
    base = found.base
    described = [
        *([balance.values_tried(found)] if isinstance(found, BalanceFindings) else []),
        tables.outcomes(base),
        tables.endings(base),
        tables.lengths(base),
        *(tables.losses(base, seat) for seat in SEATS),
        tables.advances(base),
        tables.examples(base),
        *(tables.comparison(base, rival) for rival in found.rivals),
    ]
    return Report(
        title=f"Playtest: {base.trial.scenario.title}",
        rules=name_of(found.rules),
        working=list(played(found)),
        tables=[table for table in described if table.rows] if found.games else [],
        findings=verdicts(found),
        notes=notes(found),
    )


def progress_line(found: RunFindings) -> str:
    about = "at most " if isinstance(found, BalanceFindings) else "about " * bool(found.precision)
    return f"Played {found.played:,} of {about}{found.expected_games:,}"


def played(found: RunFindings) -> Iterator[str]:
    trial = found.base.trial
    again = f", and the same with {number_of(len(found.rivals), 'change')}" if found.rivals else ""
    yield (
        f"{number_of(found.games, 'game')} of {trial.attacker} attacker against {trial.defender} "
        f"defender{again}. Seed {found.seed}."
    )
    if isinstance(found, BalanceFindings) and found.games:
        yield balance.searched(found)
    elif found.stopped_by == "interrupted":
        yield "Stopped early." if found.games else "Stopped before any game was over."
    elif found.stopped_by == "precision":
        yield f"Stopped on reaching a precision of ±{number_of(found.precision or 0, 'point')}."
    elif found.precision:
        yield f"The games ran out at ±{found.margin:.1f} points, short of ±{found.precision:g}."


def verdicts(found: RunFindings) -> list[str]:
    if not found.games:
        return []
    if isinstance(found, BalanceFindings):
        return [*balance.advice(found), *doubts(found.base)]
    return [_advantage(found), *map(_effect, found.rivals), *doubts(found.base)]


def doubts(tally: Tally) -> Iterator[str]:
    """Signs that the bots do not play this scenario as people would."""
    for seat in SEATS:
        if names := tally.idlers(seat):
            rest = [f"{len(names) - _MOST_NAMED} more"] * (len(names) > _MOST_NAMED + 1)
            listed = either([*names[:_MOST_NAMED], *rest] if rest else names, "and")
            yield (
                f"Suspect: the {seat}’s {listed} hardly ever acted. Either the fight is elsewhere, "
                "or the bot has no use for such stands."
            )
    for seat, aim in neglected(tally):
        yield (
            f"Suspect: the {seat} hardly ever made a start on {aim}. Either that is out of its "
            "reach, or the bot does not try."
        )


def neglected(tally: Tally) -> list[tuple[Seat, str]]:
    names = names_in(tally.trial.scenario.layout)
    aims = []
    for seat, condition in tally.neglected():
        if isinstance(condition, Killing | Exiting) and condition.count == NO_LIMIT:
            condition = replace(condition, count=1)
        aims.append((seat, phrase(condition, names)))
    return aims


def notes(found: RunFindings) -> list[str]:
    unfinished = [
        f"{number_of(count, 'game')} {f'under {tally.trial.label} ' * (tally is not found.base)}"
        f"stopped unfinished at the limit of {tally.trial.most_actions:,} actions."
        for tally in found.tallies
        if (count := tally.outcomes["unfinished"])
    ]
    slips = dict.fromkeys(each for tally in found.tallies for each in tally.trial.warnings)
    return [*slips, *unfinished, CAVEAT, _UNCONFIRMED]


def _advantage(found: RunFindings) -> str:
    base = found.base
    ahead = max(SEATS, key=base.outcomes.__getitem__)
    share = base.share(ahead)
    rate = f"The {ahead} wins {percent(share.value)} ({tables.between(share, percent)})"
    if base.lead.excludes(0.5):
        return f"{rate}, and has the advantage."
    return f"{rate}. These games do not show that either side has the advantage."


def _effect(rival: Rival) -> str:
    label, gap = rival.trial.label, rival.difference("attacker")
    if rival.unchanged == rival.games:
        return f"With {label}, every game went just as before: the change never came into play."
    size = f"{tables.points(gap.value)} points ({tables.between(gap, tables.points)})"
    if gap.excludes(0):
        return f"With {label}, the attacker wins {'more' if gap.value > 0 else 'less'}: {size}."
    return f"With {label}, the attacker’s wins change by {size}, which could be chance."
