"""What a solo player is shown. It reads only the stands that are on the table."""

from collections.abc import Iterator
from itertools import groupby

import msgspec
from msgspec import Struct

from enfilade.crossfire.terms import PINNED, SUPPRESSED
from enfilade.game.history.record import damage_reported
from enfilade.game.position.profiles import Profile
from enfilade.inputs.words import percent, sentence
from enfilade.scenario.model import Seat
from enfilade.umpire import entries as told
from enfilade.umpire.solo import SoloGame, weighing, wording
from enfilade.umpire.solo.entries import DisputeShot, SoloOrder
from enfilade.umpire.solo.notes import SoloRecord
from enfilade.umpire.solo.sight import SightQuestion
from enfilade.umpire.solo.sketch import START_LINE, Place
from enfilade.umpire.solo.tabletop import COMPUTER, PLAYER
from enfilade.web.core.refusals import MissingError
from enfilade.web.umpire.kept import KeptGame
from enfilade.web.umpire.keypad import public_marks
from enfilade.web.umpire.screen import UmpireScreen
from enfilade.web.umpire.taps import TapRow, awaited_results, entering

_MOST_RESULTS = 9
_MOST_UNFOLDED = 12
_MARKS = {PINNED: "PIN", SUPPRESSED: "SUP"}


class SketchCell(Struct, frozen=True):
    where: Place
    kind: str
    look: str
    stands: dict[Seat, int]
    """How many of each side's are on the table there."""


class StandGroup(Struct, frozen=True):
    platoon: str
    place: str
    stands: list[Profile]
    to_set_up: bool


def solo_of(kept: KeptGame) -> SoloGame:
    if not kept.is_solo:
        raise MissingError("this is not a solo game.")
    with damage_reported():
        return SoloGame(kept.game, msgspec.json.decode(kept.solo, type=SoloRecord))


class SoloScreen(UmpireScreen):
    def __init__(self, kept: KeptGame) -> None:
        super().__init__(kept, PLAYER)
        self.solo = solo_of(kept)
        self.table, self.sketch = self.solo.table, self.solo.sketch

    @property
    def order(self) -> str | None:
        """The throw that is awaited, as an order for the figures."""
        return (
            wording.order_for(self.table, self.notebook.awaited) if self.notebook.awaited else None
        )

    def results(self) -> TapRow:
        """A group's reactive fire can go too many ways to list, and is told by its faces."""
        taps = awaited_results(self.game)
        return TapRow("", taps if len(taps) <= _MOST_RESULTS else [], "results")

    def disputes(self) -> TapRow:
        shot, taps = self.notebook.awaited, []
        if isinstance(shot, told.Shoot | told.CallBarrage):
            covered = shot.shelter != "open"
            label = f"It has {'no ' * covered}cover"
            taps.append(entering(label, DisputeShot("open" if covered else "cover")))
        if isinstance(shot, told.Shoot) and self.table.is_across_ground(shot):
            taps.append(entering("No sight", DisputeShot("unseen")))
        return TapRow("If the table says otherwise", taps)

    def far_off(self, asked: SightQuestion) -> list[Place]:
        """The part of a long question that is folded away."""
        by_range = sorted(asked.others, key=lambda at: self.sketch.apart(at, asked.place))
        unlikely = {at for at in by_range[_MOST_UNFOLDED:] if not asked.others[at]}
        return (
            [at for at in asked.others if at in unlikely]
            if len(unlikely) > _MOST_UNFOLDED / 2
            else []
        )

    def cells(self) -> Iterator[list[SketchCell | None]]:
        """The rows of the sketch that hold a feature."""
        marks, features = public_marks(self.game), self.sketch.features
        for _, keys in groupby(
            sorted(features, key=lambda at: features[at].row), lambda at: features[at].row
        ):
            row: list[SketchCell | None] = [None] * self.sketch.size
            for at in keys:
                look = f"{marks.get(at, '')} {'theirs' * (at in self.sketch.theirs)}"
                stands = {seat: len(self.table.shown(seat, at)) for seat in (PLAYER, COMPUTER)}
                row[features[at].column] = SketchCell(
                    at, self.sketch.terrain[at].name, look, stands
                )
            yield row

    def groups(self, seat: Seat) -> Iterator[StandGroup]:
        movers = self.solo.movers if seat == COMPUTER else []
        stands = (each for each in self.table.shown(seat) if not movers or each.id in movers)
        for group in self.table.groups(stands):
            at = self.table.place(group[0].id)
            to_set_up = at == START_LINE and self.table.setting_up
            yield StandGroup(group[0].platoon.name, self.label(at), group, to_set_up)

    def marks(self, stand: Profile) -> str:
        """What its key has room for."""
        note = self.table.note(stand.id)
        missions = stand.artillery and stand.seat == PLAYER and f"{note.missions} FM"
        marks = _MARKS.get(note.status), note.stuck and note.stuck.name, "NF" * note.no_fire
        return " ".join(filter(None, marks)) or missions or ""

    def label(self, place: Place) -> str:
        """Short enough for a key."""
        if place == START_LINE:
            return "start"
        first, _, last = place.partition("-")
        return f"short of {last}" if first == START_LINE else place.replace("-", "–")

    def chores(self) -> TapRow:
        """What the player's stands could do where they are."""
        table, taps = self.table, []
        for profile in sorted(
            table.shown(PLAYER), key=lambda each: table.note(each.id).status is not SUPPRESSED
        ):
            note, here = table.note(profile.id), table.place(profile.id)
            if (note.status or note.stuck) and self.game.allows(rally := table.rally(profile)):
                chance = percent(weighing.chance_to_keep(table, rally))
                taps.append(
                    entering(
                        f"Rally {profile.name}".replace(" Platoon", " Pl"),
                        SoloOrder("rally", (profile.id,)),
                        note=chance,
                    )
                )
            for mines in self.notebook.obstacles if profile.kind.engineer else ():
                near = self.sketch.apart(here, mines.where) < 1.5
                if near and self.game.allows(told.ClearObstacle(profile.id, mines.where, "mines")):
                    order = SoloOrder("clear", (profile.id,), mines.where)
                    taps.append(
                        entering(f"Clear the mines at {mines.where}", order, note=profile.name)
                    )
        return TapRow("", taps, "chores")

    def corrections(self, profile: Profile) -> list[TapRow]:
        markings: list[told.Marking] = [
            "ready",
            "pinned",
            "suppressed",
            "lost",
            "no fire",
            "may fire",
        ]
        markings += ("bogged", "mired") if profile.vehicle else ()
        marks = [entering(sentence(each), told.Mark(profile.id, each)) for each in markings]
        places = [
            entering(at, SoloOrder("shift", (profile.id,), at)) for at in self.sketch.features
        ]
        return [TapRow("It is", marks), TapRow("It is in", places)]


def check_showable(kept: KeptGame) -> None:
    """Work out all that a screen holds, so that a stranger's damaged game fails now."""
    screen = SoloScreen(kept)
    _ = screen.order, screen.solo.news, screen.solo.questions, screen.chores(), [*screen.cells()]
    _ = [*screen.groups(PLAYER), *screen.groups(COMPUTER)]
    for place in screen.table.notes.places.values():
        screen.sketch.checked(place)
