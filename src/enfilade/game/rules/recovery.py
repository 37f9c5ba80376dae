"""What a stand does on the spot and unopposed: rally, unbog, hug the ground, clear obstacles."""

from msgspec.structs import replace

from enfilade.crossfire import bogging, movement, obstacles, rally
from enfilade.crossfire.bogging import Footing
from enfilade.crossfire.initiative import UNOPPOSED, Initiative
from enfilade.crossfire.one_die import OneDie
from enfilade.crossfire.situational.changes import Changes
from enfilade.crossfire.terms import Status
from enfilade.game.actions import Clear, Hug, Rally
from enfilade.game.events import Cleared, Hugged, Rallied, Section, TriedGoing
from enfilade.game.position.battle import Battle
from enfilade.game.position.profiles import Profile
from enfilade.game.position.ruling import Ruling
from enfilade.game.position.state import Stand, View
from enfilade.game.rules import circumstances
from enfilade.game.rules.command import call_helper, helper, rating, why_not_own
from enfilade.game.rules.fitness import why_spent, why_suppressed
from enfilade.game.rules.hazards import find, remove_section
from enfilade.game.rules.sight import in_sight
from enfilade.table.geometry import Point


def why_not_rally(view: View, action: Rally) -> str | None:
    if refusal := why_not_own(view, [action.stand]):
        return refusal
    stand = view.own[action.stand]
    if stand.status:
        forbidding = "rally" in view.battle.rules.index.forbidding
        return attempt(view, stand).changes.refusal if forbidding else None
    if stand.stuck is Footing.BOGGED:
        return why_spent(view, stand, "move") or unbogging(view, stand).refusal
    if stand.stuck:
        return f"{stand.name} is mired for good."
    return f"{stand.name} is not pinned, suppressed or bogged, so it has no need to rally."


def attempt(view: View, stand: Stand) -> rally.RallyAttempt:
    """A pinned or suppressed stand's throw. Only revealed enemies count as seeing it."""
    rules, seeing = view.battle.rules.rally, in_sight(view, stand.spot, view.enemy.values())
    unseen = not any(rally.is_watched_by(rules, each.profile.kind) for each in seeing)
    return attempt_if(view, stand, unseen)


def attempt_if(view: View, stand: Stand, unseen: bool) -> rally.RallyAttempt:
    """The same, once it is known whether the enemy sees it."""
    battle, rules = view.battle, view.battle.rules.rally
    leader, commander = helper(battle, view.own, stand)
    if stand.profile.kind.commands:
        used = rally.rating_used(rules, commander, rating(battle, stand, "rally"))
        leader, commander = leader if used == commander else stand, used
    commissar = leader is not None and leader.profile.kind.commissar
    changes = circumstances.of_action(battle, "rally", stand, unseen=unseen)
    return battle.cached(_attempt, stand.profile, stand.status, commander, changes, commissar)


def unbogging(view: View, stand: Stand) -> Changes:
    return circumstances.of_action(view.battle, "unbog", stand)


def _attempt(
    battle: Battle,
    profile: Profile,
    status: Status,
    commander: int,
    changes: Changes,
    commissar: bool,
) -> rally.RallyAttempt:
    return rally.attempt(
        battle.rules.rally, status, profile.entry.quality, commander, changes, commissar
    )


def recover(ruling: Ruling, view: View, action: Rally) -> Initiative:
    stand, stand_id = view.own[action.stand], action.stand
    if not stand.status:
        ruling.spend(stand, "move")
        facts = ruling.battle.rules.bogging, unbogging(view, stand)
        test, working = bogging.unbog(ruling.dice, *facts), bogging.unbog_working(*facts)
        ruling.put(replace(stand, stuck=None if test.footing is Footing.FREE else test.footing))
        ruling.events.append(TriedGoing(stand_id, test.footing, ruling.rolls(), working=working))
        return test.initiative
    # Only shelling shakes a hidden stand. Its throw may pass the initiative, so both must see it.
    stand = ruling.reveal(stand)
    call_helper(ruling, stand)
    rallying = attempt(view, stand)
    result = rallying.roll(ruling.dice)
    worsened = result.status if result.status > stand.status else None
    told = (stand_id, not result.status, ruling.rolls(), worsened)
    ruling.events.append(Rallied(*told, working=rallying.working))
    ruling.suffer(stand, result.status, "a commissar")
    return result.initiative


def why_not_hug(view: View, action: Hug) -> str | None:
    if refusal := why_not_own(view, [action.stand]):
        return refusal
    stand = view.own[action.stand]
    profile = stand.profile
    if stand.hugging:
        return f"{profile.name} is already hugging the ground."
    refusal = movement.why_never_hugs(view.battle.rules.movement, profile.kind, profile.name)
    return refusal or why_suppressed(stand)


def hug(ruling: Ruling, view: View, action: Hug) -> Initiative:
    stand = ruling.put(replace(view.own[action.stand], hugging=True))
    ruling.events.append(Hugged(action.stand, only=view.seat if stand.hidden else None))
    return UNOPPOSED


def touched(view: View, stand: Stand) -> list[Section]:
    """The known sections that a stand is in or against."""
    shape = view.battle.shape
    return [each for each in view.sections if shape(each.outline).touches(stand.spot.point)]


def _worked_on(view: View, stand: Stand, at: Point) -> Section | None:
    shape = view.battle.shape
    return next((each for each in touched(view, stand) if shape(each.outline).contains(at)), None)


def why_not_clear(view: View, action: Clear) -> str | None:
    if refusal := why_not_own(view, [action.stand]):
        return refusal
    stand = view.own[action.stand]
    if refusal := obstacles.why_no_clearing(stand.profile.kind, stand.name):
        return refusal
    if not _worked_on(view, stand, action.at):
        return f"{stand.name} must touch a known section of mines or wire to clear it."
    return why_suppressed(stand) or clearing_attempt(view, stand).changes.refusal


def clearing_attempt(view: View, stand: Stand) -> OneDie:
    changes = circumstances.of_action(view.battle, "clearing", stand)
    return obstacles.clearing(view.battle.rules.obstacles, changes)


def clear(ruling: Ruling, view: View, action: Clear) -> Initiative:
    stand = ruling.reveal(view.own[action.stand])
    section = _worked_on(view, stand, action.at)
    assert section
    find(ruling, section)  # Working on his own side's mines shows where they are.
    clearing = clearing_attempt(view, stand)
    tried = clearing.roll(ruling.dice)
    told = (action.stand, section, tried.success, ruling.rolls())
    ruling.events.append(Cleared(*told, working=clearing.working))
    if tried.success:
        remove_section(ruling, section)
    return tried.initiative
