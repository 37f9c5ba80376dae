"""The sheet's close combat panel, which is found by putting sample sides to the procedure."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from markupsafe import Markup

from enfilade.chance import Chance, chance_that
from enfilade.crossfire.close_combat import (
    CloseCombatRules,
    Fight,
    is_combatant,
    modifiers_of,
    why_never_charges,
)
from enfilade.crossfire.stands import StandFacts, StandType
from enfilade.crossfire.terms import SUPPRESSED, Quality
from enfilade.crossfire.working import modifiers_text
from enfilade.inputs.errors import Key
from enfilade.inputs.words import signed
from enfilade.questions.report import Column, DataTable
from enfilade.reports.quick_reference.panels import Panel, labelled_list, paragraph
from enfilade.reports.quick_reference.pen import Pen
from enfilade.rulesets import Settings

LEADS = range(-2, 4)
_SQUAD, _CREW = StandFacts(StandType()), StandFacts(StandType(crew_served=True))
_SHOWN_BY_KINDS = ("crews_charge", "commanders_fight")


def close_combat(pen: Pen) -> Panel:
    def wins(lead: int) -> Chance:
        return chance_that(lambda dice: Fight((), (), lead).roll(dice).success)

    def cannot_charge(rules: CloseCombatRules, kind: StandType) -> bool:
        return bool(why_never_charges(rules, kind, kind.name))

    columns = [Column("Lead"), *(Column(signed(lead), "chance") for lead in LEADS)]
    dice = paragraph(
        "A die each, ties thrown again, and every loser dies.",
        labelled_list("A side adds", [*_modifiers(pen), "its best commander’s rating"]),
        pen.stated("close_combat.fights_as", "close_combat.surprise"),
    )
    who = paragraph(
        labelled_list("Cannot charge", _kinds(pen, cannot_charge)),
        labelled_list(
            "Put up no fight", _kinds(pen, lambda rules, kind: not is_combatant(rules, kind))
        ),
        pen.stated("close_combat.neighbour_joins", "close_combat.neighbour_joins_vehicle"),
        pen.stated("close_combat.chargers"),
        pen.stated("movement.fall_back", "movement.reckless"),
        pen.stated(*_unseen_changes(pen)),
    )
    return Panel("Close combat", [dice, DataTable("", columns, [["Wins", *map(wins, LEADS)]]), who])


def _unseen_changes(pen: Pen) -> Iterator[Key]:
    """House rules that would otherwise show only as something missing from a list."""
    for key, setting in pen.rules.values.items():
        dropped = setting.text == "0" and key[-1] != "surprise"
        if (
            key[0] == "close_combat"
            and (dropped or key[-1] in _SHOWN_BY_KINDS)
            and pen.rules.is_changed(key)
        ):
            yield key


def _modifiers(pen: Pen) -> Iterator[Markup]:
    """Each modifier that the procedure gives a sample side, in the procedure's words."""
    qualities: tuple[Quality, ...] = ("regular", "green", "veteran")  # Every sample is regular.
    samples: list[tuple[Sequence[StandFacts], Key]] = [
        *(
            ([StandFacts(_SQUAD.kind, each)], ("close_combat", "quality", each))
            for each in qualities
        ),
        ([_SQUAD, _SQUAD], ("close_combat", "extra_squad")),
        ([StandFacts(_SQUAD.kind, status=SUPPRESSED)], ("close_combat", "suppressed")),
        ([_CREW], ("close_combat", "crew_served")),
    ]
    for name, kind in pen.settings.stands.items():
        plain = StandType(name=name, close_combat=kind.close_combat)
        skilled = StandType(name=name, against_structure=kind.against_structure)
        samples.append(([StandFacts(plain)], ("stands", name, "close_combat")))
        samples.append(([StandFacts(skilled)], ("stands", name, "against_structure")))
    seen = set()
    for side, key in samples:
        for text in modifiers_text(modifiers_of(pen.settings.close_combat, side, True)):
            if text not in seen:
                seen.add(text)
                yield pen.marked(text.replace("a second stand", "each further stand"), key)


def _kinds(pen: Pen, test: Callable[[CloseCombatRules, StandType], bool]) -> Iterator[Markup]:
    for name in pen.settings.stands:
        holds, read = pen.traced(partial(_tested, test, name))
        if holds:
            yield pen.marked(name, *read)


def _tested(
    test: Callable[[CloseCombatRules, StandType], bool], name: str, rules: Settings
) -> bool:
    return test(rules.close_combat, rules.stands[name])
