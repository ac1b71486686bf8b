"""Running one action on a workbook that is open in Excel."""

import time
from collections.abc import Callable
from typing import Any

from pairingsheet.actions.context import ActionContext, Reply
from pairingsheet.actions.failures import log_failure
from pairingsheet.books.live import LiveBook
from pairingsheet.books.synced_folders import folder_of
from pairingsheet.event.consent import Consent
from pairingsheet.sheets.drawn.timer import TIMER

_SECONDS_BETWEEN_REPORTS = 1


def run_in(book: Any, action: Callable[[ActionContext], Reply], consent: Consent) -> Reply:
    """Read the workbook afresh, run the action, and write what it has changed."""
    app, live = book.app, LiveBook(book, self_changing=[TIMER])
    reported = time.monotonic() - _SECONDS_BETWEEN_REPORTS

    def progress(text: str) -> None:
        nonlocal reported
        if time.monotonic() - reported >= _SECONDS_BETWEEN_REPORTS:
            app.status_bar, reported = text, time.monotonic()

    try:
        folder = folder_of(live.location, live.name)
        reply = action(ActionContext(live, folder, consent, progress, file_name=live.name))
        return reply._replace(notes=[*reply.notes, *live.commit()])
    finally:
        if live.macros.call("FinishClick") is None:
            app.status_bar = False
        for failure in live.macros.failures[:5]:
            log_failure(failure)
