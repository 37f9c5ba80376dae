"""Gathers the facts on which victory is judged: what players have recorded, and the plots."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from enfilade.crossfire.terms import KILLED
from enfilade.inputs.words import sentence
from enfilade.scenario.model import OTHER, SEATS, Seat
from enfilade.scenario.model.victory import Victory
from enfilade.scenario.naming import names_in
from enfilade.scenario.victory.endings import ending_in_words
from enfilade.scenario.victory.judging import Reckoning, SideFacts, Verdict, can_hold
from enfilade.umpire.encounter import Encounter
from enfilade.umpire.entries import GiveUp, Plot
from enfilade.umpire.locations import Where
from enfilade.umpire.notebook import Ending
from enfilade.umpire.umpiring import Umpiring


def terms_of(encounter: Encounter, plots: Mapping[Seat, Plot]) -> Victory:
    """The terms, with the secret objectives of these plots."""
    victory = encounter.scenario.victory
    for seat, plot in plots.items():
        if plot.objective is not None:
            victory = victory.choosing(seat, plot.objective)
    return victory


def reckoning(umpiring: Umpiring) -> Reckoning:
    facts = {seat: _facts(umpiring, seat, umpiring.hiding(seat)) for seat in SEATS}
    return Reckoning(terms_of(umpiring.encounter, umpiring.plots), facts, umpiring.notebook.tenure)


def as_seen(umpiring: Umpiring) -> Reckoning:
    """How the terms that both sides know stand, by the figures on the table."""
    facts = {seat: replace(_facts(umpiring, seat, ()), strength=None) for seat in SEATS}
    victory = umpiring.encounter.scenario.victory.known_to(None)
    return Reckoning(victory, facts, umpiring.notebook.seen_tenure)


def areas_of(umpiring: Umpiring, stand_id: int) -> list[Where]:
    """The features that a plotted stand is inside."""
    plot, locations = umpiring.plots[umpiring.profile(stand_id).seat], umpiring.locations
    near = (plot.stands[stand_id], *plot.against.get(stand_id, ()))
    return [each for each in near if locations[each].number and not locations[each].is_line]


def is_able(umpiring: Umpiring, stand_id: int) -> bool:
    return can_hold(umpiring.profile(stand_id).kind, umpiring.note(stand_id).status)


def _facts(umpiring: Umpiring, seat: Seat, hiding: Iterable[int]) -> SideFacts:
    notebook, roster = umpiring.notebook, umpiring.encounter.roster[seat]
    able = {each.where for each in notebook.occupied if each.seat == seat and each.able}
    present = {each.where for each in notebook.occupied if each.seat == seat}
    for stand_id in hiding:
        present.update(areas := areas_of(umpiring, stand_id))
        able.update(areas if is_able(umpiring, stand_id) else ())
    return SideFacts(
        able=set(map(int, able)),
        present=set(map(int, present)),
        lost=[each.labels for each in roster if notebook.stands[each.id].status is KILLED],
        left=[(each.labels, None) for each in roster if notebook.stands[each.id].left],
        strength=sum(each.counts for each in roster),
    )


def judge_losses(umpiring: Umpiring) -> None:
    """End the game if the stands lost, or moved off, have decided it."""
    if not umpiring.notebook.ended and (verdict := reckoning(umpiring).after_losses()):
        end(umpiring, verdict)


def give_up(umpiring: Umpiring, entry: GiveUp) -> None:
    end(umpiring, Verdict(OTHER[entry.seat], "conceded"))


def end(umpiring: Umpiring, verdict: Verdict) -> None:
    text = sentence(f"{ending_in_words(verdict, names_in(umpiring.encounter.scenario.layout))}.")
    umpiring.say("end", text)
    umpiring.notebook.ended = Ending(verdict.winner, verdict.how, text)
    umpiring.notebook.awaited, umpiring.notebook.to_come = None, ()
