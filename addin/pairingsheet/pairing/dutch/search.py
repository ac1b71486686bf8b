"""The best pairing of a bracket, and of each bracket in turn (1.9)."""

from typing import NamedTuple

from pairingsheet.pairing.dutch.brackets import Bracket, Pairs
from pairingsheet.pairing.dutch.counting import pair_by_counting
from pairingsheet.pairing.dutch.field import Field
from pairingsheet.pairing.dutch.weighing import pair_by_weighing


class Decision(NamedTuple):
    bracket: Bracket
    pairs: Pairs
    floaters: list[int]


def decide(bracket: Bracket) -> Decision:
    pairs = pair_by_counting(bracket)
    if pairs is None:
        pairs = pair_by_weighing(bracket)
    return Decision(bracket, pairs, bracket.floaters(pairs))


def decide_all(field: Field) -> list[Decision]:
    """Pair the brackets from the top score down. Whoever floats from the last has the bye."""
    decisions = [decide(Bracket(field, 0, [], field.groups[0]))]
    while not (latest := decisions[-1]).bracket.is_last:
        decisions.append(decide(latest.bracket.following(latest.floaters)))
    return decisions
