"""What the player's stands can make of an order, as steps. One that none can obey is refused."""

from collections.abc import Callable

from enfilade.game.position.profiles import Profile
from enfilade.inputs.errors import IllegalActionError, InputError
from enfilade.umpire import entries as told
from enfilade.umpire.solo import moves
from enfilade.umpire.solo.entries import SoloOrder
from enfilade.umpire.solo.notes import EntryStep, ExposedStep, SoloStep
from enfilade.umpire.solo.sketch import START_LINE, Place
from enfilade.umpire.solo.tabletop import COMPUTER, PLAYER, SoloTable


def steps_of(table: SoloTable, order: SoloOrder) -> list[SoloStep]:
    stands = [known(table, each) for each in dict.fromkeys(order.stands)]
    if len(table.groups(stands)) > 1 or any(each.seat != PLAYER for each in stands):
        raise IllegalActionError("give an order to stands of one of your platoons, in one place.")
    if order.verb in ("move", "charge"):
        return _move(table, stands, order)
    entry = _THROWS[order.verb](table, stands, order)
    table.game.throw_for(entry)  # To make it ready is to check that it is allowed.
    if order.target is not None:
        # If he can fire along a line, so can the enemy.
        table.learn([(table.place(stands[0].id), table.place(order.target), True)])
    return [EntryStep(entry)]


def known(table: SoloTable, stand_id: int | None) -> Profile:
    """The same words for a hidden stand as for one that there never was."""
    for profile in (*table.shown(PLAYER), *table.shown(COMPUTER)):
        if profile.id == stand_id:
            return profile
    raise InputError("no such stand is on the table.")


def _target(table: SoloTable, order: SoloOrder) -> Profile:
    if (target := known(table, order.target)).seat != COMPUTER:
        raise IllegalActionError("tap an enemy stand.")
    return target


def _feature(table: SoloTable, order: SoloOrder) -> Place:
    if order.where not in table.sketch.features:
        raise InputError("tap one of the table’s features.")
    return order.where


def _move(table: SoloTable, stands: list[Profile], order: SoloOrder) -> list[SoloStep]:
    target = _target(table, order) if order.verb == "charge" else None
    to = table.place(target.id) if target else _feature(table, order)
    if not target and table.sketch.capacity(to):
        target = next(iter(table.shown(COMPUTER, to)), None)
    if not (movers := [each for each in stands if table.can_move(each.id)]):
        raise IllegalActionError("none of those can move. Rally them first.")
    if target:
        movers = [each for each in movers if not each.never_charges]
        if not any(each.combatant for each in movers):
            raise IllegalActionError("it takes a squad to charge.")
        table.game.throw_for(table.melee([each.id for each in movers], target))
    elif to == table.place(stands[0].id):
        raise IllegalActionError(f"they are in {table.sketch.name(to)} already.")
    elif not (movers := moves.fitting(table, movers, to)):
        raise IllegalActionError(f"there is no room for them in {table.sketch.name(to)}.")
    # Squads lead, as players have them do.
    stand_ids = [each.id for each in sorted(movers, key=lambda each: not each.squad)]
    target_id = target.id if target else None
    moves.announce(table, stand_ids, to, target_id)
    if (
        table.setting_up
        and table.place(stand_ids[0]) == START_LINE
        and to not in table.sketch.theirs
    ):
        moves.put(table, stand_ids, to)
        return []
    return list(moves.steps_of(table, stand_ids, to, target_id))


def _fire(table: SoloTable, stands: list[Profile], order: SoloOrder) -> told.ThrowEntry:
    target, step = _target(table, order), next(iter(table.notes.agenda), None)
    _check_on_table(table, stands)
    if isinstance(step, ExposedStep) and not (
        target.id in step.stands and table.can_move(target.id)
    ):
        raise IllegalActionError("reactive fire is only at a stand that is moving.")
    if volleys := table.volleys(stands, target):
        return table.shot(volleys[0], target.id)
    if callers := [each for each in stands if each.artillery and not step]:
        return table.barrage(_caller(table, callers).id, target.id)
    raise IllegalActionError(f"none of those can fire at {target.name}.")


def _caller(table: SoloTable, callers: list[Profile]) -> Profile:
    """One who can call fire, or else one of whom the umpire will say why not."""
    return min(callers, key=lambda each: bool(table.game.why_no_barrage(each.id)))


def _recon(table: SoloTable, stands: list[Profile], order: SoloOrder) -> told.ThrowEntry:
    _check_on_table(table, stands)
    able = [each for each in stands if each.shoots and table.can_fire(each)]
    if not able:
        raise IllegalActionError("none of those can fire.")
    firers = table.volleys(able, able[0])[0] if not able[0].vehicle else able[:1]
    return told.ReconAt(_feature(table, order), stands=tuple(each.id for each in firers))


def _smoke(table: SoloTable, stands: list[Profile], order: SoloOrder) -> told.ThrowEntry:
    _check_on_table(table, stands)
    if not (callers := [each for each in stands if each.artillery]):
        raise IllegalActionError("it takes an observer or a mortar to call smoke.")
    return told.CallSmoke(_caller(table, callers).id, _feature(table, order))


def _rally(table: SoloTable, stands: list[Profile], order: SoloOrder) -> told.ThrowEntry:
    return table.rally(stands[0])


def _clear(table: SoloTable, stands: list[Profile], order: SoloOrder) -> told.ThrowEntry:
    engineer = max(stands, key=lambda each: each.kind.engineer)
    return told.ClearObstacle(engineer.id, _feature(table, order), "mines")


def _check_on_table(table: SoloTable, stands: list[Profile]) -> None:
    if table.place(stands[0].id) == START_LINE:
        raise IllegalActionError(
            "move them into a feature first, so that they can be fired at too."
        )


_THROWS: dict[str, Callable[[SoloTable, list[Profile], SoloOrder], told.ThrowEntry]] = {
    "fire": _fire,
    "recon": _recon,
    "smoke": _smoke,
    "rally": _rally,
    "clear": _clear,
}
