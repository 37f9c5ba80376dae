"""The tutorial's lessons. The page shows each in turn, and any before the action that needs it."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Stand, View, targets
from enfilade.game.rules import missions, moves
from enfilade.game.rules.promotion import vacancies
from enfilade.game.rules.sight import in_sight
from enfilade.web.games.showing.explanations import hits_needed

TUTORIAL = "tutorial"


class Lesson(Struct, frozen=True):
    """Its text must fit four lines on a phone."""

    title: str
    text: str
    actions: tuple[str, ...] = ()
    """The kinds of action that it must come before."""
    pressing: bool = False
    """The game calls for it now."""
    stand: int | None = None
    """One to point at."""


def lessons(view: View) -> list[Lesson]:
    """The whole course, in the order in which it is taught unless something is pressing."""
    if view.battle.scenario.name != TUTORIAL:
        return []
    course = [*_start(view), *_manoeuvre(view), *_attack(view), *_defence(view)]
    if view.ended:
        text = "Step through the replay to see how it went. Then try a game with hidden troops."
        course.insert(0, Lesson("That is Crossfire", text, pressing=True))
    return course


def _acting(view: View) -> bool:
    return view.initiative > 0 and view.deciding == view.seat == view.phasing


def _calling(view: View, stands: Iterable[Stand]) -> tuple[bool, int | None]:
    """A lesson is pressing if, in this side's initiative, there is a stand to try it on."""
    stand_id = next((stand.id for stand in stands), None) if _acting(view) else None
    return stand_id is not None, stand_id


def _start(view: View) -> Iterator[Lesson]:
    yield Lesson(
        "Welcome",
        "These notes teach the game as you play it, and the Game tab keeps them all. Read your "
        "briefing, then press Start the game.",
        ("SetUp",),
        not view.initiative,
    )
    yield Lesson(
        "Mind the objective",
        "You are fighting for the building with the gold edge. To hold it, have an unsuppressed "
        "squad inside and no enemy. The Victory tab has the terms and the time.",
    )


def _manoeuvre(view: View) -> Iterator[Lesson]:
    movers = (each for each in view.own.values() if not moves.why_cannot_set_off(view, each))
    yield Lesson(
        "Make a move",
        "Tap a stand, tap where it should go, and press Move. A move is a straight line of any "
        "length, into the next piece of terrain. Red dots show where an enemy can fire on it.",
        ("Move",),
        *_calling(view, (stand for stand in movers if stand.profile.squad)),
    )
    yield Lesson(
        "Keep the initiative",
        "There are no turns. You go on, with any stand, as often as you like, until something "
        "fails. So make safe moves first. If stuck, press Hint. If nothing is worth a risk, Pass.",
        ("Pass",),
    )
    yield Lesson(
        "Find the enemy",
        "Select a stand, and the ground that it cannot see goes dark. Stands see into and out of "
        "woods and fields, but not through them. Select an enemy first to see what he sees.",
    )
    yield Lesson(
        "Move together",
        "Stands of a platoon can move as a group if they start and end close together. All get "
        "their move, but if any is suppressed or killed, the initiative passes after the last.",
        ("GroupMove",),
    )
    yield Lesson(
        "Hug the ground",
        "A squad in the open can lie flat, at no risk. That is cover, but not from a barrage. It "
        "must get up before it moves, and getting up can draw fire.",
        ("Hug", "Rise"),
    )


def _attack(view: View) -> Iterator[Lesson]:
    own, foes = view.own.values(), view.enemy.values()
    yield Lesson(
        "Open fire",
        f"Each squad’s hits count apart: {hits_needed(view.battle.rules.fire)}. A miss or a mere "
        "pin loses you the initiative, so fire as a group. Tap a stand, then a ringed enemy.",
        ("Fire",),
        *_calling(view, (stand for stand in own if targets(view, stand))),
    )
    yield Lesson(
        "Face the enemy",
        "A counter’s point is its facing. An HMG fires only to its front, and so does a squad in "
        "a group. To pivot is a move, and can draw fire. You must shoot at the nearest enemy.",
        ("Pivot",),
    )
    yield Lesson(
        "Recon by fire",
        "In other games, troops may hide in cover. Firing at a feature can reveal them, but if it "
        "fails you lose the initiative. Nobody hides at this farm, so do not risk it.",
        ("Recon",),
    )
    if any(profile.artillery for profile in view.battle.roster[view.seat]):
        callers = (stand for stand in own if not missions.why_no_mission(view, stand))
        yield Lesson(
            "Call the mortar",
            "Once an initiative, before he moves, your observer (FO) can call a barrage on an "
            "enemy that he sees, or smoke to blind one. Neither can lose you the initiative.",
            ("Barrage", "Smoke"),
            *_calling(view, (stand for stand in callers if in_sight(view, stand.spot, foes))),
        )
    yield Lesson(
        "Close in",
        "Select a squad one move from an enemy, tap him, and choose Charge. Each side throws a "
        "die, and the losers are killed. Suppress him first, so that he cannot fire.",
        ("Assault",),
        *_calling(
            view, (foe for foe in foes if foe.status is SUPPRESSED and foe.profile.takes_room)
        ),
    )
    yield Lesson(
        "Rally",
        "A pinned stand can fire but not move. A suppressed one can do neither. Select it and "
        "press Rally. Failing loses the initiative, so have a commander close by.",
        ("Rally",),
        *_calling(view, (stand for stand in own if stand.status)),
    )
    yield Lesson(
        "Lose a commander",
        "A platoon commander (PC) helps rallies and directs crossfire. If he is lost, select a "
        "squad of his and press Replace. That squad is given up, and counts as lost.",
        ("Promote",),
        bool(_acting(view) and vacancies(view)),
    )


def _defence(view: View) -> Iterator[Lesson]:
    yield Lesson(
        "Fire as they move",
        "You may fire on an enemy who moves in your sight. Suppress him and you seize the "
        "initiative. A firer that misses is NO FIRE: it cannot react again until your initiative.",
        ("React", "HoldFire"),
        view.reaction is not None,
    )
    yield Lesson(
        "The enemy’s initiative",
        "The enemy goes on until something fails, or he passes. Whenever the defender’s "
        "initiative ends, a die is thrown to see if the clock moves on.",
        pressing=view.initiative > 0 and view.phasing != view.seat and not view.ended,
    )
