"""Why a game has ended, in words."""

from collections.abc import Callable

from enfilade.scenario.model import OTHER, Seat
from enfilade.scenario.model.victory import Sparing
from enfilade.scenario.naming import FeatureNames
from enfilade.scenario.victory.judging import Verdict
from enfilade.scenario.victory.wording import phrase

Subject = Callable[[Seat, str], str]
"""Names a side, with any verb to match: "you win", "the attacker wins"."""

_BRIEFLY = {
    "hold": "by holding the ground",
    "losses": "since {} lost too many stands",
    "exit": "by breaking through",
    "time": "as time runs out",
    "wiped out": "since {} had nothing left to fight with",
    "conceded": "since {} conceded",
    "chess clock": "since {} ran out of time on the chess clock",
}


def _by_seat(seat: Seat, verb: str) -> str:
    return f"the {seat} {verb}s" if verb else f"the {seat}"


def ending_in_words(verdict: Verdict, names: FeatureNames, subject: Subject = _by_seat) -> str:
    """A clause, such as "the attacker wins on points, 7 to 4"."""
    term, result = verdict.term, _result(verdict, names, subject)
    if term and not term.wins:
        return (
            f"{subject(term.side, 'end')} the game by {phrase(term.condition, names)}, and {result}"
        )
    return (
        f"time runs out, and {result}"
        if verdict.winner == "draw" and not verdict.points
        else result
    )


def _result(verdict: Verdict, names: FeatureNames, subject: Subject) -> str:
    winner, term = verdict.winner, verdict.term
    result = "the game is a draw" if winner == "draw" else subject(winner, "win")
    if verdict.points:
        ours, theirs = verdict.points[::-1] if winner == "defender" else verdict.points
        band = f" ({verdict.band})" if verdict.band else ""
        return f"{result} on points, {ours:g} to {theirs:g}{band}"
    if winner == "draw" or (term and not term.wins):
        return result
    if term and (term.secret or verdict.how not in _BRIEFLY or isinstance(term.condition, Sparing)):
        secret = ", which was a secret" * (term.secret and verdict.how != "secret objective")
        return f"{result} by {phrase(term.condition, names)}{secret}"
    return f"{result} {_BRIEFLY[verdict.how].format(subject(OTHER[winner], ''))}"
