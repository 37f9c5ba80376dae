"""Gambles: the actions that may lose the initiative, in the order in which the book tries them."""

from bisect import insort
from collections.abc import Iterator
from itertools import islice
from math import exp

from enfilade.bots.scripted.charges import Charge
from enfilade.bots.scripted.options import priority
from enfilade.bots.scripted.parties import Party
from enfilade.bots.scripted.picture import Picture
from enfilade.bots.scripted.shots import AimedVolley
from enfilade.bots.scripted.steps import Stepper
from enfilade.bots.scripted.walks import Dash
from enfilade.bots.tactics import chances
from enfilade.bots.tactics.common_actions import recon_by
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Action, Stand
from enfilade.game.actions import Smoke
from enfilade.game.rules.aiming import can_hurt
from enfilade.game.rules.sight import granted
from enfilade.table.spots import Spot

# What a success is worth, where suppressing a squad is 1.
_DASH_WORTH, _FULL_HASTE_BONUS = 0.5, 1.8  # For each squad that crosses under fire.
_RECON_WORTH, _AWAITED_RECON_WORTH = 0.15, 1.2
# These multiply a worth.
_CHARGE_FACTOR = 4.5  # A charge, beside a shot at the same enemy.
_GROWTH_PER_WAIT = 0.15  # For each initiative that a party stands still, so that none stalls.

_CROSSINGS_FOR_SMOKE = 2
_CHARGES_WEIGHED = 2  # For each party: the nearest, and any at the suppressed.
_LEAST_SAFETY = 0.55
_USUAL_WIN_CHANCE = 0.85  # Assumed of a close combat, until its odds are worked out.
_SAFETY_NEEDING_SMOKE, _LEAST_SMOKE_GAIN = 0.77, 0.25  # The gain is in log risk.

Gamble = Action | AimedVolley | Charge | Dash | int
"""A number is that of a feature, for recon by fire."""
Queue = list[tuple[float, int, Party, Gamble]]


class Gambles:
    """Those of one decision."""

    def __init__(self, picture: Picture, stepper: Stepper, parties: list[Party]) -> None:
        self._picture, self._stepper, self._parties = picture, stepper, parties
        self._ranked: Queue | None = None

    def best_first(self) -> Iterator[Action]:
        """Each is worked out in full only when it comes up."""
        view, queue = self._picture.view, self._queue()
        while queue:
            minus, number, party, gamble = queue.pop(0)
            if not minus:
                return
            if isinstance(gamble, AimedVolley):
                if gamble.shot:
                    yield gamble.shot
                    gamble.shot = None  # The referee refused it.
                else:
                    gamble.aim(view)
                    insort(queue, (-self._of_volley(gamble), number, party, gamble))
            elif isinstance(gamble, Charge):
                yield from gamble.likely_to_win()
            elif isinstance(gamble, Dash):
                yield from self._stepper.dash(party, gamble)
            elif isinstance(gamble, int):
                party.reconnoitred, party.dashes = party.stands[0].spot.near, None
                yield from recon_by(view, party.stands, gamble)
            else:
                yield gamble

    def smoke(self, caller: Stand) -> Iterator[Smoke]:
        """For a platoon's dash or charge, if that would then be the best gamble."""
        if not (caller.has_smoke and any(each.dashes or each.barring for each in self._parties)):
            return
        queue = self._queue()
        crossings = (entry[2:] for entry in queue if isinstance(entry[3], (Dash, Charge)))
        for party, gamble in islice(crossings, _CROSSINGS_FOR_SMOKE):
            if isinstance(gamble, Dash):
                step = gamble.walk.riskiest(self._picture.silenced)
                found = self._screen(
                    caller, step.stand, self._picture.battle.places.spots[step.end]
                )
                if found and self._of_dash(party, gamble, found[0]) > -queue[0][0]:
                    yield found[1]
            elif isinstance(gamble, Charge):
                found = self._screen(caller, gamble.leads[0], gamble.end_of(gamble.leads[0]))
                if found and self._of_charge(gamble, found[0]) > -queue[0][0]:
                    yield from [found[1]] if gamble.likely_to_win() else []

    def _screen(self, caller: Stand, stand: Stand, end: Spot) -> tuple[float, Smoke] | None:
        """Smoke that makes a squad's move much safer, after the safety that it gives."""
        picture, overwatch = self._picture, self._picture.overwatch
        safety = overwatch.of(stand, end).safety(picture.silenced) if stand.profile.squad else 1
        if safety > _SAFETY_NEEDING_SMOKE:
            return None
        found = overwatch.best_screen(picture.view, picture.silenced, caller, stand, end)
        if found and found[0] > _LEAST_SMOKE_GAIN:
            return safety * exp(found[0]), found[1]
        return None

    def _queue(self) -> Queue:
        if self._ranked is None:
            self._ranked = sorted(self._rank())
        return self._ranked

    def _rank(self) -> Queue:
        picture, silenced, found = self._picture, self._picture.silenced, Queue()
        enemies = picture.view.enemy
        for party in self._parties:
            options = party.options(picture)
            for rank, action in options.ranked:
                found.append((-rank, len(found), party, action))
            for volley in options.volleys:
                found.append((-self._of_volley(volley), len(found), party, volley))
            for nearer, charge in enumerate(options.charges):
                if (
                    nearer >= _CHARGES_WEIGHED
                    and enemies[charge.target.id].status is not SUPPRESSED
                ):
                    continue
                safety = charge.gauntlet.safety(silenced)
                rank = 0 if self._closes_in(party, safety) else self._of_charge(charge, safety)
                found.append((-rank, len(found), party, charge))
            if feature := party.suspect or options.suspect:
                chance = chances.of_finding(picture.battle, len(party.stands) - 1 or 1)
                rank = priority(chance, _AWAITED_RECON_WORTH if party.suspect else _RECON_WORTH)
                found.append((-rank, len(found), party, feature))
            for dash in party.dashes or () if picture.haste else ():
                rank = self._of_dash(party, dash, dash.walk.gauntlet.safety(silenced))
                found.append((-rank, len(found), party, dash))
        for firer, target in granted(picture.view) if picture.view.sightlines else ():
            if can_hurt(firer, target):
                volley = AimedVolley(
                    target.id, [firer], chances.of_shot(picture.view, firer, target)
                )
                found.append((-self._of_volley(volley), len(found), self._parties[0], volley))
        return found

    def _closes_in(self, party: Party, safety: float) -> bool:
        """Rather than charge through fire, a platoon makes a bound that is no worse."""
        silenced, dashes = self._picture.silenced, party.dashes if self._picture.haste else None
        bounds = (
            dash.walk.gauntlet.safety(silenced) for dash in dashes or () if len(dash.stands) > 1
        )
        return safety < _SAFETY_NEEDING_SMOKE and any(each >= safety for each in bounds)

    def _of_volley(self, volley: AimedVolley) -> float:
        return priority(volley.chance, self._picture.worth(volley.target))

    def _of_charge(self, charge: Charge, safety: float) -> float:
        """A mere pin stops a charger, so fire counts twice against its worth."""
        worth = _CHARGE_FACTOR * self._picture.worth(charge.target.profile.id) * safety**2
        return priority(_USUAL_WIN_CHANCE * safety, worth) * self._dares(safety)

    def _of_dash(self, party: Party, dash: Dash, safety: float) -> float:
        picture, safety = self._picture, safety * dash.doubt
        impatience = 1 + _GROWTH_PER_WAIT * (picture.view.initiative - party.last_moved)
        each = (_DASH_WORTH + _FULL_HASTE_BONUS * picture.haste) * impatience
        worth = dash.need * each * safety
        return priority(safety, worth) * self._dares(safety / dash.doubt * impatience)

    def _dares(self, safety: float) -> bool:
        """With time in hand, it would rather pass than run into heavy fire."""
        return safety >= _LEAST_SAFETY * (1 - self._picture.haste)
