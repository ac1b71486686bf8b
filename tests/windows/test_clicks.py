"""Three rounds paired by clicks on Windows, from the add-in's command line to the Rounds sheet."""

import shutil

from pairingsheet.books.book import HEADING_ROW
from pairingsheet.books.file import FileBook
from tests.support.excel.events import command, filled, new_event
from tests.windows.clicks import click_in_windows
from tools.windows.wine import PYTHON_EXE

NAMES = ["Łucja Żak", "007", "'t Hart", "1-0", "碁 花子", "=1+1", "Ann Lee", "Bo Berg"]
WHITE_WINS_THE_NEWEST_GAMES = [
    ("do", 'Worksheets("Results").Activate: Rows("5:99").Select'),
    ("press", "score:first"),
]


def test_three_rounds_by_clicks_are_those_of_the_commands(windows, tmp_path):
    closed, players = tmp_path / "Closed.xlsx", tmp_path / "players.csv"
    rows = (f"{name},{2000 - 50 * n}" for n, name in enumerate(NAMES))
    players.write_text("\n".join(["name,rating", *rows]), "utf-8")
    command("new", closed, "--system", "dutch", "--players", players, "--set", "Rounds=3")
    opened = shutil.copy(closed, windows.home / "Documents" / "Ann's 5% Öpen.xlsx")
    for _ in range(3):
        command("pair", closed)
        for board in range(1, 5):
            command("result", closed, board, "1-0")

    steps = [("do", "Application.Calculation = xlCalculationManual")]  # for the model's speed
    steps += [("press", "pair"), *WHITE_WINS_THE_NEWEST_GAMES] * 3
    seen = click_in_windows(windows, opened, steps, timeout=400)

    boxes = [box for click in seen["clicks"] for box in click["boxes"]]
    assert [box for box in boxes if "Start with" not in box] == []
    calls = [click["calls"] for click in seen["clicks"][2::2]]
    assert 10 < min(calls) <= max(calls) <= 100
    assert len(seen["launched"]) == 3
    expected = FileBook.open(closed)
    assert filled(seen["sheets"]["Results"]) == filled(expected.read("Results"))
    headings, *boards = seen["sheets"]["Rounds"][HEADING_ROW - 1 :]
    seats = [headings.index("White"), headings.index("Black")]
    by_clicks = [row[seat] for row in boards[:4] for seat in seats]
    assert by_clicks == [row[seat] for row in expected.read("Rounds")[4:8] for seat in seats]
    assert sorted(by_clicks) == sorted(NAMES)


def test_a_click_loads_nothing_for_worksheet_functions(windows):
    code = (
        "import sys; from pairingsheet.excel.connection import import_xlwings; "
        "print(import_xlwings().engines.active.name, {'asyncio', 'socket'} & set(sys.modules))"
    )
    assert windows.run(PYTHON_EXE, "-c", code).stdout == "excel set()\n"


def test_the_command_test_excel_passes_over_real_com(windows):
    any_workbook = new_event(windows.home / "Documents" / "Other.xlsx", 6)
    quiet = "import io, sys; sys.stdout = io.StringIO()"  # the model's own output is its report
    code = f"{quiet}; from pairingsheet.cli import main; main(['test-excel'])"
    click_in_windows(windows, any_workbook, [("run", f'{PYTHON_EXE} -c "{code}"')], timeout=400)
    report = (windows.home / ".pairingsheet" / "excel-test.txt").read_text("utf-8")
    assert report.startswith("All steps passed.") and "System: Windows 10" in report
    assert windows.home.name not in report
