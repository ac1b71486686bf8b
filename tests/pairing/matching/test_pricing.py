import random
from itertools import combinations

import pytest

from pairingsheet.pairing.matching.pricing import cheapest_pairs
from tests.support.swiss import least_total


def costs_of(shape, size, chance):
    """Classes, and each pair's cost on top of the floor between them."""
    classes = sorted(chance.randrange(5) if shape == "groups" else 0 for _ in range(size))
    spots = [complex(chance.randrange(60), chance.randrange(60)) for _ in range(size)]
    most = chance.choice([2, 5, 1000, 2**80])
    extra = {
        "groups": lambda a, b: chance.choice([0, 1, 2, 7, 30, 10**6]),
        "random": lambda a, b: chance.randrange(most),
        "plane": lambda a, b: int(abs(spots[a] - spots[b])),
        "triples": lambda a, b: chance.randrange(9) + sum(9 * m * (a % m != b % m) for m in (3, 9)),
    }[shape]
    pairs = combinations(range(size), 2)
    return classes, {(a, b): floor(classes[a], classes[b]) + extra(a, b) for a, b in pairs}


def floor(upper, lower):
    return 100 * (upper - lower) ** 2


@pytest.mark.parametrize("shape", ["groups", "random", "plane", "triples"])
def test_the_total_is_that_of_a_matching_over_all_pairs(shape):
    for seed in range(250):
        chance = random.Random(seed)
        size = 2 * chance.randint(1, 30)
        classes, costs = costs_of(shape, size, chance)

        def cost(a, b, costs=costs):
            return costs[a, b]

        pairs = cheapest_pairs(classes, cost, floor, [])
        assert sorted(v for pair in pairs for v in pair) == list(range(size))
        assert sum(costs[pair] for pair in pairs) == least_total(size, cost), seed


def test_floors_spare_most_pairs_of_a_large_field():
    asked = []
    classes = [vertex // 125 for vertex in range(1000)]

    def cost(a, b):
        asked.append((a, b))
        return floor(classes[a], classes[b])

    pairs = cheapest_pairs(classes, cost, floor, [])
    assert len(asked) < 10_000
    assert sum(cost(*pair) for pair in pairs) == 400
