"""The breach planner's question: will a vehicle lane open, how soon, and at what cost?"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from enfilade.battlefront.rules import BattlefrontRules
from enfilade.battlefront.units import parse_team
from enfilade.breach.plan import (
    MOST_INCHES,
    MOST_LANES,
    SHIPPED,
    Depth,
    Detachment,
    LaneNumber,
    Plan,
    Strip,
    parse_plan,
    shipped_text,
)
from enfilade.breach.worksite import Worksite
from enfilade.inputs.errors import InputError, about
from enfilade.inputs.typed import Notation
from enfilade.inputs.words import inches_text, number_of
from enfilade.questions.question import Findings, Posed, Question, asks
from enfilade.rulesets import Settings

MOST_TEAMS = 6
_SPREAD_OUT = (
    "Only the unit at the head of a lane can clear it, so more troops in one lane are no quicker. "
    "Give them more lanes to set them racing side by side (see --lanes)."
)


class PlanText(Notation):
    """A shipped plan's name, or a plan's text.

    It is never a path, so that a web form cannot make the server read a file.
    """

    __slots__ = ("_text",)

    def __init__(self, text: str) -> None:
        self._text = text

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(text)

    def __str__(self) -> str:
        return self._text

    def plan(self) -> Plan:
        is_name = "=" not in self._text and "\n" not in self._text
        if is_name and self._text.lower().endswith(".toml"):
            raise InputError("give the plan's text here, not the name of its file.")
        return parse_plan(shipped_text(self._text) if is_name else self._text)


class Breach(Question, frozen=True, kw_only=True):
    """Battlefront: the chance that a team opens a lane through an obstacle belt, and how soon."""

    command = "breach"
    title = "Breach"
    base_rules = "bovington"
    positional = ("plan",)

    plan: Annotated[
        PlanText | None,
        asks(f"A plan's text, or one of {', '.join(SHIPPED)}.", example="set-piece"),
    ] = None
    mines: Annotated[Depth | None, asks("With no plan: inches of mines.", example="6")] = None
    ditch: Annotated[bool, asks("With no plan: an anti-tank ditch comes first.")] = False
    boggy: Annotated[bool, asks("With no plan: the mines are in boggy ground.")] = False
    with_: Annotated[
        tuple[str, ...],
        Meta(max_length=MOST_TEAMS),
        asks(
            'A team, such as "2 flails, 1 dozer". Give more to compare.',
            names=("battlefront.units",),
            example="2 flails",
        ),
    ] = ()
    lanes: Annotated[LaneNumber, asks("The mine lanes that each such team works at once.")] = 1
    by_turn: Annotated[
        Annotated[int, Meta(ge=1, le=1_000)] | None, asks("Also give the chance by this turn.")
    ] = None

    def pose(self, rules: Settings) -> Posed:
        battlefront = rules.battlefront
        plans = self.plans(battlefront)
        sites = [Worksite(plan, battlefront) for plan in plans]

        def solve(exact: bool | None) -> Findings:
            # Other commands list this question, and should not wait for the referee to load.
            from enfilade.breach.planner.methods import forecast
            from enfilade.breach.planner.model import Model
            from enfilade.questions.engineering.forecasts import findings_of

            models = (Model(plan, battlefront) for plan in plans)
            forecasts = [forecast(model, bool(exact), self.by_turn or 0) for model in models]
            by_team = dict(zip(teams, forecasts, strict=True))
            advice = [_SPREAD_OUT] if self.with_ and any(map(_queues, sites)) else []
            return findings_of(by_team, sites[0], self.by_turn, [*advice, *_idle(sites)])

        teams = [_team_text(site) for site in sites]
        for position, team in enumerate(teams):
            if team in teams[:position]:
                raise InputError(f"the team of {team} is given twice. Keep one.", ("with_",))
        working = [plans[0].name] if self.plan and plans[0].name else []
        working += [f"Belt: {', then '.join(_belt_text(sites[0]))}", f"Team: {teams[0]}"]
        working += [f"Against: {team}" for team in teams[1:]]
        working += [f"Wanted by turn {self.by_turn}"] if self.by_turn else []
        return Posed(working, solve)

    def plans(self, rules: BattlefrontRules) -> list[Plan]:
        """A plan for each team. A written plan's own team comes first."""
        if self.lanes > 1 and not self.with_:
            problem = "this is for a team that you name. A plan gives its own lanes."
            raise InputError(problem, ("lanes",), tip="Name one with --with.")
        if self.plan is None:
            belt = self._belt()
            if not self.with_:
                raise InputError('this is missing. Give a team, such as "2 flails".', ("with_",))
            bare, plans = Plan(belt=belt, units=()), []
        else:
            for field in ("mines", "ditch", "boggy"):
                if getattr(self, field):
                    raise InputError("a plan has a belt of its own. Leave one out.", (field,))
            with _in_plan():
                bare = self.plan.plan()
                Worksite(bare, rules)  # Only the rules can tell whether its names are known.
            plans = [bare]
        with about("with_"):
            return plans + [self._manned(bare, team, rules) for team in self.with_]

    def _belt(self) -> tuple[Strip, ...]:
        if not (self.mines or self.ditch):
            raise InputError(
                "give a plan, such as set-piece, or a belt and a team.",
                tip='For example: --mines 6 --with "2 flails".',
            )
        if self.boggy and not self.mines:
            raise InputError("this is for mines, and there are none.", ("boggy",))
        if self.ditch and (self.mines or 0) > MOST_INCHES - 1:
            problem = f"this takes the belt past the limit of {MOST_INCHES} inches."
            raise InputError(problem, ("mines",))
        ditch = [Strip(ditch="anti-tank ditch")] if self.ditch else []
        return (*ditch, *([Strip(mines=self.mines, boggy=self.boggy)] if self.mines else []))

    def _manned(self, plan: Plan, team: str, rules: BattlefrontRules) -> Plan:
        units, lanes = parse_team(team, rules.units), cycle(range(1, self.lanes + 1))
        detachments = tuple(
            Detachment(str(unit), lane=next(lanes) if unit.kind.flail or unit.on_foot else 1)
            for unit in units
        )
        # Where a wreck can block a lane for good, there is open field beside it for another.
        flails = sum(unit.kind.flail for unit in units)
        spare = 0 if not flails or rules.wrecks.swing_round else flails
        width = max(plan.lanes, min(self.lanes + spare, MOST_LANES))
        return replace(plan, units=detachments, lanes=width)


@contextmanager
def _in_plan() -> Iterator[None]:
    """An error is about the plan's field, and its message gives the place within the plan."""
    try:
        yield
    except InputError as error:
        raise InputError(error.message, ("plan",), tip=error.tip) from None


def _queues(site: Worksite) -> bool:
    """Whether troops, whom clearing cannot harm, all wait in one lane for a turn at the mines."""
    mined = any(not obstacle.ditch for obstacle in site.belt.obstacles)
    on_foot = sum(unit.on_foot for unit in site.profiles)
    flails = any(unit.kind.flail for unit in site.profiles)
    return mined and on_foot > 1 and not flails and len(site.lanes) == 1


def _idle(sites: Sequence[Worksite]) -> Iterator[str]:
    units = [unit for site in sites for unit in site.profiles]
    rated = [unit for unit in units if unit.discipline != "experienced"]
    if not all(unit.veteran and unit.on_foot and not unit.kind.engineers for unit in rated):
        yield "Discipline matters only to ordinary troops, who clear better if veteran or elite."
    if any(strip.modifier for strip in sites[0].plan.belt) and not any(u.kind.flail for u in units):
        yield "The belt's modifier has no effect: it is for passage, and this team clears by hand."


def _team_text(site: Worksite) -> str:
    kinds = ", ".join(
        f"{count} x {kind}" for kind, count in Counter(map(str, site.profiles)).items()
    )
    lanes = len({unit.lane for unit in site.start.units})
    return f"{kinds}, in {lanes} lanes" if lanes > 1 else kinds


def _belt_text(site: Worksite) -> Iterator[str]:
    for strip, inches in site.belt.strips:
        ditch = site.belt[inches[0]].ditch
        what = "mines" if strip.mines else "ground"
        size = inches_text(len(inches))
        facts = [
            strip.terrain != "open" and strip.terrain,
            strip.boggy and "boggy",
            strip.modifier and f"{strip.modifier:+} to passage",
            strip.cleared and f"{strip.cleared} cleared",
            strip.breach and f"breached: {strip.breach}",
            strip.wrecks and number_of(len(set(strip.wrecks)), "wreck"),
        ]
        remarks = ", ".join(str(fact) for fact in facts if fact)
        yield (ditch.name if ditch else f"{size} of {what}") + (f" ({remarks})" if remarks else "")
