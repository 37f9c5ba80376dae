"""Winning the firefight: the posts where a platoon might line up, so that it fires as one."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from enfilade.bots.search.knowing.fields_of_fire import chance_by_cover
from enfilade.bots.search.planning import platoons
from enfilade.bots.search.planning.platoons import GROUP_TRAVEL_SHARE, Formation, PlatoonPlanner
from enfilade.bots.tactics.arrays import Indexes
from enfilade.bots.tactics.posts import Posts, firing_line
from enfilade.game import Battle, Stand
from enfilade.game.advice.groups import nearby
from enfilade.table.spots import Spot

_POSTS_TRIED = 4
# Roughly what each adds to a platoon's fire, while its line is still being formed.
_RIFLE_WORTH, _WEAPON_WORTH, _CROSSFIRE_WORTH = 0.3, 0.7, 0.35
# A firer would rather be abreast of the others, and leave the middle to its commander.
_OUT_OF_LINE_COST, _MIDDLE_COST = 0.02, 0.01


def formations(platoon: PlatoonPlanner, last: int | None) -> Iterator[Formation]:
    """At the likeliest posts, at the `last` that it was making for, and where most of it is."""
    here = [platoon.battle.cached(Posts).of[stand.spot.near] for stand in platoon.firers]
    tried = [*_likeliest(platoon), last, max(here, key=here.count, default=None)]
    for post in dict.fromkeys(tried):
        if post is not None and not platoon.survey.held[post]:
            yield _FiringLine(platoon, post).formed()


def _likeliest(platoon: PlatoonPlanner) -> list[int]:
    """The best few posts, each judged roughly from its middle."""
    survey, battle, fields = platoon.survey, platoon.battle, platoon.survey.fields
    if not platoon.firers:
        return []
    posts, capacities = battle.cached(_posts_in_cover)
    failure, watching = np.ones(len(posts)), np.zeros(len(posts))
    for number, stand in enumerate(platoon.firers):
        chance = battle.cached(chance_by_cover, stand.profile)[fields.target_cover[posts]]
        failure *= 1 - chance * (number < capacities)
        watching += fields.watch_worth(stand.profile)[posts] * (number < capacities)
    worth = survey.doctrine.volley_worth(1 - failure) * fields.target_supply[posts] + watching
    worth -= fields.threat[posts] + survey.remoteness[posts]
    for stand in platoon.stands:
        worth -= GROUP_TRAVEL_SHARE * survey.travel(stand)[posts].clip(max=1)  # Or it stays behind.
    best: list[int] = posts[(-worth.round(6)).argsort(kind="stable")[:_POSTS_TRIED]].tolist()
    return best


def _posts_in_cover(battle: Battle) -> tuple[Indexes, Indexes]:
    """They and the firers that each holds. On a bare table, any post will do."""
    posts, spots = battle.cached(Posts), battle.places.spots
    every = sorted(set(posts.of))
    found = [post for post in every if battle.gives_cover(spots[post])] or every
    capacities = [
        battle.capacities[inside.number] if inside else posts.masks[post].bit_count() - 1
        for post, inside in ((post, spots[post].structure) for post in found)
    ]
    return np.array(found, np.intp), np.array(capacities, np.intp)


class _FiringLine:
    """A platoon taking its places at a post, one stand at a time. Any may stay where it is."""

    def __init__(self, platoon: PlatoonPlanner, post: int) -> None:
        self._platoon, self._battle, self._survey = platoon, platoon.battle, platoon.survey
        battle, spots, fields = platoon.battle, platoon.battle.places.spots, platoon.survey.fields
        self._middle, self._target = spots[post], (target := fields.target(post))
        self._supply = float(fields.target_supply[post])
        places = battle.cached(Posts).with_neighbours(post)
        self._free = [spots[place] for place in places if not platoon.taken >> place & 1]
        self._abreast = battle.cached(firing_line, post, target.spot.near) if target else []
        self._firing: list[Spot] = []
        self._idle = platoons.upright(platoon.others)

    def formed(self) -> Formation:
        platoon, spots = self._platoon, dict[int, Spot]()

        def order(stand: Stand) -> tuple[bool, bool, bool]:
            """Those who are there and cannot move, then the others there, and weapons first."""
            there = platoon.is_close(stand.spot, self._middle)
            return not (there and stand.status), not there, stand.profile.squad

        for stand in sorted(platoon.firers, key=order):
            spot = max(self._options(stand), key=lambda spot: self._for_firer(stand, spot))
            (self._firing if self._has_a_shot(spot) else self._idle).append(spot)
            self._free = [each for each in self._free if each is not spot]
            spots[stand.id] = spot
        if leader := platoon.commander:
            men = [*spots.values(), *[stand.spot for stand in platoon.detached]]
            near = self._battle.cached(nearby, self._middle.index)
            free = [self._battle.places.spots[at] for at in near if not platoon.taken >> at & 1]
            options = dict.fromkeys([leader.spot, *self._free, *[s for s in free if s not in men]])
            spots[leader.id] = max(options, key=lambda spot: self._for_commander(leader, spot, men))
        return replace(platoon.weigh(spots, self._target), post=self._middle.index)

    def _options(self, stand: Stand) -> list[Spot]:
        if inside := self._middle.structure:
            there = sum([spot.structure is inside for spot in (*self._firing, *self._idle)])
            if there >= self._battle.capacities[inside.number]:
                return [stand.spot]
        return [stand.spot, *[spot for spot in self._free if not self._blocks_a_firer(spot)]]

    def _for_firer(self, stand: Stand, spot: Spot) -> float:
        joins = spot is not stand.spot or self._platoon.is_close(spot, self._middle)
        worth = self._survey.doctrine.together * joins - self._cost(stand, spot)
        worth -= _MIDDLE_COST * (spot is self._middle)
        worth += float(self._survey.fields.watch_worth(stand.profile)[spot.near])
        if (joins or self._battle.places.sees(spot, self._middle)) and self._has_a_shot(spot):
            fire = _WEAPON_WORTH if stand.profile.kind.crew_served else _RIFLE_WORTH
            worth += self._supply * fire
            worth -= _OUT_OF_LINE_COST * (spot.index not in self._abreast)
        return round(worth, 6)

    def _for_commander(self, commander: Stand, spot: Spot, men: list[Spot]) -> float:
        sees, near = self._battle.places.sees, self._platoon.in_reach(spot, men)
        worth = platoons.IN_REACH_WORTH * (near + sum([sees(spot, man) for man in men]))
        worth += self._survey.doctrine.together * (near > 0)
        if len(self._firing) > 1 and self._sees_the_target(spot):
            worth += _CROSSFIRE_WORTH * self._supply * all(sees(spot, at) for at in self._firing)
        return round(worth - self._cost(commander, spot), 6)

    def _cost(self, stand: Stand, spot: Spot) -> float:
        travel = 0 if spot is stand.spot else self._survey.travel(stand)[spot.index]
        threat = self._survey.fields.threat[spot.near] / len(self._platoon.stands)
        return float(GROUP_TRAVEL_SHARE * travel + threat)

    def _sees_the_target(self, spot: Spot) -> bool:
        return bool(self._target and self._survey.terrain.seen_from(self._target.spot)[spot.near])

    def _has_a_shot(self, spot: Spot) -> bool:
        if not (self._target and self._sees_the_target(spot)) or self._blocks_a_firer(spot):
            return False
        blocks, there = self._platoon.blocks, self._target.spot
        return not any(blocks(friend, spot, there) for friend in (*self._firing, *self._idle))

    def _blocks_a_firer(self, spot: Spot) -> bool:
        target, blocks = self._target, self._platoon.blocks
        return target is not None and any(blocks(spot, at, target.spot) for at in self._firing)
