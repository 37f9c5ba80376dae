import statistics
from collections import Counter
from math import comb

import pytest

from enfilade.chance import intervals


def binomial(count, trials, chance):
    return comb(trials, count) * chance**count * (1 - chance) ** (trials - count)


@pytest.mark.parametrize(("count", "games"), [(1, 10), (81, 263), (500, 1000), (999, 1000)])
def test_each_end_of_a_share_is_1_96_of_its_own_standard_errors_away(count, games):
    share = intervals.share(count, games)
    for end in (share.low, share.high):
        error = (end * (1 - end) / games) ** 0.5
        assert abs(share.value - end) / error == pytest.approx(1.96, abs=1e-3)


def test_a_clean_sweep_is_not_certainty():
    assert intervals.share(0, 20) == intervals.Estimate(0, 0, pytest.approx(0.1611, abs=1e-4))
    assert intervals.share(20, 20) == intervals.Estimate(1, pytest.approx(0.8389, abs=1e-4), 1)


@pytest.mark.parametrize(("up", "down"), [(0.25, 0.25), (0.3, 0.1), (0.05, 0.02), (0.02, 0.15)])
def test_a_paired_interval_holds_the_true_difference_95_times_in_100(up, down):
    pairs = 100
    covered = sum(
        binomial(gained, pairs, up) * binomial(lost, pairs - gained, down / (1 - up))
        for gained in range(pairs + 1)
        for lost in range(pairs - gained + 1)
        if not intervals.paired_difference(gained, lost, pairs).excludes(up - down)
    )
    assert 0.94 < covered < 0.98


def test_a_mean_and_its_quantiles_come_from_counts():
    values = [3, 3, 4, 9, 12, 12, 12, 20, 41] * 5
    mean = intervals.mean(Counter(values))
    assert mean.value == pytest.approx(statistics.mean(values))
    assert mean.margin == pytest.approx(1.96 * statistics.stdev(values) / 45**0.5, rel=1e-4)
    assert [intervals.quantile(Counter(values), each) for each in (0, 0.5, 1)] == [3, 12, 41]
