import csv
import re
from fractions import Fraction

import pytest

from pairingsheet.event.games import Game
from pairingsheet.event.players import Player
from pairingsheet.event.problems import Unreadable
from pairingsheet.event.results import FIRST_WINS
from pairingsheet.event.sections import Section
from pairingsheet.ranking.fide import ROUND_ROBIN, SWISS
from pairingsheet.ranking.scorecards import scores_after
from pairingsheet.ranking.standings import rank_players
from tests.support.data import DATA, data_files, needs_data
from tests.support.gacrux import gacrux_standings
from tests.support.settings import settings_with
from tests.support.trf import read_trf

COMMON = ["DE", "WIN", "DE/P", "WON", "BPG", "BWG", "PS", "PS/C1", "PS/C2", "REP", "STD", "SB"]
COMMON += ["SB/C1", "SB/C2", "SB/M1", "SB/P", "ARO", "ARO/C1", "ARO/M2", "TPR", "PTP", "APRO"]
COMMON += ["APPO", "RTNG/R", "RTNG", "TPN/R", "TPN"]
IN_SWISS = [*COMMON, "BH", "BH/C1", "BH/C2", "BH/M1", "BH/M2", "BH/C1/P", "AOB"]
IN_SWISS += ["FB", "FB/C1", "AOB/F"]  # last: in gacrux they disturb a later Buchholz
IN_ROUND_ROBIN = [*COMMON, "KS", "KS/L+1", "KS/L-2"]


def standings_of(path, codes):
    event = read_trf(path)
    settings = event.setup.shared.with_values(tie_breaks=tuple(codes), unrated_rating=1400)
    section = Section(settings, event.players, event.games)
    scoring = ROUND_ROBIN if settings.system == "round-robin" else SWISS
    return rank_players(scores_after(section, section.scored_rounds), scoring)


def table(name):
    return list(csv.DictReader((DATA / "chess/tiebreaks" / name).read_text().splitlines()))


@needs_data
@pytest.mark.parametrize("name", ["held-swiss.derived-2026.csv", "held-rr.printed-2023.csv"])
def test_values_of_the_worked_exercises(name):
    rows = table(name)
    codes = [code for code in rows[0] if code not in ("TPN", "PTS", "rank_PTS_DE")]
    standings = standings_of(DATA / f"chess/tiebreaks/{name.split('.')[0]}.trf", codes)
    for code, values in zip(["PTS", *codes], standings.values, strict=True):
        assert values == {int(r["TPN"]): Fraction(r[code]) if r[code] else None for r in rows}, code


@needs_data
@pytest.mark.parametrize("name", ["held-swiss9", "held-rr"])
def test_direct_encounter_in_the_worked_exercises(name):
    ranks = {int(row["TPN"]): int(row["rank_PTS_DE"]) for row in table(f"{name}.printed-2023.csv")}
    assert standings_of(DATA / f"chess/tiebreaks/{name}.trf", ["DE"]).ranks == ranks


@pytest.mark.parametrize(
    "path",
    [
        *data_files("chess/real/[!f]*.trf"),  # gacrux refuses frankfurt-2005
        *data_files("chess/tiebreaks/*.trf"),
        *data_files("chess/generated/*.trf")[::23],
    ],
)
def test_values_and_ranks_are_those_of_gacrux(path):
    all_play_all = read_trf(path).setup.shared.system == "round-robin"
    codes = IN_ROUND_ROBIN if all_play_all else IN_SWISS
    ours = standings_of(path, codes)
    theirs = gacrux_standings(path, codes, ours.scores.rounds, all_play_all=all_play_all)
    for column, figure in enumerate(ours.order):
        assert ours.values[column] == {p: v[column] for p, (_, v) in theirs.items()}, figure.code
    assert ours.ranks == {player: rank for player, (rank, _) in theirs.items()}


@needs_data
def test_each_working_states_its_value():
    standings = standings_of(DATA / "chess/tiebreaks/held-swiss.trf", IN_SWISS)
    for figure, values in zip(standings.order[1:], standings.values[1:], strict=True):
        for player, value in values.items():
            text = figure.working(standings.scores, player).replace("½", ".5")
            if value is None:
                assert "undefined" in text
            elif not figure.code.startswith("DE"):
                assert value in map(Fraction, re.findall(r"\d*\.?\d+", text)), text


def four_players(tie_breaks, ratings=(None,) * 4):
    players = tuple(Player(i + 1, "ABCD"[i], ratings[i]) for i in range(4))
    wins = [(1, 2, 1), (1, 3, 4), (2, 2, 3), (2, 1, 4), (3, 1, 3), (3, 4, 2)]
    games = tuple(Game(*win, FIRST_WINS) for win in wins)
    return scores_after(Section(settings_with(rounds=3, tie_breaks=tie_breaks), players, games), 3)


def test_direct_encounter_says_who_beat_whom():
    standings = rank_players(four_players(("de", "sb")), ROUND_ROBIN)
    assert [place.player.name for place in standings.places] == ["B", "A", "C", "D"]
    assert standings.order[1].working(standings.scores, 3).startswith("C beat D: 1st")


def test_one_unrated_player_leaves_rating_tie_breaks_undefined():
    scores = four_players((), (2000, 1900, 1500, None))
    assert set(SWISS.tie_break("ARO").values(scores, ()).values()) == {None}


def test_rating_change_counts_rated_opponents_up_to_400_points_away():
    scores = four_players((), (2000, 1900, 1500, None))
    change = SWISS.extras(scores)[1].values(scores, ())
    assert change[1] == 20 * (1 - Fraction("0.64") - Fraction("0.92"))
    assert change[4] is None
    assert not SWISS.extras(four_players(()))


@pytest.mark.parametrize("code", ["BH", "FB", "AOB", "XYZ", "", "SB/C3", "SB/C1/M1", "WIN/C1"])
def test_unsuitable_codes_are_refused(code):
    with pytest.raises(Unreadable):
        ROUND_ROBIN.tie_break(code)


def test_codes_are_made_canonical():
    codes = [SWISS.tie_break(code).code for code in ("bh-c1", "GE", "sb / p / c2")]
    assert codes == ["BH/C1", "REP", "SB/C2/P"]
