"""The outcomes that Crossfire's procedures share."""

from enfilade.crossfire.terms import Result, Status
from enfilade.questions.question import Outcome, RollResult, ruling

OUTCOME_OF = {
    Status.READY: Outcome("none", "No effect", stopped=False, destroyed=False),
    Status.PINNED: Outcome("pin", "Pinned", stopped=True, destroyed=False),
    Status.SUPPRESSED: Outcome("suppress", "Suppressed", stopped=True, destroyed=False),
    Status.KILLED: Outcome("kill", "Killed", stopped=True, destroyed=True),
}
STALEMATE = Outcome("stalemate", "Stalemate")


def status_of(pinned: bool, suppressed: bool) -> Status:
    return Status.SUPPRESSED if suppressed else Status.PINNED if pinned else Status.READY


def outcomes_from(target: Status) -> list[Outcome]:
    """What a shot can leave of a stand that starts like this."""
    now, *worse = (outcome for status, outcome in OUTCOME_OF.items() if status >= target)
    label = f"Still {now.label.lower()}" if target else now.label
    return [Outcome(now.name, label, now.stopped, now.destroyed), *worse]


def ruling_on(result: Result) -> RollResult:
    return ruling(OUTCOME_OF[result.status].name, initiative=result.initiative)
