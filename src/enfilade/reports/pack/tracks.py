"""The rows of boxes on which players keep the score and the time."""

from collections.abc import Iterator

from msgspec import Struct

from enfilade.crossfire.clock import when_thrown
from enfilade.crossfire.rules import CrossfireRules
from enfilade.inputs.words import number_of, sentence
from enfilade.scenario import Scenario
from enfilade.scenario.model import Seat, Victory
from enfilade.scenario.model.victory import (
    NO_LIMIT,
    Condition,
    Exiting,
    Holding,
    Killing,
    SecretObjective,
    Sparing,
)
from enfilade.scenario.naming import FeatureNames, names_in, numbers_in_words
from enfilade.scenario.victory.wording import (
    as_one_holding,
    exit_in_words,
    objective_in_words,
    stands_in_words,
)

_MOST_TICKS = 48
_USUAL_TICKS = 12
"""For stands that score however many there are. To match the force would tell its size."""


class Track(Struct, frozen=True):
    """A row of labelled tick boxes."""

    title: str
    labels: tuple[str, ...]


def tracks(scenario: Scenario, rules: CrossfireRules) -> list[Track]:
    names = names_in(scenario.layout)
    found = list(dict.fromkeys(_of_victory(scenario.victory, names)))
    if clock := scenario.clock:
        title = (
            f"The clock starts at {clock.time(0)}. After {when_thrown(rules.clock)}, roll "
            f"a die: {clock.advances_on} or more adds {number_of(clock.minutes, 'minute')}"
        )
        steps = [*range(clock.minutes, clock.limit, clock.minutes), clock.limit]
        found.append(Track(title, tuple(map(clock.time, steps)) * (len(steps) <= _MOST_TICKS)))
    return found


def _of_victory(victory: Victory, names: FeatureNames) -> Iterator[Track]:
    """Secret objectives that are all held alike share one count of initiatives."""
    shared: set[tuple[Seat, Condition]] = set()
    for seat, condition in victory.conditions:
        if isinstance(condition, SecretObjective) and (ground := as_one_holding(condition)):
            shared |= {(seat, part) for part in condition.parts}
            options = tuple(objective_in_words(each, names) for each in ground.objectives)
            yield Track(f"The {seat}'s secret objective", options)
            if ground.initiatives > 1:
                yield _boxes(
                    f"enemy initiatives running that the {seat} has held it", ground.initiatives
                )
        elif (seat, condition) not in shared and (track := _track(seat, condition, victory, names)):
            yield track
    for award in (each for each in victory.awards if each.every):
        worth = number_of(award.points, "point")
        yield _boxes(
            f"times that the {award.side} has scored {worth} for holding", _MOST_TICKS // 2
        )


def _track(seat: Seat, condition: Condition, victory: Victory, names: FeatureNames) -> Track | None:
    """Boxes to tick for whatever a condition counts up to."""
    match condition:
        case Holding(initiatives=boxes) if boxes > 1:
            lasting = {e.features for _, e in victory.holdings if e.initiatives > 1}
            # The terms have just named the ground, so it is named again only to tell two apart.
            what = numbers_in_words(condition.features, names) if len(lasting) > 1 else "the ground"
            title = f"enemy initiatives running that the {seat} has held {what}"
        case Killing(count=boxes, kinds=kinds):
            title = f"{stands_in_words(kinds)} that the {seat} has killed"
        case Sparing(count=boxes, kinds=kinds):
            title = f"{stands_in_words(kinds)} that the {seat} has lost"
        case Exiting(count=boxes, kinds=kinds):
            way = exit_in_words(condition, names)
            title = f"{stands_in_words(kinds)} that the {seat} has moved off {way}"
        case _:
            return None
    return _boxes(title, boxes)


def _boxes(title: str, boxes: int) -> Track:
    boxes = _USUAL_TICKS if boxes == NO_LIMIT else boxes
    return Track(sentence(title), tuple(str(number + 1) for number in range(boxes)))
