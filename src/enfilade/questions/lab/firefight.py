"""The firefight question."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from enfilade.crossfire.forces import parse_force
from enfilade.crossfire.stands import MOST_STANDS, StandFacts
from enfilade.crossfire.working import need_text
from enfilade.inputs.errors import InputError, about
from enfilade.questions.crossfire.outcomes import STALEMATE
from enfilade.questions.crossfire.situation import (
    Range,
    TwoSided,
    ground_of,
    shelter_of,
    terrain_in,
    words_of,
)
from enfilade.questions.question import Figure, Findings, Outcome, Posed, asks
from enfilade.questions.report import Cell, Chart, Column, DataTable
from enfilade.rulesets import Settings

if TYPE_CHECKING:
    from enfilade.analysis.firefight import FightResult, FiringSide, Lineup, Opening

USUAL_FIREGROUP = {"best": 4, "random": 1}
_FORCE = 'Its stands, such as "3 veteran rifle, 1 hmg".'
_PLAY = {
    "best": "Both sides play perfectly",
    "random": "Each action is by a stand picked at random, at a target picked at random",
}


class Firefight(TwoSided, frozen=True, kw_only=True):
    """Two forces trade fire and rally until one is gone. The attacker starts."""

    command = "firefight"
    title = "Firefight"
    positional = ("attacker", "defender")
    procedures = ("fire", "rally")

    attacker: Annotated[str, asks(_FORCE, names=("stands",), example="3 rifle, 1 hmg")]
    defender: Annotated[str, asks(_FORCE, names=("stands",), example="2 rifle")]
    attacker_cover: Annotated[bool, asks("The attacker is in cover.")] = False
    defender_cover: Annotated[bool, asks("The defender is in cover.")] = False
    attacker_bunker: Annotated[bool, asks("The attacker is in bunkers.")] = False
    defender_bunker: Annotated[bool, asks("The defender is in bunkers.")] = False
    play: Annotated[Literal["best", "random"], asks("How both sides choose.")] = "best"
    firegroup: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_STANDS)] | None,
        asks("The most stands that fire together, if not 4 (or 1 in random play)."),
    ] = None
    range: Range = None

    def pose(self, rules: Settings) -> Posed:
        # Imported here, so that other questions start sooner.
        from enfilade.analysis.firefight import FightModel, FiringSide

        ours, theirs = (self._deployed(rules, side) for side in self.positional)
        circumstances = replace(self.circumstances(), inches=self.range)
        forces = (
            FiringSide(rules, ours, theirs, circumstances),
            FiringSide(rules, theirs, ours, circumstances),
        )
        group = self.firegroup or USUAL_FIREGROUP[self.play]
        fight = FightModel(*forces, self.play, group)
        groups = "firing singly" if group == 1 else f"in firegroups of up to {group}"
        lines = [
            *_force_text("Attacker", forces[0]),
            *_force_text("Defender", forces[1]),
            f"{_PLAY[self.play]}, {groups}",
            "Assumes that nobody moves, so pins do not matter, and that all are in sight",
            *_staff_text([*ours.stands, *theirs.stands]),
            *self.assumed(rules),
        ]
        return Posed(lines, lambda exact: _findings(fight.solve(exact), forces))

    def _deployed(self, rules: Settings, side: str) -> "Lineup":
        from enfilade.analysis.firefight import Lineup

        stands, terrain = self._stands(rules, side), terrain_in(rules, self, f"{side}_in")
        shelter = shelter_of(terrain, *(getattr(self, f"{side}_{f}") for f in ("cover", "bunker")))
        ground = ground_of(terrain, *shelter)
        described = [self.described(rules, side, *words_of(each), ground=ground) for each in stands]
        return Lineup(stands, described, *shelter)

    def _stands(self, rules: Settings, side: str) -> list[StandFacts]:
        with about(side):
            stands = parse_force(getattr(self, side), rules)
            if not any(stand.kind.counts() for stand in stands):
                raise InputError(
                    "platoon commanders and observers alone are no force. Add a squad or a weapon."
                )
        return stands


def _force_text(side: str, force: "FiringSide") -> list[str]:
    lines = [f"{side}:"]
    for number, kind in enumerate(force.kinds):
        down = f" ({kind.suppressed} suppressed)" if kind.suppressed else ""
        dice = kind.attack.text.removeprefix(kind.attack.by) if kind.attack else ", no direct fire"
        alone = ", fires alone" if number in force.alone else ""
        unhelped, helped = (
            need_text(force.rallying(number, force.commander(number, ready)).die_needed)
            for ready in ((0,) * len(force.full), force.full)
        )
        rallies = unhelped if helped == unhelped else f"{unhelped}, or {helped} with a commander"
        lines.append(f"  {kind.number} {kind.name}{down}{dice}{alone}, rallies on {rallies}")
        if kind.at_suppressed and kind.at_suppressed != kind.attack:
            lines.append(f"    At a suppressed stand: {kind.at_suppressed.text}")
        changes = force.rallying(number, 0).changes
        if told := changes.told("modifier") + changes.remarks:
            lines.append(f"    Its rally: {'; '.join(told)}")
    return lines


def _staff_text(stands: Sequence[StandFacts]) -> Iterator[str]:
    if commanders := [stand for stand in stands if stand.kind.commands]:
        yield "Commanders are near enough to help every rally, and are not replaced"
        if any(stand.rally is None for stand in commanders):
            yield 'A commander with no rating adds none. Give it as in "PC (+1)".'
    if any(stand.kind.observer or stand.kind.mortar for stand in stands):
        yield "Nobody calls a barrage"
    if not all(stand.kind.counts() for stand in stands):
        yield "A side has lost when it has only platoon commanders and observers left"


def _findings(result: "FightResult", forces: Sequence["FiringSide"]) -> Findings:
    sides = ("Attacker", "Defender")
    wins = [sum(side.values(), Fraction(0)) for side in result.survivors]
    outcomes = {
        Outcome(side.lower(), f"{side} wins"): p for side, p in zip(sides, wins, strict=True)
    }
    figures = [
        Figure(
            f"mean_{side.lower()}_survivors",
            f"Mean stands left when the {side.lower()} wins",
            sum(n * float(p) for n, p in left.items()) / float(won) if float(won) else None,
        )
        for side, left, won in zip(sides, result.survivors, wins, strict=True)
    ]
    figures.append(Figure("mean_initiatives", "Mean initiatives", result.initiatives))
    figures.append(Figure("mean_actions", "Mean shots and rallies", result.actions))
    counts = range(max(max(side) for side in result.survivors), 0, -1)
    columns = [Column("Stands left", "number"), *(Column(f"{s} wins", "chance") for s in sides)]
    rows: list[list[Cell]] = [[n, *(side.get(n) for side in result.survivors)] for n in counts]
    survivors = DataTable("Survivors", columns, rows)
    first = {"first_actions": _openings(result.openings, forces)} if result.openings else {}
    stalled = "In a stalemate neither side can hurt the other, and lengths count up to then."
    return Findings(
        outcomes=outcomes | {STALEMATE: result.stalemate},
        figures=figures,
        tables={**first, "survivors": survivors},
        charts=[Chart.of(survivors, "bars")],
        notes=[stalled] if result.stalemate else [],
    )


def _openings(openings: Sequence["Opening"], forces: Sequence["FiringSide"]) -> DataTable:
    def text(opening: "Opening") -> str:
        action, target, kinds = opening.action, opening.target, forces[0].kinds
        if action.rallies is not None:
            return f"Rally a suppressed {kinds[action.rallies].name}"
        if action.group is None or target is None:
            return "Pass"
        group = [(n, kind) for n, kind in zip(action.group, kinds, strict=True) if n]
        armed = [(n, kind) for n, kind in group if kind.attack and kind.attack.throw.count]
        firers = [f"{n} {kind.name}" for n, kind in armed or group]
        enemy = f"{'suppressed ' * target.suppressed}{forces[1].kinds[target.kind].name}"
        return f"Fire {' + '.join(firers)} at {enemy}"

    rows = [(text(each), each.wins) for each in openings]
    return DataTable("The attacker's first action, best first", _OPENING_COLUMNS, rows)


_OPENING_COLUMNS = (Column("Action"), Column("Attacker wins", "chance"))
