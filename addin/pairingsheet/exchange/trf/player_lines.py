"""Record 001: a player, and a cell for each of their rounds."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pairingsheet.event.limits import MAX_ROUNDS
from pairingsheet.event.players import Player
from pairingsheet.event.problems import Unreadable
from pairingsheet.exchange.trf.lines import Line
from pairingsheet.exchange.trf.read_fields import read_date, read_points, read_whole

NAME_WIDTH = 33
CELL_WIDTH = 10
_NAME_START, _CELLS_START = 14, 89

_CELL = re.compile(r"  ([ 0-9]{4}) ([WB\- ]) ([-+10=WDLUFHZ? ])")
_OLD_TITLES = {"G": "GM", "M": "IM", "I": "IM", "F": "FM", "C": "CM"}
_OLD_TITLES |= {f"W{old}": f"W{title}" for old, title in _OLD_TITLES.items()}
_SEXES = {"m": "m", "w": "w", "f": "w"}


class Cell(NamedTuple):
    opponent: int  # 0 for none
    colour: str  # "W", "B" or empty
    mark: str  # the result in capitals, or empty


BLANK = Cell(0, "", "")


class PlayerLine(NamedTuple):
    line: Line
    player: Player
    points: Fraction | None
    cells: list[Cell]
    place: int | None  # in the file's own standings

    def cell(self, round_: int) -> Cell:
        return self.cells[round_ - 1] if round_ <= len(self.cells) else BLANK


def read_player_line(line: Line) -> PlayerLine:
    line = in_columns(line)
    number = read_whole(line.columns(4, 9), "The player's number in columns 5-8")
    if not 1 <= number <= 9999:
        raise Unreadable(f"The player's number should be from 1 to 9999, but is {number}.")
    if "\t" in line.text:
        raise Unreadable("The line holds a tab. TRF has fixed columns, filled with spaces.")
    place = line.columns(86, 89)
    player = Player(
        id=number,
        number=number,
        name=line.columns(15, 47) or f"Player {number}",
        rating=rating_of(line),
        country=line.columns(54, 56),
        title=title_code(line.columns(11, 13)),
        sex=_SEXES.get(line.columns(10, 10).lower(), ""),
        fide_id=line.columns(58, 68).lstrip("0"),
        born=_born(line.columns(70, 79)),
    )
    score, cells = _total(line.columns(80, 85)), _cells(line.text)
    return PlayerLine(line, player, score, cells, int(place) if place.isdecimal() else None)


def title_code(text: str) -> str:
    return _OLD_TITLES.get(text.upper(), text.upper())


def rating_of(line: Line) -> int | None:
    return read_whole(line.columns(48, 53) or "0", "The rating in columns 49-52") or None


def in_columns(line: Line) -> Line:
    """Return the line with its name padded to 33 characters. Some programs count bytes."""
    if line.text.isascii():
        return line
    return max(line, line.repadded(_NAME_START, NAME_WIDTH), key=lambda ln: _alignment(ln.text))


def _alignment(text: str) -> tuple[bool, ...]:
    """Return a sort key for how well the score, first round and rating fit their columns."""
    first_cell = text[_CELLS_START : _CELLS_START + CELL_WIDTH]
    return (
        bool(re.fullmatch(r"[0-9][.,][0-9] ?", text[81:85])),
        _cell(first_cell) is not None,
        bool(re.fullmatch(r" [ 0-9]{3}[0-9] ?", text[47:53])),
        not text[47:53].strip(),
    )


@lru_cache(maxsize=256)
def _total(text: str) -> Fraction | None:
    return read_points(text, "The score in columns 81-84") if text else None


def _born(text: str) -> str:
    year = re.search("[12][0-9]{3}", text)
    return (read_date(text) or year[0]) if year else ""


def _cells(text: str) -> list[Cell]:
    if len(text) > _CELLS_START + CELL_WIDTH * MAX_ROUNDS:
        raise Unreadable(f"The line has more than {MAX_ROUNDS} rounds, which is the limit.")
    cells = []
    for round_, start in enumerate(range(_CELLS_START, len(text), CELL_WIDTH), 1):
        written = text[start : start + CELL_WIDTH]
        if (cell := _cell(written)) is None:
            raise Unreadable(
                f'Round {round_} reads "{written.strip()}". Columns {start + 3}-{start + 10} '
                'should hold the opponent, colour and result, like "  12 w 1" or "0000 - H".'
            )
        cells.append(cell)
    return cells


@lru_cache(maxsize=8192)
def _cell(text: str) -> Cell | None:
    found = _CELL.fullmatch(text.upper().ljust(CELL_WIDTH))
    if not found or " " in found[1].strip():
        return None
    return Cell(int(found[1].strip() or 0), found[2].strip("- "), found[3].strip())
