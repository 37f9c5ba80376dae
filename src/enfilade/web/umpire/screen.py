"""What both players may see of a game. It shows the notebook and the log, and no sealed plot."""

from collections import Counter
from collections.abc import Iterator

from enfilade.crossfire.working import need_text
from enfilade.inputs.words import number_of
from enfilade.reports.battle_report import Chapter, plots_of
from enfilade.scenario.briefs import known_to
from enfilade.scenario.model import SEATS, Seat
from enfilade.scenario.naming import names_in
from enfilade.scenario.special import rules_in_words
from enfilade.scenario.victory.progress import progress_in_words
from enfilade.scenario.victory.wording import sentences
from enfilade.umpire import Announcement, Exchange
from enfilade.umpire import entries as told
from enfilade.umpire.notebook import ClockThrow
from enfilade.web.umpire.kept import KeptGame
from enfilade.web.umpire.keypad import Keypad, keypad_of, objectives_of, public_marks
from enfilade.web.umpire.questions import UmpiresQuestion, awaited_question, in_mines
from enfilade.web.umpire.stands import StandTaps
from enfilade.web.umpire.taps import Tap, TapRow, entering, opening


class UmpireScreen:
    def __init__(self, kept: KeptGame, seat: Seat) -> None:
        self.kept, self.seat, self.game = kept, seat, kept.game
        self.notebook, self.encounter = kept.game.notebook, kept.game.encounter
        self.scenario, self.sides = self.encounter.scenario, kept.sides(seat)
        self.moving = self.notebook.phasing in self.sides
        """Whether this phone speaks for the side with the initiative."""
        self.stands, self.side = StandTaps(kept.game), self.encounter.side

    @property
    def keypad(self) -> Keypad:
        return keypad_of(self.game, public_marks(self.game))

    @property
    def plotters(self) -> list[Seat]:
        return [each for each in self.encounter.plotters if each in self.sides]

    @property
    def answer(self) -> list[Announcement]:
        """What the umpire last said, back to the entry that set off any questions since."""
        said: list[Announcement] = []
        for exchange in reversed(self.game.exchanges):
            said[:0] = () if exchange.withdrawn else exchange.announcements
            if said and not _is_reply(exchange):
                break
        return said

    @property
    def log(self) -> list[Exchange]:
        return [each for each in reversed(self.game.exchanges) if each.announcements]

    @property
    def question(self) -> UmpiresQuestion | None:
        return awaited_question(self.stands, self.moving)

    def urgent(self) -> Iterator[TapRow]:
        """What is likely to be entered next."""
        yield from in_mines(self.stands, self.moving, going_on=True)
        last = self.game.last
        for fallen in (e for e in (last.entries if last else ()) if isinstance(e, told.Mark)):
            if fallen.as_ == "lost":
                yield self._also_lost(fallen.stand)

    def _also_lost(self, stand_id: int) -> TapRow:
        """Close combat and barrages take several of a platoon at once."""
        profiles, fallen = self.encounter.profiles, self.encounter.profiles[stand_id]
        mates = (
            n for n in self.game.on_table(fallen.seat) if profiles[n].platoon is fallen.platoon
        )
        taps = [entering(self.stands.short(each), told.Mark(each, "lost")) for each in mates]
        return TapRow("Also lost?", taps, "platoon urgent")

    def records(self) -> Iterator[TapRow]:
        """Who holds the objectives, and what is stuck or lies on the table."""
        yield from in_mines(self.stands, self.moving, going_on=False)
        holders = {where: self.notebook.holder(where) or "" for where in objectives_of(self.game)}
        taps = [opening(at, "location", by or "nobody", by, where=at) for at, by in holders.items()]
        yield TapRow("Objectives", taps)
        marked = (n for seat in SEATS for n in self.game.on_table(seat) if self.stands.state_of(n))
        names = self.encounter.name
        taps = [opening(names(n), "stand", self.stands.state_of(n), "hurt", id=n) for n in marked]
        yield TapRow("Marked stands", taps)
        screens = Counter(each.owner for each in self.notebook.smoke)
        laid = [Tap(f"{self.side(seat)}: {number_of(n, 'screen')}") for seat, n in screens.items()]
        yield TapRow("Smoke", laid)

    def ways_to_end(self) -> list[Tap]:
        """The buttons by which the initiative ends. If the clock is thrown, they take its die."""
        notebook, clock = self.notebook, self.scenario.clock
        look = f"{notebook.phasing} {'due' * bool(notebook.failure)}"
        if notebook.awaited or notebook.ended:
            return [Tap("Initiative over", look=look)]
        why = notebook.failure and f"since {notebook.failure}"
        if not (clock and self.game.clock_is_thrown):
            return [entering("Initiative over", told.EndInitiative(), note=why, look=look)]
        need, throw = clock.advances_on, self.game.throw_for(ClockThrow())
        called = [
            entering(
                "Over",
                told.EndInitiative(throw.label(minutes)),
                note=f"threw {need_text(need)}" if minutes else f"threw under {need}",
                look=f"{look} thrown",
            )
            for minutes in sorted(throw.results)
        ]
        rolled = entering(
            "Initiative over", told.EndInitiative(), note="roll the clock", look=f"{look} rolled"
        )
        return [*called, rolled]

    def terms(self) -> Iterator[tuple[str, str]]:
        """What both sides know of the terms and special rules, and how far each term has got."""
        scenario, standing = known_to(self.scenario, None), self.game.standing
        for each in sentences(scenario.victory, names_in(scenario.layout), scenario.clock):
            yield each.text, progress_in_words(standing, each.subject) if each.subject else ""
        yield from ((rule, "") for rule in rules_in_words(scenario, self.encounter.rules))

    @property
    def opened_plots(self) -> list[Chapter]:
        return plots_of(self.game) if self.notebook.opened else []


def _is_reply(exchange: Exchange) -> bool:
    return any(
        isinstance(each, told.NameMover | told.NameHelper | told.CallThrow)
        for each in exchange.entries[:1]
    )


def check_showable(kept: KeptGame, seat: Seat) -> None:
    """Work out all that a screen holds, so that a stranger's damaged game fails now."""
    screen = UmpireScreen(kept, seat)
    _ = screen.keypad, screen.question, [*screen.urgent(), *screen.records()]
    standing = (exchange for exchange in screen.log if not exchange.withdrawn)
    said = (each for exchange in standing for each in exchange.announcements)
    _ = [*screen.terms()], [kept.game.locations[each.where] for each in said if each.where]
    for side, plot in kept.game.plots.items():
        _ = kept.known(side), [kept.game.locations[where] for where in plot.locations]
