"""Export: rating reports, CSV and the web page."""

from collections.abc import Sequence
from pathlib import Path

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.actions.edits import open_ledger
from pairingsheet.actions.ledger import Ledger
from pairingsheet.actions.paper import file_to_write
from pairingsheet.books.saving import write_file
from pairingsheet.event.faults import Refused
from pairingsheet.event.sections import Section
from pairingsheet.exchange.mail import file_name
from pairingsheet.pairing.system import Topic
from pairingsheet.pairing.systems import system_of
from pairingsheet.ranking.standings import Standings
from pairingsheet.reports.standings import crosstable
from pairingsheet.reports.tables import Column, Table, all_columns, spread


def export(desk: Desk, kind: str, out: Path | None = None) -> Reply:
    """`kind` is a file's ending. Rating reports are made for each section by itself."""
    ledger = open_ledger(desk)
    if not ledger.event.players:
        raise Refused("There is nothing to export yet. Put the players on the Roster.")
    out = file_to_write(ledger, out, "", f".{kind}")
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

    tables = [ledger.newest_pairings(s) for s in ledger.sections if s.paired_rounds]
    tables += map(crosstable, ledger.standings)
    return web_page(ledger.event.settings, tables, ledger.desk.now).encode()


def _csv(all_standings: Sequence[Standings]) -> bytes:
    from pairingsheet.exchange.csv_export import csv_for_excel

    tables = [crosstable(standings) for standings in all_standings]
    if len(tables) == 1:
        return csv_for_excel(tables[0])
    columns = all_columns(table.columns for table in tables)
    rows = [[t.section, *row] for t in tables for row in spread(t.rows, t.columns, columns)]
    return csv_for_excel(Table("", [Column("Section"), *columns], rows))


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
