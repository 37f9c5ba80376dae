"""Stands cross bogging terrain and then minefields, one at a time, until across or lost.

The bad going is one stage, and each minefield another. All that one stage or stand leaves for the
next is which covering firers are NO FIRE, so each kind of stage is solved once and then repeated.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from enfilade.analysis import situations
from enfilade.analysis.precision import ONE_CHAIN, Digits
from enfilade.chance import Chain, Chance, Dice, chain_of, progress
from enfilade.chance.chain import Solution
from enfilade.crossfire import allowances, bogging, fire, rally, reactive
from enfilade.crossfire.bogging import Footing
from enfilade.crossfire.hits import Attack
from enfilade.crossfire.minefield import Place, Visit
from enfilade.crossfire.rules import CrossfireRules
from enfilade.crossfire.situational.changes import Changes
from enfilade.crossfire.situational.facts import Circumstances, Participant, Words
from enfilade.crossfire.situational.vocabulary import OPEN, ProcedureName
from enfilade.crossfire.stands import StandType
from enfilade.crossfire.terms import KILLED, READY, Quality, Status
from enfilade.crossfire.terrain import Terrain

_WHOLE = Digits(instant=3_000, most=25_000)
_FEWER = "Ask about fewer stands, stages or firers."

T = TypeVar("T")
Volleys = tuple[tuple[Attack, ...], ...]
"""Covering firers, in groups that fire one after another."""


class Approach(Struct, frozen=True, kw_only=True):
    """What lies in the way, and who crosses it."""

    fields: int
    boggy_moves: int
    terrain: Terrain
    covering: tuple[tuple[StandType, Participant], ...]
    cover: bool
    seen: bool
    """An enemy sees the stands, whether or not any fires."""
    vehicles: bool
    quality: Quality
    commander: int
    described: Participant
    """A stand that crosses, as situational rules see it."""
    circumstances: Circumstances


class CrossingResult(Struct, frozen=True):
    across: Sequence[Chance]
    """The chance that exactly 0, 1, 2... get across."""
    unchecked: Chance
    """The chance that the initiative is never lost or given up."""
    initiatives_lost: Chance | None
    """The mean, unless a stand can be stuck for ever."""


class _Initiative(Enum):
    ALWAYS_HELD = 0
    JUST_LOST = 1
    REGAINED = 2


class _Way(Struct, frozen=True, cache_hash=True):
    """One stand's progress through one stage."""

    may_react: Volleys
    """The covering firers that are not NO FIRE."""
    through: bool = False
    moves: int = 0
    footing: Footing = Footing.FREE
    taken: int = 0
    """The actions that a vehicle has taken in this initiative, if it has only so many."""
    visit: Visit = Visit()
    initiative: _Initiative = _Initiative.ALWAYS_HELD

    @property
    def is_over(self) -> bool:
        return self.through or self.footing is Footing.MIRED or self.visit.status is KILLED


class _Tally(NamedTuple):
    """How things stand after a stage, a stand's whole crossing, or several of those."""

    through: int
    unchecked: bool
    may_react: Volleys


class _Passage(NamedTuple):
    """Each `_Tally` with its chance, and the mean initiatives lost on the way."""

    ends: Mapping[_Tally, Chance]
    losses: Chance | None


_Action = Callable[[Dice, _Way], tuple[_Way, bool]]
"""A move, a rally or a try at getting free. It says whether the initiative is kept."""


class CrossingChain:
    def __init__(self, rules: CrossfireRules, approach: Approach) -> None:
        self._rules, self._approach = rules, approach
        self.mines = rules.mines(approach.vehicles, self._changes("minefield"))
        in_mud = rules.participant(terrain=approach.terrain.name).ground
        self.bog_changes = self._changes("bog", ground=in_mud)
        self.unbog_changes = self._changes("unbog", ground=in_mud)
        self.volleys = self._volleys()
        self.rallying = cache(self._rallying)

    def _changes(
        self,
        procedure: ProcedureName,
        status: Status = READY,
        ground: Words = frozenset(),
        unseen: bool = False,
    ) -> Changes:
        actor = replace(self._approach.described.with_status(status), ground=ground)
        facts = replace(self._approach.circumstances.given(unseen=unseen), actor=actor)
        changes = self._rules.changes(procedure, facts)
        return situations.require_no(changes, "forbid", "every stand is taken to keep trying")

    def _rallying(self, status: Status) -> rally.RallyAttempt:
        rules, approach = self._rules.rally, self._approach
        seen = approach.seen or any(
            rally.is_watched_by(rules, each) for each, _ in approach.covering
        )
        # Where a stand is stopped is not followed, so a rule must not depend on that.
        places = [OPEN] * bool(approach.fields) + [approach.terrain.name] * bool(
            approach.boggy_moves
        )
        grounds = (self._rules.participant(terrain=each).ground for each in places)
        everywhere = (self._changes("rally", status, each, unseen=not seen) for each in grounds)
        changes = situations.require_same(everywhere, "a rally is taken to be the same all the way")
        return rally.attempt(rules, status, approach.quality, approach.commander, changes)

    def solve(self, stands: int, exact: bool | None = None) -> CrossingResult:
        stages: list[_Action] = [self._through_bog] if self._approach.boggy_moves else []
        stages += [self._through_mines] * self._approach.fields
        chain = cache(self._chain)
        digits = [chain(stage, self.volleys).digits for stage in stages]
        exact = _WHOLE.in_fractions(exact, stands * sum(digits), _FEWER) and (
            ONE_CHAIN.in_fractions(exact, max(digits), _FEWER)
        )

        @cache
        def passage(stage: _Action, may_react: Volleys) -> _Passage:
            return self._passage(chain(stage, may_react).solve(exact))

        @cache
        def one_stand(may_react: Volleys) -> _Passage:
            way = _Passage({_Tally(1, True, may_react): Fraction(1)}, 0)
            for stage in stages:
                way = _go_on(way, partial(passage, stage))
            return way

        everyone = _Passage({_Tally(0, True, self.volleys): Fraction(1)}, 0)
        for number in range(stands):
            progress.report("Crossing", number, stands)
            everyone = _one_more(everyone, one_stand)
        across: list[Chance] = [Fraction(0)] * (stands + 1)
        for end, chance in everyone.ends.items():
            across[end.through] += chance
        unchecked = sum((p for end, p in everyone.ends.items() if end.unchecked), Fraction(0))
        return CrossingResult(across, unchecked, everyone.losses)

    def _volleys(self) -> Volleys:
        """Those who can fire as one do so first. Then each of the others has its shot."""
        together: list[Attack] = []
        alone: list[Attack] = []
        rules, approach = self._rules, self._approach
        facts = approach.circumstances.given("front", reactive=True, cover=approach.cover)
        for firer, described in approach.covering:
            changes = rules.changes("fire", facts.between(described, approach.described))
            attack = fire.aim(rules.fire, firer, cover=approach.cover, changes=changes)
            if not changes.refusal:
                (alone if fire.why_alone(firer, firer.name) else together).append(attack)
        # In one order, so that the same firers left are the same state.
        group = [tuple(sorted(together, key=lambda each: each.text))] if together else []
        return (*group, *((attack,) for attack in alone))

    def _chain(self, act: _Action, may_react: Volleys) -> Chain[_Way]:
        def step(dice: Dice, way: _Way) -> _Way:
            way, kept = act(dice, way)
            if not kept:
                fresh = replace(way, may_react=self.volleys, taken=0)
                return replace(fresh, initiative=_Initiative.JUST_LOST)
            if way.initiative is _Initiative.JUST_LOST:
                return replace(way, initiative=_Initiative.REGAINED)
            return way

        return chain_of(step, _Way(may_react), lambda way: way.is_over)

    def _passage(self, solution: Solution[_Way]) -> _Passage:
        """A stand that is stuck for ever is given up, and the initiative with it."""
        ends = [
            (_Tally(end.through, end.initiative is _Initiative.ALWAYS_HELD, end.may_react), chance)
            for end, chance in solution.ends.items()
        ]
        if solution.never:
            return _Passage(
                _summed([*ends, (_Tally(0, False, self.volleys), solution.never)]), None
            )
        losses = solution.mean_visits(lambda way: way.initiative is _Initiative.JUST_LOST)
        return _Passage(_summed(ends), losses)

    def _through_bog(self, dice: Dice, way: _Way) -> tuple[_Way, bool]:
        rules, moves, taken = self._rules, way.moves, way.taken
        if status := bogging.STATUS_OF.get(way.footing):
            result = bogging.rally(dice, rules.bogging, self.rallying(status))
            return replace(way, footing=result.footing), result.keeps_initiative
        most = allowances.moves_of(rules.movement, rules.armour, None)
        if taken == most:
            return way, False
        if way.footing is Footing.BOGGED:
            result = bogging.unbog(dice, rules.bogging, self.unbog_changes)
        else:
            result = bogging.bog(
                dice, rules.bogging, rules.fire, self._approach.terrain, self.bog_changes
            )
            moves += result.footing is Footing.FREE
        through = moves == self._approach.boggy_moves
        taken += most is not None
        after = replace(way, through=through, moves=moves, footing=result.footing, taken=taken)
        return after, result.keeps_initiative

    def _through_mines(self, dice: Dice, way: _Way) -> tuple[_Way, bool]:
        """A vehicle never lacks an action here. One move takes it out of any bad going and over
        every field, and whatever stops that move also ends the initiative.
        """
        mines, visit = self.mines, way.visit
        if visit.status:
            result = self.rallying(visit.status).roll(dice)
            return replace(way, visit=replace(visit, status=result.status)), result.keeps_initiative
        visit = mines.move_again(dice, visit) if visit.revealed else mines.enter(dice)
        if not visit.status:
            effect, may_react = self._react(dice, way.may_react)
            way = replace(way, may_react=may_react)
            if effect:
                visit = mines.take_fire(visit.still_inside(), effect)
                return replace(way, visit=visit), reactive.initiative_after(effect).kept
        visit = mines.press_on(dice, visit)
        return replace(way, through=visit.place is Place.ACROSS, visit=visit), visit.initiative.kept

    def _react(self, dice: Dice, volleys: Volleys) -> tuple[Status, Volleys]:
        """The effect of the first volley that has any, and who may then still react."""
        for number, group in enumerate(volleys):
            fired = reactive.volley(dice, self._rules.reactive, self._rules.fire, group)
            if fired.effect:
                able = [
                    each for each, missed in zip(group, fired.missed, strict=True) if not missed
                ]
                return fired.effect, (tuple(able), *volleys[number + 1 :])
        return READY, ()


def _go_on(way: _Passage, stage: Callable[[Volleys], _Passage]) -> _Passage:
    """One stand's crossing, with one more stage for it to face if it has come through so far."""
    stopped = [(end, chance) for end, chance in way.ends.items() if not end.through]
    started = {end._replace(through=0): chance for end, chance in way.ends.items() if end.through}
    onward = _one_more(_Passage(started, way.losses), stage)
    return _Passage(_summed([*stopped, *onward.ends.items()]), onward.losses)


def _one_more(so_far: _Passage, passage: Callable[[Volleys], _Passage]) -> _Passage:
    """The tallies after one more passage, which depends on who may react."""
    ends = _summed(
        (_Tally(now.through + end.through, now.unchecked and end.unchecked, end.may_react), p * q)
        for now, p in so_far.ends.items()
        for end, q in passage(now.may_react).ends.items()
    )
    losses = so_far.losses
    for may_react, chance in _summed((now.may_react, p) for now, p in so_far.ends.items()).items():
        more = passage(may_react).losses
        losses = None if losses is None or more is None else losses + chance * more
    return _Passage(ends, losses)


def _summed(chances: Iterable[tuple[T, Chance]]) -> dict[T, Chance]:
    sums: dict[T, Chance] = {}
    for key, chance in chances:
        sums[key] = sums.get(key, 0) + chance
    return sums
