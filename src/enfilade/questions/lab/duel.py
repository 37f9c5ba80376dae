"""The duel question."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from enfilade.analysis import duel
from enfilade.analysis.duel import Duellist
from enfilade.crossfire.antitank.hit_dice import HitDiceShot
from enfilade.crossfire.fire import Firing
from enfilade.crossfire.terms import SUPPRESSED, Facing, Quality
from enfilade.inputs.errors import InputError, about
from enfilade.inputs.words import number_of
from enfilade.questions.crossfire.anti_tank import ARMED, USUAL_RANGE
from enfilade.questions.crossfire.outcomes import STALEMATE
from enfilade.questions.crossfire.situation import (
    Inches,
    TwoSided,
    ground_of,
    shelter_of,
    terrain_in,
)
from enfilade.questions.question import Figure, Findings, Outcome, Posed, asks
from enfilade.rulesets import Settings

_STANCE = ("facing", "cover", "hull_down", "quality")
_CARRIED_BY = "Rifle"


class Duel(TwoSided, frozen=True, kw_only=True):
    """Two vehicles or guns trade shots. The first named fires first."""

    command = "duel"
    title = "Duel"
    positional = ("attacker", "defender")
    procedures = ("anti-tank", "fire", "rally")

    attacker: Annotated[str, asks("Who fires first.", names=ARMED, example="Sherman")]
    defender: Annotated[str, asks("Who fires back.", names=ARMED, example="Panther")]
    range: Annotated[
        Inches | None,
        asks(
            f"The range in inches, if not {USUAL_RANGE:g} (Napnuts).",
            example="10",
            facts=("within", "beyond"),
        ),
    ] = None
    attacker_facing: Annotated[Facing, asks("The side that the attacker shows.")] = "front"
    defender_facing: Annotated[Facing, asks("The side that the defender shows.")] = "front"
    attacker_cover: Annotated[bool, asks("The attacker is in cover.")] = False
    defender_cover: Annotated[bool, asks("The defender is in cover.")] = False
    attacker_hull_down: Annotated[bool, asks("The attacker is hull down.")] = False
    defender_hull_down: Annotated[bool, asks("The defender is hull down.")] = False
    attacker_quality: Annotated[Quality, asks("The attacker's quality, to rally.")] = "regular"
    defender_quality: Annotated[Quality, asks("The defender's quality, to rally.")] = "regular"

    def pose(self, rules: Settings) -> Posed:
        first, second = sides = [self._duellist(rules, side) for side in self.positional]
        fight = duel.DuelChain(
            rules, sides, USUAL_RANGE if self.range is None else self.range, self.circumstances()
        )
        lines = [
            *_working(rules, fight, first, second, 0),
            *_working(rules, fight, second, first, 1),
        ]
        assumed = self.range is None and self.depends_on_range(rules)
        lines.append("Both stay where they are" + (", and the range is assumed" if assumed else ""))
        lines += self.assumed(rules)

        def solve(exact: bool | None) -> Findings:
            fought = fight.solve(exact)
            names = [side.name for side in sides]
            names = names if names[0] != names[1] else ["Attacker", "Defender"]
            outcomes = {
                Outcome(key, f"{name} wins"): chance
                for key, name, chance in zip(self.positional, names, fought.wins, strict=True)
            }
            return Findings(
                outcomes=outcomes | {STALEMATE: fought.stalemate},
                figures=[Figure("mean_actions", "Mean actions", fought.actions)],
            )

        return Posed(lines, solve)

    def _duellist(self, rules: Settings, side: str) -> Duellist:
        with about(side):
            vehicle, weapon = rules.vehicle_or_weapon(getattr(self, side))
        entry = vehicle or weapon
        assert entry
        stance = {fact: getattr(self, f"{side}_{fact}") for fact in _STANCE}
        if stance["hull_down"] and not (vehicle and vehicle.hull_down):
            problem = f"{entry.name} cannot be hull down. Put it in cover instead."
            raise InputError(problem, (f"{side}_hull_down",))
        if not vehicle and weapon and weapon.crew == "infantry":
            kind = rules.stand(_CARRIED_BY, "stands")
        else:
            kind = rules.stand(entry.name, "vehicles" if vehicle else "weapons")
        terrain = terrain_in(rules, self, f"{side}_in")
        stance["cover"], _ = shelter_of(terrain, stance["cover"])
        ground = ground_of(terrain, stance["cover"] or stance["hull_down"])
        known = (entry.name, kind.name, stance["quality"])
        stance["described"] = self.described(rules, side, *known, ground=ground)
        return Duellist(name=entry.name, kind=kind, vehicle=vehicle, weapon=weapon, **stance)


def _working(
    rules: Settings, fight: duel.DuelChain, firer: Duellist, target: Duellist, number: int
) -> Iterator[str]:
    me, foe = fight.sides[number], fight.sides[1 - number]
    if firer.kind.branch == "infantry":
        yield f"A {firer.kind.name} squad carries the {firer.name}"
    if not (shot := fight.shot(me, foe)):
        barred = ", or a rule forbids it to fire" if rules.index.forbidding else ""
        yield f"{firer.name} has nothing that can hurt {target.name}{barred}"
        return
    if fight.can_hurt(me, foe) and fight.must_pivot(me):
        yield f"{firer.name} must pivot before it can fire, which draws reactive fire"
    turns = target.vehicle and fight.must_pivot(foe) and fight.can_hurt(foe, me)
    for shown in [foe, replace(foe, facing="front")] if turns else [foe]:
        part = shown.facing if target.vehicle else "crew"
        yield f"{firer.name} at the {part} of {target.name}:"
        yield from (f"  {line}" for line in (fight.shot(me, shown) or shot).working)
    reaction = fight.shot(me, replace(foe, facing="front"), reactive=True) if turns else None
    usual = fight.shot(me, replace(foe, facing="front")) if reaction else None
    if reaction and usual and reaction.working != usual.working:
        yield from (f"  As it pivots: {line}" for line in reaction.working)
    if isinstance(shot, HitDiceShot | Firing):
        yield f"  {fight.rallying(replace(foe, status=SUPPRESSED)).working[0]}"
        if actions := fight.actions(me):
            yield f"  {firer.name} has {number_of(actions, 'action')} an initiative"
