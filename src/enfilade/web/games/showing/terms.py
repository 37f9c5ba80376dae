"""The terms of victory as a seat knows them, and how each stands."""

from typing import Literal

from msgspec import Struct

from enfilade.game import View
from enfilade.game.actions import ChooseObjective
from enfilade.game.rules import objective
from enfilade.game.rules.victory import reckoning
from enfilade.inputs.words import sentence
from enfilade.scenario.model import Outline
from enfilade.scenario.model.victory import Holding, within
from enfilade.scenario.naming import names_in
from enfilade.scenario.victory.progress import progress_in_words, score_in_words
from enfilade.scenario.victory.wording import Sentence, phrase, sentences


class TermLine(Struct, frozen=True):
    text: str
    count: str
    """How far it has got, such as "2 of 3"."""
    style: Literal["", "detail", "decisive"] = ""


def progress_of(view: View) -> list[TermLine]:
    """It is reckoned from the view alone, so no count betrays a secret term or a hidden stand."""
    scenario, now = view.battle.scenario, reckoning(view)
    decisive = view.ended and view.ended.term

    def line(each: Sentence) -> TermLine:
        if not (subject := each.subject):
            return TermLine(each.text, "", "detail" if each.detail else "")
        style: Literal["", "decisive"] = "decisive" if subject == decisive else ""
        return TermLine(each.text, progress_in_words(now, subject), style)

    lines = list(map(line, sentences(view.victory, names_in(scenario.layout), scenario.clock)))
    if not view.victory.awards:
        return lines
    told = "Points, attacker to defender" + ("" if view.ended else ", as far as you can tell")
    final = view.ended and view.ended.points
    return [TermLine(told, "{:g} to {:g}".format(*final) if final else score_in_words(now)), *lines]


class ObjectiveOffer(Struct, frozen=True):
    """One of the secret objectives that a seat may have."""

    text: str
    outlines: list[Outline]
    action: ChooseObjective
    """With no choice in it, the objective is drawn."""


def objectives_of(view: View) -> list[ObjectiveOffer]:
    """Empty unless the seat must settle its secret objective now."""
    if view.deciding != view.seat or not (secret := objective.due(view)):
        return []
    layout, offers = view.battle.scenario.layout, []
    for choice, part in enumerate(secret.parts):
        holdings = (each for each in within(part) if isinstance(each, Holding))
        outlines = [layout.feature(n).points for holding in holdings for n in holding.features]
        action = ChooseObjective(None if secret.drawn else choice)
        offers.append(ObjectiveOffer(sentence(phrase(part, names_in(layout))), outlines, action))
    return offers
