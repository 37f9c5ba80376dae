"""An action put before the player: its name, its exact odds, their working, and what to draw."""

from fractions import Fraction

from msgspec import Struct

from enfilade.crossfire.terms import READY
from enfilade.game import (
    Action,
    Threat,
    View,
    events,
    outlook,
    threats,
)
from enfilade.game import actions as do
from enfilade.game.referee import insist
from enfilade.inputs.words import percent
from enfilade.questions.crossfire import working
from enfilade.table.geometry import Point
from enfilade.web.games.planning import marks, wording

_MOST_QUICK_THREATS = 25
"""Pairs of a mover and an enemy who can fire on it. With twice as many, odds take a second."""
_LABELS = {
    "attacker": "Assault succeeds",
    "success": "Succeeds",
    "freed": "Gets free",
    "none": "Unharmed",
    "halted": "Held up by wire",
    "stopped": "Stopped on the way",
    "bogged": "Bogged",
    "pin": "Pinned",
    "suppress": "Suppressed",
    "mired": "Mired",
    "kill": "Killed",
    "failure": "Fails",
    "defender": "Assault fails",
}


class Chance(Struct, frozen=True):
    name: str
    label: str
    percent: str
    exact: str
    p: float


class Offer(Struct, frozen=True, kw_only=True):
    action: Action
    title: str
    verb: str
    """For the button that does it."""
    outcomes: list[Chance]
    keeps: Chance | None
    pending: bool
    """Its odds were put off, and must be asked for."""
    notes: list[str]
    paths: list[marks.Path]
    shots: list[tuple[Point, Point]]
    threats: list[Threat]
    screen: events.Screen | None
    facing: float | None
    """Given if the player may choose another."""


def offer(view: View, action: Action, *notes: str, in_full: bool = False) -> Offer:
    """Raises `IllegalActionError` unless the action is legal. Slow odds come only `in_full`."""
    insist(view, action)
    verb, title = wording.names_of(view, action)
    found = threats(view, action) if isinstance(action, wording.Stirring) else []
    paths, pending = (
        list(marks.paths_of(view, action)),
        not in_full and len(found) > _MOST_QUICK_THREATS,
    )
    keeps, outcomes = None, []
    if not (pending or isinstance(action, do.Pass | do.HoldFire | do.Concede | do.SetUp)):
        odds, aim = outlook(view, action), "Seize" if view.reaction else "Keep"
        keeps = _chance("keeps", f"{aim} the initiative", odds.keeps_initiative)
        outcomes = _outcomes(view, action, odds.outcomes)
    return Offer(
        action=action,
        title=title,
        verb=verb,
        outcomes=outcomes,
        keeps=keeps,
        pending=pending,
        notes=[
            *notes,
            *wording.working_of(view, action),
            *wording.warnings_of(view, action, found),
        ],
        paths=paths,
        shots=list(marks.shots_of(view, action)),
        threats=found,
        screen=marks.screen_of(view, action),
        facing=marks.facing_of(view, action, paths),
    )


def _chance(name: str, label: str, chance: Fraction) -> Chance:
    return Chance(name, label, percent(chance), str(chance), float(chance))


def _outcomes(view: View, action: Action, odds: dict[str, Fraction]) -> list[Chance]:
    labels = dict(_LABELS)
    if isinstance(action, do.Fire | do.Barrage | do.React):
        status = READY if isinstance(action, do.React) else view.enemy[action.target].status
        labels |= {outcome.name: outcome.label for outcome in working.outcomes_from(status)}
    elif odds.keys() == {"none"}:
        return []
    return [_chance(name, label, odds[name]) for name, label in labels.items() if odds.get(name)]
