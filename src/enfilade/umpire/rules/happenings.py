"""What a scenario makes happen as an initiative begins: dawn or dusk, shelling and arrivals."""

from enfilade.crossfire import indirect
from enfilade.crossfire.arrivals import initiatives_had
from enfilade.crossfire.indirect import Shelling
from enfilade.crossfire.shelling import RandomShelling
from enfilade.crossfire.situational.facts import Circumstances, Participant, holding
from enfilade.crossfire.terms import KILLED, READY, Status
from enfilade.game.events import Rolls
from enfilade.game.position.profiles import army_name
from enfilade.scenario.events_wording import start_in_words
from enfilade.scenario.model import SEATS, Platoon
from enfilade.umpire.locations import Location
from enfilade.umpire.notebook import ArrivalThrow, SalvoThrow
from enfilade.umpire.rules import reveals, victory
from enfilade.umpire.throws import ReadyThrow
from enfilade.umpire.umpiring import Umpiring


def begin(umpiring: Umpiring, minutes_before: int) -> None:
    """`minutes_before` were on the clock during the last initiative."""
    notebook, scenario = umpiring.notebook, umpiring.encounter.scenario
    if (night := scenario.is_night(notebook.minutes)) != scenario.is_night(minutes_before):
        umpiring.say("arrival", "night falls." if night else "dawn comes.")
    moment = notebook.phasing, notebook.initiative, notebook.minutes
    for number, shelling in enumerate(scenario.shelling):
        salvos = shelling.salvos_due(*moment, notebook.minutes > minutes_before)
        notebook.to_come += (SalvoThrow(number),) * salvos
    _bring_on(umpiring)


def _bring_on(umpiring: Umpiring) -> None:
    notebook, seat = umpiring.notebook, umpiring.notebook.phasing
    now = notebook.minutes, initiatives_had(notebook.initiative)
    clock_moved = notebook.minutes > notebook.thrown_at.get(seat, 0)
    notebook.thrown_at = notebook.thrown_at | {seat: notebook.minutes}
    waiting = (each for each in umpiring.encounter.roster[seat] if umpiring.note(each.id).waiting)
    for number in dict.fromkeys(each.platoon_id for each in waiting):
        arrival = _platoon(umpiring, number).arrival
        if arrival.is_thrown(*now, clock_moved):
            notebook.to_come += (ArrivalThrow(number),)
        elif not arrival.on and arrival.is_due(*now):
            _release(umpiring, number)


def _platoon(umpiring: Umpiring, number: int) -> Platoon:
    return umpiring.encounter.scenario.side(umpiring.notebook.phasing).platoons[number]


def _release(umpiring: Umpiring, number: int, **details: object) -> None:
    encounter, seat = umpiring.encounter, umpiring.notebook.phasing
    stand_ids = tuple(each.id for each in encounter.roster[seat] if each.platoon_id == number)
    for stand_id in stand_ids:
        umpiring.put(stand_id, waiting=False)
    platoon = _platoon(umpiring, number)
    text = f"{army_name(encounter.scenario, seat)} {platoon.name} may now come on."
    if platoon.diced_zones and encounter.mapped:
        text += f" It {start_in_words(platoon, encounter.scenario)}."
    umpiring.say("arrival", text, stands=stand_ids, **details)


def throw_for_arrival(umpiring: Umpiring, awaited: ArrivalThrow) -> ReadyThrow[bool]:
    """The platoon is not named until it comes."""
    arrival, seat = _platoon(umpiring, awaited.platoon).arrival, umpiring.notebook.phasing

    def label(comes: bool) -> str:
        return "It arrives" if comes else "Not yet"

    def then(comes: bool, rolls: Rolls) -> None:
        if comes:
            _release(umpiring, awaited.platoon, rolls=rolls, working=arrival.working)
        else:
            text = f"the {seat}’s reinforcement does not come yet."
            umpiring.say("initiative", text, rolls=rolls, working=arrival.working)

    return ReadyThrow(f"The {seat}’s reinforcement", arrival.working, arrival.roll, label, then)


def throw_for_salvo(umpiring: Umpiring, awaited: SalvoThrow) -> ReadyThrow[int | None]:
    shelling = umpiring.encounter.scenario.shelling[awaited.shelling]

    def label(number: int | None) -> str:
        return "No shells" if number is None else f"On {number}"

    def then(number: int | None, rolls: Rolls) -> None:
        if number is None:
            return umpiring.say(
                "initiative", "no shells fall.", rolls=rolls, working=shelling.working
            )
        location = umpiring.location(str(number))
        whose = "" if shelling.hits == "both" else f" of the {shelling.hits}’s"
        text = f"shells fall on {location.name}: throw for each stand{whose} there."
        if umpiring.plots:
            text += " Any that are hidden have been thrown for, as their plot will show."
        aimed = _aim(umpiring, shelling, [location], Participant(), READY)
        working = aimed.working if aimed and location.terrain else ()
        umpiring.say("arrival", text, where=location.key, rolls=rolls, working=working)
        return _shell_the_hidden(umpiring, shelling, location)

    title = f"Shelling from the {shelling.weapon}"
    return ReadyThrow(title, shelling.working, shelling.roll, label, then)


def _shell_the_hidden(umpiring: Umpiring, shelling: RandomShelling, location: Location) -> None:
    """To ask for dice would tell that they are there. One shows only if it is killed."""
    for seat in SEATS:
        for stand_id in umpiring.hiding(seat):
            areas = [umpiring.location(each) for each in victory.areas_of(umpiring, stand_id)]
            vehicle = umpiring.profile(stand_id).vehicle is not None
            if location not in areas or not shelling.strikes(seat, vehicle):
                continue
            target = umpiring.participant(stand_id, location.kind)
            if aimed := _aim(umpiring, shelling, areas, target, umpiring.note(stand_id).status):
                status = aimed.roll(umpiring.secret_dice).status
                reveals.reveal(umpiring, [stand_id] if status is KILLED else [])
                umpiring.suffer(stand_id, status, "shelling")


def _aim(
    umpiring: Umpiring,
    shelling: RandomShelling,
    areas: list[Location],
    target: Participant,
    status: Status,
) -> Shelling | None:
    """Ground that only the players know is taken to be cover, since a stand could hide in it."""
    rules = umpiring.rules
    sheltering = [each.terrain for each in areas if not each.terrain or each.terrain.barrage_cover]
    bunker = any(terrain and terrain.bunker for terrain in sheltering)
    changes = rules.changes(
        "barrage", Circumstances(target=target, holding=holding(cover=bool(sheltering)))
    )
    if changes.refusal:
        return None
    weapon, cover = rules.artillery[shelling.weapon], bool(sheltering) and not bunker
    return indirect.aim(
        rules.barrage,
        rules.fire,
        weapon,
        cover=cover,
        bunker=bunker,
        target=status,
        changes=changes,
    )
