from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from enfilade.chance import Faces, GivenDice, Hits, Total, odds

small = {"min_size": 0, "max_size": 4}
throws = st.one_of(
    st.builds(Total, st.integers(1, 3), st.sampled_from([6, 10])),
    st.builds(Hits, st.lists(st.integers(1, 7), **small).map(tuple), st.integers(0, 2)),
    st.builds(Faces, st.integers(1, 2)),
)


@given(throws)
def test_a_throws_ways_are_those_of_scoring_every_arrangement(throw):
    every = product(range(1, throw.sides + 1), repeat=throw.count)
    assert dict(throw.ways()) == Counter(map(throw.score, every))


def test_later_throws_may_depend_on_earlier_ones():
    def rule(dice):
        return dice.throw("second", Total(2), int) if dice.at_least("first", 6) else 0

    found = odds(rule)
    assert (found[0], found[7], sum(found.values())) == (Fraction(5, 6), Fraction(1, 36), 1)


def test_fold_runs_its_step_once_for_each_state_and_not_each_path():
    runs = []

    def step(dice, hits, _):
        runs.append(hits)
        return hits + dice.at_least("", 4)

    assert odds(lambda dice: dice.fold(step, 0, range(30)))[30] == Fraction(1, 2**30)
    assert len(runs) == 30 * 31


def test_until_solves_a_loop_and_simply_repeats_when_rolled():
    def first_six_or_one(dice):
        return dice.until(lambda dice, _: dice.throw("", Total(), int), 0, (1, 6).__contains__)

    assert odds(first_six_or_one) == {1: Fraction(1, 2), 6: Fraction(1, 2)}
    assert first_six_or_one(GivenDice([3, 4, 6])) == 6


def test_until_refuses_a_loop_that_may_never_end():
    with pytest.raises(ValueError, match="never be done"):
        odds(lambda dice: dice.until(lambda _, state: state, 0, bool))
