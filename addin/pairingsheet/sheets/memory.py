"""The hidden Memory sheet: the workbook's format, and the facts as the last action left them.

Nothing official depends on it. It is how the next action knows what the organizer has changed.
"""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

from pairingsheet.books.book import TEXT, Area, Book, Style
from pairingsheet.event.faults import Refused
from pairingsheet.event.games import Game
from pairingsheet.event.spelling import result_text
from pairingsheet.event.values import clean_text

MEMORY = "Memory"
FORMAT = 1
_FORMAT_LABEL = "pairingsheet format"
_BUSY, _DONE = "writing", "done"
_CHUNK = 2000  # Excel takes no very long text in a block of cells
_FENCE = "|"  # around each chunk, so that no program trims or interprets it


class SeenGame(NamedTuple):
    section: str
    round: int
    board: int | None
    first: int
    second: int | None
    result: str
    terms: str  # stones and komi

    @classmethod
    def of(cls, game: Game) -> "SeenGame":
        terms = f"{game.handicap} stones" if game.handicap else ""
        terms += "" if game.komi is None else f" komi {float(game.komi):g}"
        place = game.section, game.round, game.board
        return cls(*place, game.first, game.second, result_text(game.result), terms.strip())

    @property
    def meeting(self) -> tuple[int, int, int]:
        """Nobody plays twice in a round, so this names a game wherever its row has gone."""
        other = self.second or 0
        return self.round, min(self.first, other), max(self.first, other)


@dataclass
class Memory:
    settings: dict[str, str] = field(default_factory=dict)  # as typed, by label
    players: dict[int, dict[str, str]] = field(default_factory=dict)  # by ID, then by heading
    games: list[SeenGame] = field(default_factory=list)
    wishes: list[str] = field(default_factory=list)
    filled: dict[str, str] = field(default_factory=dict)  # settings fixed when play started
    next_id: int = 1
    system: str = ""  # for which the sheets are laid out
    fingerprints: dict[str, str] = field(default_factory=dict)  # see `Dresser`
    headings: dict[str, list[str]] = field(default_factory=dict)  # of each sheet that is drawn
    interrupted: bool = False  # the last action did not get to its end
    known: bool = False  # False if the sheet was deleted or damaged


def read_memory(book: Book) -> Memory:
    grid = book.read(MEMORY) if MEMORY in book.sheet_names() else []
    if not grid or len(grid[0]) < 2 or grid[0][0] != _FORMAT_LABEL:
        return Memory()
    if (version := clean_text(grid[0][1])) != str(FORMAT):
        raise Refused(
            f"This workbook was saved by a newer pairingsheet (format {version}; this one reads "
            f"format {FORMAT}). Install the latest version. The workbook has not been changed."
        )
    interrupted = len(grid) > 1 and grid[1][0] == _BUSY
    try:
        stored = json.loads("".join(str(row[0])[1:-1] for row in grid[2:] if row[0]))
        return Memory(
            dict(stored["settings"]),
            {int(id_): dict(cells) for id_, cells in stored["players"].items()},
            [SeenGame(*game) for game in stored["games"]],
            list(stored["wishes"]),
            dict(stored["filled"]),
            int(stored["next_id"]),
            str(stored["system"]),
            {} if interrupted else dict(stored["fingerprints"]),
            dict(stored["headings"]),
            interrupted,
            known=True,
        )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return Memory(interrupted=interrupted)


def begin_writing(book: Book) -> None:
    """Until `end_writing`, the next action will know that this one was cut short."""
    if MEMORY not in book.sheet_names():
        book.add_sheet(MEMORY)
        book.set_visible(MEMORY, False)
        book.paint_columns(MEMORY, 1, 1, Style(TEXT))
    book.write(MEMORY, 1, 1, [[_FORMAT_LABEL, FORMAT], [_BUSY, None]])


def end_writing(book: Book) -> None:
    book.write(MEMORY, 2, 1, [[_DONE]])


def write_memory(book: Book, memory: Memory) -> None:
    stored = {k: v for k, v in vars(memory).items() if k not in ("interrupted", "known")}
    # Excel reads _x0041_ in a file as an escape.
    text = json.dumps(stored, separators=(",", ":"), sort_keys=True).replace("_x", "\\u005fx")
    rows = [[_FENCE + text[at : at + _CHUNK] + _FENCE] for at in range(0, len(text), _CHUNK)]
    left_over = len(book.read(MEMORY)) - 2 - len(rows)
    book.paint(MEMORY, Area(3, 1, len(rows) + 2, 1), Style(TEXT))
    book.write(MEMORY, 3, 1, [*rows, *[[None]] * left_over])
