"""What must be done to the figures on a real table, to bring them up to date with the game.

It compares two positions, so several moves of a stand make one instruction, and the stands of a
platoon that went the same way share it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from enfilade.game import Battle, Event, Stand, View, events
from enfilade.game.position.profiles import roll_call
from enfilade.inputs.words import either, sentence
from enfilade.reports.narrative.naming import compass
from enfilade.table.geometry import (
    Point,
    bearing,
    bounds,
    distance,
    edges,
    middle,
    nearest_along,
)
from enfilade.table.layout import Feature
from enfilade.web.games.showing.counters import markers
from enfilade.web.games.showing.position import Position

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_EDGE = 0.45
"""The share of the way from a feature's middle to its outline past which a stand is at its edge."""


def instructions(view: View, log: Sequence[Event], carried_out: int) -> list[str]:
    """For all that has happened since the first `carried_out` events of a seat's log."""
    if carried_out >= len(log):
        return []
    position = Position(view)
    for event in log[:carried_out]:
        position.follow(event)
    then, news = position.view, log[carried_out:]
    for event in news:
        position.follow(event)
    now = position.view
    found = (_of_enemies(then, now), _of_own(then, now, news), _of_markers(then, now))
    return [sentence(f"{words}.") for each in (*found, _of_ground(then, now)) for words in each]


def _of_enemies(then: View, now: View) -> Iterator[str]:
    battle, parties = now.battle, defaultdict(list)
    for _, stand in sorted(now.enemy.items()):
        was = then.enemy.get(stand.id)
        if not was or was.spot.point != stand.spot.point:
            start = was and _ground(battle, was)
            parties[stand.profile.platoon_id, start, _ground(battle, stand)].append(stand)
        elif was.facing != stand.facing and stand.profile.has_facing:
            yield f"turn {stand.name} to face {compass(stand.facing)}"
    for (_, start, end), stands in parties.items():
        who, there = _party(now, stands), where(battle, [each.spot.point for each in stands])
        if start is None:
            yield f"place {who} {in_or_at(there)}{_facings(stands)}"
        else:
            yield f"move {who}{f' from {start}' * (start != end)} to {there}{_facings(stands)}"


def _of_own(then: View, now: View, news: Iterable[Event]) -> Iterator[str]:
    """The player moves his own figures, and is told only of those that end elsewhere."""
    forced = {each.stand for each in news if isinstance(each, events.Moved) and each.forced}
    for stand in now.own.values():
        was = then.own.get(stand.id)
        if was and was.spot.point != stand.spot.point:
            stopped = stand.status > was.status or stand.stuck is not was.stuck
            if stopped or stand.id in forced:
                yield f"your {stand.name} gets as far as {where(now.battle, [stand.spot.point])}"


def _of_markers(then: View, now: View) -> Iterator[str]:
    before, after = {**then.own, **then.enemy}, {**now.own, **now.enemy}
    carriers = {rider.id: each for each in after.values() for rider in each.passengers}
    for stand_id, stand in (before | after).items():
        name = f"{'your' if stand.seat == now.seat else 'enemy'} {stand.name}"
        if stand_id in carriers:
            if stand.seat != now.seat:
                yield f"put {name} aboard {carriers[stand_id].name}"
        elif stand_id not in after:
            yield f"remove {name}"
        else:
            was = markers(before[stand_id], ()) if stand_id in before else []
            marks = markers(stand, ())
            if marks and marks != was:
                yield f"mark {name} {either(marks, 'and').replace('hugging', 'prone')}"
            elif was and not marks:
                yield f"take the marker off {name}"


def _of_ground(then: View, now: View) -> Iterator[str]:
    for verb, these, those in (("lift the", then, now), ("lay", now, then)):
        for screen in (each for each in these.smoke if each not in those.smoke):
            there = where(now.battle, [screen.start, screen.end])
            ends = f"{compass(way := bearing(screen.start, screen.end))} to {compass(way + 180)}"
            yield f"{verb} smoke {in_or_at(there)}" + f", from {ends}" * (these is now)
        for section in (each for each in these.sections if each not in those.sections):
            if not (these is now and section.owner == now.seat):
                yield f"{verb} {section.kind} {in_or_at(where(now.battle, [section.middle]))}"
    own = {stand.spot.point for stand in now.own.values()}
    for works in (each for each in now.works if each not in then.works and each.at not in own):
        there = in_or_at(where(now.battle, [works.at]))
        yield f"place a {works.kind} {there}, facing {compass(works.facing)}"


def _party(view: View, stands: list[Stand]) -> str:
    """Such as "2 Platoon's three squads and HMG"."""
    platoon = stands[0].profile.platoon
    squads = [each for each in stands if each.profile.squad]
    enemies = (each.profile for each in view.enemy.values())
    in_all = sum(each.squad and each.platoon is platoon for each in enemies)
    if not 1 < len(squads) == in_all < len(_NUMBERS):
        return roll_call(view.battle.profiles, [each.id for each in stands])
    others = [each.profile.short_name for each in stands if not each.profile.squad]
    return f"{platoon.name}’s {either([f'{_NUMBERS[len(squads)]} squads', *others], 'and')}"


def _facings(stands: list[Stand]) -> str:
    """A squad's facing seldom matters, but a weapon's and a vehicle's always does."""
    aimed = [each for each in stands if each.profile.has_facing and not each.profile.squad]
    if len(stands) == 1:
        return "".join(f", facing {compass(each.facing)}" for each in aimed)
    return "".join(f", {each.profile.short_name} facing {compass(each.facing)}" for each in aimed)


def _ground(battle: Battle, stand: Stand) -> str:
    held = battle.features_held(stand.spot)
    if held:
        return str(battle.table.feature(held[0]))
    near = _landmark(battle, stand.spot.point)
    return f"the open by {near[0]}" if near else "the open"


def where(battle: Battle, points: Sequence[Point]) -> str:
    """Such as "the north edge of field 9", or "the open, 3 inches south of wood 7"."""
    at = sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
    first = battle.spot(points[0] if len(points) > 2 else at)
    if feature := first.feature:
        centre, (west, north, east, south) = middle(feature.points), bounds(feature.points)
        out = max(abs(at[0] - centre[0]) / (east - west), abs(at[1] - centre[1]) / (south - north))
        if first.structure or 2 * out < _EDGE:
            return str(feature)
        return f"the {compass(bearing(centre, at))} edge of {feature}"
    if not (near := _landmark(battle, at)):
        return f"the open, {at[0]:.0f} inches from the west and {at[1]:.0f} from the north"
    feature, nearest = near
    side, inches = compass(bearing(nearest, at)), round(distance(nearest, at))
    if feature.number in battle.features_held(first):
        return f"the {side} side of {feature}"
    return f"the open, {f'{inches} inches' if inches > 1 else 'just'} {side} of {feature}"


def in_or_at(place: str) -> str:
    return f"{'at' if ' edge of ' in place or ' side of ' in place else 'in'} {place}"


def _landmark(battle: Battle, at: Point) -> tuple[Feature, Point] | None:
    """The nearest feature, and its nearest point."""
    table = battle.table
    found = (
        (feature, nearest_along(start, end, at))
        for feature in table.features
        for start, end in edges(feature.points, closed=not table.kind(feature).linear)
    )
    return min(found, key=lambda each: distance(each[1], at), default=None)
