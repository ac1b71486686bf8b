"""What the sheets on the wall carry, for each kind of event."""

import csv
from functools import lru_cache
from io import BytesIO

import openpyxl
import pytest

from pairingsheet.books.file import FileBook
from tests.support.organizer import FIELD, HEADING_ROW, Organizer, Sheet

TITLED = [(*row, "gm" if n < 2 else "", "NOR" if n % 2 else "IND") for n, row in enumerate(FIELD)]
CHILDREN = [(name, rating - 1300, club) for name, rating, club in FIELD]


@lru_cache(maxsize=1)
def _loaded(data):
    return openpyxl.load_workbook(BytesIO(data))


def page_of(event, sheet):
    """Return a sheet to read. The workbook is loaded again only if it has changed."""
    return _loaded(event.path.read_bytes())[sheet]


def shown(event, sheet):
    page = page_of(event, sheet)
    return [c.value for c in page[4] if not page.column_dimensions[c.column_letter].hidden]


def type_results(event, *results):
    """Type into the empty Result cells from the top, without the cost of openpyxl."""
    book = FileBook.open(event.path)
    headings, *rows = book.read("Results")[HEADING_ROW - 1 :]
    column = headings.index("Result")
    empty = [n for n, row in enumerate(rows, HEADING_ROW + 1) if any(row) and not row[column]]
    for row, result in zip(empty[: len(results)], results, strict=True):
        book.write("Results", row, column + 1, [[result]])
    book.save(event.path)


def play(event, *results):
    event.do("pair", "--yes")
    type_results(event, *(results or ["1-0"] * 4))
    event.do("update")


def test_a_rated_event_has_titles_ratings_and_federations(tmp_path):
    event = Organizer.start(tmp_path, "dutch", players=TITLED, more=("Title", "Country"))
    play(event)
    about = ["Title", "Rating", "Fed", "Pts"]
    assert shown(event, "Rounds") == ["Board", "White", *about, "Result", "Black", *about, "Now"]
    row = [cell.value for cell in page_of(event, "Rounds")[5]]
    assert row[row.index("Ada Lane") :][:4] == ["Ada Lane", "GM", 1900, "NOR"]
    assert shown(event, "Standings")[:6] == ["Place", "Player", "Title", "Rating", "Fed", "Club"]
    assert "TPR" in shown(event, "Standings")


@pytest.mark.parametrize(("system", "players"), [("club", FIELD), ("dutch", CHILDREN)])
def test_a_school_sees_no_performance_ratings_but_its_csv_keeps_them(tmp_path, system, players):
    event = Organizer.start(tmp_path, system, players=players)
    play(event)
    assert not {"TPR", "Rtg+/-"} & set(shown(event, "Standings"))
    assert "TPR" not in event.do("standings").out
    event.do("export", tmp_path / "s.csv")
    headings = next(csv.reader((tmp_path / "s.csv").read_text("utf-8-sig").splitlines()))
    assert headings[:7] == ["Place", "No.", "Player", "Rating", "Club", "Points", "R1"]
    assert headings[-2:] == ["TPR", "Rtg+/-"]


def test_go_has_ranks_beside_the_names(tmp_path):
    event = Organizer.start(tmp_path, "mcmahon")
    assert "MMS" in shown(event, "Standings")
    event.do("pair", "--yes")
    assert shown(event, "Rounds")[:4] == ["Board", "Black", "Rank", "MMS"]
    rounds, standings = Sheet(page_of(event, "Rounds")), Sheet(page_of(event, "Standings"))
    [row] = standings.rows(Player=rounds.cell(5, "Black").value)
    assert rounds.cell(5, "Rank").value == standings.cell(row, "Rank").value


def test_the_starting_list_gives_nobody_a_place(tmp_path):
    event = Organizer.start(tmp_path, "club")
    assert set(Sheet(page_of(event, "Standings")).values("Place")) == {None}
    assert event.do("standings").out.splitlines()[1].split() == ["Player", "Rating", "Club"]


def test_numbers_are_shown_only_where_places_are_shared_and_then_lead_the_games(tmp_path):
    event = Organizer.start(tmp_path, "club", "Rounds=3", "Tie-breaks=RTNG")
    play(event)
    assert "No." not in shown(event, "Standings")
    assert "against the player in place 7" in event.do("standings").out
    event.do("set", "Tie-breaks=BH", "--yes")
    assert shown(event, "Standings")[-4:] == ["Points", "No.", "R1", "BH"]


def test_live_is_shown_while_games_are_open_and_never_printed(tmp_path):
    event = Organizer.start(tmp_path, "club")
    play(event)
    assert "Live" not in shown(event, "Standings")
    event.do("pair")
    page = page_of(event, "Standings")
    assert shown(event, "Standings")[-1] == "Live"
    assert f":${page[4][-2].column_letter}$" in page.print_area


def test_virtual_points_are_shown_in_the_rounds_that_have_them(tmp_path):
    event = Organizer.start(tmp_path, "dutch", "Acceleration=baku", "Rounds=4", players=FIELD[:8])
    text = event.do("pair", "--yes").out
    assert "Virtual points are added" in text
    assert Sheet(page_of(event, "Rounds")).values("Virtual")[:4] == [1, 1, None, None]
    type_results(event, *["1-0"] * 4)
    play(event)
    assert "Virtual" not in event.do("pair").out
    assert "Virtual" not in shown(event, "Rounds")


def test_a_note_says_that_the_playoff_orders_the_top(tmp_path):
    event = Organizer.start(tmp_path, "club", "Rounds=1", "Playoff=top 4", "Tie-breaks=RTNG")
    play(event)
    assert "playoff" not in event.do("standings").out
    play(event, "0-1", "0-1")
    assert "The playoff decides the top places" in event.do("standings").out


@pytest.mark.parametrize("system", ["elo", "club"])
def test_earlier_rounds_keep_the_scores_that_they_were_paired_with(tmp_path, system):
    event, seen = Organizer.start(tmp_path, system, "Rounds=4"), []
    for _ in range(3):
        event.do("pair", "--yes")
        seen.insert(
            0, [row[2] for row in page_of(event, "Rounds").iter_rows(5, 9, values_only=True)]
        )
        type_results(event, "1-0", "0-1", "1/2", "1-0")
    rows = page_of(event, "Rounds").iter_rows(5, values_only=True)
    assert [row[2] for row in rows if row[1]] == pytest.approx([*seen[0], *seen[1], *seen[2]])
