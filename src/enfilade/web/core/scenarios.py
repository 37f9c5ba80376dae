"""The scenario that a request names or brings, and those that menus offer."""

from functools import cache

from enfilade.inputs.errors import InputError, found_in
from enfilade.rulesets import Rules
from enfilade.scenario import Scenario, load_scenario
from enfilade.web.core.site import Site

MOST_STANDS_IN_A_BROWSER = 150


def scenario_from(name: str, text: str | None, rules: Rules) -> Scenario:
    """The scenario in a file's `text`, or with none, the shipped or generated one of this name."""
    from enfilade.scenario.reading import read_scenario  # This loads NumPy.

    if text is None:
        return load_scenario(name, rules, files=False)
    with found_in(name):
        return read_scenario(name.removesuffix(".toml"), text, rules)


def check_size(scenario: Scenario, site: Site) -> None:
    """Refuse to play a scenario that would be too slow on a phone."""
    if site.in_browser and scenario.stands > MOST_STANDS_IN_A_BROWSER:
        raise InputError(
            f"this has {scenario.stands} stands, and the limit here is {MOST_STANDS_IN_A_BROWSER}. "
            "Make the forces smaller, or use Enfilade installed on a computer.",
            ("scenario",),
        )


@cache
def shipped_scenario(name: str) -> Scenario:
    """Under the standard rules, for a menu."""
    return load_scenario(name)
