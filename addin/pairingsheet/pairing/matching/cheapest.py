"""The cheapest pairs of a whole field, found by looking at few of them.

A few likely pairs are matched, and `pricing` adds those that could improve the matching. If that
takes too long, `sampling` finds likelier ones.

Which of several equally good rounds comes out depends on the pairs that are added, and on their
order. A workbook must keep its round, so a change to the `USUAL` search must keep both.
"""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from pairingsheet.pairing.matching.blossom import Edge, Matching, TooManySteps
from pairingsheet.pairing.matching.pricing import FIRST_OFFERS, Pricing

UNWELCOME = 1 << 200  # a cost from here up marks a pair that is a last resort
FARTHEST = 40  # how far along the order neighbours are sought
# Before sampling, in a field of up to 1,000. Counted, not timed, so that all machines agree.
MAX_STEPS, MAX_STEPS_WITH_GROUPS = 100_000, 25_000
HUGE_GROUP = 200  # with so many kept apart, sampling is used at once


class Search(NamedTuple):
    """Which pairs are likely. The numbers are for one vertex."""

    neighbours: int  # on either side of the vertex
    around_guess: int  # on either side of its guessed opponent
    first_offers: int  # new pairs in the first pass of the pricing


USUAL = Search(3, 3, FIRST_OFFERS)
NEAR_GUESS = Search(1, 7, 32)  # an eighth quicker for Go's fold in a large field


class Apart(NamedTuple):
    """Groups of vertices. Two of one group cost at least `penalty` more than their floor."""

    groups: Sequence[Collection[int]] = ()
    penalty: int = 0

    def renumbered(self, numbers: Mapping[int, int]) -> "Apart":
        """Return the groups in these new numbers, without the members that have none."""
        groups = [[numbers[v] for v in group if v in numbers] for group in self.groups]
        return Apart(groups, self.penalty)


def cheapest_pairs(
    classes: Sequence[Hashable],
    cost: Callable[[int, int], int],
    floor: Callable[[Any, Any], int],
    guess: Sequence[Edge],
    apart: Apart | None = None,
    earlier: Sequence[Edge] = (),
    search: Search = USUAL,
) -> list[Edge]:
    """Match the vertices 0, 1, 2... of these classes; pairs are always (lower, higher).

    The floor need not hold for the pairs in `guess`, which may overlap. Classes should sort so that
    those who can take each other's place are neighbours.

    `earlier` is the answer that a workbook already has. Version 0.1 knew only the usual search, so
    that answer stands where another search finds nothing cheaper.
    """
    apart = apart or Apart()
    found = None
    if all(len(group) < HUGE_GROUP for group in apart.groups):
        steps = MAX_STEPS_WITH_GROUPS if apart.groups else MAX_STEPS
        matching = Matching(len(classes), steps * max(len(classes), 1000) // 1000)
        with suppress(TooManySteps):
            found = _from_likely_pairs(matching, classes, cost, floor, guess, search)
    if found is None:
        from pairingsheet.pairing.matching.sampling import from_sample

        found = from_sample(classes, cost, floor, guess, *apart)
    elif search == USUAL:
        return found
    whole = sorted(vertex for pair in earlier for vertex in pair) == list(range(len(classes)))
    as_cheap = whole and sum(cost(*p) for p in earlier) == sum(cost(*p) for p in found)
    return sorted(earlier) if as_cheap else found


def _from_likely_pairs(
    matching: Matching,
    classes: Sequence[Hashable],
    cost: Callable[[int, int], int],
    floor: Callable[[Any, Any], int],
    guess: Sequence[Edge],
    search: Search,
) -> list[Edge]:
    for a, b in guess:
        matching.add(a, b, cost(a, b))
    _add_neighbours(matching, cost, search.neighbours)
    pricing = Pricing(matching, classes, cost, floor)
    pricing.most_offers = search.first_offers
    steps = [step for size in range(1, search.around_guess + 1) for step in (-size, size)]
    near_guess = ((a, b + step) for a, b in guess for step in steps)
    for a, b in (*near_guess, *pricing.counterparts()):
        if a < b < len(classes) and b not in matching.edges[a]:
            matching.add(a, b, cost(a, b))
    mates = matching.solve()
    if any(matching.edges[a][b] for a, b in enumerate(mates)):
        while pricing.add_better_pairs():
            mates = matching.solve()
    return [(a, b) for a, b in enumerate(mates) if a < b]


def _add_neighbours(matching: Matching, cost: Callable[[int, int], int], count: int) -> None:
    """Look further where the nearest are unwelcome, as among leaders who have all met."""
    size = len(matching.edges)
    for a, edges in enumerate(matching.edges):
        for others in (range(a + 1, size), range(a - 1, -1, -1)):
            wanted = count
            for b in others[:FARTHEST]:
                if b not in edges:
                    matching.add(a, b, cost(a, b) if a < b else cost(b, a))
                wanted -= edges[b] < UNWELCOME
                if not wanted:
                    break
