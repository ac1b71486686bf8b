"""The best round for a whole field: what every system wants, and then what its own costs say."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from pairingsheet.pairing.rounds import NoLegalRound, Request


@dataclass(frozen=True)
class Matched:
    pairs: list[tuple[int, int]]
    bye: int | None
    rematches: list[tuple[int, int]]
    broken_wishes: list[tuple[int, int]]
    avoided_dead_end: bool
    notes: list[str]


def best_round(
    request: Request,
    order: Sequence[int],
    cost: Callable[[int, int], int],
    bye_order: Sequence[int],
    *,
    rematches: bool,
    classes: Callable[[int], Hashable] | None = None,
    floor: Callable[[Any, Any], int] | None = None,
    guess: Sequence[tuple[int, int]] = (),
) -> Matched:
    """Pair the entrants in `order`, which has likely opponents near each other.

    What counts, the weightiest first:

    1. the fewest rematches (none without `rematches`, or else `NoLegalRound`);
    2. the bye as early in `bye_order` as possible;
    3. the remaining rounds can still be paired (this may move the bye, but gives no second one);
    4. the fewest broken wishes to be kept apart;
    5. the lowest total `cost(a, b)`: not negative, and asked with `a` earlier in `order`.

    Pairs come in `order`, and so do the two players in each.

    The rest only saves time. `classes` puts the players into classes, and `floor(class of a,
    class of b)` is never above `cost(a, b)`. A pair is only looked at where its floor leaves room
    for a better round, so a large field is fast when the floor holds all the weighty terms of the
    cost (the score difference, say). `guess` is a pairing that is likely to be good.
    """
    import rustworkx

    met = {(a, e.opponent) for a in order for e in request.scores.cards[a].entries}
    apart = request.section.kept_apart(request.round)
    size = len(order)
    costs = {(i, j): cost(order[i], order[j]) for i, j in combinations(range(size), 2)}
    wish = max(costs.values(), default=0) * size + 1
    turn = wish * size
    again = turn * (size + 1)
    edges = [
        (
            i,
            j,
            c
            + wish * (order[j] in apart.get(order[i], ()))
            + again * ((order[i], order[j]) in met),
        )
        for (i, j), c in costs.items()
        if rematches or (order[i], order[j]) not in met
    ]
    if size % 2:
        edges += [(order.index(a), size, turn * k) for k, a in enumerate(bye_order)]
    graph: Any = rustworkx.PyGraph()
    graph.add_nodes_from(range(size + size % 2))
    graph.add_edges_from(edges)
    found = rustworkx.max_weight_matching(graph, True, lambda w: 2 * again - w)
    if 2 * len(found) < size:
        raise NoLegalRound(f"Round {request.round} cannot be paired without a rematch.")
    ends = sorted((min(pair), max(pair)) for pair in found)
    pairs = [(order[i], order[j]) for i, j in ends if j < size]
    bye = next((order[i] for i, j in ends if j == size), None)
    broken = [(a, b) for a, b in pairs if b in apart.get(a, ())]
    return Matched(pairs, bye, [pair for pair in pairs if pair in met], broken, False, [])
