"""An action put before the player: its name, its odds, their working, and what to draw."""

from fractions import Fraction

from msgspec import Struct

from enfilade.chance import TooLargeError, intervals
from enfilade.crossfire.terms import READY
from enfilade.game import Action, Outlook, Threat, View, events, outlook, threats
from enfilade.game import actions as do
from enfilade.game.advice.foresight import exact_outlook
from enfilade.game.referee import check_legal
from enfilade.inputs.errors import InputError
from enfilade.inputs.words import percent
from enfilade.questions.crossfire.outcomes import outcomes_from
from enfilade.table.geometry import Point
from enfilade.web.games.planning import marks, wording
from enfilade.web.games.planning.warnings import DrawingFire, assumptions_of, warnings_of

_MOST_QUICK_STEPS = 40_000
"""Odds that take more work than this are put off, so that the action can be taken at once."""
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
    "mired": "Mired for good",
    "kill": "Killed",
    "failure": "Fails",
    "defender": "Assault fails",
}


class OutcomeChance(Struct, frozen=True):
    name: str
    label: str
    percent: str
    exact: str | None
    """The fraction, unless this is an estimate."""
    p: float


class Offer(Struct, frozen=True, kw_only=True):
    action: Action
    title: str
    label: str
    """A word or two, to tell it from the others on offer."""
    verb: str
    """For the button that does it."""
    outcomes: list[OutcomeChance]
    keeps: OutcomeChance | None
    pending: bool
    """Its odds were put off, and must be asked for."""
    warnings: list[str]
    """What would come of it that the player might not expect."""
    notes: list[str]
    """The working of its odds, and what they leave out."""
    reason: str | None = None
    """Why a hint recommends it."""
    paths: list[marks.Path]
    shots: list[tuple[Point, Point]]
    threats: list[Threat]
    screen: events.Screen | None
    struck: list[int]
    """Enemies that it would hit besides its target."""
    facings: list[marks.Facing]
    """Those that the player may change."""


def offer(view: View, action: Action, *warnings: str, in_full: bool = False) -> Offer:
    """Raises `IllegalActionError` unless the action is legal. Slow odds come only `in_full`."""
    check_legal(view, action)
    if isinstance(action, do.Correction):
        raise InputError("a correction throws no dice, so it has no odds.")
    found = threats(view, action) if isinstance(action, DrawingFire) else []
    paths = list(marks.paths_of(view, action))
    has_odds = not isinstance(action, do.Pass | do.HoldFire | do.Concede | do.SetUp)
    odds = _odds(view, action, in_full) if has_odds else None
    keeping = f"{'Seize' if view.reaction else 'Keep'} the initiative"
    return Offer(
        action=action,
        title=wording.title_of(view, action),
        label=wording.label_of(view, action),
        verb=wording.verb_of(view, action),
        outcomes=_outcomes(view, action, odds) if odds else [],
        keeps=_chance("keeps", keeping, odds.keeps_initiative, odds.trials) if odds else None,
        pending=has_odds and not odds,
        warnings=[*warnings, *warnings_of(view, action, paths)],
        notes=[
            *([_as_estimated(odds.trials)] if odds and odds.trials else []),
            *wording.working_of(view, action),
            *assumptions_of(view, action, found),
        ],
        paths=paths,
        shots=list(marks.shots_of(view, action)),
        threats=found,
        screen=marks.screen_of(view, action),
        struck=marks.struck_by(view, action),
        facings=marks.facings_of(view, action, paths),
    )


def _odds(view: View, action: Action, in_full: bool) -> Outlook | None:
    try:
        return outlook(view, action) if in_full else exact_outlook(view, action, _MOST_QUICK_STEPS)
    except TooLargeError:
        return None


def _as_estimated(trials: int) -> str:
    points = 100 * intervals.share(trials // 2, trials).margin
    return (
        f"These odds are estimates from {trials:,} trials, since this can go too many ways to "
        f"count. Each may be out by about {points:.0f} points"
    )


def _chance(name: str, label: str, chance: Fraction, trials: int) -> OutcomeChance:
    if trials:
        return OutcomeChance(name, label, f"≈{float(chance):.0%}", None, float(chance))
    return OutcomeChance(name, label, percent(chance), str(chance), float(chance))


def _outcomes(view: View, action: Action, odds: Outlook) -> list[OutcomeChance]:
    labels, chances = dict(_LABELS), odds.outcomes
    if isinstance(action, do.Fire | do.Barrage | do.React):
        status = READY if isinstance(action, do.React) else view.enemy[action.target].status
        labels |= {outcome.name: outcome.label for outcome in outcomes_from(status)}
    elif chances.keys() == {"none"}:
        return []
    return [
        _chance(name, label, chances[name], odds.trials)
        for name, label in labels.items()
        if chances.get(name)
    ]
