"""Lists imported again, and other programs' files checked against their own standings."""

from random import Random

import pytest

from tests.support.organizer import Organizer, command

FIRST = "Name,Rating,FIDE ID,E-mail\nAda Low,1800,9000001,a@x\nBen Moss,1700,,b@x\nCy Nash,1600,,\n"


class Importer(Organizer):
    def file(self, text, name="list.csv"):
        (self.path.parent / name).write_text(text, encoding="utf-8")
        return self.path.parent / name

    def take(self, text, *options):
        return self.do("import", self.file(text), *options).said

    def roster(self, *headings):
        sheet = self.sheet("Roster")
        return list(zip(*map(sheet.values, headings), strict=True))


@pytest.fixture
def event(tmp_path):
    event = Importer(tmp_path / "event.xlsx")
    event.do("new", "--system", "dutch", "--players", event.file(FIRST))
    return event


def test_a_second_import_updates_the_roster(event):
    said = event.take(
        "Name,Rating,FIDE ID,E-mail\nDee Orr,900,,\nBen Moss,1700,,b@x\nAda Lowe,1810,9000001,a@y"
    )
    assert "1 added, 1 changed, 1 as before, 1 no longer listed." in said
    assert "Changed: Ada Lowe (Name, Rating, E-mail)." in said
    assert "still on the Roster: Cy Nash." in said
    assert event.roster("ID", "Name", "Rating", "E-mail") == [
        ("1", "Ada Lowe", 1810, "a@y"),
        ("2", "Ben Moss", 1700, "b@x"),
        ("3", "Cy Nash", 1600, None),
        ("4", "Dee Orr", 900, None),
    ]


def test_edits_and_deletions_on_the_roster_outlast_the_same_list(event):
    event.do("edit", "Ben Moss", "Name=Benjamin Moss", "Rating=1750")
    with event.editing("Roster") as roster:
        roster.page.delete_rows(roster.rows(Name="Cy Nash")[0])
    said = event.take(FIRST)
    assert "0 added, 0 changed, 2 as before" in said
    assert "you had deleted them: Cy Nash" in said
    assert event.roster("Name", "Rating") == [("Ada Low", 1800), ("Benjamin Moss", 1750)]


@pytest.mark.parametrize(("option", "rating"), [("--yes", 1720), ("--keep-edits", 1750)])
def test_a_cell_changed_on_both_sides_is_a_question(event, option, rating):
    event.do("edit", "Ben Moss", "Rating=1750")
    newer = FIRST.replace("1700", "1720")
    said = event.refused("import", event.file(newer))
    assert 'Roster!C6: Ben Moss has "1750" under Rating, and the list has "1720".' in said
    event.take(newer, option)
    assert event.roster("Rating")[1] == (rating,)


def test_a_typed_roster_is_filled_in_and_not_doubled(tmp_path):
    event = Importer(tmp_path / "event.xlsx")
    event.do("new", "--system", "dutch")
    event.do("add", "Low, Ada")
    assert "2 added, 1 changed" in event.take(FIRST)
    assert event.roster("Name", "Rating")[0] == ("Low, Ada", 1800)


def test_another_list_adds_its_namesakes_and_drops_nobody(tmp_path):
    event = Importer(tmp_path / "event.xlsx")
    event.do("new", "--players", event.file("Name,Club\nAda,Oak\nBen,Oak\nCy,Oak"))
    said = event.take("Name,Club\nAda,Elm\nDee,Elm\nEli,Elm")
    assert "Added 3 players." in said
    assert "More than once on the Roster: Ada." in said
    assert "0 added, 0 changed, 3 as before, 0 no" in event.take("Name\nAda\nBen\nCy")


def test_namesakes_keep_their_own_rows_when_the_list_comes_in_another_order(tmp_path):
    event = Importer(tmp_path / "event.xlsx")
    event.do("new", "--players", event.file("Name,Club,Rating\nAda,Oak,1500\nAda,Elm,1200"))
    event.take("Name,Club,Rating\nAda,Elm,1210\nAda,Oak,1490")
    assert event.roster("ID", "Club", "Rating") == [("1", "Oak", 1490), ("2", "Elm", 1210)]


def test_a_double_entry_with_one_id_number_is_read_once(event):
    said = event.take(FIRST + "Ada Low,1850,9000001,a@x")
    assert "list.csv, line 2: Ada Low is listed twice with the same FIDE ID." in said
    assert event.roster("Rating") == [(1850,), (1700,), (1600,)]


def test_an_overruled_column_is_taken_back_and_stays_overruled(tmp_path):
    event, text = Importer(tmp_path / "event.xlsx"), "Name,Team,Grade\nAda,Red,1800\nBen,Blue,900"
    said = event.do("new", "--players", event.file(text)).said
    assert 'Name, "Team" as Club. Kept as your own, with no effect on play: "Grade".' in said
    event.take(text, "--column", "Grade=Rating", "--column", "Team=none")
    event.take(text + "\nCy,Red,700")
    assert event.roster("Rating", "Club") == [(1800, None), (900, None), (700, None)]


def test_a_forms_bye_requests_are_booked_and_cancelled(tmp_path):
    event = Importer(tmp_path / "event.xlsx")
    form = "Your full name,Half-point bye requests\nAda,Round 1\nBen,{}\nCy,\nDee,"
    event.do("new", "--system", "dutch", "--players", event.file(form.format("Round 1")))
    event.take(form.format("None"))
    assert "Not paired: Ada (half bye)." in event.do("pair").said


def test_any_newer_version_of_a_list_gives_that_list(tmp_path):
    random, event = Random(3), Importer(tmp_path / "event.xlsx")
    event.do("new", "--system", "dutch")
    rows = [[f"Kim {n % 5}", str(1000 + n), f"Club {n}"] for n in range(8)]
    for version in range(4):
        random.shuffle(rows)
        event.take("\n".join(["Name,Rating,Club", *map(",".join, rows)]))
        roster = event.roster("Name", "Rating", "Club")
        assert sorted([name, str(rating), club] for name, rating, club in roster) == sorted(rows)
        rows[0][1] = str(2000 + version)
        rows.append([f"Kim {random.randrange(7)}", str(500 + version), f"New {version}"])


def test_an_earlier_workbook_gives_its_roster_without_that_events_facts(event):
    event.do("book", "Ada Low", "half", "1")
    event.do("withdraw", "Cy Nash")
    later = Importer(event.path.with_name("later.xlsx"))
    later.do("new", "--system", "dutch", "--players", event.path)
    assert later.roster("Name", "Byes", "Last round") == [
        (name, None, None) for name in ("Ada Low", "Ben Moss", "Cy Nash")
    ]


def test_the_surname_orders_the_players_and_comes_first_in_reports(tmp_path):
    event = Importer(tmp_path / "event.xlsx")
    players = event.file("First name,Last name\nOdo,Brask\nTova Li,Arlen")
    event.do("new", "--system", "dutch", "--players", players, "--set", "Rounds=1")
    event.play("1-0")
    event.do("export", tmp_path / "a.trf")
    lines = (tmp_path / "a.trf").read_text().splitlines()
    assert [ln[14:47].strip() for ln in lines if ln[:3] == "001"] == [
        "Arlen, Tova Li",
        "Brask, Odo",
    ]
    assert set(event.points()) == {"Tova Li Arlen", "Odo Brask"}


GO = "; EV[Cup]\n; TM[99999]\n1 Le Goff 2k DE Club {} 2{}/b0\n2 Brask Odo 2k DE Club {} 1{}/w0\n"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (GO.format(1, "+", 0, "-"), "The standings agree with the order in the file."),
        (GO.format(0, "-", 1, "+"), "Goff Le is 1st in the file and 2nd here"),
    ],
)
def test_an_import_compares_its_standings_with_the_files(tmp_path, text, verdict):
    event = Importer(tmp_path / "event.xlsx")
    said = event.do("new", "--from", event.file(text, "cup.txt")).said
    assert verdict in said
    assert 'Thinking minutes "99999" was left out.' in said


@pytest.mark.parametrize(
    "words",
    [("simulate", "--players", "10001"), ("new", "a.xlsx", "--set", "Tie-breaks=" + "BH," * 31)],
)
def test_a_refusal_past_a_limit_states_the_limit(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    answer = command(*words)
    assert (answer.status, "limit is" in answer.said) == (1, True)


@pytest.mark.parametrize("excel", ["windows"], indirect=True)
def test_the_button_overrules_a_column(excel, event):
    excel.open(event.path)
    newer = event.file("Name,Grade,E-mail\nAda Low,1850,a@x\nBen Moss,1700,b@x\nCy Nash,1600,")
    boxes = excel.press("import-columns", str(newer), "Grade=Rating; E-mail=own")
    assert '"Grade" as Rating' in str(boxes)
    assert [row[2] for row in excel.rows("Roster")[4:7]] == [1850, 1700, 1600]
