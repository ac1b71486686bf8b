"""The cheapest way for each vertex to choose a neighbour, so that each is chosen once.

A matching is such a choice in which all choose each other. Here they need not, so there are no
blossoms and shortest paths are enough. The answer is nearly a matching, with nearly its duals.
"""

from collections.abc import Mapping, Sequence
from heapq import heappop, heappush

from pairingsheet.pairing.matching.blossom import NOBODY


class Assignment:
    """Each vertex has chosen the neighbour for whom the cost, less their `price`, is least."""

    def __init__(self, edges: Sequence[Mapping[int, int]], prices: Sequence[int]) -> None:
        """`edges` are those of a `Matching`. Any prices will do, and good ones save time."""
        self.edges = edges
        self.price = [price - price % 2 for price in prices]  # even, so that duals are whole
        self.choice = [NOBODY] * len(edges)
        self._chooser = [NOBODY] * len(edges)

    def solve(self) -> None:
        """Make the choices that are missing, or that a new edge has made wrong."""
        price = self.price
        for a, (edges, b) in enumerate(zip(self.edges, self.choice, strict=True)):
            if b != NOBODY and edges[b] - price[b] > min(c - price[v] for v, c in edges.items()):
                self.choice[a] = self._chooser[b] = NOBODY
        waiting = [a for a, b in enumerate(self.choice) if b == NOBODY]
        # Spread over the field, or the first would push all later ones along.
        for a in sorted(waiting, key=lambda a: f"{a:016b}"[::-1]):
            self._search(a)

    def duals(self) -> list[int]:
        """Return duals under which no edge has negative slack, and no chosen edge has any."""
        price = self.price
        return [(self.edges[a][b] - price[b] + price[a]) // 2 for a, b in enumerate(self.choice)]

    def mates(self) -> list[int]:
        """Match every other edge of each ring of choices. An odd ring leaves one vertex over."""
        mate, choice = [NOBODY] * len(self.choice), self.choice
        for a in range(len(mate)):
            while mate[a] == mate[b := choice[a]] == NOBODY:
                mate[a], mate[b], a = b, a, choice[b]
        return mate

    def _search(self, a: int) -> None:
        """Give `a` a choice along the shortest path to a vertex whom nobody has chosen."""
        edges, price, chooser = self.edges, self.price, self._chooser
        distance: dict[int, int] = {}
        reached_from: dict[int, int] = {}
        heap: list[tuple[int, int, int]] = []
        passed, so_far, count = [], 0, 0
        end, shortest = NOBODY, float("inf")
        while True:
            for b, cost in edges[a].items():
                far = so_far + cost - price[b]
                if far < shortest and (b not in distance or far < distance[b]):
                    distance[b], reached_from[b] = far, a
                    if chooser[b] == NOBODY:
                        end, shortest = b, far
                    else:
                        heappush(heap, (far, count := count + 1, b))
            while heap and heap[0][0] != distance[heap[0][2]]:
                heappop(heap)
            if not heap or heap[0][0] >= shortest:
                break
            far, _, b = heappop(heap)
            passed.append(b)
            a = chooser[b]
            so_far = far - edges[a][b] + price[b]
        for b in passed:
            price[b] += distance[b] - distance[end]
        while end != NOBODY:
            a = chooser[end] = reached_from[end]
            self.choice[a], end = end, self.choice[a]
