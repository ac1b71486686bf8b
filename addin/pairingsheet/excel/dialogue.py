"""A pressed button in Excel: its questions, its answer, and the file that it opens."""

from collections.abc import Sequence
from typing import Any

from pairingsheet.actions.context import Reply
from pairingsheet.actions.failures import log_failure, report_failure
from pairingsheet.event.consent import Consent
from pairingsheet.event.problems import Question, Refused
from pairingsheet.excel import boxes, opening
from pairingsheet.excel.buttons import press
from pairingsheet.excel.running import run_in


def run_button(book: Any, tag: str, args: Sequence[str]) -> None:
    """Run the button, and show its reply or its refusal in a message box."""
    app = book.app
    try:
        if tag == "test-excel":
            from pairingsheet.excel.self_test import try_excel

            reply: Reply | None = try_excel(app)
        else:
            reply = _press_with_consent(book, tag, args)
        if reply is None:
            return
        boxes.tell(app, "\n\n".join(part for part in (reply.done, *reply.notes) if part))
        if reply.opened:
            opening.show_file(app, reply.opened)
    except Refused as refusal:
        if refusal.__cause__:
            log_failure(refusal)
        boxes.warn(app, str(refusal))
    except Exception as error:
        boxes.warn(app, report_failure(error))


def _press_with_consent(book: Any, tag: str, args: Sequence[str]) -> Reply | None:
    """Run the action again after each question. Return None if the organizer says no."""
    consent: Consent | None = Consent(interactive=True)
    while consent:
        try:
            return run_in(book, lambda context: press(tag, args, context), consent)
        except Question as question:
            consent = consent.after(question, boxes.agrees(book.app, str(question)))
    return None
