"""Looks over a scenario that reads correctly, for what would make it a poor game."""

from collections.abc import Iterator

from msgspec import Struct, field

from enfilade.crossfire.rules import CrossfireRules
from enfilade.inputs.words import either, number_of
from enfilade.scenario.cautions import Caution
from enfilade.scenario.ground import ground_with_secrets
from enfilade.scenario.ground_review import SLIVER, SightLines, review_ground
from enfilade.scenario.model import OTHER, SEATS, Clock, Outline, Scenario, Seat
from enfilade.scenario.naming import names_in, numbers_in_words
from enfilade.scenario.victory.review import review_terms
from enfilade.table.places import BarePlaces
from enfilade.table.polygons import shared_area
from enfilade.table.shapes import Shape, Shapes

LONGEST_NIGHT = 12 * 60
"""Minutes. A game that passes midnight and lasts longer probably has its times mixed up."""


class Review(Struct, frozen=True):
    covered: float
    """The share of the table that is under terrain which gives cover or blocks sight."""
    cautions: tuple[Caution, ...]
    sight_lines: tuple[SightLines, SightLines] = field(name="crossings")

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(map(str, self.cautions))


def review(scenario: Scenario, rules: CrossfireRules) -> Review:
    places = ground_with_secrets(scenario, rules)
    ground = review_ground(places.table)
    found = [
        Caution(each.words, ("terrain",), features=tuple(f.number for f in each.features))
        for each in ground.cautions
    ]
    for seat in SEATS:
        found += (*_set_up(scenario, seat, places), *_out_of_reach(scenario, seat, places))
    return Review(ground.covered, (*found, *quick_review(scenario, rules)), ground.sight_lines)


def quick_review(scenario: Scenario, rules: CrossfireRules) -> list[Caution]:
    """The part of a review that needs no places or sight lines, and so is quick."""
    found = [*_at_odds(scenario), *_shut_out(scenario, rules), *review_terms(scenario, rules)]
    if scenario.clock is None:
        words = "There is no clock, so two cautious sides could play for ever."
        found.append(Caution(words, ("clock",), "Add a [clock]."))
    elif scenario.clock.overnight and scenario.clock.limit > LONGEST_NIGHT:
        found.append(Caution(overnight_warning(scenario.clock), ("clock", "end")))
    return found


def overnight_warning(clock: Clock) -> str:
    return (
        f"The clock ends at {clock.time(clock.limit)}, before its start at {clock.time(0)}, so the "
        f"game runs for {number_of(round(clock.limit / 60, 1), 'hour')} into the next day. "
        "Are the two the wrong way round?"
    )


def _set_up(scenario: Scenario, seat: Seat, places: BarePlaces) -> Iterator[Caution]:
    table, starting = places.table, scenario.side(seat).starting
    for zones in dict.fromkeys(platoon.zones for platoon in starting):
        platoons = [platoon for platoon in starting if platoon.zones == zones]
        names = either((platoon.name for platoon in platoons), "and")
        stands = sum(len(platoon.roster) for platoon in platoons)
        spots = [places.spots[place] for place in _within(zones, places)]
        key = (seat, "zone" if zones == scenario.side(seat).home else "platoons")
        if len(spots) < stands:
            yield Caution(
                f"The {seat}'s zone for {names} has room for about {len(spots)} of its "
                f"{stands} stands. Widen it.",
                key,
            )
        sheltered = any(table.kind(each).cover for spot in spots for each in spot.touching)
        if any(platoon.hidden for platoon in platoons) and not sheltered:
            yield Caution(f"The {seat}'s zone for {names} has no cover to hide in.", key)


def _shut_out(scenario: Scenario, rules: CrossfireRules) -> Iterator[Caution]:
    """Vehicles whose zone is nothing but features that they cannot enter."""
    kinds = {each.points: rules.terrain[each.kind] for each in scenario.layout.features}
    barred = {outline for outline, kind in kinds.items() if kind.bars(vehicle=True)}
    for seat in SEATS:
        for platoon in scenario.side(seat).platoons:
            has_vehicles = any(each.catalogue == "vehicles" for each in platoon.roster)
            if has_vehicles and barred.issuperset(platoon.zones):
                words = f"No vehicle can enter the {seat}'s zone for {platoon.name}. Widen it."
                yield Caution(words, (seat, "platoons"))


def zones_too_close(scenario: Scenario) -> Iterator[Caution]:
    ours, theirs = (scenario.side(seat).starting_zones for seat in SEATS)
    width, shapes = scenario.layout.stand_width, Shapes(theirs)
    if theirs and any(shapes.gap_to(zone, up_to=width) < width / 2 for zone in ours):
        meet = "overlap" if shared_area(ours, theirs) > SLIVER else "touch"
        words = f"The two sides' set-up zones {meet}, so enemies can start side by side."
        yield Caution(words, ("attacker", "zone"))


def _at_odds(scenario: Scenario) -> Iterator[Caution]:
    """Where one side's set-up sits badly with the other's."""
    if (edge := scenario.attacker.edge) == scenario.defender.edge:
        words = f"Both sides have the {edge} edge, so they start facing the same way."
        yield Caution(words, ("defender", "edge"))
    yield from zones_too_close(scenario)
    for seat in SEATS:
        zones, mines = scenario.side(seat).starting_zones, scenario.side(OTHER[seat]).minefields
        if shared_area(zones, mines) > SLIVER:
            words = f"An enemy minefield lies in the {seat}'s set-up zone. Stands may start on it."
            yield Caution(words, (OTHER[seat], "minefields"))


def _out_of_reach(scenario: Scenario, seat: Seat, places: BarePlaces) -> Iterator[Caution]:
    names = names_in(scenario.layout)
    wanted = {n for side, each in scenario.victory.holdings if side == seat for n in each.features}
    if cut_off := places.cut_off(_within(scenario.side(seat).zones, places), sorted(wanted)):
        words = f"The {seat} has no way to reach {numbers_in_words(cut_off, names)}."
        yield Caution(words, ("terrain",), features=tuple(cut_off))


def _within(zones: tuple[Outline, ...], places: BarePlaces) -> list[int]:
    shapes = [Shape(zone) for zone in zones]
    inside = (spot for spot in places.spots if any(each.contains(spot.point) for each in shapes))
    return [spot.index for spot in inside]
