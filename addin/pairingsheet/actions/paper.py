"""Print, Export, E-mail the record, Prizes and Schedule."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.actions.edits import open_ledger
from pairingsheet.actions.ledger import Ledger
from pairingsheet.books.saving import write_file
from pairingsheet.event.events import Event
from pairingsheet.event.faults import Fault, Refused
from pairingsheet.event.prizes import Prize
from pairingsheet.event.sections import Section
from pairingsheet.exchange.mail import draft, file_name
from pairingsheet.pairing.system import Topic
from pairingsheet.pairing.systems import system_of
from pairingsheet.ranking.standings import Standings
from pairingsheet.reports.pairings import pairings_table
from pairingsheet.reports.plain_text import table_title
from pairingsheet.reports.standings import crosstable, standings_table, standings_title
from pairingsheet.reports.tables import Column, Table
from pairingsheet.sheets.drawing import Block, Drawing, draw
from pairingsheet.sheets.look import event_title
from pairingsheet.sheets.prizes import PrizesSheet
from pairingsheet.sheets.rounds import ROUNDS
from pairingsheet.sheets.standings import STANDINGS
from pairingsheet.sheets.timer import round_ends

SCHEDULE = "Schedule"
_FOR_RATINGS = ("K", "FIDE rating", "National rating")  # own columns that figures depend on


def print_pdf(desk: Desk, what: str, out: Path | None = None, round_: int | None = None) -> Reply:
    ledger = open_ledger(desk)
    out = _target(ledger, out, what, ".pdf")
    data = _pdf(ledger, what, round_)
    ledger.save_if_changed()
    write_file(out, data)
    return ledger.reply(f"Made {out}.", opened=out)


def _pdf(ledger: Ledger, what: str, round_: int | None = None) -> bytes:
    from pairingsheet.paper.document import make_pdf
    from pairingsheet.paper.printouts import printout

    desk = ledger.desk
    desk.progress("Making the PDF...")
    prizes = PrizesSheet(desk.book).prizes() if what in ("prizes", "record") else []
    parts = printout(what, ledger.sections, round_, ledger.stamp, prizes, round_ends(desk.book))
    printed = make_pdf(parts, ledger.event.settings, desk.now, desk.folder)
    ledger.notes += printed.notes
    return printed.data


def _target(ledger: Ledger, out: Path | None, what: str, ending: str) -> Path:
    """A button's file goes beside the workbook, and never over one that is there."""
    if out is not None:
        if out.suffix.lower() != ending:
            raise Refused(Fault(out.name, f"The name of this file must end in {ending}."))
        return out
    folder, stem = ledger.desk.folder or Path.home(), f"{event_title(ledger.event.settings)} {what}"
    copies = ("", *(f" ({number})" for number in range(2, 10_000)))
    paths = (folder / file_name(f"{stem[:100].strip()}{copy}{ending}") for copy in copies)
    return next(path for path in paths if not path.exists())


def export(desk: Desk, kind: str, out: Path | None = None) -> Reply:
    """`kind` is a file's ending. Rating reports are made for each section by itself."""
    ledger = open_ledger(desk)
    if not ledger.event.players:
        raise Refused("There is nothing to export yet. Put the players on the Roster.")
    out = _target(ledger, out, "", f".{kind}")
    if kind in ("html", "htm"):
        files = {out: _web_page(ledger)}
    elif kind == "csv":
        files = {out: _csv(ledger.standings)}
    else:
        files = {
            _for_section(out, standings.scores.section, len(ledger.sections)): _report(
                ledger, standings, kind
            )
            for standings in ledger.standings
        }
    ledger.save_if_changed()
    for path, data in files.items():
        write_file(path, data)
    return ledger.reply("\n".join(f"Made {path}." for path in files))


def _for_section(out: Path, section: Section, sections: int) -> Path:
    return (
        out if sections == 1 else out.with_name(file_name(f"{out.stem} {section.name}{out.suffix}"))
    )


def _web_page(ledger: Ledger) -> bytes:
    from pairingsheet.exchange.web_page import web_page

    newest = [(s, s.paired_rounds) for s in ledger.sections if s.paired_rounds]
    tables = [pairings_table(s, round_, ledger.stamp(s, round_)) for s, round_ in newest]
    tables += map(crosstable, ledger.standings)
    return web_page(ledger.event.settings, tables, ledger.desk.now).encode()


def _csv(all_standings: Sequence[Standings]) -> bytes:
    from pairingsheet.exchange.csv_export import csv_for_excel

    tables = [crosstable(standings) for standings in all_standings]
    if len(tables) == 1:
        return csv_for_excel(tables[0])
    blocks = [
        Block([Column("Section"), *t.columns], [[t.section, *r] for r in t.rows]) for t in tables
    ]
    merged = Drawing("", "", blocks)
    return csv_for_excel(Table("", merged.columns, merged.rows[1:]))  # type: ignore[arg-type]


def _report(ledger: Ledger, standings: Standings, kind: str) -> bytes:
    section = standings.scores.section
    system = system_of(section.settings)
    if kind == "trf" and system.has(Topic.CHESS):
        from pairingsheet.exchange.trf import trf_gaps, trf_text

        ledger.notes += trf_gaps(section)
        if section.paired_rounds > section.settings.rounds:
            ledger.notes.append("A TRF file has no place for the playoff, so it is left out.")
        all_play_all, by_the_book = system.schedule is not None, system.by_the_book
        return trf_text(
            section, standings.ranks, all_play_all=all_play_all, by_the_book=by_the_book
        ).encode()
    if kind == "h9" and system.has(Topic.GO):
        from pairingsheet.exchange.egd import egd_gaps, egd_text

        ledger.notes += egd_gaps(section)
        return egd_text(standings).encode()
    own = ".trf, " * system.has(Topic.CHESS) + ".h9, " * system.has(Topic.GO)
    raise Refused(f"This event cannot be exported as .{kind}. Use {own}.csv or .html.")


def mail_record(desk: Desk, out: Path | None = None, all_details: bool = False) -> Reply:
    """A draft for the organizer's own mail program. Their workbook is not touched."""
    ledger = open_ledger(desk)
    out = _target(ledger, out, "record", ".eml")
    settings, title = ledger.event.settings, event_title(ledger.event.settings)
    attachments = [
        (file_name(f"{title}.pdf"), _pdf(ledger, "record")),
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


def show_prizes(desk: Desk, added: Sequence[Prize] = ()) -> Reply:
    """Opens the sheet on which prizes are announced, and says who would win them now."""
    from pairingsheet.reports.prizes import prizes_table, teams_table

    ledger, sheet = open_ledger(desk), PrizesSheet(desk.book)
    prizes = [*sheet.prizes(), *added]
    tables = [prizes_table(prizes, ledger.standings)] if prizes else []
    if ledger.event.settings.team_column:
        tables += map(teams_table, ledger.standings)
    ledger.save(sheet.table.sheet, lambda dresser: sheet.write(dresser, added))
    if tables and ledger.started:
        return ledger.reply(tables=tables)
    return ledger.reply(
        "List the prizes on the Prizes sheet. Print > Prizes then names the winners."
    )


def show_schedule(desk: Desk) -> Reply:
    from pairingsheet.reports.schedule import schedule_tables

    ledger = open_ledger(desk)
    tables = [table for section in ledger.sections for table in schedule_tables(section)]
    if not tables:
        raise Refused("Only a round robin with its players has a schedule in advance.")
    blocks = [Block(table.columns, table.rows, table_title(table)) for table in tables]
    ledger.contents.claim(SCHEDULE)
    drawing, drawn = Drawing(SCHEDULE, SCHEDULE, blocks), ledger.contents.memory.headings
    ledger.save(SCHEDULE, lambda dresser: draw(dresser, drawing, drawn))
    return ledger.reply(tables=tables)
