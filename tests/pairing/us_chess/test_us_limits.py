"""Seeded events, judged by brute force and by the rules restated here."""

import re
from collections import Counter
from itertools import combinations

import pytest

from pairingsheet.event.results import Kind, Outcome
from pairingsheet.pairing.us_chess import completion
from pairingsheet.pairing.us_chess.engine import pair_us_chess
from pairingsheet.ranking.scorecards import Side
from tests.support.swiss import all_rounds, least_total
from tests.support.us_chess import seeded_rounds

EVENTS = [(seed, 5 + seed * 7 % 44, 4 + seed % 4) for seed in range(40)]


def met(request, a, b):
    return any(e.played and e.opponent == b for e in request.scores.cards[a].entries)


def colours(request, player):
    entries = request.scores.cards[player].entries
    return [1 if e.side is Side.FIRST else -1 for e in entries if e.played]


def conflicts(request, *boards):
    """Boards where both need one colour to equalise, and where both are due one colour."""
    unequal = same = 0
    for board in boards:
        a, b = (colours(request, player) for player in board)
        unequal += sum(a) * sum(b) > 0
        same += bool(a and b) and (sum(a) or a[-1]) * (sum(b) or b[-1]) > 0
    return unequal, same


def free_points(request, player):
    entries = request.scores.cards[player].entries
    won = (e.kind is Kind.FORFEIT and e.outcome is Outcome.WIN for e in entries)
    return any(won) or any(e.kind is Kind.BYE for e in entries)


@pytest.fixture(scope="module")
def rounds():
    return [made for event in EVENTS for made in seeded_rounds(*event)]


def test_everybody_is_paired_once_and_has_reasons(rounds):
    for request, pairing in rounds:
        seated = [p for a, b, _ in pairing.pairs for p in (a, b)] + [pairing.bye]
        assert sorted(filter(None, seated)) == sorted(request.entrants)
        assert all(len(pairing.explain(player)) >= 2 for player in request.entrants)


def test_there_is_no_rematch_and_no_second_free_point_that_could_be_avoided(rounds):
    for request, pairing in rounds:
        again = sum(met(request, a, b) for a, b, _ in pairing.pairs)
        own = again, bool(pairing.bye and free_points(request, pairing.bye))
        if any(own):
            assert len(request.entrants) <= 10
            assert own == min(
                (
                    sum(met(request, a, b) for a, b in pairs if b),
                    any(free_points(request, a) for a, b in pairs if not b),
                )
                for pairs in all_rounds([*request.entrants, *[None] * bool(pairing.bye)])
            )


def test_no_more_players_leave_the_upper_groups_than_must(rounds):
    for request, pairing in rounds:
        if len(request.entrants) <= 2 * request.section.settings.rounds + 2:
            continue  # here a round may be changed for the sake of a later one
        players = [p for p in request.entrants if p != pairing.bye]
        points = {p: request.scores.cards[p].points for p in players}
        levels = sorted(set(points.values()))

        def cost(a, b, request=request, points=points, levels=levels):
            steps = 2 ** levels.index(points[a]) - 2 ** levels.index(points[b])
            return abs(steps) + 2**40 * met(request, a, b)

        least = least_total(len(players), lambda a, b, p=players, cost=cost: cost(p[a], p[b]))
        assert sum(cost(a, b) for a, b, _ in pairing.pairs) == least


def test_every_switch_is_within_the_limit_that_it_names(rounds):
    seen = Counter()
    for request, pairing in rounds:
        for text in {text for p in request.entrants for text in pairing.explain(p)}:
            if found := re.search(r"(\w+) of (\d+) point.*limit (\d+)", text):
                assert int(found[2]) <= int(found[3])
                seen[found[1], found[3]] += 1
    assert len(seen) == 6


def groups_of(request, pairing):
    """Each score group's own boards and its players by rating, if all are rated differently."""
    cards, groups = request.scores.cards, {}
    for a, b, _ in pairing.pairs:
        if cards[a].points == cards[b].points:
            groups.setdefault(cards[a].points, []).append((a, b))
    for boards in groups.values():
        ratings = {p: cards[p].player.rating for board in boards for p in board}
        if None not in ratings.values() and len(set(ratings.values())) == len(ratings):
            yield boards, sorted(ratings, key=ratings.get, reverse=True), ratings


def test_colours_are_as_good_as_any_one_switch_within_the_limits_makes_them():
    checked = 0
    for seed in range(20):
        for request, pairing in seeded_rounds(seed, 30 + seed, 5, unrated=0):
            for boards, order, ratings in groups_of(request, pairing):
                half = len(order) // 2
                natural = list(zip(order[:half], order[half:], strict=True))
                reasons = " ".join(text for p in order for text in pairing.explain(p))
                if "no limit" in reasons or any(met(request, *board) for board in natural):
                    continue
                own, plain = conflicts(request, *boards), conflicts(request, *natural)
                assert own < plain or set(map(frozenset, boards)) == set(map(frozenset, natural))
                for (a, c), (b, d) in combinations(natural, 2):
                    rest = [board for board in natural if board[0] not in (a, b)]
                    other = conflicts(request, *rest, (a, d), (b, c))
                    size = min(ratings[a] - ratings[b], ratings[c] - ratings[d])
                    runs = any(abs(sum(colours(request, p)[-2:])) == 2 for p in (a, b, c, d))
                    if not (runs or met(request, a, d) or met(request, b, c)):
                        checked += 1
                        assert not (size <= 80 and other < own)
                        assert not (size <= 200 and other[0] < own[0])
    assert checked > 1000


def test_team_mates_below_plus_two_never_meet_unless_one_school_is_half_the_field():
    for seed in range(8):
        for request, pairing in seeded_rounds(seed, 31 + seed, 5, schools=4):
            clubs = Counter(request.section.by_id[p].club for p in request.entrants)
            if 2 * max(clubs.values()) > len(request.entrants):
                continue
            for board in pairing.pairs:
                a, b = (request.scores.cards[player] for player in board[:2])
                if a.player.club == b.player.club:
                    assert 2 * min(a.points, b.points) >= request.round + 1


@pytest.mark.parametrize(("size", "schools"), [(45, 2), (56, 2), (60, 3)])
def test_with_large_schools_the_odd_players_are_those_of_a_full_search(size, schools, monkeypatch):
    quick = list(seeded_rounds(size, size, 5, schools=schools))
    for limit in ("SMALL_FIELD", "MIN_TRIES"):
        monkeypatch.setattr(completion, limit, 10**9)
    for request, pairing in quick:
        assert pair_us_chess(request).pairs == pairing.pairs


def test_six_players_get_five_rounds_without_a_rematch():
    for seed in range(15):
        for request, pairing in seeded_rounds(seed, 6, 5):
            if len(request.entrants) < 6:
                break
            assert not any(met(request, a, b) for a, b, _ in pairing.pairs)
