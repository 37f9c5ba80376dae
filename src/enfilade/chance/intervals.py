"""95% confidence intervals for shares, for differences between paired shares, and for means."""

from collections.abc import Mapping
from math import sqrt
from statistics import NormalDist

from msgspec import Struct

FEWEST_FOR_MEANS = 30
"""The interval of a mean is too narrow with fewer games than this."""
_Z = NormalDist().inv_cdf(0.975)


class Estimate(Struct, frozen=True):
    """What was measured, and its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """Half the width of the interval."""
        return (self.high - self.low) / 2

    def excludes(self, value: float) -> bool:
        return not self.low <= value <= self.high


def share(count: int, games: int) -> Estimate:
    """Wilson's score interval, which holds up near 0% and 100%."""
    if not games:
        return Estimate(0.0, 0.0, 1.0)
    centre = (count + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(count * (games - count) / games + _Z**2 / 4) / (games + _Z**2)
    low = centre - reach if count else 0.0
    return Estimate(count / games, low, centre + reach if count < games else 1.0)


def paired_difference(gained: int, lost: int, pairs: int) -> Estimate:
    """Bonett and Price's interval. Only the pairs that ended differently widen it."""
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    reach = _Z * sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    value = (gained - lost) / pairs if pairs else 0.0
    return Estimate(value, max(-1.0, up - down - reach), min(1.0, up - down + reach))


def mean(counts: Mapping[int, int]) -> Estimate:
    """The mean of values that came up so many times each."""
    games = sum(counts.values())
    total = sum(value * count for value, count in counts.items())
    squares = sum(value**2 * count for value, count in counts.items())
    centre = total / games if games else 0.0
    reach = _Z * sqrt((games * squares - total**2) / (games - 1)) / games if games > 1 else 0.0
    return Estimate(centre, centre - reach, centre + reach)


def quantile(counts: Mapping[int, int], fraction: float) -> int:
    """The least value that this fraction of the games did not exceed."""
    to_go = fraction * sum(counts.values())
    for value in sorted(counts):
        to_go -= counts[value]
        if to_go <= 0:
            return value
    return 0
