"""The cheapest pairs of a whole field, found by looking at few of them.

A few likely pairs are matched. The duals of that matching show which other pairs could improve
it; those are added, and when none is left the matching is proved the best over all pairs.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any

from pairingsheet.pairing.matching.blossom import Blossom, Edge, Matching

UNWELCOME = 1 << 200  # a cost from here up marks a pair that is a last resort
NEIGHBOURS, FARTHEST = 3, 40  # how many the first look seeks on either side, and how far
MOST_OFFERS = 3  # new pairs for one player in one pass, or else all would want the same one

# The blossoms with a dual around a vertex, outermost first, each with the duals summed so far.
_Nest = tuple[tuple[Blossom, int], ...]
_Cell = tuple[_Nest, list[int]]  # vertices of one class and one nest, the highest dual first


def cheapest_pairs(
    classes: Sequence[Hashable],
    cost: Callable[[int, int], int],
    floor: Callable[[Any, Any], int],
    guess: Sequence[Edge],
) -> list[Edge]:
    """Match the vertices 0, 1, 2... of these classes; pairs are always (lower, higher).

    The floor need not hold for the pairs in `guess`, which may overlap.
    """
    matching = Matching(len(classes))
    for a, b in guess:
        matching.add(a, b, cost(a, b))
    _add_neighbours(matching, cost)
    pricing = _Pricing(matching, classes, cost, floor)
    near_guess = ((a, b + step) for a, b in guess for step in (-1, 1, -2, 2, -3, 3))
    for a, b in (*near_guess, *pricing.counterparts()):
        if a < b < len(classes) and b not in matching.edges[a]:
            matching.add(a, b, cost(a, b))
    mates = matching.solve()
    if any(matching.edges[a][b] for a, b in enumerate(mates)):
        while better := pricing.better_pairs():
            for a, b in better:
                matching.add(a, b, pricing.known[a][b] // 2)
            mates = matching.solve()
    return [(a, b) for a, b in enumerate(mates) if a < b]


def _add_neighbours(matching: Matching, cost: Callable[[int, int], int]) -> None:
    """Look further where the nearest are unwelcome, as among leaders who have all met."""
    size = len(matching.edges)
    for a, edges in enumerate(matching.edges):
        for others in (range(a + 1, size), range(a - 1, -1, -1)):
            wanted = NEIGHBOURS
            for b in others[:FARTHEST]:
                if b not in edges:
                    matching.add(a, b, cost(a, b) if a < b else cost(b, a))
                wanted -= edges[b] < UNWELCOME
                if not wanted:
                    break


class _Pricing:
    """Costs and floors are doubled here, as in the matching."""

    def __init__(
        self,
        matching: Matching,
        classes: Sequence[Hashable],
        cost: Callable[[int, int], int],
        floor: Callable[[Any, Any], int],
    ) -> None:
        self.matching, self.cost = matching, cost
        self.known: list[dict[int, int]] = [{} for _ in classes]
        self.unsettled: list[int] = []
        members = defaultdict(list)
        for vertex, class_ in enumerate(classes):
            members[class_].append(vertex)
        self.members = list(members.values())
        self.floors = [
            sorted(
                (2 * floor(upper, lower), at)
                for at, (lower, others) in enumerate(members.items())
                if own[0] < others[-1]
            )
            for upper, own in members.items()
        ]

    def counterparts(self) -> Iterator[Edge]:
        """Pairs spread evenly between a class and one that suits it better than its own."""
        for at, floors in enumerate(self.floors):
            if floors and any(to == at and floor > floors[0][0] for floor, to in floors):
                few, many = sorted((self.members[at], self.members[floors[0][1]]), key=len)
                for place, a in enumerate(many):
                    start = place * len(few) // len(many)
                    yield from ((min(a, b), max(a, b)) for b in few[start : start + 2])

    def better_pairs(self) -> list[Edge]:
        """Some of the pairs with negative slack; none only if there are none.

        The classes that had some last time are the likeliest to have more.
        """
        cells = self._cells()
        likely, self.unsettled = self.unsettled, []
        others = (at for at in range(len(cells)) if at not in likely)
        return self._look(likely, cells) or self._look(others, cells)

    def _look(self, classes: Iterable[int], cells: list[list[_Cell]]) -> list[Edge]:
        dual = self.matching.dual
        highest = [dual[own[0][1][0]] for own in cells]
        offers = [0] * len(dual)
        better: list[Edge] = []
        for own in classes:
            before = len(better)
            in_reach = [(f, at) for f, at in self.floors[own] if highest[own] + highest[at] > f]
            for nest, vertices in cells[own]:
                rivals = []
                for floor, at in in_reach:
                    for other_nest, others in cells[at]:
                        room = dual[vertices[0]] + dual[others[0]] - floor
                        if room <= 0:
                            break
                        if room > (shared := _shared(nest, other_nest)):
                            rivals.append((floor, shared, others))
                for a in vertices if rivals else ():
                    for b in self._better_for(a, rivals, offers):
                        offers[b] += 1
                        better.append((a, b))
            if len(better) > before:
                self.unsettled.append(own)
        return better

    def _better_for(
        self, a: int, rivals: list[tuple[int, int, list[int]]], offers: list[int]
    ) -> list[int]:
        dual, known, cost = self.matching.dual, self.known[a], self.cost
        found, most = [], 0
        for floor, shared, others in rivals:
            own = dual[a] - shared
            needed = floor + most - own
            for b in others:
                if dual[b] <= needed:
                    break
                if b > a and offers[b] < MOST_OFFERS:
                    if (price := known.get(b)) is None:
                        price = known[b] = 2 * cost(a, b)
                    if own + dual[b] - price > most:
                        most = own + dual[b] - price
                        needed = floor + most - own
                        found.append(b)
        return found[:1] + found[1:][-2:]  # the nearest, and the most promising

    def _cells(self) -> list[list[_Cell]]:
        nests: dict[Blossom | None, _Nest] = {None: ()}
        cells = []
        for members in self.members:
            by_nest: dict[int, _Cell] = {}
            for vertex in sorted(members, key=self.matching.dual.__getitem__, reverse=True):
                nest = _nest_of(self.matching.leaves[vertex].parent, nests)
                by_nest.setdefault(id(nest), (nest, []))[1].append(vertex)
            cells.append(list(by_nest.values()))
        return cells


def _nest_of(blossom: Blossom | None, nests: dict[Blossom | None, _Nest]) -> _Nest:
    unknown = []
    while blossom and blossom not in nests:
        unknown.append(blossom)
        blossom = blossom.parent
    nest = nests[blossom]
    for inner in reversed(unknown):
        if inner.dual:
            nest = (*nest, (inner, 2 * inner.dual + (nest[-1][1] if nest else 0)))
        nests[inner] = nest
    return nest


def _shared(one: _Nest, other: _Nest) -> int:
    """What the blossoms around both add to the slack of a pair."""
    if not one or not other or one[0] is not other[0]:
        return 0
    low, high = 1, min(len(one), len(other))
    while low < high:
        middle = (low + high) // 2
        if one[middle] is other[middle]:
            low = middle + 1
        else:
            high = middle
    return one[low - 1][1]
