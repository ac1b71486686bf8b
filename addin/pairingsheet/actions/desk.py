"""What every action is given, and what it gives back."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pairingsheet.books.book import Book
from pairingsheet.reports.tables import Table


class Question(Exception):
    """Nothing was changed. To go on, call the action again with `key` among `Desk.agreed`.

    Actions never wait for an answer themselves, so they also run where nobody can give one.
    """

    def __init__(self, key: str, text: str) -> None:
        super().__init__(text)
        self.key = key


@dataclass(frozen=True)
class Desk:
    book: Book
    folder: Path | None = None  # where the workbook lies, if that is known
    attended: bool = False  # whether somebody is there to answer a question
    agreed: frozenset[str] = frozenset()
    agree_to_all: bool = False
    progress: Callable[[str], None] = lambda _: None
    now: dt.datetime = field(default_factory=dt.datetime.now)

    def insist(self, key: str, question: str) -> None:
        """Go on only with the organizer's consent."""
        if not self.agree_to_all and key not in self.agreed:
            raise Question(key, question)

    def confirm(self, key: str, question: str) -> None:
        """Let the organizer go back, if one is there."""
        if self.attended:
            self.insist(key, question)


@dataclass(frozen=True)
class Reply:
    """`done` says what happened; `notes` are what the organizer must not miss."""

    done: str = ""
    notes: Sequence[str] = ()
    tables: Sequence[Table] = ()  # for a terminal; in Excel they are on the sheet shown
    records: Sequence[Sequence[object]] = ()  # the same for a program, under a row of headings
    opened: Path | None = None  # a file that was made, for Excel's user to see next
    differs: bool = False  # a check found something
