"""What needs no weighing up: exits, retreats, posture, facing and setting down passengers."""

from collections.abc import Iterator

from enfilade.bots.scripted.parties import Party
from enfilade.bots.scripted.picture import Picture
from enfilade.bots.scripted.steps import Stepper
from enfilade.bots.scripted.walks import PlannedStep
from enfilade.bots.tactics import comings
from enfilade.bots.tactics.common_actions import facing_towards
from enfilade.bots.tactics.exits import departures
from enfilade.bots.tactics.exposure import free_to_react
from enfilade.bots.tactics.overwatch import Gauntlet
from enfilade.crossfire.bogging import Footing
from enfilade.crossfire.terms import PINNED, SUPPRESSED
from enfilade.game import Action, Stand
from enfilade.game import actions as do
from enfilade.game.rules.moves import why_cannot_move
from enfilade.game.rules.sight import in_sight
from enfilade.table.geometry import off_facing
from enfilade.table.places import members

_REST_INITIATIVES = 10  # Of both sides.
_FIRERS_BRAVED = 1
_OUTGUNNED = 3  # Enemies in sight, to each of its own that can fire.
_HASTE_TO_STAND_FAST = 0.7


def before_moving(picture: Picture, stepper: Stepper, party: Party) -> Iterator[Action]:
    view = picture.view
    for stand in party.stands if picture.mission.ways_out else ():
        if way_out := picture.mission.ways_out.get(stand.profile.id):
            yield from departures(view, stand, way_out)
    rests_until = view.initiative + _REST_INITIATIVES
    mauled = 0 < len(party.stands) < len(party.stand_ids)
    # It retreats only once in a game.
    if mauled and party.rests_until in (0, rests_until) and _is_beaten(picture, party):
        for stand in party.stands:
            stays = stand.status or stand.hidden or stand.profile.staff
            free = 0 if stays or stand.id in picture.garrisons else stepper.open_to(stand)
            for end in picture.overwatch.retreats(picture.silenced, stand, free)[:1]:
                party.rests_until = rests_until
                yield stepper.make(party, PlannedStep(stand, end, Gauntlet({})))


def _is_beaten(picture: Picture, party: Party) -> bool:
    """Whether a platoon that has lost stands is far outgunned where it is."""
    seen = picture.enemy.places & picture.battle.places.sight[party.stands[0].spot.near]
    if seen.bit_count() < _OUTGUNNED or picture.haste >= _HASTE_TO_STAND_FAST:
        return False
    enemies = [picture.view.enemy[picture.enemy.at[place].id] for place in members(seen)]
    ours, theirs = (
        sum([s.profile.shoots and s.status < SUPPRESSED for s in side])
        for side in (party.stands, enemies)
    )
    return theirs >= _OUTGUNNED * max(ours, 1)


def on_the_spot(picture: Picture, party: Party) -> Iterator[Action]:
    """For a party that has no safe move."""
    for stand in party.stands:
        seen = picture.enemy.seen >> stand.spot.near & 1
        if stand.passengers and (stand.stuck or not why_cannot_move(picture.view, stand)):
            yield from comings.dismounts(picture.view, stand)
        if stand.status or stand.hugging or stand.stuck:
            yield from _posture(picture, stand, bool(seen))
        elif seen and stand.profile.has_facing and not stand.hidden:
            yield from _pivot(picture, stand)


def _posture(picture: Picture, stand: Stand, seen: bool) -> list[Action]:
    """Go to ground when pinned in the open, and get up or get free when it can."""
    if stand.status is PINNED and stand.profile.squad and not (picture.haste or stand.hugging):
        return [do.Hug(stand.id)] if not picture.battle.gives_cover(stand.spot) else []
    if stand.status:
        return []
    if stand.hugging:
        return [do.Rise(stand.id)] if picture.haste or not seen else []
    engaged = picture.enemy.open_to(stand) & picture.battle.places.sight[stand.spot.near]
    must_go = stand.id in picture.mission.ways_out or not engaged
    return [do.Rally(stand.id)] if stand.stuck is Footing.BOGGED and must_go else []


def _pivot(picture: Picture, stand: Stand) -> list[do.Pivot]:
    """Turn to the nearest enemy in sight, if it is outside the arc and few would fire."""
    view, enemy, here, place = picture.view, picture.enemy, stand.spot.point, stand.spot.near
    if stand.profile.squad and stand.spot.structure:
        return []
    targets = enemy.open_to(stand)
    target = enemy.nearest(place, targets & enemy.vehicles) or enemy.nearest(place, targets)
    if (
        not target
        or off_facing(stand.facing, here, target.spot.point) <= stand.profile.group_arc / 2
    ):
        return []
    watching = in_sight(view, stand.spot, free_to_react(view, stand.profile.vehicle is not None))
    if len(watching) > _FIRERS_BRAVED:
        return []
    return [do.Pivot(stand.id, facing_towards(here, target.spot.point))]
