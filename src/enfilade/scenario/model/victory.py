"""The terms of victory: a few conditions that combine, and what a side gains by meeting them."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from enfilade.scenario.model.values import SEATS, Edge, Seat

Winner = Literal["attacker", "defender", "draw"]
Period = Literal["initiative", "clock"]
Positive = Annotated[int, Meta(ge=1, le=1_000)]
_SOME = Meta(min_length=1)
NO_LIMIT = 1_000
"""The count of a condition that scores for each stand, however many there are."""
_FAR_END = 1_000.0


class _Part(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pass


class Objective(_Part, frozen=True):
    """Features that are held or lost as one, such as the sections of a block."""

    features: tuple[int, ...]
    name: str = ""
    occupy: int = 1
    """How many of them a side must hold."""
    clear: bool = True
    """No enemy may be in the rest."""


class Kinds(_Part, frozen=True):
    """Which stands count, by the words that `victory.kinds.labels_of` gives them."""

    only: tuple[str, ...] = ()
    excluding: tuple[str, ...] = ()


class Holding(_Part, frozen=True, tag="holding"):
    objectives: Annotated[tuple[Objective, ...], _SOME]
    count: Positive
    initiatives: Positive = 1
    """The enemy initiatives in a row at whose end it must hold them."""
    last_to_occupy: bool = False
    """A feature that it has held stays its own, with nobody there, until the enemy holds it."""
    held_at_start: bool = False
    """The same, and the features start as its own."""
    lead: bool = False
    """`count` is how many more of them it must hold than the enemy does."""

    @property
    def features(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(n for each in self.objectives for n in each.features))


class Killing(_Part, frozen=True, tag="killing"):
    count: Positive
    kinds: Kinds = Kinds()


class Exit(_Part, frozen=True):
    """An edge, or the part of it between two distances from its west or north end."""

    edge: Edge
    start: float = 0
    end: float = _FAR_END

    def touches(self, other: "Exit") -> bool:
        return self.edge == other.edge and self.start <= other.end and other.start <= self.end


class Exiting(_Part, frozen=True, tag="exiting"):
    edge: Edge
    count: Positive
    kinds: Kinds = Kinds()
    stretches: tuple[tuple[float, float], ...] = ()
    """The start and end of each part of the edge that counts. With none, all of it does."""
    by: tuple[int, ...] = ()
    """The features that meet the edge in those parts, if that is how they were given."""

    @property
    def exits(self) -> tuple[Exit, ...]:
        parts = (Exit(edge=self.edge, start=start, end=end) for start, end in self.stretches)
        return tuple(parts) or (Exit(edge=self.edge),)

    def allows(self, taken: Exit | None) -> bool:
        """Where it is not known how a stand left, any way will do."""
        return taken is None or any(map(taken.touches, self.exits))


class Sparing(_Part, frozen=True, tag="sparing"):
    """Losing fewer than `count` of its own stands."""

    count: Positive
    kinds: Kinds = Kinds()


class Scoring(_Part, frozen=True, tag="scoring"):
    """Having `count` victory points."""

    count: Annotated[float, Meta(gt=0)]


class AllOf(_Part, frozen=True, tag="all"):
    parts: Annotated[tuple["Condition", ...], _SOME]


class AnyOf(_Part, frozen=True, tag="any"):
    parts: Annotated[tuple["Condition", ...], _SOME]


class SecretObjective(_Part, frozen=True, tag="secret"):
    """One of `parts`, which its side chooses or draws before it sets up."""

    parts: Annotated[tuple["Condition", ...], _SOME]
    drawn: bool = False
    choice: int | None = None
    """Its position in `parts`, from 0, for those who know it."""


Simple = Holding | Killing | Exiting | Sparing | Scoring
Combined = AllOf | AnyOf | SecretObjective
Condition = Simple | Combined


class Term(_Part, frozen=True):
    """A way for `side` to win."""

    side: Seat
    condition: Condition
    at_end: bool = False
    """It is judged only when time runs out."""
    wins: bool = True
    """If not, it only ends the game, which is then judged as when time runs out."""
    secret: bool = False


class Award(_Part, frozen=True):
    """Victory points that `side` has while it meets a condition."""

    side: Seat
    condition: Condition
    points: float
    each: bool = False
    """They are for each objective or stand, up to the condition's count."""
    secret: bool = False
    every: Period | None = None
    """They are scored again, and kept, as each enemy initiative ends or the clock moves."""


class Band(_Part, frozen=True):
    """The result if the attacker's points less the defender's come to `at_least`."""

    winner: Winner
    at_least: float | None = None
    name: str = ""


class Victory(_Part, frozen=True, dict=True):
    """The first term to be met decides the game. If none is, points do, and then `on_time`."""

    terms: tuple[Term, ...] = ()
    on_time: Winner = "defender"
    awards: tuple[Award, ...] = ()
    bands: tuple[Band, ...] = ()
    """From the highest down. With none, the side with more points wins."""

    def known_to(self, seat: Seat | None) -> "Victory":
        """What one side knows, or with no seat, what both do. Call it before `choosing`."""
        return self._known[seat]

    def choosing(self, seat: Seat, choice: int) -> "Victory":
        """These terms once a side has its secret objective."""
        if (seat, choice) not in self._chosen:
            terms, awards = (
                tuple(
                    replace(each, condition=_with_choice(each.condition, choice))
                    if each.side == seat
                    else each
                    for each in listed
                )
                for listed in (self.terms, self.awards)
            )
            self._chosen[seat, choice] = replace(self, terms=terms, awards=awards)
        return self._chosen[seat, choice]

    def secret_objective(self, seat: Seat) -> SecretObjective | None:
        """A side has one at most."""
        own = (each for side, each in self.conditions if side == seat)
        return next((each for each in own if isinstance(each, SecretObjective)), None)

    @cached_property
    def conditions(self) -> tuple[tuple[Seat, Condition], ...]:
        """Every condition that may count, at any depth, with the side that is to meet it."""
        listed: tuple[Term | Award, ...] = (*self.terms, *self.awards)
        return tuple((each.side, part) for each in listed for part in within(each.condition))

    @cached_property
    def holdings(self) -> tuple[tuple[Seat, Holding], ...]:
        return tuple((side, each) for side, each in self.conditions if isinstance(each, Holding))

    @cached_property
    def features(self) -> tuple[int, ...]:
        """The numbers of all that either side may have to hold."""
        return tuple(dict.fromkeys(n for _, holding in self.holdings for n in holding.features))

    @cached_property
    def exits(self) -> tuple[tuple[Seat, Exit], ...]:
        """Where each side may leave the table."""
        found = ((side, each) for side, each in self.conditions if isinstance(each, Exiting))
        return tuple(dict.fromkeys((side, one) for side, each in found for one in each.exits))

    @cached_property
    def footholds(self) -> dict[Seat, tuple[int, ...] | None]:
        """For each side, the features in one of which it must be to win as an initiative ends.

        It is `None` if the side could win from anywhere, as by points or by clearing ground.
        """
        return {seat: self._footholds(seat) for seat in SEATS}

    def _footholds(self, seat: Seat) -> tuple[int, ...] | None:
        terms = (term for term in self.terms if term.side == seat and not term.at_end)
        parts = [part for term in terms for part in within(term.condition)]
        wanted = [each for part in parts if isinstance(part, Holding) for each in part.objectives]
        if any(isinstance(part, Scoring) for part in parts) or not all(o.occupy for o in wanted):
            return None
        return tuple(number for each in wanted for number in each.features)

    @cached_property
    def has_secrets(self) -> bool:
        choices = (isinstance(each, SecretObjective) for _, each in self.conditions)
        return self.known_to(None) != self or any(choices)

    @cached_property
    def has_memory(self) -> bool:
        """Whether it matters what was held in earlier initiatives."""
        lasting = (each.initiatives > 1 or each.last_to_occupy for _, each in self.holdings)
        return any(lasting) or any(award.every for award in self.awards)

    @cached_property
    def _known(self) -> dict[Seat | None, "Victory"]:
        return {
            seat: replace(
                self,
                terms=tuple(each for each in self.terms if each.side == seat or not each.secret),
                awards=tuple(each for each in self.awards if each.side == seat or not each.secret),
            )
            for seat in ("attacker", "defender", None)
        }

    @cached_property
    def _chosen(self) -> dict[tuple[Seat, int], "Victory"]:
        return {}


def live_parts(condition: Combined) -> tuple[Condition, ...]:
    """Its parts, less the secret objectives that were not chosen."""
    if isinstance(condition, SecretObjective) and condition.choice is not None:
        return (condition.parts[condition.choice],)
    return condition.parts


def within(condition: Condition) -> Iterator[Condition]:
    """A condition and all its live parts, at any depth."""
    yield condition
    for part in live_parts(condition) if isinstance(condition, Combined) else ():
        yield from within(part)


def _with_choice(condition: Condition, choice: int) -> Condition:
    if isinstance(condition, SecretObjective):
        return replace(condition, choice=choice)
    if isinstance(condition, AllOf | AnyOf):
        return replace(condition, parts=tuple(_with_choice(p, choice) for p in condition.parts))
    return condition
