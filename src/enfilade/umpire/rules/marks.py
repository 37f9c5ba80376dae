"""What players record of the table: statuses, losses and who holds the objectives."""

from msgspec.structs import replace

from enfilade.crossfire.bogging import Footing
from enfilade.crossfire.terms import KILLED, PINNED, READY, SUPPRESSED
from enfilade.inputs.errors import IllegalActionError, InputError
from enfilade.inputs.words import printable
from enfilade.scenario.model import SEATS
from enfilade.umpire.entries import Claim, Mark, Remark
from enfilade.umpire.locations import Where
from enfilade.umpire.notebook import Announcement, Occupation
from enfilade.umpire.umpiring import Umpiring

_HARM = {"pinned": PINNED, "suppressed": SUPPRESSED}


def mark(umpiring: Umpiring, entry: Mark) -> None:
    stand_id, marking = entry.stand, entry.as_
    if marking == "ready" and not umpiring.note(umpiring.profile(stand_id).id).in_play:
        umpiring.put(stand_id, status=READY, stuck=None, left=False, waiting=False)
        text = f"{umpiring.name(stand_id)} is back on the table."
        return umpiring.say("correction", text, stand=stand_id)
    profile, name = umpiring.present(stand_id), umpiring.name(stand_id)
    if marking == "lost":
        return umpiring.suffer(stand_id, KILLED)
    if marking in ("bogged", "mired") and not profile.vehicle:
        raise IllegalActionError("only vehicles bog.")
    state = {"left": "has left the table", "no fire": "is NO FIRE", "may fire": "may fire"}
    umpiring.say("mark", f"{name} {state.get(marking, f'is {marking}')}.", stand=stand_id)
    if marking == "ready":
        umpiring.put(stand_id, status=READY, stuck=None)
    elif marking in _HARM:
        umpiring.suffer(stand_id, _HARM[marking])
    elif marking == "left":
        umpiring.put(stand_id, left=True)
        umpiring.leave_mines(stand_id)
    elif marking in ("bogged", "mired"):
        umpiring.put(stand_id, stuck=Footing(marking))
        umpiring.halt_in_mines(stand_id)
    else:
        umpiring.put(stand_id, no_fire=marking == "no fire")
    return None


def claim(umpiring: Umpiring, entry: Claim) -> None:
    """It looks at no plot. Hidden stands have their say when victory is judged."""
    notebook, location = umpiring.notebook, umpiring.location(entry.where)
    if location.number is None:
        raise IllegalActionError("only a numbered feature can be held.")
    there = [seat for seat in SEATS if seat == entry.holder or seat in entry.present]
    notebook.occupied = (
        *(each for each in notebook.occupied if each.where != entry.where),
        *(Occupation(seat, entry.where, seat == entry.holder) for seat in there),
    )
    holder = notebook.holder(entry.where)
    who = "both sides are in" if holder == "contested" else f"the {holder} holds"
    text = f"{who if holder else 'nobody holds'} {location.name}."
    umpiring.say("objective", text, where=entry.where)


def occupy(umpiring: Umpiring, seen: Occupation) -> None:
    """Add to the record stands that both players have seen in a feature."""
    notebook = umpiring.notebook
    same = [
        each for each in notebook.occupied if (each.seat, each.where) == (seen.seat, seen.where)
    ]
    for before in same:
        stands = before.stands + seen.stands if before.stands and seen.stands else ()
        seen = replace(seen, able=seen.able or before.able, stands=stands)
    notebook.occupied = (*(each for each in notebook.occupied if each not in same), seen)


def move_into(umpiring: Umpiring, where: Where, holding: bool) -> None:
    """A stand has entered a feature, so the other side no longer has it to itself."""
    seat = umpiring.notebook.phasing
    if any(each.where == where and each.seat != seat for each in umpiring.notebook.occupied):
        occupy(umpiring, Occupation(seat, where, able=holding))
    elif holding:
        claim(umpiring, Claim(where, seat))


def remark(umpiring: Umpiring, entry: Remark) -> None:
    if not (text := printable(" ".join(entry.text.split()))):
        raise InputError("write the note first.")
    umpiring.announcements.append(Announcement("remark", text))
