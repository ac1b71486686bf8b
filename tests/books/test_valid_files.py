"""Every workbook that a command saves is valid, and keeps what the organizer has added."""

import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.worksheet.table import Table

from pairingsheet.books.book import Area
from pairingsheet.books.file import FileBook
from pairingsheet.systems.registry import SYSTEMS
from tests.support import additions
from tests.support.additions import adding_to
from tests.support.organizer import Organizer
from tests.support.packages import needs_schemas, parts_of, problems_in

pytestmark = needs_schemas
FROZEN = sorted((Path(__file__).parents[1] / "frozen" / "format-1").glob("*.xlsx"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_played_event_of_each_system(system):
    """tests/test_samples.py shows that each part of a sample is what the actions write today."""
    assert problems_in(Path(__file__).parents[2] / "samples" / f"{system}.xlsx") == []


@pytest.mark.parametrize("frozen", FROZEN[:3], ids=lambda path: path.stem)
def test_a_workbook_of_the_first_release_saved_again(tmp_path, frozen):
    event = Organizer(shutil.copy(frozen, tmp_path / "e.xlsx"))
    event.do("set", "Name=Saved again")
    assert problems_in(event.path) == []


def play_a_round(event):
    for game in event.table("pair", "--yes"):
        if game["player2"]:
            event.do("result", game["board"], "1-0")


@pytest.fixture(scope="module")
def ladder(tmp_path_factory):
    event = Organizer.start(tmp_path_factory.mktemp("ladder"), "elo", "Rounds=5")
    play_a_round(event)
    return event


@pytest.fixture
def event(ladder, tmp_path):
    return ladder.copy_to(tmp_path)


def add_table(page, reference=None, **options):
    """Ctrl+T, which gives a number to a heading that is there twice."""
    last = next(cell for cell in reversed(page[4]) if cell.value)
    numbered = (row[0].row for row in page.iter_rows() if isinstance(row[0].value, int))
    reference = reference or f"A4:{last.column_letter}{max(numbered)}"
    seen = []
    for cell in page[reference][0]:
        seen.append(cell.value)
        cell.value += "2" if seen.count(cell.value) > 1 else ""
    page.add_table(Table(displayName=f"T{len(page.tables)}{page.title}", ref=reference, **options))


def decorate(event):
    with event.editing() as book:
        add_table(book["Results"])
        bars = BarChart()
        bars.add_data(Reference(book["Ratings"], 2, 5, 2, 9))
        book["Standings"].add_chart(bars, "A30")
    with adding_to(event.path) as parts:
        additions.add_linked_logo_and_text_box(parts, "Standings")
        additions.add_sparkline_and_drop_down(parts, "Standings", "Y5:Y9")
        additions.add_sparkline_and_drop_down(parts, "Results", "Y5:Y9")
        additions.add_dynamic_array(parts, "Standings")
        additions.add_print_settings(parts, "Results")
        additions.add_parts_of_newer_kinds(parts, "Results")
    assert problems_in(event.path) == []
    return parts


def test_all_that_the_organizer_added_is_kept_without_a_question(event):
    before = decorate(event)
    event.do("pair")
    after = parts_of(event.path)
    assert problems_in(event.path) == []
    assert before.keys() - after.keys() == {"xl/calcChain.xml"}
    changed = {name.split("/")[1] for name in after if after[name] != before[name] and "/" in name}
    assert changed <= {"worksheets", "tables", "charts", "drawings", "_rels"} | {
        *("workbook.xml", "styles.xml")
    }
    everything = b"".join(after.values()).decode("latin-1")
    marks = ["https://club.example/", "<a:hlinkClick", "Lunch at one", "<barChart>", "<lineChart>"]
    marks += ['cm="1"', "Results!$A:$D", "readOnlyRecommended"]
    assert [everything.count(mark) for mark in marks] == [1] * len(marks)
    assert everything.count("<x14:sparkline>") == everything.count("<xm:sqref>Y5:Y9") == 2


def test_lxml_makes_no_difference(event):
    """Anaconda brings lxml, and openpyxl then behaves differently."""
    decorate(event)
    start, saved = FileBook.open(event.path).as_bytes(), []
    for setting in ("import lxml.etree", "sys.modules['lxml'] = None"):
        event.path.write_bytes(start)
        code = f"import sys; {setting}; from pairingsheet.cli import main; sys.exit(main())"
        subprocess.run([sys.executable, "-c", code, "pair", event.path], check=True)
        assert problems_in(event.path) == []
        saved.append(FileBook.open(event.path).read("Standings"))
    assert saved[0] == saved[1]


def test_our_drop_down_replaces_the_one_that_excel_saved_in_its_newer_form(event):
    with adding_to(event.path) as parts:
        additions.add_sparkline_and_drop_down(parts, "Results", "E5:F50000")
    book = FileBook.open(event.path)
    for column, left in ((5, b"<xm:sqref>F5:F50000<"), (6, b'<extLst><ext uri="{05C6')):
        book.offer("Results", Area(5, column, 50000, column), None)
        book.save(event.path)
        assert left in parts_of(event.path)[parts.sheet("Results")]
        assert problems_in(event.path) == []


def tables_of(event, sheet):
    assert problems_in(event.path) == []
    return list(event.workbook()[sheet].tables.values())


def test_a_table_on_results_grows_and_shrinks_with_the_games(event):
    with event.editing() as book:
        add_table(book["Results"])
    event.do("pair")
    [table] = tables_of(event, "Results")
    assert table.ref == table.autoFilter.ref == "A4:G14"
    event.do("undo", "--yes")
    assert tables_of(event, "Results")[0].ref == "A4:G9"


@pytest.mark.parametrize("sheet", ["Standings", "Rounds", "Ratings"])
def test_a_table_on_a_drawn_sheet_follows_its_columns(event, sheet):
    with event.editing() as book:
        add_table(book[sheet], "A4:C13" if sheet == "Ratings" else None)
    for step in (play_a_round, lambda event: event.do("undo", "--yes")):
        step(event)
        [table] = tables_of(event, sheet)
        headings = [cell.value for cell in event.workbook()[sheet][4] if cell.value]
        assert table.column_names == headings
        event.do("check")


def test_tables_do_not_grow_into_each_other_and_a_cleared_total_is_none(event):
    with event.editing() as book:
        add_table(book["Standings"], "A4:B14", totalsRowCount=1)
        add_table(book["Results"], "A4:C9")
        book["Results"]["I4"] = "Mine"
        add_table(book["Results"], "I4:I6")
    event.do("pair")
    assert [table.ref for table in tables_of(event, "Results")] == ["A4:C14", "I4:I6"]
    assert not tables_of(event, "Standings")[0].totalsRowCount


def test_a_signature_is_dropped_only_with_consent_and_stays_in_the_backup(event):
    with adding_to(event.path) as parts:
        additions.add_signature(parts)
    signed = event.path.read_bytes()
    assert "digital signatures" in event.refused("pair")
    said = event.do("pair", "--yes").said
    (backup,) = (event.path.parent / "pairingsheet backups").glob("*.xlsx")
    assert backup.read_bytes() == signed and str(backup) in said
    assert problems_in(event.path) == [] and not FileBook.open(event.path).losses


def test_the_validator_finds_what_is_planted(event):
    book = event.workbook()
    add_table(book["Results"])
    book.save(event.path)
    with adding_to(event.path) as parts:
        results = parts.sheet("Results")
        parts[results] = parts[results].replace(b"rId1", b"rId9")
        parts.insert(results, "</worksheet>", "<ignoredErrors/>")
        parts.insert("xl/tables/table1.xml", 'Round"', "Old ")
        parts["xl/stray.xml"] = b"<a/>"
    found = "\n".join(problems_in(event.path))
    for words in ("rId9", "ignoredErrors", "Old Round", "no content type", "nothing points"):
        assert words in found


def test_openpyxl_finds_the_lines_of_our_chart(event):
    [chart] = openpyxl.load_workbook(event.path)["Standings"]._charts
    assert [line.val.numRef.f for line in chart.series][::8] == [
        "'Ratings'!$B$5:$C$5",
        "'Ratings'!$B$13:$C$13",
    ]
