"""The shipped rule sets, which are the TOML files in this folder, and loading rules."""

from functools import cache
from pathlib import Path

from enfilade.battlefront.rules import BattlefrontRules
from enfilade.crossfire.rules import CrossfireRules
from enfilade.inputs.files import parse_toml, read_text
from enfilade.rulebook import Overrides, Rulebook, RuleSets, Source, override_all
from enfilade.rulebook.glossary import Glossary


class Settings(CrossfireRules, frozen=True):
    """Every setting that a rule set can hold."""

    battlefront: BattlefrontRules


Rules = Rulebook[Settings]

RULE_SETS = RuleSets(
    Path(__file__).parent,
    names=(
        *("standard", "balagan", "napnuts", "bovington"),
        *("lloyd", "matakishi", "balagan-house", "night"),
    ),
    base=("standard", "bovington"),
    confusable=("weapons", "vehicles"),
    freely_named=("situational",),
    moved={
        ("hidden", "ambush_dice"): ("situational", "ambush", "dice"),
        ("rally", "unseen"): ("situational", "being unseen", "modifier"),
        ("anti_tank", "hit_dice", "stationary_dice"): (
            "situational",
            "a stationary target",
            "dice",
        ),
    },
)


@cache
def glossary() -> Glossary:
    """The game's words for the settings."""
    return Glossary(**parse_toml(read_text(Path(__file__).with_name("glossary.toml"))))


def load_rules(*sources: Source, overrides: Overrides = (), files: bool = True) -> Rules:
    """The standard rules, with shipped rule sets or house rule files on top. Later ones win.

    `overrides` maps dotted keys to values, and wins over all. Pass `files=False` for names from
    someone who must not make this program read a path.
    """
    chosen = RULE_SETS.open_all(sources, files)
    return Rulebook(Settings, RULE_SETS, chosen, override_all(overrides))
