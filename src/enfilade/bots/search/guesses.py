"""Guesses at where the enemy's hidden stands are, drawn from one side's view alone."""

from msgspec.structs import replace

from enfilade.game import OTHER, Piece, Unit, View
from enfilade.game.advice.deployment import Pick, sensible_setup
from enfilade.game.advice.groups import nearby
from enfilade.inputs.errors import InputError
from enfilade.table.spots import Spot

Belief = tuple[Unit, float]
"""An enemy, and the chance that he is really there."""


def guess(view: View, swept: set[int], pick: Pick) -> list[Unit]:
    """One way that the hidden stands might lie. None is in a feature that has been `swept`.

    A stand is beside any of its platoon that have shown themselves, or else where a sensible
    set-up would put it. One that fits neither is left out.
    """
    hidden = [p for p in view.unseen if p.platoon.hidden and not p.platoon.arrives]
    if not hidden:
        return []
    battle, seat = view.battle, OTHER[view.seat]
    orders = battle.scenario.side(seat)
    try:
        setup = sensible_setup(replace(view, seat=seat, orders=orders, own={}, enemy={}), pick)
    except InputError:  # His stands don't all fit in the zone that both sides know of.
        return []
    planned = {each.stand: battle.spot(each.at) for each in setup.stands}
    taken = 0
    for unit in (*view.own.values(), *view.enemy.values()):
        taken |= unit.spot.overlaps
    guessed = []
    for piece in hidden:
        for spot in _beside_comrades(view, piece) or [planned[piece.id]]:
            exposed = swept.intersection(battle.features_held(spot))
            if battle.gives_cover(spot) and not (exposed or spot.overlaps & taken):
                taken |= spot.overlaps
                guessed.append(Unit(piece, spot, orders.facing, piece.entry.missions, hidden=True))
                break
    return guessed


def _beside_comrades(view: View, piece: Piece) -> list[Spot]:
    battle = view.battle
    if piece.leader is not None or piece.kind.commands == "platoon":
        for unit in view.enemy.values():
            if unit.piece.platoon is piece.platoon:
                return [battle.places.spots[place] for place in battle.once(nearby, unit.spot.near)]
    return []
