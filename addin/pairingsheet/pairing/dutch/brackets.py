"""A scoregroup together with the players moved down to it (1.3)."""

from collections.abc import Iterable, Sequence

from pairingsheet.pairing.dutch.field import Field
from pairingsheet.pairing.matching.unweighted import Matching, members, set_of

Pairs = list[tuple[int, int]]  # the higher-ranked player first


class Bracket:
    """`level` counts the scoregroups from the top. Players are in order of rank."""

    def __init__(
        self, field: Field, level: int, moved_down: Sequence[int], residents: Sequence[int]
    ) -> None:
        self.field = field
        self.level = level
        self.moved_down = moved_down
        self.residents = residents
        self.players = [*moved_down, *residents]
        self.score = field.entrants[field.groups[level][0]].score
        self.is_last = level == len(field.groups) - 1
        self.holds_bye = field.bye_score is not None and field.bye_score >= self.score

        at_home, everybody = set_of(residents), set_of(self.players)
        self.edges = {player: field.edges[player] & at_home for player in moved_down}
        self.edges |= {player: field.edges[player] & everybody for player in residents}

        # Lists of scores are compared from the highest down. Sums of these weights compare
        # the same way, because one score outweighs any number of lower ones.
        scores = sorted({self.score, *(field.entrants[player].score for player in moved_down)})
        radix = len(self.players) + 1
        self.weights: dict[int, int] = {score: radix**step for step, score in enumerate(scores)}

    def floaters(self, pairs: Iterable[tuple[int, int]]) -> list[int]:
        paired = {player for pair in pairs for player in pair}
        return [player for player in self.players if player not in paired]

    def with_those_below(self) -> Matching:
        """Return the bracket and all lower players, paired as far as they go."""
        field, below = self.field, self.field.below[self.level]
        ours = set_of(self.players)
        edges = {p: self.edges[p] | field.edges[p] & below.present for p in self.players}
        edges |= {p: field.edges[p] & (ours | below.present) for p in members(below.present)}
        return below.extended(self.players, edges)

    def following(self, floaters: Sequence[int]) -> "Bracket":
        return Bracket(self.field, self.level + 1, floaters, self.field.groups[self.level + 1])
