"""What both bots share, checked against the referee or against another way of finding it."""

import random
from itertools import product
from math import inf

import numpy as np
import pytest
from game import drawn
from game.drawn import Situation, at

from enfilade.bots import make_bot
from enfilade.bots.tactics.dijkstra import costs_from, extend_paths
from enfilade.bots.tactics.exposure import IN_THE_OPEN, free_to_react
from enfilade.bots.tactics.overwatch import Overwatch, silenced_in
from enfilade.bots.tactics.risks import chance_of_stop
from enfilade.bots.tactics.volleys import volley_key
from enfilade.chance import RandomDice
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game import Game, outlook, threats, why_not
from enfilade.game import actions as do
from enfilade.scenario import SHIPPED, load_scenario


def graph_of(costs, places):
    """`costs` is by the start and end of each move."""
    moves = sorted(costs)
    first = np.searchsorted([start for start, _ in moves], range(places + 1))
    return first, np.array([end for _, end in moves], np.intp), np.array([*map(costs.get, moves)])


@pytest.mark.parametrize("seed", range(5))
def test_the_cheapest_paths_are_those_that_trying_every_halt_finds(seed):
    draw, places = random.Random(seed), range(12)
    moves = draw.sample([(a, b) for a, b in product(places, repeat=2) if a != b], 22)
    costs = {move: float(draw.randint(1, 9)) for move in moves}
    best = {(a, b): 0 if a == b else costs.get((a, b), inf) for a, b in product(places, repeat=2)}
    for halt, a, b in product(places, repeat=3):
        best[a, b] = min(best[a, b], best[a, halt] + best[halt, b])
    found = costs_from(graph_of(costs, len(places)), [0, 1])
    assert found.tolist() == [min(best[0, place], best[1, place]) for place in places]


def test_a_path_goes_round_a_closed_place():
    graph = graph_of({(0, 1): 1.0, (1, 3): 1.0, (0, 2): 2.0, (2, 3): 2.0}, 4)
    costs = np.array([0, inf, inf, inf])
    before = extend_paths(graph, costs, np.array([False, True, False, False]))
    assert costs.tolist() == [0, inf, 2, 4]
    assert before.tolist() == [-1, -1, 0, 2]


def test_those_free_to_react_are_the_ones_to_whom_the_referee_offers_a_shot():
    s = Situation(".. .. .. .. .a\n.A .. .. .. .b\n.. .. .. .. .c\n.. .. .. .. .p", p="PC")
    s.put(s.b, status=SUPPRESSED)
    s.game.state.no_fire = (s.c,)
    s.game = s.game.copy()
    free = [stand.id for stand in free_to_react(s.view(), at_vehicle=False)]
    assert not free_to_react(s.view(), at_vehicle=True)
    s.do(do.Move(s.A, at(1, 1)))
    assert free == list(s.view().reaction.watchers) == [s.a]


def test_a_gun_that_has_broken_down_cannot_react():
    s = Situation(".T .. .. .. .. .a", T="loose Sherman", a="loose Pak 40")
    end = s.game.battle.spot(at(1, 0))
    assert Overwatch(s.view()).of(s.stand(s.T), end).safety(0) < 1
    s.put(s.a, broken=True)
    assert not free_to_react(s.view(), at_vehicle=True)
    assert Overwatch(s.view()).of(s.stand(s.T), end).safety(0) == 1


@pytest.mark.parametrize("enemy", ["Rifle", "HMG"])
def test_a_move_is_safe_where_the_referee_finds_no_threat(enemy):
    s = Situation(
        """
        .. .. .. .. .. .. .. .. ..
        .. w. w. .. b. .. .. .. ..
        .. wA w. .. b. .. .. ka ..
        .. .. .. .. .. .. .. .. ..
        .. .. .. .. .. |. .. .. .b
        """,
        a=enemy,
        b=enemy,
    )
    view, stand = s.view(), s.stand(s.A)
    overwatch, found = Overwatch(view), []
    for spot in view.battle.places.spots:
        if not why_not(view, move := do.Move(s.A, spot.point)):
            safe = overwatch.of(stand, spot).safety(silenced_in(view)) == 1
            found.append((safe, not threats(view, move)))
    assert {*found} == {(True, True), (False, False)}


def test_the_chance_of_being_stopped_is_the_referees():
    s = Situation(".A .. .. .. .. .a")
    view = s.view()
    chance = chance_of_stop(view.battle, s.stand(s.a).profile, None, IN_THE_OPEN, 0)
    assert chance == pytest.approx(1 - outlook(view, do.Move(s.A, at(1, 0))).keeps_initiative)
    assert chance > 0


@pytest.mark.parametrize("name", SHIPPED)
def test_only_the_squads_and_weapons_of_one_platoon_share_a_volley(name):
    """A platoon's own halftrack fires alone."""
    armed = [each for each in Game.start(load_scenario(name)).battle.profiles if each.shoots]
    for one, other in product(armed, repeat=2):
        may_combine = one.combines and other.combines and one is not other
        may_combine = may_combine and one.attached and other.platoon is one.platoon
        assert (volley_key(one) == volley_key(other)) == (one is other or may_combine)


@pytest.mark.parametrize("name", ["scripted", "search"])
def test_a_bot_gives_up_a_shot_that_keeps_the_initiative_and_hardly_ever_tells(name):
    rule = {"procedure": "fire", "initiative": "kept", "need": 6, "reroll": "successes"}
    changes = {f"situational.feeble.{key}": value for key, value in rule.items()}
    s = drawn.Situation("wA ~. wa", changes=changes)
    bot, dice = make_bot(name, 1), RandomDice(1)
    for _ in range(100):
        if s.game.state.initiative == 1:
            s.game.apply(bot.choose(s.view()), dice)
    assert s.game.state.initiative > 1
