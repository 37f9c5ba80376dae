"""What the terms of victory ask of a side just now: where to go, who stays, and how urgently."""

from collections.abc import Collection, Iterable, Set

from msgspec.structs import replace

from enfilade.bots.tactics import chances
from enfilade.bots.tactics.exits import places_to_leave
from enfilade.bots.tactics.hideouts import hideout_features, hideouts
from enfilade.bots.tactics.place_sets import Goal, mask_of, places_in
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import OTHER, Battle, Profile, Stand, View
from enfilade.game.rules.victory import reckoning
from enfilade.scenario.model import Seat
from enfilade.scenario.model.victory import Holding, Killing, Kinds, Sparing
from enfilade.scenario.victory.aims import Aim, aims_of
from enfilade.scenario.victory.kinds import is_among

_HASTE_WITHOUT_A_CLOCK, _INITIATIVES_TO_FULL_HASTE = 0.3, 80  # Counted from the last kill.
_AMPLE_INITIATIVES = 40  # Of its own. A game with no clock is taken to have as many left.
_INITIATIVES_TO_RETAKE, _INITIATIVES_TO_LEAVE = 20, 12
_HIDEOUTS_AT_ONCE = 3
_NEAR_WIDTHS = 5
_WIN_WORTH = 5  # In squads.


class Mission:
    """It holds good until a stand is lost or leaves, an objective changes, or the `stage_of` does.

    `cleared` are the features in which nobody can still be hiding.
    """

    def __init__(self, view: View, cleared: Set[int] = frozenset()) -> None:
        self._view, self._cleared, seat = view, cleared, view.seat
        self.aims, self.reckoning = aims_of(view.victory, seat), reckoning(view)
        self.to_take = [aim for aim in self.aims if aim.verb == "take" and aim.side == seat]
        self.to_deny = [aim for aim in self.aims if aim.verb == "deny" and aim.side != seat]
        self.at_risk = tuple([number for aim in self.to_deny for number in aim.features])
        """The features that it must keep from the enemy."""
        self.waits = self._wins_on_time()
        """Whether it wins if nothing happens."""
        self._losing = [aim for aim in self.to_deny if not aim.at_end and self.lacking(aim) <= 0]
        self.garrisons = self._garrisons()
        """By feature: the id of the stand that stays in it."""
        self.untaken = [number for aim in self.to_take for number in self._left_to_do(aim)]
        """The features that it has yet to occupy, clear or search."""
        self.ways_out = self._ways_out()
        """By the id of each stand that is to leave the table: the places from which it can."""

    def haste(self, view: View) -> float:
        """From just over 0 to 1 as time runs out. A side that can wait has none, until it must
        counter-attack or lose.
        """
        if self._losing:
            return max(map(share_of, self._losing))
        if self.waits:
            return 0
        if clock := view.battle.scenario.clock:
            short = 1 - initiatives_left(view) / _AMPLE_INITIATIVES
            return max(view.minutes / clock.limit, short, 0.01)
        return min(_HASTE_WITHOUT_A_CLOCK + since_a_kill(view) / _INITIATIVES_TO_FULL_HASTE, 1)

    def goal(self) -> Goal:
        """The objectives that need it most, or else the enemy, or else where he may be."""
        view, battle = self._view, self._view.battle
        theirs = self.reckoning.facts[OTHER[view.seat]].able
        features = [number for aim in self._losing for number in aim.features if number in theirs]
        features = features or self.untaken
        if self.waits or any(aim.at_end and self.lacking(aim) < 2 for aim in self.to_deny):
            features = features or [n for n in self.at_risk if n not in self.garrisons]
        if self.waits or any(self.lacking(aim) > 0 for aim in self.to_take):
            features = features or list(view.victory.features)
        if goal := battle.cached(places_in, tuple(features)):
            return goal
        exits = [aim.exits for aim in self.aims if aim.verb == "stop" and aim.exits]
        if exits and self.waits and (goal := battle.cached(places_to_leave, exits[0])):
            return goal
        prizes = {
            stand: (self.prize(stand.profile), stand.profile.counts)
            for stand in view.enemy.values()
        }
        best = max([*prizes.values(), (0, True)])
        quarry = tuple(sorted({stand.spot.near for stand in prizes if prizes[stand] == best}))
        return quarry or battle.cached(places_in, self._unsearched()) or _anywhere(view)

    def lacking(self, aim: Aim) -> float:
        """How many more objectives or stands would meet an aim's condition."""
        return aim.condition.count - self.reckoning.count(aim.side, aim.condition)

    def is_on_an_objective(self, stand: Stand) -> bool:
        return any(area.number in self._view.victory.features for area in stand.spot.areas)

    def prize(self, profile: Profile) -> float:
        """What the terms add to a stand's worth, in squads, by singling out its kind."""
        verbs = ("spare", "exit") if profile.seat == self._view.seat else ("kill", "stop")
        special = [aim for aim in self.aims if aim.verb in verbs and aim.kinds != Kinds()]
        return _WIN_WORTH * sum(
            [aim.worth for aim in special if is_among(profile.labels, aim.kinds)]
        )

    def losses_to_defeat(self, seat: Seat) -> int:
        """How many more ordinary losses would defeat a side."""
        battle, verb = self._view.battle, "spare" if seat == self._view.seat else "kill"
        strength = battle.strength[seat] or sum([each.counts for each in battle.supposed])
        limits = [strength - self.reckoning.count(seat, Sparing(count=1))] + [
            self.lacking(aim)
            for aim in self.aims
            if aim.verb == verb
            and isinstance(aim.condition, Killing | Sparing)
            and not aim.kinds.only
        ]
        return max(int(min(limits)), 1)

    def _wins_on_time(self) -> bool:
        """Objectives in the enemy's zone are taken to be his until it has seen otherwise."""
        view, now, enemy = self._view, self.reckoning, OTHER[self._view.seat]
        if not view.battle.scenario.clock:
            to_do = self.to_take or any(aim.verb == "exit" for aim in self.aims)
            return view.seat == "defender" and not to_do
        ample = initiatives_left(view) > _INITIATIVES_TO_RETAKE
        if ample and view.victory.on_time == view.seat and self.to_deny and not self.to_take:
            return True  # What counts only at the end can be retaken nearer to it.
        if doubtful := self.hiding_places(view.victory.features):
            his = now.facts[enemy]
            his = replace(his, able={*his.able, *doubtful}, present={*his.present, *doubtful})
            now = replace(now, facts={**now.facts, enemy: his})
        return now.at_time().winner == view.seat

    def hiding_places(self, features: Iterable[int]) -> list[int]:
        """Those of these features in which an enemy may yet be hidden."""
        view, ours = self._view, self.reckoning.facts[self._view.seat].present
        possible = view.battle.cached(hideout_features, view.seat)
        return [n for n in features if n in possible and n not in self._cleared and n not in ours]

    def _is_ours(self, aim: Aim, number: int) -> bool:
        """Whether a feature stays its own with nobody there."""
        holding, seat = aim.condition, self._view.seat
        if not (isinstance(holding, Holding) and holding.last_to_occupy):
            return False
        owners = dict(self.reckoning.tenure.owners)
        return owners.get(number, seat if holding.held_at_start else None) == seat

    def _garrisons(self) -> dict[int, int]:
        view, found = self._view, dict[int, int]()
        near = view.battle.cached(places_near, view.victory.features)
        inside = [
            stand
            for stand in view.own.values()
            if near >> stand.spot.near & 1 and not stand.profile.staff
        ]
        # Weapons stay before squads, which can go on and charge.
        inside.sort(key=lambda stand: (stand.status is SUPPRESSED, stand.profile.squad))
        contested = self.reckoning.facts[OTHER[view.seat]].present
        for aim in self.to_take if inside else ():
            wanted = [n for n in aim.features if n not in contested and not self._is_ours(aim, n)]
            found |= list(_one_in_each(inside, wanted).items())[: aim.occupy]
        return _one_in_each(inside, self.at_risk) | found

    def _left_to_do(self, aim: Aim) -> list[int]:
        """A garrison that is suppressed will do, since it may soon rally."""
        ours, theirs = self.garrisons, self.reckoning.facts[OTHER[self._view.seat]].present
        lacking = [
            n for n in aim.features if n in theirs or not (n in ours or self._is_ours(aim, n))
        ]
        if len(aim.features) - len(lacking) < aim.occupy:
            return lacking
        enemies = [number for number in aim.features if number in theirs]
        return enemies + self.hiding_places(aim.features) if aim.clear else []

    def _ways_out(self) -> dict[int, Goal]:
        """Stands that the terms single out go at once, and any others once they are not needed."""
        view, found = self._view, dict[int, Goal]()
        needed = self.untaken or (self.waits and self.to_deny)
        for aim in self.aims:
            if aim.verb == "exit" and self.lacking(aim) > 0 and self._is_time_for(aim):
                for stand_id, stand in view.own.items() if aim.kinds.only or not needed else ():
                    aboard = [each.profile.labels for each in (stand, *stand.passengers)]
                    wanted = any(is_among(labels, aim.kinds) for labels in aboard)
                    if wanted and (aim.kinds.only or stand_id not in self.garrisons.values()):
                        found.setdefault(stand_id, view.battle.cached(places_to_leave, aim.exits))
        return found

    def _is_time_for(self, leaving: Aim) -> bool:
        """Where leaving is only part of a win, any killing that is the rest comes first."""
        kills = [aim for aim in self.aims if aim.verb == "kill" and aim.side == leaving.side]
        unfinished = any(share_of(aim) < 1 and self.lacking(aim) > 0 for aim in kills)
        late = leaving.at_end and initiatives_left(self._view) < _INITIATIVES_TO_LEAVE
        return late or share_of(leaving) == 1 or not unfinished

    def _unsearched(self) -> tuple[int, ...]:
        features = self._view.battle.cached(hideout_features, self._view.seat)
        return tuple(self.hiding_places(features)[:_HIDEOUTS_AT_ONCE])


def share_of(aim: Aim) -> float:
    """Of a win, for meeting the whole of an aim's condition."""
    return min(round(aim.worth * aim.condition.count, 6), 1)


def initiatives_left(view: View) -> float:
    """That a side can expect to have."""
    if not (clock := view.battle.scenario.clock):
        return _AMPLE_INITIATIVES
    minutes = view.battle.cached(chances.minutes_per_initiative, clock)
    return (clock.limit - view.minutes) / (minutes or 1)


def stage_of(view: View) -> tuple[bool, bool]:
    """The clock changes a mission only when it changes this."""
    left = initiatives_left(view)
    return left > _INITIATIVES_TO_RETAKE, left < _INITIATIVES_TO_LEAVE


def since_a_kill(view: View) -> int:
    """The initiatives, of both sides, since it last killed an enemy."""
    profiles = view.battle.profiles
    kills = [each.initiative for each in view.lost if profiles[each.stand].seat != view.seat]
    return view.initiative - max(kills, default=0)


def _one_in_each(stands: list[Stand], features: Collection[int]) -> dict[int, int]:
    found: dict[int, int] = {}
    for stand in stands if features else ():
        for area in stand.spot.areas:
            if area.number in features:
                found.setdefault(area.number, stand.id)
    return found


def places_near(battle: Battle, features: tuple[int, ...]) -> int:
    """Those to which a stand in any of these features may be nearest."""
    inside = [battle.places.spots[place].z for place in places_in(battle, features)]
    reach = _NEAR_WIDTHS * battle.width
    return mask_of(
        s.index for s in battle.places.spots if any(abs(s.z - z) < reach for z in inside)
    )


def _anywhere(view: View) -> Goal:
    """With nobody to find, it goes where the enemy is likeliest to come."""
    return tuple(view.battle.cached(hideouts, view.seat)[:1]) or (0,)
