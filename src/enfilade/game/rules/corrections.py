"""Corrections: where the figures on a real table say otherwise than the map, they win.

A correction names only stands that its player can see, meets no hazard and finds no enemy, so it
cannot be used to search. One that names his own hidden stand is as secret as the stand.
"""

from collections.abc import Iterable, Iterator
from math import isfinite

from msgspec.structs import replace

from enfilade.crossfire.initiative import UNOPPOSED, Initiative
from enfilade.crossfire.terms import KILLED, READY
from enfilade.game.actions import SetCover, SetSight, SetStatus, Shift
from enfilade.game.events import CoverSet, Shifted, SightSet, StatusSet
from enfilade.game.position.ruling import Ruling
from enfilade.game.position.state import Sightline, Stand, View
from enfilade.game.rules.moves import BAD_FACING, why_no_room
from enfilade.game.rules.overwatch import free_to_fire
from enfilade.game.rules.settling import barred_from
from enfilade.game.rules.works import occupied_by
from enfilade.scenario.model import Seat
from enfilade.table.geometry import Point

_MID_MOVE = "a move is under way. Correct this when it has ended."


def _why_not_known(view: View, stand_ids: Iterable[int]) -> str | None:
    if not view.initiative:
        return "there is nothing to correct until both sides have set up."
    known = all(each in view.own or each in view.enemy for each in stand_ids)
    return None if known else "no such stand is in view."


def why_not_set_line(view: View, action: SetSight | SetCover) -> str | None:
    named = (*action.stands, action.target)
    if not action.stands or len(set(named)) < len(named):
        return "name the stands at each end of the line, and each only once."
    return _why_not_known(view, (*named, *action.reveals))


def set_sight(ruling: Ruling, view: View, action: SetSight) -> Initiative:
    for viewer, only in _draw_lines(ruling, action, seen=action.seen):
        ruling.events.append(SightSet(viewer, action.target, action.seen, only=only))
    state = ruling.state
    if state.reaction and state.march:
        watchers = free_to_fire(ruling.battle, state, state.march, state.reaction.stops)
        state.reaction = replace(state.reaction, watchers=watchers)
    return UNOPPOSED


def set_cover(ruling: Ruling, view: View, action: SetCover) -> Initiative:
    for firer, only in _draw_lines(ruling, action, cover=action.cover):
        ruling.events.append(CoverSet(firer, action.target, action.cover, only=only))
    return UNOPPOSED


def _draw_lines(
    ruling: Ruling, action: SetSight | SetCover, seen: bool | None = None, cover: bool | None = None
) -> Iterator[tuple[int, Seat | None]]:
    """Note a line from each stand. Gives each with the only seat that may know of it, if any."""
    for stand_id in action.reveals:
        ruling.reveal(ruling.stand(stand_id))
    target = ruling.stand(action.target)
    for stand in map(ruling.stand, action.stands):
        hiding = [each for each in (stand, target) if each.hidden]
        ruling.state.sightlines += tuple(
            Sightline(start, end, seen, cover, tuple(each.id for each in hiding))
            for start in _points_of(ruling, stand)
            for end in _points_of(ruling, target)
        )
        yield stand.id, hiding[0].seat if hiding else None


def _points_of(ruling: Ruling, stand: Stand) -> list[Point]:
    """What is said of a mover holds all along the stretch that it is about to cross."""
    moving = ruling.state.reaction
    return moving.stops if moving and moving.mover == stand.id else [stand.spot.point]


def why_not_shift(view: View, action: Shift) -> str | None:
    if refusal := _why_not_known(view, [action.stand]):
        return refusal
    if view.deciding != view.phasing:
        return _MID_MOVE
    battle = view.battle
    if not battle.table.holds(action.to):
        return "a stand must stay on the table."
    if not isfinite(action.facing or 0):
        return BAD_FACING
    if action.stand in view.enemy:
        view = replace(view, own=view.enemy, enemy=view.own)
    stand, end = view.own[action.stand], battle.spot(action.to)
    if feature := barred_from(battle, stand.profile, end):
        return f"{stand.name} cannot stand in {feature}."
    works = occupied_by(battle, view.works, stand)
    if works and stand.hidden and end.point != stand.spot.point:
        # Once empty, the works would be shown to the enemy, and so tell where the stand is.
        return f"{stand.name} is hidden in a {works.kind}, and cannot be shifted until it is seen."
    return why_no_room(view, stand, end, {**view.own, **view.enemy})


def shift(ruling: Ruling, view: View, action: Shift) -> Initiative:
    battle, stand = ruling.battle, ruling.stand(action.stand)
    end, facing = battle.spot(action.to), stand.facing if action.facing is None else action.facing
    mines = [stay for stay in stand.mines if battle.shape(stay.section.outline).touches(end.point)]
    stand = ruling.put(replace(stand, spot=end, facing=facing % 360, mines=tuple(mines)))
    if not mines:
        ruling.state.hurrying = tuple(each for each in ruling.state.hurrying if each != stand.id)
    if stand.id not in ruling.state.shifted:
        ruling.state.shifted += (stand.id,)
    only = stand.seat if stand.hidden else None
    ruling.events.append(Shifted(stand.id, end.point, stand.facing, only=only))
    if not battle.gives_cover(end):
        ruling.reveal(stand)
    return UNOPPOSED


def why_not_set_status(view: View, action: SetStatus) -> str | None:
    if refusal := _why_not_known(view, [action.stand]):
        return refusal
    stand = view.own.get(action.stand) or view.enemy[action.stand]
    if stand.status is action.status and not (stand.stuck and action.status is READY):
        return f"{stand.name} is already {action.status.name.lower()}."
    return _MID_MOVE if view.deciding != view.phasing else None


def set_status(ruling: Ruling, view: View, action: SetStatus) -> Initiative:
    """Both players are told of the correction, so a hidden stand is revealed by it."""
    stand = ruling.reveal(ruling.stand(action.stand))
    ruling.events.append(StatusSet(stand.id, action.status))
    if action.status is KILLED:
        ruling.kill(stand, "a correction")
    else:
        stuck = stand.stuck if action.status else None
        ruling.put(replace(stand, status=action.status, stuck=stuck))
    return UNOPPOSED
