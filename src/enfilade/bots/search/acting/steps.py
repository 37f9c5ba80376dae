"""One stand's next step on its cheapest way to somewhere."""

from collections import Counter

import numpy as np
from msgspec import Struct

from enfilade.bots.search.knowing.going import A_MOVE
from enfilade.bots.search.knowing.ground import Flags, Numbers
from enfilade.bots.search.knowing.survey import Survey
from enfilade.game import Unit, View
from enfilade.game.rules import moves

_REFUSALS = 3
_QUIET = 0.03
"""A threat so slight that a stand can wait in the open."""


class Step(Struct, frozen=True):
    unit: Unit
    end: int
    hazard: float
    """As far as the next place where it could wait, so that it is never lured into the open."""
    known: bool
    """The hazard comes mostly of what has been seen, and not of guesses."""


def towards(view: View, survey: Survey, unit: Unit, ends: Numbers, taken: int) -> Step | None:
    """To the place that is cheapest, once `ends` is added to the cost of getting there."""
    going = survey.going(unit.piece)
    shut = survey.held | _full(view, unit) | survey.ground.flags(taken & ~unit.spot.overlaps)
    refused = np.zeros(len(shut), np.bool_)
    for _ in range(_REFUSALS):
        ways = going.ways(unit.spot, shut, refused)
        costs = (ways.costs + ends).round(6)
        if costs[goal := int(costs.argmin())] == np.inf or goal == unit.spot.index:
            return None
        halts = ways.to(goal)
        if (unled := _out_of_command(view, survey, unit)) is not None and unled[halts[0]]:
            # If a step in its commander's sight is as good, it need not wait for him.
            led = going.ways(unit.spot, shut, refused | unled)
            if (led.costs + ends)[goal] < costs[goal] + A_MOVE / 2:
                halts = led.to(goal)
        end = view.battle.places.spots[halts[0]]
        if not (moves.why_no_room(view, unit, end, view.own) or moves.why_no_way(view, unit, end)):
            return _step(survey, unit, halts)
        refused[halts[0]] = True
    return None


def _step(survey: Survey, unit: Unit, halts: list[int]) -> Step:
    going, here, hazard, suspected = survey.going(unit.piece), unit.spot, 0.0, 0.0
    for halt in halts:
        in_all, guessed = going.hazard(here, halt) or (0, 0)
        hazard, suspected = hazard + in_all, suspected + guessed
        if (
            unit.piece.vehicle
            or survey.ground.sheltered[halt]
            or survey.fields.threat[halt] < _QUIET
        ):
            break
        here = survey.view.battle.places.spots[halt]
    return Step(unit, halts[0], hazard, suspected < hazard / 2)


def _out_of_command(view: View, survey: Survey, unit: Unit) -> Flags | None:
    """Where a stand may not end a move, if it must see its commander there."""
    piece = unit.piece
    if piece.leader is None or not view.battle.must_see_leader[view.seat][1] or piece.vehicle:
        return None
    leader = view.own.get(piece.leader)
    return ~survey.ground.seen_from(leader.spot) if leader else None


def _full(view: View, unit: Unit) -> Flags:
    """The places of structures that have no room for a stand."""
    battle, full = view.battle, np.zeros(len(view.battle.places), np.bool_)
    others = (each for each in view.own.values() if each.piece.fights and each is not unit)
    inside = Counter([each.spot.structure.number for each in others if each.spot.structure])
    for number, count in inside.items():
        full[battle.places.within[number]] = unit.piece.fights and count >= battle.rooms[number]
    return full
