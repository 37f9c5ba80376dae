"""All that is settled before a game with miniatures starts: its scenario and its rules."""

from functools import cached_property

from msgspec import Struct

from enfilade.crossfire.rules import CrossfireRules
from enfilade.game.position.profiles import Profile, army_name, profiles_of, roll_call
from enfilade.scenario.model import SEATS, Outline, Scenario, Seat
from enfilade.scenario.night import by_night
from enfilade.table.geometry import middle
from enfilade.umpire.locations import Where, is_mapped, locations_of, nearest_name, reaching


class DrawnMinefield(Struct, frozen=True):
    """A section of mines that the scenario has drawn. A plot names it by its middle."""

    owner: Seat
    where: Where
    outline: Outline
    reach: tuple[Where, ...]
    """Everywhere that a stand might meet it."""


class Encounter:
    """`rules` include the scenario's special rules. Unlike a `Battle`, it needs no map."""

    def __init__(self, scenario: Scenario, rules: CrossfireRules) -> None:
        self.scenario, self.rules = scenario, rules
        self.mapped = is_mapped(scenario.layout)
        self.locations = locations_of(scenario.layout, rules)
        self.profiles = profiles_of(scenario, rules)
        self.roster = {
            seat: tuple(profile for profile in self.profiles if profile.seat == seat)
            for seat in SEATS
        }
        self.plotters = tuple(seat for seat in SEATS if self._has_secrets(seat))
        """The sides that seal a plot before the game begins."""

    @cached_property
    def drawn_minefields(self) -> list[DrawnMinefield]:
        known = self.locations
        return [
            DrawnMinefield(seat, nearest_name(known, middle(each)), each, reaching(known, each))
            for seat in SEATS
            for each in self.scenario.side(seat).minefields
            if self.mapped
        ]

    def rules_at(self, minutes: int) -> CrossfireRules:
        return self._night_rules if self.scenario.is_night(minutes) else self.rules

    @cached_property
    def _night_rules(self) -> CrossfireRules:
        return by_night(self.rules)

    def side(self, seat: Seat) -> str:
        """Such as "German defender"."""
        nation = self.scenario.side(seat).nation
        return seat.title() if nation == "Other" else f"{nation} {seat}"

    def name(self, *stand_ids: int) -> str:
        """Stands of one side, such as "British 1 Platoon Rifle 2 and HMG"."""
        army = army_name(self.scenario, self.profiles[stand_ids[0]].seat)
        return f"{army} {roll_call(self.profiles, stand_ids)}"

    def most_mines(self, seat: Seat) -> int:
        side = self.scenario.side(seat)
        return len(side.minefields) + side.spare_minefields

    def _has_secrets(self, seat: Seat) -> bool:
        obstacles = self.most_mines(seat) + self.scenario.side(seat).spare_wire
        objective = self.scenario.victory.secret_objective(seat)
        return bool(obstacles or objective) or any(map(may_hide, self.roster[seat]))


def may_hide(profile: Profile) -> bool:
    return not profile.platoon.is_reinforcement and (profile.platoon.hidden or profile.kind.sniper)
