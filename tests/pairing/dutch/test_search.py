"""The shortcuts change nothing, and ordinary large brackets do take them."""

import random
from dataclasses import replace

from pairingsheet.event.wishes import Wish
from pairingsheet.pairing.dutch.counting import pair_by_counting
from pairingsheet.pairing.dutch.entrants import ranked_entrants
from pairingsheet.pairing.dutch.field import Field
from pairingsheet.pairing.dutch.search import decide_all
from pairingsheet.pairing.dutch.weighing import Reach, _remainder_order, _Weighing, pair_by_weighing
from tests.support.dutch_events import field_of, played, random_event


def decisions_of(event):
    for request, pairing in event:
        if pairing:
            entrants = ranked_entrants(request, request.entrants)
            yield from decide_all(Field(entrants, request.groups_apart))


def test_counting_and_weighing_agree():
    counted = 0
    for seed in range(60):
        for bracket, _, _ in decisions_of(random_event(seed, 10, 70)):
            if (pairs := pair_by_counting(bracket)) is not None:
                counted += 1
                assert sorted(pairs) == sorted(pair_by_weighing(bracket)), seed
    assert counted > 1000


def test_large_brackets_need_no_weighing():
    event = played(field_of(1001, rounds=9), random.Random(1))
    large = [d.bracket for d in decisions_of(event) if len(d.bracket.players) > 50]
    assert len(large) > 40
    assert all(pair_by_counting(bracket) is not None for bracket in large)


def test_with_half_kept_apart_the_shortcuts_agree_with_weighing_the_whole_field():
    for seed in range(8):
        club = frozenset(random.Random(seed).sample(range(1, 31), 15 - seed % 2))
        section = replace(field_of(30, rounds=4), wishes=(Wish(club),))
        for bracket, pairs, _ in decisions_of(played(section, random.Random(seed))):
            whole = _Weighing(bracket, Reach.FIELD)
            whole._first_of_remainder = lambda vertices, rest, half, scales=whole: scales._cheapest(
                vertices, *_remainder_order(rest, half)
            )
            assert sorted(pairs) == sorted(whole.first_best()[0]), seed
