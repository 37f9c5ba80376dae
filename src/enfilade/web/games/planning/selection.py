"""What a player is shown on selecting stands: what they see, whom they may shoot, what else."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct

from enfilade.crossfire.working import pool_text
from enfilade.game import Action, Stand, View, why_not
from enfilade.game import actions as do
from enfilade.game.rules import aiming, missions, moves, promotion, recovery
from enfilade.game.rules.command import mates, rating, why_not_own
from enfilade.game.rules.fitness import left_of
from enfilade.game.rules.sight import meets, why_unseen
from enfilade.game.rules.victory import exits_of
from enfilade.game.rules.works import occupied_by
from enfilade.inputs.errors import forbid
from enfilade.inputs.words import number_of, sentence, signed
from enfilade.reports.maps.shadow import shadow
from enfilade.table.geometry import Point
from enfilade.web.games.planning.gestures import Tool
from enfilade.web.games.showing.counters import arc_of, markers
from enfilade.web.games.showing.journal import Journal


class Target(Struct, frozen=True):
    id: int
    name: str
    why_not: str | None


class Button(Struct, frozen=True):
    """A button: either a whole action, or a tool that wants a point of the table."""

    label: str
    why_not: str | None
    action: Action | None = None
    tool: Tool | None = None
    stand: int | None = None
    prompt: str = ""


class Selection(Struct, frozen=True, kw_only=True):
    name: str
    facts: list[str]
    shadow: str
    """The ground that it cannot see, as SVG path data."""
    arc: list[Point] = []
    stuck: str | None = None
    """Why it cannot move."""
    targets: list[Target] = []
    choices: list[Button] = []
    mates: list[int] = []
    """Stands that might act with it."""


def selection_of(view: View, stand_ids: Sequence[int]) -> Selection:
    """The first stand leads. A revealed enemy may be looked at too."""
    if len(stand_ids) == 1 and (foe := view.enemy.get(stand_ids[0])):
        return Selection(
            name=f"Enemy {foe.name}",
            facts=list(_facts(view, foe)),
            shadow=_shadow(view, foe),
            arc=arc_of(view, foe),
        )
    forbid(why_not_own(view, stand_ids))
    stand = view.own[stand_ids[0]]
    profile = stand.profile
    foes = sorted(view.enemy.values(), key=lambda foe: abs(foe.spot.z - stand.spot.z))
    shoots = profile.armed or profile.artillery
    return Selection(
        name=profile.name,
        facts=list(_facts(view, stand)),
        shadow=_shadow(view, stand),
        arc=arc_of(view, stand),
        stuck=_said(moves.why_cannot_set_off(view, stand)),
        targets=[
            Target(foe.id, foe.name, _said(_why_not_shoot(view, stand, foe)))
            for foe in (foes if shoots else ())
        ],
        choices=[] if why_not(view, do.Pass()) else _choices(view, stand),
        mates=[each.id for each in mates(view, stand)],
    )


def _said(refusal: str | None) -> str | None:
    return refusal and sentence(refusal)


def _facts(view: View, stand: Stand) -> Iterator[str]:
    profile, entry = stand.profile, stand.profile.entry
    yield f"{entry.quality.title()} {profile.kind.name}"
    if profile.shoots:
        yield pool_text(profile.kind.dice)
    if profile.weapon and profile.weapon.name != profile.kind.name:
        yield profile.weapon.name + " (broken)" * stand.broken
    if profile.kind.commands:
        rally, combat = (rating(view.battle, stand, task) for task in ("rally", "close_combat"))
        yield f"rally {signed(rally)}, close combat {signed(combat)}"
    if profile.artillery and profile.seat == view.seat:
        yield f"{profile.artillery.name}, {number_of(stand.missions, 'mission')} left"
        if stand.missions and stand.smoke_left is not None:
            yield f"{stand.smoke_left or 'none'} of them smoke"
    yield f"in {Journal(view.battle).place(stand.spot.point)}"
    if works := occupied_by(view.battle, view.works, stand):
        yield f"in a {works.kind}"
    yield from ["hidden"] * stand.hidden + markers(stand, view.no_fire)
    if profile.id in view.hurrying:
        yield "in mines, and counts as halted unless it goes on with the very next action"
    for allowance in view.battle.allowances(profile):
        left = max(left_of(view.spent, stand, allowance), 0)
        yield f"{left} of {number_of(allowance.most, allowance.deeds[0])} left"
    for rider in stand.passengers:
        yield f"{'towing' if rider.profile.gun else 'carrying'} {rider.name}"


def _why_not_shoot(view: View, stand: Stand, foe: Stand) -> str | None:
    if stand.profile.armed:
        return aiming.why_cannot_fire(view, stand) or aiming.why_not_target(view, stand, foe)
    unseen = why_unseen(view, stand, foe.spot, foe.name)
    return unseen or missions.why_not_barrage(view, do.Barrage(stand.id, foe.id))


def _choices(view: View, stand: Stand) -> list[Button]:
    """All that a stand of its kind might do but move and attack."""
    whole = [Button(name, _said(why_not(view, act)), act) for name, act in _actions(view, stand)]
    return [*whole, *_tools(view, stand)]


def _actions(view: View, stand: Stand) -> Iterator[tuple[str, Action]]:
    profile, stand_id = stand.profile, stand.id
    if stand.status or stand.stuck:
        yield "Rally" if stand.status else "Get free", do.Rally(stand_id)
    for section in recovery.touched(view, stand) if profile.kind.engineer else ():
        yield f"Clear the {section.kind}", do.Clear(stand_id, section.middle)
    if profile.infantry and not profile.kind.sniper:
        yield (
            ("Get up", do.Rise(stand_id)) if stand.hugging else ("Hug the ground", do.Hug(stand_id))
        )
    yield from _rides(view, stand)
    for commander in promotion.vacancies(view):
        if promotion.is_eligible(view, stand, commander):
            yield f"Replace {view.battle.profiles[commander].name}", do.Promote(stand_id, commander)
    if exits_of(view):
        yield "Leave the table", do.Leave(stand_id)


def _rides(view: View, stand: Stand) -> Iterator[tuple[str, Action]]:
    profile = stand.profile
    for other in view.own.values():
        if other.profile.tows and profile.gun:
            yield f"Hitch to {other.name}", do.Board(stand.id, other.id)
        elif other.profile.lifts and profile.infantry and not profile.kind.sniper:
            yield f"Board {other.name}", do.Board(stand.id, other.id)


def _tools(view: View, stand: Stand) -> Iterator[Button]:
    profile, stand_id = stand.profile, stand.id
    if profile.has_facing:
        refusal = _said(why_not(view, do.Pivot(stand_id, stand.facing + 90)))
        yield Button("Pivot", refusal, None, "pivot", stand_id, "Tap the way that it should face.")
    if profile.artillery and profile.artillery.smoke and profile.entry.smoke_missions != 0:
        refusal = _said(missions.why_no_mission(view, stand, smoke=True))
        yield Button("Smoke", refusal, None, "smoke", stand_id, "Tap ground that it can see.")
    if profile.shoots:
        refusal = _said(aiming.why_cannot_fire(view, stand))
        yield Button(
            "Recon by fire", refusal, None, "recon", stand_id, "Tap the feature to search."
        )
    for rider in (each.profile for each in stand.passengers):
        label = f"{'Unhitch' if rider.gun else 'Put down'} {rider.name}"
        yield Button(label, None, None, "dismount", rider.id, "Tap beside the vehicle.")


def _shadow(view: View, stand: Stand) -> str:
    screens = [partial(meets, screen, stand.spot.z) for screen in view.smoke]
    return shadow(view.battle.table, stand.spot.eye, screens)
