"""The table as a log tells of it, worked out from the events alone."""

from typing import Any

from msgspec.structs import replace

from enfilade.crossfire.bogging import STATUS_OF, Footing
from enfilade.crossfire.terms import READY, SUPPRESSED
from enfilade.game import Event, Stand, View, events
from enfilade.game.actions import Placement
from enfilade.game.rules.victory import reckoning
from enfilade.scenario.model import Seat
from enfilade.scenario.victory.judging import Tenure
from enfilade.table.geometry import Point


class Position:
    """What is on the table, as events change it."""

    def __init__(self, final: View) -> None:
        self._final, self._battle, self._minutes = final, final.battle, 0
        self._waiting = [
            p.id for p in final.battle.roster[final.seat] if p.platoon.is_reinforcement
        ]
        self._left: list[int] = []
        self._tenure = Tenure()
        self._phasing: Seat | None = None
        self._ended: events.Ended | None = None
        self._stands: dict[int, Stand] = {}
        self._aboard: dict[int, int] = {}
        self._no_fire: list[int] = []
        self._sections: list[events.Section] = []
        self._works: dict[Point, events.Works] = {}
        self._dug: dict[int, events.Works] = {}
        self._released: list[int] = []
        self._initiative = 0
        self._smoke: list[events.Screen] = []
        self._lost: list[events.Lost] = []

    @property
    def view(self) -> View:
        """The seat's view, as if nothing were hidden from it."""
        stands = {
            stand_id: replace(stand, passengers=tuple(self._riders(stand_id)))
            for stand_id, stand in self._stands.items()
            if stand_id not in self._aboard
        }
        own = {stand_id: each for stand_id, each in stands.items() if each.seat == self._final.seat}
        return replace(
            self._final,
            own=own,
            enemy={stand_id: stand for stand_id, stand in stands.items() if stand_id not in own},
            minutes=self._minutes,
            waiting=tuple(self._waiting),
            sections=tuple(self._sections),
            works=tuple(self._works.values()),
            released=tuple(self._released),
            initiative=self._initiative,
            smoke=tuple(self._smoke),
            no_fire=tuple(self._no_fire),
            lost=tuple(self._lost),
            left=tuple(self._left),
            tenure=self._tenure,
            ended=self._ended,
        )

    def follow(self, event: Event) -> None:
        self._of_victory(event)
        self._of_scenario(event)
        self._of_table(event)
        self._of_presence(event)
        self._of_stands(event)

    def _of_victory(self, event: Event) -> None:
        if isinstance(event, events.Ended):
            self._tenure, self._ended = self._final.tenure, event
        elif isinstance(event, events.TookInitiative | events.ClockRolled):
            # Either may be the first sign that an initiative has ended.
            if self._phasing and self._final.victory.has_memory:
                self._tenure = reckoning(self.view).noted(self._phasing)
                if isinstance(event, events.ClockRolled) and event.advanced:
                    self._tenure = reckoning(self.view).ticked()
            self._phasing = event.seat if isinstance(event, events.TookInitiative) else None

    def _of_scenario(self, event: Event) -> None:
        match event:
            case events.Deployed(stands=placements):
                for each in placements:
                    if each.works:
                        works = events.Works(each.works, each.at, each.facing or 0)
                        self._works[each.at] = self._dug[each.stand] = works
            case events.Moved(stand_id, start, end) if not self._initiative:
                if dug := self._dug.get(stand_id):  # Nudged at set-up, it takes them with it.
                    self._works.pop(start, None)
                    self._works[end] = replace(dug, at=end)
            case events.FoundWorks(works):
                self._works[works.at] = works
            case events.ArrivalThrown(stand_ids, success=True) if event.only == self._final.seat:
                self._released.append(self._battle.profiles[stand_ids[0]].platoon_id)

    def _of_table(self, event: Event) -> None:
        match event:
            case events.Deployed(sections=sections):
                self._sections += sections
            case events.FoundMines(section) if section not in self._sections:
                self._sections.append(section)
            case events.Cleared(section=section, success=True):
                self._sections = [each for each in self._sections if each != section]
            case events.SmokeFired(screen, landed=True):
                self._smoke.append(screen)
            case events.Fired(no_fire=missed):
                self._no_fire += missed
            case events.ClockRolled(minutes=minutes):
                self._minutes = minutes
            case events.TookInitiative(seat, number):
                self._no_fire, self._initiative = [], number
                self._smoke = [screen for screen in self._smoke if screen.owner != seat]

    def _of_presence(self, event: Event) -> None:
        match event:
            case events.Deployed(stands=placements):
                for placement in placements:
                    self._place(placement, hidden=event.only is not None)
            case events.Revealed(stand_id, at) if stand_id not in self._stands:
                self._place(Placement(stand_id, at), hidden=False)
            case events.Arrived(stand_id, at):
                self._place(Placement(stand_id, at), hidden=False)
                self._waiting = [each for each in self._waiting if each != stand_id]
            case events.Promoted(stand_id, commander) if stand_id in self._stands:
                profile = self._battle.profiles[commander]
                self._stands[commander] = replace(
                    self._stands.pop(stand_id), profile=profile, missions=0
                )
            case events.Boarded(stand_id, vehicle):
                self._aboard[stand_id] = vehicle
            case events.Dismounted(stand_id, vehicle):
                self._dismount(stand_id, vehicle)
            case events.Left(stand_id) | events.Lost(stand_id):
                self._stands.pop(stand_id, None)
                self._aboard.pop(stand_id, None)
                if isinstance(event, events.Lost):
                    self._lost.append(event)
                else:
                    self._left.append(stand_id)

    def _of_stands(self, event: Event) -> None:
        match event:
            case events.Moved(stand_id, end=end, facing=facing) | events.Shifted(
                stand_id, end, facing
            ):
                self._change(stand_id, spot=self._battle.spot(end), facing=facing)
            case events.Pivoted(stand_id, facing):
                self._change(stand_id, facing=facing, hidden=False)
            case events.Revealed(stand_id, _, facing, status):
                self._change(stand_id, facing=facing, hidden=False, status=status)
            case events.Hugged(stand_id) | events.Rose(stand_id):
                self._change(stand_id, hugging=isinstance(event, events.Hugged))
            case (
                events.Fired(target=stand_id, status=status)
                | events.Shelled(target=stand_id, status=status)
                | events.MinesAttacked(stand_id, status)
            ):
                self._change(stand_id, status=status)
            case events.StatusSet(stand_id, status):
                self._change(stand_id, status=status, **({} if status else {"stuck": None}))
            case events.Rallied(stand_id, success, worsened=worsened) if success or worsened:
                self._change(stand_id, status=worsened or READY)
            case events.TriedGoing(stand_id, Footing.BOGGED | Footing.MIRED as footing):
                self._change(stand_id, stuck=footing)
            case events.TriedGoing(stand_id, footing):
                self._change(stand_id, stuck=None, status=STATUS_OF[footing])

    def _place(self, placement: Placement, hidden: bool) -> None:
        profile = self._battle.profiles[placement.stand]
        usual = self._battle.scenario.side(profile.seat).facing
        facing = usual if placement.facing is None else placement.facing
        self._stands[profile.id] = Stand(
            profile, self._battle.spot(placement.at), facing, hidden=hidden
        )
        if placement.aboard is not None:
            self._aboard[profile.id] = placement.aboard

    def _dismount(self, stand_id: int, vehicle: int) -> None:
        self._aboard.pop(stand_id, None)
        if stand_id not in self._stands:  # One side's log omits who started in a hidden carrier.
            self._place(Placement(stand_id, (0, 0)), hidden=False)
        if vehicle in self._stands:
            self._change(stand_id, spot=self._stands[vehicle].spot, hidden=False)
        for wreck in (loss for loss in self._lost if loss.stand == vehicle):
            status = READY if wreck.cause == "bogging" else SUPPRESSED
            self._change(stand_id, spot=self._battle.spot(wreck.at), hidden=False, status=status)

    def _riders(self, vehicle: int) -> list[Stand]:
        return [stand for each, stand in self._stands.items() if self._aboard.get(each) == vehicle]

    def _change(self, stand_id: int, **changes: Any) -> None:
        if stand_id in self._stands:
            self._stands[stand_id] = replace(self._stands[stand_id], **changes)
