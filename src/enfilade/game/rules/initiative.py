"""The initiative changing hands, the clock, and the end of the game."""

from collections.abc import Mapping

from enfilade.crossfire.clock import minutes_passed
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game.actions import Concede, Pass
from enfilade.game.events import ClockRolled, Ended, Passed, TookInitiative
from enfilade.game.position.battle import Battle
from enfilade.game.position.pieces import OTHER
from enfilade.game.position.state import Unit, View
from enfilade.game.position.turn import Turn
from enfilade.game.rules.hazards import halt_in_mines
from enfilade.scenario.model import SEATS, Exit, Hold, Losses, Seat
from enfilade.table.spots import OFF_PLACE

Units = Mapping[int, Unit]


def pass_initiative(turn: Turn, view: View, action: Pass) -> bool:
    turn.events.append(Passed(view.seat))
    return False


def concede(turn: Turn, view: View, action: Concede) -> bool:
    _end(turn, Ended(OTHER[view.seat], "conceded"))
    return True


def halt_the_hurrying(turn: Turn, but: tuple[int, ...] = ()) -> None:
    """Stands in mines that don't go straight on become stationary."""
    state = turn.state
    units = state.forces[state.phasing].units
    for stand in state.hurrying:
        if stand not in but and stand in units:
            halt_in_mines(turn, units[stand])
    state.hurrying = tuple(stand for stand in state.hurrying if stand in but)


def hand_over(turn: Turn) -> None:
    state, scenario = turn.state, turn.battle.scenario
    seat = OTHER[state.phasing]
    if not state.initiative:
        if state.phasing == scenario.sets_up_first:
            state.phasing = seat
            return
        seat = scenario.moves_first
    elif ending := _held(turn, seat, at_end=False) or _tick(turn):
        _end(turn, ending)
        return
    if state.hurrying:
        halt_the_hurrying(turn)
    state.forces[state.phasing].acted = state.no_fire = ()
    if state.smoke:
        state.smoke = tuple(screen for screen in state.smoke if screen.owner != seat)
    state.phasing = seat
    state.initiative += 1
    turn.events.append(TookInitiative(seat, state.initiative, state.minutes))


def _tick(turn: Turn) -> Ended | None:
    state, scenario = turn.state, turn.battle.scenario
    if not (clock := scenario.clock) or state.phasing != "defender":
        return None
    passed = minutes_passed(turn.dice, clock.advances_on, clock.minutes)
    state.minutes += passed
    turn.events.append(ClockRolled(passed > 0, state.minutes, turn.rolls()))
    if state.minutes < clock.limit:
        return None
    won = _held(turn, "attacker", at_end=True) or _held(turn, "defender", at_end=True)
    return won or Ended(scenario.victory.on_time, "time")


def _held(turn: Turn, seat: Seat, at_end: bool) -> Ended | None:
    battle, forces = turn.battle, turn.state.forces
    own, enemy = forces[seat].units, forces[OTHER[seat]].units
    for term in battle.once(holds, seat):
        if term.at_end == at_end and len(held(battle, own, enemy, term)) >= term.count:
            return Ended(seat, "hold")
    return None


def holds(battle: Battle, seat: Seat) -> list[Hold]:
    """The terms by which a side wins on holding features."""
    return [t for t in battle.scenario.victory.terms if isinstance(t, Hold) and t.side == seat]


def held(battle: Battle, own: Units, enemy: Units, term: Hold) -> set[int]:
    """The features of a term that a side holds. Any enemy stand in one contests it.

    Commanders, observers and the suppressed hold nothing.
    """
    near = battle.once(_places_in, term.features)
    inside = [unit for unit in own.values() if unit.spot.index in near]
    able = [unit for unit in inside if not (unit.piece.staff or unit.status is SUPPRESSED)]
    ours = _features(able, term) if able else set()
    return ours and ours - occupied(battle, enemy, term)


def occupied(battle: Battle, units: Units, term: Hold) -> set[int]:
    """The features of a term that any of these stands is in."""
    near = battle.once(_places_in, term.features)
    return _features([unit for unit in units.values() if unit.spot.index in near], term)


def _features(units: list[Unit], term: Hold) -> set[int]:
    return {area.number for u in units for area in u.spot.areas if area.number in term.features}


def _places_in(battle: Battle, features: tuple[int, ...]) -> set[int]:
    """The places in these features, and the index of any spot that is not a place."""
    return {OFF_PLACE, *(place for number in features for place in battle.places.within[number])}


def count_the_cost(turn: Turn) -> None:
    """End the game if the stands lost, or moved off, have decided it."""
    battle, state = turn.battle, turn.state
    lost = [piece.seat for loss in state.lost if (piece := battle.pieces[loss.stand]).counts]
    left = [piece.seat for stand in state.left if (piece := battle.pieces[stand]).counts]
    for term in battle.scenario.victory.terms:
        if isinstance(term, Losses) and lost.count(OTHER[term.side]) >= term.count:
            return _end(turn, Ended(term.side, "losses"))
        if isinstance(term, Exit) and left.count(term.side) >= term.count:
            return _end(turn, Ended(term.side, "exit"))
    for seat in SEATS:
        gone = lost.count(seat) + left.count(seat)
        if gone and gone == sum(piece.counts for piece in battle.roster[seat]):
            return _end(turn, Ended(OTHER[seat], "wiped out"))
    return None


def _end(turn: Turn, ending: Ended) -> None:
    state = turn.state
    state.ended, state.march, state.reaction = ending, None, None
    turn.events.append(ending)
