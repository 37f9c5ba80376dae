"""A platoon, and what any formation of it is worth."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from enfilade.bots.search.knowing.fields_of_fire import chance_by_cover
from enfilade.bots.search.knowing.survey import Survey
from enfilade.bots.tactics.place_sets import taken_by
from enfilade.bots.tactics.volleys import groupings
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Stand
from enfilade.table.spots import Spot

IN_REACH_WORTH = 0.03  # For each stand that its commander can help to rally.
GROUP_TRAVEL_SHARE = 0.55  # Of a lone stand's cost, since a firer who misses another is NO FIRE.
_FOLLOWER_TRAVEL_SHARE = 0.3  # The same, once the dearest path of them all has counted in full.
_TOGETHER_WIDTHS = 4
_SUPPRESSED_FIRE_SHARE = 0.7  # It will probably rally.


class Formation(Struct, frozen=True):
    """Where some stands might be, by their ids, and what that is worth."""

    spots: dict[int, Spot]
    target: Stand | None
    fire_worth: float
    """Of their volley at the target, if it is the side's best."""
    other_worth: float
    """Of all else, less the cost of travel."""
    travel: float = 0
    post: int | None = None
    chargers: tuple[int, ...] = ()
    """Those who are to charge the target from there."""


class PlatoonPlanner:
    """Those of a platoon's stands that have no other duty."""

    def __init__(self, survey: Survey, stands: list[Stand], assigned: Mapping[int, Spot]) -> None:
        """`assigned` is where the stands that have other duties will be."""
        self.survey, self.battle, self.stands = survey, survey.view.battle, stands
        self.firers = [stand for stand in stands if not stand.profile.staff]
        self.commander = next((stand for stand in stands if stand.profile.staff), None)
        own, platoon_id = survey.view.own.values(), stands[0].profile.platoon_id
        self.others = [replace(s, spot=assigned.get(s.id, s.spot)) for s in own if s not in stands]
        """The rest of the side."""
        rest = [stand for stand in self.others if stand.profile.platoon_id == platoon_id]
        self.detached = [stand for stand in rest if stand.profile.shoots and stand.profile.infantry]
        """Its own garrisons, which can still join its crossfire."""
        self.taken = taken_by([*own, *self.others])
        self._view_without_smoke = replace(survey.view, smoke=())

    @cached_property
    def as_it_stands(self) -> Formation:
        spots = {stand.id: stand.spot for stand in self.stands}
        targets = [self.survey.fields.target(s.spot.near) for s in (*self.firers, *self.detached)]
        formations = [self.weigh(spots, target) for target in dict.fromkeys(targets or [None])]
        return max(formations, key=lambda formation: formation.fire_worth)

    def weigh(self, spots: dict[int, Spot], target: Stand | None) -> Formation:
        survey = self.survey
        placed = [replace(stand, spot=spots[stand.id]) for stand in self.stands]
        firers = [stand for stand in placed if not stand.profile.staff]
        commander = next((stand for stand in placed if stand.profile.staff), None)
        at, travel = [stand.spot.near for stand in firers or placed], self.travel(spots)
        threats = survey.fields.threat[at]
        worth = -travel - (threats.max() + threats.mean()) / 2 - survey.remoteness[at].mean()
        together = max(sum([self.is_close(a.spot, b.spot) for b in placed]) for a in placed)
        worth += survey.doctrine.together * together
        worth += sum([survey.fields.watch_worth(s.profile)[s.spot.near] for s in firers])
        firers += self.detached
        if commander:
            worth += IN_REACH_WORTH * self.in_reach(commander.spot, [s.spot for s in firers])
        fire = self._fire_worth(firers, commander, target) if target else 0
        return Formation(spots, target, fire, float(worth), travel)

    def travel(self, spots: dict[int, Spot]) -> float:
        moving = [stand for stand in self.stands if spots[stand.id] is not stand.spot]
        costs = [float(self.survey.travel(stand)[spots[stand.id].index]) for stand in moving]
        first, *others = sorted(costs, reverse=True) or [0.0]
        return first + _FOLLOWER_TRAVEL_SHARE * sum(others)

    def is_close(self, one: Spot, other: Spot) -> bool:
        return abs(one.z - other.z) <= _TOGETHER_WIDTHS * self.battle.width

    def in_reach(self, commander: Spot, men: Iterable[Spot]) -> int:
        return sum([abs(man.z - commander.z) <= self.battle.command_reach for man in men])

    def blocks(self, friend: Spot, firer: Spot, target: Spot) -> bool:
        """Whether a friend would be in a firer's line of fire."""
        line = target.z - firer.z
        offset = (friend.z - firer.z) * abs(line) / (line or 1)
        if not (0 < offset.real < abs(line) and abs(offset.imag) < self.battle.width / 2):
            return False
        return self.battle.rules.targets.friends_block and not firer.indoors_with(friend)

    def _fire_worth(self, firers: list[Stand], commander: Stand | None, target: Stand) -> float:
        survey, battle, there = self.survey, self.battle, target.spot
        seen, friends = survey.terrain.seen_from(there), upright([*firers, *self.others])
        firers = [stand for stand in firers if seen[stand.spot.near]]
        firers = [s for s in firers if not any(self.blocks(f, s.spot, there) for f in friends)]
        if not firers:
            return 0
        directing = commander if commander and seen[commander.spot.near] else None
        firegroup, crossfire = groupings(self._view_without_smoke, firers, directing)
        volley, failure = crossfire or firegroup, 1.0
        for stand in volley:
            cover = battle.places.cover[stand.spot.near][there.near]
            chance = float(battle.cached(chance_by_cover, stand.profile)[cover])
            failure *= 1 - chance * (_SUPPRESSED_FIRE_SHARE if stand.status is SUPPRESSED else 1)
        supply = survey.fields.target_supply[[stand.spot.near for stand in volley]]
        return survey.doctrine.volley_worth(1 - failure) * float(supply.mean())


def upright(stands: Iterable[Stand]) -> list[Spot]:
    """The spots of those who would block a friend's fire."""
    return [stand.spot for stand in stands if not (stand.profile.staff or stand.hugging)]
