"""Narrowing a choice by prices, against trying every pairing."""

import random
from itertools import combinations

from pairingsheet.pairing.dutch.choice import Choice
from pairingsheet.pairing.matching.unweighted import Matching, set_of
from tests.support.swiss import all_rounds

SIZE = 8
PAIRINGS = list(all_rounds(list(range(SIZE))))


def pairings_in(edges):
    return [pairs for pairs in PAIRINGS if all(edges[a] >> b & 1 for a, b in pairs)]


def partners(vertex, pairs):
    return set_of(sum(pair) - vertex for pair in pairs if vertex in pair)


def test_just_the_cheapest_pairings_are_kept_or_else_nothing_changes():
    chance, answers = random.Random(1), []
    for _ in range(300):
        links = [link for link in combinations(range(SIZE), 2) if chance.random() < 0.6]
        costs = {link: chance.randrange(4) for link in links}
        edges = {vertex: partners(vertex, links) for vertex in range(SIZE)}
        if not (possible := pairings_in(edges)):
            continue
        at_cost = [[link for link in links if costs[link] == cost] for cost in range(4)]
        rows = {v: {cost: partners(v, these) for cost, these in enumerate(at_cost)} for v in edges}
        totals = [sum(map(costs.get, pairs)) for pairs in possible]
        best = [p for p, total in zip(possible, totals, strict=True) if total == min(totals)]

        choice = Choice(Matching(edges, edges))
        answers.append(choice.keep_cheapest(rows))
        assert pairings_in(choice.edges) == (best if answers[-1] else possible)
    assert answers.count(True) > 150
    assert answers.count(False) > 10
