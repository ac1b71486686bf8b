import csv
import random

import pytest

from pairingsheet.event.games import Game
from pairingsheet.event.results import ADJOURNED, BYE, DRAW, FIRST_WINS, PENDING, SECOND_WINS
from pairingsheet.event.spelling import read_result
from pairingsheet.pairing.bracket import bracket_of
from tests.support.data import data_files


def bracket(size, *games, third=False, last_rounds=None):
    def withdrawn(id_, round_):
        return round_ > (last_rounds or {}).get(id_, round_)

    return bracket_of(range(1, size + 1), games, 6, third_place=third, withdrawn=withdrawn)


def beats(round_, winner, loser):
    return Game(round_, winner, loser, FIRST_WINS)


def next_up(playoff):
    return [match.players for match in playoff.to_pair()]


def order(playoff):
    return [player for (player,) in playoff.places()]


def test_the_top_eight_meet_in_the_official_order():
    assert next_up(bracket(8)) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    assert [s.name for s in bracket(9).stages] == [
        "Round of 16",
        "Quarter-finals",
        "Semi-finals",
        "Final",
    ]


def test_the_top_seeds_have_the_byes():
    assert next_up(bracket(6)) == [(4, 5), (3, 6)]


def test_an_upset_does_not_reseed_and_the_better_seed_is_named_first():
    played = bracket(8, beats(6, 8, 1), beats(6, 4, 5), beats(6, 2, 7), Game(6, 3, 6, SECOND_WINS))
    assert next_up(played) == [(4, 8), (2, 6)]
    assert order(played) == [2, 4, 6, 8, 1, 3, 5, 7]


@pytest.mark.parametrize("result", [PENDING, ADJOURNED, DRAW])
def test_a_stage_waits_for_a_winner_in_every_match(result):
    waiting = bracket(4, beats(6, 1, 4), Game(6, 2, 3, result))
    assert next_up(waiting) == []
    assert not waiting.is_over
    assert waiting.stages[0].matches[1].lacks_winner == (result is DRAW)


def test_the_match_for_third_decides_between_the_losing_semi_finalists():
    semis = beats(6, 4, 1), beats(6, 2, 3)
    assert next_up(bracket(4, *semis, third=True)) == [(2, 4), (1, 3)]
    assert not bracket(4, *semis, beats(7, 4, 2), third=True).is_over
    assert order(bracket(4, *semis, beats(7, 4, 2), beats(7, 3, 1), third=True)) == [4, 2, 3, 1]
    assert order(bracket(4, *semis, beats(7, 4, 2))) == [4, 2, 1, 3]


def test_a_withdrawal_gives_the_opponent_a_walkover():
    assert next_up(bracket(4, last_rounds={1: 5})) == [(2, 3)]
    assert next_up(bracket(4, beats(6, 2, 3), last_rounds={1: 5})) == [(2, 4)]


def test_when_both_have_left_nobody_goes_on():
    playoff = bracket(4, beats(6, 3, 2), last_rounds={1: 5, 4: 5})
    assert playoff.is_over
    assert order(playoff) == [3, 1, 2, 4]


def test_a_corrected_result_leaves_the_later_game_stray():
    final = beats(7, 1, 2)
    assert bracket(4, beats(5, 1, 2), beats(6, 4, 1), beats(6, 2, 3), final).stray == [final]


def test_a_row_for_a_bye_fits_only_where_there_is_one():
    wrong = Game(6, 2, None, BYE)
    assert bracket(3, Game(6, 1, None, BYE), wrong).stray == [wrong]


@pytest.mark.parametrize("size", [*range(2, 20), 33, 100])
def test_any_field_is_played_out_with_one_loss_each(size):
    chance, games = random.Random(size), []
    while not (playoff := bracket(size, *games)).is_over:
        assert playoff.to_pair()
        games += [beats(m.round, *chance.sample(m.players, 2)) for m in playoff.to_pair()]
    assert sorted(game.second for game in games) == sorted(order(playoff)[1:])
    assert order(playoff)[:2] == list(games[-1].players)
    assert not playoff.stray


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


@pytest.mark.parametrize("path", data_files("magic/*/playoff.csv"))
def test_real_playoffs_fit_the_bracket_and_end_in_the_published_order(path):
    """Players are numbered by their published place, and seeded by their Swiss figures."""
    published = rows_of(path.with_name("expected.csv"))
    ids = {row["player"]: number for number, row in enumerate(published, 1)}
    games = [
        Game(int(r["round"]), ids[r["player1"]], ids[r["player2"]], read_result(r["result"], 5))
        for r in rows_of(path)
    ]
    cut = sorted({player for game in games for player in game.players})
    figures = ("points", "omw", "gw", "ogw")
    seeds = sorted(cut, key=lambda id_: [-float(published[id_ - 1][f]) for f in figures])
    playoff = bracket_of(
        seeds, games, games[0].round, third_place=False, withdrawn=lambda *_: False
    )
    assert (playoff.stray, playoff.is_over) == ([], True)
    assert order(playoff) == cut
