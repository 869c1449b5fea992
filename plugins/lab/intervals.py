"""Estimates with 95% intervals. A game is the unit, and games with one seed are a pair."""

from collections.abc import Sequence
from math import fsum, inf, sqrt
from operator import sub
from statistics import NormalDist, fmean

from attrs import frozen

Z = NormalDist().inv_cdf(0.975)


@frozen
class Estimate:
    value: float
    low: float
    high: float

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0

    def within(self, least: float, most: float) -> "Estimate":
        return Estimate(self.value, max(self.low, least), min(self.high, most))


@frozen
class Sample:
    """One number from each game, in the order of their seeds, and the range that it can have."""

    values: Sequence[float]
    bounds: tuple[float, float] | None = (0, 1)

    def mean(self, z: float = Z) -> Estimate:
        """Wilson's interval on the range, or with no range Student's."""
        count, value = len(self.values), fmean(self.values)
        if self.bounds is None:
            spread = _student(count - 1) * sqrt(_squares(self.values) / (count - 1) / count)
            least = 0 if min(self.values) >= 0 else -inf
            return Estimate(value, value - spread, value + spread).within(least, inf)
        least, most = self.bounds
        # Nothing in the range varies more than a share does, so values in between err wide.
        variance, middle = max(0, (value - least) * (most - value)), (least + most) / 2
        centre = (count * value + z**2 * middle) / (count + z**2)
        spread = z * sqrt(count * variance + (z * (most - middle)) ** 2) / (count + z**2)
        return Estimate(value, centre - spread, centre + spread).within(least, most)

    def change_from(self, other: "Sample", z: float = Z) -> Estimate:
        """The mean of the differences, seed by seed, over the seeds that both have.

        Two made-up pairs, one each way, keep the interval honest when few real ones differ. For
        shares this is Bonett and Price's interval.
        """
        differences = list(map(sub, self.values, other.values))
        count = len(differences)
        if self.bounds and other.bounds:
            least, most = self.bounds[0] - other.bounds[1], self.bounds[1] - other.bounds[0]
            padded, divisor = [*differences, least, most], count + 2
        else:
            # About the most by which two games with unrelated seeds differ.
            reach = 2 * sqrt(sum(_squares(x.values) / (len(x.values) - 1) for x in (self, other)))
            least, most, z = -inf, inf, _student(count - 1)
            centre = fmean(differences)
            padded, divisor = [*differences, centre - reach, centre + reach], count
        centre, spread = fmean(padded), z * sqrt(_squares(padded) / (count + 2) / divisor)
        return Estimate(fmean(differences), centre - spread, centre + spread).within(least, most)


def _squares(values: Sequence[float]) -> float:
    """`statistics.variance` is exact, and too slow for a page."""
    centre = fmean(values)
    return fsum([(value - centre) ** 2 for value in values])


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by the Cornish-Fisher expansion where that is close."""
    if freedom < 4:
        return (12.706, 4.303, 3.182)[freedom - 1]
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return Z + sum(term / freedom**power for power, term in enumerate(terms, 1))
