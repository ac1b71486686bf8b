"""The round timer for a closed workbook. In Excel the add-in runs it without Python."""

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.actions.edits import open_ledger
from pairingsheet.sheets import timer


def set_timer(desk: Desk, step: str) -> Reply:
    """`step` is start, stop or reset."""
    ledger = open_ledger(desk)
    ledger.save()
    minutes = ledger.event.settings.round_minutes
    if step == "start":
        return ledger.reply(
            f"The round ends at {timer.start_timer(desk.book, minutes, desk.now):%H:%M}."
        )
    if step == "stop":
        timer.stop_timer(desk.book, desk.now)
        return ledger.reply("The timer is stopped.")
    timer.reset_timer(desk.book, minutes)
    return ledger.reply(f"The timer is back at {minutes} minutes.")
