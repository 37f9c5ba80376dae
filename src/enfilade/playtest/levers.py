"""The numbers in a scenario that can be turned up or down to balance it."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from enfilade.crossfire.rules import CrossfireRules
from enfilade.inputs.errors import InputError, quoted
from enfilade.inputs.names import match
from enfilade.inputs.words import either, number_of
from enfilade.playtest import forces
from enfilade.scenario.model import DAY, OTHER, SEATS, Clock, Scenario, Seat
from enfilade.scenario.model.victory import (
    NO_LIMIT,
    Band,
    Combined,
    Condition,
    Exiting,
    Holding,
    Killing,
    Scoring,
    Sparing,
    within,
)
from enfilade.scenario.naming import names_in
from enfilade.scenario.schema import MOST_SECTIONS, MOST_STANDS
from enfilade.scenario.victory.wording import phrase

_THRESHOLDS: dict[type, dict[str, str]] = {
    Holding: {"count": "holding", "initiatives": "initiatives"},
    Killing: {"count": "killing"},
    Exiting: {"count": "exiting"},
    Sparing: {"count": "losing"},
    Scoring: {"count": "scoring"},
}
"""The fields of each condition that are levers, and the word for each in its key."""
OF_A_SIDE = (
    "squads",
    "mines",
    "lead",
    *(w for each in _THRESHOLDS.values() for w in each.values()),
)
"""The levers that are no key of a scenario's file."""
_REACH = 3
"""A lever goes up to about this many times its value: any more is another scenario."""
_FEW = 8
"""And at least this much further, where it starts small."""
_LEAST_LEAD = 0.01
"""Points are reckoned to the hundredth."""


class Lever(Struct, frozen=True, kw_only=True):
    key: str
    name: str
    """Such as "the defender’s squads"."""
    given: int
    values: range
    favours: Seat
    """The side that gains as it rises."""
    moved_to: Callable[[int], Scenario]
    words: Callable[[int], str]
    """A value, as in "9 squads for the defender"."""
    typed: Callable[[int], str] = str

    def change(self, value: int) -> str:
        """As `against` takes it."""
        return f"{self.key}={self.typed(value)}"

    def checked(self, text: str) -> int:
        if text not in (values := {self.typed(each): each for each in self.values}):
            first, last = self.typed(self.values[0]), self.typed(self.values[-1])
            raise InputError(f"give a number from {first} to {last} for {self.name}.")
        return values[text]


def levers_of(scenario: Scenario, rules: CrossfireRules) -> dict[str, Lever]:
    """Those that this scenario has, by key."""
    found = [
        *(lever for seat in SEATS for lever in _squads(scenario, seat, rules)),
        *(_clock(scenario, scenario.clock) if scenario.clock else ()),
        *(lever for seat in SEATS for lever in _mines(scenario, seat)),
        *(lever for seat in SEATS for lever in _thresholds(scenario, seat)),
        *_lead(scenario),
    ]
    return {lever.key: lever for lever in found}


def lever_called(name: str, levers: dict[str, Lever]) -> Lever:
    """By its key, or by a word of it that no other has, such as "clock"."""
    found = [key for key in levers if match(name, (key, *key.split(".")))]
    if len(found) != 1:
        problem = "could mean several levers" if found else "is no lever of this scenario"
        raise InputError(
            f"{quoted(name)} {problem}.", tip=f"Choose from {either(found or levers)}."
        )
    return levers[found[0]]


def _up_from(least: int, given: int, most: int) -> range:
    return range(min(least, given), max(min(max(_REACH * given, given + _FEW), most), given) + 1)


def _squads(scenario: Scenario, seat: Seat, rules: CrossfireRules) -> Iterator[Lever]:
    side = scenario.side(seat)
    counts = [len(forces.squads_of(platoon, rules)) for platoon in side.platoons]
    if given := sum(counts):
        yield Lever(
            key=f"{seat}.squads",
            name=f"the {seat}’s squads",
            given=given,
            values=_up_from(sum(map(bool, counts)), given, MOST_STANDS - len(side.roster) + given),
            favours=seat,
            moved_to=partial(forces.with_squads, scenario, seat, rules),
            words=lambda count: f"{number_of(count, 'squad')} for the {seat}",
        )


def _mines(scenario: Scenario, seat: Seat) -> Iterator[Lever]:
    """Added sections are the player's to place. Those go first, and then the last fixed ones."""
    side = scenario.side(seat)
    given = len(side.minefields) + side.spare_minefields
    if seat == "attacker" and not given:
        return

    def moved_to(count: int) -> Scenario:
        fixed, zones = side.minefields[:count], side.obstacle_zones or side.home
        spare = count - len(fixed)
        changed = replace(side, minefields=fixed, spare_minefields=spare, obstacle_zones=zones)
        return replace(scenario, **{seat: changed})

    yield Lever(
        key=f"{seat}.mines",
        name=f"the {seat}’s mines",
        given=given,
        values=_up_from(0, given, MOST_SECTIONS),
        favours=seat,
        moved_to=moved_to,
        words=lambda count: f"{number_of(count, 'section')} of mines for the {seat}",
    )


def _clock(scenario: Scenario, clock: Clock) -> Iterator[Lever]:
    """In minutes. The game must outlast dawn, dusk and the coming of every reinforcement."""
    arrivals = (each.arrives for seat in SEATS for each in scenario.side(seat).platoons)
    latest = max([*arrivals, *scenario.twilights])
    step = clock.minutes
    shortest = clock.limit - (clock.limit - latest - 1) // step * step
    longest = min(max(_REACH * clock.limit, clock.limit + _FEW * step), DAY - 1)
    yield Lever(
        key="clock.end",
        name="the clock",
        given=clock.limit,
        values=range(min(shortest, clock.limit), max(longest, clock.limit) + 1, step),
        favours="defender" if scenario.victory.on_time == "attacker" else "attacker",
        moved_to=lambda limit: replace(scenario, clock=replace(clock, limit=limit)),
        words=lambda limit: f"the game ending at {clock.time(limit)}",
        typed=clock.time,
    )


def _thresholds(scenario: Scenario, seat: Seat) -> Iterator[Lever]:
    """Each number in a side's ways to win. A second of one kind has ".2" after its key."""
    terms = (term for term in scenario.victory.terms if term.side == seat and term.wins)
    seen = Counter[str]()
    for condition in (part for term in terms for part in within(term.condition)):
        for field, word in _THRESHOLDS.get(type(condition), {}).items():
            seen[word] += 1
            key = f"{seat}.{word}" + f".{seen[word]}" * (seen[word] > 1)
            if len((lever := _threshold(scenario, seat, condition, field, key)).values) > 1:
                yield lever


def _threshold(scenario: Scenario, seat: Seat, condition: Condition, field: str, key: str) -> Lever:
    victory, names = scenario.victory, names_in(scenario.layout)
    given = round(getattr(condition, field))
    most = NO_LIMIT - 1
    if isinstance(condition, Holding) and field == "count":
        most = len(condition.objectives)

    def changed(whole: Condition, value: int) -> Condition:
        if whole is condition:
            return whole if value == given else replace(whole, **{field: value})
        if isinstance(whole, Combined):
            return replace(whole, parts=tuple(changed(part, value) for part in whole.parts))
        return whole

    def moved_to(value: int) -> Scenario:
        terms = (replace(each, condition=changed(each.condition, value)) for each in victory.terms)
        return replace(scenario, victory=replace(victory, terms=tuple(terms)))

    which = "how long" if field == "initiatives" else "how many"
    return Lever(
        key=key,
        name=f"the {seat} {phrase(condition, names)}: {which}",
        given=given,
        values=_up_from(1, given, most),
        favours=seat if isinstance(condition, Sparing) else OTHER[seat],
        moved_to=moved_to,
        words=lambda value: f"the {seat} {phrase(changed(condition, value), names)}",
    )


def _lead(scenario: Scenario) -> Iterator[Lever]:
    """Where points decide, a handicap: every band moves together."""
    victory = scenario.victory
    if not victory.awards:
        return
    tie = (Band(winner="attacker", at_least=_LEAST_LEAD), Band(winner=victory.on_time, at_least=0))
    bands = victory.bands or (*tie, Band(winner="defender"))

    def moved_to(more: int) -> Scenario:
        moved = (b if b.at_least is None else replace(b, at_least=b.at_least + more) for b in bands)
        return replace(scenario, victory=replace(victory, bands=tuple(moved))) if more else scenario

    def words(more: int) -> str:
        further = number_of(abs(more), "point") + (" more" if more > 0 else " less")
        return f"the attacker needing {further if more else 'the same points'}"

    reach = _FEW * math.ceil(max(abs(award.points) for award in victory.awards))
    yield Lever(
        key="attacker.lead",
        name="the lead in points that the attacker needs",
        given=0,
        values=range(-min(reach, NO_LIMIT), min(reach, NO_LIMIT) + 1),
        favours="defender",
        moved_to=moved_to,
        words=words,
    )
