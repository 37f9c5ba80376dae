"""What a newcomer must be told before he can read the working of a throw."""

from enfilade.crossfire.hits import FireRules
from enfilade.crossfire.working import Working
from enfilade.inputs.words import number_of

_RATINGS = "ACC is accuracy and PEN is penetration, with a die for each. ARM is the target’s armour"


def hits_needed(rules: FireRules, worst: str = "kill") -> str:
    pins = f"{number_of(rules.pin_hits, 'hit')} to pin"
    return f"{pins}, {rules.suppress_hits} to suppress, {rules.kill_hits} to {worst}"


def explained(
    working: Working, rules: FireRules, group: bool = False, worst: str = "kill"
) -> Working:
    """A throw's working, and then what its terms mean."""
    if any(" against ARM " in line for line in working):
        return *working, _RATINGS
    if any(", hits on " in line for line in working):
        return (
            *working,
            f"{'Each firer needs' if group else 'It takes'} {hits_needed(rules, worst)}",
        )
    return working
