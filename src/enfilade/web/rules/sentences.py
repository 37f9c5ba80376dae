"""A situational rule as a sentence of menus. Each part of it is a slot, such as "when.night"."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec import inspect as shapes

from enfilade.crossfire.pool import Pool
from enfilade.crossfire.situational import wording
from enfilade.crossfire.situational.scope import FACTS_OF
from enfilade.crossfire.situational.vocabulary import (
    CLASSES,
    EFFECTS,
    FACTS,
    STRUCTURE,
    SituationalRule,
    When,
    effects_in,
    facts_in,
)
from enfilade.inputs.typed import Shape, bare, fields_of, shape_of
from enfilade.inputs.words import number_of, sentence
from enfilade.rulebook.stack import as_typed
from enfilade.rulesets import Rules
from enfilade.scenario.nations import templates
from enfilade.web.frame.controls import Options, with_strays

CLAUSES = ("when", "unless")
_AMOUNTS = (1, 2, 3, 4, -1, -2, -3, -4)
_INCHES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 20, 24, 30, 36, 48)
_FIRST_CHOICES = {
    "within": "6",
    "beyond": "12",
    "need": "4",
    "at_least": "pin",
    "at_most": "suppress",
    "actor_tag": "elite",
    "target_tag": "elite",
    "condition": "rain",
    "off": "true",
}
"""For the slots that have no menu, or do not start at the top of it."""
_FACT_NAMES = {
    "": "kind",
    "tag": "tag",
    "quality": "quality",
    "nation": "nation",
    "side": "side",
    "status": "state",
    "terrain": "terrain",
}
_NAMES = {
    "facing": "The target’s facing",
    "within": "Range, at most",
    "beyond": "Range, over",
    "cover": "Cover",
    "reactive": "Reactive fire",
    "hidden": "A hidden firer",
    "ambush": "Ambush",
    "point_blank": "A charger in contact",
    "same_feature": "Both in one feature",
    "target_has_fired": "Whether the target has fired",
    "unseen": "Out of the enemy’s sight",
    "night": "Night or day",
    "condition": "A condition of your own",
    "base_dice": "Other dice instead",
    "dice": "Dice gained or lost",
    "half_dice": "Half dice",
    "penalty_dice": "Penalty dice",
    "need": "The number needed",
    "modifier": "A modifier",
    "reroll": "A reroll",
    "shift": "The result shifted",
    "at_least": "The least result",
    "at_most": "The worst result",
    "ignore_cover": "Cover ignored",
    "ignore_armour": "Armour ignored",
    "initiative": "The initiative",
    "forbid": "Not allowed",
} | {
    f"{role}_{part}".rstrip("_"): f"{who} {noun}"
    for role, who in (("actor", "The stand’s"), ("target", "The target’s"))
    for part, noun in _FACT_NAMES.items()
}


class Phrase(Struct, frozen=True):
    """One slot that the rule fills. With no `options` it is typed."""

    slot: str
    label: str
    lead: str
    values: Sequence[str]
    options: Options
    listed: bool


class Clause(Struct, frozen=True):
    """Phrases, and the slots that could be added to them, with their labels."""

    name: str
    phrases: Sequence[Phrase]
    spare: Mapping[str, str] = {}


def blank_rule(name: str) -> SituationalRule:
    return SituationalRule(name=name, procedure=("fire",))


def slots() -> dict[str, Shape]:
    rule, when = (_fields(kind) for kind in (SituationalRule, When))
    facts = {f"{clause}.{fact}": when[fact] for clause in CLAUSES for fact in FACTS}
    return {name: rule[name] for name in ("procedure", "off", *EFFECTS)} | facts


def clauses_of(rule: SituationalRule, rules: Rules) -> list[Clause]:
    """Only what every one of its procedures can use is offered."""
    procedures, index = rule.procedure, rules.settings.index
    facts = [fact for fact in FACTS if all(fact in FACTS_OF[each] for each in procedures)]
    effects = [effect for effect in EFFECTS if all(effect in index.effects[p] for p in procedures)]
    clauses = [Clause("in", [_phrase("procedure", procedures, rules)])]
    for name in CLAUSES:
        given = facts_in(getattr(rule, name))
        phrases = [_phrase(f"{name}.{fact}", value, rules) for fact, value in given.items()]
        spare = {f"{name}.{fact}": _NAMES[fact] for fact in facts if fact not in given}
        clauses.append(Clause(name, phrases, spare))
    made = effects_in(rule)
    phrases = [_phrase(effect, getattr(rule, effect), rules) for effect in made]
    return [*clauses, Clause("then", phrases, {e: _NAMES[e] for e in effects if e not in made})]


def first_choice(slot: str, rules: Rules) -> str:
    """What a slot holds when it is added."""
    if usual := _FIRST_CHOICES.get(slot.rpartition(".")[2]):
        return usual
    return next(value for group in _options(slot, rules).values() for value in group)


def _phrase(slot: str, value: Any, rules: Rules) -> Phrase:
    name, listed = slot.rpartition(".")[2], isinstance(value, tuple)
    values = list(map(as_typed, value if listed else [value]))
    options = _options(slot, rules)
    label = _NAMES.get(name, "Procedure")
    lead = sentence(wording.LEADS.get(name, ""))
    return Phrase(slot, label, lead, values, options and with_strays(options, values), listed)


def _options(slot: str, rules: Rules) -> Options:
    clause, _, name = slot.rpartition(".")
    if name == "procedure":
        return {"": {key: sentence(text) for key, text in wording.PROCEDURES.items()}}
    if clause:
        return _fact_options(name, rules)
    said = {as_typed(each): wording.effect_text(name, each) for each in _effect_values(name)}
    rolled = " to the roll" * (name == "modifier")
    return {"": {value: sentence(text) + rolled for value, text in said.items()}}


def _fact_options(fact: str, rules: Rules) -> Options:
    settings = rules.settings
    if fact in wording.NO_AND_YES:
        no, yes = map(sentence, wording.NO_AND_YES[fact])
        return {"": {"true": yes, "false": no}}
    if fact in ("within", "beyond"):
        return {"": {str(inches): number_of(inches, "inch", "inches") for inches in _INCHES}}
    if fact in ("actor", "target"):
        catalogues = ("stands", "vehicles", "weapons", "artillery")
        kinds = {sentence(each): _named(getattr(settings, each)) for each in catalogues}
        return {"Any": _named(CLASSES), **kinds}
    if fact.endswith("_terrain"):
        tags = [tag for terrain in settings.terrain.values() for tag in terrain.tags]
        return {"Any": _named([STRUCTURE, *tags]), "Terrain": _named(settings.terrain)}
    if fact.endswith("_nation"):
        return {"": _named(templates().nations)}
    listed = bare(_fields(When)[fact])
    assert isinstance(listed, shapes.CollectionType)
    words = bare(listed.item_type)
    return {"": _named(map(str, words.values))} if isinstance(words, shapes.LiteralType) else {}


def _effect_values(effect: str) -> Sequence[object]:
    match bare(_fields(SituationalRule)[effect]):
        case shapes.BoolType():
            return [True]
        case shapes.LiteralType(values):
            return values
        case shapes.IntType(ge=int(least), le=int(most)):
            numbers = range(least, most + 1) if effect == "need" else _AMOUNTS
            return [number for number in numbers if least <= number <= most]
    return [Pool(dice) for dice in range(1, 9)]


def _named(names: Iterable[str]) -> dict[str, str]:
    return {name: sentence(name) for name in names}


def _fields(kind: type[Struct]) -> dict[str, Shape]:
    shape = shape_of(kind)
    assert isinstance(shape, shapes.StructType)
    return {name: field.type for name, field in fields_of(shape).items()}
