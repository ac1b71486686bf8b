"""Prizes, and Schedule."""

from collections.abc import Sequence

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.actions.edits import open_ledger
from pairingsheet.event.faults import Refused
from pairingsheet.event.prizes import Prize
from pairingsheet.reports.plain_text import table_title
from pairingsheet.sheets.drawing import Block, Drawing, draw
from pairingsheet.sheets.prizes import PrizesSheet

SCHEDULE = "Schedule"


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
