"""A move by either side, from its order to the fight at its end."""

from collections.abc import Iterator, Sequence

from enfilade.game.position.profiles import Profile
from enfilade.inputs.words import sentence
from enfilade.scenario.model import OTHER
from enfilade.umpire import entries as told
from enfilade.umpire.notebook import Announcement
from enfilade.umpire.solo import notes as steps
from enfilade.umpire.solo.notes import SoloStep
from enfilade.umpire.solo.sketch import Place
from enfilade.umpire.solo.tabletop import COMPUTER, PLAYER, SoloTable


def steps_of(
    table: SoloTable, stands: Sequence[int], to: Place, target: int | None = None
) -> Iterator[SoloStep]:
    """Stands of one place move in turn, whatever befalls the others."""
    start = table.place(stands[0])
    way, own = table.sketch.way(start, to), table.profiles[stands[0]].seat == PLAYER
    in_mines = table.game.notebook.in_mines
    # A stand goes straight on through mines only with its side's very next action.
    left_behind = (stay.stand for stay in in_mines if stay.may_go_on and stay.stand not in stands)
    yield from (steps.EntryStep(told.HaltInMines(each)) for each in left_behind)
    if own:
        yield steps.LookStep(tuple(dict.fromkeys(at for at in (way, to) if at)))
    for stand_id in stands:
        for stay in (each for each in in_mines if each.stand == stand_id):
            yield steps.EntryStep(told.MoveInMines(stand_id, stay.where, out=start != to))
        yield steps.SetOffStep(stand_id, way)
        if own:
            yield from [steps.WatchStep(stand_id, to)] * bool(way)
            yield steps.ArriveStep(stand_id, to)
    if not own:
        yield steps.ExposedStep(tuple(stands))
        yield from (steps.ArriveStep(stand_id, to) for stand_id in stands)
    yield steps.MeleeStep(tuple(stands), start, to, target)


def announce(table: SoloTable, stands: Sequence[int], to: Place, target: int | None) -> None:
    sketch, start, ending = table.sketch, table.place(stands[0]), "s" * (len(stands) == 1)
    words = f"{table.game.encounter.name(*stands)} "
    if target is None:
        words += f"move{ending} from {sketch.name(start)} to {sketch.name(to)}"
    else:
        words += f"charge{ending} {table.profiles[target].name} {sketch.within(to)}"
        words += f", from {sketch.name(start)}" * (start != to)
    table.game.announce(Announcement("entering", sentence(f"{words}."), where=to))


def set_off(table: SoloTable, step: steps.SetOffStep) -> None:
    table.notes.fired = ()
    if step.way and table.can_move(step.stand):
        put(table, [step.stand], step.way)


def arrive(table: SoloTable, step: steps.ArriveStep) -> list[SoloStep]:
    """The umpire is told of each stand that could meet anything."""
    game, stand_id, to = table.game, step.stand, step.to
    if not table.can_move(stand_id):
        return []
    profile, notebook, moved = table.profiles[stand_id], game.notebook, table.place(stand_id) != to
    lurking = tuple(each for each, at in game.hiding(COMPUTER).items() if at == to)
    put(table, [stand_id], to)
    new = profile.seat == PLAYER and (PLAYER, to) not in notebook.entered
    meets = (
        (new and to in table.sketch.theirs) or profile.vehicle or to in game.plots[COMPUTER].mines
    )
    if meets and moved and to in table.sketch.features:
        game.enter(told.Enter(to, stand_id))
    return [steps.WatchStep(stand_id, to, lurking)] if profile.seat == PLAYER else []


def melee(table: SoloTable, step: steps.MeleeStep) -> list[SoloStep]:
    seat, indoors = table.profiles[step.stands[0]].seat, table.sketch.capacity(step.to) is not None
    foes = table.shown(OTHER[seat], step.to)
    if not foes or (step.target is None and not indoors):
        return []
    there = [n for n in step.stands if table.note(n).in_play and table.place(n) == step.to]
    chargers = [n for n in there if table.can_move(n) and not table.profiles[n].never_charges]
    target = next((each for each in foes if each.id == step.target), foes[0])
    willing = step.target is not None or table.rules.hidden.entering_starts_fight
    fights = chargers and willing and not table.game.notebook.failure
    fight = table.melee(chargers, target) if fights else None
    if not (fight and table.game.allows(fight)):
        fight, chargers = None, []
    if indoors or not fight:
        _fall_back(table, [each for each in there if each not in chargers], step)
    return [steps.EntryStep(fight)] if fight else []


def _fall_back(table: SoloTable, stands: list[int], step: steps.MeleeStep) -> None:
    """Those who were stopped lie where they were hit, and the rest go back."""
    if step.start == step.to:
        return
    outside = table.sketch.way(step.start, step.to) or step.start
    fit = [each for each in stands if table.can_move(each)]
    hit = [n for n in stands if n not in fit and table.sketch.capacity(step.to)]
    for those, to in ((fit, step.start), (hit, outside)):
        if those:
            put(table, those, to)
            words = f"put {table.roll_call(those)} back {table.sketch.within(to)}."
            table.game.announce(Announcement("lapse", sentence(words), where=to))


def put(table: SoloTable, stands: Sequence[int], to: Place) -> None:
    table.notes.places = table.notes.places | dict.fromkeys(stands, to)


def fitting(table: SoloTable, stands: Sequence[Profile], to: Place) -> list[Profile]:
    """Those for whom a feature has room."""
    kind, found = table.sketch.terrain.get(to), list[Profile]()
    there = [each for each in table.everyone(stands[0].seat) if table.place(each.id) == to]
    for profile in stands:
        taken = sum(each.takes_room for each in (*there, *found))
        full = kind and kind.capacity and profile.takes_room and taken >= kind.capacity
        if not (full or (kind and kind.bars_vehicles and profile.vehicle)):
            found.append(profile)
    return found
