"""A log as the page shows it: sentences, with their dice apart and a cue for the table."""

from collections.abc import Sequence

from msgspec import Struct

from enfilade.game import Event, events
from enfilade.reports.narrative.narrator import Narrator
from enfilade.scenario.model import Seat
from enfilade.table.geometry import Point
from enfilade.web.games.showing.explanations import explained

_GRAVE = (events.Lost, events.Revealed, events.FoundMines, events.LightChanged, events.Ended)
_TRIES: dict[type, str] = {
    events.Rallied: "tries to rally",
    events.TriedWire: "tries to cross the wire",
    events.Cleared: "tries to clear the way",
    events.TriedGoing: "tries the going",
}


class Cue(Struct, frozen=True, omit_defaults=True):
    """What to draw as an event is told."""

    path: tuple[Point, Point] | None = None
    firers: tuple[int, ...] = ()
    target: int | None = None
    stand: int | None = None


class JournalEntry(Struct, frozen=True, omit_defaults=True):
    number: int
    """The event's position in this seat's log, from 0."""
    text: str
    rolls: events.Rolls = ()
    working: tuple[str, ...] = ()
    """What the dice needed."""
    begins: Seat | None = None
    """The side whose initiative this begins."""
    cause: int | None = None
    """The number of the throw by which the other side lost it."""
    grave: bool = False
    routine: bool = False
    """It belongs in the log, but is not worth showing on the table."""
    cue: Cue | None = None


class Journal(Narrator):
    """Leaves out inches and faces, since the reader has the table and the dice before him."""

    def dice(self, rolls: events.Rolls) -> str:
        return ""

    def place(self, point: Point) -> str:
        spot = self._battle.spot(point)
        if spot.feature:
            return str(spot.feature)
        return f"the open beside {spot.touching[0]}" if spot.touching else "the open"

    def entries(self, log: Sequence[Event], first: int = 0) -> list[JournalEntry]:
        """From event `first` on. Holding fire is left out, as most pauses had nothing to choose."""
        return [
            JournalEntry(
                number,
                self._text(event),
                getattr(event, "rolls", ()),
                self.working(event),
                event.seat if isinstance(event, events.TookInitiative) else None,
                _cause(log, number),
                isinstance(event, _GRAVE),
                _is_routine(event),
                _cue(event),
            )
            for number, event in enumerate(log[first:], first)
            if not isinstance(event, events.HeldFire)
        ]

    def foretell(self, event: events.DiceEvent) -> str | None:
        """What the dice of an event are to decide, with nothing of how they fell."""
        match event:
            case events.Fired(stand_ids, target, reactive=reactive):
                at = "reactively at" if reactive else "at"
                return f"{self._they(stand_ids, 'fire')} {at} {self.name(target)}"
            case events.Shelled(weapon, target):
                return f"{weapon} fire falls on {self.name(target)}"
            case events.Reconnoitred(stand_ids, feature):
                mark = self._battle.table.feature(feature)
                return f"recon by fire from {self.name(*stand_ids)} at {mark}"
            case events.ShellsFell(weapon):
                return f"{weapon} shells may be on their way"
            case events.SmokeFired(screen):
                return f"{self._army(screen.owner)} smoke is on its way"
            case events.Fought(attackers, defenders):
                return f"{self._they(attackers, 'fight')} {self.name(*defenders)}"
            case events.ClockRolled():
                return "time may pass"
            case events.MinesAttacked(who):
                return f"mines attack {self.name(who)}"
            case (
                events.Rallied(who)
                | events.TriedWire(who)
                | events.Cleared(who)
                | events.TriedGoing(who)
            ):
                return f"{self.name(who)} {_TRIES[type(event)]}"
        return None

    def _text(self, event: Event) -> str:
        if isinstance(event, events.Deployed):
            side = self._side(event.seat, "set").capitalize()
            return f"{side} up{' the rest in secret' if event.only else ''}."
        if isinstance(event, events.Moved) and self.place(event.start) == self.place(event.end):
            return self.tell(event).replace(" moves to ", " moves on in ")
        return self.tell(event)

    def working(self, event: object) -> tuple[str, ...]:
        if not isinstance(event, events.DiceEvent):
            return ()
        group = isinstance(event, events.Fired) and len(event.stands) > 1
        worst = "mire" if isinstance(event, events.TriedGoing) else "kill"
        return explained(event.working, self._battle.rules.fire, group, worst)


def _is_routine(event: Event) -> bool:
    if isinstance(event, events.TookInitiative):
        return not event.why
    if isinstance(event, events.ShellsFell):
        return event.feature is None
    return isinstance(event, events.ZoneThrown | events.ClockRolled | events.Deployed)


def _cause(log: Sequence[Event], number: int) -> int | None:
    """The last throw of the initiative before, or the last to befall the mover who lost it."""
    taken = log[number]
    if not isinstance(taken, events.TookInitiative):
        return None
    for earlier in reversed(range(number)):
        event = log[earlier]
        if isinstance(event, events.Passed | events.TookInitiative):
            break
        if isinstance(event, events.DiceEvent) and not isinstance(event, events.ClockRolled):
            cue = _cue(event) or Cue()
            if taken.stand is None or taken.stand in (cue.target, cue.stand):
                return earlier
    return None


def _cue(event: Event) -> Cue | None:
    match event:
        case events.Moved(stand_id, start, end):
            return Cue(path=(start, end), stand=stand_id)
        case events.Fired(stand_ids, target):
            return Cue(firers=stand_ids, target=target)
        case events.Fought(attackers, defenders):
            return Cue(firers=attackers, target=defenders[0])
        case events.Shelled(target=stand_id) | events.MinesAttacked(stand_id):
            return Cue(target=stand_id)
    return Cue(stand=actor) if (actor := getattr(event, "stand", None)) is not None else None
