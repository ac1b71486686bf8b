"""What makes one pairing of a bracket better than another (article 2).

C1-C3 say who may meet, and C4 and C5 that the round must stay possible with the bye on the
lowest score; `field` holds those. Among the pairings that pass, `CRITERIA` decide.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pairingsheet.pairing.dutch.brackets import Bracket
from pairingsheet.pairing.dutch.colours import seat
from pairingsheet.pairing.dutch.entrants import WHITE, Entrant, Float, Strength


@dataclass(eq=False, repr=False)
class Criterion:
    code: str
    article: str
    harm: str  # completes "that would have ...", for explanations


@dataclass(eq=False, repr=False)
class OnFloaters(Criterion):
    """A cost for each player whom the bracket leaves unpaired."""

    cost: Callable[[Bracket, Entrant], int]


@dataclass(eq=False, repr=False)
class OnNextBracket(Criterion):
    """C6, then C7, of the best that the next bracket can do with these downfloaters."""


@dataclass(eq=False, repr=False)
class OnBye(Criterion):
    """A cost for a bracket's only downfloater, if that player is to have the bye."""

    cost: Callable[[Bracket, Entrant], int]


@dataclass(eq=False, repr=False)
class OnTopscorers(Criterion):
    """Counts players who are refused an absolute preference, and of whom `suffers` holds."""

    suffers: Callable[[Entrant], bool]

    def cost(self, higher: Entrant, lower: Entrant) -> int:
        if higher.wants is not lower.wants:
            return 0
        if not higher.strength is lower.strength is Strength.ABSOLUTE:
            return 0
        white, black, _ = seat(higher, lower, WHITE)
        return self.suffers(black if higher.wants is WHITE else white)


@dataclass(eq=False, repr=False)
class OnColours(Criterion):
    """Counts pairs in which both want the same colour, at least this strongly."""

    strength: Strength

    def cost(self, higher: Entrant, lower: Entrant) -> int:
        both_care = higher.strength >= self.strength and lower.strength >= self.strength
        return both_care and higher.wants is lower.wants


@dataclass(eq=False, repr=False)
class OnUpfloaters(Criterion):
    """A cost for each pair of a moved-down player and a resident."""

    cost: Callable[[Bracket, Entrant, Entrant], int]


def downfloater(bracket: Bracket, floater: Entrant) -> int:
    return 1


def downfloater_score(bracket: Bracket, floater: Entrant) -> int:
    return bracket.weights[floater.score]


def unplayed_rounds(bracket: Bracket, floater: Entrant) -> int:
    return floater.unplayed


def colour_difference_beyond_two(refused: Entrant) -> bool:
    return abs(refused.colour_difference) >= 2


def same_colour_three_times(refused: Entrant) -> bool:
    return refused.colours[-1] is refused.colours[-2] is not refused.wants


def repeated_downfloat(ago: int, bracket: Bracket, floater: Entrant) -> int:
    return floater.score == bracket.score and floater.floats.get(ago) is Float.DOWN


def repeated_upfloat(ago: int, bracket: Bracket, moved_down: Entrant, resident: Entrant) -> int:
    return resident.floats.get(ago) is Float.UP


def repeated_downfloat_gap(ago: int, bracket: Bracket, floater: Entrant) -> int:
    again = floater.score > bracket.score and floater.floats.get(ago) is Float.DOWN
    return bracket.weights[floater.score] if again else 0


def repeated_upfloat_gap(ago: int, bracket: Bracket, moved_down: Entrant, resident: Entrant) -> int:
    return bracket.weights[moved_down.score] if resident.floats.get(ago) is Float.UP else 0


# Highest priority first. A lower total is better.
# fmt: off
CRITERIA: tuple[Criterion, ...] = (
    OnFloaters("C6", "2.4.1", "moved more players down to a lower score",
               downfloater),
    OnFloaters("C7", "2.4.2", "moved a player with a higher score further down",
               downfloater_score),
    OnNextBracket("C8", "2.4.3", "made more or higher players move down from the next group"),
    OnBye("C9", "2.4.4", "given the bye to a player who has missed more games",
          unplayed_rounds),
    OnTopscorers("C10", "2.4.5", "put more players three games ahead in one colour",
                 colour_difference_beyond_two),
    OnTopscorers("C11", "2.4.6", "given more players the same colour three times running",
                 same_colour_three_times),
    OnColours("C12", "2.4.7", "left more players without the colour that they are due",
              Strength.MILD),
    OnColours("C13", "2.4.8", "left more players without a colour that they are strongly due",
              Strength.STRONG),
    OnFloaters("C14", "2.4.9", "moved more players down for the second round running",
               partial(repeated_downfloat, 1)),
    OnUpfloaters("C15", "2.4.10", "moved more players up for the second round running",
                 partial(repeated_upfloat, 1)),
    OnFloaters("C16", "2.4.11", "moved more players down who also were two rounds ago",
               partial(repeated_downfloat, 2)),
    OnUpfloaters("C17", "2.4.12", "moved more players up who also were two rounds ago",
                 partial(repeated_upfloat, 2)),
    OnFloaters("C18", "2.4.13", "moved a player further down who also was last round",
               partial(repeated_downfloat_gap, 1)),
    OnUpfloaters("C19", "2.4.14", "moved a player further up who also was last round",
                 partial(repeated_upfloat_gap, 1)),
    OnFloaters("C20", "2.4.15", "moved a player further down who also was two rounds ago",
               partial(repeated_downfloat_gap, 2)),
    OnUpfloaters("C21", "2.4.16", "moved a player further up who also was two rounds ago",
                 partial(repeated_upfloat_gap, 2)),
)
# fmt: on
