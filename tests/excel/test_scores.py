"""White wins, Draw and Black wins, in the VBA interpreter."""

import openpyxl
import pytest

from pairingsheet.event.spelling import read_result
from tests.support.vba import Excel

CHESS, GO, CARDS = ("White", "Black"), ("Black", "White"), ("Player 1", "Player 2")
YES, NO = 6, 7


def results(folder, sides=CHESS, best_of=(None, None), mac=False):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Results"
    rows = [
        ["Club night"],
        [],
        [],
        ["Round", "Board", "ID 1", sides[0], " result", sides[1], "ID 2"],
    ]
    rows += [[1, n, n, f"A{n}", None, f"B{n}", n + 4] for n in (1, 2, 3, 4)]
    for row in [*rows, [1, None, 9, "Odd", "bye"]]:
        sheet.append(row)
    book.create_sheet("Setup").append(["Best of", *best_of])
    book.save(folder / "Cup.xlsx")
    return Excel(folder / "Cup.xlsx", mac)


def column(excel):
    return [excel.value("Results", f"E{row}") or None for row in range(5, 10)]


@pytest.mark.parametrize(
    ("sides", "best_of", "mac", "expected"),
    [
        (CHESS, (None, None), False, ["1-0", "½-½", "0-1"]),
        (CHESS, (None, None), True, ["1-0", "½-½", "0-1"]),
        (GO, (None, None), False, ["0-1", "½-½", "1-0"]),
        (CARDS, (None, 3), False, ["2-0", "1-1-1", "0-2"]),
        (CARDS, (5, 3), False, ["3-0", "2-2-1", "0-3"]),
        (CARDS, ("1", 3), False, ["1-0", "0-0-1", "0-1"]),
    ],
)
def test_each_click_enters_text_and_moves_down(tmp_path, sides, best_of, mac, expected):
    excel = results(tmp_path, sides, best_of, mac)
    excel.do('Range("B5").Select')
    for winner in ("white", "draw", "black"):
        excel.click(f"score:{winner}")
    assert excel.boxes() == []
    assert column(excel) == [*expected, None, "bye"]
    for text in expected:
        read_result(text, int(best_of[0] or best_of[1] or 0))


@pytest.mark.parametrize("mac", [False, True])
def test_close_matches(tmp_path, mac):
    excel = results(tmp_path, CARDS, (None, 3), mac)
    excel.do('Range("E5").Select')
    excel.click("score:first-narrowly")
    excel.click("score:second-narrowly")
    assert column(excel)[:2] == ["2-1", "1-2"]


def test_a_single_game_has_no_close_match(tmp_path):
    excel = results(tmp_path)
    excel.do('Range("E5").Select')
    excel.click("score:first-narrowly")
    assert column(excel)[0] is None
    assert "Best of" in excel.boxes()[0]


def test_headings_hidden_rows_and_byes_are_left_alone(tmp_path):
    excel = results(tmp_path)
    excel.do('Rows(6).Hidden = True: Range("E:E").Select')
    excel.click("score:white")
    assert column(excel) == ["1-0", None, "1-0", "1-0", "bye"]
    assert excel.value("Results", "E4") == " result"
    assert ["A bye takes no other result" in box for box in excel.boxes()] == [True]


def test_a_bye_typed_as_the_opponent_is_a_bye(tmp_path):
    excel = results(tmp_path)
    excel.do('Range("F5").Value = "Bye": Range("E5").Select')
    excel.click("score:white")
    assert column(excel)[0] is None


def test_the_next_row_is_a_visible_one(tmp_path):
    excel = results(tmp_path)
    excel.do('Rows(8).Hidden = True: Range("A5,C7:D7").Select')
    excel.click("score:black")
    assert column(excel)[:4] == ["0-1", None, "0-1", None]
    assert excel.model.evaluate("Selection.Address") == "$E$9"


@pytest.mark.parametrize(("answer", "kept"), [(YES, "0-1"), (NO, "1-0")])
def test_only_a_different_result_is_asked_about(tmp_path, answer, kept):
    excel = results(tmp_path)
    excel.model.answer_dialogs(answer)
    for winner in ("white", "white", "black"):
        excel.do('Range("E5").Select')
        excel.click(f"score:{winner}")
    assert excel.boxes() == ["A1 - B1 already has the result 1-0. Change to 0-1?"]
    assert column(excel)[0] == kept


def test_inserted_rows_and_columns_are_followed(tmp_path):
    excel = results(tmp_path)
    excel.do('Rows(1).Insert: Columns(2).Insert: Range("A6").Select')
    excel.click("score:white")
    assert excel.value("Results", "F6") == "1-0"


@pytest.mark.parametrize(
    ("before", "advice"),
    [
        ('Worksheets("Setup").Activate', "on the Results sheet"),
        ("ActiveSheet.Protect", "Unprotect Sheet"),
        ('Range("E4").ClearContents', "lost a heading"),
        ('Range("A2").Select', "rows of the games"),
    ],
)
def test_what_cannot_be_done_is_explained(tmp_path, before, advice):
    excel = results(tmp_path)
    excel.do(f'Range("E5").Select: {before}')
    excel.click("score:white")
    assert advice in excel.boxes()[0]
    assert column(excel)[0] is None
