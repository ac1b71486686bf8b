"""Exact arithmetic in whole numbers, which add and sort many times faster than fractions."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import lcm


def in_common_unit(values: Iterable[Fraction]) -> tuple[list[int], int]:
    """Return the numerators over the least common denominator, and that denominator."""
    ratios = [value.as_integer_ratio() for value in values]
    common = lcm(*{denominator for _, denominator in ratios})
    return [numerator * (common // denominator) for numerator, denominator in ratios], common


def as_whole_numbers(values: Mapping[int, Fraction]) -> dict[int, int]:
    """Return the values times the least number that makes them all whole."""
    return dict(zip(values, in_common_unit(values.values())[0], strict=True))


def total_of(values: Iterable[Fraction]) -> Fraction:
    numerators, denominator = in_common_unit(values)
    return Fraction(sum(numerators), denominator)


def mean_of(values: Sequence[Fraction]) -> Fraction:
    """Return the mean, or 0 if there are no values."""
    numerators, denominator = in_common_unit(values)
    return Fraction(sum(numerators), denominator * len(values) or 1)


def rounded_half_up(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)
