"""A bracket as it is drawn, on a sheet or on paper: a box of two lines for each match."""

from collections.abc import Sequence
from dataclasses import dataclass

from pairingsheet.event.results import Kind, Outcome
from pairingsheet.event.sections import Section
from pairingsheet.pairing.bracket import Bracket, Match, seed_order

_MARKS = {Outcome.WIN: "1", Outcome.DRAW: "½", Outcome.LOSS: "0"}


@dataclass(frozen=True)
class Line:
    """Blank while the player is unknown."""

    name: str = ""
    seed: int | None = None
    score: str = ""
    won: bool = False


Box = tuple[Line, Line]


@dataclass(frozen=True)
class Tree:
    """Boxes 2n and 2n + 1 of a stage lead to the upper and lower line of box n of the next."""

    names: Sequence[str]
    stages: Sequence[Sequence[Box]]
    third: Box | None
    winner: str
    section: str = ""


def tree_of(section: Section, bracket: Bracket) -> Tree:
    seeds = {player: number for number, player in enumerate(bracket.seeds, 1)}

    def line(match: Match, player: int | None, settled: bool) -> Line:
        if player is None:
            return Line("bye" if settled else "")
        score = _score(match, player)
        return Line(section.labels[player], seeds[player], score, player == match.winner)

    def box(match: Match, sides: Sequence[tuple[int | None, bool]]) -> Box:
        return line(match, *sides[0]), line(match, *sides[1])

    by_seed = dict(enumerate(bracket.seeds, 1))
    sides = [(by_seed.get(seed), True) for seed in seed_order(len(seeds))]
    stages, third = [], None
    for stage in bracket.stages:
        matches = [match for match in stage.matches if not match.for_third]
        stages.append([box(match, sides[2 * n : 2 * n + 2]) for n, match in enumerate(matches)])
        sides = [(match.winner, match.decided) for match in matches]
        if stage.matches[-1].for_third:
            losers = [(semi.loser, semi.decided) for semi in bracket.stages[-2].matches]
            third = box(stage.matches[-1], losers)
    winner = "" if sides[0][0] is None else section.labels[sides[0][0]]
    return Tree([stage.name for stage in bracket.stages], stages, third, winner, section.name)


def _score(match: Match, player: int) -> str:
    if match.game is None:
        return "w/o" if player == match.winner and len(match.players) == 2 else ""
    result = match.game.result if player == match.game.first else match.game.result.mirrored()
    if result.is_open or result.first is None:
        return ""
    score = str(result.games.won) if result.games else _MARKS[result.first]
    return score + "F" if result.kind is Kind.FORFEIT else score
