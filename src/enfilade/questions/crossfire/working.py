"""The working of an answer, and the outcomes that Crossfire's procedures share."""

from collections import Counter
from collections.abc import Iterable, Sequence

from enfilade.chance import Modifier, total
from enfilade.crossfire.hits import Attack
from enfilade.crossfire.pool import Pool
from enfilade.crossfire.rally import Rally
from enfilade.crossfire.terms import Result, Status
from enfilade.inputs.words import number_of, signed
from enfilade.questions.question import KEEPS_INITIATIVE, Outcome, Ruling, ruling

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


def ruling_on(result: Result) -> Ruling:
    return ruling(OUTCOME_OF[result.status].name, {KEEPS_INITIATIVE: result.keeps_initiative})


def already(target: Status) -> list[str]:
    return [f"The target is already {target.name.lower()}"] if target else []


def modifiers_text(modifiers: Iterable[Modifier]) -> list[str]:
    return [f"{signed(each.amount)} for {each.reason}" for each in modifiers if each.amount]


def pool_text(pool: Pool) -> str:
    return number_of(pool.whole, "die", "dice") if pool == Pool(pool.whole) else str(pool)


def attack_text(attack: Attack) -> str:
    """Such as "HMG, 4 dice, 1 off for cover, hits on 5+"."""
    changes = [
        f"{abs(each.amount)} {'more' if each.amount > 0 else 'off'} for {each.reason}"
        for each in attack.modifiers
        if each.amount
    ]
    need = min(attack.throw.needs, default=None)
    hits = "so no dice are left" if need is None else f"hits on {need_text(need)}"
    return ", ".join([attack.by, pool_text(attack.pool), *changes, hits])


def attacks_text(attacks: Sequence[Attack]) -> list[str]:
    """A line for each kind of firer in a group."""
    lines = Counter(map(attack_text, attacks))
    return [line if count == 1 else f"{count} x {line}" for line, count in lines.items()]


def need_text(need: int) -> str:
    """The faces of a d6 that succeed."""
    return "any face" if need <= 1 else "no face" if need > 6 else "6" if need == 6 else f"{need}+"


def rally_text(attempt: Rally) -> str:
    """Such as "Pinned, rallies on 4+, -1 for green, so on 5+"."""
    parts = [attempt.status.name.title(), f"rallies on {attempt.need}+"]
    parts += modifiers_text(attempt.modifiers)
    if total(attempt.modifiers):
        parts.append(f"so on {need_text(attempt.die_needed)}")
    return ", ".join(parts)
