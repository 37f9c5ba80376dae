"""A playtest as JSON. Counts are totals over all its games."""

from typing import Any, get_args

from enfilade.chance import intervals
from enfilade.game.events import Cause
from enfilade.playtest import BalanceFindings, Estimate, Rival, RunFindings, Tally
from enfilade.playtest.results import FLANKS, OUTCOMES
from enfilade.questions.basis import name_of
from enfilade.questions.playtest.wording import neglected, notes
from enfilade.scenario.model import SEATS, Seat


def as_json(found: RunFindings) -> dict[str, Any]:
    return {
        **_trial(found.base),
        "seconds": round(found.seconds, 3),
        "seed": found.seed,
        "stopped_by": found.stopped_by,
        "rules": name_of(found.rules),
        "against": [
            {"change": rival.trial.label, **_trial(rival), "difference": _difference(rival)}
            for rival in found.rivals
        ],
        "notes": notes(found),
        **({"balance": _balance(found)} if isinstance(found, BalanceFindings) else {}),
    }


def _balance(found: BalanceFindings) -> dict[str, Any]:
    lever = found.lever
    return {
        "lever": lever.key,
        "given": lever.change(lever.given),
        "nearest": lever.change(found.nearest),
        "games": found.played,
        "tried": [
            {"change": lever.change(value), "games": tally.games, "share": _estimate(tally.lead)}
            for value, tally in found.played_at.items()
        ],
    }


def _trial(tally: Tally) -> dict[str, Any]:
    trial = tally.trial
    return {
        "scenario": trial.scenario.name,
        "players": {"attacker": trial.attacker, "defender": trial.defender},
        "games": tally.games,
        "wins": {each: tally.outcomes[each] for each in OUTCOMES if each != "unfinished"},
        "unfinished": tally.outcomes["unfinished"],
        "actions": tally.actions,
        "initiatives": sum(length * games for length, games in tally.initiatives.items()),
        "minutes": sum(length * games for length, games in tally.minutes.items()),
        "rates": {each: _estimate(tally.share(each)) for each in OUTCOMES},
        "means": {
            "initiatives": _mean(tally.initiatives),
            "minutes": _mean(tally.minutes),
            "losses": {seat: _mean(tally.stands_lost[seat]) for seat in SEATS},
        },
        "endings": [
            {"winner": outcome, "how": how, "games": games}
            for (outcome, how), games in sorted(tally.endings.items())
            if how
        ],
        "losses": {seat: _losses(tally, seat) for seat in SEATS},
        "advances": {
            flank: {"games": tally.by_flank(flank)[0], "won": tally.flanks[flank, "attacker"]}
            for flank in FLANKS
        },
        "idle": {seat: tally.idlers(seat) for seat in SEATS},
        "unpursued": [{"side": seat, "aim": aim} for seat, aim in neglected(tally)],
        "examples": {
            each: {"shortest": game.number, "longest": tally.longest[each].number}
            for each, game in tally.shortest.items()
        },
    }


def _losses(tally: Tally, seat: Seat) -> dict[str, dict[str, int]]:
    kinds = dict.fromkeys(entry.kind for entry in tally.trial.scenario.side(seat).roster)
    causes = [each for each in get_args(Cause) if each != "a correction"]  # Bots make none.
    return {kind: {cause: tally.losses[seat, kind, cause] for cause in causes} for kind in kinds}


def _difference(rival: Rival) -> dict[str, Any]:
    return {
        **{each: _estimate(rival.difference(each)) for each in OUTCOMES},
        "initiatives": _mean(rival.more_initiatives),
        "minutes": _mean(rival.more_minutes),
        "losses": {seat: _mean(rival.more_lost[seat]) for seat in SEATS},
        "unchanged_games": rival.unchanged,
    }


def _estimate(estimate: Estimate) -> dict[str, Any]:
    return {"value": estimate.value, "interval": [estimate.low, estimate.high]}


def _mean(counts: dict[int, int]) -> dict[str, Any]:
    enough = sum(counts.values()) >= intervals.FEWEST_FOR_MEANS
    return _estimate(intervals.mean(counts)) | ({} if enough else {"interval": None})
