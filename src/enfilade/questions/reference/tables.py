"""The tables of Balagan's "Crossfire probabilities", worked out under any rules."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from typing import get_args

from enfilade.chance import chance_that, odds
from enfilade.crossfire import close_combat, indirect, rally
from enfilade.crossfire.antitank.ratings import RatedShot
from enfilade.crossfire.hits import Attack
from enfilade.crossfire.pool import Pool
from enfilade.crossfire.terms import Quality, Status
from enfilade.crossfire.working import need_text
from enfilade.inputs.names import choose
from enfilade.inputs.words import signed
from enfilade.questions.basis import Basis
from enfilade.questions.report import Cell, Column, DataTable, Report
from enfilade.rulebook import watch
from enfilade.rulesets import Rules, Settings

POOLS = range(1, 7)
LEADS = range(7)
RATINGS = range(-3, 4)
ARMOURS = range(1, 7)
_RALLIED_FROM = (Status.PINNED, Status.SUPPRESSED)
_NEVER = Fraction(0)


def tables(rules: Rules, names: Iterable[str] = ()) -> Report:
    """The tables with these names, or all of them."""
    chosen = dict.fromkeys(choose(name, TABLES, "table") for name in names) or TABLES
    settings, read = watch(rules.settings)
    made = [table for name in chosen for table in TABLES[name](settings)]
    notes = []
    if {"acc-pen", "kill"} & set(chosen) and settings.anti_tank.system != "ratings":
        notes.append("These rules do not use ACC, PEN and ARM. The kill matrix has their odds.")
    if any(
        key[0] == "situational"
        for each in rules.chosen + rules.overrides
        for key in rules.keys_of(each)
    ):
        notes.append("These tables leave out situational rules. The odds of an action follow them.")
    basis = Basis(rules, frozenset(read))
    return Report(
        title="Crossfire odds",
        rules=basis.rules,
        tables=made,
        notes=[*notes, *basis.notes],
        unconfirmed=basis.keys,
    )


def _chances(*headings: str) -> list[Column]:
    return [Column(heading, "chance") for heading in headings]


def _hits(rules: Settings, bunker: bool = False) -> Iterator[DataTable]:
    hit_on = rules.fire.bunker_hit_on if bunker else rules.fire.hit_on
    rows: list[list[Cell]] = []
    for count in POOLS:
        attack = Attack("", Pool(count), hit_on)
        hits = odds(partial(attack.roll, read=int))
        kills = (p for n, p in hits.items() if rules.fire.effect_of(n) is Status.KILLED)
        cells = [hits.get(n, _NEVER) if n <= count else None for n in range(POOLS.stop)]
        mean = sum((n * chance for n, chance in hits.items()), _NEVER)
        rows.append([str(attack.pool), *cells, mean, sum(kills, _NEVER)])
    counts = _chances(*(f"{n} hit{'s' * (n != 1)}" for n in range(POOLS.stop)))
    columns = [Column("Dice"), *counts, Column("Mean", "number"), *_chances("Kill")]
    title = "Hits on a bunker" if bunker else "Hits from fire, barrages and mines"
    yield DataTable(f"{title}, on {need_text(hit_on)}", columns, rows)


def _close_combat(rules: Settings) -> Iterator[DataTable]:
    wins = {lead: chance_that(partial(close_combat.attacker_wins, lead=lead)) for lead in LEADS}
    columns = [Column("Attacker's modifier", "signed"), *_chances("Attacker wins", "Defender wins")]
    yield DataTable("Close combat", columns, [(lead, p, 1 - p) for lead, p in wins.items()])


def _smoke(rules: Settings) -> Iterator[DataTable]:
    lands = chance_that(lambda dice: indirect.smoke(rules.smoke).roll(dice).success)
    row = (need_text(rules.smoke.lands_on), lands, 1 - lands)
    yield DataTable("Smoke", [Column("Lands on"), *_chances("Success", "Failure")], [row])


def _rallies(rules: Settings, status: Status, quality: Quality) -> tuple[Fraction, Fraction]:
    attempt = rally.attempt(rules.rally, status, quality)
    success = chance_that(lambda dice: attempt.roll(dice).status is Status.READY)
    return success, 1 - success


def _rally(rules: Settings) -> Iterator[DataTable]:
    rows = [
        (status.name.title(), quality.title(), *reversed(_rallies(rules, status, quality)))
        for status in _RALLIED_FROM
        for quality in get_args(Quality)
    ]
    yield DataTable(
        "Rally", [Column("Status"), Column("Quality"), *_chances("Failure", "Success")], rows
    )


def _rally_by_quality(rules: Settings) -> Iterator[DataTable]:
    rows = [
        (quality.title(), *(p for each in _RALLIED_FROM for p in _rallies(rules, each, quality)))
        for quality in get_args(Quality)
    ]
    ends = [
        f"{each.name.title()}: {end}" for each in _RALLIED_FROM for end in ("success", "failure")
    ]
    yield DataTable("Rally, by quality", [Column("Quality"), *_chances(*ends)], rows)


def _acc_pen(rules: Settings) -> Iterator[DataTable]:
    def alone(need: int) -> Fraction:
        return chance_that(lambda dice: dice.at_least("", need))

    rows: list[list[Cell]] = []
    for rating in RATINGS:
        shots = [RatedShot(rules.anti_tank.ratings, rating, rating, arm) for arm in ARMOURS]
        penetrates = [alone(shot.die_to_penetrate) for shot in shots]
        rows.append([rating, alone(shots[0].die_to_hit), *penetrates])
    columns = [Column("Rating", "signed"), *_chances("ACC", *(f"ARM {arm}" for arm in ARMOURS))]
    yield DataTable("ACC to hit, and PEN against each ARM, leaving doubles aside", columns, rows)


def _kill(rules: Settings) -> Iterator[DataTable]:
    ratings = rules.anti_tank.ratings
    # Many ratings need the same faces, and so are the same shot.
    known: dict[tuple[int, int], Fraction] = {}

    def kills(shot: RatedShot) -> Fraction:
        if (needs := (shot.die_to_hit, shot.die_to_penetrate)) not in known:
            known[needs] = chance_that(lambda dice: shot.roll(dice).status is Status.KILLED)
        return known[needs]

    columns = [Column("ACC", "signed"), *_chances(*(f"PEN {signed(pen)}" for pen in RATINGS))]
    for arm in ARMOURS:
        rows: list[list[Cell]] = [
            [acc, *(kills(RatedShot(ratings, acc, pen, arm)) for pen in RATINGS)] for acc in RATINGS
        ]
        yield DataTable(f"Chance to destroy ARM {arm}", columns, rows)


TABLES: dict[str, Callable[[Settings], Iterator[DataTable]]] = {
    "hits": _hits,
    "bunker": partial(_hits, bunker=True),
    "close-combat": _close_combat,
    "smoke": _smoke,
    "rally": _rally,
    "rally-by-quality": _rally_by_quality,
    "acc-pen": _acc_pen,
    "kill": _kill,
}
