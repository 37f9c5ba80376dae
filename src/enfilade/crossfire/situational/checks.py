"""Why a situational rule, or some part of one, can never apply."""

from collections.abc import Collection, Iterator

from enfilade.crossfire.situational.index import RuleIndex
from enfilade.crossfire.situational.scope import FACTS_OF
from enfilade.crossfire.situational.vocabulary import (
    CLASSES,
    OPEN,
    STRUCTURE,
    ProcedureName,
    SituationalRule,
    When,
    effects_in,
    facts_in,
)
from enfilade.crossfire.situational.wording import PROCEDURES, effect_text, fact_text
from enfilade.inputs.errors import quoted
from enfilade.inputs.names import match, nearest
from enfilade.inputs.words import either

_UNFIT = {"suppressed"}
_CANNOT_ACT: dict[ProcedureName, set[str]] = {
    "fire": _UNFIT,
    "anti-tank": _UNFIT,
    "recon": _UNFIT,
    "clearing": _UNFIT,
    "rally": {"ready"},
}
_ONLY_VEHICLES = {("anti-tank", "target"), ("bog", "actor"), ("unbog", "actor")}
_NO_VEHICLES = {
    *((procedure, "target") for procedure in ("fire", "barrage")),
    *((procedure, "actor") for procedure in ("close-combat", "wire", "clearing")),
}


def faults_of(rule: SituationalRule, index: RuleIndex, nations: Collection[str] = ()) -> list[str]:
    """A sentence for each. Nations are checked only if the `nations` that exist are given."""
    if rule.off:
        return []
    name = f"The rule {quoted(rule.name)}"
    faults = [f"{name} {fault}" for fault in _unknown_names(rule, index, nations)]
    if not effects_in(rule):
        return [*faults, f"{name} changes nothing."]
    if why := _contradiction(rule):
        return [*faults, f"{name} can never apply: {why}."]
    for procedure in dict.fromkeys(rule.procedure):
        where = PROCEDURES[procedure]
        if why := next(_obstacles(rule.when, procedure, index), None):
            faults.append(f"{name} can never apply in {where}: {why}.")
        elif idle := _idle_effects(rule, procedure, index):
            faults.append(f"{name} cannot do this in {where} under these rules: {'; '.join(idle)}.")
    return faults


def _unknown_names(
    rule: SituationalRule, index: RuleIndex, nations: Collection[str]
) -> Iterator[str]:
    lexicon = index.lexicon
    tags = [tag for terrain in lexicon.grounds.values() for tag in terrain.tags]
    for when in (rule.when, rule.unless):
        for name in (*when.actor, *when.target):
            if (word := lexicon.kind_word(name)) not in CLASSES and word not in lexicon.kinds:
                known = [*CLASSES, *(entry.name for entry in lexicon.kinds.values())]
                yield _unknown(name, "kind of stand", known)
        for name in (*when.actor_terrain, *when.target_terrain):
            word = lexicon.ground_word(name)
            if word not in (STRUCTURE, OPEN, *lexicon.grounds) and not match(name, tags):
                yield _unknown(name, "terrain", [each.name for each in lexicon.grounds.values()])
        for name in (*when.actor_nation, *when.target_nation) if nations else ():
            if not match(name, nations):
                yield _unknown(name, "nation", list(nations))


def _unknown(name: str, what: str, known: list[str]) -> str:
    near = nearest(name, known)
    advice = f" Did you mean {either(map(quoted, near))}?" if near else ""
    return f"names {quoted(name)}, and there is no such {what}.{advice}"


def _contradiction(rule: SituationalRule) -> str | None:
    when, unless = facts_in(rule.when), facts_in(rule.unless)
    if unless and all(_follows(when.get(fact), fact, spared) for fact, spared in unless.items()):
        return "its exception always holds when it does"
    within, beyond = rule.when.within, rule.when.beyond
    if within is not None and beyond is not None and within <= beyond:
        return f"no range is over {beyond} inches and at most {within}"
    if rule.when.reactive is False and (rule.when.ambush or rule.when.point_blank):
        return "an ambush, and fire at a charger, are always reactive"
    if rule.when.hidden is False and rule.when.ambush:
        return "an ambush is always by a hidden firer"
    return None


def _follows(
    wanted: tuple[str, ...] | int | None, fact: str, spared: tuple[str, ...] | int
) -> bool:
    """Whether a fact that is as `wanted` is sure to be as the exception has it."""
    if isinstance(wanted, tuple) and isinstance(spared, tuple):
        return all(match(each, spared) for each in wanted)
    if isinstance(wanted, int) and isinstance(spared, int):
        return {"within": wanted <= spared, "beyond": wanted >= spared}.get(fact, wanted == spared)
    return False


def _obstacles(when: When, procedure: ProcedureName, index: RuleIndex) -> Iterator[str]:
    for fact, wanted in facts_in(when).items():
        if fact not in FACTS_OF[procedure] and wanted is not False:
            yield f"it never asks whether {fact_text(fact, wanted)}"
    if when.actor_status and set(when.actor_status) <= _CANNOT_ACT.get(procedure, set()):
        yield f"a stand that is {either(when.actor_status)} does not do that"
    for role, who in (("actor", "the stand"), ("target", "the target")):
        kinds = [index.lexicon.participant((name,)).words for name in getattr(when, role)]
        # A gun's name may mean the vehicle that carries it.
        may_be_vehicle = any(not words.isdisjoint(("vehicle", "gun")) for words in kinds)
        if kinds and (procedure, role) in _ONLY_VEHICLES and not may_be_vehicle:
            yield f"{who} is always a vehicle"
        if kinds and (procedure, role) in _NO_VEHICLES and all("vehicle" in w for w in kinds):
            yield f"{who} is never a vehicle"


def _idle_effects(rule: SituationalRule, procedure: ProcedureName, index: RuleIndex) -> list[str]:
    reactive = rule.when.reactive or rule.when.ambush or rule.when.point_blank
    possible = index.effects[procedure] - ({"initiative"} if reactive else set())
    idle = [effect for effect in effects_in(rule) if effect not in possible]
    return [effect_text(effect, getattr(rule, effect)) for effect in idle]
