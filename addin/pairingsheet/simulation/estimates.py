"""A figure measured over many runs, with its 95% confidence interval."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple

Z = 1.959964


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def share(hits: float, runs: int) -> Estimate:
    """Return a share with Wilson's interval, which also holds near 0% and 100%."""
    value, pull = hits / runs, Z * Z / runs
    middle = (value + pull / 2) / (1 + pull)
    reach = sqrt(pull * max(0, value * (1 - value)) + pull * pull / 4) / (1 + pull)
    return Estimate(value, max(0, min(value, middle - reach)), min(1, max(value, middle + reach)))


def mean(values: Sequence[float]) -> Estimate:
    value = fmean(values)
    variance = fmean([(each - value) ** 2 for each in values])
    reach = Z * sqrt(variance / max(1, len(values) - 1))
    return Estimate(value, value - reach, value + reach)
