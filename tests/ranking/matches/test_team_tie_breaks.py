import csv
from dataclasses import replace
from fractions import Fraction

import pytest

from pairingsheet.event.games import Game
from pairingsheet.event.matches import score_result
from pairingsheet.event.players import Player
from pairingsheet.event.problems import Unreadable
from pairingsheet.event.sections import Section
from pairingsheet.ranking.matches.codes import ROUND_ROBIN, SWISS
from pairingsheet.ranking.scorecards import scores_after
from pairingsheet.ranking.standings import rank_players
from pairingsheet.systems.registry import system_named
from tests.support.data import needs_data
from tests.support.team_data import TEAMS, generated_events, section_in
from tests.support.team_events import random_event, random_round_robin
from tests.support.team_oracle import differences_in_standings


def ranked(section, *codes):
    section = replace(section, settings=section.settings._replace(tie_breaks=codes))
    return rank_players(scores_after(section, section.paired_rounds), SWISS)


def rows_of(name):
    with (TEAMS / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@needs_data
def test_the_generated_events_have_their_values_and_ranks():
    for name, section, answers in generated_events():
        scores = scores_after(section, section.paired_rounds)
        for code, expected in answers["values"].items():
            figure = SWISS.tie_break(code)
            assert (figure.code, list(figure.values(scores, ()).values())) == (code, expected), name
        for codes, expected in answers["ranks"].items():
            ranks = ranked(section, *codes.split()[1:]).ranks
            assert [ranks[team.id] for team in section.players] == expected, (name, codes)


@pytest.fixture(scope="module")
def exercise():
    return section_in((TEAMS / "exercises/held-teams.trf").read_text())


@needs_data
def test_fides_exercise_has_its_values(exercise):
    rows = rows_of("exercises/held-teams.derived-2026.csv")
    scores = scores_after(exercise, 7)
    for code in list(rows[0])[1:]:
        values = SWISS.tie_break(code).values(scores, ())
        assert values == {int(row["team"]): Fraction(row[code]) for row in rows}, code


@needs_data
def test_fides_exercise_on_direct_encounter_follows_the_text_of_2026(exercise):
    """Under 13.3.3 a subgroup starts again on match points, so teams 1 and 2 change places."""
    rows = rows_of("exercises/held-teams.printed-2023.csv")
    printed = {int(row["team"]): int(row["rank MPTS EDE"]) for row in rows}
    assert ranked(exercise, "EDE").ranks == printed | {1: printed[2], 2: printed[1]}
    for code in ("EDEBT", "EDEBB", "EDET", "EDEB"):
        ranks = ranked(exercise, code).ranks
        assert ranks[11] + 1 == ranks[14]


@needs_data
def test_the_olympiad_of_2022_has_its_published_figures():
    matches = rows_of("real/olympiad-2022-open.matches.csv")
    names = dict.fromkeys(row[side] for row in matches for side in ("team1", "team2"))
    ids = {name: id_ for id_, name in enumerate(names, 1)}
    games = tuple(
        Game(
            int(row["round"]),
            ids[row["team1"]],
            ids[row["team2"]],
            score_result(Fraction(row["points1"]), Fraction(row["points2"])),
        )
        for row in matches
    )
    settings = system_named("team-swiss").defaults._replace(rounds=11)
    section = Section(settings, tuple(Player(id_, name) for name, id_ in ids.items()), games)
    standings = rank_players(scores_after(section, 11), SWISS)
    published = rows_of("real/olympiad-2022-open.published.csv")
    assert len(published) == 6
    for row in published:
        ours = [values[ids[row["team"]]] for values in standings.values]
        assert ours == [Fraction(row[key]) for key in ("MP", "TB1", "TB2", "TB3")]
    assert standings.places[0].player.name == "Uzbekistan"


@pytest.mark.parametrize("seed", range(3))
def test_gacrux_ranks_our_exports_as_we_do(seed):
    swiss = [after for _, _, after in random_event(seed, 5, 10) if after][-1]
    assert differences_in_standings(swiss) == []
    assert differences_in_standings(random_round_robin(seed), all_play_all=True) == []


def test_every_tie_break_shows_its_working():
    section = [after for _, _, after in random_event(1, 8, 8) if after][-1]
    standings = ranked(section, "EDE", "BC", "TBR", "BBE", "EMGSB/C1", "SSSC", "WON:GP", "BH:GP")
    for figure in standings.order:
        assert all(figure.working(standings.scores, team) for team in section.by_id), figure.code


def test_board_tie_breaks_are_not_used_where_a_match_has_only_its_score():
    section = [after for _, _, after in random_event(1, 8, 8) if after][-1]
    bare = replace(section, games=tuple(game._replace(parts=()) for game in section.games))
    standings = ranked(bare, "BC", "TBR", "GPTS")
    assert set(standings.values[1].values()) == set(standings.values[2].values()) == {None}
    assert standings.ranks == ranked(section, "GPTS").ranks


@pytest.mark.parametrize("text", ["GPTS:MP", "BH:XP", "EDE/C1", "SSSC/K0", "MP", ":MP", "BC/C1"])
def test_a_wrong_code_is_refused(text):
    with pytest.raises(Unreadable):
        SWISS.tie_break(text)


def test_codes_are_read_in_any_case_and_buchholz_is_not_for_a_round_robin():
    codes = ["mpvgp", "bh:gp / c1", "sssc/k4/c1", "emgsb-c1"]
    assert [SWISS.tie_break(c).code for c in codes] == [
        "MPvGP",
        "BH:GP/C1",
        "SSSC/C1/K4",
        "EMGSB/C1",
    ]
    with pytest.raises(Unreadable, match="not for a round robin"):
        ROUND_ROBIN.tie_break("BH:MP")
