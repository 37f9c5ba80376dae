"""Looks over the terms of victory for a game that is over too soon, or cannot be won.

It needs no places or sight lines, so it is quick enough for every edit.
"""

import math
from collections.abc import Iterable, Iterator

from enfilade.crossfire.rules import CrossfireRules
from enfilade.crossfire.terms import READY
from enfilade.inputs.words import number_of
from enfilade.scenario.cautions import Caution
from enfilade.scenario.exits import ends_of
from enfilade.scenario.model import OTHER, SEATS, Clock, Outline, Scenario, Seat, Victory
from enfilade.scenario.model.victory import (
    Award,
    Exit,
    Exiting,
    Killing,
    Scoring,
    Simple,
    Term,
    within,
)
from enfilade.scenario.naming import names_in
from enfilade.scenario.victory.judging import Reckoning, SideFacts, can_hold
from enfilade.scenario.victory.kinds import Labels, is_among, labels_of
from enfilade.scenario.victory.wording import phrase
from enfilade.table.geometry import bounds, boxes_overlap
from enfilade.table.layout import Layout
from enfilade.table.polygons import shared_area
from enfilade.table.shapes import Shape

_A_STEP = 3
"""Stand widths. A zone as near as this to an edge is as good as on it."""
_ANOTHER_WAY = "Name another edge, or count only the stands that must get through."
_ENOUGH_OF_A_BASE = 0.25
"""The share of a stand's base that a zone and a feature must have in common."""


def review_terms(scenario: Scenario, rules: CrossfireRules) -> list[Caution]:
    found: list[Caution] = []
    for seat in SEATS:
        found += (*_won_at_once(scenario, seat, rules), *_cannot_win(scenario, seat, rules))
    return [*dict.fromkeys(found), *_idle_points(scenario, rules)]


def _won_at_once(scenario: Scenario, seat: Seat, rules: CrossfireRules) -> Iterator[Caution]:
    """Try each term on what a side can do before its enemy has any say."""
    victory, names = scenario.victory, names_in(scenario.layout)
    secret = victory.secret_objective(seat)
    options = [victory.choosing(seat, n) for n in range(len(secret.parts))] if secret else [victory]
    own, enemy = _can_start_in(scenario, seat), _can_start_in(scenario, OTHER[seat])
    holders, left = _holders(scenario, seat, rules), list(_walking_off(scenario, seat, rules))
    for chosen in options:
        for term in (each for each in chosen.terms if each.side == seat and each.wins):
            able = set(_worth_holding(chosen, term, own - enemy)[:holders])
            others = {OTHER[seat]: SideFacts(present=enemy)}
            at_rest = Reckoning(chosen, {seat: SideFacts(able, able), **others})
            walked = Reckoning(chosen, {seat: SideFacts(able, able, left=left), **others})
            how, key = phrase(term.condition, names), (seat, "wins_by")
            if at_rest.meets(seat, term.condition):
                if not term.at_end:
                    yield Caution(
                        f"The {seat} can win at set-up, by {how}, without leaving its zone. Ask "
                        "for more, move its zone, or judge this when time runs out.",
                        key,
                    )
            elif walked.meets(seat, term.condition):
                yield Caution(
                    f"The {seat} can win by walking off the table: no enemy starts in the way of "
                    f"its {how}. {_ANOTHER_WAY}",
                    key,
                )
    for award in (each for each in victory.awards if each.side == seat and each.points > 0):
        idle = Reckoning(victory, {seat: SideFacts(left=left), OTHER[seat]: SideFacts()})
        if isinstance(exit_ := award.condition, Exiting) and idle.earned(award):
            yield Caution(
                f"The {seat} can score by walking off the {exit_.edge} edge, with no enemy in the "
                f"way. {_ANOTHER_WAY}",
                (seat, "scores"),
            )


def _can_start_in(scenario: Scenario, seat: Seat) -> set[int]:
    """The objectives in which a side can set up."""
    layout = scenario.layout
    zones = {zone: bounds(zone) for zone in scenario.side(seat).starting_zones}
    shapes, found = {zone: Shape(zone) for zone in zones}, set()
    for feature in map(layout.feature, scenario.victory.features):
        own_box = bounds(feature.points)
        near = [zone for zone, box in zones.items() if boxes_overlap(box, own_box)]
        enough = _ENOUGH_OF_A_BASE * layout.stand_width**2
        inside = feature.points in near or any(
            all(map(shapes[zone].contains, feature.points)) for zone in near
        )
        if inside or (near and shared_area([feature.points], near) > enough):
            found.add(feature.number)
    return found


def _holders(scenario: Scenario, seat: Seat, rules: CrossfireRules) -> int:
    entries = (entry for platoon in scenario.side(seat).starting for entry in platoon.roster)
    return sum(can_hold(rules.stand(entry.kind, entry.catalogue), READY) for entry in entries)


def _worth_holding(victory: Victory, term: Term, free: set[int]) -> list[int]:
    """The features to put stands in, with those of the cheapest objectives first."""
    scored = any(isinstance(part, Scoring) for part in within(term.condition))
    wanted = Victory(terms=(term,), awards=victory.awards if scored else ())
    numbers: list[int] = []
    for holding in (each for side, each in wanted.holdings if side == term.side):
        open_ = [
            (each.occupy, [n for n in each.features if n in free]) for each in holding.objectives
        ]
        cheapest = sorted(pair for pair in open_ if len(pair[1]) >= pair[0])[: holding.count]
        numbers += (number for occupy, features in cheapest for number in features[:occupy])
    return list(dict.fromkeys(numbers))


def _walking_off(
    scenario: Scenario, seat: Seat, rules: CrossfireRules
) -> Iterator[tuple[Labels, Exit]]:
    """The stands that start, or arrive, at an exit or nearer to it than any enemy."""
    layout = scenario.layout
    hostile = scenario.side(OTHER[seat]).starting_zones
    for exit_ in (each for side, each in scenario.victory.exits if side == seat):
        free = max(_gap(hostile, exit_, layout), _A_STEP * layout.stand_width)
        for platoon in scenario.side(seat).platoons:
            if _gap(platoon.zones, exit_, layout) < free:
                yield from (
                    (labels_of(each, platoon.name, rules), exit_) for each in platoon.roster
                )


def _gap(zones: Iterable[Outline], exit_: Exit, layout: Layout) -> float:
    """Inches from an exit to the nearest of these zones."""
    left, top, right, bottom = bounds(ends_of(exit_, layout))

    def gap(zone: Outline) -> float:
        west, north, east, south = bounds(zone)
        return math.hypot(max(west - right, left - east, 0), max(north - bottom, top - south, 0))

    return min(map(gap, zones), default=0)


def _cannot_win(scenario: Scenario, seat: Seat, rules: CrossfireRules) -> Iterator[Caution]:
    victory = scenario.victory
    terms = [term for term in victory.terms if term.side == seat and term.wins]
    on_time = scenario.clock and victory.on_time == seat
    if not (terms or on_time or victory.awards):
        words = f"The {seat} can win only by wiping out the enemy."
        yield Caution(words, (seat, "wins_by"), f"Add [{seat}.wins_by].")
    most = _range_of_points(scenario, seat, rules)[1]
    for side, part in victory.conditions:
        if side == seat and isinstance(part, Scoring) and part.count > most:
            words = f"The {seat} needs {part.count:g} points, but can have only {most:g}."
            yield Caution(words, (seat, "scores"))


def _idle_points(scenario: Scenario, rules: CrossfireRules) -> Iterator[Caution]:
    victory = scenario.victory
    races = any(isinstance(part, Scoring) for _, part in victory.conditions)
    if victory.awards and not (scenario.clock or races or any(not t.wins for t in victory.terms)):
        words = "Points are counted when the game ends, but nothing ends it. Give it a clock."
        yield Caution(words, ("clock",))
    (least, most), (fewest, best) = (_range_of_points(scenario, seat, rules) for seat in SEATS)
    above = float("inf")
    for band in victory.bands:
        floor = float("-inf") if band.at_least is None else band.at_least
        if floor > most - fewest or above <= least - best:
            yield Caution(
                f"The band {band.name or f'for the {band.winner}'} can never be reached: the "
                f"attacker's lead {_range_in_words(least - best, most - fewest)}.",
                ("bands",),
            )
        above = floor


def _range_in_words(least: float, most: float) -> str:
    if math.isinf(least):
        return f"is at most {number_of(most, 'point')}"
    if math.isinf(most):
        return f"is at least {number_of(least, 'point')}"
    return f"runs from {least:g} to {number_of(most, 'point')}"


def _payments(award: Award, clock: Clock | None) -> float:
    """The most times that an award can be scored. Initiatives have no limit."""
    if award.every == "clock" and clock:
        return math.ceil(clock.limit / clock.minutes)
    return math.inf if award.every else 1


def _range_of_points(scenario: Scenario, seat: Seat, rules: CrossfireRules) -> tuple[float, float]:
    """The fewest and the most points that a side could have."""

    def at_most(award: Award) -> float:
        condition = award.condition
        if not (award.each and isinstance(condition, Simple)):
            return award.points
        if not isinstance(condition, Killing | Exiting):
            return award.points * condition.count
        side = scenario.side(OTHER[seat] if isinstance(condition, Killing) else seat)
        labels = (labels_of(each, p.name, rules) for p in side.platoons for each in p.roster)
        stands = sum(is_among(each, condition.kinds) for each in labels)
        return award.points * min(stands, condition.count)

    awards = (award for award in scenario.victory.awards if award.side == seat)
    worths = [at_most(award) * _payments(award, scenario.clock) for award in awards]
    return sum(each for each in worths if each < 0), sum(each for each in worths if each > 0)
