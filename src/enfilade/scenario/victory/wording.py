"""The terms of victory in words. They need only the features' names, and no map."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from enfilade.inputs.words import either, number_of, ranges, sentence
from enfilade.scenario.exits import runs_across
from enfilade.scenario.model import OTHER, Clock, Scenario
from enfilade.scenario.model.victory import (
    NO_LIMIT,
    AllOf,
    AnyOf,
    Award,
    Band,
    Condition,
    Exiting,
    Holding,
    Killing,
    Kinds,
    Objective,
    Scoring,
    SecretObjective,
    Sparing,
    Term,
    Victory,
    within,
)
from enfilade.scenario.naming import (
    MOST_NAMES,
    FeatureNames,
    grouped_by_name,
    names_in,
    numbers_in_words,
)
from enfilade.scenario.victory.kinds import CLASSES

UNCOUNTED = "platoon commanders and observers"
_PERIODS = {"initiative": "an enemy initiative ends", "clock": "the clock moves"}


class Sentence(Struct, frozen=True):
    """One sentence of the terms."""

    text: str
    subject: Term | Award | None = None
    detail: bool = False
    """It can be left out where room is short."""


def in_words(scenario: Scenario) -> list[str]:
    """The terms of victory, one sentence each. Leave out the reader's enemy's secrets first."""
    victory, names, lines = scenario.victory, names_in(scenario.layout), []
    for each in sentences(victory, names, scenario.clock):
        if not (each.subject and _is_for_both(each.subject, victory)):
            lines.append(each.text)
        elif each.subject.side == "attacker":
            lines.append(_worded(each.subject, names, "either side"))
    return lines


def _is_for_both(subject: Term | Award, victory: Victory) -> bool:
    """Whether the enemy has just the same, as in a meeting engagement."""
    mirrored = replace(subject, side=OTHER[subject.side])
    return not subject.secret and mirrored in (*victory.terms, *victory.awards)


def sentences(victory: Victory, names: FeatureNames, clock: Clock | None) -> list[Sentence]:
    subjects: tuple[Term | Award, ...] = (*victory.terms, *victory.awards)
    found = [Sentence(_worded(each, names, f"the {each.side}"), each) for each in subjects]
    undecided = enumerate(_if_undecided(victory, clock))
    found += [Sentence(text, detail=position > 0) for position, text in undecided]
    return found + [Sentence(text, detail=True) for text in _small_print(victory)]


def _worded(subject: Term | Award, names: FeatureNames, who: str) -> str:
    words = _term(subject, names, who) if isinstance(subject, Term) else _award(subject, names, who)
    secret = f" Only {who} knows this." * subject.secret
    return f"{sentence(words)}.{secret}"


def _term(term: Term, names: FeatureNames, who: str) -> str:
    clause = f"{who} {'wins' if term.wins else 'ends the game'} by {phrase(term.condition, names)}"
    when = " when time runs out" if term.at_end else _when_held(term.condition)
    if when and isinstance(term.condition, AllOf | AnyOf | SecretObjective):
        return f"{when.strip()}, {clause}"
    return clause + when


def _award(award: Award, names: FeatureNames, who: str) -> str:
    points = f"{'scores' if award.points > 0 else 'loses'} {number_of(abs(award.points), 'point')}"
    what = _each(award.condition, names) if award.each else phrase(award.condition, names)
    when = f"each time that {_PERIODS[award.every]}, " if award.every else ""
    return f"{when}{who} {points} for {what}"


def phrase(condition: Condition, names: FeatureNames) -> str:
    """What a side must do, to follow "by" or "for"."""
    match condition:
        case Holding():
            return _holding(condition, names)
        case Killing(count=count, kinds=kinds):
            return f"killing {count} enemy {stands_in_words(kinds, count)}"
        case Exiting(count=count, kinds=kinds):
            where = exit_in_words(condition, names)
            return f"moving {count} {stands_in_words(kinds, count)} off {where}"
        case Sparing(count=1, kinds=kinds):
            return f"losing no {stands_in_words(kinds)}"
        case Sparing(count=count, kinds=kinds):
            return f"losing fewer than {count} {stands_in_words(kinds)}"
        case Scoring(count=count):
            return f"having {number_of(count, 'point')}"
        case SecretObjective():
            return _secret_objective(condition, names)
    parts = [phrase(part, names) for part in condition.parts]
    return ", and ".join(parts) if isinstance(condition, AllOf) else "either " + " or ".join(parts)


def exit_in_words(exiting: Exiting, names: FeatureNames) -> str:
    """Such as "the north edge by Mill Lane (4)"."""
    edge = f"the {exiting.edge} edge"
    if exiting.by:
        return f"{edge} by {numbers_in_words(exiting.by, names, 'or')}"
    if exiting.stretches:
        parts = either(f"{start:g} and {end:g}" for start, end in exiting.stretches)
        origin = "west" if runs_across(exiting.edge) else "north"
        return f"{edge} between {parts} inches from the {origin}"
    return edge


def stands_in_words(kinds: Kinds, count: int = 2) -> str:
    """Such as "tanks or guns", or "stands (not mortars)"."""

    def nouns(words: Sequence[str], plural: bool) -> str:
        return either(CLASSES.get(word, f"{word} stand") + "s" * plural for word in words)

    counted = nouns(kinds.only, count != 1) if kinds.only else "stand" + "s" * (count != 1)
    return f"{counted} (not {nouns(kinds.excluding, True)})" if kinds.excluding else counted


def _when_held(condition: Condition) -> str:
    def waits(part: Condition) -> bool:
        return isinstance(part, Scoring) or (isinstance(part, Holding) and part.initiatives == 1)

    return " at the end of an enemy initiative" * any(map(waits, within(condition)))


def _secret_objective(secret: SecretObjective, names: FeatureNames) -> str:
    if secret.choice is not None:
        return f"{phrase(secret.parts[secret.choice], names)}, its secret objective"
    picks = f"it {'draws' if secret.drawn else 'chooses'} in secret before it sets up"
    if ground := as_one_holding(secret):
        what = either(objective_in_words(each, names) for each in ground.objectives)
        return f"holding whichever of {what} {picks}{_running(ground, ',')}{_how_held(ground)}"
    parts = "; or ".join(phrase(part, names) for part in secret.parts)
    return f"whichever of these {picks}: {parts}"


def as_one_holding(secret: SecretObjective) -> Holding | None:
    """Its options together, if each is one objective and all are to be held in the same way."""
    holdings = [p for p in secret.parts if isinstance(p, Holding) and len(p.objectives) == 1]
    objectives = tuple(each.objectives[0] for each in holdings)
    together = {replace(each, objectives=objectives) for each in holdings}
    return together.pop() if len(holdings) == len(secret.parts) and len(together) == 1 else None


def _holding(holding: Holding, names: FeatureNames) -> str:
    objectives, count = holding.objectives, holding.count
    what = _objectives(objectives, names)
    if holding.lead:
        more = f"at least {count} more" if count > 1 else "more"
        what = f"{more} of {_sections(holding, names)}{what} than the enemy does"
    elif count < len(objectives):
        what = f"{count} of {_sections(holding, names)}{what}"
    elif _sections(holding, names):
        what = f"every section of {what}"
    elif len(objectives) > 1 and len(grouped_by_name(holding.features, names)) > MOST_NAMES:
        what = f"all of {what}"
    if not (holding.lead or any(each.occupy for each in objectives)):
        return f"having no enemy in {what}{_running(holding)}"
    return f"holding {what}{_running(holding)}{_how_held(holding)}"


def _running(holding: Holding, comma: str = "") -> str:
    wanted = holding.initiatives
    return f"{comma} for {wanted} enemy initiatives running" if wanted > 1 else ""


def _sections(holding: Holding, names: FeatureNames) -> str:
    """Words to say that each section counts apart, where a name covers several."""
    groups = grouped_by_name(
        (e.features[0] for e in holding.objectives if len(e.features) == 1), names
    )
    divided = any(name and len(group) > 1 for name, group in groups.items())
    named = len(groups) <= MOST_NAMES
    return f"the {len(holding.objectives)} sections of " * (divided and named)


def _objectives(objectives: Sequence[Objective], names: FeatureNames) -> str:
    if all(len(each.features) == 1 and not each.name for each in objectives):
        return numbers_in_words((each.features[0] for each in objectives), names)
    return either((objective_in_words(each, names) for each in objectives), "and")


def objective_in_words(objective: Objective, names: FeatureNames) -> str:
    numbers = objective.features
    if objective.name:
        return f"{objective.name} ({ranges(numbers)})"
    if len(numbers) == 1 or (names.get(numbers[0]) and len(grouped_by_name(numbers, names)) == 1):
        return numbers_in_words(numbers, names)
    return f"the group of {numbers_in_words(numbers, names, 'with')}"


def _how_held(holding: Holding) -> str:
    """What it takes to hold its objectives, where that is not what the small print says."""
    unusual: dict[str, list[int]] = {}
    for each in (each for each in holding.objectives if not _is_usual(each)):
        unusual.setdefault(_occupation(each), []).extend(each.features)
    alike = len(unusual) == 1 and not any(map(_is_usual, holding.objectives))
    notes = [rule if alike else f"in {ranges(at)}, {rule}" for rule, at in unusual.items()]
    if holding.last_to_occupy:
        start = ", and it starts in its hands" * holding.held_at_start
        notes.append(f"being the last to hold a feature is enough{start}")
    return f" ({'; '.join(notes)})" if notes else ""


def _is_usual(objective: Objective) -> bool:
    return objective.occupy == 1 and (objective.clear or len(objective.features) == 1)


def _occupation(objective: Objective) -> str:
    if not objective.occupy:
        return "no enemy in any section"
    if objective.occupy == len(objective.features):
        return "a stand in every section"
    sections = "any section" if objective.occupy == 1 else f"{objective.occupy} sections"
    return f"a stand in {sections}" + ", and no enemy in the rest" * objective.clear


def _each(condition: Condition, names: FeatureNames) -> str:
    match condition:
        case Holding(objectives=objectives, count=count) if len(objectives) > 1:
            most = f", up to {count}" * (count < len(objectives))
            what = f"{_sections(condition, names)}{_objectives(objectives, names)}"
            beyond = " beyond the number that the enemy does" * condition.lead
            return f"each of {what} that it holds{beyond}{_how_held(condition)}{most}"
        case Killing(kinds=kinds):
            return f"each enemy {stands_in_words(kinds, 1)} killed{_up_to(condition)}"
        case Exiting(kinds=kinds):
            where = exit_in_words(condition, names)
            return f"each {stands_in_words(kinds, 1)} moved off {where}{_up_to(condition)}"
    return phrase(condition, names)


def _up_to(condition: Killing | Exiting) -> str:
    return f", up to {condition.count}" * (condition.count < NO_LIMIT)


def _if_undecided(victory: Victory, clock: Clock | None) -> Iterator[str]:
    if not (clock or any(not term.wins for term in victory.terms)):
        return
    when = f"At {clock.time(clock.limit)}" if clock else "When the game ends"
    when += ", if nothing else has decided it"
    if victory.bands:
        yield f"{when}, points do."
        bands = "; ".join(map(_band, victory.bands))
        yield f"Take the defender's points from the attacker's: {bands}."
    elif victory.awards:
        yield f"{when}, the side with more points wins. On a tie, {_result(victory.on_time)}."
    else:
        yield f"{when}, {_result(victory.on_time)}."


def _band(band: Band) -> str:
    lead = "otherwise" if band.at_least is None else f"at {band.at_least:g} or more"
    return f"{lead} {_result(band.winner)}" + (f" ({band.name})" if band.name else "")


def _result(winner: str) -> str:
    return "it is a draw" if winner == "draw" else f"the {winner} wins"


def _small_print(victory: Victory) -> Iterator[str]:
    if victory.holdings:
        yield (
            "Holding takes an unsuppressed stand that is no commander or observer, and no enemy "
            "of any kind in the feature."
        )
    objectives = (each for _, holding in victory.holdings for each in holding.objectives)
    if any(len(each.features) > 1 and _is_usual(each) for each in objectives):
        yield "To hold a building or a group, hold any one section, with no enemy in the rest."
    leaves = victory.exits and (victory.awards or victory.bands)
    unless = ", unless some left the table: points then decide, with its enemy in every objective"
    yield (
        f"A side with no stands left loses{unless if leaves else ''}. "
        f"Counts of stands leave out {UNCOUNTED}."
    )
