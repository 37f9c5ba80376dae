"""How one party moves. Its stands go downhill on a distance field, the rearmost first.

So a platoon closes up before it goes on, and threads through houses that cannot hold it all.
"""

from math import inf

from msgspec.structs import replace

from enfilade.bots.scripted.commanders import Commanders
from enfilade.bots.scripted.courses import ANYWHERE, Course
from enfilade.bots.scripted.parties import Party
from enfilade.bots.scripted.picture import Picture
from enfilade.bots.scripted.scouting import Scout
from enfilade.bots.scripted.steps import Stepper
from enfilade.bots.scripted.walks import Dash, PlannedStep, Walk
from enfilade.bots.tactics.common_actions import recon_by
from enfilade.game import Stand
from enfilade.game.rules.moves import why_cannot_move

_RESERVE_DISTANCE = 6.0  # From its goal, where a reserve of a side that can wait stops.
_STANDS_TRIED = 2  # At each post, for one that has a way on.
_MOST_GAP = 8.0  # By which some of a platoon get ahead of others who are held up.
_HASTE_TO_PROBE = 0.5  # From here it finds the enemy by moving, and not by fire.
# These multiply the safety of a walk.
_STRAGGLERS_DOUBT = 0.55  # It leaves squads behind.
_SUSPECT_DOUBT, _SUSPECT_STRUCTURE_DOUBT = 0.6, 0.4  # It ends where an enemy may be hiding.


class PartyPlanner:
    """It gives safe steps, or else leaves the party with its `dashes`."""

    def __init__(self, picture: Picture, stepper: Stepper) -> None:
        self._picture, self._stepper, self._battle = picture, stepper, picture.battle
        self._posts, self._spots = picture.on_foot.posts, picture.battle.places.spots
        self._must_see = picture.battle.must_see_leader[picture.view.seat]
        self._commanders = Commanders(picture, stepper)

    def next_steps(self, party: Party) -> list[PlannedStep]:
        party.dashes, party.suspect = [], None
        picture, leader = self._picture, party.leader
        going = men = party.stands[:-1] if leader else party.stands
        if picture.garrisons:
            going = [stand for stand in men if stand.profile.id not in picture.garrisons]
        if not picture.haste:
            going = [stand for stand in going if not self._can_stay(stand)]
        fit = [stand for stand in going if not stand.status and self._is_fit(stand)]
        resting = picture.view.initiative < party.rests_until
        course = self._course(party, going[0]) if fit and not resting else None
        if course and (steps := self._advance(party, going, fit, course)):
            return steps
        if leader and men and not (leader.hidden or leader.status):
            led = [stand for stand in going if not stand.profile.staff]
            return self._commanders.rejoin(party, leader, led or men)
        return []

    def _course(self, party: Party, lead: Stand) -> Course | None:
        """Squads lead. The rest seek a target, or failing that they follow."""
        picture, profile, courses = self._picture, lead.profile, self._picture.courses
        if way_out := picture.mission.ways_out.get(profile.id):
            return courses.towards(lead, way_out, exactly=True)
        if profile.squad or lead.passengers:
            return courses.towards(lead, picture.goal)
        useful = profile.armed or lead.missions or profile.kind.commands
        if not useful or picture.enemy.open_to(lead) & self._battle.places.sight[lead.spot.near]:
            return None
        party.awaits = ANYWHERE if picture.haste else 0
        squads = picture.squads() if picture.haste else []
        seeks = picture.haste or profile.vehicle
        if seeks and (course := courses.to_a_target(lead, picture.goal, squads)):
            return course
        front = min(map(picture.distance_of, squads), default=-inf)
        return replace(courses.towards(lead, picture.goal), limit=front)

    def _advance(
        self, party: Party, men: list[Stand], fit: list[Stand], course: Course
    ) -> list[PlannedStep]:
        distance, post_of, leader = course.field.distance, self._posts.of, party.leader
        by_post: dict[int, list[Stand]] = {}
        for stand in fit:
            by_post.setdefault(post_of[stand.spot.near], []).append(stand)
        squads = [post_of[stand.spot.near] for stand in men if stand.profile.squad]
        squads.sort(key=distance.__getitem__)
        # How far back are those who cannot come on: the disordered, and any who have only a dash.
        halted = [each for each in men if each.status and each.profile.squad]
        halted += [leader] if leader and leader.status else []
        rear = max([distance[post_of[each.spot.near]] for each in halted]) if halted else -inf
        for post in sorted(by_post, key=distance.__getitem__, reverse=True):
            if self._halts_for_recon(party, here := by_post[post]):
                break
            if not (walk := self._walk(party, here, course, squads)):
                rear = max(rear, distance[post] - _MOST_GAP if here[0].profile.squad else -inf)
                continue
            waits = rear >= distance[post] and self._can_wait(post, walk)
            doubt = self._suspicion(walk) * (_STRAGGLERS_DOUBT if waits else 1)
            if doubt == 1 and self._stepper.is_safe(walk):
                lags = leader and distance[post_of[leader.spot.near]] > distance[post]
                if steps := self._commanders.ordering(party, walk, bool(lags)):
                    return steps + (
                        self._followers(party, here, walk) if steps is walk.steps else []
                    )
            elif self._note_dash(party, here, walk, doubt) and here[0].profile.squad:
                rear = max(rear, distance[post])
        return []

    def _can_wait(self, post: int, walk: Walk) -> bool:
        """Nobody waits for stragglers in the open under fire, or on the threshold of the goal."""
        exposed = self._picture.enemy.seen >> post & 1 and not self._posts.in_cover[post]
        return not (exposed or self._picture.goal_places >> walk.end & 1)

    def _walk(
        self, party: Party, fit: list[Stand], course: Course, squads: list[int]
    ) -> Walk | None:
        """That of the first of these stands at a post that has one. It goes to the front."""
        for number, stand in enumerate(fit[:_STANDS_TRIED]):
            walk = party.walks.get(stand_id := stand.profile.id)
            if stand_id not in party.walks or (walk and self._stepper.taken() >> walk.end & 1):
                scout = Scout(self._picture, self._stepper, party, fit[number:], course)
                walk = party.walks[stand_id] = scout.walk(squads)
            if walk:
                fit.insert(0, fit.pop(number))
                return walk
        return None

    def _followers(self, party: Party, fit: list[Stand], walk: Walk) -> list[PlannedStep]:
        """Those who can as safely make the same one bound. Their commander comes last."""
        leader, post_of, first = party.leader, self._posts.of, walk.steps[0]
        if len(walk.steps) > 1 or post_of[first.end] == post_of[first.stand.spot.near]:
            return []
        others = fit[1:]
        if leader and len(fit) == len(party.stands) - 1 and not leader.status:
            others.append(leader)
        steps: list[PlannedStep] = []
        for step, stand in zip(self._stepper.after(party, first, others), others, strict=False):
            if not (
                step.stand is stand
                and self._stepper.is_safe(step)
                and self._commanders.allows(party, step)
            ):
                break
            steps.append(step)
        return steps

    def _note_dash(self, party: Party, fit: list[Stand], walk: Walk, doubt: float) -> bool:
        """All at a post go together, with any commander there, but one probes suspect ground."""
        post_of, leader, going = self._posts.of, party.leader, fit[:1]
        place = fit[0].spot.near
        there = leader and not leader.status and post_of[leader.spot.near] == post_of[place]
        if not (there or self._commanders.allows(party, walk.steps[0])):
            return False
        if self._suspicion(walk) == 1:
            going = [*fit, leader] if leader and there else fit
        dash = Dash(going, walk, doubt, self._picture.nearness(place))
        party.dashes = [*(party.dashes or ()), dash]
        return True

    def _is_fit(self, stand: Stand) -> bool:
        view, profile = self._picture.view, stand.profile
        if why_cannot_move(view, stand):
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
            or not (picture.suspects and 0 < picture.haste < _HASTE_TO_PROBE)
        ):
            return False
        party.suspect = picture.suspect_seen_from(stands[0].spot.near)
        if party.suspect and any(recon_by(picture.view, stands, party.suspect)):
            return True
        party.suspect = None
        return False

    def _suspicion(self, walk: Walk) -> float:
        spot = self._spots[walk.end]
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
