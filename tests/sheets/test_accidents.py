"""Slips of the hand that must not change a result or lose what the organizer wrote."""

import pytest

from pairingsheet.books.book import Formula
from pairingsheet.books.file import FileBook
from tests.support.organizer import FIELD, Organizer


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    event = Organizer.start(tmp_path_factory.mktemp("played"), "dutch", "Win points=3")
    event.play("1-0", "0-1", "½-½", "1-0")
    event.play("0-1", "1-0", "1-0", "½-½")
    return event


@pytest.fixture
def event(played, tmp_path):
    return played.copy_to(tmp_path)


def test_round_sorted_alone(event):
    event.do("update")
    with event.editing("Results") as table:
        table.sort("Round", reverse=True, only=["Round"])
    assert "sorted" in event.refused("pair")


@pytest.mark.parametrize("heading", ["Name", "Rating"])
def test_sorted_alone_before_round_one(tmp_path, heading):
    event = Organizer.start(tmp_path)
    with event.editing("Roster") as table:
        table.sort(heading, only=[heading])
    assert "sorted" in event.refused("pair")


@pytest.mark.parametrize("heading", ["No.", "Last round", "Byes"])
def test_other_roster_columns_sorted_alone(event, heading):
    event.do("withdraw", "Eli Poe", "Dee Orr")
    event.do("book", "Ben Moss", "half", "3")
    event.do("book", "Ivy Tate", "zero", "3")
    with event.editing("Roster") as table:
        table.sort(heading, only=[heading])
    assert "sorted" in event.refused("pair")


def test_section_sorted_alone(tmp_path):
    event = Organizer.start(
        tmp_path, "club", players=[(*p, "AB"[n % 2]) for n, p in enumerate(FIELD)], more=["Section"]
    )
    event.play("1-0", "1-0", "1-0", "1-0")
    with event.editing("Roster") as table:
        table.sort("Section", only=["Section"])
    assert "sorted" in event.refused("pair")


def test_result_sorted_alone_with_byes_names_the_cause(event):
    event.do("update")
    with event.editing("Results") as table:
        table.sort("Result", only=["Result"])
    assert "sorted" in event.refused("pair")


def test_note_under_results_stays(event):
    with event.editing() as book:
        book["Results"]["A16"] = "Round 3 starts at two"
    event.do("pair")
    assert "Round 3 starts at two" in event.sheet("Results").values("Round")


def test_note_in_row_three_stays(event):
    with event.editing() as book:
        book["Standings"]["A3"] = "Prizes at five"
    event.do("pair")
    assert event.workbook()["Standings"]["A3"].value == "Prizes at five"


def test_renamed_log_keeps_history(event):
    event.do("result", 1, "0-1", "--round", 1)
    with event.editing() as book:
        book["Log"].title = "History"
    event.do("update")
    assert "in order" in event.do("check").out


def test_own_sheet_named_like_ours(event):
    with event.editing() as book:
        book.create_sheet("Bracket")["A1"] = "My own drawing"
    event.do("pair")
    assert event.workbook()["Bracket"]["A1"].value == "My own drawing"


def test_hidden_rounds_is_shown(event):
    with event.editing() as book:
        book["Rounds"].sheet_state = "hidden"
    event.do("pair")
    assert event.workbook().active.sheet_state == "visible"


def test_hidden_rows_on_rounds_do_not_hide_new_games(event):
    with event.editing() as book:
        book["Rounds"].row_dimensions[6].hidden = True
    event.do("pair")
    assert not event.workbook()["Rounds"].row_dimensions[6].hidden


def test_results_and_memory_deleted(event):
    with event.editing() as book:
        del book["Results"], book["Memory"]
    assert "deleted" in event.refused("pair")


@pytest.mark.parametrize("name", ["Rounds", "Standings", "Help", "Timer", "Memory"])
def test_a_sheet_in_capitals_gets_its_name_back(event, name):
    with event.editing() as book:
        page = book[name]
        page.title = "x"
        page.title = name.upper()
    event.do("pair")
    assert name in event.workbook().sheetnames


def test_renamed_wishes_hold(event):
    event.do("together", "Gus Ray", "Cy Nash")
    with event.editing() as book:
        book["Wishes"].title = "Requests"
    assert "Cy Nash,Gus Ray" in event.do("pair", "--csv").out.replace(
        "Gus Ray,Cy Nash", "Cy Nash,Gus Ray"
    )


def test_an_average_under_the_ratings_is_no_player(event):
    before, book = event.points(), FileBook.open(event.path)
    book.write("Roster", 15, 3, [[Formula("=AVERAGE(C5:C13)", 1700)]])
    book.save(event.path)
    assert event.points() == before


def test_a_retyped_label_is_refused(event):
    with event.editing("Setup") as table:
        table.put(table.rows(Setting="Win points")[0], "Setting", "Points for a win")
    assert '"Win points" is missing' in event.refused("standings")


def test_a_deleted_setting_comes_back(event):
    before = event.points()
    with event.editing("Setup") as table:
        table.page.delete_rows(table.rows(Setting="Win points")[0])
    assert "Win points" in event.do("update").said
    assert event.points() == before


def test_a_half_in_a_match_is_not_read_as_a_loss(tmp_path):
    event = Organizer.start(tmp_path, "match")
    event.do("pair")
    assert "a draw or a loss" in event.refused("result", 1, "1/2")
