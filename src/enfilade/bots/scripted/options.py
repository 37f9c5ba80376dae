"""A party's gambles, as far as they depend only on itself and on where the enemy is."""

from enfilade.bots.scripted import shots
from enfilade.bots.scripted.charges import Charge, charges_of
from enfilade.bots.scripted.picture import Picture
from enfilade.bots.scripted.shots import AimedVolley
from enfilade.bots.tactics import chances
from enfilade.bots.tactics.common_actions import clearances
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Action, Stand
from enfilade.game import actions as do

# What a success is worth, where suppressing a squad is 1.
_RALLY_PINNED_WORTH, _RALLY_SUPPRESSED_WORTH = 0.15, 0.25
_UNDER_FIRE_BONUS = 0.3  # For rallying a suppressed stand that the enemy sees.
_OBSERVER_BONUS = 0.8  # For rallying one who could then call fire.
_ADVANCING_BONUS = 0.15  # For rallying a stand that has to advance. A commander's is double.
_CLEARING_WORTH = 2.0


class Options:
    """They hold good until one of its stands, or an enemy that it minds, moves or turns."""

    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self.stands: list[Stand] = []
        self.volleys: list[AimedVolley] = []
        self.charges: list[Charge] = []
        self.suspect: int | None = None
        """A feature that it could fire into."""
        self.ranked: list[tuple[float, Action]] = []
        """The rest, with their priorities."""
        self._volleys: dict[int, list[AimedVolley]] = {}
        self._charges: dict[int, list[Charge]] = {}
        self._rallies: dict[tuple[int, int, int], tuple[float, Action]] = {}

    def update(self, stands: list[Stand]) -> None:
        """For the same stands, some of which may have been hit or have rallied."""
        picture, view, self.stands = self._picture, self._picture.view, stands
        seen, able, fit = [], 0, 0
        for stand in stands:
            bit = 1 << stand.profile.id
            able |= bit * (stand.status is not SUPPRESSED)
            fit |= bit * (not stand.status)
            if picture.enemy.seen >> stand.spot.near & 1:
                seen.append(stand)
        if seen:
            if able not in self._volleys:
                self._volleys[able] = shots.volleys_of(view, picture.enemy, seen)
            if fit not in self._charges:
                self._charges[fit] = charges_of(picture, seen)
            self.volleys, self.charges = self._volleys[able], self._charges[fit]
        self.ranked = [self._rally(stand) for stand in stands if stand.status]
        firing = picture.haste and picture.suspects and stands and stands[0].profile.shoots
        self.suspect = picture.suspect_seen_from(stands[0].spot.near) if firing else None
        for clear in clearances(view, stands) if picture.haste and view.sections else ():
            self.ranked.append((priority(chances.of_clearing(view, clear), _CLEARING_WORTH), clear))

    def _rally(self, stand: Stand) -> tuple[float, Action]:
        """The last of a party may be a commander who helps."""
        key = stand.profile.id, stand.status, self.stands[-1].status is SUPPRESSED
        if key not in self._rallies:
            self._rallies[key] = _rally(self._picture, stand)
        return self._rallies[key]

    def minds(self, enemies: int) -> bool:
        """Whether any of them may depend on a set of enemies."""
        volleys = (volley for each in self._volleys.values() for volley in each)
        return any(self._charges.values()) or any(enemies >> each.target & 1 for each in volleys)


def priority(chance: float, worth: float) -> float:
    """When one failure ends the run, this order of trying things gains the most."""
    return worth * chance / (1.02 - chance)


def _rally(picture: Picture, stand: Stand) -> tuple[float, Action]:
    profile, place, worth = stand.profile, stand.spot.near, _RALLY_PINNED_WORTH
    if stand.status is SUPPRESSED:
        worth = _RALLY_SUPPRESSED_WORTH + _UNDER_FIRE_BONUS * (picture.enemy.seen >> place & 1)
    if stand.missions and stand.status is SUPPRESSED:
        worth += _OBSERVER_BONUS
    leads = profile.kind.commands == "platoon"
    if picture.haste and (profile.squad or profile.vehicle or leads):
        need = _ADVANCING_BONUS * picture.nearness(place)
        worth += need * (2 if leads else profile.id not in picture.garrisons)
    watchers = picture.enemy.infantry | picture.enemy.vehicles
    unseen = not picture.battle.places.sight[place] & watchers
    return priority(chances.of_rally(picture.view, stand, unseen), worth), do.Rally(profile.id)
