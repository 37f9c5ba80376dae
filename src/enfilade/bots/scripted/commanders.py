"""Where a platoon commander goes. He sets off only if the whole way is safe, so never wanders."""

from msgspec.structs import replace

from enfilade.bots.scripted.parties import Party
from enfilade.bots.scripted.picture import Picture
from enfilade.bots.scripted.steps import Stepper
from enfilade.bots.scripted.walks import Dash, PlannedStep, Walk
from enfilade.game import Battle, Stand
from enfilade.game.rules.moves import gives_orders, why_cannot_move
from enfilade.table.places import members

_MOST_STEPS, _BOUNDS_TRIED = 3, 2
_BESIDE_WIDTHS, _NEAR_WIDTHS = 3.5, 8


class Commanders:
    def __init__(self, picture: Picture, stepper: Stepper) -> None:
        self._picture, self._stepper, self._battle = picture, stepper, picture.battle
        self._post_of, self._sight = picture.on_foot.posts.of, picture.battle.places.sight
        self._must_see = picture.battle.must_see_leader[picture.view.seat]

    def ordering(self, party: Party, walk: Walk, lagging: bool) -> list[PlannedStep]:
        """A safe walk, if it is allowed, after any by which the commander comes to order it."""
        leader, first = party.leader, walk.steps[0]
        allowed = self.allows(party, first)
        wanted = (lagging or not allowed) and not first.stand.profile.staff
        if leader and wanted and (way := self._bring_on(party, leader, first)):
            return way + walk.steps
        return walk.steps if allowed else []

    def allows(self, party: Party, step: PlannedStep) -> bool:
        """Whether command and control lets a stand make a step."""
        leader = party.leader
        if not (leader and self._must_see.at_start) or step.stand.profile.leader_to_see is None:
            return True
        places = self._battle.places
        if not (gives_orders(self._battle, leader) and places.sees(step.stand.spot, leader.spot)):
            return False
        return not self._must_see.at_end or places.sees(places.spots[step.end], leader.spot)

    def _bring_on(self, party: Party, leader: Stand, step: PlannedStep) -> list[PlannedStep]:
        """His way to where he can order a step: beside the stand, or failing that in its sight."""
        here = step.stand.spot.near
        wanted = ~(1 << step.end) & (self._sight[step.end] if self._must_see.at_end else -1)
        for widths in (_BESIDE_WIDTHS, _NEAR_WIDTHS):
            near = wanted & self._battle.cached(_in_sight_within, here, widths)
            if near >> leader.spot.near & 1:
                break
            if (walk := self._walk(party, leader, here, near)) and self._stepper.is_safe(walk):
                return walk.steps
        return []

    def rejoin(self, party: Party, leader: Stand, men: list[Stand]) -> list[PlannedStep]:
        """His way to where most of his men are. He risks fire only if they need him."""
        posts = [self._post_of[stand.spot.near] for stand in men]
        post = max(posts, key=posts.count)
        if self._post_of[here := leader.spot.near] == post:
            return []
        there = men[posts.index(post)].spot.near
        beside = self._battle.cached(_in_sight_within, there, _BESIDE_WIDTHS)
        if beside >> here & 1:
            return []
        if leader.id not in party.walks:
            wanted = beside | self._picture.on_foot.posts.masks[there]
            party.walks[leader.id] = self._walk(party, leader, there, wanted)
        if not (walk := party.walks[leader.id]):
            return []
        if self._stepper.is_safe(walk):
            return walk.steps
        needed = any(not stand.status for stand in men) if self._must_see.at_start else len(men) > 1
        if party.dashes is not None and needed and not self._sight[there] >> here & 1:
            party.dashes.append(Dash([leader], walk, 1, self._picture.nearness(here)))
        return []

    def _walk(self, party: Party, leader: Stand, place: int, wanted: int) -> Walk | None:
        """To one of the `wanted` places round another, or as far as the first unsafe step."""
        stepper, spots, way = self._stepper, self._battle.places.spots, list[PlannedStep]()
        field, closed = (
            self._picture.on_foot.towards((self._post_of[place],)),
            stepper.closed_to(leader),
        )
        for _ in range(0 if why_cannot_move(self._picture.view, leader) else _MOST_STEPS):
            free, last = stepper.reach(leader) & ~closed, None
            if good := free & wanted:
                last = stepper.to_first(
                    party, leader, self._battle.cached(_by_nearness, place), good
                )
            if last and stepper.is_safe(last):
                return Walk([*way, last])
            for _, to in field.onward(self._post_of[leader.spot.near])[:_BOUNDS_TRIED]:
                if (step := stepper.into(party, leader, to, free)) and stepper.is_safe(step):
                    way.append(step)
                    leader = replace(leader, spot=spots[step.end])
                    break
                last = last or step
            else:
                return Walk([*way, last]) if last else None
        return None


def _in_sight_within(battle: Battle, place: int, widths: float) -> int:
    spots, reach = battle.places.spots, widths * battle.width
    seen = members(battle.places.sight[place])
    return sum([1 << at for at in seen if abs(spots[at].z - spots[place].z) <= reach])


def _by_nearness(battle: Battle, place: int) -> list[int]:
    """The places round one: those in cover first, and then the nearest."""
    spots = battle.places.spots
    inches = {
        at: abs(spots[at].z - spots[place].z)
        for at in members(battle.cached(_in_sight_within, place, _NEAR_WIDTHS))
    }
    return sorted(inches, key=lambda at: (not battle.gives_cover(spots[at]), round(inches[at], 3)))
