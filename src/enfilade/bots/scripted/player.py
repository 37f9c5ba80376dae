"""The order in which the book tries things.

It first does all that cannot lose the initiative: reinforcements, covered moves and barrages. Then
it takes the best gamble: a shot, a rally, a charge, or a platoon's dash to the next cover.
"""

from collections.abc import Iterator

from enfilade.bots.bot import RankingBot
from enfilade.bots.scripted import routine, shots
from enfilade.bots.scripted.gambles import Gambles
from enfilade.bots.scripted.movement import PartyPlanner
from enfilade.bots.scripted.parties import Party, parties_of
from enfilade.bots.scripted.picture import Picture, StandChange, changes
from enfilade.bots.scripted.scouting import INITIATIVES_IN_A_QUEUE
from enfilade.bots.scripted.steps import Stepper
from enfilade.bots.tactics import comings, volleys
from enfilade.bots.tactics.patience import Patience
from enfilade.bots.tactics.place_sets import seen_by
from enfilade.game import Action, View, sensible_setup
from enfilade.game import actions as do
from enfilade.game.rules.missions import why_no_mission
from enfilade.game.rules.sight import granted

_INITIATIVES_TO_GIVE_UP = 200  # Of both sides, with no clock and no change to any stand.


class ScriptedBot(RankingBot):
    _company: "Company | None" = None

    def choices(self, view: View) -> Iterator[Action]:
        if view.reaction:
            yield from volleys.reactions(view)
            yield do.HoldFire()
        elif not view.initiative:
            yield from comings.before_setting_up(view, self.any_of)
            yield comings.mounted(view, sensible_setup(view, self.any_of))
        else:
            if not (self._company and self._company.rules is view.battle.rules):
                self._company = Company(view)  # Dusk and dawn change the rules.
            yield from self._company.choices(view)
            yield do.Pass()


class Company:
    """A side's parties. One is planned again only when it, or something on its way, has changed."""

    def __init__(self, view: View) -> None:
        self.rules = view.battle.rules
        self._picture = picture = Picture(view)
        self._stepper = Stepper(picture)
        self._planner = PartyPlanner(picture, self._stepper)
        self._parties = [Party(each) for each in view.battle.cached(parties_of, view.seat)]
        self._party_of = {each: party for party in self._parties for each in party.stand_ids}
        self._callers = [each.id for each in view.battle.roster[view.seat] if each.artillery]
        self._settled: object = None
        self._last_change, self._patience = view.initiative, Patience()
        for party in self._parties:
            party.muster(view.own)

    def choices(self, view: View) -> Iterator[Action]:
        picture, stepper = self._picture, self._stepper
        if not view.battle.scenario.clock and self._is_stalled(view):
            yield do.Concede()
        self._update(view)
        if self._patience.runs_out(view):
            return
        if stepper.plan:
            step = stepper.plan.pop()
            stand = view.own.get(stand_id := step.stand.profile.id)
            if stand and stand.spot is step.stand.spot and stepper.is_safe(step):
                yield stepper.make(self._party_of[stand_id], step)
            stepper.plan.clear()
        if view.waiting and self._settled != (facts := (view.initiative, view.waiting)):
            yield from comings.arrivals(view)
            yield from comings.promotions(view, picture.mission)
            self._settled = facts
        for party in self._parties:
            while party.dashes is None:
                yield from routine.before_moving(picture, stepper, party)
                if steps := self._planner.next_steps(party):
                    yield from stepper.start(party, steps)
                else:
                    yield from routine.on_the_spot(picture, party)
        gambles = Gambles(picture, stepper, self._parties)
        if self._callers and view.enemy:
            yield from self._missions(view, gambles)
        yield from gambles.best_first()

    def _is_stalled(self, view: View) -> bool:
        """Whether it has to act, and cannot, in a game that no clock will end."""
        picture, before = self._picture, self._picture.view
        if view.own != before.own or view.enemy != before.enemy:
            self._last_change = view.initiative
        quiet = view.initiative - self._last_change
        return quiet >= _INITIATIVES_TO_GIVE_UP and not picture.mission.waits

    def _missions(self, view: View, gambles: Gambles) -> Iterator[Action]:
        picture = self._picture
        for caller in map(view.own.get, self._callers):
            if caller and caller.missions and not why_no_mission(view, caller):
                yield from gambles.smoke(caller) if picture.haste else ()
                yield from shots.barrages(view, picture.enemy, caller)
                yield from (
                    do.Barrage(own.id, foe.id) for own, foe in granted(view) if own is caller
                )

    def _update(self, view: View) -> None:
        picture, before, silenced = self._picture, self._picture.view, self._picture.silenced
        suspects = picture.suspects
        stale = picture.update(view, [] if view.own is before.own else self._muster(before, view))
        if new := view.initiative != before.initiative:
            self._stepper.visited.clear()
        if new or stale or picture.stirred or view.smoke != before.smoke:
            self._stepper.plan.clear()
            self._rethink(before, stale)
        for party in self._parties if picture.suspects != suspects else ():
            party.muster(view.own, moved=False)
        if picture.silenced & ~silenced:
            for party in self._parties:
                if party.barring and any(
                    not firers & ~picture.silenced for firers in party.barring
                ):
                    party.plan_again()

    def _rethink(self, before: View, stale: bool) -> None:
        """Drop the plans that a new initiative, smoke or the enemy's moves may have spoilt."""
        picture, view, enemies, seen = self._picture, self._picture.view, 0, 0
        for change in picture.stirred:
            enemies |= 1 << change.stand.id
            seen |= seen_by(view.battle, (change.was or change.stand, change.stand))
        new, smoke = view.initiative != before.initiative, view.smoke != before.smoke
        for party in self._parties:
            if (
                stale
                or (new and (party.restless or party.rests_until >= before.initiative))
                or (smoke and party.is_engaged())
                or (enemies and party.minds(enemies, seen))
            ):
                party.forget()
            elif (
                picture.haste
                and not party.dashes
                and (enemies or (new and party.awaits and _tires(party, view)))
            ):
                party.plan_again()  # A way may have opened.

    def _muster(self, before: View, view: View) -> list[StandChange]:
        changed, moved, left = changes(before.own, view.own), dict[Party, bool](), 0
        for change in changed:
            party = self._party_of[change.stand.profile.id]
            moved[party] = change.moved or moved.get(party, False)
            left |= change.was.spot.overlaps if change.moved and change.was else 0
        for party, has_moved in moved.items():
            party.muster(view.own, has_moved)
        if any(moved.values()):
            self._stepper.note_moves()
            for party in self._parties:
                if party.awaits & left and not party.dashes:
                    party.plan_again()
        return changed


def _tires(party: Party, view: View) -> bool:
    """Whether it has just had enough of waiting. Initiatives are counted for both sides."""
    return 0 <= view.initiative - party.last_moved - INITIATIVES_IN_A_QUEUE < 2
