"""Resolves what a file says will happen in its game: dawn, dusk and random shelling."""

from typing import Any

from enfilade.crossfire.forces import artillery_named
from enfilade.crossfire.lots import MOST_LOTS
from enfilade.crossfire.rules import CrossfireRules
from enfilade.crossfire.shelling import RandomShelling
from enfilade.inputs.errors import InputError, Mistakes, about
from enfilade.scenario import schema
from enfilade.scenario.model import DAY, Clock
from enfilade.scenario.references import areas_named
from enfilade.scenario.schema.events import ShellingSpec
from enfilade.table.layout import Layout


def events_of(
    file: schema.ScenarioFile, layout: Layout, clock: Clock | None, rules: CrossfireRules
) -> dict[str, Any]:
    """The fields of a scenario that say what will happen."""
    shelling = []
    with Mistakes() as mistakes:
        for position, spec in enumerate(file.shelling, 1):
            with mistakes.noted("shelling", position):
                shelling.append(_shelling(spec, layout, clock, rules))
        return {"shelling": tuple(shelling), **_light(file, clock)}


def minutes_to(time: schema.Time, clock: Clock | None, what: str) -> int:
    """The minutes on the clock at a time within the game. `what` is the thing that needs it."""
    clock = required_clock(clock, what)
    elapsed = (time.minutes - clock.start) % DAY
    if not 0 < elapsed < clock.limit:
        raise InputError(f"give a time after {clock.time(0)} and before {clock.time(clock.limit)}.")
    return elapsed


def required_clock(clock: Clock | None, what: str) -> Clock:
    if clock is None:
        raise InputError(f"{what} need a clock.", tip="Add a [clock].")
    return clock


def _light(file: schema.ScenarioFile, clock: Clock | None) -> dict[str, Any]:
    changes: dict[int, str] = {}
    for key in ("dawn", "dusk"):
        if time := getattr(file.clock, key, None):
            with about("clock", key):
                if changes.setdefault(minutes_to(time, clock, key), key) != key:
                    raise InputError("dawn and dusk cannot come at the same time.")
    first = changes[min(changes)] if changes else None
    if file.night and first == "dusk":
        raise InputError("it is night already. Give a dawn before it.", ("clock", "dusk"))
    return {"night": file.night or first == "dawn", "twilights": tuple(sorted(changes))}


def _shelling(
    spec: ShellingSpec, layout: Layout, clock: Clock | None, rules: CrossfireRules
) -> RandomShelling:
    with about("weapon"):
        weapon = artillery_named(spec.weapon, rules)
    with about("features"):
        features = _targets(spec, layout, rules)
    if spec.each == "clock":
        with about("each"):
            required_clock(clock, "these shells")
    start, end = _period(spec, clock)
    return RandomShelling(
        weapon=weapon,
        features=features,
        each=spec.each,
        on=spec.on or 0,
        salvos=spec.salvos,
        hits=spec.hits,
        start=start,
        end=end,
    )


def _period(spec: ShellingSpec, clock: Clock | None) -> tuple[int, int | None]:
    """The game's own start and end may be given, and are as good as none."""
    found = {}
    for key, time in (("start", spec.start), ("end", spec.end)):
        whole = clock and clock.time(clock.limit if key == "end" else 0)
        if time and str(time) != whole:
            with about(key):
                if spec.each == "start":
                    raise InputError("these shells fall as the game starts. Take this out.")
                found[key] = minutes_to(time, clock, "times")
    start, end = found.get("start", 0), found.get("end")
    if end is not None and end <= start:
        raise InputError("the shelling must end later than it starts.", ("end",))
    return start, end


def _targets(spec: ShellingSpec, layout: Layout, rules: CrossfireRules) -> tuple[int, ...]:
    kinds = rules.terrain
    features = areas_named(layout, spec.features, kinds) or [
        each
        for each in layout.features
        if kinds[each.kind].cover and kinds[each.kind].can_be_occupied()
    ]
    if not 0 < len(features) <= MOST_LOTS:
        raise InputError(f"a die can choose among 1 to {MOST_LOTS} features. Name those to shell.")
    return tuple(feature.number for feature in features)
