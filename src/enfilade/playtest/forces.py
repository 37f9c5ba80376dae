"""Gives a side more stands, or takes some away."""

from itertools import count
from typing import Any

from msgspec.structs import replace

from enfilade.crossfire.forces import Item, read_force
from enfilade.crossfire.rules import CrossfireRules
from enfilade.inputs.editing import as_list, value_at
from enfilade.inputs.errors import InputError
from enfilade.inputs.names import choose, match, spelling_in
from enfilade.scenario.model import Platoon, RosterEntry, Scenario, Seat, Side
from enfilade.scenario.schema import MOST_STANDS


def add(
    document: dict[str, Any], scenario: Scenario, seat: Seat, platoon: str, stands: str
) -> None:
    """Write stands into the file that `scenario` came from: in a platoon, or as a new group."""
    force = document[spelling_in(document, seat)]
    key = spelling_in(force, "platoons")
    force[key] = entries = as_list(force.get(key))
    names = [each.name for each in scenario.side(seat).platoons]
    if not platoon:
        spare = (f"Extra {number}" for number in count(1))
        entries.append({"name": next(n for n in spare if not match(n, names)), "stands": stands})
        return
    name = choose(platoon, names, "platoon")
    entry = next((each for each in entries if match(str(value_at(each, ("name",))), [name])), None)
    if entry is None:
        entries.append(entry := {"name": name})
    key = spelling_in(entry, "add")
    entry[key] = [*as_list(entry.get(key)), stands]


def without(
    scenario: Scenario, seat: Seat, platoon: str, stands: str, rules: CrossfireRules
) -> Scenario:
    """The scenario less these stands, which are taken from the last platoon that has them."""
    side = scenario.side(seat)
    name = platoon and choose(platoon, (each.name for each in side.platoons), "platoon")
    for wanted in read_force(stands, rules, MOST_STANDS):
        for _ in range(wanted.count):
            side = _less_one(side, name, wanted)
    if all(each.is_reinforcement for each in side.platoons):
        raise InputError(f"that leaves the {seat} with no stands at the start.")
    return replace(scenario, **{seat: side})


def squads_of(platoon: Platoon, rules: CrossfireRules) -> list[RosterEntry]:
    stands = (entry for entry in platoon.roster if entry.catalogue == "stands")
    return [entry for entry in stands if rules.stands[entry.kind].is_squad()]


def with_squads(scenario: Scenario, seat: Seat, rules: CrossfireRules, total: int) -> Scenario:
    """The scenario with so many squads on one side, and its platoons as equal as they can be."""
    side = scenario.side(seat)
    platoons = list(side.platoons)
    sizes = {n: size for n, each in enumerate(platoons) if (size := len(squads_of(each, rules)))}
    taken = {entry.name for entry in side.roster}
    names = (name for number in count(1) if (name := f"Extra squad {number}") not in taken)
    while more := total - sum(sizes.values()):
        at = (
            min(sizes, key=sizes.__getitem__)
            if more > 0
            else max(reversed(sizes), key=sizes.__getitem__)
        )
        roster = platoons[at].roster
        plainest = min(
            reversed(squads_of(platoons[at], rules)), key=lambda each: bool(each.carries)
        )
        if more > 0:
            roster += (replace(plainest, name=next(names), carries=None, at=None, facing=None),)
        else:
            roster = tuple(entry for entry in roster if entry is not plainest)
        platoons[at] = replace(platoons[at], roster=roster)
        sizes[at] += 1 if more > 0 else -1
    return replace(scenario, **{seat: replace(side, platoons=tuple(platoons))})


def _less_one(side: Side, platoon: str, wanted: Item) -> Side:
    def rank(entry: RosterEntry) -> int:
        """How well it answers, so that "rifle" spares the one with the PIAT while it can."""
        if (
            (entry.catalogue, entry.kind) != (wanted.catalogue, wanted.kind)
            or wanted.quality not in (None, entry.quality)
            or wanted.close_combat not in (None, entry.close_combat)
        ):
            return 0
        return 2 if (entry.carries or entry.artillery) == wanted.weapon else int(not wanted.weapon)

    entries = [
        entry for each in side.platoons if platoon in ("", each.name) for entry in each.roster
    ]
    gone = max(reversed(entries), key=rank, default=None)
    if gone is None or not rank(gone):
        raise InputError(f"{platoon or 'that side'} has no such {wanted.kind} left to remove.")
    platoons = (
        replace(each, roster=tuple(entry for entry in each.roster if entry is not gone))
        for each in side.platoons
    )
    return replace(side, platoons=tuple(each for each in platoons if each.roster))
