"""The Log sheet. Lines are only ever added."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pairingsheet.books.book import Book
from pairingsheet.event.log import LogLine
from pairingsheet.event.values import clean_text, read_whole
from pairingsheet.sheets import look
from pairingsheet.sheets.dressing import Dresser
from pairingsheet.sheets.finding import optional_table
from pairingsheet.sheets.table import Heading

LOG = "Log"
HEADINGS = (
    Heading("Step", 6, numeric=True, typed=False),
    Heading("Time", 20, typed=False),
    Heading("Section", 11, typed=False),
    Heading("Round", 7, numeric=True, typed=False),
    Heading("Board", 7, numeric=True, typed=False),
    Heading("What", 14, "left", typed=False),
    Heading("Details", 62, "left", typed=False),
    Heading("Old", 44, "left", typed=False),
    Heading("New", 44, "left", typed=False),
)
MOST_LETTERS = 250


class LogSheet:
    def __init__(self, book: Book, expected: bool) -> None:
        self.table = table = optional_table(book, LOG, HEADINGS, expected)
        rows = list(table.rows())
        self._end = max(rows, default=table.heading_row)
        # By Step, so that a Log that has been sorted still tells its story in order.
        rows.sort(key=lambda row: table.read(row, "Step", read_whole, []) or 0)
        self._rows = rows
        self.lines = [self._line(row) for row in rows]

    def follow(self, renamed: Mapping[str, str]) -> None:
        """A section keeps its history under a new name."""
        for index, line in enumerate(self.lines):
            if line.section in renamed:
                self.lines[index] = replace(line, section=renamed[line.section])
                self.table.put(self._rows[index], "Section", renamed[line.section])

    def _line(self, row: int) -> LogLine:
        time, what, details, section, old, new = (
            clean_text(self.table.cell(row, key))
            for key in ("Time", "What", "Details", "Section", "Old", "New")
        )
        round_, board = (self.table.read(row, key, read_whole, []) for key in ("Round", "Board"))
        return LogLine(time, what, details, section, round_, board, old, new)

    def write(self, dresser: Dresser, lines: Sequence[LogLine]) -> None:
        self.table.add_columns(HEADINGS)
        for offset, line in enumerate(lines, 1):
            texts = (str(line.what), line.details, line.old, line.new)
            cells = (len(self.lines) + offset, line.time, line.section, line.round, line.board)
            row = (*cells, *(text[:MOST_LETTERS] for text in texts))
            keys = (heading.key for heading in HEADINGS)
            self.table.put_row(self._end + offset, dict(zip(keys, row, strict=True)))
        hint = "Every pairing, correction, override and undo. Check reads this: leave it as it is."
        dresser.write(self.table, HEADINGS, look.subtitle(dresser.settings, LOG), hint)
