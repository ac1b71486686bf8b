"""The Simulation sheet: a sentence, a table and a chart."""

from pairingsheet.books.book import TEXT, Area, Chart, Style, Written
from pairingsheet.reports.colours import GREY
from pairingsheet.reports.simulation import Lines
from pairingsheet.reports.tables import Table
from pairingsheet.sheets.drawn.drawing import draw
from pairingsheet.sheets.drawn.layout import Block, Drawing
from pairingsheet.sheets.formatting import SheetFormatter

SIMULATION = "Simulation"
CHART_ROWS = 16


def draw_simulation(
    formatter: SheetFormatter,
    sentence: str,
    table: Table,
    lines: Lines | None,
    drawn: dict[str, list[str]],
) -> None:
    book = formatter.book
    drawn.pop(SIMULATION, None)  # the chart's figures can be wider than the table
    blocks = [Block(table.columns, table.rows, notes=table.notes)]
    drawing = Drawing(SIMULATION, table.title, blocks, least_name_width=18)
    draw(formatter, drawing, drawn, sentence)
    if lines is None:
        book.draw_chart(SIMULATION, None)
        return
    top = drawing.bottom + CHART_ROWS + 3
    figures = Area(top, 1, top + len(lines.series), len(lines.rounds) + 1)
    rows: list[list[Written]] = [["Rounds", *map(str, lines.rounds)]]
    rows += [[name, *shares] for name, shares in lines.series.items()]
    book.paint(SIMULATION, figures, Style("0%", colour=GREY, align="center"))
    book.paint(SIMULATION, figures._replace(bottom=top), Style(TEXT))
    book.paint(SIMULATION, figures._replace(right=1), Style(TEXT, align="left"))
    book.write(SIMULATION, top, 1, rows)
    book.draw_chart(SIMULATION, Chart(SIMULATION, figures, lines.title, drawing.bottom + 2, 1))
    book.set_print_area(SIMULATION, Area(1, 1, top - 1, len(drawing.columns)))
