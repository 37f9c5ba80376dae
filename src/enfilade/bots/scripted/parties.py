"""The parties in which a side moves, and what is remembered of each between decisions."""

from collections.abc import Mapping

from enfilade.bots.scripted.options import Options
from enfilade.bots.scripted.picture import Picture
from enfilade.bots.tactics.place_sets import mask_of
from enfilade.game import Battle, Profile, Stand
from enfilade.scenario.model import Seat

# What it is worth to get each forward, where a squad is 1.
_LEADER_NEED, _OBSERVER_NEED, _OTHERS_NEED = 1.5, 2.0, 0.3


class Dash:
    """A bound that some stands would like to make, but not without weighing it."""

    def __init__(self, picture: Picture, stands: list[Stand], end: int, doubt: float = 1) -> None:
        self.stands, self.end, self.doubt = stands, end, doubt
        """The first would halt at `end`. Any doubt of the move multiplies its safety."""
        self.gauntlet = picture.overwatch.of(stands[0], picture.battle.places.spots[end])
        self.distance = picture.distance_of(stands[0].spot.near)
        self.need = sum(map(_need_to_move, stands))


class Party:
    """A platoon's infantry, or one stand that moves by itself."""

    def __init__(self, profiles: list[Profile]) -> None:
        self.restless = any(each.actions for each in profiles)
        """Whether it can do only so much in an initiative."""
        self.stand_ids = [each.id for each in profiles]
        """Squads first and any commander last."""
        self.stands: list[Stand] = []
        self.leader: Stand | None = None
        self.places = 0
        """The set of those at which its stands are."""
        self.dashes: list[Dash] | None = None
        """Once it has no safe move: those that are left."""
        self.barring: set[int] = set()
        """The sets of enemies who stand between it and a safe move, each a mask of their ids."""
        self._options: Options | None = None
        self.bounds: dict[int, int] = {}
        """By post: the next, to which one of them has gone on."""
        self.suspect: int | None = None
        """The feature that it has halted to fire into."""
        self.reconnoitred = -1
        """The last place from which it has made a recon by fire."""
        self.last_moved = 0
        self.rests_until = 0
        """The initiative at which it goes on again, after a retreat."""
        self.held_up = False
        """Whether it is waiting for others to go on."""

    def muster(self, own: Mapping[int, Stand]) -> None:
        self.stands = [own[stand_id] for stand_id in self.stand_ids if stand_id in own]
        last = self.stands[-1] if self.stands else None
        self.leader = last if last and last.profile.kind.commands == "platoon" else None
        self.places = mask_of([stand.spot.near for stand in self.stands])
        self.forget()

    def forget(self) -> None:
        self.dashes = self._options = None

    def minds(self, enemies: int, seen: int) -> bool:
        """Whether its plans may depend on a set of enemies, who see a set of places."""
        options, dashes = self._options, self.dashes or []
        if seen & self.places or (options and options.charges):
            return True
        return bool(
            (options and enemies & mask_of([each.target for each in options.volleys]))
            or any(enemies & firers for firers in self.barring)
            or any(enemies & each.gauntlet.firers or seen >> each.end & 1 for each in dashes)
        )

    def is_engaged(self) -> bool:
        """Whether it has a target or faces fire, so that smoke may change its plans."""
        options = self._options
        return bool(
            self.barring or self.dashes or (options and (options.charges or options.volleys))
        )

    def options(self, picture: Picture) -> Options:
        self._options = self._options or Options(picture, self.stands)
        return self._options


def _need_to_move(stand: Stand) -> float:
    if stand.profile.squad or stand.profile.vehicle:
        return 1
    if stand.profile.kind.commands == "platoon":
        return _LEADER_NEED
    return _OBSERVER_NEED if stand.missions else _OTHERS_NEED


def parties_of(battle: Battle, seat: Seat) -> list[list[Profile]]:
    """Platoons first, each with any higher commander, and then those who follow them."""
    platoons: dict[int, list[Profile]] = {}
    singles = []
    for profile in battle.roster[seat]:
        if profile.infantry and profile.attached and not profile.kind.sniper:
            platoons.setdefault(profile.platoon_id, []).append(profile)
        else:
            singles.append([profile])
    for single in [each for each in singles if each[0].kind.commands]:
        if led := [men for men in platoons.values() if single[0].id in men[-1].superiors]:
            min(led, key=len).append(single[0])
            singles.remove(single)
    for profiles in platoons.values():
        profiles.sort(key=lambda profile: (profile.kind.commands == "platoon", not profile.squad))
    singles.sort(key=lambda single: not single[0].squad)
    return [*platoons.values(), *singles]
