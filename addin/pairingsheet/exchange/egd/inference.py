"""Working out how another program scored an event, from the score columns that it printed."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from pairingsheet.event.values import HIGHEST_RANK, LOWEST_RANK
from pairingsheet.exchange.egd.lines import Line

POINTS = {"+": Fraction(1), "=": Fraction(1, 2), "-": Fraction(0), "?": Fraction(0)}
COLUMNS_TRIED = 2  # the score that decides comes first, or after the wins


class Inferred(NamedTuple):
    settings: dict[str, Any]
    corrections: Sequence[int]  # to each line's start score


def inferred(lines: Sequence[Line]) -> Inferred:
    """A score less the points gained is a start score: by rank in a McMahon, 0 in a Swiss."""
    columns = range(min(COLUMNS_TRIED, *(len(line.scores) for line in lines)))
    readings = [
        reading
        for column in columns
        for down in (False, True)
        if (reading := _reading(lines, column, down))
    ]
    unknown = Inferred({"system": "mcmahon"}, [0] * len(lines))
    mcmahons = [r for r in readings if r.settings["system"] == "mcmahon"]
    return min(mcmahons or readings, key=lambda r: sum(map(bool, r.corrections)), default=unknown)


def _reading(lines: Sequence[Line], column: int, round_down: bool) -> Inferred | None:
    exact = [line.scores[column] - _gained(line, round_down) for line in lines]
    if any(start.denominator != 1 for start in exact):
        return None
    if not any(exact):
        return Inferred({"system": "go-swiss", "round_down": round_down}, [0] * len(lines))
    starts = [(line.rank, int(start)) for line, start in zip(lines, exact, strict=True)]
    offset = Counter(start - rank for rank, start in starts).most_common(1)[0][0]
    levels = [start - offset for _, start in starts]
    floor, bar = (max(LOWEST_RANK, min(HIGHEST_RANK, end(levels))) for end in (min, max))
    corrections = [start - offset - min(bar, max(floor, rank)) for rank, start in starts]
    if 2 * sum(map(bool, corrections)) > len(lines) or max(map(abs, corrections)) > 5:
        return None  # a tie-break's column, not a score's
    settings = {"system": "mcmahon", "round_down": round_down, "bar": bar, "floor": floor}
    return Inferred(settings, corrections)


def _gained(line: Line, round_down: bool) -> Fraction:
    games = sum((POINTS[round_.sign] for round_ in line.rounds if round_.opponent), Fraction(0))
    others = sum(POINTS[round_.sign] for round_ in line.rounds if not round_.opponent)
    return games + (int(others) if round_down else others)
