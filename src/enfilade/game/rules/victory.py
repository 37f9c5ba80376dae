"""Finds the facts that the terms of victory are judged on, and ends the game."""

from collections.abc import Iterable, Mapping, Set

from msgspec.structs import asdict

from enfilade.crossfire.initiative import UNOPPOSED, Initiative
from enfilade.game.actions import Concede
from enfilade.game.events import Ended, Left
from enfilade.game.position.battle import Battle
from enfilade.game.position.ruling import Ruling
from enfilade.game.position.state import Stand, State, View
from enfilade.game.rules.settling import settle
from enfilade.scenario.exits import inches_along, nearest_exit, nearest_on
from enfilade.scenario.model import OTHER, SEATS, Seat, Victory
from enfilade.scenario.model.victory import Exit
from enfilade.scenario.victory.judging import Reckoning, SideFacts, Verdict, can_hold
from enfilade.table.spots import OFF_PLACE

Stands = Mapping[int, Stand]
_NOWHERE: tuple[Set[int], Set[int]] = (frozenset(), frozenset())


def concede(ruling: Ruling, view: View, action: Concede) -> Initiative:
    end(ruling, Verdict(OTHER[view.seat], "chess clock" if action.out_of_time else "conceded"))
    return UNOPPOSED


def reckoning(view: View) -> Reckoning:
    """How the terms stand, as far as a side can tell."""
    stands = {view.seat: view.own, OTHER[view.seat]: view.enemy}
    return _reckoning(view.battle, view.victory, stands, view)


def exits_of(view: View) -> list[Exit]:
    return [way for side, way in view.victory.exits if side == view.seat]


def note_exit(ruling: Ruling, stand: Stand) -> None:
    """A stand has reached the edge, and leaves with its passengers."""
    ways, layout = exits_of(ruling.view(stand.seat)), ruling.battle.scenario.layout
    way = nearest_exit(ways, layout, stand.spot.point)
    assert way
    along = inches_along(way.edge, nearest_on(way, layout, stand.spot.point))
    gone = [Left(each, way.edge, along) for one in (stand, *stand.passengers) for each in one.ids]
    ruling.state.left += tuple(each.stand for each in gone)
    ruling.state.exits += tuple(gone)
    ruling.events += gone


def judge_losses(ruling: Ruling) -> None:
    """End the game if the stands lost, or moved off, have decided it."""
    # Who holds what cannot end the game now, so it is looked up only to find who has won.
    ends = _reckoning(ruling.battle, ruling.victory, {}, ruling.state).after_losses()
    if verdict := ends and _truth(ruling).after_losses():
        end(ruling, verdict)


def as_initiative_ends(ruling: Ruling) -> Verdict | None:
    """Note what each side holds. The side that is about to have the initiative may have won."""
    state, victory = ruling.state, ruling.victory
    if victory.has_memory:
        # Each side keeps its own count, since the true one would betray hidden stands.
        for seat, force in state.forces.items():
            force.tenure = reckoning(ruling.view(seat)).noted(state.phasing)
    elif not _may_have_won(ruling, victory, OTHER[state.phasing]):
        return None
    state.tenure, verdict = _truth(ruling).after_initiative(state.phasing)
    return verdict


def as_clock_moves(ruling: Ruling) -> None:
    if ruling.victory.has_memory:
        for seat, force in ruling.state.forces.items():
            force.tenure = reckoning(ruling.view(seat)).ticked()
        ruling.state.tenure = _truth(ruling).ticked()


def at_time(ruling: Ruling) -> Verdict:
    return _truth(ruling).at_time()


def end(ruling: Ruling, verdict: Verdict, between_initiatives: bool = False) -> None:
    state, ending = ruling.state, Ended(**asdict(verdict), between_initiatives=between_initiatives)
    if (march := state.march) and march.move:  # It may be passing through a friend.
        settle(ruling, ruling.stand(march.move.stand), march.start)
    state.ended, state.march, state.reaction = ending, None, None
    ruling.events.append(ending)


def occupation(
    battle: Battle, stands: Iterable[Stand], features: tuple[int, ...]
) -> tuple[set[int], set[int]]:
    """Those of `features` that have a stand able to hold, and those that have any stand."""
    near = battle.cached(_places_in, features)
    able, present = set[int](), set[int]()
    for stand in [stand for stand in stands if stand.spot.index in near]:
        for area in stand.spot.areas:
            if area.number in features:
                present.add(area.number)
                if can_hold(stand.profile.kind, stand.status):
                    able.add(area.number)
    return able, present


def _may_have_won(ruling: Ruling, victory: Victory, seat: Seat) -> bool:
    """A quick test, since most initiatives end with the side in none of its objectives."""
    if (footholds := victory.footholds[seat]) is None:
        return True
    if not footholds:
        return False
    near = ruling.battle.cached(_places_in, footholds)
    stands = ruling.state.forces[seat].stands.values()
    return not near.isdisjoint([stand.spot.index for stand in stands])


def _truth(ruling: Ruling) -> Reckoning:
    stands = {seat: force.stands for seat, force in ruling.state.forces.items()}
    return _reckoning(ruling.battle, ruling.victory, stands, ruling.state)


def _reckoning(
    battle: Battle, victory: Victory, stands: Mapping[Seat, Stands], known: State | View
) -> Reckoning:
    profiles, ways = battle.profiles, {each.stand: each.way for each in known.exits}
    fallen = [profiles[loss.stand] for loss in known.lost]
    departed = [profiles[each] for each in known.left]
    facts = {}
    for seat in SEATS:
        lost = [each.labels for each in fallen if each.seat == seat]
        left = [(each.labels, ways.get(each.id)) for each in departed if each.seat == seat]
        able, present = (
            occupation(battle, stands[seat].values(), victory.features) if stands else _NOWHERE
        )
        facts[seat] = SideFacts(able, present, lost, left, battle.strength[seat])
    return Reckoning(victory, facts, known.tenure)


def _places_in(battle: Battle, features: tuple[int, ...]) -> set[int]:
    """The places in these features, and the index of any spot that is not a place."""
    return {OFF_PLACE, *(place for number in features for place in battle.places.within[number])}
