"""The Roster's columns, and a player to and from a row of them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pairingsheet.books.book import Cell, Written
from pairingsheet.event import values
from pairingsheet.event.faults import Fault, Unreadable
from pairingsheet.event.limits import MOST_ROUNDS
from pairingsheet.event.players import Player
from pairingsheet.event.values import clean_text
from pairingsheet.pairing.system import System, Topic
from pairingsheet.sheets import cells
from pairingsheet.sheets.cells import whole_between
from pairingsheet.sheets.table import Heading, readable

ID, NAME = "ID", "Name"
MOST_NAME_LENGTH = 200
NOBODY = Player(0, "")
read_id = whole_between(1, 10**9)


@dataclass(frozen=True)
class RosterColumn:
    heading: Heading
    field: str  # of `Player`
    read: Callable[[object], Any] = clean_text
    write: Callable[[Any], Written] = lambda value: value
    topic: Topic = Topic.ALL  # elsewhere a column of this name is the organizer's own
    shown_for: Topic | None = None  # else it appears once a player has a value
    logged: bool = False  # it bears on pairings or places, so the Log has its changes

    def cell_for(self, player: Player) -> Written:
        value = getattr(player, self.field)
        return None if value == getattr(NOBODY, self.field) else self.write(value)


def _read_name(cell: object) -> str:
    name = clean_text(cell)
    if len(name) > MOST_NAME_LENGTH:
        raise Unreadable(f"This is too long for a name: {len(name)} letters.")
    return name


def _read_sex(cell: object) -> str:
    letter = clean_text(cell).lower()[:1]
    return {"m": "m", "b": "m", "w": "w", "f": "w", "g": "w"}.get(letter, "")


def _read_born(cell: object) -> str:
    """Of 01/02/2010 only the year is certain, and that is no reason to hold up a round."""
    try:
        return values.read_date(cell)
    except Unreadable:
        if year := re.fullmatch(r"\d\d?\D\d\d?\D(\d{4})", clean_text(cell)):
            return year[1]
        raise


def _rating_cell(rating: float) -> Written:
    return int(rating) if rating == int(rating) else rating


def _number(key: str, width: float, typed: bool = True) -> Heading:
    return Heading(key, width, numeric=True, typed=typed)


C, T = RosterColumn, Topic
_counting = whole_between(1, 99_999)
# fmt: off
COLUMNS = (
    C(Heading(NAME, 30, "left", choices="Past players"), "name", _read_name,
      shown_for=T.ALL, logged=True),
    C(Heading("Rank", 8), "rank", values.read_rank, values.rank_text, T.GO, T.GO, logged=True),
    C(_number("Rating", 9), "rating", values.read_rating, _rating_cell,
      shown_for=T.ALL, logged=True),
    C(Heading("Club", 22, "left"), "club", shown_for=T.ALL, logged=True),
    C(Heading("Country", 10), "country", shown_for=T.GO, logged=True),
    C(Heading("Title", 7), "title", topic=T.CHESS, shown_for=T.RATING_REPORT, logged=True),
    C(Heading("FIDE ID", 12), "fide_id", topic=T.CHESS, shown_for=T.RATING_REPORT),
    C(Heading("Sex", 6), "sex", _read_sex, shown_for=T.RATING_REPORT),
    C(Heading("Born", 12), "born", _read_born, shown_for=T.RATING_REPORT),
    C(Heading("EGD PIN", 11), "egd_pin", topic=T.GO, shown_for=T.GO),
    C(_number("Start correction", 16), "start_correction", whole_between(-40, 40),
      topic=T.MCMAHON, shown_for=T.MCMAHON, logged=True),
    C(_number("Opening place", 15), "opening_place", _counting,
      topic=T.ELO, shown_for=T.ELO, logged=True),
    C(Heading("Section", 13), "section", shown_for=T.ALL, logged=True),
    C(Heading("Present", 9, choices="Mark"), "checked_in", values.read_yes_no, lambda _: "x",
      shown_for=T.ALL),
    C(Heading("Byes", 14), "booked", cells.read_bookings, cells.bookings_text,
      shown_for=T.ROUNDS, logged=True),
    C(_number("First round", 12), "first_round", whole_between(1, MOST_ROUNDS + 1), logged=True),
    C(_number("Last round", 11), "last_round", whole_between(0, MOST_ROUNDS + 20),
      shown_for=T.ALL, logged=True),
    C(_number("Fixed board", 12), "fixed_board", _counting, shown_for=T.ALL),
    C(_number("Tie order", 10), "tie_order", _counting, logged=True),
    C(_number("No.", 7, typed=False), "number", _counting, logged=True),
    C(_number("Playoff seed", 13, typed=False), "playoff_seed", _counting, logged=True),
    C(Heading("Virtual points", 18), "virtual_points", cells.read_fractions,
      lambda points: "; ".join(map(cells.fraction_text, points)), T.DUTCH, logged=True),
    C(_number("Skill", 8), "skill", values.read_rating, _rating_cell),
)
# fmt: on
BY_HEADING = {column.heading.key: column for column in COLUMNS}
_LOGGED = [column for column in COLUMNS if column.logged]


def player_from(
    id_: int,
    row: Mapping[str, Cell],
    system: System,
    place: Callable[[str], str],
    faults: list[Fault],
) -> Player:
    """`row` is by heading. What is not a column of this system is kept among the details."""
    fields: dict[str, Any] = {"name": ""}
    details = {}
    for heading, cell in row.items():
        column = BY_HEADING.get(heading)
        if cell is None:
            continue
        if column is None or not system.has(column.topic):
            details[heading] = clean_text(cell)
            continue
        try:
            if clean_text(readable(cell)) and (value := column.read(cell)) is not None:
                fields[column.field] = value
        except Unreadable as error:
            faults.append(Fault(place(heading), str(error)))
    return Player(id_, details={key: text for key, text in details.items() if text}, **fields)


def logged_cells(player: Player) -> dict[str, str]:
    found = ((column.heading.key, column.cell_for(player)) for column in _LOGGED)
    return {heading: str(cell) for heading, cell in found if cell is not None}
