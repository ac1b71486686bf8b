"""The hidden Memory sheet: the workbook's format, and the facts as the last action left them.

Nothing official depends on it. It is how the next action knows what the organizer has changed.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from pairingsheet.books.book import TEXT, Area, Book, Style
from pairingsheet.event.faults import Refused
from pairingsheet.event.games import Game
from pairingsheet.event.spelling import recorded_result, result_text
from pairingsheet.event.values import clean_text

MEMORY = "Memory"
FORMAT = 1
_FORMAT_LABEL = "pairingsheet format"
_BUSY, _AT_RESULTS, _DONE = "writing", "writing results", "done"
_CHUNK = 2000  # Excel takes no very long text in a block of cells
_FENCE = "|"  # around each chunk, so that no program trims or interprets it


class SeenGame(NamedTuple):
    section: str
    round: int
    board: int | None
    first: int
    second: int | None
    result: str
    handicap: int
    komi: str

    @classmethod
    def of(cls, game: Game) -> "SeenGame":
        place, komi = (game.section, game.round, game.board), "" if game.komi is None else game.komi
        return cls(
            *place, game.first, game.second, result_text(game.result), game.handicap, str(komi)
        )

    def as_game(self, matches: bool) -> Game:
        result, komi = (
            recorded_result(self.result, matches),
            Fraction(self.komi) if self.komi else None,
        )
        players = self.first, self.second
        return Game(self.round, *players, result, self.board, self.handicap, komi, self.section)

    @property
    def terms(self) -> str:
        stones = f"({self.handicap} stones)" if self.handicap else ""
        return f"{stones} komi {float(Fraction(self.komi)):g}".strip() if self.komi else stones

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
    rounds: dict[str, int] = field(default_factory=dict)  # before the playoff, by section
    next_id: int = 1
    system: str = ""  # for which the sheets are laid out
    fingerprints: dict[str, str] = field(default_factory=dict)  # see `Dresser`
    headings: dict[str, list[str]] = field(default_factory=dict)  # of each sheet that is drawn
    interrupted: bool = False  # the last action did not get to its end
    results_torn: bool = False  # it stopped while writing Results, which should hold `games`
    known: bool = False  # False if the sheet was deleted or damaged

    def follow(self, renamed: Mapping[str, str]) -> None:
        if renamed:
            self.games = [g._replace(section=renamed.get(g.section, g.section)) for g in self.games]
            self.rounds = {renamed.get(name, name): count for name, count in self.rounds.items()}


def read_memory(book: Book) -> Memory:
    grid = book.read(MEMORY) if MEMORY in book.sheet_names() else []
    if not grid or len(grid[0]) < 2 or grid[0][0] != _FORMAT_LABEL:
        return Memory()
    if (version := clean_text(grid[0][1])) != str(FORMAT):
        raise Refused(
            f"This workbook was saved by a newer pairingsheet (format {version}; this one reads "
            f"format {FORMAT}). Install the latest version. The workbook has not been changed."
        )
    state = grid[1][0] if len(grid) > 1 else None
    interrupted = state in (_BUSY, _AT_RESULTS)
    try:
        stored = json.loads("".join(str(row[0])[1:-1] for row in grid[2:] if row[0]))
        return Memory(
            dict(stored["settings"]),
            {int(id_): dict(cells) for id_, cells in stored["players"].items()},
            [SeenGame(*game) for game in stored["games"]],
            list(stored["wishes"]),
            dict(stored["filled"]),
            dict(stored["rounds"]),
            int(stored["next_id"]),
            str(stored["system"]),
            {} if interrupted else dict(stored["fingerprints"]),
            dict(stored["headings"]),
            interrupted,
            results_torn=state == _AT_RESULTS,
            known=True,
        )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return Memory(interrupted=interrupted)


def begin_writing(book: Book, torn: bool = False) -> None:
    """Until `end_writing`, the next action will know that this one was cut short."""
    if MEMORY not in book.sheet_names():
        book.add_sheet(MEMORY)
        book.set_visible(MEMORY, False)
        book.paint_columns(MEMORY, 1, 1, Style(TEXT))
    book.write(MEMORY, 1, 1, [[_FORMAT_LABEL, FORMAT], [_AT_RESULTS if torn else _BUSY, None]])


@contextmanager
def writing_results(book: Book, memory: Memory) -> Iterator[None]:
    """Results takes several writes, so the games that it is to hold go here first, in one."""
    _write(book, memory, _AT_RESULTS)
    yield
    book.write(MEMORY, 2, 1, [[_BUSY]])


def end_writing(book: Book, memory: Memory) -> None:
    _write(book, memory, _DONE)


def _write(book: Book, memory: Memory, state: str) -> None:
    stored = {key: value for key, value in vars(memory).items() if not isinstance(value, bool)}
    # Excel reads _x0041_ in a file as an escape.
    text = json.dumps(stored, separators=(",", ":"), sort_keys=True).replace("_x", "\\u005fx")
    chunks = (_FENCE + text[at : at + _CHUNK] + _FENCE for at in range(0, len(text), _CHUNK))
    rows = [[state], *([chunk] for chunk in chunks)]
    left_over = len(book.read(MEMORY)) - 1 - len(rows)
    book.paint(MEMORY, Area(2, 1, len(rows) + 1, 1), Style(TEXT))
    book.write(MEMORY, 2, 1, [*rows, *[[None]] * left_over])
