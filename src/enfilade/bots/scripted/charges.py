"""The charges that a party could make. Each is worked out only as far as it is asked about."""

from functools import cached_property

from enfilade.bots.scripted.picture import Picture
from enfilade.bots.tactics.common_actions import charges_at, defenders_of
from enfilade.bots.tactics.overwatch import Gauntlet
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Stand
from enfilade.game.actions import Assault
from enfilade.game.rules.moves import contact_point
from enfilade.table.places import members
from enfilade.table.spots import Spot

_CHARGE_WIDTHS, _DEFENDER_CHARGE_WIDTHS = 11, 5  # The longest. Full haste doubles the first.
_LEAST_WIN_CHANCE, _FULL_HASTE_DISCOUNT = 0.68, 0.25
_SAFETY_TO_JOIN = 0.6


class Charge:
    """At one enemy, by the squads of a party that can reach him and any who can join them."""

    def __init__(self, picture: Picture, target: Stand, squads: list[Stand]) -> None:
        self._picture, self.target = picture, target
        self.leads = sorted(squads, key=self.inches_from)
        self._weighed: dict[object, list[tuple[float, Assault]]] = {}

    def inches_from(self, stand: Stand) -> float:
        return round(abs(stand.spot.z - self.target.spot.z), 3)

    def end_of(self, stand: Stand) -> Spot:
        """A charger stops short, so those who see only his target have no shot at him."""
        battle = self._picture.battle
        return battle.spot(contact_point(battle, stand.spot.point, self.target.spot))

    @cached_property
    def gauntlet(self) -> Gauntlet:
        return self._picture.overwatch.of(self.leads[0], self.end_of(self.leads[0]))

    def likely_to_win(self) -> list[Assault]:
        view = self._picture.view
        target = view.enemy[self.target.profile.id]
        defenders, fight = defenders_of(view, target)
        others = [stand for stand in view.own.values() if self._may_join(stand)] if fight else []
        key = (*[stand.status is SUPPRESSED for stand in defenders], *others)
        if key not in self._weighed:
            leads = [view.own[stand.id] for stand in self.leads]
            self._weighed[key] = list(charges_at(view, leads, others, target, fight))
        least = _LEAST_WIN_CHANCE - _FULL_HASTE_DISCOUNT * self._picture.haste**2
        return [charge for chance, charge in self._weighed[key] if chance >= least]

    def _may_join(self, stand: Stand) -> bool:
        """One who is stopped on the way stalls them all, so any from elsewhere needs a safe way."""
        picture, battle = self._picture, self._picture.battle
        if not _may_charge(picture, stand, self.target):
            return False
        if abs(stand.spot.z - self.leads[0].spot.z) <= battle.group_reach:
            return True
        if not battle.places.moves[stand.spot.near] >> self.target.spot.near & 1:
            return False
        way = picture.overwatch.of(stand, self.end_of(stand))
        return way.safety(picture.silenced) >= _SAFETY_TO_JOIN


def charges_of(picture: Picture, stands: list[Stand]) -> list[Charge]:
    """The shortest first."""
    enemy, moves = picture.enemy, picture.battle.places.moves
    near: dict[int, list[Stand]] = {}
    for stand in stands:
        if stand.profile.squad and not stand.status:
            for place in members(moves[stand.spot.near] & enemy.places):
                if _may_charge(picture, stand, enemy.at[place]):
                    near.setdefault(place, []).append(stand)
    charges = [Charge(picture, enemy.at[place], squads) for place, squads in near.items()]
    return sorted(charges, key=lambda charge: charge.inches_from(charge.leads[0]))


def _may_charge(picture: Picture, stand: Stand, target: Stand) -> bool:
    if not stand.profile.squad or stand.status or stand.hugging or stand.hidden:
        return False
    haste = picture.haste
    widths = _CHARGE_WIDTHS * (1 + haste) if haste else _DEFENDER_CHARGE_WIDTHS
    near = abs(stand.spot.z - target.spot.z) < widths * picture.battle.width
    return near and stand.profile.id not in picture.garrisons
