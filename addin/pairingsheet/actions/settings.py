"""Changing Setup from a command."""

from collections.abc import Sequence

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.actions.edits import doubts_about, open_ledger
from pairingsheet.actions.ledger import Ledger
from pairingsheet.event.faults import Refused
from pairingsheet.event.wording import listed
from pairingsheet.pairing.system import Topic
from pairingsheet.pairing.systems import system_of
from pairingsheet.sheets.setup import label_for
from pairingsheet.sheets.setup_rows import SETTINGS


def change_settings(desk: Desk, assignments: Sequence[str]) -> Reply:
    ledger = open_ledger(desk)
    before = _kind_of_result(ledger)
    apply_settings(ledger, assignments)
    if ledger.started and _kind_of_result(ledger) != before:
        raise Refused("The games so far do not fit that kind of event. Undo its rounds first.")
    ledger.notes += doubts_about(ledger)
    ledger.save()
    return ledger.reply("Setup is changed.")


def _kind_of_result(ledger: Ledger) -> tuple[bool, bool]:
    settings = ledger.event.settings
    return bool(settings.best_of), system_of(settings).has(Topic.GO)


def apply_settings(ledger: Ledger, assignments: Sequence[str]) -> None:
    """Each is `LABEL=VALUE`."""
    values = {}
    for assignment in assignments:
        label, equals, value = assignment.partition("=")
        if not equals:
            raise Refused(f'Write a setting as "LABEL=VALUE", not as "{assignment}".')
        values[label_for(label)] = value.strip()
    ledger.set(values)
    system = system_of(ledger.event.settings)
    unused = [k for k, text in values.items() if text and not system.has(SETTINGS[k].topic)]
    if unused:
        ledger.notes.append(f"{ledger.event.settings.system} makes no use of {listed(unused)}.")
