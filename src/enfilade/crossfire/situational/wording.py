"""A situational rule in a player's words: as a sentence, and in a working."""

from typing import Any

from enfilade.crossfire.situational.vocabulary import SituationalRule, When, effects_in, facts_in
from enfilade.crossfire.working import pool_text
from enfilade.inputs.words import either, inches_text, number_of, sentence, signed

PROCEDURES = {
    "fire": "direct fire",
    "anti-tank": "anti-tank fire",
    "barrage": "a barrage",
    "smoke": "a smoke mission",
    "close-combat": "close combat",
    "rally": "a rally",
    "minefield": "a minefield",
    "bog": "a bogging test",
    "unbog": "unbogging",
    "wire": "crossing wire",
    "clearing": "clearing an obstacle",
    "recon": "recon by fire",
}
_OF_A_STAND = {
    "": "is",
    "_tag": "is tagged",
    "_quality": "is",
    "_nation": "is",
    "_side": "belongs to the",
    "_status": "is",
    "_terrain": "is in",
}
LEADS = {
    f"{role}{part}": f"{who} {verb}"
    for role, who in (("actor", "the stand"), ("target", "the target"))
    for part, verb in _OF_A_STAND.items()
} | {
    "facing": "the target shows its",
    "within": "the range is at most",
    "beyond": "the range is over",
    "condition": "there is",
}
"""What comes before a fact's value."""
NO_AND_YES = {
    "cover": ("the target has no cover", "the target has cover"),
    "reactive": ("it is not reactive", "it is reactive"),
    "hidden": ("the firer was not hidden", "the firer was hidden"),
    "ambush": ("it is no ambush", "a hidden firer reacts to an enemy entering its feature"),
    "point_blank": ("no charger has reached the firer", "a charger has reached the firer"),
    "same_feature": ("they are not in one feature", "they are in one feature"),
    "target_has_fired": ("the target has not yet fired", "the target has fired"),
    "unseen": ("an enemy sees the stand", "no enemy sees the stand"),
    "night": ("it is day", "it is night"),
}
_RESULTS = {"none": "no effect", "pin": "a pin", "suppress": "a suppression", "kill": "a kill"}
_FIXED = {
    "ignore_cover": "cover ignored",
    "ignore_armour": "armour ignored",
    "forbid": "not allowed",
    "kept": "initiative always kept",
    "lost": "initiative always lost",
    "kept-on-pin": "initiative kept on a pin",
    "lost-on-failure": "initiative lost on a failure",
}
_COUNTED = {
    "dice": ("die", "dice"),
    "half_dice": ("half die", "half dice"),
    "penalty_dice": ("penalty die", "penalty dice"),
}


def effect_text(effect: str, value: Any) -> str:
    """Such as "1 penalty die more"."""
    match effect:
        case "dice" | "half_dice" | "penalty_dice":
            return f"{number_of(abs(value), *_COUNTED[effect])} {'more' if value > 0 else 'off'}"
        case "base_dice":
            return f"{pool_text(value)} instead"
        case "need":
            return f"needs {value}"
        case "modifier":
            return signed(value)
        case "reroll":
            return f"{value} rerolled"
        case "shift":
            return f"any effect {number_of(abs(value), 'step')} {'worse' if value > 0 else 'less'}"
        case "at_least" | "at_most":
            return f"{_RESULTS[value]} {effect.replace('_', ' ')}"
    return _FIXED[value if effect == "initiative" else effect]


def fact_text(fact: str, wanted: tuple[str, ...] | int) -> str:
    if isinstance(wanted, tuple):
        return f"{LEADS[fact]} {either(wanted)}"
    if fact in NO_AND_YES:
        return NO_AND_YES[fact][wanted]
    return f"{LEADS[fact]} {inches_text(wanted)}"


def rule_text(rule: SituationalRule) -> str:
    """Such as "In direct fire, when it is night, unless the target has cover: 1 die off."."""
    parts = [f"in {either(PROCEDURES[each] for each in dict.fromkeys(rule.procedure))}"]
    parts += [_clause(word, getattr(rule, word)) for word in ("when", "unless")]
    effects = [
        effect_text(effect, getattr(rule, effect)) + " to the roll" * (effect == "modifier")
        for effect in effects_in(rule)
    ]
    what = "switched off" if rule.off else "; ".join(effects) or "no change"
    return sentence(f"{', '.join(filter(None, parts))}: {what}.")


def _clause(word: str, when: When) -> str:
    facts = [fact_text(*each) for each in facts_in(when).items()]
    return f"{word} {either(facts, 'and')}" if facts else ""
