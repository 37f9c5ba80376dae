"""Terrain that was first shipped after players could have defined their own under its name.

Scenarios and saved games of format 1 are older than it, so what they define stays theirs. A rule
file does not show its age, so one that could be read either way is pointed out.
"""

from collections.abc import Iterator
from typing import Any

from enfilade.inputs.names import spelling_in, squash
from enfilade.inputs.words import either
from enfilade.rulebook.documents import with_default
from enfilade.rulesets import RULE_SETS, Rules

_BLANK: dict[str, dict[str, object]] = {
    "Ford": {"bogs": False, "spans": False},
    "Contour": {"blocks_sight": False, "rise": 0},
    "Shallow river": {"bars_vehicles": False},
    "Deep river": {"impassable": False},
}
"""What a player's own entry had, for each figure that the shipped one gives."""


def shipped_as(name: str) -> str | None:
    """The later entry that has this name or alias."""
    shipped = RULE_SETS.shipped("standard").changes["terrain"]
    spellings = {squash(each): n for n in _BLANK for each in (n, *shipped[n].get("aliases", ()))}
    return spellings.get(squash(name))


def kept_as_own(rule_file: dict[str, Any]) -> dict[str, Any]:
    """A copy in which such an entry takes no figure from the shipped one."""
    terrain = rule_file.get(spelling_in(rule_file, "terrain"))
    for name in terrain if isinstance(terrain, dict) else ():
        for figure, blank in _BLANK.get(shipped_as(name) or "", {}).items():
            rule_file = with_default(rule_file, ("terrain", name, figure), blank)
    return rule_file


def ambiguities(rules: Rules) -> Iterator[str]:
    for name, figures in _BLANK.items():
        layers = {
            key[2]: s.layer for key, s in rules.values.items() if key[:2] == ("terrain", name)
        }
        file = next((each for each in layers.values() if each.path), None)
        # No entry of a player's could span a river before, and a ford is no worse for it.
        taken = [f for f in figures if f != "spans" and RULE_SETS.ships(layers[f])]
        if file and taken:
            yield (
                f"{file.name}: {name} is also a shipped terrain, whose {either(taken, 'and')} it "
                "takes. Give that too, to say whether you want it."
            )
