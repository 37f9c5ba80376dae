"""An action in words: its name, and the working of its odds."""

from collections.abc import Sequence
from functools import partial

from enfilade.game import Action, View, working
from enfilade.game import actions as do
from enfilade.game.position.profiles import roll_call
from enfilade.game.rules import combat, reaction
from enfilade.table.geometry import Point
from enfilade.web.games.showing.explanations import explained
from enfilade.web.games.showing.journal import Journal

_VERBS: dict[type, str] = {
    do.GroupMove: "Move",
    do.React: "Fire",
    do.Recon: "Fire",
    do.Assault: "Charge",
    do.Barrage: "Call fire",
    do.Smoke: "Call smoke",
    do.Hug: "Hug the ground",
    do.Rise: "Get up",
    do.Dismount: "Get down",
    do.Arrive: "Bring on",
    do.Pass: "Yes, pass",
    do.HoldFire: "Hold fire",
    do.SetUp: "Start",
}
"""For any other action, the verb is its own name."""
_TITLES: dict[type, str] = {
    do.Pivot: "Pivot {}",
    do.Hug: "{} hugs the ground",
    do.Rise: "{} gets up",
    do.Rally: "Rally {}",
    do.Promote: "{} takes the lost platoon commander’s place",
    do.Leave: "{} leaves the table",
    do.Pass: "Pass the initiative to the enemy",
    do.HoldFire: "Hold your fire",
    do.Concede: "Concede the game",
    do.SetUp: "Set up",
}


def verb_of(view: View, action: Action) -> str:
    if isinstance(action, do.Rally) and not view.own[action.stand].status:
        return "Get free"
    if isinstance(action, do.Board | do.Dismount) and view.battle.profiles[action.stand].gun:
        return "Hitch" if isinstance(action, do.Board) else "Unhitch"
    return _VERBS.get(type(action), type(action).__name__)


def title_of(view: View, action: Action) -> str:
    """The whole action in a few words."""
    name = view.battle.profiles[action.stand].name if hasattr(action, "stand") else ""
    return (
        _title_of_move(view, action, name)
        or _title_of_attack(view, action, name)
        or _TITLES[type(action)].format(name)
    )


def _title_of_move(view: View, action: Action, name: str) -> str | None:
    match action:
        case do.Move():
            return f"Move {_movers_text(view, [action])}"
        case do.GroupMove(group):
            return f"Group move: {_movers_text(view, group)}"
        case do.Rally(stand_id) if not view.own[stand_id].status:
            return f"{name} tries to get free"
        case do.Clear(at=at):
            return f"{name} clears {_ground(view, at)}"
        case do.Board(vehicle=vehicle):
            verb = "is hitched to" if view.own[action.stand].profile.gun else "boards"
            return f"{name} {verb} {view.own[vehicle].name}"
        case do.Dismount(to=at):
            verb = "is unhitched" if view.battle.profiles[action.stand].gun else "gets down"
            return f"{name} {verb} in {_ground(view, at)}"
        case do.Arrive(at=at):
            return f"Bring on {name} in {_ground(view, at)}"
    return None


def _title_of_attack(view: View, action: Action, name: str) -> str | None:
    battle, who = view.battle, partial(roll_call, view.battle.profiles)
    match action:
        case do.Fire(stand_ids, target, commander):
            return f"{_volley(stand_ids, commander)}: {who(stand_ids)}, at enemy {who([target])}"
        case do.React(stand_ids, stop, commander):
            mover = reaction.mover_at(view, stop)
            at = f"enemy {mover.name} in {_ground(view, mover.spot.point)}"
            return f"{_volley(stand_ids, commander)}: {who(stand_ids)}, at {at}"
        case do.Assault(stand_ids, target):
            return f"Charge: {who(stand_ids)}, at enemy {who([target])}"
        case do.Barrage(target=target):
            return f"Barrage: {name}, at enemy {who([target])}"
        case do.Smoke(at=at):
            return f"Smoke: {name} into {_ground(view, at)}"
        case do.Recon(stand_ids, feature):
            return f"Recon by fire: {who(stand_ids)} at {battle.table.feature(feature)}"
    return None


def label_of(view: View, action: Action) -> str:
    match action:
        case do.Move():
            return "Alone"
        case do.GroupMove(group):
            return f"Group of {len(group)}"
        case do.React((stand_id,), commander=None):
            return view.own[stand_id].profile.short_name
        case do.Fire(stand_ids, commander=commander) | do.React(stand_ids, commander=commander):
            return _volley(stand_ids, commander) + f" ×{len(stand_ids)}" * (len(stand_ids) > 1)
        case do.Assault(stand_ids) | do.Recon(stand_ids):
            kind = "Charge" if isinstance(action, do.Assault) else "Recon"
            return kind + f" ×{len(stand_ids)}" * (len(stand_ids) > 1)
    return verb_of(view, action)


def _movers_text(view: View, moves: Sequence[do.Move]) -> str:
    """Such as "Rifle 1 and Rifle 2 to Barn (5); Rifle 3 to the open"."""
    bound_for: dict[str, list[int]] = {}
    for move in moves:
        inside = view.own[move.stand].spot.feature
        way = "within" if inside and inside is view.battle.spot(move.to).feature else "to"
        bound_for.setdefault(f"{way} {_ground(view, move.to)}", []).append(move.stand)
    return "; ".join(
        f"{roll_call(view.battle.profiles, who)} {where}" for where, who in bound_for.items()
    )


def _ground(view: View, point: Point) -> str:
    place = Journal(view.battle).place(point)
    known = (each for each in view.sections if view.battle.shape(each.outline).touches(point))
    return next((f"the {section.kind} in {place}" for section in known), place)


def _volley(stand_ids: Sequence[int], commander: int | None) -> str:
    return "Fire" if len(stand_ids) == 1 else "Firegroup" if commander is None else "Crossfire"


def working_of(view: View, action: Action) -> list[str]:
    lines = working(view, action)
    if isinstance(action, do.Assault):
        melee = combat.expected(view, action)
        sides = (melee.attackers, melee.defenders)
        ours, theirs = (
            roll_call(view.battle.profiles, [each.id for each in side]) for side in sides
        )
        return [f"If all arrive: {ours} against enemy {theirs}. The losers are killed", *lines]
    group = isinstance(action, do.Fire | do.React) and len(action.stands) > 1
    return [*_weapon_used(view, action), *explained(lines, view.battle.rules.fire, group)]


def _weapon_used(view: View, action: Action) -> list[str]:
    match action:
        case do.Fire((firer, *_), target):
            vehicle = view.enemy[target].profile.vehicle
        case do.React((firer, *_), stop):
            vehicle = reaction.mover_at(view, stop).profile.vehicle
        case _:
            return []
    carried = view.own[firer].profile.entry.carries
    return [f"It fires its {carried}"] if carried and vehicle else []
