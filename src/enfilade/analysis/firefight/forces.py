"""What one side can do in each of its states, with odds from the fire and rally procedures."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import comb, lcm, log10, prod
from typing import Literal, NamedTuple

from msgspec.structs import replace

from enfilade.analysis import situations
from enfilade.chance import odds
from enfilade.crossfire import fire, rally
from enfilade.crossfire.hits import Attack
from enfilade.crossfire.rules import CrossfireRules
from enfilade.crossfire.situational.changes import Changes
from enfilade.crossfire.situational.facts import Circumstances, Participant
from enfilade.crossfire.stands import StandFacts
from enfilade.crossfire.terms import PINNED, READY, SUPPRESSED, Result, Status
from enfilade.inputs.errors import InputError
from enfilade.inputs.words import signed

Play = Literal["best", "random"]
Counts = tuple[int, ...]
"""A number of stands for each kind in a force."""

TARGETS = (Status.READY, Status.SUPPRESSED)
_USUAL_INITIATIVE = "only a suppression, a kill or a rally is taken to keep the initiative"
_NO_PINS = "pins are not followed"
_NEVER = Fraction(0)


class Kind(NamedTuple):
    """Like stands. They have no `attack` if they have no dice for direct fire."""

    name: str
    stand: StandFacts
    attack: Attack | None
    number: int
    suppressed: int
    at_suppressed: Attack | None
    """A situational rule may give it other dice at a target that is suppressed."""
    described: Participant


class Lineup(NamedTuple):
    """A side's stands, each also as situational rules see it, and their shelter."""

    stands: Sequence[StandFacts]
    described: Sequence[Participant]
    cover: bool = False
    bunker: bool = False


class ActionOdds(NamedTuple):
    """An action loses the initiative, or keeps it with no kill, or kills."""

    fails: Fraction
    holds: Fraction
    kills: Fraction


Volley = tuple[ActionOdds, ActionOdds]
"""Against a ready target, and against a suppressed one."""


class FiringSide:
    """One side's stands, with its dice against the other side."""

    def __init__(
        self, rules: CrossfireRules, own: Lineup, enemy: Lineup, circumstances: Circumstances
    ) -> None:
        self._rules, self._circumstances = rules, circumstances
        self.kinds = kinds = list(_kinds(rules, own, enemy, circumstances))
        self.full = tuple(kind.number for kind in kinds)
        self.suppressed = tuple(kind.suppressed for kind in kinds)
        self.alone = [n for n, kind in enumerate(kinds) if kind.attack and _fires_alone(kind)]
        """The kinds that can fire, but join no firegroup."""
        self._volleys: dict[Counts, Volley] = {}

    @property
    def state_count(self) -> int:
        return prod(comb(count + 2, 2) for count in self.full)

    def digits(self, most: int) -> float:
        """About how many digits the odds of its largest firegroup have."""
        each: list[float] = []
        for number, kind in enumerate(self.kinds):
            chances = (p for column in self.volley(self._one_of(number)) for p in column)
            each += [log10(lcm(*(p.denominator for p in chances)))] * kind.number
        return sum(sorted(each)[-most:])

    def is_beaten(self, alive: Counts) -> bool:
        return not any(stand.kind.counts() for stand in self._among(alive))

    def watches(self, alive: Counts) -> bool:
        """Whether these survivors deny the enemy his bonus for rallying unseen."""
        return any(rally.is_watched_by(self._rules.rally, s.kind) for s in self._among(alive))

    @property
    def can_stop_watching(self) -> bool:
        """Whether it can be left with nobody who watches, and yet not be beaten."""
        kinds = [kind.stand.kind for kind in self.kinds if kind.stand.kind.counts()]
        return not all(rally.is_watched_by(self._rules.rally, kind) for kind in kinds)

    def commander(self, kind: int, ready: Counts) -> int:
        """What commanders add to a rally. Each is taken to be in reach of every stand."""
        stand = self.kinds[kind].stand
        above = [each for each in self._among(ready) if each.kind.outranks(stand.kind)]
        helper = max([0, *(each.rally or 0 for each in above)])
        return rally.rating_used(self._rules.rally, helper, stand.rally or 0)

    def rallying(self, kind: int, commander: int, unseen: bool = False) -> rally.RallyAttempt:
        like = self.kinds[kind]
        facts = replace(
            self._circumstances.given(unseen=unseen), actor=like.described.with_status(SUPPRESSED)
        )
        changes = self._rules.changes("rally", facts)
        situations.require_no(
            changes, "forbid", "every suppressed stand is taken to be able to rally"
        )
        situations.require_no(changes, "initiative", _USUAL_INITIATIVE)
        return rally.attempt(self._rules.rally, SUPPRESSED, like.stand.quality, commander, changes)

    def rally_odds(self, kind: int, commander: int, unseen: bool) -> ActionOdds:
        return _sorted_out(odds(self.rallying(kind, commander, unseen).roll))

    def armed(self, ready: Counts) -> Counts:
        return tuple(n if kind.attack else 0 for kind, n in zip(self.kinds, ready, strict=True))

    def volley(self, group: Counts) -> Volley:
        if group not in self._volleys:
            firers = [kind for kind, n in zip(self.kinds, group, strict=True) for _ in range(n)]
            attacks = ([kind.attack for kind in firers], [kind.at_suppressed for kind in firers])
            ready, suppressed = (
                _sorted_out(odds(fire.Firing(self._rules.fire, (*filter(None, each),), at).roll))
                for each, at in zip(attacks, TARGETS, strict=True)
            )
            self._volleys[group] = (ready, suppressed)
        return self._volleys[group]

    def best_groups(self, armed: Counts, most: int) -> list[Counts]:
        """The firegroups worth weighing: those that no other beats at both stopping and killing."""
        strengths = {
            tuple(p for each in self.volley(group) for p in (1 - each.fails, each.kills)): group
            for group in self._groups(armed, most)
        }
        best: list[tuple[Fraction, ...]] = []
        for mine in sorted(strengths, reverse=True):  # Whatever beats a group comes before it.
            if not any(all(map(Fraction.__ge__, each, mine)) for each in best):
                best.append(mine)
        return [strengths[each] for each in best]

    def random_volley(self, armed: Counts, most: int) -> Volley:
        """The mean volley of a stand picked at random, with any others picked at random."""
        shares = self._groups(armed, most)

        def mean(target: int) -> ActionOdds:
            rows = [
                [share * p for p in self.volley(each)[target]] for each, share in shares.items()
            ]
            return ActionOdds(*(sum(each, _NEVER) for each in zip(*rows, strict=True)))

        return mean(0), mean(1)

    def _groups(self, armed: Counts, most: int) -> dict[Counts, Fraction]:
        """Each firegroup that is as large as it may be, with its chance of being picked at random.

        One more firer never does harm.
        """
        line = tuple(0 if kind in self.alone else n for kind, n in enumerate(armed))
        size, everyone = min(most, sum(line)), sum(armed)
        each_way = Fraction(sum(line), everyone * comb(sum(line), size))
        groups = {group: each_way * prod(map(comb, line, group)) for group in _picks(line, size)}
        for kind in self.alone:
            groups[self._one_of(kind)] = Fraction(armed[kind], everyone)
        return {group: share for group, share in groups.items() if share}

    def _one_of(self, kind: int) -> Counts:
        return tuple(int(each == kind) for each in range(len(self.kinds)))

    def _among(self, counts: Counts) -> list[StandFacts]:
        return [kind.stand for kind, n in zip(self.kinds, counts, strict=True) if n]


def _kinds(
    rules: CrossfireRules, own: Lineup, enemy: Lineup, circumstances: Circumstances
) -> Iterator[Kind]:
    by_name: dict[str, list[tuple[StandFacts, Participant]]] = {}
    for stand, described in zip(own.stands, own.described, strict=True):
        rating = f" ({signed(stand.rally)})" if stand.rally else ""
        name = f"{StandFacts(stand.kind, stand.quality)}{rating}"
        by_name.setdefault(name, []).append((stand, described))
    for name, like in by_name.items():
        stand, described = like[0]
        kind = stand.kind
        if kind.commands and kind.commissar:
            raise InputError(
                f"a firefight cannot count the rallies that {kind.name} makes worse. Put a company "
                "commander in his place, or playtest a scenario."
            )
        attacks = _attacks(rules, stand, described, enemy, circumstances)
        suppressed = sum(each.status is SUPPRESSED for each, _ in like)
        yield Kind(name, stand, attacks[0], len(like), suppressed, attacks[1], described)


def _attacks(
    rules: CrossfireRules,
    firer: StandFacts,
    described: Participant,
    enemy: Lineup,
    circumstances: Circumstances,
) -> list[Attack | None]:
    """At each of the `TARGETS`. Pins are not followed, and the dice are the same at every kind."""
    if not firer.kind.has_dice():
        return [None, None]
    facts = circumstances.given("front", "target_has_fired", cover=enemy.cover or enemy.bunker)

    def between(target: Participant, own: Status, theirs: Status) -> Changes:
        both = described.with_status(own), target.with_status(theirs)
        return rules.changes("fire", facts.between(*both))

    def at(*statuses: Status) -> Changes:
        cases = list(product((READY, PINNED), statuses))
        by_target = [
            situations.require_same((between(target, *each) for each in cases), _NO_PINS)
            for target in set(enemy.described)
        ]
        changes = situations.require_same(by_target, "a stand has the same dice at every enemy")
        return situations.require_no(changes, "initiative", _USUAL_INITIATIVE)

    both = at(READY, PINNED), at(SUPPRESSED)
    bans = (each.only("forbid") for each in both)
    if situations.require_same(bans, "any enemy is taken to be a target").refusal:
        return [None, None]
    return [
        fire.aim(rules.fire, firer.kind, cover=enemy.cover, bunker=enemy.bunker, changes=changes)
        for changes in both
    ]


def _fires_alone(kind: Kind) -> bool:
    return fire.why_alone(kind.stand.kind, kind.name) is not None


def up_to(counts: Counts) -> Iterator[Counts]:
    return product(*(range(count + 1) for count in counts))


def _picks(counts: Counts, size: int) -> Iterator[Counts]:
    """Every way to take so many stands from these."""
    if not counts:
        yield ()
        return
    for n in range(max(size - sum(counts[1:]), 0), min(counts[0], size) + 1):
        yield from ((n, *rest) for rest in _picks(counts[1:], size - n))


def _sorted_out(results: dict[Result, Fraction]) -> ActionOdds:
    fails = sum((p for each, p in results.items() if not each.keeps_initiative), _NEVER)
    kills = sum((p for each, p in results.items() if each.status is Status.KILLED), _NEVER)
    return ActionOdds(fails, 1 - fails - kills, kills)
