"""A scenario's set-up and events in players' words, for packs, `check` and the table's page."""

from collections import Counter
from collections.abc import Iterator, Sequence

from enfilade.crossfire import lots
from enfilade.crossfire.arrivals import Arrival
from enfilade.crossfire.rules import CrossfireRules
from enfilade.crossfire.shelling import RandomShelling
from enfilade.crossfire.situational.wording import rule_text
from enfilade.crossfire.working import need_text
from enfilade.inputs.typed import paragraphs_of
from enfilade.inputs.words import either, number_of, ranges, sentence
from enfilade.scenario.briefs import known_to
from enfilade.scenario.model import OTHER, SEATS, Clock, Platoon, RosterEntry, Scenario, Seat, Side
from enfilade.scenario.naming import features_in_words
from enfilade.scenario.night import by_night
from enfilade.scenario.zones import zones_in_words

_MOST_LISTED = 6
"""The results of a throw that are given with their faces."""
_OCCASIONS = {
    "initiative": "as each initiative begins",
    "attacker": "as each of the attacker’s initiatives begins",
    "defender": "as each of the defender’s initiatives begins",
    "clock": "each time that the clock moves",
    "start": "as the game starts",
}


def arrival_in_words(arrival: Arrival, clock: Clock | None) -> str:
    """Such as "at 08:00", or "on a throw of 5+ in each of its side’s initiatives, from 08:00"."""
    parts = []
    if arrival.on:
        each = "in each of its side’s initiatives"
        each = _OCCASIONS["clock"] if arrival.each == "clock" else each
        parts.append(f"on a throw of {need_text(arrival.on)} {each}")
    if arrival.minutes and clock:
        parts.append(f"{'from' if arrival.on else 'at'} {clock.time(arrival.minutes)}")
    if arrival.after:
        parts.append(f"once its side has had {number_of(arrival.after, 'initiative')}")
    return ", ".join(parts) or "from the first initiative"


def start_in_words(platoon: Platoon, scenario: Scenario) -> str:
    """What follows a platoon's name, such as "sets up hidden in woods 4"."""
    where = zones_in_words(platoon.zones, scenario.layout)
    if platoon.diced_zones:
        zones = [zones_in_words(each.outlines, scenario.layout) for each in platoon.diced_zones]
        where = f"by a throw{' for each stand' * platoon.diced_singly} {_throw_in_words(zones)}"
    if platoon.is_reinforcement:
        return f"arrives {arrival_in_words(platoon.arrival, scenario.clock)}, {where}"
    return f"sets up {'hidden ' * platoon.hidden}{where}"


def _throw_in_words(results: Sequence[str]) -> str:
    """Such as "of a d6: 1–3 in woods 4; 4–6 in the mill"."""
    sides, faces = lots.sides_for(len(results)), lots.faces_for(len(results))
    listed = [f"{ranges(each)} {result}" for each, result in zip(faces, results, strict=True)]
    again = ["otherwise throw again"] * (faces[-1][-1] < sides)
    return f"of a d{sides}: {'; '.join(listed + again)}"


def works_in_words(side: Side) -> str:
    """Its bunkers and trenches, if it has any to place."""
    counts = ((side.bunkers, "bunker", "bunkers"), (side.trenches, "trench", "trenches"))
    things = [number_of(*each) for each in counts if each[0]]
    return f"{either(things, 'and')} to place, each with one stand in it" if things else ""


def intelligence_in_words(scenario: Scenario, seat: Seat, reader: Seat | None) -> list[str]:
    """What the enemy of `seat` is told of it: for him to read, or with no `reader`, an umpire."""
    told = known_to(scenario, None).side(seat)
    lines = paragraphs_of(told.intelligence)
    for platoon in told.platoons:
        if platoon.roster:
            in_full = platoon.enemy_knows == "everything"
            start = f" It {start_in_words(platoon, scenario)}." * in_full
            lines.append(f"{platoon.name}: {roster_in_words(platoon)}.{start}")
    return lines if reader else [f"The {OTHER[seat]} is told: {line}" for line in lines]


def missions_in_words(left: int, smoke: int | None) -> str:
    """Such as "12 missions, no smoke"."""
    if smoke is None:
        return number_of(left, "mission")
    if smoke == 0 or smoke == left:
        return f"{number_of(left, 'mission')}, {'smoke only' if smoke else 'no smoke'}"
    return f"{number_of(left - smoke, 'barrage')} and {smoke} smoke"


def roster_in_words(platoon: Platoon) -> str:
    counts = Counter(map(_described, platoon.roster))
    return ", ".join(f"{count} {kind}" if count > 1 else kind for kind, count in counts.items())


def _described(entry: RosterEntry) -> str:
    words = (
        entry.quality != "regular" and entry.quality,
        entry.kind,
        (entry.rally or entry.close_combat)
        and f"(rally {entry.rally:+}, combat {entry.close_combat:+})",
        entry.carries and f"with {entry.carries}",
        entry.artillery
        and f"({entry.artillery}, {missions_in_words(entry.missions, entry.smoke_missions)})",
    )
    return " ".join(word for word in words if isinstance(word, str))


def events_in_words(scenario: Scenario, rules: CrossfireRules) -> Iterator[str]:
    """Night, shelling and the chess clock, which both sides know of. `rules` are the day's."""
    if scenario.night or scenario.twilights:
        yield _light_in_words(scenario)
        yield " ".join(_night_in_words(rules))
    for shelling in scenario.shelling:
        yield _shelling_in_words(shelling, scenario)
    limits = [
        f"the {seat} has {number_of(minutes, 'minute')}"
        for seat in SEATS
        if (minutes := scenario.side(seat).chess_clock)
    ]
    if limits:
        yield (
            f"Chess clock: {either(limits, 'and')} of real time after the set-up. It runs for "
            "whoever must decide, and a player who uses it up loses."
        )


def _light_in_words(scenario: Scenario) -> str:
    if not (scenario.twilights and scenario.clock):
        return "It is night."
    changes = (
        f"{'night falls' if scenario.is_night(minutes) else 'dawn comes'} at "
        f"{scenario.clock.time(minutes)}"
        for minutes in scenario.twilights
    )
    start = "The game starts in the dark, and " * scenario.night
    return sentence(f"{start}{either(changes, 'and')}.")


def _night_in_words(rules: CrossfireRules) -> Iterator[str]:
    dark = by_night(rules)
    limits = {"move": dark.movement.moves, "pivot": dark.movement.pivots}
    allowed = [number_of(most, deed) for deed, most in limits.items() if most]
    yield f"Night rules: A stand has {either(allowed, 'and')} in each initiative."
    for name, rule in dark.situational.items():
        if name not in rules.situational:
            yield rule_text(rule)


def _shelling_in_words(shelling: RandomShelling, scenario: Scenario) -> str:
    layout, clock, when = scenario.layout, scenario.clock, _OCCASIONS[shelling.each]
    if clock and shelling.start:
        when += f", from {clock.time(shelling.start)}"
    if clock and shelling.end:
        when += f", until {clock.time(shelling.end)}"
    features = [each for each in layout.features if each.number in shelling.features]
    if len(features) == 1:
        where = f"on {features[0]}"
    elif len(features) > _MOST_LISTED:
        where = f"at random on one of {features_in_words(features, layout, 'or')}"
    else:
        where = f"by a throw {_throw_in_words([f'on {each}' for each in features])}"
    salvos = "a salvo" if shelling.salvos == 1 else f"each of {shelling.salvos} salvos"
    chance = f" if a die shows {need_text(shelling.on)}," * bool(shelling.on)
    whose = "" if shelling.hits == "both" else f" of the {shelling.hits}’s"
    return (
        f"Shelling: {when},{chance} {salvos} from the {shelling.weapon} falls {where}. It is a "
        f"barrage on every stand{whose} there, hidden or not, but for vehicles."
    )
