"""An action put before the player: its name, its exact odds, their working, and what to draw."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from enfilade.crossfire.terms import READY
from enfilade.game import (
    OTHER,
    Action,
    Threat,
    Unit,
    View,
    branches,
    events,
    imagine,
    outlook,
    threats,
    why_not,
)
from enfilade.game import actions as do
from enfilade.game.rules import aiming, combat, missions, moves, reaction, recovery
from enfilade.inputs.errors import IllegalActionError
from enfilade.inputs.words import either, number_of, percent, sentence, signed
from enfilade.questions.crossfire import working
from enfilade.questions.crossfire.anti_tank import shot_text
from enfilade.reports.narrative.narrator import roll_call
from enfilade.table.geometry import Point, bearing
from enfilade.web.games.showing.counters import arc_of
from enfilade.web.games.showing.journal import Teller

_MOST_QUICK_THREATS = 25
"""Pairs of a mover and an enemy who can fire on it. With twice as many, odds take a second."""
_LABELS = {
    "attacker": "Assault succeeds",
    "success": "Succeeds",
    "freed": "Gets free",
    "none": "Unharmed",
    "halted": "Held up by wire",
    "stopped": "Stopped on the way",
    "bogged": "Bogged",
    "pin": "Pinned",
    "suppress": "Suppressed",
    "mired": "Mired",
    "kill": "Killed",
    "failure": "Fails",
    "defender": "Assault fails",
}
_Stirring = (
    do.Move | do.GroupMove | do.Assault | do.Pivot | do.Rise | do.Board | do.Dismount | do.Arrive
    | do.Leave
)  # fmt: skip


class Chance(Struct, frozen=True):
    name: str
    label: str
    percent: str
    exact: str
    p: float


class Path(Struct, frozen=True):
    stand: int
    start: Point
    end: Point
    facing: float | None = None
    arc: list[Point] = []


class Offer(Struct, frozen=True, kw_only=True):
    action: Action
    title: str
    verb: str
    """For the button that does it."""
    outcomes: list[Chance]
    keeps: Chance | None
    pending: bool
    """Its odds were put off, and must be asked for."""
    notes: list[str]
    paths: list[Path]
    shots: list[tuple[Point, Point]]
    threats: list[Threat]
    screen: events.Screen | None
    facing: float | None
    """Given if the player may choose another."""


def offer(view: View, action: Action, *notes: str, in_full: bool = False) -> Offer:
    """Raises `IllegalActionError` unless the action is legal. Slow odds come only `in_full`."""
    if refusal := why_not(view, action):
        raise IllegalActionError(refusal)
    verb, title = _names(view, action)
    found = threats(view, action) if isinstance(action, _Stirring) else []
    paths, pending = list(_paths(view, action)), not in_full and len(found) > _MOST_QUICK_THREATS
    keeps, outcomes = None, []
    if not (pending or isinstance(action, do.Pass | do.HoldFire | do.Concede | do.SetUp)):
        odds, aim = outlook(view, action), "Seize" if view.reaction else "Keep"
        keeps = _chance("keeps", f"{aim} the initiative", odds.keeps_initiative)
        outcomes = _outcomes(view, action, odds.outcomes)
    return Offer(
        action=action,
        title=title,
        verb=verb,
        outcomes=outcomes,
        keeps=keeps,
        pending=pending,
        notes=[*notes, *_working(view, action), *_warnings(view, action, found)],
        paths=paths,
        shots=list(_shots(view, action)),
        threats=found,
        screen=_screen(view, action),
        facing=_facing(view, action, paths),
    )


def may_hide(view: View) -> bool:
    """Whether the enemy may have stands in hiding, by his order of battle."""
    return any(piece.platoon.hidden or piece.kind.sniper for piece in view.unseen)


def _chance(name: str, label: str, chance: Fraction) -> Chance:
    return Chance(name, label, percent(chance), str(chance), float(chance))


def _outcomes(view: View, action: Action, odds: dict[str, Fraction]) -> list[Chance]:
    labels = dict(_LABELS)
    if isinstance(action, do.Fire | do.Barrage | do.React):
        status = READY if isinstance(action, do.React) else view.enemy[action.target].status
        labels |= {outcome.name: outcome.label for outcome in working.outcomes_from(status)}
    elif odds.keys() == {"none"}:
        return []
    return [_chance(name, label, odds[name]) for name, label in labels.items() if odds.get(name)]


def _names(view: View, action: Action) -> tuple[str, str]:
    """The verb, and the whole action in a few words."""
    battle, place = view.battle, Teller(view.battle).place

    def who(*stands: int) -> str:
        return roll_call(battle, stands)

    match action:
        case do.Move(stand, to):
            inside = view.own[stand].spot.feature
            way = "within" if inside and inside is battle.spot(to).feature else "to"
            return "Move", f"Move {who(stand)} {way} {place(to)}"
        case do.GroupMove(group):
            return "Move", f"Group move: {who(*(m.stand for m in group))} to {place(group[0].to)}"
        case do.Fire(stands, target, commander):
            return "Fire", f"{_volley(stands, commander)}: {who(*stands)}, at enemy {who(target)}"
        case do.React(stands, stop, commander):
            where = place(reaction.mover_at(view, stop).spot.point)
            return "Fire", f"{_volley(stands, commander)}: {who(*stands)}, at the mover in {where}"
        case do.Assault(stands, target):
            return "Charge", f"Charge: {who(*stands)}, at enemy {who(target)}"
        case do.Barrage(stand, target):
            return "Call fire", f"Barrage: {who(stand)}, at enemy {who(target)}"
        case do.Smoke(stand, at):
            return "Call smoke", f"Smoke: {who(stand)} into {place(at)}"
        case do.Recon(stands, feature):
            return "Fire", f"Recon by fire: {who(*stands)} at {battle.table.feature(feature)}"
    verb, words = _SIMPLE[type(action)]
    return verb, words.format(who(action.stand) if hasattr(action, "stand") else "")


_SIMPLE: dict[type, tuple[str, str]] = {
    do.Pivot: ("Pivot", "Pivot {}"),
    do.Hug: ("Hug the ground", "{} hugs the ground"),
    do.Rise: ("Get up", "{} gets up"),
    do.Rally: ("Rally", "Rally {}"),
    do.Clear: ("Clear", "{} clears the obstacle"),
    do.Board: ("Board", "{} gets aboard"),
    do.Dismount: ("Get down", "{} gets down"),
    do.Arrive: ("Bring on", "Bring on {}"),
    do.Leave: ("Leave", "{} leaves the table"),
    do.Pass: ("Pass", "Pass the initiative to the enemy"),
    do.HoldFire: ("Hold fire", "Hold your fire"),
    do.Concede: ("Concede", "Concede the game"),
    do.SetUp: ("Start", "Set up"),
}


def _volley(stands: Sequence[int], commander: int | None) -> str:
    return "Fire" if len(stands) == 1 else "Firegroup" if commander is None else "Crossfire"


def _working(view: View, action: Action) -> list[str]:
    match action:
        case do.Fire(stands, target):
            return _fire_working(view, stands, view.enemy[target])
        case do.React(stands, stop):
            return _fire_working(view, stands, reaction.mover_at(view, stop))
        case do.Barrage(stand, target):
            return [working.attack_text(missions.aim(view, view.own[stand], view.enemy[target]))]
        case do.Rally(stand) if view.own[stand].status:
            return [working.rally_text(recovery.attempt(view, view.own[stand]))]
        case do.Assault(stands, target):
            return [_charge_working(view, [view.own[each] for each in stands], view.enemy[target])]
    return []


def _charge_working(view: View, chargers: Sequence[Unit], target: Unit) -> str:
    battle = view.battle
    garrison = combat.defenders_of(battle, target, view.enemy.values())
    if not any(unit.piece.fights for unit in garrison):
        return "No known enemy there can put up a fight"
    indoors = target.spot.structure is not None
    ours = combat.strength(battle, chargers, view.own, indoors)
    theirs = combat.strength(battle, garrison, view.enemy, False)
    return (
        f"If all arrive, your die is at {signed(ours)} and the enemy’s at {signed(theirs)}, with "
        f"{number_of(len(garrison), 'stand')}. The losers are killed"
    )


def _fire_working(view: View, stands: Sequence[int], target: Unit) -> list[str]:
    firers = [view.own[stand] for stand in stands]
    if target.piece.vehicle:
        shot = aiming.at_vehicle(view, firers[0], target)
        carried = firers[0].piece.entry.carries
        lines = shot_text(shot, aiming.sighting(view, firers[0], target))
        return [f"It fires its {carried}", *lines] if carried else lines
    aim = reaction.aim if view.reaction else aiming.at_infantry
    return working.attacks_text(
        [replace(aim(view, firer, target), by=firer.piece.kind.name) for firer in firers]
    )


def _warnings(view: View, action: Action, found: Sequence[Threat]) -> Iterator[str]:
    battle = view.battle
    if isinstance(action, do.Fire | do.React | do.Recon) and any(
        view.own[stand].hidden for stand in action.stands
    ):
        yield "Firing gives away a hidden stand"
    if isinstance(action, do.React) and view.reaction and view.reaction.charging is not None:
        yield "The chance of seizing the initiative counts the close combat, if it comes to that"
    if not isinstance(action, _Stirring):
        return
    if found:
        names = roll_call(battle, sorted({each.enemy for each in found}))
        yield f"Enemy {names} can fire at the red dots"
        several = len({each.enemy for each in found}) > 1
        yield f"The odds suppose that {'all do, in their largest groups' if several else 'it does'}"
        if isinstance(action, do.GroupMove):
            yield "The outcome is the worst that befalls any mover"
    else:
        yield "No known enemy can fire on this"
    unknown = ["hidden stands"] * may_hide(view)
    unknown += ["unknown mines"] * (OTHER[view.seat] in battle.mined)
    if unknown:
        yield sentence(f"{either(unknown, 'and')} are not in these odds")


def _paths(view: View, action: Action) -> Iterator[Path]:
    match action:
        case do.Move(stand, to, facing):
            unit = view.own[stand]
            facing = bearing(unit.spot.point, to) if facing is None else facing
            yield _turned(view, unit, to, facing)
        case do.GroupMove(group):
            for move in group:
                yield from _paths(view, move)
        case do.Assault(stands, target):
            for stand in stands:
                start = view.own[stand].spot.point
                yield Path(
                    stand, start, moves.contact_point(view.battle, start, view.enemy[target].spot)
                )
        case do.Pivot(stand, facing):
            yield _turned(view, view.own[stand], view.own[stand].spot.point, facing)
        case do.Board(stand, vehicle):
            yield Path(stand, view.own[stand].spot.point, view.own[vehicle].spot.point)
        case do.Dismount(stand, at) | do.Arrive(stand, at):
            yield Path(stand, at, at)


def _turned(view: View, unit: Unit, end: Point, facing: float) -> Path:
    arc = arc_of(view, replace(unit, spot=view.battle.spot(end), facing=facing))
    return Path(unit.piece.id, unit.spot.point, end, facing if unit.piece.turns else None, arc)


def _shots(view: View, action: Action) -> Iterator[tuple[Point, Point]]:
    match action:
        case do.Fire(stands, target):
            there = view.enemy[target].spot.point
        case do.React(stands, stop):
            there = reaction.mover_at(view, stop).spot.point
        case do.Barrage(stand, target):
            stands, there = (stand,), view.enemy[target].spot.point
        case do.Recon(stands, feature):
            places = view.battle.places
            there = places.points[places.within[feature][0]]
        case _:
            return
    yield from ((view.own[stand].spot.point, there) for stand in stands)


def _screen(view: View, action: Action) -> events.Screen | None:
    if not isinstance(action, do.Smoke):
        return None
    happened = next(iter(branches(imagine(view), action))).events
    return next(event.screen for event in happened if isinstance(event, events.SmokeFired))


def _facing(view: View, action: Action, paths: Sequence[Path]) -> float | None:
    if isinstance(action, do.Smoke):
        square_on = bearing(view.own[action.stand].spot.point, action.at)
        return square_on if action.facing is None else action.facing
    return paths[0].facing if isinstance(action, do.Move | do.Pivot) else None
