"""The tutorial's lessons. Each comes up when the game calls for it, and goes once it is learnt."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Event, Unit, View, events, targets
from enfilade.game.rules import missions, moves
from enfilade.game.rules.sight import in_sight
from enfilade.inputs.words import number_of
from enfilade.scenario.model import Hold

TUTORIAL = "tutorial"


class Lesson(Struct, frozen=True):
    title: str
    text: str
    stand: int | None = None
    """One to point at."""


def lessons(view: View, log: Sequence[Event]) -> list[Lesson]:
    """Those that fit the moment, the most pressing first."""
    if view.battle.scenario.name != TUTORIAL:
        return []
    if view.ended:
        text = "Step through the replay to see how it went. Then try a game with hidden troops."
        return [Lesson("That is Crossfire", text)]
    if view.deciding != view.seat:
        return [] if view.phasing == view.seat or not view.initiative else [_LOSING_IT]
    if not view.initiative:
        return [_WELCOME]
    if view.reaction:
        return [_REACTING]
    done = {type(event) for event in log if _is_own(view, event)}
    return [*_basics(view, done), *_tactics(view, done)]


_WELCOME = Lesson(
    "Welcome",
    "These notes teach the game as you play it. Read your briefing, then press Start the game.",
)
_LOSING_IT = Lesson(
    "Now it is the enemy’s turn",
    "The enemy goes on until something fails, or he passes. Whenever the defender’s initiative "
    "ends, a die is rolled to see if the clock moves on.",
)
_REACTING = Lesson(
    "Fire as they move",
    "An enemy is moving in your sight. Suppress it and you seize the initiative. Miss, and the "
    "firer is marked NO FIRE and cannot react again until you have had the initiative.",
)


def _is_own(view: View, event: Event) -> bool:
    """Whether this side did it in its own initiative."""
    match event:
        case events.SmokeFired(screen):
            return screen.owner == view.seat
        case events.Shelled(target=target):
            return view.battle.pieces[target].seat != view.seat
        case events.Fired((stand, *_), reactive=False) | events.Charged((stand, *_)):
            return view.battle.pieces[stand].seat == view.seat
        case events.Moved(stand) | events.Rallied(stand):
            return view.battle.pieces[stand].seat == view.seat
    return False


def _first(units: Iterable[Unit]) -> int | None:
    return next((unit.piece.id for unit in units), None)


def _basics(view: View, done: set[type]) -> Iterator[Lesson]:
    own, fire = view.own.values(), view.battle.rules.fire
    if events.Moved not in done:
        yield Lesson(
            "Make a move",
            "Tap a stand, tap where it should go, and press Move. There is no ruler: a move is "
            "a straight line of any length, into the next piece of terrain. Red dots on the path "
            "show where an enemy can fire.",
            _first(u for u in own if u.piece.squad and not moves.why_cannot_set_off(view, u)),
        )
    shaken = _first(unit for unit in own if unit.status)
    if events.Rallied not in done and shaken is not None:
        yield Lesson(
            "Rally",
            "A pinned stand can fire but not move, and a suppressed one can do neither. Select "
            "it and press Rally. Failing loses the initiative, so have a commander close by.",
            shaken,
        )
    firer = _first(unit for unit in own if targets(view, unit))
    if events.Fired not in done and firer is not None:
        yield Lesson(
            "Open fire",
            f"Select this stand, then an enemy in a red ring. {number_of(fire.pin_hits, 'hit')} "
            f"pins, {fire.suppress_hits} suppress and {fire.kill_hits} kill. Only suppressing or "
            "killing keeps the initiative, so fire as a group when you can.",
            firer,
        )
    if events.Moved in done and events.Fired not in done and firer is None:
        yield Lesson(
            "Find the enemy",
            "Select a stand, and the ground that it cannot see goes dark. Stands see into and "
            "out of woods and fields, but not through them. Work forward, from cover to cover, "
            "until an enemy is in the light. Select an enemy to see what he sees.",
        )


def _tactics(view: View, done: set[type]) -> Iterator[Lesson]:
    own, foes = view.own.values(), view.enemy.values()
    beaten = _first(foe for foe in foes if foe.status is SUPPRESSED and foe.piece.fights)
    if events.Charged not in done and beaten is not None:
        yield Lesson(
            "Close in",
            "This enemy is suppressed, so it cannot fire as you charge and it fights badly. "
            "Select a squad that is one move away, tap the enemy, and choose Charge.",
            beaten,
        )
    caller = _first(
        unit
        for unit in own
        if not missions.why_no_mission(view, unit) and in_sight(view, unit.spot, foes)
    )
    if not done & {events.SmokeFired, events.Shelled} and caller is not None:
        yield Lesson(
            "Call the mortar",
            "Select your observer. Tap an enemy for a barrage, or press Smoke to blind one. "
            "Neither can lose you the initiative, so call fire before you gamble.",
            caller,
        )
    if events.Moved in done:
        yield Lesson(
            "Keep the initiative",
            "There are no turns: you go on, with any stand and as often as you like, until "
            "something fails. So make safe moves first. If you are stuck, press Hint. If you "
            "have nothing worth the risk, Pass.",
        )
    terms = view.battle.scenario.victory.terms
    if events.Fired in done and any(isinstance(term, Hold) for term in terms):
        yield Lesson(
            "Mind the objective",
            "The feature with the gold edge is what you are fighting for, and the clock is "
            "running. The Victory tab shows how near each side is.",
        )
