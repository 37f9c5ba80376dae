"""An umpired game with its seats and PINs: who may enter what, and never twice. Plain logic."""

from collections.abc import Iterator, Sequence
from random import Random

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from enfilade.chance import RolledDice
from enfilade.game.history.record import damage_reported
from enfilade.inputs.errors import InputError
from enfilade.scenario.model import OTHER, SEATS, Seat
from enfilade.umpire import Announcement, Entry, Plot, UmpiredGame, dumps, loads
from enfilade.umpire import entries as told
from enfilade.umpire.notebook import Topic
from enfilade.umpire.record import scrambled, unscrambled
from enfilade.web.core.browsers import Browser
from enfilade.web.core.refusals import ConflictError, ForbiddenError
from enfilade.web.games.hosting import ownership
from enfilade.web.games.hosting.saved import GameHeading, Saved, Summary
from enfilade.web.games.hosting.stamps import MOVED_ON, Stamp
from enfilade.web.umpire.pins import FREE_GUESSES, PinLock, WrongPinError

_MOVES = (told.Enter, told.NameMover, told.NameHelper, told.MoveInMines, told.ThrowEntry)
"""What only the side with the initiative enters. Either side may keep the records."""
_MISSIONS = (told.CallBarrage, told.CallSmoke, told.SetMissions)
_NAME_STANDS = ("stand", "stands", "target", "defenders", "commander")


class _Secrets(Struct):
    drawn: dict[Seat, int]
    drafts: dict[Seat, Plot] = {}


class _Stored(Struct, kw_only=True, omit_defaults=True):
    """Give any new field a default."""

    game: Raw
    locks: dict[Seat, PinLock] = {}
    secrets: str = ""
    """The scrambled `_Secrets`."""
    drawn: dict[Seat, int] = {}
    """Only in a game that has no `secrets`."""
    unproven: tuple[Seat, ...] = ()
    solo: Raw = Raw(b"null")


class KeptGame:
    def __init__(self, heading: GameHeading, game: UmpiredGame) -> None:
        self.heading, self.game = heading, game
        self.locks: dict[Seat, PinLock] = {}
        self.drawn: dict[Seat, int] = {}
        """Secret objectives that are drawn by lot. That is done once, at the start."""
        self.drafts: dict[Seat, Plot] = {}
        """Plots as far as they have been drawn up. The umpire heeds only those that are sealed."""
        self.unproven: tuple[Seat, ...] = ()
        """The sides whose PINs a restored copy needs, so that neither can probe it alone."""
        self.solo = Raw(b"null")
        """What the computer keeps, if it plays a side."""

    @classmethod
    def start(
        cls,
        game: UmpiredGame,
        rules: str,
        seat: Seat,
        opponent: str,
        browser: Browser,
        luck: Random,
    ) -> "KeptGame":
        occupants = ownership.first_occupants(seat, opponent, browser)
        kept = cls(
            GameHeading(rules, _summary(game), occupants, opponent == ownership.ONE_DEVICE), game
        )
        for each in SEATS:
            secret = game.encounter.scenario.victory.secret_objective(each)
            if secret and secret.drawn:
                kept.drawn[each] = luck.randrange(len(secret.parts))
        return kept

    @classmethod
    def resume(cls, saved: Saved) -> "KeptGame":
        with damage_reported():
            stored = msgspec.json.decode(saved.record, type=_Stored)
            text = stored.secrets
            secrets = unscrambled(text, _Secrets) if text else _Secrets(stored.drawn)
        kept = cls(saved.heading, loads(bytes(stored.game).decode()))
        kept.locks, kept.unproven, kept.solo = stored.locks, stored.unproven, stored.solo
        kept.drawn, kept.drafts = secrets.drawn, secrets.drafts
        return kept

    @property
    def saved(self) -> Saved:
        stored = _Stored(
            game=Raw(dumps(self.game)),
            locks={} if self.game.notebook.opened else self.locks,  # A PIN may be used elsewhere.
            secrets=scrambled(_Secrets(self.drawn, self.drafts)),
            unproven=self.unproven,
            solo=self.solo,
        )
        heading = replace(self.heading, summary=_summary(self.game))
        return Saved(heading, msgspec.json.encode(stored).decode())

    @property
    def is_solo(self) -> bool:
        return bytes(self.solo) != b"null"

    def revision(self, seat: Seat) -> int:
        return self.heading.occupants[seat].revision

    def sides(self, seat: Seat) -> tuple[Seat, ...]:
        """Those for which this seat's phone speaks."""
        return SEATS if self.heading.one_device else (seat,)

    def known(self, side: Seat) -> list[int]:
        """The stands of a side that both players have seen or heard."""
        game, hiding = self.game, self.game.hiding(side)
        notes = game.notebook.stands
        listed = (each.id for each in game.encounter.roster[side] if game.notebook.initiative)
        return [n for n in listed if not notes[n].waiting and (n not in hiding or notes[n].heard)]

    def unlock(self, seat: Seat, side: Seat, pin: str, now: float) -> None:
        """Check a side's PIN. The first that it gives is its PIN from then on."""
        self._check_speaks_for(seat, side)
        if side not in self.locks:
            self.locks[side] = PinLock.of(pin)
            # Whoever comes first may choose it, so its side must be able to tell that one has.
            self._announce("plot", f"The {side} has chosen a PIN.")
        before = self.locks[side]
        self.locks[side] = lock = before.after(pin, now)
        if lock.failures:
            if lock.failures == FREE_GUESSES:
                guesses = f"{FREE_GUESSES} wrong PINs have been tried on the {side}’s plot."
                self._announce("correction", guesses)
            raise WrongPinError(f"that is not the {side}’s PIN. {lock.advice(now)}")
        if before.successor:
            what = "stays as it was" if lock.salt == before.salt else "has been replaced"
            self._announce("correction", f"The {side}’s PIN {what}.")
        if side in self.unproven:
            self.unproven = tuple(each for each in self.unproven if each != side)
            self.tell_both()

    def replace_pin(self, seat: Seat, side: Seat, pin: str, now: float) -> None:
        self._check_speaks_for(seat, side)
        if side not in self.locks:
            raise ConflictError(MOVED_ON)
        if side in self.unproven:  # Its owner may not be there to object.
            raise ForbiddenError("a restored copy needs the PIN that it was backed up with.")
        self.locks[side] = self.locks[side].giving_way_to(pin, now)
        self._announce("correction", f"A new PIN has been asked for, for the {side}’s plot.")

    def keep_draft(self, side: Seat, plot: Plot) -> None:
        """For a side whose PIN came with it."""
        known, own = self.game.locations.keys(), {p.id for p in self.game.encounter.roster[side]}
        too_long = max(len(plot.mines), len(plot.wire)) > len(known)
        if too_long or not (plot.locations <= known and plot.stands.keys() <= own):
            raise InputError("that plot is not for this game.")
        self.drafts[side] = replace(plot, against={})

    def _announce(self, topic: Topic, text: str) -> None:
        self.game.announce(Announcement(topic, text))
        self.tell_both()

    def enter(
        self,
        seat: Seat,
        stamp: Stamp,
        entries: Sequence[Entry],
        dice: RolledDice | None = None,
        unlocked: Seat | None = None,
    ) -> None:
        """`unlocked` is the side whose PIN came with the entries."""
        self._check_not_solo()
        # Two phones may be sealing their plots at once.
        stamp = stamp if self.game.notebook.initiative else replace(stamp, revision=None)
        if self.is_new(seat, stamp):
            if not (entries or (dice and self.game.awaits_throw)):
                raise ConflictError(MOVED_ON)
            for entry in entries:
                self._check_may_enter(seat, entry, unlocked)
            self._enter_what_is_allowed(list(map(self._as_drawn, entries)), dice)
            self._drop_drafts(entries)
            self.done(seat, stamp)

    def _drop_drafts(self, entries: Sequence[Entry]) -> None:
        """One that corrects a plot in play is out of date as soon as anything else happens."""
        sealed = [each.seat for each in entries if isinstance(each, told.SealPlot)]
        for side in SEATS if self.game.notebook.initiative else sealed:
            self.drafts.pop(side, None)

    def _enter_what_is_allowed(self, entries: list[Entry], dice: RolledDice | None) -> None:
        """To refuse them all for the last one's sake would tell, unlogged, what the first found."""
        try:
            self.game.enter(*entries, dice=dice)
        except InputError as refusal:
            if len(entries) < 2:
                raise
            self._enter_what_is_allowed(entries[:-1], None)
            self.game.announce(Announcement("correction", f"Not entered: {refusal.problem}"))

    def take_back(self, seat: Seat, stamp: Stamp) -> None:
        self._check_not_solo()
        if self.is_new(seat, stamp):
            self.game.take_back()
            self.done(seat, stamp)

    def is_new(self, seat: Seat, stamp: Stamp) -> bool:
        """Whether a tap is still to be done."""
        if not stamp.is_new_to(self.heading.occupants[seat]):
            return False
        if self.unproven:
            raise ForbiddenError("a restored game goes on once each side has given its PIN.")
        return True

    def done(self, seat: Seat, stamp: Stamp) -> None:
        self.heading = ownership.changed(self.heading, seat, token=stamp.token)
        self.tell_both()

    def tell_both(self) -> None:
        for seat in SEATS:
            self.heading = ownership.changed(self.heading, seat, revision=self.revision(seat) + 1)

    def may_open(self, seat: Seat) -> bool:
        """On two phones the loser accepts the verdict, or a false entry could open his plot."""
        ended = self.game.notebook.ended
        if ended is None:
            return False
        return not (ended.winner == seat and ownership.has_friend(self.heading, seat))

    def can_invite(self, seat: Seat) -> bool:
        """A seat can be offered again until its side has a PIN, or has begun to play."""
        heading = self.heading
        ours = heading.occupants[seat].started and not heading.one_device
        unsettled = not (self.game.notebook.initiative and ownership.has_friend(heading, seat))
        return ours and unsettled and OTHER[seat] not in self.locks

    def leave(self, seat: Seat) -> None:
        """Give up the seat, and with it any game that is unfinished."""
        notebook = self.game.notebook
        if not notebook.ended:
            self.game.enter(told.GiveUp(seat), told.OpenPlots())
        elif self.may_open(seat) and not notebook.opened:
            self.game.enter(told.OpenPlots())
        self.heading = ownership.vacated(self.heading, seat)
        self.tell_both()

    def _as_drawn(self, entry: Entry) -> Entry:
        if isinstance(entry, told.SealPlot) and entry.seat in self.drawn:
            return replace(entry, plot=replace(entry.plot, objective=self.drawn[entry.seat]))
        return entry

    def _check_not_solo(self) -> None:
        if self.is_solo:
            raise ForbiddenError("this is a solo game, which has a page of its own.")

    def _check_speaks_for(self, seat: Seat, side: Seat) -> None:
        self._check_not_solo()
        if side not in self.sides(seat):
            raise ForbiddenError(f"that is for the {side} to enter, on the other phone.")

    def _check_may_enter(self, seat: Seat, entry: Entry, unlocked: Seat | None) -> None:
        roster = self.game.encounter.roster
        own = {each.id for each in roster[unlocked]} if unlocked else set()
        # A hidden stand gets the same words as one that there never was.
        known = {n for side in SEATS for n in self.known(side)}
        unseen = {n for side in SEATS for n in self.game.hiding(side)}
        if isinstance(entry, _MISSIONS):  # An observer who has been heard may call again.
            unseen.discard(entry.stand)
        if {*_stands_in(entry)} - own - (known - unseen):
            raise InputError("no such stand is on the table.")
        if isinstance(entry, told.SealPlot | told.BreakCover):
            ours = (
                entry.seat == unlocked if isinstance(entry, told.SealPlot) else entry.stand in own
            )
            if not ours:
                raise ForbiddenError("that takes the PIN of the side whose plot it is.")
        elif isinstance(entry, told.GiveUp):
            self._check_speaks_for(seat, entry.seat)
        elif isinstance(entry, told.Shoot):
            self._check_speaks_for(seat, self.game.encounter.profiles[entry.stands[0]].seat)
        elif isinstance(entry, _MOVES):
            self._check_speaks_for(seat, self.game.notebook.phasing)
        elif isinstance(entry, told.OpenPlots) and not self.may_open(seat):
            raise ForbiddenError("the plots are opened when the loser accepts the verdict.")


def _stands_in(entry: Entry) -> Iterator[int]:
    for field in _NAME_STANDS:
        named = getattr(entry, field, None)
        yield from () if named is None else named if isinstance(named, tuple) else (named,)


def _summary(game: UmpiredGame) -> Summary:
    scenario, notebook = game.encounter.scenario, game.notebook
    armies = {seat: scenario.side(seat).nation for seat in SEATS}
    winner = notebook.ended.winner if notebook.ended and notebook.opened else None
    return Summary(scenario.title, armies, notebook.initiative, notebook.phasing, winner)
