"""E-mail the record."""

from dataclasses import replace
from pathlib import Path

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.actions.edits import open_ledger
from pairingsheet.actions.ledger import Ledger
from pairingsheet.actions.paper import file_to_write, pdf_of
from pairingsheet.books.saving import write_file
from pairingsheet.event.events import Event
from pairingsheet.exchange.mail import draft, file_name
from pairingsheet.reports.lettering import event_name
from pairingsheet.reports.standings import standings_table, standings_title
from pairingsheet.sheets.rounds import ROUNDS
from pairingsheet.sheets.standings import STANDINGS

_FOR_RATINGS = ("K", "FIDE rating", "National rating")  # own columns that figures depend on


def mail_record(desk: Desk, out: Path | None = None, all_details: bool = False) -> Reply:
    """A draft for the organizer's own mail program. Their workbook is not touched."""
    ledger = open_ledger(desk)
    out = file_to_write(ledger, out, "record", ".eml")
    settings, title = ledger.event.settings, event_name(ledger.event.settings)
    attachments = [
        (file_name(f"{title}.pdf"), pdf_of(ledger, "record")),
        (file_name(f"{title}.xlsx"), _copy_to_send(ledger, all_details)),
    ]
    subject = f"{title}: {standings_title(ledger.standings[0]).lower()}"
    tables = [standings_table(standings) for standings in ledger.standings]
    write_file(out, draft(subject, settings, tables, attachments[::-1], desk.now))
    return ledger.reply(f"The draft is {out}. Add the addresses in your mail program.", opened=out)


def _copy_to_send(ledger: Ledger, all_details: bool) -> bytes:
    """Made afresh from the facts, so that nothing else on the organizer's sheets comes along."""
    from pairingsheet.actions.create import NewBook

    new = NewBook(ledger.desk)
    new.ledger.set({k: v for k, v in ledger.contents.typed_settings().items() if k != "Logo"})
    new.adopt(ledger.event if all_details else _without_private_details(ledger.event))
    new.ledger.lines += [line for line in ledger.log if line.details != "Logo"]
    played = any(section.scored_rounds or section.paired_rounds > 1 for section in ledger.sections)
    return new.finish(STANDINGS if played else ROUNDS).as_bytes()


def _without_private_details(event: Event) -> Event:
    public = {heading.casefold() for heading in (*_FOR_RATINGS, event.settings.team_column)}
    players = [
        replace(
            player,
            born="",
            fixed_board=None,
            skill=None,
            details={k: text for k, text in player.details.items() if k.casefold() in public},
        )
        for player in event.players
    ]
    return replace(event, players=tuple(players))
