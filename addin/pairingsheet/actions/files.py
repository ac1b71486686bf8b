"""Running an action on a closed workbook."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.books.book import Book
from pairingsheet.event.wording import listed

Action = Callable[[Desk], Reply]


def on_file(path: Path, action: Action, saves: bool, desk_for: Callable[[Book], Desk]) -> Reply:
    """The file changes whole, or not at all."""
    from pairingsheet.books.file import FileBook
    from pairingsheet.books.locking import locked

    with locked(path) if saves else nullcontext():
        book = FileBook.open(path)
        desk = desk_for(book)
        reply = action(desk)
        if not (saves and book.changed):
            return reply
        losses = listed(book.losses)
        if losses:
            desk.insist(
                "losses",
                f"Saving from the command line would drop what you added to {path.name}: {losses}. "
                "The buttons in Excel keep it, and so does the backup. Save all the same?",
            )
        desk.progress("Saving...")
        backup = book.save(path)
    if losses:
        return replace(reply, notes=[*reply.notes, f"Dropped: {losses}. It is still in {backup}."])
    return reply
