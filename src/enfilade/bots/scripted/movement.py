"""How one party moves. Every stand goes downhill on a distance field, the rearmost first.

So a platoon closes up before it goes on, and threads through houses that cannot hold it all.
"""

from math import inf

from msgspec.structs import replace

from enfilade.bots.scripted.commanders import Commanders
from enfilade.bots.scripted.headings import Heading
from enfilade.bots.scripted.parties import Dash, Party
from enfilade.bots.scripted.picture import Picture
from enfilade.bots.scripted.steps import PlannedStep, Stepper
from enfilade.bots.tactics.common_actions import is_cleared_first, recon_by
from enfilade.bots.tactics.paths import DistanceField
from enfilade.game import Stand
from enfilade.game.rules.moves import why_cannot_move

_RESERVE_DISTANCE = 6.0  # From its goal, where a reserve of a side that can wait stops.
_ALONGSIDE_WIDTHS = 6  # A stand that finds no room with its platoon halts no further off.
_BOUNDS_TRIED, _MOST_DETOUR, _INITIATIVES_IN_A_QUEUE = 4, 4, 4
_STEPS_WEIGHED = 2  # Of the bounds that have room.
_CROWD_DETOUR = 1  # For each stand of another party at the end of a bound.
_HASTE_TO_PROBE = 0.5  # From here it finds the enemy by moving, and not by fire.
# These multiply the safety of a bound.
_STRAGGLERS_DOUBT = 0.55  # It leaves squads behind.
_SUSPECT_DOUBT, _SUSPECT_STRUCTURE_DOUBT = 0.6, 0.4  # It ends where an enemy may be hiding.
_DETOUR_DOUBT = 0.93  # For each move that it adds to the way.


class PartyPlanner:
    """It gives safe steps, or else leaves the party with its `dashes`."""

    def __init__(self, picture: Picture, stepper: Stepper) -> None:
        self._picture, self._stepper, self._battle = picture, stepper, picture.battle
        self._posts, self._spots = picture.on_foot.posts, picture.battle.places.spots
        self._must_see = picture.battle.must_see_leader[picture.view.seat]
        self._commanders = Commanders(picture, stepper)

    def next_steps(self, party: Party) -> list[PlannedStep]:
        party.dashes, party.barring, party.suspect, party.held_up = [], set(), None, False
        picture, leader = self._picture, party.leader
        men = party.stands[:-1] if leader else party.stands
        going = [stand for stand in men if stand.profile.id not in picture.garrisons]
        if not picture.haste:
            going = [stand for stand in going if not self._can_stay(stand)]
        fit = [stand for stand in going if self._is_fit(stand)]
        resting = picture.view.initiative < party.rests_until
        found = self._heading(party, going[0]) if fit and not resting else None
        if found and (steps := self._advance(party, going, fit, *found)):
            return steps
        if leader and men and not leader.hidden:
            led = [stand for stand in going if not stand.profile.staff]
            return self._commanders.rejoin(party, leader, led or men)
        return []

    def _heading(self, party: Party, lead: Stand) -> tuple[Heading, float] | None:
        """Where a party is going, and the distance from the goal that it keeps behind.

        Squads lead. The rest seek a target, or failing that they follow.
        """
        picture, profile, headings = self._picture, lead.profile, self._picture.headings
        if way_out := picture.mission.ways_out.get(profile.id):
            return headings.towards(lead, way_out, exactly=True), -inf
        if profile.squad or lead.passengers:
            return headings.towards(lead, picture.goal), -inf
        useful = profile.armed or lead.missions or profile.kind.commands
        if not useful or picture.enemy.open_to(lead) & self._battle.places.sight[lead.spot.near]:
            return None
        party.held_up = bool(picture.haste)
        squads = [
            each for each in picture.view.own.values() if each.profile.squad and picture.haste
        ]
        seeks = picture.haste or profile.vehicle
        if seeks and (heading := headings.to_a_target(lead, picture.goal, squads)):
            return heading, -inf
        front = min([picture.distance_of(each.spot.near) for each in squads], default=-inf)
        return headings.towards(lead, picture.goal), front

    def _advance(
        self, party: Party, men: list[Stand], fit: list[Stand], heading: Heading, front: float
    ) -> list[PlannedStep]:
        distance, post_of, leader = heading[0].distance, self._posts.of, party.leader
        by_post: dict[int, list[Stand]] = {}
        for stand in fit:
            by_post.setdefault(post_of[stand.spot.near], []).append(stand)
        # How far back are those who cannot come on: the disordered, and any who have only a dash.
        halted = [each for each in men if each.status and each.profile.squad]
        halted += [leader] if leader and leader.status else []
        rear = max([distance[post_of[each.spot.near]] for each in halted], default=-inf)
        for post in sorted(by_post, key=distance.__getitem__, reverse=True):
            if self._halts_for_recon(party, by_post[post]):
                break
            if not (step := self._bound(party, by_post[post], post, heading, front)):
                party.held_up = party.held_up or distance[post] > 0
                continue
            waits = rear >= distance[post] and not self._picture.goal_places >> step.end & 1
            doubt = step.onward * self._suspicion(step) * (_STRAGGLERS_DOUBT if waits else 1)
            if step.safety * doubt == 1:
                lags = leader and distance[post_of[leader.spot.near]] > distance[post]
                if steps := self._commanders.ordering(party, step, bool(lags)):
                    return steps
            elif self._note_dash(party, by_post[post], step, doubt) and step.stand.profile.squad:
                rear = max(rear, distance[post])
        return []

    def _note_dash(self, party: Party, fit: list[Stand], step: PlannedStep, doubt: float) -> bool:
        """All at a post go together, with any commander there, but one probes suspect ground."""
        post_of, leader, going = self._posts.of, party.leader, [step.stand]
        there = (
            leader and not leader.status and post_of[leader.spot.near] == post_of[fit[0].spot.near]
        )
        if not (there or self._commanders.allows(party, step)):
            return False
        if self._suspicion(step) == 1:
            going += [stand for stand in fit if stand is not step.stand]
            going += [leader] if leader and there else []
        party.dashes = [*(party.dashes or ()), Dash(self._picture, going, step.end, doubt)]
        return True

    def _bound(
        self, party: Party, fit: list[Stand], post: int, heading: Heading, front: float
    ) -> PlannedStep | None:
        """The step of the first of these stands at a post that has one."""
        (field, goal), stepper = heading, self._stepper
        if not field.distance[post]:
            short = (stand for stand in fit if not goal >> stand.spot.near & 1)
            steps = (stepper.into(party, s, post, stepper.open_to(s) & goal) for s in short)
            return next(filter(None, steps), None)
        onward = self._onward(party, post, field, front)
        for stand in fit if onward else ():
            free, best, most = stepper.open_to(stand), None, 0.0
            roomy = [each for each in onward if free & self._posts.masks[each[1]]]
            for detour, to in roomy[:_STEPS_WEIGHED]:
                if step := stepper.into(party, stand, to, free):
                    step = self._all_the_way(party, step, field)
                    if step.safety * step.onward == 1:
                        return step
                    if (merit := step.safety * step.onward * _DETOUR_DOUBT**detour) > most:
                        best, most = step, merit
            if best:
                cleared = is_cleared_first(self._picture.view, stand, self._spots[best.end])
                return None if cleared else best
        return self._to_the_doorway(party, fit, post, field) if onward else None

    def _onward(
        self, party: Party, post: int, field: DistanceField, front: float
    ) -> list[tuple[float, int]]:
        """Parties keep out of each other's way. Once one of a party has gone on from a post, the
        rest go with it or alongside. One that has waited long takes any way that leads nearer.
        """
        onward, taken = field.onward(post), party.bounds.get(post, post)
        if self._picture.view.initiative - party.last_moved < _INITIATIVES_IN_A_QUEUE:
            others, masks = self._stepper.taken() & ~party.places, self._posts.masks
            onward = [
                (d + _CROWD_DETOUR * (masks[to] & others).bit_count(), to) for d, to in onward
            ]
            onward = [each for each in sorted(onward)[:_BOUNDS_TRIED] if each[0] < _MOST_DETOUR]
            if field.distance[taken] < field.distance[post]:
                beside = [each for each in onward if self._runs_beside(field, each[1], taken)]
                onward = [(0, taken), *beside]
        if front > -inf:
            onward = [each for each in onward if self._picture.distance_of(each[1]) >= front]
        return onward

    def _runs_beside(self, field: DistanceField, post: int, other: int) -> bool:
        """Whether two posts are close together, and so are the next on their ways."""
        spots, reach = self._spots, _ALONGSIDE_WIDTHS * self._battle.width
        return (
            0 < abs(spots[post].z - spots[other].z) < reach
            and abs(spots[field.after(post)].z - spots[field.after(other)].z) < reach
        )

    def _all_the_way(self, party: Party, step: PlannedStep, field: DistanceField) -> PlannedStep:
        """A halt in the open, in the enemy's sight, is only as safe as the bound after it."""
        picture, spot = self._picture, self._spots[step.end]
        if not picture.enemy.seen >> step.end & 1 or step.stand.profile.vehicle:
            return step
        post = self._posts.of[step.end]
        if self._battle.gives_cover(spot) or field.after(post) == post:
            return step
        _, end = field.bounds.lines[field.bounds.leaving[post][field.after(post)]]
        there = replace(step.stand, spot=spot)
        after = self._stepper.safest(party, there, [end])
        return replace(step, onward=after.safety if after else 1)

    def _to_the_doorway(
        self, party: Party, fit: list[Stand], post: int, field: DistanceField
    ) -> PlannedStep | None:
        """The way on may be open from only one part of a post."""
        to, stand = field.after(post), fit[0]
        if to == post:
            return None
        start, _ = field.bounds.lines[field.bounds.leaving[post][to]]
        places = self._battle.places
        reach = (places.vehicle_moves if stand.profile.vehicle else places.moves)[stand.spot.near]
        if reach & self._posts.masks[to] and stand.spot.index >= 0:
            return None
        return self._stepper.into(party, stand, post, self._stepper.open_to(stand) & 1 << start)

    def _is_fit(self, stand: Stand) -> bool:
        view, profile = self._picture.view, stand.profile
        if stand.status or why_cannot_move(view, stand):
            return False
        if profile.gun and self._battle.rules.armour.guns_need_towing:
            return False
        return not (self._must_see.at_start and profile.leader_to_see in view.waiting)

    def _halts_for_recon(self, party: Party, stands: list[Stand]) -> bool:
        """With time in hand, a platoon that comes in sight of suspect ground fires on it once."""
        picture = self._picture
        if (
            len(stands) < 2
            or party.stands[0].spot.near == party.reconnoitred
            or not 0 < picture.haste < _HASTE_TO_PROBE
        ):
            return False
        party.suspect = picture.suspect_seen_from(stands[0].spot.near)
        if party.suspect and any(recon_by(picture.view, stands, party.suspect)):
            return True
        party.suspect = None
        return False

    def _suspicion(self, step: PlannedStep) -> float:
        spot = self._spots[step.end]
        if not (spot.feature and spot.feature.number in self._picture.suspects):
            return 1
        return _SUSPECT_STRUCTURE_DOUBT if spot.structure else _SUSPECT_DOUBT

    def _can_stay(self, stand: Stand) -> bool:
        """Whether a stand of a side that can wait is well enough where it is."""
        picture, profile = self._picture, stand.profile
        if profile.id in picture.mission.ways_out:
            return False
        if stand.hidden:
            return True
        if profile.vehicle and picture.enemy.open_to(stand):
            return False
        if not (profile.vehicle or self._battle.gives_cover(stand.spot)):
            return False
        mission = picture.mission
        settled = (picture.garrisons or not mission.to_deny) and not mission.untaken
        if settled and not profile.platoon.is_reinforcement:
            return True
        return picture.distance_of(stand.spot.near) < _RESERVE_DISTANCE
