"""A side's own pages, behind its PIN: the plot as it is drawn up, and as it stands in play."""

from collections.abc import Iterator
from itertools import groupby

import msgspec
from msgspec.structs import replace

from enfilade.game.position.profiles import Profile
from enfilade.inputs.words import sentence
from enfilade.scenario.briefs import known_to
from enfilade.scenario.events_wording import intelligence_in_words, start_in_words, works_in_words
from enfilade.scenario.model import OTHER, Seat
from enfilade.scenario.naming import names_in
from enfilade.scenario.special import rules_in_words
from enfilade.scenario.victory.wording import in_words, phrase
from enfilade.umpire import Plot
from enfilade.umpire import entries as told
from enfilade.umpire.encounter import may_hide
from enfilade.umpire.rules.plots import given_plot
from enfilade.web.umpire.keypad import Keypad, keypad_of, objectives_of
from enfilade.web.umpire.panels import mission_row
from enfilade.web.umpire.screen import UmpireScreen
from enfilade.web.umpire.taps import Tap, TapRow, entering


class PlotPage:
    def __init__(self, screen: UmpireScreen, seat: Seat) -> None:
        self.screen, self.seat, self.game = screen, seat, screen.game
        self.side = screen.scenario.side(seat)
        self.plots = seat in screen.encounter.plotters
        self.sealed = seat in screen.notebook.sealed
        self.plot: Plot = self.game.plots.get(seat) or given_plot(screen.encounter, seat)
        self.hiding = self.game.hiding(seat)
        self.most = {"mines": screen.encounter.most_mines(seat), "wire": self.side.spare_wire}

    @property
    def json(self) -> str:
        """For the editor. The umpire works out afresh which features lie round each stand."""
        plot = self.screen.kept.drafts.get(self.seat, self.plot)
        return msgspec.json.encode(replace(plot, against={})).decode()

    @property
    def orders(self) -> list[str]:
        scenario = known_to(self.screen.scenario, self.seat)
        starts = (f"{each.name} {start_in_words(each, scenario)}." for each in self.side.platoons)
        return [
            *(starts if self.screen.encounter.mapped else ()),
            *filter(None, [works_in_words(self.side) and f"You have {works_in_words(self.side)}."]),
            *intelligence_in_words(self.screen.scenario, OTHER[self.seat], self.seat),
            *in_words(scenario),
            *rules_in_words(scenario, self.screen.encounter.rules),
        ]

    def hurt(self) -> TapRow:
        """Hidden stands that shelling has found. One must show itself to rally."""
        states = {each: self.screen.stands.state_of(each, for_owner=True) for each in self.hiding}
        profiles = self.screen.encounter.profiles
        taps = [
            entering(profiles[each].name, told.BreakCover(each, "showing"), note=state)
            for each, state in states.items()
            if state
        ]
        return TapRow("Hurt in hiding. Tap one to show it, so that it can rally", taps, "urgent")

    @property
    def objectives(self) -> dict[int, str]:
        """The secret objectives that it may choose among, or the one that it has."""
        scenario = self.screen.scenario
        secret = scenario.victory.secret_objective(self.seat)
        begun = self.screen.notebook.initiative
        fixed = self.plot.objective if begun else self.screen.kept.drawn.get(self.seat)
        return {
            place: sentence(phrase(part, names_in(scenario.layout)))
            for place, part in enumerate(secret.parts if secret else ())
            if fixed in (None, place)
        }

    @property
    def platoons(self) -> list[tuple[str, list[Profile]]]:
        """The stands that can be plotted."""
        notes, roster = self.screen.notebook.stands, self.screen.encounter.roster[self.seat]
        free = (each for each in roster if may_hide(each) and not notes[each.id].shown)
        return [(name, list(row)) for name, row in groupby(free, lambda each: each.platoon.name)]

    @property
    def open_ground(self) -> list[str]:
        return [where for where, each in self.game.locations.items() if not each.conceals]

    def keypad(self, editing: bool) -> Keypad:
        marks = dict.fromkeys(objectives_of(self.game), "objective")
        plotted = {
            "plotted": self.hiding.values(),
            "mines": self.plot.mines,
            "wire": self.plot.wire,
        }
        for mark, places in () if editing else plotted.items():
            marks |= {where: f"{marks.get(where, '')} {mark}" for where in places}
        return keypad_of(self.game, marks, self.seat)

    def hidden(self) -> Iterator[TapRow]:
        """Each location that hides stands, with a button by which each opens fire."""
        order = list(self.game.locations)
        stands = sorted(self.hiding, key=lambda each: order.index(self.hiding[each]))
        for where, there in groupby(stands, self.hiding.get):
            name = self.game.locations[str(where)].name
            yield TapRow(
                sentence(name), [tap for each in there for tap in self._fire(each)], "plotted"
            )

    def _fire(self, stand_id: int) -> Iterator[Tap]:
        profile = self.screen.encounter.profiles[stand_id]
        low = self.screen.encounter.rules.hidden.revealed_on
        if not profile.armed:
            yield entering(profile.name, told.BreakCover(stand_id, "showing"), note="shows himself")
        elif low is None or low == 6:
            yield entering(profile.name, told.BreakCover(stand_id), note="opens fire")
        else:
            for lowest, words in ((low, f"a {low} or less"), (low + 1, f"no die under {low + 1}")):
                entry = told.BreakCover(stand_id, lowest=lowest)
                yield entering(profile.name, entry, note=f"fired, with {words}")

    def own_initiative(self) -> Iterator[TapRow]:
        if self.screen.notebook.phasing != self.seat:
            return
        profiles = [self.screen.encounter.profiles[each] for each in self.hiding]
        yield from (mission_row(self.screen, each.id) for each in profiles if each.artillery)
        movers = [entering(each.name, told.BreakCover(each.id, "moving")) for each in profiles]
        yield TapRow("Moves out of hiding", movers)

    def obstacles(self, kind: told.ObstacleKind) -> list[str]:
        found = self.screen.notebook.obstacle
        return [
            self.game.locations[where].name + " (found)" * bool(found(kind, where))
            for where in getattr(self.plot, kind)
        ]
