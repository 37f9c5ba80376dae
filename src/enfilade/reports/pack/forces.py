"""A side's forces, ready for a brief's template."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, combinations_with_replacement

from msgspec import Struct

from enfilade.crossfire.movement import is_reckless
from enfilade.crossfire.rules import CrossfireRules
from enfilade.inputs.words import either, number_of, sentence, signed
from enfilade.scenario import Scenario
from enfilade.scenario.costs import bill_of
from enfilade.scenario.events_wording import missions_in_words, start_in_words, works_in_words
from enfilade.scenario.model import SECTION, Outline, Platoon, RosterEntry, Seat, Side
from enfilade.scenario.victory.kinds import counts
from enfilade.scenario.zones import coordinates, zones_in_words
from enfilade.table.polygons import centroid


class StandLine(Struct, frozen=True):
    name: str
    details: str
    missions: int
    counts: bool
    """Whether its loss counts towards victory."""


class Group(Struct, frozen=True):
    name: str
    start: str
    hidden: bool
    stands: list[StandLine]

    @property
    def height(self) -> int:
        """Roughly, in printed lines."""
        return 2 + 2 * bool(self.start) + sum(1 + 2 * bool(each.missions) for each in self.stands)


class ForceList(Struct, frozen=True):
    seat: Seat
    side: Side
    traits: str
    start: str
    """Where most of its groups start. Only the others say so themselves."""
    groups: list[Group]
    obstacles: list[str]

    @property
    def columns(self) -> list[list[Group]]:
        """Three of about one height. Safari would print CSS columns as one."""
        above = [0, *accumulate(group.height for group in self.groups)]

        def heights(cuts: tuple[int, int]) -> list[int]:
            last, first = cuts
            return sorted((above[first], above[last] - above[first], above[-1] - above[last]))[::-1]

        ways = combinations_with_replacement(range(len(self.groups), 0, -1), 2)
        last, first = min(ways, key=heights)
        return [self.groups[:first], self.groups[first:last], self.groups[last:]]


def force(scenario: Scenario, seat: Seat, rules: CrossfireRules) -> ForceList:
    side = scenario.side(seat)
    starts = [f"{start_in_words(platoon, scenario)}." for platoon in side.platoons]
    usual, sharing = Counter(starts).most_common(1)[0]
    usual = usual if sharing > 1 else ""
    groups = [
        Group(
            platoon.name,
            "" if start == usual else sentence(start),
            platoon.hidden,
            [_stand(entry, platoon, rules) for entry in platoon.roster],
        )
        for platoon, start in zip(side.platoons, starts, strict=True)
    ]
    if usual:
        usual = (
            f"Each group {usual}"
            if sharing == len(starts)
            else f"Unless it says otherwise, a group {usual}"
        )
    traits = _traits(side, seat, rules)
    return ForceList(seat, side, traits, usual, groups, list(_obstacles(side, scenario)))


def _traits(side: Side, seat: Seat, rules: CrossfireRules) -> str:
    traits = {
        f"{side.nation} {seat}": True,
        f"{side.command} command": True,
        "reckless": is_reckless(rules.movement, seat, side.reckless),
        "crews may charge": side.crews_charge,
        f"a further {signed(side.surprise)} for an enemy whom it surprises": side.surprise,
        f"from the {side.edge}": True,
        str(bill := bill_of(side, rules)): bill.points,
    }
    return ", ".join(trait for trait, holds in traits.items() if holds)


def _stand(entry: RosterEntry, platoon: Platoon, rules: CrossfireRules) -> StandLine:
    kind = rules.stands[entry.kind] if entry.catalogue == "stands" else None
    name = entry.name.removeprefix(f"{platoon.name} ")
    ratings = f"rally {signed(entry.rally)}, combat {signed(entry.close_combat)}"
    details = (
        not name.startswith(entry.kind) and entry.kind,
        entry.quality != "regular" and entry.quality,
        kind and kind.commands and ratings,
        entry.carries,
        entry.artillery,
        entry.smoke_missions is not None
        and missions_in_words(entry.missions, entry.smoke_missions),
        entry.at and f"starts at {coordinates(entry.at)}",
        entry.facing is not None and f"facing {entry.facing:g}°",
    )
    words = ", ".join(each for each in details if isinstance(each, str))
    return StandLine(name, words, entry.missions, counts(entry, rules))


def _obstacles(side: Side, scenario: Scenario) -> Iterator[str]:
    layout = scenario.layout
    length, depth = (widths * layout.stand_width for widths in SECTION)
    kinds = (
        ("mines", side.minefields, side.spare_minefields),
        ("wire", side.wire, side.spare_wire),
    )
    for name, fixed, spare in kinds:
        if fixed:
            yield f"{number_of(len(fixed), 'section')} of {name} on the map, at {_middles(fixed)}."
        if spare:
            where = zones_in_words(side.obstacle_zones, layout)
            size = f"{length:g} by {depth:g} inches"
            yield f"{number_of(spare, 'section')} of {name}, {size}, to place {where}."
    if works := works_in_words(side):
        yield (
            f"{works}. One blocks no sight, and stays secret for as long as that stand is hidden."
        )


def _middles(sections: tuple[Outline, ...]) -> str:
    return either((coordinates(centroid(section)) for section in sections), "and")
