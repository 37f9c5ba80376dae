"""The panels that a first tap opens, each with the buttons for a second. None reads a plot."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from enfilade.crossfire.bogging import Footing
from enfilade.game.position.profiles import Profile
from enfilade.inputs.errors import InputError
from enfilade.inputs.words import sentence
from enfilade.scenario.events_wording import missions_in_words
from enfilade.scenario.model import OTHER, SEATS
from enfilade.umpire import entries as told
from enfilade.umpire.locations import Location, Where, enclosing
from enfilade.web.umpire.keypad import is_keyed, known_obstacles, objectives_of
from enfilade.web.umpire.questions import in_mines
from enfilade.web.umpire.screen import UmpireScreen
from enfilade.web.umpire.taps import Tap, TapRow, by_result, entering, opening

_MOST_FIRERS = 5
_MARKS = {"no fire": "NO FIRE", "may fire": "May fire"}


class TapPanel(Struct, frozen=True):
    title: str
    rows: list[TapRow]
    help: str = ""


def location(screen: UmpireScreen, where: Where) -> TapPanel:
    game, notebook = screen.game, screen.notebook
    if not (here := game.locations.get(where)):
        raise InputError("this table has no such feature or spot.")
    rows = [*_moves_into(screen, here)] if screen.moving else []
    secret = screen.scenario.victory.has_secrets and here.number
    if where in objectives_of(game) or secret:
        rows.append(TapRow("Who holds it", list(_claims(screen, where))))
    around = [game.locations[each] for each in enclosing(game.locations, here)]
    others = [opening(sentence(e.name), "location", where=e.key) for e in around if is_keyed(e)]
    rows.append(TapRow("Or did you mean", others))
    waiting = f"The {notebook.phasing} has the initiative, and enters moves on the other phone."
    return TapPanel(sentence(here.name), rows, "" if screen.moving else waiting)


def _moves_into(screen: UmpireScreen, here: Location) -> Iterator[TapRow]:
    game, where = screen.game, here.key
    yield TapRow("", list(_entries_into(screen, here)))
    yield from in_mines(screen.stands, moving=True, going_on=False)
    if where not in screen.notebook.searched and game.allows(recon := told.ReconAt(where)):
        success = entering("It succeeded", recon, told.CallThrow("Succeeds"), look="main")
        throws = [
            entering(str(n), told.ReconAt(where, n), note="dice" if n > 1 else "die")
            for n in range(1, _MOST_FIRERS + 1)
        ]
        yield TapRow("Recon by fire, thrown already or to throw now", [success, *throws])
    yield from _hazards(screen, here)


def _entries_into(screen: UmpireScreen, here: Location) -> Iterator[Tap]:
    """While a stand may go straight on through mines, it matters whose move this is."""
    seat, mines = screen.notebook.phasing, screen.encounter.rules.mines()
    holding, look = here.key in objectives_of(screen.game), f"main {seat}"
    enter, held = told.Enter(here.key, holding=holding), "and holds it, if it is empty" * holding
    stays = [each for each in screen.notebook.in_mines if each.may_go_on]
    for stay in (each for each in stays if each.where != here.key):
        name = screen.encounter.profiles[stay.stand].name
        out = told.MoveInMines(stay.stand, stay.where)
        if mines.leaving_is_free(stay.visit):
            onward = replace(enter, stand=stay.stand)
            yield entering(
                f"{name} goes straight on, and {here.entered}", out, onward, note=held, look=look
            )
        else:
            yield entering(
                f"{name} goes straight on", out, note="The mines attack it first", look=look
            )
    if stays:
        halts = [told.HaltInMines(each) for each in dict.fromkeys(stay.stand for stay in stays)]
        yield entering("Another of the same group move", enter, note=held, look="wide")
        yield entering(
            "A new move", *halts, enter, note="Those in mines are then stationary", look="wide"
        )
        return
    yield entering(f"{screen.side(seat)} {here.entered}", enter, note=held, look=look)
    if holding:
        yield entering("Enters, but will not hold it", told.Enter(here.key))


def _hazards(screen: UmpireScreen, here: Location) -> Iterator[TapRow]:
    """Where the umpire would ask which stand is moving, the stand can be named at once."""
    game = screen.game
    known = known_obstacles(game, here.key)
    for each in known:
        on_table = game.on_table(screen.notebook.phasing)
        work = (told.ClearObstacle(n, each.where, each.kind) for n in on_table)
        taps = [entering(screen.stands.short(e.stand), e) for e in work if game.allows(e)]
        yield TapRow(f"Engineers clear the {each.kind}", taps)
    if known or (here.terrain and here.terrain.bogs):
        rows = screen.stands.movers(partial(told.Enter, here.key), vehicles_only=not known)
        met = f"meets the {known[0].kind}" if known else "enters, and tests for bogging"
        yield from [TapRow(f"Or name the stand that {met}", [], "caption"), *rows] if rows else ()


def _claims(screen: UmpireScreen, where: Where) -> Iterator[Tap]:
    holder = screen.notebook.holder(where)
    for seat in SEATS:
        yield entering(seat.title(), told.Claim(where, seat), look="chosen" * (holder == seat))
    yield entering(
        "Both in it", told.Claim(where, None, SEATS), look="chosen" * (holder == "contested")
    )
    yield entering("Nobody", told.Claim(where), look="chosen" * (not holder))
    for seat in SEATS:
        yield entering(
            f"{seat.title()} is in it",
            told.Claim(where, None, (seat,)),
            note="but cannot hold",
            look="wide",
        )


def losses(screen: UmpireScreen) -> TapPanel:
    on_table = (each for seat in SEATS for each in screen.game.on_table(seat))
    taps = (
        (each, entering(screen.stands.short(each), told.Mark(each, "lost"))) for each in on_table
    )
    return TapPanel("Which stand is lost?", screen.stands.by_platoon(taps))


def stands(screen: UmpireScreen) -> TapPanel:
    known = (each for seat in SEATS for each in screen.kept.known(seat))

    def tap(stand_id: int) -> Tap:
        state = screen.stands.state_of(stand_id)
        look = "gone" if not screen.notebook.stands[stand_id].in_play else "hurt" * bool(state)
        return opening(screen.stands.short(stand_id), "stand", state, look, id=stand_id)

    rows = screen.stands.by_platoon((each, tap(each)) for each in known)
    return TapPanel("Stands", rows, "Keep statuses only if you want to.")


def missions(screen: UmpireScreen) -> TapPanel:
    seat, profiles = screen.notebook.phasing, screen.encounter.profiles
    notes = screen.notebook.stands
    callers = [n for n in screen.kept.known(seat) if profiles[n].artillery and notes[n].in_play]
    hidden = "A hidden observer calls his first mission from the plot."
    return TapPanel(
        f"{screen.side(seat)}’s fire missions",
        [mission_row(screen, each) for each in callers],
        hidden if seat in screen.encounter.plotters else "" if callers else "It has none.",
    )


def mission_row(screen: UmpireScreen, stand_id: int) -> TapRow:
    game, profile = screen.game, screen.encounter.profiles[stand_id]
    assert profile.artillery
    taps: list[Tap] = []
    refusal = game.why_no_barrage(stand_id)
    if screen.moving:
        taps += [] if refusal else [entering("Barrage", told.CallBarrage(stand_id))]
        taps += by_result(game, told.CallSmoke(stand_id), "Smoke")
    taps = taps or [Tap(sentence(refusal or "it is called on the other phone."))]
    heading = f"{profile.name}: {profile.artillery.name}, {_missions_left(screen, stand_id)}"
    return TapRow(heading, taps, "even")


def _missions_left(screen: UmpireScreen, stand_id: int) -> str:
    note = screen.notebook.stands[stand_id]
    return missions_in_words(note.missions, note.smoke_left)


def stand(screen: UmpireScreen, id: int) -> TapPanel:
    profile, note = known_profile(screen, id), screen.notebook.stands[id]
    title = ": ".join(filter(None, [screen.encounter.name(id), screen.stands.state_of(id)]))
    if not note.in_play:
        return TapPanel(
            title, [TapRow("", [entering("Back on the table", told.Mark(id, "ready"))])]
        )
    markings: list[told.Marking] = ["ready", "pinned", "suppressed", "lost"]
    if profile.vehicle and screen.encounter.rules.bogging.system == "one-die":
        markings += ["bogged", "mired"]
    if profile.seat != screen.notebook.phasing:
        markings.append("may fire" if note.no_fire else "no fire")
    taps = [entering(_MARKS.get(each, each.title()), told.Mark(id, each)) for each in markings]
    victory = screen.scenario.victory
    if any(seat == profile.seat for seat, _ in victory.known_to(None).exits) or victory.has_secrets:
        taps.append(entering("Leaves the table", told.Mark(id, "left")))
    seen = id in screen.game.on_table(profile.seat)
    rows = [TapRow("Mark it", taps if seen else [])]
    if seen and profile.seat in screen.sides:
        rows.append(TapRow("Throw for it", list(_throws(screen, profile))))
    if profile.artillery:
        counts = (count for count in (note.missions - 1, note.missions + 1) if count >= 0)
        taps = [entering(f"It has {n}", told.SetMissions(id, n)) for n in counts]
        rows.append(TapRow(f"Correct its {_missions_left(screen, id)}", taps))
    return TapPanel(title, rows)


def _throws(screen: UmpireScreen, profile: Profile) -> Iterator[Tap]:
    game, stand_id = screen.game, profile.id
    note, phasing = screen.notebook.stands[stand_id], profile.seat == screen.notebook.phasing
    if note.stuck is Footing.BOGGED and not note.status and phasing:
        yield entering("Get free", told.TryRally(stand_id))
    elif game.allows(told.TryRally(stand_id)):
        yield opening("Rally", "rally", id=stand_id)
    if game.allows(going := told.TryGoing(stand_id)):
        yield entering("Bad going", going)
    if profile.armed:
        yield opening("Fire" if phasing else "Reactive fire", "fire", id=stand_id)
    if phasing and profile.combatant:
        yield opening("Close combat", "charge", id=stand_id)
    if phasing and profile.artillery:
        yield opening("Barrage", "barrage", id=stand_id)
        if game.allows(smoke := told.CallSmoke(stand_id)):
            yield entering("Smoke", smoke)


def known_profile(screen: UmpireScreen, stand_id: int) -> Profile:
    if not any(stand_id in screen.kept.known(seat) for seat in SEATS):
        raise InputError("no such stand is on the table.")
    return screen.encounter.profiles[stand_id]


def facts_for(screen: UmpireScreen, stand_id: int) -> dict[str, Any]:
    """What the forms for a stand's own throws choose among."""
    profile, profiles = known_profile(screen, stand_id), screen.encounter.profiles
    own, enemy = (screen.game.on_table(seat) for seat in (profile.seat, OTHER[profile.seat]))
    mates = [profiles[n] for n in own if profiles[n].platoon_id == profile.platoon_id]
    return {
        "profile": profile,
        "mates": [each for each in mates if each is not profile],
        "commanders": [profiles[n] for n in profile.superiors if n in own],
        "enemies": [profiles[n] for n in enemy],
    }


PANELS: dict[str, Callable[[UmpireScreen], TapPanel]] = {
    "losses": losses,
    "stands": stands,
    "missions": missions,
}
