"""Entering a location, and what may lie in wait: wire, bad going, hidden stands and mines.

They are met in that order, and a stand that is stopped learns nothing of those that follow.
"""

from functools import partial

from msgspec.structs import replace

from enfilade.crossfire import bogging, obstacles
from enfilade.crossfire.bogging import Bogged, Footing
from enfilade.crossfire.minefield import Mines, Place, Visit
from enfilade.crossfire.movement import why_unfit
from enfilade.crossfire.one_die import Tried
from enfilade.crossfire.rally import why_suppressed
from enfilade.crossfire.terms import READY, SUPPRESSED
from enfilade.crossfire.terrain import Terrain
from enfilade.game.events import Rolls
from enfilade.game.position.profiles import Profile
from enfilade.inputs.errors import IllegalActionError, forbid
from enfilade.inputs.names import find
from enfilade.umpire.entries import (
    ClearObstacle,
    Enter,
    HaltInMines,
    MoveInMines,
    NameHelper,
    NameMover,
    ObstacleKind,
    TryGoing,
)
from enfilade.umpire.locations import Where
from enfilade.umpire.notebook import (
    BogThrow,
    InMines,
    KnownObstacle,
    MineThrow,
    Topic,
    WhichStand,
    WhoHelps,
    WireThrow,
)
from enfilade.umpire.rules import marks, reveals
from enfilade.umpire.throws import EFFECTS, ReadyThrow, either_label
from enfilade.umpire.umpiring import Umpiring

_BAD_GOING = Terrain(name="Bad going", bogs=True)


def mover(umpiring: Umpiring, stand_id: int) -> Profile:
    """A stand that is fit to move now."""
    profile, note = umpiring.present(stand_id, umpiring.notebook.phasing), umpiring.note(stand_id)
    forbid(why_unfit(note.status, profile.name))
    if note.stuck:
        raise IllegalActionError(f"{profile.name} is {note.stuck.value}, so it cannot move.")
    return profile


def enter(umpiring: Umpiring, entry: Enter) -> None:
    location, stand_id = umpiring.location(entry.where), entry.stand
    if stand_id is not None:
        reveals.set_off(umpiring, mover(umpiring, stand_id).id)
    if not _lies_at(umpiring, "wire", location.key):
        return _go_in(umpiring, location.key, stand_id, entry.holding)
    text = f"{_who(umpiring, stand_id)} reaches {location.name}."
    umpiring.say("entering", text, where=location.key)
    _find(umpiring, "wire", location.key)
    return _meet(umpiring, "wire", location.key, stand_id)


def name_mover(umpiring: Umpiring, entry: NameMover) -> None:
    asked, umpiring.notebook.awaited = umpiring.notebook.awaited, None
    if not isinstance(asked, WhichStand):
        raise IllegalActionError("the umpire has not asked which stand is moving.")
    if entry.stand is None:
        return umpiring.say("entering", f"the move keeps clear of the {asked.kind}.")
    reveals.set_off(umpiring, mover(umpiring, entry.stand).id)
    return _meet(umpiring, asked.kind, asked.where, entry.stand)


def name_helper(umpiring: Umpiring, entry: NameHelper) -> None:
    asked = umpiring.notebook.awaited
    if not (isinstance(asked, WhoHelps) and entry.commander in (None, *asked.commanders)):
        raise IllegalActionError("the umpire has not asked for that commander’s help.")
    umpiring.notebook.awaited = WireThrow(asked.stand, asked.where, entry.commander)


def _who(umpiring: Umpiring, stand_id: int | None) -> str:
    return f"the {umpiring.notebook.phasing}" if stand_id is None else umpiring.name(stand_id)


def _lies_at(umpiring: Umpiring, kind: ObstacleKind, where: Where) -> bool:
    """An obstacle is in the way of either side, whoever laid it."""
    if known := umpiring.notebook.obstacle(kind, where):
        return not known.cleared
    return any(where in getattr(plot, kind) for plot in umpiring.plots.values())


def _mines_in(umpiring: Umpiring, where: Where) -> list[Where]:
    """Those plotted at a location, and any that the map shows to reach into it."""
    drawn = (each.where for each in umpiring.encounter.drawn_minefields if where in each.reach)
    return [each for each in dict.fromkeys([where, *drawn]) if _lies_at(umpiring, "mines", each)]


def _find(umpiring: Umpiring, kind: ObstacleKind, where: Where) -> None:
    if not umpiring.notebook.obstacle(kind, where):
        umpiring.notebook.obstacles += (KnownObstacle(kind, where),)
        umpiring.say("found", f"{kind} at {umpiring.location(where).name}.", where=where)


def _meet(umpiring: Umpiring, kind: ObstacleKind, where: Where, stand_id: int | None) -> None:
    if stand_id is None:
        umpiring.notebook.awaited = WhichStand(where, kind)
    elif kind == "mines":
        umpiring.put(stand_id, at=where)
        _move_in_mines(umpiring, stand_id, where, out=False)
    elif (profile := umpiring.profile(stand_id)).infantry:
        helpers = _helpers_in_view(umpiring, profile)
        asked = WhoHelps(stand_id, where, helpers) if helpers else WireThrow(stand_id, where)
        umpiring.notebook.awaited = asked
    elif profile.vehicle and profile.vehicle.tracked:
        if umpiring.rules.obstacles.tracks_flatten_wire:
            _remove(umpiring, "wire", where)
            umpiring.say("wire", f"{umpiring.name(stand_id)} flattens the wire.", where=where)
        _go_in(umpiring, where, stand_id)
    else:
        umpiring.say("wire", f"{umpiring.name(stand_id)} cannot cross wire.", where=where)


def _helpers_in_view(umpiring: Umpiring, profile: Profile) -> tuple[int, ...]:
    hiding = umpiring.hiding(profile.seat)
    notes = {each: umpiring.note(each) for each in profile.superiors if each not in hiding}
    fit = (each for each, note in notes.items() if note.in_play and note.status is not SUPPRESSED)
    return tuple(each for each in fit if umpiring.profile(each).entry.rally > 0)


def _go_in(umpiring: Umpiring, where: Where, stand_id: int | None, holding: bool = False) -> None:
    notebook, location = umpiring.notebook, umpiring.location(where)
    vehicle = stand_id is not None and umpiring.profile(stand_id).vehicle
    bogs = bool(vehicle and location.terrain and location.terrain.bogs)
    enemies = reveals.enemies_in(umpiring, where)
    quiet = not (enemies or bogs or _mines_in(umpiring, where))
    answer = ": contact" if enemies else ": nothing hidden" * quiet
    text = f"{_who(umpiring, stand_id)} {location.entered}{answer}."
    topic: Topic = "nothing" if quiet else "entering"
    umpiring.say(topic, text, stand=stand_id, where=where, routine=not answer)
    reveals.reveal(umpiring, enemies)
    marks.move_into(umpiring, where, holding and quiet and location.number is not None)
    if (notebook.phasing, where) not in notebook.entered:
        notebook.entered += ((notebook.phasing, where),)
    if stand_id is not None:
        umpiring.put(stand_id, at=where)
    if bogs and stand_id is not None:
        notebook.awaited = BogThrow(stand_id, where)
    else:
        _reach_mines(umpiring, where, stand_id)


def _reach_mines(umpiring: Umpiring, where: Where, stand_id: int | None) -> None:
    if minefields := _mines_in(umpiring, where):
        for each in minefields:
            _find(umpiring, "mines", each)
        _meet(umpiring, "mines", minefields[0], stand_id)


def cross_wire(umpiring: Umpiring, awaited: WireThrow) -> ReadyThrow[Tried]:
    stand_id, name = awaited.stand, umpiring.name(awaited.stand)
    changes = umpiring.changes("wire", stand_id)
    helped = 0 if awaited.commander is None else umpiring.profile(awaited.commander).entry.rally
    wire = obstacles.crossing_wire(umpiring.rules.obstacles, helped, changes)
    label = either_label("Gets through", "Is held up")

    def then(tried: Tried, rolls: Rolls) -> None:
        text = f"{name} {'gets through' if tried.success else 'is held up by'} the wire."
        umpiring.say("wire", text, stand=stand_id, rolls=rolls, working=wire.working)
        umpiring.risked(tried.initiative)
        if tried.success:
            _go_in(umpiring, awaited.where, stand_id)

    return ReadyThrow(f"{name} crosses the wire", wire.working, wire.roll, label, then)


def bog(umpiring: Umpiring, entry: TryGoing | BogThrow) -> ReadyThrow[Bogged]:
    rules, stand_id, name = umpiring.rules, entry.stand, umpiring.name(entry.stand)
    if not mover(umpiring, stand_id).vehicle:
        raise IllegalActionError("only vehicles test for bogging.")
    if isinstance(entry, BogThrow):
        terrain = umpiring.location(entry.where).terrain or _BAD_GOING
    else:
        terrain = find(entry.terrain, "terrain", rules.terrain) if entry.terrain else _BAD_GOING
    changes = umpiring.changes("bog", stand_id, terrain=terrain.name)
    working = bogging.bog_working(rules.bogging, rules.fire, terrain, changes)

    def then(test: Bogged, rolls: Rolls) -> None:
        reveals.set_off(umpiring, stand_id)
        free = test.footing is Footing.FREE
        text = f"{name} {'does not bog' if free else f'is {test.footing.value}'} in "
        text += f"{terrain.name.lower()}."
        umpiring.say("bogging", text, stand=stand_id, rolls=rolls, working=working)
        umpiring.risked(test.initiative)
        if test.stuck:
            umpiring.put(stand_id, stuck=test.footing)
            umpiring.halt_in_mines(stand_id)
        else:
            umpiring.suffer(stand_id, bogging.STATUS_OF[test.footing], "bogging")
        if free and isinstance(entry, BogThrow):
            _reach_mines(umpiring, entry.where, stand_id)

    rule = partial(
        bogging.bog, rules=rules.bogging, hits=rules.fire, terrain=terrain, changes=changes
    )
    return ReadyThrow(f"{name} tests for bogging", working, rule, footing_label, then)


def footing_label(test: Bogged) -> str:
    return test.footing.value.title()


def _visit(umpiring: Umpiring, stand_id: int, where: Where) -> Visit:
    stays = (s for s in umpiring.notebook.in_mines if (s.stand, s.where) == (stand_id, where))
    return next((stay.visit for stay in stays), Visit())


def _mines_for(umpiring: Umpiring, stand_id: int) -> Mines:
    vehicle = umpiring.profile(stand_id).vehicle is not None
    return umpiring.rules.mines(vehicle, umpiring.changes("minefield", stand_id))


def move_in_mines(umpiring: Umpiring, entry: MoveInMines) -> None:
    profile = mover(umpiring, entry.stand)
    if _visit(umpiring, entry.stand, entry.where).place is Place.OUTSIDE:
        raise IllegalActionError(f"{profile.name} is not in mines there.")
    _move_in_mines(umpiring, entry.stand, entry.where, entry.out)


def _move_in_mines(umpiring: Umpiring, stand_id: int, where: Where, out: bool) -> None:
    if not _mines_for(umpiring, stand_id).leaving_is_free(_visit(umpiring, stand_id, where)):
        umpiring.notebook.awaited = MineThrow(stand_id, where, out)
    elif out:
        umpiring.leave_mines(stand_id, where)
        text = f"{umpiring.name(stand_id)} is out of the mines."
        umpiring.say("entering", text, stand=stand_id, where=where)


def run_mines(umpiring: Umpiring, awaited: MineThrow) -> ReadyThrow[Visit]:
    stand_id, where, name = awaited.stand, awaited.where, umpiring.name(awaited.stand)
    mines = _mines_for(umpiring, stand_id)

    def label(visit: Visit) -> str:
        return EFFECTS[visit.status]

    def then(visit: Visit, rolls: Rolls) -> None:
        text = f"the mines attack {name}: {label(visit).lower()}."
        details = {"status": visit.status, "rolls": rolls, "working": mines.working}
        umpiring.say("mines", text, stand=stand_id, where=where, **details)
        umpiring.leave_mines(stand_id, where)
        umpiring.notebook.in_mines += (InMines(stand_id, where, replace(visit, status=READY)),)
        umpiring.suffer(stand_id, visit.status, "mines")
        umpiring.risked(visit.initiative)
        if awaited.out and not visit.status:
            _move_in_mines(umpiring, stand_id, where, out=True)

    rule = partial(mines.move, visit=_visit(umpiring, stand_id, where))
    return ReadyThrow(f"Mines attack {name}", mines.working, rule, label, then)


def halt(umpiring: Umpiring, entry: HaltInMines) -> None:
    umpiring.halt_in_mines(entry.stand)


def clear(umpiring: Umpiring, entry: ClearObstacle) -> ReadyThrow[Tried]:
    profile, where = umpiring.present(entry.stand, umpiring.notebook.phasing), entry.where
    what = f"the {entry.kind} at {umpiring.location(where).name}"
    forbid(obstacles.why_no_clearing(profile.kind, profile.name))
    forbid(why_suppressed(umpiring.note(profile.id).status, profile.name))
    if not (known := umpiring.notebook.obstacle(entry.kind, where)) or known.cleared:
        raise IllegalActionError(f"engineers clear only {entry.kind} that they have found.")
    work = obstacles.clearing(umpiring.rules.obstacles, umpiring.changes("clearing", profile.id))
    label = either_label("Cleared", "Not cleared")

    def then(tried: Tried, rolls: Rolls) -> None:
        reveals.reveal(umpiring, [profile.id])
        text = f"{umpiring.name(profile.id)} {'clears' if tried.success else 'fails to clear'} "
        umpiring.say("found", f"{text}{what}.", where=where, rolls=rolls, working=work.working)
        if tried.success:
            _remove(umpiring, entry.kind, where)
        umpiring.halt_in_mines()
        umpiring.risked(tried.initiative)

    return ReadyThrow(f"Clearing {what}", work.working, work.roll, label, then)


def _remove(umpiring: Umpiring, kind: ObstacleKind, where: Where) -> None:
    notebook, gone = umpiring.notebook, KnownObstacle(kind, where)
    notebook.obstacles = tuple(
        replace(o, cleared=True) if o == gone else o for o in notebook.obstacles
    )
    if kind == "mines":
        umpiring.leave_mines(where=where)
