"""What a game's stands, sides, places and dice are called in a sentence."""

from enfilade.game import Battle, events
from enfilade.game.position.profiles import army_name, roll_call
from enfilade.scenario.model import Seat
from enfilade.table.geometry import Point

_COMPASS = (
    "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west",
)  # fmt: skip


def compass(degrees: float) -> str:
    return _COMPASS[round(degrees / 45) % 8]


class Naming:
    """To a `reader`, the sides are "you" and "the enemy"."""

    def __init__(self, battle: Battle, reader: Seat | None = None) -> None:
        self._battle, self._scenario, self._reader = battle, battle.scenario, reader

    def name(self, *stand_ids: int) -> str:
        """Stands of one side, such as "British 1 Platoon Rifle 2 and HMG"."""
        seat = self._battle.profiles[stand_ids[0]].seat
        return f"{self._army(seat)} {roll_call(self._battle.profiles, stand_ids)}"

    def dice(self, rolls: events.Rolls) -> str:
        throws = " | ".join(" ".join(map(str, roll.faces)) or roll.purpose for roll in rolls)
        return f" [{throws}]" if rolls else ""

    def place(self, point: Point) -> str:
        spot, where = self._battle.spot(point), f"at {point[0]:.1f}, {point[1]:.1f}"
        if spot.feature:
            return f"{spot.feature} {where}"
        for feature in spot.touching:
            if self._battle.table.kind(feature).linear:
                return f"the shelter of {feature} {where}"
        return f"the open by {spot.touching[0]} {where}" if spot.touching else f"the open {where}"

    def _army(self, seat: Seat) -> str:
        if self._reader:
            return "your" if seat == self._reader else "enemy"
        return army_name(self._scenario, seat)

    def _side(self, seat: Seat, verb: str = "") -> str:
        """Such as "the attacker", or with a verb, "you pass" or "the enemy passes"."""
        if seat == self._reader:
            return f"you {verb}".strip()
        ending = verb and ("es" if verb.endswith("s") else "s")
        return f"the {'enemy' if self._reader else seat} {verb}{ending}".strip()

    def _time(self, minutes: int) -> str:
        return self._scenario.clock.time(minutes) if self._scenario.clock else ""

    def _they(self, stand_ids: tuple[int, ...], verb: str) -> str:
        return f"{self.name(*stand_ids)} {verb}{'s' if len(stand_ids) == 1 else ''}"
