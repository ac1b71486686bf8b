"""Handicap and colours, once two players are to meet."""

from enum import Enum
from functools import cache

from pairingsheet.event.lots import in_order_of_lot
from pairingsheet.event.options import GoOptions
from pairingsheet.pairing.go.entrants import BLACK, WHITE, Colours, Entrant
from pairingsheet.pairing.rounds import Pair
from pairingsheet.ranking.go.tally import Tally

MAX_OF_ONE_COLOUR = 2  # in a row, or more than of the other


class ColourRule(Enum):
    """What decided the colours."""

    HANDICAP = "handicap"
    BALANCE = "balance"
    ALTERNATION = "alternation"
    LOT = "lot"


def stones_between(strength: int, other: int, go: GoOptions) -> int:
    if strength == other:
        return 0
    stones = abs(strength - other) - go.handicap_reduction
    return max(0, min(go.handicap_ceiling, stones))


def seat(tally: Tally, a: Entrant, b: Entrant) -> tuple[Pair, ColourRule]:
    """Give Black to the weaker player; in an even game, to the one who has had White more."""
    if stones := stones_between(a.strength, b.strength, tally.options):
        black, white = (a, b) if a.strength < b.strength else (b, a)
        return Pair(black.id, white.id, stones), ColourRule.HANDICAP
    if a.colours == b.colours:
        seed, round_ = tally.scores.settings.seed, tally.scores.rounds + 1
        return Pair(*in_order_of_lot((a.id, b.id), seed, "colour", round_)), ColourRule.LOT
    black, white = (a, b) if a.colours > b.colours else (b, a)
    level = a.colours.balance == b.colours.balance
    return Pair(black.id, white.id), ColourRule.ALTERNATION if level else ColourRule.BALANCE


@cache
def left_uneven(one: Colours, other: Colours) -> int:
    """Count how many of these two would be two or more off in colours after an even game."""
    seats = zip(sorted((one, other)), (WHITE, BLACK), strict=True)
    return sum(abs(colours.balance + colour) > 1 for colours, colour in seats)


@cache
def colour_faults(one: Colours, other: Colours) -> tuple[int, int]:
    """Return the faults of an even game of these two: beyond the limit, and short of ideal."""
    excess = flaws = 0
    for (balance, run), colour in zip(sorted((one, other)), (WHITE, BLACK), strict=True):
        excess += max(balance * colour, run * colour) >= MAX_OF_ONE_COLOUR
        flaws += 3 * (balance * colour > 0) + (run * colour > 0)
    return excess, flaws
