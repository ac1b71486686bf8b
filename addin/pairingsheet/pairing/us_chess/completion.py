"""A way to pair everybody who is left, kept up to date while the groups are paired from the top.

It has the fewest rematches, then the fewest broken wishes, then the fewest players leaving each
score group, the highest group first (27A1, 27A2, 29D2). A choice for one group is allowed only if
the rest can then still be paired as well as that.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from pairingsheet.pairing.matching.pricing import UNWELCOME, cheapest_pairs
from pairingsheet.pairing.us_chess.entrants import Entrant, large_team, score_groups
from pairingsheet.pairing.us_chess.flaws import KEPT_APART, REMATCH, barrier
from pairingsheet.pairing.us_chess.plans import Board

SMALL_FIELD = 40  # so many are matched afresh; of more, only those nearby
TRIES_FOR_A_TEAM = 3
_MAX_DOUBLINGS = 120  # keeps every cost below UNWELCOME
_SHORT_DROPS = 1 << 32  # outweighs the preference for short drops, which only guides the search


class Completion:
    def __init__(self, entrants: Sequence[Entrant]) -> None:
        """Find a first way to pair `entrants`, who are an even number in order of rank."""
        groups = entrants[-1].group + 1 if entrants else 0
        # Leaving a group costs more than leaving all the groups below it.
        self._height = [0] * groups
        for group in range(groups - 2, -1, -1):
            step = 1 << min(groups - 2 - group, _MAX_DOUBLINGS)
            self._height[group] = self._height[group + 1] + step
        self.mate: dict[Entrant, Entrant] = {}
        self._failures: Counter[tuple[str, int, str, int]] = Counter()
        self._store(self._first_pairs(entrants))

    @property
    def rematches(self) -> int:
        return sum(barrier(a, b) == REMATCH for a, b in self.mate.items()) // 2

    def copy(self) -> "Completion":
        twin = Completion(())
        twin._height, twin.mate = self._height, dict(self.mate)
        return twin

    def try_pair(self, a: Entrant, b: Entrant) -> bool:
        """Make these two a pair of the completion, if it is then as good. Say whether it is."""
        mate = self.mate
        if mate[a] is b:
            return True
        if self._repair(a, b, {a, b, mate[a], mate[b]}):
            return True
        if barrier(a, b) and not any(barrier(*pair) for pair in mate.items()):
            return False
        # Where one school is too large, all of its players are alike, and a few tries show that.
        kind = a.team, a.group, b.team, b.group
        if self._failures[kind] >= (TRIES_FOR_A_TEAM if a.team or b.team else SMALL_FIELD):
            return False
        nearby = set(mate)
        if len(mate) > SMALL_FIELD:
            nearby = {a, b, *(p for p, other in mate.items() if p.group != other.group)}
            lowest = max(a.group, b.group) + 1
            for group, players in score_groups(list(mate)).items():
                nearby.update(players[:SMALL_FIELD] if group <= lowest else ())
        allowed = self._repair(a, b, nearby | {mate[player] for player in nearby})
        self._failures[kind] += not allowed
        return allowed

    def remove(self, players: Iterable[Entrant]) -> None:
        for player in players:
            del self.mate[player]

    def _repair(self, a: Entrant, b: Entrant, players: set[Entrant]) -> bool:
        others = sorted(players - {a, b}, key=lambda player: player.rank)
        pairs = [(a, b), *self._cheapest(others)]
        twice_before = sum(self._cost(player, self.mate[player]) for player in players)
        if 2 * sum(self._cost(*pair) for pair in pairs) > twice_before:
            return False
        self._store(pairs)
        return True

    def _store(self, pairs: Iterable[Board]) -> None:
        for a, b in pairs:
            self.mate[a], self.mate[b] = b, a

    def _cost(self, a: Entrant, b: Entrant) -> int:
        drop = abs(self._height[a.group] - self._height[b.group])
        return barrier(a, b) // KEPT_APART * UNWELCOME + drop

    def _first_pairs(self, entrants: Sequence[Entrant]) -> list[Board]:
        """Pair neighbours if that leaves no group by more than its odd player, else search."""
        pairs: list[Board] = []
        waiting: list[Entrant] = []
        for players in score_groups(entrants).values():
            for player in players:
                other = next((p for p in waiting if not barrier(p, player)), None)
                if other:
                    waiting.remove(other)
                    pairs.append((other, player))
                else:
                    waiting.append(player)
            while len(waiting) > 1:
                if not _fit_in(waiting.pop(0), waiting.pop(0), pairs, players[0].group):
                    return self._cheapest(entrants, pairs)
        return pairs

    def _cheapest(self, players: Sequence[Entrant], likely: Sequence[Board] = ()) -> list[Board]:
        if len(players) <= 2:
            return [(players[0], players[1])] if players else []
        height, place = self._height, {player: n for n, player in enumerate(players)}

        def drop(upper: int, lower: int) -> int:
            return abs(height[upper] - height[lower]) * _SHORT_DROPS + (upper - lower) ** 2

        def floor(upper: tuple[int, str], lower: tuple[int, str]) -> int:
            return drop(upper[0], lower[0]) + UNWELCOME * (upper[1] == lower[1] != "")

        def cost(a: int, b: int) -> int:
            one, other = players[a], players[b]
            bar = barrier(one, other) // KEPT_APART * UNWELCOME
            return bar if one.group == other.group else bar + drop(one.group, other.group)

        large = large_team(players)
        classes = [(p.group, p.team if p.team == large and not p.plus_two else "") for p in players]
        guess = [(min(place[a], place[b]), max(place[a], place[b])) for a, b in likely]
        pairs = cheapest_pairs(classes, cost, floor, guess)
        return [(players[a], players[b]) for a, b in pairs]


def _fit_in(a: Entrant, b: Entrant, pairs: list[Board], group: int) -> bool:
    """Give two players who may not meet the two players of a pair in their group."""
    for index in range(len(pairs) - 1, -1, -1):
        c, d = pairs[index]
        if c.group != group:
            break
        for one, other in ((c, d), (d, c)):
            if not barrier(a, one) and not barrier(b, other):
                pairs[index : index + 1] = [(a, one), (b, other)]
                return True
    return False
