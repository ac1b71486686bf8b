"""Print, and where a button's files go."""

from pathlib import Path

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.actions.edits import open_ledger
from pairingsheet.actions.ledger import Ledger
from pairingsheet.books.saving import write_file
from pairingsheet.event.faults import Fault, Refused
from pairingsheet.exchange.mail import file_name
from pairingsheet.reports.lettering import event_name
from pairingsheet.sheets.prizes import PrizesSheet
from pairingsheet.sheets.timer import round_ends


def print_pdf(desk: Desk, what: str, out: Path | None = None, round_: int | None = None) -> Reply:
    ledger = open_ledger(desk)
    out = file_to_write(ledger, out, what, ".pdf")
    data = pdf_of(ledger, what, round_)
    ledger.save_if_changed()
    write_file(out, data)
    return ledger.reply(f"Made {out}.", opened=out)


def pdf_of(ledger: Ledger, what: str, round_: int | None = None) -> bytes:
    from pairingsheet.paper.document import make_pdf
    from pairingsheet.paper.printouts import printout

    desk = ledger.desk
    desk.progress("Making the PDF...")
    prizes = PrizesSheet(desk.book).prizes() if what in ("prizes", "record") else []
    parts = printout(what, ledger.sections, round_, ledger.stamp, prizes, round_ends(desk.book))
    printed = make_pdf(parts, ledger.event.settings, desk.now, desk.folder)
    ledger.notes += printed.notes
    return printed.data


def file_to_write(ledger: Ledger, out: Path | None, what: str, ending: str) -> Path:
    """A button's file goes beside the workbook, and never over one that is there."""
    if out is not None:
        if out.suffix.lower() != ending:
            raise Refused(Fault(out.name, f"The name of this file must end in {ending}."))
        return out
    folder, stem = ledger.desk.folder or Path.home(), f"{event_name(ledger.event.settings)} {what}"
    copies = ("", *(f" ({number})" for number in range(2, 10_000)))
    paths = (folder / file_name(f"{stem[:100].strip()}{copy}{ending}") for copy in copies)
    return next(path for path in paths if not path.exists())
