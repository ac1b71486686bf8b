"""Why a bracket was not paired some other way: try that way, and see which rule it loses on."""

from enum import Enum, auto

from pairingsheet.pairing.dutch.brackets import Bracket
from pairingsheet.pairing.dutch.criteria import (
    CRITERIA,
    Criterion,
    OnBye,
    OnColours,
    OnFloaters,
    OnNextBracket,
    OnTopscorers,
    OnUpfloaters,
)
from pairingsheet.pairing.dutch.field import Field
from pairingsheet.pairing.dutch.search import Decision, decide
from pairingsheet.pairing.matching.unweighted import Matching


class Verdict(Enum):
    INCOMPLETE = auto()  # the rest could not be paired with the bye on the same score (C4, C5)
    LATER_IN_ORDER = auto()  # as good on every criterion (3.8)


def against_pair(decision: Decision, one: int, other: int) -> Criterion | Verdict:
    """Return what speaks against the best pairing in which these two meet, who may do so."""
    bracket = decision.bracket
    moved_down = [player for player in bracket.moved_down if player not in (one, other)]
    residents = [player for player in bracket.residents if player not in (one, other)]
    rest = Bracket(bracket.field, bracket.level, moved_down, residents)
    if rest.with_those_below().single:
        return Verdict.INCOMPLETE
    _, pairs, floaters = decide(rest)
    pairs.append((min(one, other), max(one, other)))
    return _first_loss(decision, Decision(bracket, pairs, floaters))


def against_floater(decision: Decision, floater: int) -> Criterion | Verdict:
    """Return what speaks against the best pairing that leaves this player to float."""
    bracket = decision.bracket
    trial = Bracket(bracket.field, bracket.level, bracket.moved_down, bracket.residents)
    trial.edges = {player: others & ~(1 << floater) for player, others in trial.edges.items()}
    trial.edges[floater] = 0
    if trial.with_those_below().single:
        return Verdict.INCOMPLETE
    return _first_loss(decision, decide(trial))


def bye_is_possible(field: Field, player: int) -> bool:
    """Return True if everybody else could be paired at all."""
    return not Matching(field.edges, (p for p in range(field.bye) if p != player)).single


def _first_loss(chosen: Decision, other: Decision) -> Criterion | Verdict:
    for criterion in CRITERIA:
        if isinstance(criterion, OnNextBracket) and other.floaters == chosen.floaters:
            continue
        if total(criterion, other) != total(criterion, chosen):
            return criterion
    return Verdict.LATER_IN_ORDER


def total(criterion: Criterion, decision: Decision) -> int | tuple[int, list[int]]:
    """Return the cost of a bracket's pairing on one criterion."""
    bracket, entrants = decision.bracket, decision.bracket.field.entrants
    floaters = [entrants[player] for player in decision.floaters]
    pairs = [(entrants[higher], entrants[lower]) for higher, lower in decision.pairs]
    match criterion:
        case OnFloaters():
            return sum(criterion.cost(bracket, floater) for floater in floaters)
        case OnBye():
            applies = bracket.holds_bye and len(floaters) == 1
            return criterion.cost(bracket, floaters[0]) if applies else 0
        case OnColours() | OnTopscorers():
            return sum(criterion.cost(higher, lower) for higher, lower in pairs)
        case OnUpfloaters():
            return sum(criterion.cost(bracket, a, b) for a, b in pairs if a.score > b.score)
    onward = [] if bracket.is_last else decide(bracket.following(decision.floaters)).floaters
    return len(onward), [entrants[player].score for player in onward]
