"""How hidden stands come onto the table: they are found, or they give themselves away."""

from collections.abc import Iterable, Sequence

from enfilade.crossfire import hidden
from enfilade.crossfire.command import must_see_leader
from enfilade.crossfire.hidden import Hiding
from enfilade.crossfire.one_die import Tried
from enfilade.crossfire.rally import why_suppressed
from enfilade.crossfire.situational.facts import Circumstances
from enfilade.game.events import Rolls
from enfilade.inputs.errors import IllegalActionError, forbid
from enfilade.scenario.model import OTHER, SEATS, Seat
from enfilade.umpire.entries import BreakCover, ReconAt
from enfilade.umpire.locations import Where
from enfilade.umpire.notebook import Occupation
from enfilade.umpire.rules import marks, victory
from enfilade.umpire.throws import ReadyThrow, either_label
from enfilade.umpire.umpiring import Umpiring


def reveal(umpiring: Umpiring, stand_ids: Iterable[int]) -> None:
    """Put on the table those of these stands that are hidden."""
    wanted = set(stand_ids)
    for seat in SEATS:
        found = {n: where for n, where in umpiring.hiding(seat).items() if n in wanted}
        for stand_id, where in found.items():
            able = victory.is_able(umpiring, stand_id)
            for area in victory.areas_of(umpiring, stand_id):
                marks.occupy(umpiring, Occupation(seat, area, able, (stand_id,)))
            umpiring.put(stand_id, shown=True, at=where)
        for where in dict.fromkeys(found.values()):
            there = tuple(each for each in found if found[each] == where)
            text = f"revealed at {umpiring.location(where).name}: {umpiring.name(*there)}."
            umpiring.say("reveal", text, stands=there, where=where)


def _inside(umpiring: Umpiring, seat: Seat) -> Hiding:
    """Stands along a hedge are in no feature, so one does not give away the next."""
    locations = umpiring.locations
    return {n: None if locations[at].is_line else at for n, at in umpiring.hiding(seat).items()}


def enemies_in(umpiring: Umpiring, where: Where) -> list[int]:
    """Those whom the side with the initiative meets by entering. A line is met as a whole."""
    return hidden.found_in(where, umpiring.hiding(OTHER[umpiring.notebook.phasing]))


def reveal_neighbours(umpiring: Umpiring) -> None:
    """Nobody hides in a feature where an enemy has set up too."""
    hiding = {seat: _inside(umpiring, seat) for seat in SEATS}
    for seat in SEATS:
        for where in hiding[OTHER[seat]].values():
            reveal(umpiring, hidden.found_in(where, hiding[seat]))


def give_away(umpiring: Umpiring, stand_id: int) -> None:
    friends = _inside(umpiring, umpiring.encounter.profiles[stand_id].seat)
    if stand_id in friends:
        others = hidden.shown_with(umpiring.rules.hidden, friends[stand_id], friends)
        reveal(umpiring, [stand_id, *others])


def set_off(umpiring: Umpiring, stand_id: int) -> None:
    """A mover shows itself, and so does a platoon commander whom it has to see."""
    profile = umpiring.encounter.profiles[stand_id]
    give_away(umpiring, stand_id)
    must_see = must_see_leader(umpiring.encounter.scenario.side(profile.seat).command)
    if profile.leader_to_see is not None and hidden.shows_leader(umpiring.rules.hidden, must_see):
        reveal(umpiring, [profile.leader_to_see])


def open_fire(umpiring: Umpiring, stand_id: int, faces: Sequence[int]) -> None:
    """Where the faces are not known, the worst is supposed."""
    if not faces or hidden.gives_away(umpiring.rules.hidden, faces):
        give_away(umpiring, stand_id)


def break_cover(umpiring: Umpiring, entry: BreakCover) -> None:
    """Only the stand's owner may enter this, since its refusal tells of the plot."""
    stand_id, seat = entry.stand, umpiring.present(entry.stand).seat
    if stand_id not in umpiring.hiding(seat):
        raise IllegalActionError(f"{umpiring.name(stand_id)} is not hidden.")
    if entry.by == "showing":
        reveal(umpiring, [stand_id])
    elif entry.by == "moving":
        umpiring.present(stand_id, umpiring.notebook.phasing)
        set_off(umpiring, stand_id)
    else:
        umpiring.say("fire", f"the {seat} opens fire from hiding.", routine=True)
        if seat == umpiring.notebook.phasing:
            umpiring.halt_in_mines()
        open_fire(umpiring, stand_id, [entry.lowest] if entry.lowest else [])


def recon(umpiring: Umpiring, entry: ReconAt) -> ReadyThrow[Tried]:
    notebook, location = umpiring.notebook, umpiring.location(entry.where)
    for firer in umpiring.group(entry.stands, notebook.phasing):
        forbid(why_suppressed(umpiring.note(firer.id).status, firer.name))
    if not location.conceals:
        raise IllegalActionError(f"{location.name} gives no cover, so nobody can be hiding there.")
    ground = umpiring.rules.participant(terrain=location.kind)
    firers = [*map(umpiring.participant, entry.stands)] or [umpiring.anyone()] * entry.firers
    changes = [umpiring.changes_in("recon", Circumstances(each, ground)) for each in firers]
    attempt = hidden.recon_by(umpiring.rules.hidden, changes)

    def then(tried: Tried, rolls: Rolls) -> None:
        umpiring.halt_in_mines()
        thrown = [face for roll in rolls for face in roll.faces]
        for place, stand_id in enumerate(entry.stands):
            open_fire(umpiring, stand_id, thrown[place :: len(entry.stands)])
        exposed = _exposed_by_recon(umpiring, entry.where) if tried.success else []
        found = set(exposed) & umpiring.hiding(OTHER[notebook.phasing]).keys()
        answer = "it fails" if not tried.success else "contact" if found else "nobody is there"
        text = f"the {notebook.phasing}’s recon by fire at {location.name}: {answer}."
        umpiring.say("recon", text, where=entry.where, rolls=rolls, working=attempt.working)
        reveal(umpiring, exposed)
        if tried.success and entry.where not in notebook.searched:
            notebook.searched += (entry.where,)
        umpiring.risked(tried.initiative)

    title = f"Recon by fire at {location.name}"
    return ReadyThrow(title, attempt.working, attempt.roll, either_label("Succeeds", "Fails"), then)


def _exposed_by_recon(umpiring: Umpiring, where: Where) -> list[int]:
    everyone = {
        stand_id: (at, *umpiring.plots[seat].against.get(stand_id, ()))
        for seat in SEATS
        for stand_id, at in umpiring.hiding(seat).items()
    }
    return hidden.found_by_recon(where, everyone)
