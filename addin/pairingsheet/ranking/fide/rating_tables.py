"""The two conversion tables of FIDE's rating regulations (B.02 art. 8.1)."""

from bisect import bisect_left
from collections.abc import Sequence

from pairingsheet.ranking.arithmetic import rounded_half_up

# fmt: off
_GAP_FOR_PERCENT = (  # from 50% to 100%
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158,
    166, 175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366,
    383, 401, 422, 444, 470, 501, 538, 589, 677, 800,
)
_WIDEST_GAP_AT_PERCENT = (  # from 50% to 99%
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145, 153, 162,
    170, 179, 188, 197, 206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328, 344, 357, 374,
    391, 411, 432, 456, 484, 517, 559, 619, 735,
)
# fmt: on
WIDEST_GAP = _GAP_FOR_PERCENT[-1]


def gap_for(percent: int) -> int:
    """Return how far above the opponents a score of this percentage lies."""
    return _GAP_FOR_PERCENT[percent - 50] if percent >= 50 else -_GAP_FOR_PERCENT[50 - percent]


def expected_percent(gap: int) -> int:
    """Return what a player expects against somebody rated `gap` lower."""
    step = bisect_left(_WIDEST_GAP_AT_PERCENT, abs(gap))
    return 50 + step if gap >= 0 else 50 - step


def mean_rating(ratings: Sequence[int]) -> int | None:
    return rounded_half_up(sum(ratings), len(ratings)) if ratings else None
