"""A log as the page shows it: sentences, with their dice apart and a cue for the table."""

from collections.abc import Iterable

from msgspec import Struct

from enfilade.game import Event, events
from enfilade.reports.narrative.narrator import Narrator
from enfilade.scenario.model import Seat
from enfilade.table.geometry import Point

_GRAVE = (events.Lost, events.Revealed, events.FoundMines, events.Ended)


class Cue(Struct, frozen=True, omit_defaults=True):
    """What to draw as an event is told."""

    path: tuple[Point, Point] | None = None
    firers: tuple[int, ...] = ()
    target: int | None = None
    stand: int | None = None


class Entry(Struct, frozen=True, omit_defaults=True):
    number: int
    """The event's position in this seat's log, from 0."""
    text: str
    rolls: events.Rolls = ()
    begins: Seat | None = None
    """The side whose initiative this begins."""
    grave: bool = False
    cue: Cue | None = None


class Teller(Narrator):
    """Leaves out inches and faces, since the reader has the table and the dice before him."""

    def dice(self, rolls: events.Rolls) -> str:
        return ""

    def place(self, point: Point) -> str:
        spot = self._battle.spot(point)
        if spot.feature:
            return str(spot.feature)
        return f"the open beside {spot.touching[0]}" if spot.touching else "the open"

    def entries(self, log: Iterable[Event], first: int = 0) -> list[Entry]:
        """Holding fire is left out, since most such pauses had nothing to choose."""
        return [
            Entry(
                number,
                self._text(event),
                getattr(event, "rolls", ()),
                event.seat if isinstance(event, events.TookInitiative) else None,
                isinstance(event, _GRAVE),
                _cue(event),
            )
            for number, event in enumerate(log, first)
            if not isinstance(event, events.HeldFire)
        ]

    def _text(self, event: Event) -> str:
        if isinstance(event, events.Deployed):
            return f"The {event.seat} {'hides some of its force' if event.only else 'sets up'}."
        if isinstance(event, events.Moved) and self.place(event.start) == self.place(event.end):
            return self.tell(event).replace(" moves to ", " moves on in ")
        return self.tell(event)


def _cue(event: Event) -> Cue | None:
    match event:
        case events.Moved(stand, start, end):
            return Cue(path=(start, end), stand=stand)
        case events.Fired(stands, target):
            return Cue(firers=stands, target=target)
        case events.Fought(attackers, defenders):
            return Cue(firers=attackers, target=defenders[0])
        case events.Shelled(target=stand) | events.MinesAttacked(stand):
            return Cue(target=stand)
    return Cue(stand=actor) if (actor := getattr(event, "stand", None)) is not None else None
