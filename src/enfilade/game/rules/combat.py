"""Close combat on the table: who is in the fight, and what becomes of them."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from enfilade.chance import total
from enfilade.crossfire import close_combat
from enfilade.crossfire.close_combat import Fight
from enfilade.crossfire.initiative import UNOPPOSED, Initiative
from enfilade.crossfire.situational.changes import merged
from enfilade.crossfire.stands import StandFacts
from enfilade.game.actions import Assault
from enfilade.game.events import Fought, Works
from enfilade.game.position.battle import Battle
from enfilade.game.position.ruling import Ruling
from enfilade.game.position.state import March, Stand, View
from enfilade.game.rules import charges, circumstances
from enfilade.game.rules.command import helpers, rating
from enfilade.game.rules.works import is_structure
from enfilade.scenario.model import OTHER
from enfilade.table.layout import Feature

Stands = Mapping[int, Stand]


class Melee(Struct, frozen=True):
    """All who are in a close combat, and so share its result."""

    attackers: list[Stand]
    defenders: list[Stand]
    fight: Fight


def melee_of(
    battle: Battle,
    chargers: list[Stand],
    target: Stand,
    own: Stands,
    enemy: Stands,
    works: Iterable[Works],
    surprise: int = 0,
) -> Melee:
    """The fight between stands that are in contact with a target, and its defenders."""
    defenders = defenders_of(battle, target, enemy.values())
    indoors = bool(target.spot.structure) or is_structure(battle, works, target)
    if any(stand.profile.combatant for stand in defenders):
        chargers = _with_best(battle, chargers, helpers(battle, own, chargers), indoors)
        defenders = _with_best(battle, defenders, helpers(battle, enemy, defenders))
    fight = close_combat.fight(
        battle.rules.close_combat,
        _facts(battle, chargers),
        _facts(battle, defenders),
        structure=indoors,
        surprise=surprise,
    )
    changes = merged(
        circumstances.of_action(battle, "close-combat", charger, defender)
        for charger in chargers
        for defender in defenders
    )
    return Melee(chargers, defenders, fight.under(changes))


def expected(view: View, action: Assault) -> Melee:
    """A charge's fight, if all arrive and the enemy hides nothing."""
    battle, own = view.battle, dict(view.own)
    for wave in charges.moves_of(view, action):
        own |= {m.stand: replace(own[m.stand], spot=battle.spot(m.to)) for m in wave}
    chargers = [own[stand_id] for stand_id in action.stands]
    return melee_of(battle, chargers, view.enemy[action.target], own, view.enemy, view.works)


def defenders_of(battle: Battle, target: Stand, friends: Iterable[Stand]) -> list[Stand]:
    """Everyone inside a structure defends it. Outside, one squad may join a weaker target."""
    rules = battle.rules.close_combat
    if inside := target.spot.structure:
        return [stand for stand in friends if stand.spot.feature is inside]
    if not close_combat.calls_neighbour(rules, target.profile.kind):
        return [target]
    near = [
        stand
        for stand in friends
        if abs(stand.spot.z - target.spot.z) <= battle.group_reach
        and stand.profile is not target.profile
        and close_combat.fights_as_squad(rules, stand.profile.kind)
    ]
    pairs = ([target, stand] for stand in near)
    return max(pairs, key=lambda pair: _strength(battle, pair), default=[target])


def _with_best(
    battle: Battle,
    stands: list[Stand],
    commanders: Iterable[Stand],
    against_structure: bool = False,
) -> list[Stand]:
    """A side, with whichever commander would add most to it, if any would."""
    present = {stand.profile for stand in stands}
    sides = [stands, *([*stands, each] for each in commanders if each.profile not in present)]
    if len(sides) == 1:
        return stands
    return max(sides, key=lambda side: _strength(battle, side, against_structure))


def _strength(battle: Battle, stands: Sequence[Stand], against_structure: bool = False) -> int:
    rules, facts = battle.rules.close_combat, _facts(battle, stands)
    return total(close_combat.modifiers_of(rules, facts, against_structure))


def _facts(battle: Battle, stands: Sequence[Stand]) -> list[StandFacts]:
    """A commander has his rating if he fights himself, or commands someone who is there."""
    superiors = {superior for stand in stands for superior in stand.profile.superiors}

    def rating_of(stand: Stand) -> int | None:
        rated = stand.profile.kind.commands and (stand.profile.combatant or stand.id in superiors)
        return rating(battle, stand, "close_combat") if rated else None

    return [
        StandFacts(each.profile.kind, each.profile.entry.quality, each.status, rating_of(each))
        for each in stands
    ]


def fight(ruling: Ruling, stand_ids: Sequence[int], charged: int, surprise: int = 0) -> Initiative:
    forces, target = ruling.state.forces, ruling.stand(charged)
    chargers = [ruling.stand(stand_id) for stand_id in stand_ids]
    if not any(stand.profile.combatant for stand in chargers):
        return UNOPPOSED
    own, enemy = forces[ruling.state.phasing].stands, forces[target.seat].stands
    melee = melee_of(
        ruling.battle, chargers, target, own, enemy, forces[target.seat].works, surprise
    )
    ours, theirs = (
        tuple([ruling.reveal(stand).id for stand in side])
        for side in (melee.attackers, melee.defenders)
    )
    fought = melee.fight.roll(ruling.dice)
    told = (ours, theirs, melee.fight.lead, fought.success, ruling.rolls())
    ruling.events.append(Fought(*told, working=melee.fight.working))
    winners, losers = (ours, theirs) if fought.success else (theirs, ours)
    for loser in losers:
        ruling.kill(ruling.stand(loser), "close combat", winners)
    return fought.initiative


def fight_blunders(ruling: Ruling, march: March) -> Initiative:
    """A fight for each structure that movers have walked into. Losing any is a failure."""
    battle, state = ruling.battle, ruling.state
    entering: dict[Feature | None, list[int]] = {}
    for blunder in march.blunders:
        entering.setdefault(ruling.stand(blunder.target).spot.structure, []).append(blunder.stand)
    fired_from = {ruling.stand(stand_id).spot.structure for stand_id in march.shooters}
    hiders = OTHER[state.phasing]
    surprise = battle.rules.close_combat.surprise + battle.scenario.side(hiders).surprise
    outcome = UNOPPOSED
    for structure, movers in entering.items():
        # A commander of either side may have died already, helping at the next door.
        own, enemy = state.forces[state.phasing].stands, state.forces[hiders].stands
        stand_ids = [stand_id for stand_id in movers if stand_id in own]
        if inside := [stand.id for stand in enemy.values() if stand.spot.structure is structure]:
            result = fight(ruling, stand_ids, inside[0], 0 if structure in fired_from else surprise)
            outcome = result if outcome.kept else outcome
    return outcome
