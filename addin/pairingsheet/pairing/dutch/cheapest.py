"""The cheapest way to pair all vertices: Edmonds' weighted matching, one tree at a time.

Not rustworkx: its weights end at 126 bits, and a bracket's criteria and order of candidates
take several hundred. Importing it would also cost more than pairing most rounds does.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush

Link = tuple[int, int]
SINGLE = -1
# A label is also the rate at which a dual value changes while the tree grows.
OUTER, FREE, INNER = 1, 0, -1


def cheapest_mates(costs: Sequence[Mapping[int, int]]) -> list[int]:
    """Each vertex's mate. `costs[a][b] == costs[b][a]`, and pairing all must be possible."""
    solver = _Solver(costs)
    for vertex in range(len(costs)):
        if solver.mate[vertex] == SINGLE:
            solver.find_mate(vertex)
    return solver.mate


@dataclass(eq=False, slots=True)
class _Blossom:
    """One vertex, or an odd ring of `parts` that starts with the one holding the base."""

    base: int
    vertices: list[int]
    parts: list["_Blossom"] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)  # from each part to the next
    dual: int = 0
    label: int = FREE
    entry: Link = (SINGLE, SINGLE)  # of an inner blossom: from its parent in the tree

    def part_with(self, vertex: int) -> int:
        return next(place for place, part in enumerate(self.parts) if vertex in part.vertices)


class _Solver:
    """Dual values are stored as of time 0: the true one is `dual + label * now`."""

    def __init__(self, costs: Sequence[Mapping[int, int]]) -> None:
        # Doubled costs keep every dual value whole.
        self.costs = [{other: 2 * cost for other, cost in row.items()} for row in costs]
        self.dual = [min(row.values()) for row in costs]
        self.mate = [SINGLE] * len(costs)
        self.top = [_Blossom(vertex, [vertex]) for vertex in range(len(costs))]
        self.now = 0
        self.events: list[tuple[int, bool, int, int]] = []  # time, not the last step, link
        self.soonest: dict[int, int] = {}
        for vertex, row in enumerate(self.costs):
            if self.mate[vertex] == SINGLE:
                self.dual[vertex], taken, other = min(
                    (cost - self.dual[other], self.mate[other] != SINGLE, other)
                    for other, cost in row.items()
                )
                if not taken:
                    self.mate[vertex], self.mate[other] = other, vertex

    def find_mate(self, root: int) -> None:
        self.now, self.events, self.soonest = 0, [], {}
        self._make_outer(self.top[root])
        while True:
            self.now, _, one, other = heappop(self.events)
            ahead = self.top[other]
            if one == other:
                if ahead.label == INNER and ahead.parts and ahead.dual == self.now:
                    self._expand(ahead)
            elif ahead.label == INNER or ahead is self.top[one] or self._slack(one, other):
                continue
            elif ahead.label == OUTER:
                self._shrink(one, other)
            elif self.mate[ahead.base] != SINGLE:
                self._make_inner(ahead, (one, other))
                self._make_outer(self.top[self.mate[ahead.base]])
            else:
                break
        self._augment(one, other)
        for blossom in self.top:
            if blossom.label != FREE:
                self._relabel(blossom, FREE)

    def _slack(self, outer: int, other: int) -> int:
        growth = (OUTER + self.top[other].label) * self.now
        return self.costs[outer][other] - self.dual[outer] - self.dual[other] - growth

    def _relabel(self, blossom: _Blossom, label: int) -> None:
        if shift := (blossom.label - label) * self.now:
            blossom.dual += shift
            for vertex in blossom.vertices:
                self.dual[vertex] += shift
        blossom.label = label

    def _make_inner(self, blossom: _Blossom, entry: Link) -> None:
        self._relabel(blossom, INNER)
        blossom.entry = entry
        if blossom.parts:
            heappush(self.events, (blossom.dual, True, blossom.base, blossom.base))

    def _make_outer(self, blossom: _Blossom) -> None:
        self._relabel(blossom, OUTER)
        self._watch_edges(blossom.vertices)

    def _watch_edges(self, outer: list[int]) -> None:
        top, dual, soonest, events = self.top, self.dual, self.soonest, self.events
        for vertex in outer:
            home, own = top[vertex], dual[vertex]
            for other, cost in self.costs[vertex].items():
                ahead = top[other]
                if ahead.label == FREE:
                    time = cost - own - dual[other]
                    if other not in soonest or time < soonest[other]:
                        soonest[other] = time
                        heappush(events, (time, self.mate[other] != SINGLE, vertex, other))
                elif ahead.label == OUTER and ahead is not home:
                    heappush(events, ((cost - own - dual[other]) >> 1, True, vertex, other))

    def _watch_freed(self, vertex: int) -> None:
        times = [
            (cost - self.dual[vertex] - self.dual[other], other)
            for other, cost in self.costs[vertex].items()
            if self.top[other].label == OUTER
        ]
        self.soonest.pop(vertex, None)
        if times:
            self.soonest[vertex], other = min(times)
            heappush(self.events, (self.soonest[vertex], True, other, vertex))

    def _way_to_root(self, vertex: int) -> tuple[list[_Blossom], list[Link]]:
        blossoms, links = [self.top[vertex]], []
        while (mate := self.mate[blossoms[-1].base]) != SINGLE:
            parent, entered = self.top[mate].entry
            links += [(blossoms[-1].base, mate), (entered, parent)]
            blossoms += [self.top[mate], self.top[parent]]
        return blossoms, links

    def _shrink(self, one: int, other: int) -> None:
        down, down_links = self._way_to_root(one)
        up, up_links = self._way_to_root(other)
        while down and up and down[-1] is up[-1]:
            fork = down.pop()
            up.pop()
        parts = [fork, *reversed(down), *up]
        links = [(b, a) for a, b in reversed(down_links[: len(down)])]
        links += [(one, other), *up_links[: len(up)]]
        newly_outer = [v for part in parts if part.label == INNER for v in part.vertices]
        blossom = _Blossom(fork.base, [v for part in parts for v in part.vertices], parts, links)
        for part in parts:
            self._relabel(part, FREE)
        for vertex in blossom.vertices:
            self.top[vertex] = blossom
        self._relabel(blossom, OUTER)
        self._watch_edges(newly_outer)

    def _expand(self, blossom: _Blossom) -> None:
        """Open an inner blossom. The even way round from its entry to its base stays in."""
        self._relabel(blossom, FREE)
        parts, links = blossom.parts, blossom.links
        for part in parts:
            for vertex in part.vertices:
                self.top[vertex] = part
        start = blossom.part_with(blossom.entry[1])
        way = links[start:] if start % 2 else [(b, a) for a, b in reversed(links[:start])]
        for entry in blossom.entry, *way[1::2]:
            self._make_inner(self.top[entry[1]], entry)
        for _, vertex in way[::2]:
            self._make_outer(self.top[vertex])
        for vertex in blossom.vertices:
            if self.top[vertex].label == FREE:
                self._watch_freed(vertex)

    def _augment(self, one: int, other: int) -> None:
        _, links = self._way_to_root(one)
        for link in (one, other), *links[1::2]:
            self.mate[link[0]], self.mate[link[1]] = link[1], link[0]
            for vertex in link:
                self._move_base(self.top[vertex], vertex)

    def _move_base(self, outermost: _Blossom, new_base: int) -> None:
        """Pair a blossom's vertices among themselves, all but the new base."""
        waiting = [(outermost, new_base)]
        while waiting:
            blossom, base = waiting.pop()
            if blossom.base == base:
                continue
            start = blossom.part_with(base)
            parts = blossom.parts = blossom.parts[start:] + blossom.parts[:start]
            links = blossom.links = blossom.links[start:] + blossom.links[:start]
            blossom.base = base
            waiting.append((parts[0], base))
            for place in range(1, len(parts), 2):
                one, other = links[place]
                self.mate[one], self.mate[other] = other, one
                waiting += [(parts[place], one), (parts[place + 1], other)]
