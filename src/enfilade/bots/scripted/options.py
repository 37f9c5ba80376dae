"""A party's gambles, as far as they depend only on itself and on where the enemy is."""

from enfilade.bots.scripted import shots
from enfilade.bots.scripted.charges import charges_of
from enfilade.bots.scripted.picture import Picture
from enfilade.bots.tactics import chances
from enfilade.bots.tactics.common_actions import clearances
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Action, Stand
from enfilade.game import actions as do

# What a success is worth, where suppressing a squad is 1.
_RALLY_PINNED_WORTH, _RALLY_SUPPRESSED_WORTH = 0.15, 0.25
_UNDER_FIRE_BONUS = 0.3  # For rallying a suppressed stand that the enemy sees.
_OBSERVER_BONUS = 0.8  # For rallying one who could then call fire.
_ADVANCING_BONUS = 0.25  # For rallying a stand that has to advance. A commander's is double.
_CLEARING_WORTH = 2.0
_HALF_WORTH_DISTANCE = 10.0  # From the goal, where a stand matters half as much.


class Options:
    def __init__(self, picture: Picture, stands: list[Stand]) -> None:
        view, enemy = picture.view, picture.enemy
        seen = [stand for stand in stands if enemy.seen >> stand.spot.near & 1]
        self.volleys = shots.volleys_of(view, enemy, seen) if seen else []
        self.charges = charges_of(picture, seen) if seen else []
        firing = picture.haste and picture.suspects and stands and stands[0].profile.shoots
        self.suspect = picture.suspect_seen_from(stands[0].spot.near) if firing else None
        """A feature that it could fire into."""
        self.ranked = [_rally(picture, stand) for stand in stands if stand.status]
        """The rest, with their priorities."""
        for clear in clearances(view, stands) if picture.haste and view.sections else ():
            self.ranked.append((priority(chances.of_clearing(view, clear), _CLEARING_WORTH), clear))


def priority(chance: float, worth: float) -> float:
    """When one failure ends the run, this order of trying things gains the most."""
    return worth * chance / (1.02 - chance)


def nearness(distance: float) -> float:
    return 2 * _HALF_WORTH_DISTANCE / (_HALF_WORTH_DISTANCE + distance)


def _rally(picture: Picture, stand: Stand) -> tuple[float, Action]:
    profile, place, worth = stand.profile, stand.spot.near, _RALLY_PINNED_WORTH
    if stand.status is SUPPRESSED:
        worth = _RALLY_SUPPRESSED_WORTH + _UNDER_FIRE_BONUS * (picture.enemy.seen >> place & 1)
    if stand.missions and stand.status is SUPPRESSED:
        worth += _OBSERVER_BONUS
    leads = profile.kind.commands == "platoon"
    if picture.haste and (profile.squad or profile.vehicle or leads):
        need = _ADVANCING_BONUS * nearness(picture.distance_of(place))
        worth += need * (2 if leads else profile.id not in picture.garrisons)
    return priority(chances.of_rally(picture.view, stand), worth), do.Rally(profile.id)
