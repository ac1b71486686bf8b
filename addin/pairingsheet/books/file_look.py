"""Styles, page set-up and charts in openpyxl's terms."""

from copy import copy
from typing import Any

from openpyxl.cell.cell import ERROR_CODES, Cell
from openpyxl.chart import LineChart, Reference
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.drawing.line import LineProperties
from openpyxl.styles import PatternFill, Side
from openpyxl.styles.cell_style import StyleArray
from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.properties import PageSetupProperties

from pairingsheet.books.book import HEADING_ROW, Area, Chart, Style, column_letters

ERRORS = frozenset(ERROR_CODES)
CHART_SOURCES = ("Ratings", "Simulation")  # a chart of these sheets' cells is the product's


class Painter:
    """Works out each combination of styles once: openpyxl takes far too long cell by cell."""

    def __init__(self) -> None:
        self._known: dict[Style, dict[bytes, StyleArray]] = {}

    def paint(self, page: Any, area: Area, style: Style) -> None:
        known, cells = self._known.setdefault(style, {}), page._cells
        inherited = column_styles(page, area.left, area.right)
        for row in range(area.top, area.bottom + 1):
            for column, base in enumerate(inherited, area.left):
                cell = cells.get((row, column)) or new_cell(page, row, column, base)
                self._restyle(page, cell, style, known)

    def paint_columns(self, page: Any, left: int, right: int, style: Style) -> None:
        known = self._known.setdefault(style, {})
        part_columns(page, right)
        for column in range(left, right + 1):
            self._restyle(page, page.column_dimensions[column_letters(column)], style, known)
        for (_, column), cell in page._cells.items():
            if left <= column <= right:
                self._restyle(page, cell, style, known)

    @staticmethod
    def _restyle(page: Any, item: Any, style: Style, known: dict[bytes, StyleArray]) -> None:
        old = item._style or StyleArray()
        key = old.tobytes()
        if key not in known:
            known[key] = _combined(page, old, style)
        item._style = known[key]  # shared between cells, so never changed in place


def _combined(page: Any, old: StyleArray, style: Style) -> StyleArray:
    model: Any = Cell(page, 1, 1, style_array=old)
    font, alignment, border = copy(model.font), copy(model.alignment), copy(model.border)
    for target, name, value in (
        (font, "sz", style.size),
        (font, "b", style.bold),
        (font, "color", style.colour and "FF" + style.colour),
        (alignment, "horizontal", style.align),
        (alignment, "wrap_text", style.wrap),
    ):
        if value is not None:
            setattr(target, name, value)
    alignment.vertical = "center"
    for name, colour in (("bottom", style.rule), ("right", style.edge)):
        if colour is not None:
            setattr(border, name, Side("thin", "FF" + colour) if colour else Side())
    model.font, model.alignment, model.border = font, alignment, border
    if style.fill is not None:
        model.fill = PatternFill("solid", "FF" + style.fill) if style.fill else PatternFill()
    if style.number_format is not None:
        model.number_format = style.number_format
    combined: StyleArray = model._style
    return combined


def new_cell(page: Any, row: int, column: int, style: StyleArray | None) -> Any:
    cell: Any = Cell(page, row, column)
    cell._style = style
    page._cells[row, column] = cell
    return cell


def column_styles(page: Any, left: int, right: int) -> list[StyleArray | None]:
    """What a new cell inherits in Excel, but not in openpyxl."""
    styles: list[StyleArray | None] = [None] * (right - left + 1)
    for dimension in page.column_dimensions.values():
        dimension.reindex()
        for column in range(max(dimension.min, left), min(dimension.max, right) + 1):
            styles[column - left] = dimension._style
    return styles


def part_columns(page: Any, up_to: int) -> None:
    """Excel saves neighbouring columns that look alike as one; give each its own entry."""
    for dimension in list(page.column_dimensions.values()):
        dimension.reindex()
        while dimension.min < dimension.max and dimension.min <= up_to:
            rest = copy(dimension)
            rest.min, rest.index = dimension.min + 1, column_letters(dimension.min + 1)
            dimension.max = dimension.min
            page.column_dimensions[rest.index] = dimension = rest


def set_up_page(page: Any) -> None:
    """One page wide within margins that suit both A4 and Letter, with headings on each page."""
    page.sheet_view.showGridLines = False
    page.freeze_panes = f"A{HEADING_ROW + 1}"
    page.print_title_rows = f"1:{HEADING_ROW}"
    page.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    page.page_setup.fitToWidth, page.page_setup.fitToHeight = 1, 0
    page.page_setup.orientation = "portrait"
    page.page_margins = PageMargins(0.5, 0.5, 0.6, 0.75, 0.3, 0.4)
    page.print_options.horizontalCentered = True
    page.oddFooter.left.text, page.oddFooter.right.text = "&A", "Page &P of &N"
    page.sheet_format.defaultRowHeight, page.sheet_format.customHeight = 20, True
    page.row_dimensions[1].height = 32


def replace_chart(page: Any, chart: Chart | None) -> None:
    page._charts = [drawn for drawn in page._charts if not _is_ours(drawn)]
    if chart is None:
        return
    source, (top, left, bottom, right) = page.parent[chart.data_sheet], chart.data
    lines: Any = LineChart()
    lines.add_data(Reference(source, left, top + 1, right, bottom), True, True)
    lines.set_categories(Reference(source, left + 1, top, right, top))
    lines.title, lines.width, lines.height = chart.title, 20, 10
    lines.title.overlay = False
    lines.x_axis.delete = lines.y_axis.delete = False
    lines.y_axis.majorGridlines.spPr = GraphicalProperties(ln=LineProperties(solidFill="D0D7DE"))
    figures = source.iter_rows(top + 1, bottom, left + 1, right, values_only=True)
    lowest = min((value for row in figures for value in row if value is not None), default=0)
    if lowest >= 100:  # ratings, whose lines would otherwise lie on top of each other
        lines.y_axis.scaling.min = lowest // 50 * 50
    for series in lines.series:
        series.smooth, series.graphicalProperties.line.width = False, 22_000
    page.add_chart(lines, f"{column_letters(chart.left)}{chart.top}")


def _is_ours(chart: Any) -> bool:
    if not isinstance(chart, LineChart):
        return False
    cells = [series.val.numRef.f for series in chart.series if series.val and series.val.numRef]
    return any(source.partition("!")[0].strip("'") in CHART_SOURCES for source in cells)
