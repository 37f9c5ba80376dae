"""Each event of a game as a sentence."""

from enfilade.crossfire.bogging import Footing
from enfilade.crossfire.initiative import PASSED
from enfilade.crossfire.terms import Status
from enfilade.game import OTHER, Event, events
from enfilade.game.position.profiles import roll_call
from enfilade.inputs.words import number_of, sentence, signed
from enfilade.reports.narrative.naming import Naming, compass
from enfilade.scenario.naming import names_in
from enfilade.scenario.victory.endings import ending_in_words
from enfilade.scenario.victory.wording import phrase
from enfilade.scenario.zones import zones_in_words
from enfilade.table.geometry import along

_EFFECTS = ("no effect", "pinned", "suppressed", "killed")
_GLANCES = ("a miss", "a hit that does not penetrate")
_MOVES = {
    None: "moves",
    "nudge": "has no room, and is nudged",
    "fall back": "falls back from the stalled charge",
}
_FOOTINGS = {
    Footing.FREE: "gets through",
    Footing.BOGGED: "bogs down, and cannot move until it gets free",
    Footing.MIRED: "is mired for good",
}
ON_THE_SPOT = (events.Pivoted, events.Rose, events.Dismounted, events.Arrived)
"""Moves that have happened by the time that the enemy may react."""
AND_THEN = "; "
"""Parts a long list, which a story prints a line at a time."""


class Narrator(Naming):
    """Puts one event into a sentence. It adds nothing that the event and the table don't say."""

    def tell(self, event: Event) -> str:
        return sentence(f"{self._words(event)}.")

    def _words(self, event: Event) -> str:
        tellers = (self._of_play, self._of_moves, self._of_fire, self._of_ground, self._of_fate)
        for tell in (*tellers, self._of_scenario, self._of_corrections):
            if words := tell(event):
                return words
        raise NotImplementedError(type(event))

    def _of_play(self, event: Event) -> str | None:
        match event:
            case events.Deployed(seat, placed, sections):
                parts = [
                    f"{self.name(each.stand)}{f' in a {each.works}' * bool(each.works)} in "
                    f"{self.place(each.at)}"
                    for each in placed
                ]
                parts += [f"{each.kind} in {self.place(each.middle)}" for each in sections]
                start = self._side(seat, "hide") if event.only else f"{self._side(seat, 'set')} up"
                return f"{start} {AND_THEN.join(parts) or 'with nothing in view'}"
            case events.TookInitiative(seat, number, minutes, why, who):
                when = f" at {self._time(minutes)}" if self._scenario.clock else ""
                whose = "" if who is None else f" ({self.name(who)})"
                why = f"{self._side(OTHER[seat])} passed" if why == PASSED.why else why
                since = f", since {why}{whose}" if why else ""
                return f"initiative {number} goes to {self._side(seat)}{when}{since}"
            case events.Passed(seat):
                return self._side(seat, "pass")
            case events.HeldFire(seat):
                return f"{self._side(seat, 'hold')} fire"
            case events.ClockRolled(advanced, minutes, rolls):
                verb = "moves on to" if advanced else "stays at"
                return f"the clock {verb} {self._time(minutes)}{self.dice(rolls)}"
            case events.ObjectiveChosen(seat, condition, rolls):
                aim = phrase(condition, names_in(self._scenario.layout))
                return f"{self._side(seat, 'draw' if rolls else 'take')} a secret objective: {aim}"
            case events.Ended():
                return ending_in_words(event.verdict, names_in(self._scenario.layout), self._side)
        return None

    def _of_scenario(self, event: Event) -> str | None:
        match event:
            case events.ZoneThrown(stand_ids, _, outlines, rolls):
                where = zones_in_words(outlines, self._scenario.layout)
                return f"{self.name(*stand_ids)} must start {where}{self.dice(rolls)}"
            case events.ArrivalThrown(stand_ids, success, rolls):
                platoon = self._battle.profiles[stand_ids[0]]
                news = "may now come on" if success else "has not yet come"
                return f"{self._army(platoon.seat)} {platoon.platoon.name} {news}{self.dice(rolls)}"
            case events.LightChanged(night):
                return "night falls" if night else "dawn comes, and the night’s rules end"
            case events.ShellsFell(weapon, None, rolls):
                return f"no {weapon} shells fall{self.dice(rolls)}"
            case events.ShellsFell(weapon, int(feature), rolls):
                mark = self._battle.table.feature(feature)
                return f"{weapon} shells fall on {mark}{self.dice(rolls)}"
            case events.FoundWorks(works):
                return f"a {works.kind} is revealed in {self.place(works.at)}"
        return None

    def _of_moves(self, event: Event) -> str | None:
        match event:
            case events.Moved(who, start, end, forced=forced) if start != end:
                return f"{self.name(who)} {_MOVES[forced]} to {self.place(end)}"
            case events.Moved(who, facing=facing) | events.Pivoted(who, facing):
                return f"{self.name(who)} turns to face {compass(facing)}"
            case events.Grouped(stand_ids):
                return f"{self._they(stand_ids, 'make')} a group move"
            case events.Hugged(who):
                return f"{self.name(who)} hugs the ground"
            case events.Rose(who):
                return f"{self.name(who)} gets up"
            case events.Boarded(who, vehicle):
                verb = "is hitched to" if self._battle.profiles[who].gun else "boards"
                return f"{self.name(who)} {verb} {self._battle.profiles[vehicle].name}"
            case events.Dismounted(who, vehicle):
                verb = "is unhitched from" if self._battle.profiles[who].gun else "gets out of"
                return f"{self.name(who)} {verb} {self._battle.profiles[vehicle].name}"
            case events.Arrived(who, at, replacement):
                verb = "is replaced" if replacement else "arrives"
                return f"{self.name(who)} {verb} in {self.place(at)}"
            case events.Left(who):
                return f"{self.name(who)} leaves the table"
        return None

    def _of_fire(self, event: Event) -> str | None:
        match event:
            case events.Fired():
                return self._of_shot(event)
            case events.BrokeDown(who):
                return f"the anti-tank weapon of {self.name(who)} breaks down for good"
            case events.CalledFire(who, left):
                return f"{self.name(who)} calls a fire mission, and has {left} left"
            case events.Shelled(weapon, target, before, status, rolls):
                result = _result(status if status > before else Status.READY, status)
                return f"{weapon} fire falls on {self.name(target)}{self.dice(rolls)}: {result}"
            case events.SmokeFired(screen, landed, rolls):
                middle = along(screen.start, screen.end, 0.5)
                result = "lands" if landed else "fails to land"
                whose = self._army(screen.owner)
                return f"{whose} smoke {result} in {self.place(middle)}{self.dice(rolls)}"
            case events.Reconnoitred(_, feature, success, found, rolls):
                seen = (
                    f"finds {number_of(found, 'hidden stand')}" if found else "finds nobody hiding"
                )
                mark = self._battle.table.feature(feature)
                return (
                    f"recon by fire from {self._firers(event)} at {mark}{self.dice(rolls)} "
                    f"{seen if success else 'shows nothing'}{self._still_hidden(event)}"
                )
        return None

    def _of_shot(self, shot: events.Fired) -> str:
        words = f"{self._firers(shot)} fire" + "s" * (len(shot.stands) < 2)
        profiles = self._battle.profiles
        carried = shot.stands and profiles[shot.stands[0]].entry.carries
        if carried and profiles[shot.target].vehicle:
            words += f" its {carried}"
        words += f" {'reactively at' if shot.reactive else 'at'} {self.name(shot.target)}"
        if shot.commander is not None:
            words += f", in a crossfire under {profiles[shot.commander].name}"
        glanced = shot.hit is not None and not shot.effect
        result = _GLANCES[bool(shot.hit)] if glanced else _result(shot.effect, shot.status)
        words += f"{self.dice(shot.rolls)}: {result}"
        if shot.no_fire:
            words += f". NO FIRE for {roll_call(self._battle.profiles, shot.no_fire)}"
        return words + self._still_hidden(shot)

    def _firers(self, shot: events.Fired | events.Reconnoitred) -> str:
        """The enemy is not told who has fired from hiding."""
        if not shot.unseen or shot.unseen.stands:
            return self.name(*shot.stands)
        if not shot.stands:
            return "someone in hiding"
        return f"{self.name(*shot.stands)}, with someone in hiding,"

    def _still_hidden(self, shot: events.FiringEvent) -> str:
        hidden = shot.unseen.stands if shot.unseen else ()
        return f". Still hidden: {roll_call(self._battle.profiles, hidden)}" if hidden else ""

    def _of_ground(self, event: Event) -> str | None:
        match event:
            case events.FoundMines(section):
                return f"a minefield is revealed in {self.place(section.middle)}"
            case events.MinesAttacked(who, status, rolls):
                return f"mines attack {self.name(who)}{self.dice(rolls)}: {_EFFECTS[status]}"
            case events.TriedWire(who, success, rolls):
                verb = "gets through" if success else "is held up by"
                return f"{self.name(who)} {verb} the wire{self.dice(rolls)}"
            case events.Cleared(who, section, success, rolls):
                verb = "flattens" if not rolls else "clears" if success else "fails to clear"
                where = self.place(section.middle)
                return f"{self.name(who)} {verb} the {section.kind} in {where}{self.dice(rolls)}"
            case events.TriedGoing(who, footing, rolls, None):
                result = {Footing.FREE: "gets free", Footing.BOGGED: "stays bogged"}.get(footing)
                return f"{self.name(who)} {result or 'is mired for good'}{self.dice(rolls)}"
            case events.TriedGoing(who, footing, rolls, str(terrain)):
                result = _FOOTINGS.get(footing, f"is {footing.value}")
                return (
                    f"{self.name(who)} tries the {terrain.lower()}{self.dice(rolls)} and {result}"
                )
        return None

    def _of_fate(self, event: Event) -> str | None:
        match event:
            case events.Revealed(who, at, status=status):
                shaken = f", already {_EFFECTS[status]}" if status else ""
                return f"{self.name(who)} is revealed in {self.place(at)}{shaken}"
            case events.Promoted(who, commander):
                return (
                    f"{self.name(who)} takes the place of {self._battle.profiles[commander].name}"
                )
            case events.Rallied(who, _, rolls, Status() as worse):
                failing = f"{self.name(who)} fails to rally{self.dice(rolls)}"
                return f"{failing}, and is {_EFFECTS[worse]} by the commissar"
            case events.Rallied(who, success, rolls):
                verb = "rallies" if success else "fails to rally"
                return f"{self.name(who)} {verb}{self.dice(rolls)}"
            case events.Charged(stand_ids, target):
                return f"{self._they(stand_ids, 'charge')} {self.name(target)}"
            case events.Fought(attackers, defenders, rolls=()):
                return f"{self._they(attackers, 'overrun')} {self.name(*defenders)}"
            case events.Fought(attackers, defenders, lead, won, rolls):
                return (
                    f"{self._they(attackers, 'fight')} {self.name(*defenders)} at {signed(lead)}"
                    f"{self.dice(rolls)}: {'after a tie, ' * (len(rolls) > 2)}"
                    f"the assault {'succeeds' if won else 'fails'}"
                )
            case events.Lost(who, "promotion"):
                return f"{self.name(who)} is given up for that, and counts as lost"
            case events.Lost(who, cause, at):
                return f"{self.name(who)} is lost to {cause} in {self.place(at)}"
        return None

    def _of_corrections(self, event: Event) -> str | None:
        match event:
            case events.SightSet(who, target, seen):
                found = f"{self.name(who)} {'can' if seen else 'cannot'} see {self.name(target)}"
            case events.CoverSet(who, target, cover):
                found = f"{self.name(target)} has {'no ' * (not cover)}cover from {self.name(who)}"
            case events.Shifted(who, at):
                found = f"{self.name(who)} is shifted to {self.place(at)}"
            case events.StatusSet(who, status):
                found = f"{self.name(who)} is {status.name.lower()}"
            case _:
                return None
        return f"corrected from the real table: {found}"


def _result(effect: Status, status: Status) -> str:
    return f"still {_EFFECTS[status]}" if status and not effect else _EFFECTS[effect]
