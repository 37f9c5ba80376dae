"""Each gun's chance to destroy each vehicle with one shot."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from enfilade.chance import chance_that
from enfilade.crossfire import antitank
from enfilade.crossfire.antitank.armoury import Sighting, Vehicle
from enfilade.crossfire.antitank.ranged import OutOfRange
from enfilade.crossfire.terms import Facing, Status
from enfilade.inputs.errors import InputError
from enfilade.inputs.typed import read
from enfilade.inputs.words import either, inches_text
from enfilade.questions.asking import AnyRules, loaded
from enfilade.questions.basis import Basis
from enfilade.questions.crossfire import facts
from enfilade.questions.crossfire.anti_tank import ARMED, USUAL_RANGE, AntiTank, target_of
from enfilade.questions.crossfire.situation import Inches
from enfilade.questions.question import asks
from enfilade.questions.report import Cell, Chart, Column, DataTable, Report
from enfilade.rulebook import watch
from enfilade.rulesets import Settings

MOST_SHOTS = 10_000
POINT_BLANK = 1.0


class Matrix(Struct, frozen=True, kw_only=True):
    """Each gun's chance to destroy each vehicle with one shot."""

    weapon: Annotated[Sequence[str], asks("A firer to list, if not all.", names=ARMED)] = ()
    target: Annotated[
        Sequence[str], asks("A target to list, if not all.", names=("vehicles",))
    ] = ()
    facing: Annotated[Facing, asks("The side of the target that is hit.")] = "front"
    range: Annotated[
        Inches | None, asks(f"The range in inches, if not {USUAL_RANGE:g} (Napnuts).")
    ] = None
    cover: facts.Cover = False
    hull_down: Annotated[bool, asks("The target is hull down.")] = False


def matrix(asked: Matrix, rules: AnyRules = ()) -> Report:
    """The kill matrix, under the armour system of these rules."""
    asked, rules = read(asked, Matrix), loaded(rules)
    settings, keys = watch(rules.settings)
    weapons, targets = asked.weapon or settings.weapons, asked.target or settings.vehicles
    if len(weapons) * len(targets) > MOST_SHOTS:
        raise InputError(f"that is more than the limit of {MOST_SHOTS:,} shots. Name some targets.")
    inches = USUAL_RANGE if asked.range is None else asked.range
    shot = AntiTank(range=inches, facing=asked.facing, cover=asked.cover, hull_down=asked.hull_down)
    aimed_at = [target_of(name, settings) for name in asked.target]
    aimed_at = aimed_at or list(settings.vehicles.values())
    sightings = [replace(shot, weapon=name).sighting(settings) for name in asked.weapon]
    unaimed = shot.sighting(settings)
    sightings = sightings or [replace(unaimed, weapon=each) for each in settings.weapons.values()]
    rows = [_row(seen, aimed_at, settings, may_close=asked.range is None) for seen in sightings]
    table = DataTable(
        "", [Column("Firer"), *(Column(each.name, "chance") for each in aimed_at)], rows
    )

    ranged = shot.depends_on_range(settings)
    where = [f"at {inches_text(inches)}"] * ranged
    where += ["hull down"] if asked.hull_down else ["in cover"] if asked.cover else ["in the open"]
    idle = ["--range has no effect here under these rules."] * (
        asked.range is not None and not ranged
    )
    basis = Basis(rules, frozenset(keys), idle_facts=idle)
    blanks = any(cell is None for row in rows for cell in row)
    title = f"One shot at the {asked.facing}, {either(where, 'and')}"
    return Report(
        title="Chance to destroy",
        rules=basis.rules,
        working=[title],
        tables=[table],
        charts=[Chart.of(table, "grid", f"Chance to destroy. {title}")],
        notes=["A blank is out of range, or has no rating for these rules."] * blanks + basis.notes,
        unconfirmed=basis.keys,
    )


def _row(
    seen: Sighting, targets: Sequence[Vehicle], rules: Settings, may_close: bool
) -> list[Cell]:
    """One firer's chances. If it `may_close`, one that reaches nobody is brought up close."""
    firer = seen.carrier or seen.named_weapon()
    kills = [_kills(replace(seen, target=target), rules) for target in targets]
    if may_close and kills.count(None) == len(kills):
        _, *close = _row(replace(seen, inches=POINT_BLANK), targets, rules, may_close=False)
        if close != kills:
            return [f"{firer.name} at {inches_text(POINT_BLANK)}", *close]
    return [firer.name, *kills]


def _kills(seen: Sighting, rules: Settings) -> Cell:
    seen = AntiTank().under_rules(rules, seen)
    try:
        shot = antitank.aim(rules.anti_tank, rules.fire, seen)
    except InputError:  # A rating is missing.
        return None
    if isinstance(shot, OutOfRange) or seen.changes.refusal:
        return None
    return chance_that(lambda dice: shot.roll(dice).status is Status.KILLED)
