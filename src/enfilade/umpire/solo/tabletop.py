"""Where everyone is and who sees whom, and the entries that those facts make of an action."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from enfilade.crossfire import close_combat
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game.position.profiles import Profile, roll_call
from enfilade.scenario.model import OTHER, Seat
from enfilade.umpire.entries import MOST_IN_A_GROUP, CallBarrage, CloseIn, Shelter, Shoot, TryRally
from enfilade.umpire.game import UmpiredGame
from enfilade.umpire.notebook import StandNote
from enfilade.umpire.solo.notes import SoloNotes, line_between
from enfilade.umpire.solo.sketch import START_LINE, Place, Sketch

PLAYER: Seat = "attacker"
COMPUTER: Seat = "defender"


class SoloTable:
    """It reads the game as it is at each call. Only `everyone` and `place` tell of the plot."""

    def __init__(self, game: UmpiredGame, sketch: Sketch, notes: SoloNotes) -> None:
        self.game, self.sketch, self.notes = game, sketch, notes
        self.profiles, self.rules = game.encounter.profiles, game.encounter.rules

    def note(self, stand_id: int) -> StandNote:
        return self.game.notebook.stands[stand_id]

    def everyone(self, seat: Seat) -> list[Profile]:
        return [each for each in self.game.encounter.roster[seat] if self.note(each.id).in_play]

    def is_hidden(self, stand_id: int) -> bool:
        return stand_id in self.game.plots[COMPUTER].stands and not self.note(stand_id).shown

    def shown(self, seat: Seat, at: Place | None = None) -> list[Profile]:
        """The stands whose figures are on the table."""
        seen = (each for each in self.everyone(seat) if not self.is_hidden(each.id))
        return [each for each in seen if at in (None, self.place(each.id))]

    def place(self, stand_id: int) -> Place:
        plotted = self.game.plots[COMPUTER].stands
        return self.notes.places.get(stand_id) or plotted.get(stand_id, START_LINE)

    def groups(self, stands: Iterable[Profile]) -> list[list[Profile]]:
        """By platoon and place."""

        def key(profile: Profile) -> tuple[int, Place]:
            return profile.platoon_id, self.place(profile.id)

        return [list(group) for _, group in groupby(sorted(stands, key=key), key)]

    @property
    def setting_up(self) -> bool:
        """Until the first contact or pass, the player may put stands in his own features unseen."""
        return self.game.notebook.initiative == 1 and not self.shown(COMPUTER)

    def can_move(self, stand_id: int) -> bool:
        note = self.note(stand_id)
        fit = note.in_play and not (note.status or note.stuck)
        return fit and not (
            self.profiles[stand_id].kind.sniper and self.place(stand_id) != START_LINE
        )

    def can_fire(self, profile: Profile) -> bool:
        note, reacting = self.note(profile.id), profile.seat != self.game.notebook.phasing
        return profile.armed and note.status is not SUPPRESSED and not (reacting and note.no_fire)

    def told_of(self, a: Place, b: Place) -> bool | None:
        return self.notes.sight.get(line_between(a, b))

    def learn(self, lines: Iterable[tuple[Place, Place, bool]]) -> None:
        self.notes.sight = self.notes.sight | {line_between(a, b): x for a, b, x in lines if a != b}

    def sees(self, a: Place, b: Place, guessing: bool = False) -> bool:
        """Smoke on a feature hides it from all the others."""
        smoked = any(screen.where in (a, b) for screen in self.game.notebook.smoke)
        return a == b or (not smoked and self.in_line(a, b, guessing))

    def in_line(self, a: Place, b: Place, guessing: bool) -> bool:
        """By the player's word, or else if `guessing` by the sketch."""
        told = self.told_of(a, b)
        return guessing and self.sketch.seems_to_see(a, b) if told is None else told

    def volleys(self, stands: Sequence[Profile], target: Profile) -> list[list[Profile]]:
        """How stands of one platoon and place would fire: as a firegroup, and the rest alone."""
        able = [
            p for p in stands if self.can_fire(p) and (p.weapon if target.vehicle else p.shoots)
        ]
        group = [each for each in able if each.combines and each.attached and not target.vehicle]
        alone = [[each] for each in able if each not in group]
        return [group[:MOST_IN_A_GROUP], *alone] if group else alone

    def shot(self, firers: Sequence[Profile], target: int, ambush: bool = False) -> Shoot:
        here, there = self.place(firers[0].id), self.place(target)
        inches = self.sketch.inches(here, there)
        stand_ids = tuple(each.id for each in firers)
        return Shoot(stand_ids, target, self._shelter(there), ambush, inches=inches)

    def is_across_ground(self, shot: Shoot) -> bool:
        """Stands in one place always see each other."""
        return self.place(shot.stands[0]) != self.place(shot.target)

    def barrage(self, caller: int, target: int) -> CallBarrage:
        return CallBarrage(caller, target, self._shelter(self.place(target), from_barrage=True))

    def _shelter(self, at: Place, from_barrage: bool = False) -> Shelter:
        if not self.sketch.has_cover(at, from_barrage):
            return "open"
        return "bunker" if self.sketch.terrain[at].bunker else "cover"

    def rally(self, profile: Profile) -> TryRally:
        """With the best commander who is there. Only a revealed enemy denies it being unseen."""
        here = self.place(profile.id)
        helpers = [each for each in self._commanders_with(profile) if each.entry.rally > 0]
        best = max(helpers, key=lambda each: each.entry.rally, default=None)
        foes = (
            p for p in self.shown(OTHER[profile.seat]) if self.rules.rally.staff_see or not p.staff
        )
        seen = any(self.sees(here, self.place(each.id), guessing=True) for each in foes)
        return TryRally(profile.id, best.id if best else None, not seen)

    def melee(self, chargers: Sequence[int], target: Profile) -> CloseIn:
        """All in a structure defend it. Outside, a squad joins a weaker target, and a commander."""
        there, rules = self.place(target.id), self.rules.close_combat
        others = [each for each in self.shown(target.seat, there) if each is not target]
        if not (structure := self.sketch.capacity(there) is not None):
            squads = [each for each in others if close_combat.fights_as_squad(rules, each.kind)]
            helpers = [each for each in self._commanders_with(target) if each in others]
            others = squads[: close_combat.calls_neighbour(rules, target.kind)] + helpers[:1]
        defenders = (target.id, *(each.id for each in others))
        return CloseIn(tuple(chargers[:MOST_IN_A_GROUP]), defenders[:MOST_IN_A_GROUP], structure)

    def _commanders_with(self, profile: Profile) -> list[Profile]:
        here = self.place(profile.id)
        near = (each for each in profile.superiors if self.place(each) == here)
        notes = {each: self.note(each) for each in near}
        return [
            self.profiles[n] for n, x in notes.items() if x.in_play and x.status is not SUPPRESSED
        ]

    def roll_call(self, stand_ids: Sequence[int]) -> str:
        return roll_call(self.profiles, stand_ids)
