"""Events with known right answers, put through the commands alone."""

import csv
import io
import re
from collections import namedtuple

import pytest

from pairingsheet.cli import main
from tests.support.data import DATA, data_files, needs_data

Outcome = namedtuple("Outcome", "status out err")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(*words, status=0):
        outcome = Outcome(main([str(word) for word in words]), *capsys.readouterr())
        assert status in (None, outcome.status), outcome.out + outcome.err
        return outcome

    return command


def rows_in(text):
    return list(csv.DictReader(io.StringIO(text)))


def rows_of(path):
    return rows_in(path.read_text(encoding="utf-8"))


def about(folder):
    lines = (folder / "about.txt").read_text(encoding="utf-8").splitlines()
    return dict(line.split(": ", 1) for line in lines)


def settings(values):
    return [word for label, value in values.items() for word in ("--set", f"{label}={value}")]


def standings(run, book):
    return rows_in(run("standings", book, "--csv").out)


def by_player(rows):
    return {row["player"]: row for row in rows}


def figures(rows, *columns):
    return {row["player"]: [float(row[column]) for column in columns] for row in rows}


def new_from_lists(run, system, players, games, values):
    lists = "--players", players, "--games", games
    run("new", "e.xlsx", "--system", system, *lists, *settings(values))
    return standings(run, "e.xlsx")


def magic_settings(facts):
    values = {"Rounds": facts["swiss_rounds"], "Playoff": int(facts["top_cut"]) or "none"}
    if facts["day_cut_after_round"] != "none":
        values["Day one rounds"] = facts["day_cut_after_round"]
    return values


def published_magic(folder):
    rows = rows_of(folder / "expected.csv")
    return [row | {"gw": max(float(row["gw"]), 1 / 3)} for row in rows]


def assert_magic_figures(ours, published):
    found = figures(ours, "points", "OMW", "GW", "OGW")
    wanted = figures(published, "points", "omw", "gw", "ogw")
    assert found == {name: pytest.approx(values, abs=1e-6) for name, values in wanted.items()}


@pytest.mark.parametrize("folder", data_files("magic/*"))
def test_a_magic_event_ends_as_published(run, folder, tmp_path):
    games = (folder / "games.csv").read_text()
    if (folder / "playoff.csv").exists():
        games += (folder / "playoff.csv").read_text().split("\n", 1)[1]
    (tmp_path / "games.csv").write_text(games)
    values = magic_settings(about(folder))
    ours = new_from_lists(run, "magic", folder / "players.csv", "games.csv", values)
    published = published_magic(folder)
    assert_magic_figures(ours, published)
    ranks = [int(row["rank"]) for row in ours]
    for place, row in enumerate(published, 1):
        rank = int(by_player(ours)[row["player"]]["rank"])
        assert rank <= place < rank + ranks.count(rank), row["player"]


@pytest.mark.parametrize("folder", data_files("magic/00*"))
def test_a_magic_event_needs_no_settings_for_its_figures(run, folder):
    ours = new_from_lists(run, "magic", folder / "players.csv", folder / "games.csv", {})
    assert_magic_figures(ours, published_magic(folder))


def new_go_event(run, folder, tmp_path):
    facts = about(folder)
    codes = [code.upper().replace("DIRECT", "DE") for code in facts["order"].split(", ")[1:]]
    values = {
        "Rounds": facts["rounds"],
        "Start from": "rank",
        "Absence points": facts["absent_points"],
        "Bye points": facts["bye_points"],
        "Round down": facts["round_down"],
        "Unplayed counts half": facts["unplayed_as_half_in_sos"],
        "Tie-breaks": ", ".join(codes),
    }
    if facts["system"] == "mcmahon":
        values |= {"Bar": facts["bar"], "Floor": facts["floor"]}
    players = folder / "players.csv"
    if (raised := facts.get("start_plus_one", "none")) != "none":
        heading, *lines = players.read_text().splitlines()
        lines = [f"{line},{int(line.split(',')[0] in raised)}" for line in lines]
        players = tmp_path / "players.csv"
        players.write_text("\n".join([f"{heading},start correction", *lines]))
    system = "mcmahon" if facts["system"] == "mcmahon" else "go-swiss"
    return new_from_lists(run, system, players, folder / "games.csv", values)


@pytest.mark.parametrize("folder", data_files("go/*"))
def test_a_go_event_is_scored_as_opengotha_scores_it(run, folder, tmp_path):
    ours = new_go_event(run, folder, tmp_path)
    extra = rows_of(folder / "extra.csv")
    assert figures(ours, "rank") == figures(extra, "place")
    run("set", "e.xlsx", "Tie-breaks=SOS, SOSOS, SODOS, SOS-1, SOS-2")
    ours = standings(run, "e.xlsx")
    score = "MMS" if about(folder)["system"] == "mcmahon" else "points"
    expected = figures(rows_of(folder / "expected.csv"), "mms", "sos", "sosos", "sodos")
    assert figures(ours, score, "SOS", "SOSOS", "SODOS") == expected
    assert figures(ours, "SOS-1", "SOS-2") == figures(extra, "sos1", "sos2")


@pytest.mark.parametrize("folder", data_files("go/*"))
def test_a_go_event_comes_back_from_its_results_file(run, folder, tmp_path):
    ours = new_go_event(run, folder, tmp_path)
    run("export", "e.xlsx", "e.h9")
    run("new", "again.xlsx", "--from", "e.h9")
    again = standings(run, "again.xlsx")
    columns = [column for column in ours[0] if column not in ("id", "player")]
    assert figures(again, *columns) == figures(ours, *columns)


@needs_data
def test_the_worked_elo_example(run):
    folder = DATA / "elo"
    ours = new_from_lists(run, "elo", folder / "players.csv", folder / "games.csv", {"K": 50})
    expected = rows_of(folder / "expected.csv")
    assert [row["player"] for row in ours] == [row["player"] for row in expected]
    assert [float(row["rating"]) for row in ours] == pytest.approx(
        [float(row["rating"]) for row in expected], abs=1e-9, rel=0
    )


@needs_data
@pytest.mark.parametrize("name", ["held-swiss.derived-2026", "held-rr.printed-2023"])
def test_the_tie_break_exercises(run, name):
    folder = DATA / "chess" / "tiebreaks"
    expected = rows_of(folder / f"{name}.csv")
    codes = [code for code in expected[0] if code not in ("TPN", "PTS", "rank_PTS_DE")]
    source = folder / f"{name.split('.')[0]}.trf"
    run("new", "e.xlsx", "--from", source, *settings({"Tie-breaks": ", ".join(codes)}))
    ours = {row["id"]: row for row in standings(run, "e.xlsx")}
    for row in expected:
        assert float(ours[row["TPN"]]["points"]) == float(row["PTS"])
        for code in filter(row.get, codes):
            found = float(ours[row["TPN"]][code])
            assert found == pytest.approx(float(row[code]), abs=0.0051), (row["TPN"], code)


@needs_data
@pytest.mark.parametrize("name", ["held-swiss9", "held-rr"])
def test_the_exercises_in_direct_encounter(run, name):
    folder = DATA / "chess" / "tiebreaks"
    run("new", "e.xlsx", "--from", folder / f"{name}.trf", "--set", "Tie-breaks=DE")
    expected = rows_of(folder / f"{name}.printed-2023.csv")
    ranks = {row["id"]: row["rank"] for row in standings(run, "e.xlsx")}
    assert ranks == {row["TPN"]: row["rank_PTS_DE"] for row in expected}


def player_lines(path):
    lines = path.read_text(encoding="utf-8", errors="replace").splitlines()
    return [line for line in lines if line.startswith("001")]


def pairs_in(path, round_):
    """White and Black by number, 0 for the bye, straight from the file's columns."""
    pairs = set()
    for line in player_lines(path):
        match line[81 + 10 * round_ : 89 + 10 * round_].split():
            case [opponent, "w", *_] if int(opponent):
                pairs.add((int(line[4:8]), int(opponent)))
            case [_, _, "U"]:
                pairs.add((int(line[4:8]), 0))
    return pairs


# These files count a bye of a round that is not over yet; the standings do not.
BYES_AHEAD = {"gros-2010": {43: 0.5}, "rochefort-2026": {103: 1}}


@pytest.mark.parametrize("path", data_files("chess/real/*.trf"))
def test_a_real_chess_event_survives_the_round_trip(run, path, tmp_path):
    run("new", "e.xlsx", "--from", path)
    ours = standings(run, "e.xlsx")
    points = {int(line[4:8]): float(line[80:84]) for line in player_lines(path)}
    found = {int(row["id"]): float(row["points"]) for row in ours}
    ahead = {id_: points[id_] - found[id_] for id_ in points if points[id_] != found[id_]}
    assert ahead == BYES_AHEAD.get(path.stem, {})
    run("export", "e.xlsx", "e.trf")
    run("new", "again.xlsx", "--from", "e.trf")
    assert standings(run, "again.xlsx") == ours
    run("export", "again.xlsx", "again.trf")
    assert (tmp_path / "again.trf").read_bytes() == (tmp_path / "e.trf").read_bytes()


@needs_data
@pytest.mark.parametrize(
    ("name", "rounds"),
    [("sesc-2026", ""), ("albania-rr-2026", ""), ("cluj-2026", "4"), ("gros-2010", "24")],
)
def test_check_finds_the_rounds_that_an_arbiter_changed(run, name, rounds):
    path = DATA / "chess" / "real" / f"{name}.trf"
    run("new", "e.xlsx", "--from", path)
    for file in (path, "e.xlsx"):
        report = run("check", file, status=int(bool(rounds))).out
        assert set(re.findall(r"Round (\d+), board", report)) == set(rounds)


@needs_data
def test_an_unfinished_real_event_goes_on_in_the_workbook(run):
    path = DATA / "chess" / "real" / "gros-2010.trf"
    run("new", "e.xlsx", "--from", path)
    rows = [row for row in rows_in(run("pair", "e.xlsx", "--csv").out) if row["board"]]
    assert {row["round"] for row in rows} == {"5"}
    pairs = [f"{row['id1']} {row['id2'] or 0}" for row in rows]
    assert pairs == run("pair", path).out.splitlines()[1:]


@pytest.mark.parametrize("path", data_files("chess/large/*.trf"))
def test_a_large_position_is_paired_as_the_engines_print_it(run, path):
    count, *pairs = run("pair", path).out.splitlines()
    expected_count, *expected = path.with_suffix(".pairs").read_text().splitlines()
    assert (count, sorted(pairs)) == (expected_count, sorted(expected))


@pytest.mark.parametrize("path", data_files("chess/generated/00[25]-*.trf"))
def test_a_generated_event_passes_check_and_is_paired_again(run, path):
    run("check", path)
    run("new", "e.xlsx", "--from", path)
    run("check", "e.xlsx")
    run("undo", "e.xlsx", "--yes")
    rows = rows_in(run("pair", "e.xlsx", "--csv").out)
    pairs = {(int(row["id1"]), int(row["id2"] or 0)) for row in rows}
    assert pairs == pairs_in(path, int(rows[0]["round"]))
    run("check", "e.xlsx")


@pytest.mark.parametrize("path", data_files("chess/generated/00[25]-*.trf"))
def test_check_finds_a_board_with_the_colours_changed(run, path, tmp_path):
    white, black = max(pair for pair in pairs_in(path, 3) if pair[1])
    lines = path.read_text().splitlines()
    for index, line in enumerate(lines):
        if line.startswith("001") and int(line[4:8]) in (white, black):
            lines[index] = line[:116] + {"w": "b", "b": "w"}[line[116]] + line[117:]
    (tmp_path / "changed.trf").write_text("\n".join(lines))
    assert "Round 3, board" in run("check", "changed.trf", status=1).out
    run("new", "e.xlsx", "--from", "changed.trf")
    assert "Round 3, board" in run("check", "e.xlsx", status=1).out
