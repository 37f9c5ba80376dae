"""Winning the firefight: where a platoon should stand, to bring most guns on one target."""

from collections.abc import Iterator, Mapping, Sequence

from enfilade.bots.search.approaches import Going
from enfilade.bots.search.guesses import Belief
from enfilade.bots.tactics import aims, chances
from enfilade.bots.tactics.advance import Advance, Team
from enfilade.bots.tactics.posts import Posts, firing_line
from enfilade.bots.tactics.trek import Heading
from enfilade.game import Unit, View
from enfilade.game.rules.aiming import why_no_shot

_UNTIL = 0.75
"""The urgency at which every platoon makes for the goal."""
_SETTLED = 3
"""Initiatives."""
# A post is worth the suppressions that a platoon there can expect in an initiative.
_RETURN_FIRE = 0.4
_IN_THE_WAY = 1.3
_A_STEP = 0.02
_STAYING = 0.15
_LEAST = 0.2
_GOAL = 0.3
_GOAL_IN_HASTE = 0.5


def assign(
    view: View, advance: Advance, going: Going, enemies: Sequence[Belief]
) -> dict[Team, Heading]:
    """A post for each platoon that would do more good by shooting than by pressing on."""
    if not 0 < (urgency := aims.urgency(view)) < _UNTIL:
        return {}
    of, offers = view.battle.once(Posts).of, []
    for team in advance.teams:
        units = [view.own[stand] for stand in team if stand in view.own]
        guns = [u for u in units if u.piece.shoots and u.piece.id not in advance.garrisons]
        if len(guns) < 2:
            continue
        held = [of[unit.spot.near] for unit in guns]
        base, before = max(held, key=held.count), advance.headings.get(team)
        costs, far = going.costs_from(base), advance.field(guns[0].piece).far[base]
        pressing_on = _GOAL + _GOAL_IN_HASTE * urgency - _A_STEP * far
        for worth, post, target in _posts(view, advance, guns, enemies):
            staying = _STAYING if before and not before.field.far[post] else 0
            if (
                worth > _LEAST
                and (gain := worth - _A_STEP * costs[post] + staying - pressing_on) > 0
            ):
                offers.append((-round(gain, 4), team, post, target))
    chosen: dict[Team, tuple[int, int]] = {}
    for _, team, post, target in sorted(offers):
        if team not in chosen and all(post != taken for taken, _ in chosen.values()):
            chosen[team] = post, target
    return {
        team: Heading(going.towards((post,)), target, engaging=True)
        for team, (post, target) in chosen.items()
    }


def _posts(
    view: View, advance: Advance, guns: list[Unit], enemies: Sequence[Belief]
) -> Iterator[tuple[float, int, int]]:
    """Each post that has a target: its worth to these guns, the post and the target's place."""
    battle, foes, posts = view.battle, advance.foes, view.battle.once(Posts)
    settled = advance.waited(guns[0]) >= _SETTLED
    guns = sorted(guns, key=lambda unit: unit.piece.squad)
    for post in sorted(posts.roomy):
        if posts.own[post] & foes.holding or not (target := foes.nearest(post, foes.infantry)):
            continue
        there, missing = target.spot.near, 1.0
        line = list(zip(guns, battle.once(firing_line, post, there), strict=False))
        if settled and any(posts.of[gun.spot.near] == post for gun in guns):
            # It has had time to dress its line here, so only the guns that have a shot count.
            line = [(gun, gun.spot.near) for gun in guns if not why_no_shot(view, gun, target)]
        for gun, place in line:
            cover = battle.places.cover[place][there]
            missing *= 1 - battle.once(chances.of_small_arms, gun.piece, cover)
        theirs: dict[int, float] = {}
        for unit, belief in enemies:
            if unit.piece.shoots and battle.places.sight[unit.spot.near] & posts.own[post]:
                chance = belief * battle.once(chances.of_small_arms, unit.piece, 1)
                theirs[unit.piece.team] = theirs.get(unit.piece.team, 1) * (1 - chance)
        worth = _run(missing) * (_IN_THE_WAY if advance.is_in_the_way(target) else 1)
        yield worth - _RETURN_FIRE * _answer(theirs), post, there


def _run(missing: float) -> float:
    """The shots that tell before one fails."""
    return (1 - missing) / (0.02 + missing)


def _answer(missing: Mapping[int, float]) -> float:
    """The enemy fires his best volley until it fails, so his others count for less."""
    best, *others = sorted(map(_run, missing.values()), reverse=True) or [0.0]
    return best + 0.4 * sum(others)
