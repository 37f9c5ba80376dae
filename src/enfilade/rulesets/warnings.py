"""What is likely to be a mistake in a player's rules, though they load."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import chain

from msgspec.structs import replace

from enfilade.crossfire.situational.checks import faults_of
from enfilade.crossfire.situational.vocabulary import EFFECTS, SituationalRule
from enfilade.rulesets import Rules
from enfilade.rulesets.later_terrain import ambiguities


def warnings_of(rules: Rules, nations: Collection[str] = ()) -> list[str]:
    """Names that look like slips, and situational rules of his own that can never apply."""
    faults = (faults_of(rule, rules.settings.index, nations) for rule in _own_rules(rules))
    return [*rules.catalogues.warnings, *chain.from_iterable(faults), *ambiguities(rules)]


@lru_cache(maxsize=32)
def faults_by_procedure(rules: Rules) -> Mapping[str, list[str]]:
    found: dict[str, list[str]] = {}
    for rule in _own_rules(rules):
        for procedure in rule.procedure:
            alone = replace(rule, procedure=(procedure,))
            found.setdefault(procedure, []).extend(faults_of(alone, rules.settings.index))
    return found


def _own_rules(rules: Rules) -> list[SituationalRule]:
    """Those that a player added, or whose conditions he changed."""
    keys = (key for key in rules.values if key[0] == "situational" and key[2] not in EFFECTS)
    own = dict.fromkeys(str(key[1]) for key in keys if rules.is_changed(key))
    return [rules.settings.situational[name] for name in own]
