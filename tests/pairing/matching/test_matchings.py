"""The two matchings, against rustworkx and against trying everything."""

import random
from itertools import combinations, permutations

import rustworkx

from pairingsheet.pairing.matching.blossom import cheapest_mates
from pairingsheet.pairing.matching.unweighted import Matching, set_of


def best_by_rustworkx(size, gains):
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from([(a, b, gain) for (a, b), gain in gains.items()])
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)


def edges_of(size, links):
    return {v: set_of(sum(link) - v for link in links if v in link) for v in range(size)}


def random_links(chance, size):
    density = chance.choice([2.5 / size, 4 / size, 0.5])
    return [link for link in combinations(range(size), 2) if chance.random() < density]


def test_as_many_pairs_as_possible_and_who_could_be_spared():
    chance = random.Random(1)
    spared = 0
    for _ in range(600):
        size = chance.randint(3, 25)
        links = random_links(chance, size)
        matching = Matching(edges_of(size, links), range(size // 2))
        matching = matching.extended(range(size // 2, size))
        most = len(best_by_rustworkx(size, dict.fromkeys(links, 1)))
        assert len(matching.mate) == 2 * most
        assert all((a, b) in links for a, b in matching.mate.items() if a < b)
        if size - 2 * most == 1 or (2 * most < size < 12):
            spared += 1
            assert set(matching.spare()) == {
                v
                for v in range(size)
                if len(best_by_rustworkx(size, {k: 1 for k in links if v not in k})) == most
            }
    assert spared > 100


def test_first_mates_are_the_first_in_order():
    chance = random.Random(2)
    tried = 0
    for _ in range(600):
        links = [(a, b) for a in range(5) for b in range(5, 10) if chance.random() < 0.55]
        ways = (list(enumerate(mates)) for mates in permutations(range(5, 10)))
        if first := next((way for way in ways if set(way) <= set(links)), None):
            tried += 1
            matching = Matching(edges_of(10, links), range(10))
            assert matching.take_first_mates(range(5), set_of(range(5, 10))) == first
    assert tried > 100


def test_the_cheapest_pairing():
    chance = random.Random(3)
    for _ in range(1000):
        size = 2 * chance.randint(1, 16)
        spread = chance.choice([2, 20, 10**9])
        links = {*random_links(chance, size), *((v, v + 1) for v in range(0, size, 2))}
        costs = {link: chance.randint(-spread, spread) for link in sorted(links)}
        rows = [{} for _ in range(size)]
        for (a, b), cost in costs.items():
            rows[a][b] = rows[b][a] = cost << 1100
        mates = cheapest_mates(rows)
        assert [mates[mate] for mate in mates] == list(range(size))
        best = best_by_rustworkx(size, {link: spread + 1 - cost for link, cost in costs.items()})
        least = sum(costs[min(link), max(link)] for link in best)
        assert sum(costs[a, b] for a, b in enumerate(mates) if a < b) == least
