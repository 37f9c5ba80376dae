"""The planner's short cuts for large plans, held against whole turns and against refereed play."""

import random
from math import sqrt
from statistics import fmean, stdev

import pytest
from breach.belts import DITCH, RULES, STRICT, drill_of, ground, mines, random_plan, rules_with

from enfilade.breach import actions
from enfilade.breach.planner import methods, outlook
from enfilade.breach.planner.drill import Drill
from enfilade.breach.state import Status
from enfilade.chance import RandomDice, chain_of


def team(*lanes):
    """Such as team("flail flail", "troops"), for two lanes."""
    return [
        {"kind": kind, "lane": lane} for lane, crew in enumerate(lanes, 1) for kind in crew.split()
    ]


def assert_no_short_cut_shows(drill):
    """Gives the race, so that a test can tell whether there was one."""
    course, race = methods.listed(drill)
    quick, plain = methods.in_floats(drill, course, race), methods.in_fractions(drill)

    def figures(found):
        curve = {turn: found.open_by(turn) for turn in range(min(len(plain.by_turn), 30))}
        return {"opens": found.opens, "fails": found.fails, **curve, **found.losses}

    assert figures(quick) == pytest.approx(figures(plain), abs=1e-10)
    assert quick.mean_turns == pytest.approx(plain.mean_turns, abs=1e-9)
    assert (quick.fails == 0, quick.reason) == (plain.fails == 0, plain.reason)
    return race


@pytest.mark.parametrize(
    ("belt", "lanes"),
    [
        ([mines(3)], ("flail", "flail", "flail")),
        # A reserve can take over, and open the lane or be lost, in the turn that the first is lost.
        ([mines(2)], ("flail flail", "flail flail")),
        ([mines(2)], ("flail troops", "engineers")),
        ([ground(9), mines(1)], ("flail flail", "flail flail")),
        ([mines(2, boggy=True)], ("flail", "", "flail dozer")),
        ([DITCH, mines(2)], ("flail dozer", "engineers")),
        ([mines(2), ground(1), mines(2)], ("flail", "flail")),
        ([mines(3, cleared=1, wrecks=[1])], ("flail dozer", "flail")),
    ],
)
def test_lanes_worked_out_apart_agree_with_lanes_worked_out_together(belt, lanes):
    assert assert_no_short_cut_shows(drill_of(belt, *team(*lanes), lanes=len(lanes))).starts


@pytest.mark.parametrize(
    ("belt", "lanes", "rules"),
    [
        ([mines(2)], ("flail flail", "flail", ""), STRICT),
        ([mines(2), DITCH], ("flail fascine", "flail"), RULES),
        ([DITCH], ("dozer engineers engineers engineers engineers",), RULES),
        ([ground(1, boggy=True), DITCH], ("dozer engineers engineers",), RULES),
    ],
)
def test_units_that_get_in_each_others_way_are_worked_out_together(belt, lanes, rules):
    drill = drill_of(belt, *team(*lanes), lanes=len(lanes), rules=rules)
    assert not assert_no_short_cut_shows(drill).starts


@pytest.mark.parametrize("rules", [RULES, STRICT], ids=["usual", "strict"])
def test_short_cuts_change_nothing_on_random_plans(rules):
    for seed in range(40):
        plan = random_plan(random.Random(seed), deepest=2, most_strips=1, team=3)
        assert_no_short_cut_shows(Drill(plan, rules.settings.battlefront))


@pytest.mark.parametrize(
    ("belt", "lanes"),
    [
        ([mines(3), DITCH], ("flail", "engineers")),
        ([mines(3), DITCH], ("flail dozer", "flail")),
        ([mines(2), ground(1), mines(1)], ("flail", "flail")),
    ],
)
def test_what_is_dropped_between_turns_could_not_have_mattered(belt, lanes):
    drill = drill_of(belt, *team(*lanes), lanes=len(lanes))

    def turn(dice, state):
        for unit in drill.orders.sequence(state):
            while order := drill.orders.order(state, unit):
                state = drill.referee.apply(dice, state, order).state
        return drill.referee.apply(dice, state, actions.EndTurn()).state

    unmerged = chain_of(turn, drill.start, drill.over).solve(exact=True)
    found = methods.forecast(drill, exact=True)
    assert found.opens == unmerged.chance(drill.setup.is_open)
    assert found.mean_turns == unmerged.mean_steps(drill.setup.is_open)
    lost = unmerged.mean(lambda end: sum(each.status is Status.OUT for each in end.pieces))
    assert sum(found.losses.values()) == lost


def test_a_crew_that_is_stuck_for_ever_has_failed():
    rules = rules_with(bog_down={"passes_on": 11})
    drill = drill_of([mines(2, boggy=True)], *team("flail", "flail"), lanes=2, rules=rules)
    assert_no_short_cut_shows(drill)


def test_a_breach_too_slow_to_follow_to_its_end_is_simulated(monkeypatch):
    monkeypatch.setattr(outlook, "_MOST_TURNS", 3)
    drill = drill_of([mines(3)], *team(*["flail"] * 4), lanes=4)
    assert methods.forecast(drill).sample


def test_a_tiny_chance_of_failure_is_not_rounded_to_none():
    alone = 1 - (7 / 8) ** 2
    found = methods.forecast(drill_of([mines(2)], *team(*["flail"] * 8), lanes=8))
    assert found.fails == pytest.approx(alone**8, rel=1e-9)


@pytest.mark.parametrize(
    ("belt", "lanes"),
    [
        ([mines(6)], ("flail", "flail", "flail")),
        ([mines(12)], ("flail flail", "flail flail")),
        ([ground(6, boggy=True), DITCH, mines(8)], ("fascine flail flail dozer engineers",)),
    ],
)
def test_ordinary_plans_are_not_simulated(belt, lanes):
    assert methods.forecast(drill_of(belt, *team(*lanes), lanes=len(lanes))).sample is None


def test_a_race_agrees_with_refereed_play_by_an_umpire_of_its_own():
    drill = drill_of([mines(4), mines(2, boggy=True)], *team("flail", "flail", "flail"), lanes=3)
    referee, dice = drill.referee, RandomDice(5)

    def play():
        state, turn = referee.start, 1
        while any(piece.status is not Status.OUT for piece in state.pieces):
            for name in referee.setup.names * 2:
                for order in (actions.Unbog(name), actions.Flail(name)):
                    if not referee.refusal(state, order):
                        state = referee.apply(dice, state, order).state
                        break
                if referee.setup.is_open(state):
                    return turn
            state, turn = referee.apply(dice, state, actions.EndTurn()).state, turn + 1
        return None

    played, found = [play() for _ in range(800)], methods.forecast(drill)
    assert found.sample is None
    for sample, expected in (
        ([turn is not None for turn in played], found.opens),
        ([turn for turn in played if turn], found.mean_turns),
        ([bool(turn) and turn <= 3 for turn in played], found.open_by(3)),
    ):
        assert abs(fmean(sample) - expected) < 3 * stdev(sample) / sqrt(len(sample))
