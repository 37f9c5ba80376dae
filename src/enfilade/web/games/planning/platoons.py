"""Moving by platoon and feature, as a player at a real table thinks of it."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from enfilade.game import Action, Stand, View, why_not
from enfilade.game import actions as do
from enfilade.game.position.profiles import roll_call
from enfilade.game.rules import moves
from enfilade.game.rules.command import comrades
from enfilade.inputs.errors import IllegalActionError, forbid
from enfilade.inputs.words import sentence
from enfilade.questions.question import asks
from enfilade.table.geometry import distance, middle
from enfilade.table.layout import Feature
from enfilade.table.spots import Spot
from enfilade.web.games.planning.gestures import Inches, group_move

_GOALS_TRIED = 3


class PlatoonGesture(Struct, frozen=True, forbid_unknown_fields=True):
    platoon: Annotated[int, asks("Its key in the scene's list of platoons.")]
    feature: Annotated[int | None, asks("The number of the feature to move to.")] = None
    at: Annotated[tuple[Inches, Inches] | None, asks("A point in that feature, instead.")] = None


class PlatoonMove(Struct, frozen=True):
    stands: list[int]
    reaches: list[tuple[int, str]]
    """The features that most of it reaches in one move, by their numbers."""
    feature: int | None = None
    action: Action | None = None
    """The next move. A platoon that is spread out takes several, so ask again after each."""
    note: str | None = None


def platoon_move(view: View, gesture: PlatoonGesture) -> PlatoonMove:
    forbid(why_not(view, do.Pass()))
    stands = [each for each in view.own.values() if each.profile.platoon_id == gesture.platoon]
    fit = [each for each in stands if not moves.why_cannot_set_off(view, each)]
    stand_ids, reaches = [each.id for each in stands], _reaches(view, fit)
    if not (feature := _meant(view, gesture)):
        return PlatoonMove(stand_ids, reaches)
    outside = [each for each in stands if not _holds(view, each.spot, feature)]
    movers = [each for each in outside if each in fit]
    action = max(_moves_into(view, movers, feature), key=_size, default=None)
    note = None
    if outside and not action:
        first = outside[0]
        goal = next(_nearest_first(view, first, feature), first.spot)
        barred = moves.why_cannot_set_off(view, first) or moves.why_no_way(view, first, goal)
        reason = barred or "there is no more room within reach, or it would be out of command."
        who = roll_call(view.battle.profiles, [each.id for each in outside])
        note = sentence(f"{who} cannot go there: {reason}")
    return PlatoonMove(stand_ids, reaches, feature.number, action, note)


def _meant(view: View, gesture: PlatoonGesture) -> Feature | None:
    battle, table = view.battle, view.battle.table
    if gesture.at:
        held = battle.features_held(battle.spot(gesture.at)) if table.holds(gesture.at) else []
        if not held:
            raise IllegalActionError("tap a feature. To stop in the open, move a stand or a group.")
        return table.feature(held[0])
    if gesture.feature is not None and gesture.feature not in table.numbered:
        raise IllegalActionError(f"there is no feature {gesture.feature}.")
    return None if gesture.feature is None else table.feature(gesture.feature)


def _holds(view: View, spot: Spot, feature: Feature) -> bool:
    return feature.number in view.battle.features_held(spot)


def _reaches(view: View, stands: list[Stand]) -> list[tuple[int, str]]:
    """A long thin line that is open to one stand alone is no way for a platoon."""
    places, found = view.battle.places, []
    for number, within in sorted(places.within.items()):
        feature, mask = view.battle.table.feature(number), sum(1 << each for each in within)
        outside = [each for each in stands if not _holds(view, each.spot, feature)]
        able = sum(bool(places.moves_of(each.spot) & mask) for each in outside)
        if 2 * able > len(outside):
            found.append((number, sentence(str(feature))))
    return found


def _nearest_first(view: View, stand: Stand, feature: Feature) -> Iterator[Spot]:
    """A feature's places: an area's from its middle outward, and a line's from the stand."""
    places, linear = view.battle.places, view.battle.table.kind(feature).linear
    centre = stand.spot.point if linear else middle(feature.points)
    spots = (places.spots[each] for each in places.within[feature.number])
    return iter(sorted(spots, key=lambda spot: distance(spot.point, centre)))


def _moves_into(
    view: View, movers: list[Stand], feature: Feature
) -> Iterator[do.Move | do.GroupMove]:
    """Legal moves that end in a feature, for the largest group that has any."""
    groups = [[lead, *(each for each in comrades(view, lead) if each in movers)] for lead in movers]
    for group in sorted(groups, key=_precedence):
        lead, found = group[0], False
        goals = (
            spot
            for spot in _nearest_first(view, lead, feature)
            if not (
                moves.why_no_room(view, lead, spot, view.own) or moves.why_no_way(view, lead, spot)
            )
        )
        for _, goal in zip(range(_GOALS_TRIED), goals, strict=False):
            planned = group_move(view, group, goal.point, all_or_none=False).moves
            inside = tuple(m for m in planned if _holds(view, view.battle.spot(m.to), feature))
            for action in (do.GroupMove(inside), do.Move(lead.id, goal.point)):
                if (isinstance(action, do.Move) or len(inside) > 1) and not why_not(view, action):
                    found = True
                    yield action
            if found and len(inside) == len(group):
                break
        if found:
            return


def _precedence(group: list[Stand]) -> tuple[int, bool]:
    """A squad leads a group. Of lone stands the commander is first, for the rest to see him."""
    lead = group[0].profile
    return -len(group), not (lead.squad if len(group) > 1 else lead.kind.commands)


def _size(action: do.Move | do.GroupMove) -> int:
    return len(action.moves) if isinstance(action, do.GroupMove) else 1
