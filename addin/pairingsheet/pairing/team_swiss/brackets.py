"""Who meets whom inside a bracket (3.6)."""

from collections.abc import Sequence
from typing import NamedTuple

from pairingsheet.pairing.dutch.entrants import Strength
from pairingsheet.pairing.matching.blossom import cheapest_mates
from pairingsheet.pairing.matching.unweighted import Matching, members, set_of
from pairingsheet.pairing.team_swiss.field import Field
from pairingsheet.ranking.scorecards import Side

Faults = tuple[int, int, int]  # C8, C9 and C10


class Bracket(NamedTuple):
    residents: int
    upfloaters: int
    pairs: Sequence[tuple[int, int]]


def faults_of(field: Field, upfloaters: int, one: int, other: int) -> Faults:
    """Return what a match costs: a preference refused, a strong one, a floater floating again."""
    a, b = field.teams[one], field.teams[other]
    clash = a.wants is not None and a.wants is b.wants
    floats_again = (upfloaters >> one & field.floaters >> other & 1) + (
        upfloaters >> other & field.floaters >> one & 1
    )
    return clash, clash and a.strength is b.strength is Strength.STRONG, floats_again


def pair_bracket(field: Field, residents: int, upfloaters: int) -> list[tuple[int, int]]:
    """Return the pairs that are best by C8 to C10 and, among those, first by their numbers."""
    teams = list(members(residents | upfloaters))
    return _faultless_halves(field, teams, upfloaters) or _weighed(field, teams, upfloaters)


def _faultless_halves(field: Field, teams: Sequence[int], upfloaters: int) -> list[tuple[int, int]]:
    """Pair the top half with the bottom half without a fault, which nothing beats, if possible."""
    half = len(teams) // 2
    top, bottom = set_of(teams[:half]), set_of(teams[half:])
    wanting: dict[Side | None, int] = {None: 0} | {
        colour: set_of(t for t in teams if field.teams[t].wants is colour) for colour in Side
    }
    edges = {}
    for at, team in enumerate(teams):
        barred = wanting[field.teams[team].wants]
        barred |= field.floaters if upfloaters >> team & 1 else 0
        barred |= upfloaters if field.floaters >> team & 1 else 0
        edges[team] = field.edges[team] & (bottom if at < half else top) & ~barred
    matching = Matching(edges, teams)
    return [] if matching.single else matching.take_first_mates(teams[:half], bottom)


def _weighed(field: Field, teams: Sequence[int], upfloaters: int) -> list[tuple[int, int]]:
    """Pair by one weighted matching, whose digits are the criteria and then the identifier."""
    size = len(teams)
    base = size + 1
    partner_digit = [base ** (size - 1 - at) for at in range(size)]
    half_digit = base**size
    fault_digit = half_digit << size
    costs: list[dict[int, int]] = [{} for _ in teams]
    for high, one in enumerate(teams):
        for low in range(high + 1, size):
            if field.edges[one] >> teams[low] & 1:
                colour, strong, floats = faults_of(field, upfloaters, one, teams[low])
                costs[high][low] = costs[low][high] = (
                    ((colour * base + strong) * base + floats) * fault_digit
                    + (half_digit << size - 1 - low)
                    + low * partner_digit[high]
                )
    return [(teams[a], teams[b]) for a, b in enumerate(cheapest_mates(costs)) if a < b]
