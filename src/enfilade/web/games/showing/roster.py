"""How a side stands: each of its stands, and its losses."""

from collections.abc import Mapping

from msgspec import Struct

from enfilade.game import OTHER, Profile, View, why_not
from enfilade.game import actions as do
from enfilade.game.rules import transport
from enfilade.game.rules.promotion import vacancies
from enfilade.inputs.words import number_of, sentence
from enfilade.scenario.events_wording import arrival_in_words
from enfilade.scenario.model import SEATS, Seat
from enfilade.web.games.hosting.standing_orders import Order
from enfilade.web.games.showing.counters import markers


class RosterLine(Struct, frozen=True):
    """One of the seat's own stands, wherever it is."""

    id: int
    name: str
    platoon: str
    state: str
    order: Order | None
    """Its standing order, if it can fire."""
    due: bool
    """It may be brought on now."""
    shaken: bool
    """It may try to rally, or to get free, now."""
    promotable: bool
    """It may take a lost platoon commander's place now."""


def roster_of(view: View, orders: Mapping[int, Order] | None) -> list[RosterLine]:
    """A replay has no `orders`, since none can be given in it."""
    states = {loss.stand: "lost" for loss in view.lost} | dict.fromkeys(view.left, "off the table")
    due = set()
    for stand_id in view.waiting:
        profile = view.battle.profiles[stand_id]
        if not (view.ended or transport.why_not_due(view, profile)):
            states[stand_id] = "ready to come on"
            due.add(stand_id)
        elif stand_id not in states:
            when = arrival_in_words(profile.platoon.arrival, view.battle.scenario.clock)
            states[stand_id] = f"arrives {when}"
    for stand_id, stand in view.own.items():
        states[stand_id] = ", ".join(["hidden"] * stand.hidden + markers(stand, view.no_fire))
        for rider in stand.passengers:
            states[rider.id] = f"{'towed by' if rider.profile.gun else 'aboard'} {stand.name}"
    gone = {*(loss.stand for loss in view.lost), *view.left}

    def order(profile: Profile) -> Order | None:
        fires = profile.armed and profile.id not in gone and not view.ended
        return orders.get(profile.id, "ask") if fires and orders is not None else None

    return [
        RosterLine(
            profile.id,
            profile.name,
            profile.platoon.name,
            sentence(states.get(profile.id, "")),
            order(profile),
            profile.id in due,
            profile.id in view.own and not why_not(view, do.Rally(profile.id)),
            any(not why_not(view, do.Promote(profile.id, each)) for each in vacancies(view)),
        )
        for profile in view.battle.roster[view.seat]
    ]


def losses_of(view: View, reader: Seat | None) -> str:
    """Counted as victory counts them, with the rest apart."""

    def told(seat: Seat) -> str:
        lost = [view.battle.profiles[loss.stand] for loss in view.lost]
        counts = [profile.counts for profile in lost if profile.seat == seat]
        words = number_of(sum(counts), "stand")
        if others := counts.count(False):
            kinds = "platoon commander or observer", "platoon commanders or observers"
            words += f", and {number_of(others, *kinds)}"
        return words

    if reader:
        return f"You lost {told(reader)}. The enemy lost {told(OTHER[reader])}."
    return " ".join(f"The {seat} lost {told(seat)}." for seat in SEATS)
