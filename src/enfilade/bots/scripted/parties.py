"""The parties in which a side moves, and what is remembered of each between decisions."""

from collections.abc import Mapping

from enfilade.bots.scripted.options import Options
from enfilade.bots.scripted.picture import Picture
from enfilade.bots.scripted.walks import Dash, Walk
from enfilade.bots.tactics.place_sets import mask_of
from enfilade.game import Battle, Profile, Stand
from enfilade.scenario.model import Seat


class Party:
    """A platoon's infantry, or one stand that moves by itself.

    Its `walks` and options depend on where stands are, so they outlast pins and rallies.
    """

    def __init__(self, profiles: list[Profile]) -> None:
        self.restless = any(each.actions for each in profiles)
        """Whether it can do only so much in an initiative."""
        self.stand_ids = [each.id for each in profiles]
        """Squads first and any commander last."""
        self.stands: list[Stand] = []
        self.leader: Stand | None = None
        self.places = 0
        """The set of those at which its stands are."""
        self.walks: dict[int, Walk | None] = {}
        """By stand id: the best that was found for it, when none was safe."""
        self.dashes: list[Dash] | None = None
        """Once it has no safe move: those that are left."""
        self.barring: set[int] = set()
        """The sets of enemies who stand between it and a safe move, each a mask of their ids."""
        self.bounds: dict[int, int] = {}
        """By post: the next, to which one of them has gone on."""
        self.suspect: int | None = None
        """The feature that it has halted to fire into."""
        self.reconnoitred = -1
        """The last place from which it has made a recon by fire."""
        self.last_moved = 0
        self.rests_until = 0
        """The initiative at which it goes on again, after a retreat."""
        self.awaits = 0
        """The set of places that it is waiting for others to leave."""
        self._options: Options | None = None

    def muster(self, own: Mapping[int, Stand], moved: bool = True) -> None:
        self.stands = stands = [own[stand_id] for stand_id in self.stand_ids if stand_id in own]
        last = stands[-1] if stands else None
        self.leader = last if last and last.profile.kind.commands == "platoon" else None
        self.dashes = None
        if moved:
            self.places = mask_of([stand.spot.near for stand in stands])
            self.forget()

    def forget(self) -> None:
        self._options = None
        self.plan_again()

    def plan_again(self) -> None:
        self.walks, self.dashes, self.barring, self.awaits = {}, None, set(), 0

    def minds(self, enemies: int, seen: int) -> bool:
        """Whether its plans may depend on a set of enemies, who see a set of places."""
        return bool(
            seen & self.places
            or (self._options and self._options.minds(enemies))
            or any(enemies & firers for firers in self.barring)
            or any(seen >> walk.end & 1 for walk in self.walks.values() if walk)
        )

    def is_engaged(self) -> bool:
        """Whether it has a target or faces fire, so that smoke may change its plans."""
        return bool(self.barring or self.dashes or (self._options and self._options.minds(-1)))

    def options(self, picture: Picture) -> Options:
        options = self._options = self._options or Options(picture)
        if options.stands is not self.stands:
            options.update(self.stands)
        return options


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
