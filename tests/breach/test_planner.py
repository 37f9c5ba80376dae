import random
from fractions import Fraction
from math import comb, sqrt
from statistics import fmean, stdev

import pytest
from breach.belts import (
    DITCH,
    FORT,
    RULES,
    STRICT,
    ground,
    mines,
    model_of,
    plan_of,
    random_plan,
    rules_with,
)

from enfilade.breach import actions
from enfilade.breach.plan import SHIPPED, load_plan
from enfilade.breach.planner import methods
from enfilade.breach.planner.model import Model
from enfilade.breach.referee import Referee
from enfilade.breach.state import Status
from enfilade.chance import RandomDice
from enfilade.chance.budget import Budget, TooLargeError

SURVIVES = Fraction(7, 8)  # A flail clears an inch 7 times for each time that it is lost.


def forecast(*plan, **more):
    return methods.forecast(model_of(*plan, **more))


@pytest.mark.parametrize(("unit", "tenths"), [("engineers", 6), ("veterans", 4), ("troops", 3)])
def test_clearing_by_hand_follows_the_negative_binomial(unit, tenths):
    found, p = forecast([mines(3)], unit), Fraction(tenths, 10)
    assert (found.opens, found.mean_turns, found.losses) == (1, 3 / p, {})
    for turn in range(12):
        enough = sum(comb(turn, n) * p**n * (1 - p) ** (turn - n) for n in range(3, turn + 1))
        assert found.open_by(turn) == pytest.approx(float(enough))


def test_the_median_and_ninetieth_centile_are_the_first_turns_that_reach_them():
    found = forecast([mines(1)], "engineers", rules=rules_with(hand_clearing={"engineers": 2}))
    assert (found.turns_for(0.5), found.turns_for(0.9)) == (1, 4)


def test_one_flail_must_survive_every_inch():
    found = forecast([mines(4)], "flail")
    assert (found.opens, found.losses) == (SURVIVES**4, {"Flail": 1 - SURVIVES**4})
    assert found.open_by(1) == pytest.approx(0.7**4)
    assert found.opens + found.fails == 1


@pytest.mark.parametrize("flails", [2, 3])
def test_flails_in_relay_fail_only_when_all_are_lost(flails):
    each = [comb(5 + lost, lost) * SURVIVES**6 * (1 - SURVIVES) ** lost for lost in range(flails)]
    assert forecast([mines(6)], {"kind": "flail", "count": flails}).opens == sum(each)


def test_troops_take_over_from_the_last_flail():
    assert forecast([mines(6)], "troops", "flail").opens == 1


def test_lanes_side_by_side_race_each_other():
    found = forecast([mines(1)], "engineers", {"kind": "engineers", "lane": 2}, lanes=2)
    assert found.mean_turns == 1 / (1 - Fraction(4, 10) ** 2)


def test_without_swinging_round_a_second_flail_needs_a_dozer_or_a_spare_lane():
    two, alone = {"kind": "flail", "count": 2}, SURVIVES**4
    assert forecast([mines(4)], two, rules=STRICT).opens == alone
    assert forecast([mines(4)], two, rules=STRICT, lanes=2).opens == 1 - (1 - alone) ** 2
    assert forecast([mines(4)], two, "dozer", rules=STRICT).opens == forecast([mines(4)], two).opens


@pytest.mark.parametrize(
    ("team", "turns"),
    [
        (["fascine"], 1),
        (["dozer"], Fraction(10, 3)),
        (["engineers"], 10),
        # The slowest of three diggers, by inclusion and exclusion.
        (
            ["engineers"] * 4,
            sum(n / (1 - Fraction(7, 10) ** k) for k, n in ((1, 3), (2, -3), (3, 1))),
        ),
    ],
)
def test_the_turns_to_open_a_ditch(team, turns):
    assert forecast([DITCH], *team).mean_turns == turns


def test_moving_up_takes_time():
    assert forecast([ground(16), DITCH], "fascine").mean_turns == 2
    assert forecast([ground(16), DITCH], "sbg").mean_turns == 3


def test_a_bridge_is_kept_for_the_ditch_that_needs_it():
    assert forecast([DITCH, ground(1), FORT], "sbg", "dozer").opens == 1


@pytest.mark.parametrize(
    ("belt", "team", "reason"),
    [
        ([mines(3)], ["dozer"], "takes a flail or troops"),
        ([DITCH], ["flail", "troops"], "only a fascine, an SBG, an ARK, a dozer or engineers"),
        ([mines(3), FORT], ["flail", "dozer", "fascine"], "only an SBG or an ARK"),
        ([ground(1, terrain="woods"), DITCH], ["sbg"], "cannot be carried through woods"),
        ([DITCH, DITCH], ["ark"], "need 2 fascines or bridges"),
        ([{**DITCH, "breach": "sbg", "wrecks": [1]}], ["ark"], "no dozer and no other lane"),
    ],
)
def test_a_belt_that_the_team_cannot_breach_gets_a_reason(belt, team, reason):
    found = forecast(belt, *team)
    assert (found.opens, found.fails, found.mean_turns, found.losses) == (0, 1, None, {})
    assert reason in found.reason


def test_tables_on_which_nothing_succeeds_do_not_hang():
    hopeless = rules_with(improve_position={"succeeds_on": 11}, bog_down={"passes_on": 11})
    assert "No roll" in forecast([mines(1)], "troops", rules=hopeless).reason
    assert "never" in forecast([mines(1, boggy=True)], "flail", rules=hopeless).reason


def test_a_belt_that_is_open_already_takes_no_turns():
    assert forecast([mines(2, cleared=2)], "tank").mean_turns == 0


def test_the_planner_agrees_with_refereed_play_by_an_umpire_of_its_own():
    """The umpire picks from the legal orders, and shares no code with the order of work."""
    plan = plan_of([DITCH, mines(3), mines(2, boggy=True)], "dozer", {"kind": "flail", "count": 2})
    referee, dice = Referee(plan, RULES.settings.battlefront), RandomDice(1)

    def order_for(state):
        alive = [n for n in (1, 2) if state.units[n].status is not Status.OUT]
        lead = referee.site.names[alive[0]]
        for order in referee.legal(state):
            if type(order) in (actions.Dig, actions.Unbog):
                return order
            if type(order) is actions.Flail and order.unit == lead:
                return order
            if type(order) is actions.Move and order.unit != "Dozer":
                at = state.units[referee.site.id_of(order.unit)].at
                if order.to > at and (order.unit == lead or at == 0):
                    return order
        return actions.EndTurn()

    turns, losses = [], []
    for _ in range(600):
        state, turn, lost = referee.start, 1, 0
        while lost < 2 and not referee.site.is_open(state):
            order = order_for(state)
            state, turn = (
                referee.apply(dice, state, order).state,
                turn + (order == actions.EndTurn()),
            )
            lost = sum(unit.status is Status.OUT for unit in state.units)
        losses.append(lost)
        turns += [turn] * (lost < 2)

    found = methods.forecast(Model(plan, RULES.settings.battlefront))
    for sample, expected in (
        ([lost < 2 for lost in losses], found.opens),
        (losses, found.losses["Flail"]),
        (turns, found.mean_turns),
        ([turn <= 6 for turn in turns], found.open_by(6) / found.opens),
    ):
        assert abs(fmean(sample) - expected) < 3 * stdev(sample) / sqrt(len(sample))


@pytest.mark.parametrize("name", SHIPPED)
def test_simulation_brackets_the_exact_answer(name):
    shipped = Model(load_plan(name), RULES.settings.battlefront)
    exact, simulated = methods.forecast(shipped), methods.simulated(shipped, 300, seed=3)
    assert exact.sample is None
    assert simulated.sample.opens[0] <= exact.opens <= simulated.sample.opens[1]
    assert simulated.sample.mean_turns[0] < exact.mean_turns < simulated.sample.mean_turns[1]


def test_the_longest_simulations_stop_short_and_show_how_few_trials_they_had(monkeypatch):
    monkeypatch.setattr(methods, "MOST_STEPS_FOR_FEWEST", 20)
    sample = methods.simulated(model_of([mines(4)], "flail")).sample
    assert 1 < sample.trials <= 20
    assert sample.opens[1] - sample.opens[0] > 0.3


def test_a_plan_too_large_is_simulated_unless_fractions_are_demanded(monkeypatch):
    monkeypatch.setattr(methods, "MOST_GRAPH_STEPS", 5)
    large = model_of([mines(4)], "flail")
    low, high = methods.forecast(large).sample.opens
    assert low < SURVIVES**4 < high < low + 0.05
    assert methods.forecast(large, exact=True).opens == SURVIVES**4


def test_one_turn_of_many_lanes_counts_towards_the_limit(monkeypatch):
    monkeypatch.setattr(methods, "MOST_EXACT_STEPS", 500)
    wide = plan_of([mines(9)], *({"kind": "flail", "lane": n} for n in range(1, 9)), lanes=8)
    with pytest.raises(TooLargeError):
        methods.forecast(Model(wide, RULES.settings.battlefront), exact=True)


@pytest.mark.parametrize("rules", [RULES, STRICT], ids=["usual", "strict"])
def test_the_order_of_work_is_always_legal_and_stops_only_when_done_or_beaten(rules):
    for seed in range(3_200, 3_700):
        team = Model(random_plan(random.Random(seed)), rules.settings.battlefront)
        dice, state = RandomDice(seed), team.referee.start
        for _ in range(500):
            if team.over(state):
                break
            state = team.turn(dice, state, Budget())
        assert team.orders.duties(state) is None, seed
