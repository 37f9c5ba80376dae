"""What a player should know before he acts: what else comes of it, and what the odds suppose."""

from collections.abc import Iterator, Sequence

from enfilade.crossfire.bogging import bog_working
from enfilade.game import Action, Threat, View
from enfilade.game import actions as do
from enfilade.game.position.profiles import roll_call
from enfilade.game.rules import charges, circumstances, moves, shooting
from enfilade.web.games.planning.marks import Path, struck_by

DrawingFire = (
    do.Move | do.GroupMove | do.Assault | do.Pivot | do.Rise | do.Board | do.Dismount | do.Arrive
    | do.Leave
)  # fmt: skip
"""The actions that can draw reactive fire."""

# It is said of every move in every game, so that it says nothing of what the enemy has.
_UNKNOWN = "Any hidden stands and unknown mines are not in these odds"


def warnings_of(view: View, action: Action, paths: Sequence[Path]) -> Iterator[str]:
    battle, rules = view.battle, view.battle.rules.hidden
    if hidden := [stand_id for stand_id in _exposed(action, paths) if view.own[stand_id].hidden]:
        others = ", and any who hide in the same feature" * rules.revealed_together
        start = "It gives"
        if isinstance(action, do.Fire | do.React | do.Recon) and (face := rules.revealed_on):
            start = f"Any die that shows {face}{' or less' * (face > 1)} gives"
        yield f"{start} away your hidden {roll_call(battle.profiles, hidden)}{others}"
    if isinstance(action, do.Fire):
        firer, target = view.own[action.stands[0]], view.enemy[action.target]
        if beside := shooting.caught_in_blast(view, firer, target):
            yield f"A kill also suppresses enemy {beside.name}"
    if struck := struck_by(view, action):
        others = roll_call(battle.profiles, struck)
        yield f"It also falls on enemy {others}. The odds are the target’s"
    if isinstance(action, do.Recon):
        hiding = (stand.spot for stand in view.own.values() if stand.hidden)
        if any(action.feature in battle.features_held(spot) for spot in hiding):
            yield "Success also gives away your own stands that hide there"
    if isinstance(action, do.React) and view.reaction and view.reaction.failed:
        yield "The initiative passes to you after this group’s move, whether or not you fire"
    if isinstance(action, do.Promote) and not view.own[action.stand].profile.staff:
        yield "The stand itself is given up, and counts as lost"
    yield from dict.fromkeys(hazard for path in paths for hazard in _hazards(view, path))


def _exposed(action: Action, paths: Sequence[Path]) -> list[int]:
    match action:
        case do.Fire(stand_ids, commander=chief) | do.React(stand_ids, commander=chief):
            return [*stand_ids] if chief is None else [*stand_ids, chief]
        case do.Recon(stand_ids):
            return [*stand_ids]
        case do.Promote(stand_id):
            return [stand_id]
        case do.Dismount() | do.Arrive():
            return []
    return [path.stand for path in paths]


def _hazards(view: View, path: Path) -> Iterator[str]:
    if path.start == path.end:
        return
    battle, rules = view.battle, view.battle.rules
    stand = view.own[path.stand]
    vehicle = stand.profile.vehicle is not None
    for section in view.sections:
        if not battle.span(section.outline, path.start, path.end):
            continue
        if section.kind == "mines":
            mines = rules.mines(vehicle, circumstances.of_action(battle, "minefield", stand))
            yield f"The way lies through mines. {'. '.join(mines.working)}"
        else:
            yield "The way lies through wire"
    if terrain := battle.route(battle.spot(path.start), battle.spot(path.end), vehicle).bog:
        changes = circumstances.of_bogging(battle, stand, terrain.name)
        yield f"It may bog. {'. '.join(bog_working(rules.bogging, rules.fire, terrain, changes))}"


def assumptions_of(view: View, action: Action, found: Sequence[Threat]) -> Iterator[str]:
    if isinstance(action, do.React) and view.reaction and view.reaction.target is not None:
        yield "The chance of seizing the initiative leaves out the close combat that may follow"
    if not isinstance(action, DrawingFire):
        return
    yield from _manner(view, action)
    if enemies := sorted({each.enemy for each in found}):
        yield f"Enemy {roll_call(view.battle.profiles, enemies)} can fire at the red dots"
        supposed = "all do, in their largest groups" if len(enemies) > 1 else "it does"
        yield f"The odds suppose that {supposed}"
        if isinstance(action, do.GroupMove):
            yield "The outcome is the worst that befalls any mover"
    else:
        yield "No known enemy can fire on this"
    yield _UNKNOWN


def _manner(view: View, action: Action) -> Iterator[str]:
    if isinstance(action, do.Assault) and (waves := len(charges.moves_of(view, action))) > 1:
        yield f"They go in {waves} waves, one after another"
    group = action.moves if isinstance(action, do.GroupMove) else [action]
    orders = [(view.own[each.stand], each.to) for each in group if isinstance(each, do.Move)]
    if backing := [stand.id for stand, to in orders if moves.backs_away(view.battle, stand, to)]:
        who = roll_call(view.battle.profiles, backing)
        yield f"For {who} it is a retreat, which draws no fire until out of the feature"
