"""Running an action on a closed workbook, and on a TRF file."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.event.wording import listed

Action = Callable[[Desk], Reply]


def on_file(path: Path, action: Action, saves: bool = True, **manner: object) -> Reply:
    """`manner` is the rest of the `Desk`. The file changes whole, or not at all."""
    from pairingsheet.books.file import FileBook
    from pairingsheet.books.locking import locked

    with locked(path) if saves else nullcontext():
        book = FileBook.open(path)
        desk = Desk(book, path.parent, **manner)  # type: ignore[arg-type]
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
