"""The shortcuts change nothing, and ordinary large brackets do take them."""

import random

from pairingsheet.pairing.dutch.counting import pair_by_counting
from pairingsheet.pairing.dutch.entrants import ranked_entrants
from pairingsheet.pairing.dutch.field import Field
from pairingsheet.pairing.dutch.search import decide_all
from pairingsheet.pairing.dutch.weighing import pair_by_weighing
from tests.support.dutch_events import field_of, played, random_event


def decisions_of(event):
    for request, pairing in event:
        if pairing:
            entrants = ranked_entrants(request, request.entrants)
            yield from decide_all(Field(entrants, request.section.kept_apart(request.round)))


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
