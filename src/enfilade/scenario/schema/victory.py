"""The terms of victory, as written. See docs/scenarios.md.

Conditions nest through a few types and not by recursion, which bounds their depth.
"""

from typing import Annotated

from msgspec import Meta, Struct

from enfilade.scenario.model import Edge, Seat
from enfilade.scenario.model.victory import Period, Winner
from enfilade.scenario.schema.values import Count, Inches, Prose

MOST_TERMS = 30
MOST_OBJECTIVES = 300

_FEW = Meta(max_length=MOST_TERMS)
Names = Annotated[tuple[str, ...], Meta(max_length=MOST_OBJECTIVES)]
Words = Annotated[tuple[str, ...], _FEW]
VictoryPoints = Annotated[float, Meta(ge=-1000, le=1000)]
Initiatives = Annotated[int, Meta(ge=1, le=50, title="For this many initiatives running")]
AtEnd = Annotated[bool, Meta(title="Judged only when time runs out")]
Secret = Annotated[bool, Meta(title="Known only to this side")]


class ObjectiveSpec(Struct, frozen=True, kw_only=True):
    features: Annotated[Names, Meta(title="Features")]
    name: Annotated[str, Meta(title="Name")] = ""
    occupy: Annotated[int, Meta(ge=0, le=MOST_OBJECTIVES, title="Sections to occupy")] = 1
    clear: Annotated[bool, Meta(title="With no enemy in the rest")] = True


class HoldingSpec(Struct, frozen=True, kw_only=True):
    features: Annotated[Names, Meta(title="Features, each section counting apart")] = ()
    objectives: Annotated[
        tuple[str | ObjectiveSpec | Names, ...],
        Meta(max_length=MOST_OBJECTIVES, title="Objectives, each counting as one"),
    ] = ()
    count: Annotated[Count | None, Meta(title="How many, if not all")] = None
    more_than_enemy: Annotated[bool, Meta(title="More of them than the enemy")] = False
    initiatives: Initiatives = 1
    last_to_occupy: Annotated[bool, Meta(title="Being the last to occupy it is enough")] = False
    held_at_start: Annotated[bool, Meta(title="It starts in this side's hands")] = False
    at_end: AtEnd = False


class CountSpec(Struct, frozen=True, kw_only=True):
    count: Annotated[Count | None, Meta(title="How many")] = None
    only: Annotated[Words, Meta(title="Counting only")] = ()
    excluding: Annotated[Words, Meta(title="Not counting")] = ()


class ExitingSpec(CountSpec, frozen=True, kw_only=True):
    edge: Annotated[Edge, Meta(title="Edge")]
    features: Annotated[
        Names, Meta(title="Only by", description="A road, or another feature at that edge.")
    ] = ()
    from_inch: Annotated[
        Inches | None, Meta(title="Or only from", description="Inches, as on the map’s rulers.")
    ] = None
    to_inch: Annotated[Inches | None, Meta(title="As far as")] = None


class SimpleSpec(Struct, frozen=True, kw_only=True):
    holding: Annotated[tuple[HoldingSpec, ...], _FEW] = ()
    killing: Annotated[tuple[Count | CountSpec, ...], _FEW] = ()
    exiting: Annotated[tuple[ExitingSpec, ...], _FEW] = ()
    losing_fewer_than: Annotated[tuple[Count | CountSpec, ...], _FEW] = ()
    scoring: Annotated[float, Meta(ge=0.5, le=10_000)] | None = None


class OptionSpec(SimpleSpec, frozen=True, kw_only=True):
    all_of: Annotated[tuple[SimpleSpec, ...], _FEW] = ()


class SecretObjectiveSpec(Struct, frozen=True, kw_only=True):
    options: Annotated[tuple[str | OptionSpec, ...], Meta(max_length=12, title="One of")]
    drawn: Annotated[bool, Meta(title="Drawn by lot, and not chosen")] = False
    initiatives: Initiatives = 1


class PartSpec(SimpleSpec, frozen=True, kw_only=True):
    any_of: Annotated[tuple[OptionSpec, ...], _FEW] = ()
    secret_objective: SecretObjectiveSpec | None = None


class ConditionSpec(PartSpec, frozen=True, kw_only=True):
    all_of: Annotated[tuple[PartSpec, ...], _FEW] = ()


class TermSpec(ConditionSpec, frozen=True, kw_only=True):
    at_end: AtEnd = False
    secret: Secret = False


class AwardSpec(ConditionSpec, frozen=True, kw_only=True):
    points: Annotated[VictoryPoints, Meta(title="Victory points")]
    each: Annotated[bool, Meta(title="For each one")] = False
    every: Annotated[Period | None, Meta(title="Scored")] = None
    secret: Secret = False


class SideTerms(Struct, frozen=True, kw_only=True):
    """The part of a side's table that says how it wins."""

    wins_by: Annotated[tuple[TermSpec, ...], _FEW] = ()
    ends_by: Annotated[tuple[TermSpec, ...], _FEW] = ()
    scores: Annotated[tuple[AwardSpec, ...], _FEW] = ()


class BandSpec(Struct, frozen=True, kw_only=True):
    winner: Annotated[Winner, Meta(title="Result")]
    at_least: Annotated[VictoryPoints | None, Meta(title="The attacker leads by at least")] = None
    name: Annotated[str, Meta(title="Called")] = ""


class SpecialRuleSpec(Struct, frozen=True, kw_only=True):
    text: Annotated[Prose, Meta(title="Rule")]
    known_to: Annotated[Seat | None, Meta(title="Known only to")] = None


Bands = Annotated[tuple[BandSpec, ...], _FEW]
SpecialRules = Annotated[tuple[Prose | SpecialRuleSpec, ...], _FEW]
