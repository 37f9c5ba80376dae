"""Choosing close combats: suppress, and then go in."""

from collections.abc import Iterator

from enfilade.bots import chances, gunnery
from enfilade.bots.advance import Advance
from enfilade.game import Unit, View, combat, groups, moves
from enfilade.game.actions import Assault
from enfilade.game.options import place_of

_SURE_ENOUGH = 0.75
"""The least chance of winning at which it goes in, until time runs short."""
_DESPERATE = 0.3
_USUALLY_WINS = 0.85
_WORTH = 3.0
"""A won assault kills, where fire mostly suppresses."""
_CAUTION = 2.0
"""Fire that does not suppress a charger will often pin him."""
_CHARGE = 11
_SALLY = 5
"""Stand widths that an attacker goes for a charge, and that the waiting side does."""


def openings(
    view: View, advance: Advance, haste: float
) -> Iterator[tuple[float, float, Unit, Unit]]:
    """Charges worth a thought, which are chiefly at enemies that cannot shoot back.

    Each is its rough chance, its worth, the nearest squad and the target.
    """
    battle, moves_from = view.battle, view.battle.places.moves
    reach = (_CHARGE if haste else _SALLY) * battle.width
    squads = [
        (place_of(battle, unit), unit)
        for unit in view.own.values()
        if unit.piece.squad
        and not (unit.status or unit.hugging or unit.hidden)
        and advance.is_free(unit)
    ]
    within_a_move = 0
    for here, _ in squads:
        within_a_move |= moves_from[here]
    for there, target in advance.foes.at.items():
        if not within_a_move >> there & 1:
            continue
        lead, nearest, mark = None, reach, target.spot.z
        for here, unit in squads:
            if moves_from[here] >> there & 1 and (inches := abs(unit.spot.z - mark)) < nearest:
                lead, nearest = unit, inches
        if lead:
            safety = advance.danger(view).safety(place_of(battle, lead), there)
            yield (
                _USUALLY_WINS * safety,
                _WORTH * gunnery.worth(target) * safety**_CAUTION,
                lead,
                target,
            )


def charges(view: View, lead: Unit, target: Unit, haste: float) -> Iterator[Assault]:
    """The charge, with all who can join it, if the odds of the fight are good enough."""
    battle = view.battle
    defenders = combat.defenders_of(battle, target, view.enemy.values())
    if not any(unit.piece.fights for unit in defenders):
        yield Assault((lead.piece.id,), target.piece.id)
        return
    stands = groups.chargers(view, lead, target)
    attackers = {stand: view.own[stand] for stand in stands}
    indoors = moves.structure(battle, target.spot) is not None
    ours = combat.strength(battle, list(attackers.values()), attackers, indoors)
    theirs = combat.strength(battle, defenders, view.enemy, False)
    if battle.once(chances.of_winning, ours - theirs) >= _SURE_ENOUGH - _DESPERATE * haste**2:
        yield Assault(stands, target.piece.id)
