"""A closed workbook, edited with openpyxl."""

import datetime as dt
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from openpyxl import Workbook
from openpyxl.cell.cell import Cell as FileCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.worksheet.cell_range import CellRange, MultiCellRange
from openpyxl.worksheet.datavalidation import DataValidation

from pairingsheet.books import file_look
from pairingsheet.books.book import (
    Area,
    Cell,
    CellError,
    Chart,
    Choices,
    Formula,
    Grid,
    Selection,
    Style,
    Written,
    area_address,
    column_letters,
)
from pairingsheet.books.opening import open_workbook
from pairingsheet.books.saving import save_workbook, workbook_bytes
from pairingsheet.event.faults import Refused
from pairingsheet.event.limits import MOST_COLUMNS

MOST_CELLS_READ = 20_000_000


class FileBook:
    """Reaches into openpyxl's `_cells`, because its public ways create every cell they pass."""

    def __init__(
        self, workbook: Any, stored: Mapping[tuple[str, int, int], Any], losses: Sequence[str] = ()
    ) -> None:
        self.workbook = workbook
        self.losses = losses  # what the organizer added that saving would drop
        self.changed = False
        self._stored = dict(stored)  # the values of formulas
        self._painter = file_look.Painter()

    @classmethod
    def blank(cls) -> Self:
        workbook = Workbook()
        workbook.remove(workbook.worksheets[0])
        workbook.properties.creator = "pairingsheet"
        return cls(workbook, {})

    @classmethod
    def open(cls, path: Path) -> Self:
        opened = open_workbook(path)
        return cls(opened.workbook, opened.stored, opened.losses)

    def save(self, path: Path, replace: bool = True) -> Path | None:
        """Returns the backup of the file that was there."""
        return save_workbook(self.workbook, path, self._stored, replace=replace)

    def as_bytes(self) -> bytes:
        return workbook_bytes(self.workbook, self._stored)

    def sheet_names(self) -> list[str]:
        return [sheet.title for sheet in self.workbook.worksheets]

    def read(self, sheet: str) -> Grid:
        values = [
            (row, column, self._value(sheet, cell))
            for (row, column), cell in self.workbook[sheet]._cells.items()
            if cell._value is not None and column <= MOST_COLUMNS
        ]
        rows = max((row for row, _, _ in values), default=0)
        columns = max((column for _, column, _ in values), default=0)
        if rows * columns > MOST_CELLS_READ:
            raise Refused(f"{sheet} has something as far down as row {rows}. Delete it there.")
        grid: Grid = [[None] * columns for _ in range(rows)]
        for row, column, value in values:
            grid[row - 1][column - 1] = value
        return grid

    def _value(self, sheet: str, cell: Any) -> Cell:
        value: Cell = cell._value
        if cell.data_type == "f":
            value = self._stored.get((sheet, cell.row, cell.column), CellError("a formula"))
            is_error = isinstance(value, str) and value in file_look.ERRORS
            return CellError(str(value)) if is_error else _in_days(value)
        if cell.data_type == "e":
            return CellError(str(value))
        return str(value) if isinstance(value, CellRichText) else _in_days(value)

    def write(self, sheet: str, top: int, left: int, rows: Sequence[Sequence[Written]]) -> None:
        page = self._edit(sheet)
        cells = page._cells
        right = left + max(map(len, rows), default=0) - 1
        inherited = file_look.column_styles(page, left, right)
        for row, values in enumerate(rows, top):
            for column, value in enumerate(values, left):
                cell = cells.get((row, column))
                if type(cell) is not FileCell:
                    if value is None:
                        continue
                    cell = file_look.new_cell(page, row, column, inherited[column - left])
                if isinstance(value, Formula):
                    cell._value, cell.data_type = value.text, "f"
                    self._stored[sheet, row, column] = value.value
                    continue
                if cell.data_type == "f":
                    self._stored.pop((sheet, row, column), None)
                # Said outright, since openpyxl would take "=1+1" for a formula.
                cell.data_type = "s" if isinstance(value, str) else "n"
                cell._value = None if value == "" else value

    def add_sheet(self, name: str) -> None:
        self.changed = True
        file_look.set_up_page(self.workbook.create_sheet(name))

    def rename_sheet(self, sheet: str, name: str) -> None:
        self._edit(sheet).title = name
        moved = self._stored.items()
        self._stored = {(name if s == sheet else s, r, c): value for (s, r, c), value in moved}

    def set_visible(self, sheet: str, visible: bool) -> None:
        self._edit(sheet).sheet_state = "visible" if visible else "hidden"

    def set_paper(
        self, paper: str | None, landscape: Sequence[str], one_page: Sequence[str]
    ) -> None:
        """Only a file can be told this. With no `paper`, Excel takes the printer's."""
        for page in self.workbook.worksheets:
            if paper:
                sizes = {"A4": page.PAPERSIZE_A4, "Letter": page.PAPERSIZE_LETTER}
                page.page_setup.paperSize = sizes[paper]
            if page.title in landscape:
                page.page_setup.orientation = "landscape"
            if page.title in one_page:
                page.page_setup.fitToHeight = 1

    def clear(self, sheet: str, area: Area) -> None:
        page = self._edit(sheet)
        top, left, bottom, right = area
        for merged in list(page.merged_cells.ranges):
            if not merged.isdisjoint(_cell_range(area)):
                page.unmerge_cells(merged.coord)
        page._cells = {
            (row, column): cell
            for (row, column), cell in page._cells.items()
            if not (top <= row <= bottom and left <= column <= right)
        }
        for key in [key for key in self._stored if key[0] == sheet and key[1:] not in page._cells]:
            del self._stored[key]

    def paint(self, sheet: str, area: Area, style: Style) -> None:
        self._painter.paint(self._edit(sheet), area, style)

    def paint_columns(self, sheet: str, left: int, right: int, style: Style) -> None:
        self._painter.paint_columns(self._edit(sheet), left, right, style)

    def set_widths(self, sheet: str, widths: Mapping[int, float]) -> None:
        page = self._edit(sheet)
        file_look.part_columns(page, max(widths, default=0))
        for column, width in widths.items():
            dimension = page.column_dimensions[column_letters(column)]
            dimension.hidden = not width
            dimension.width = width or dimension.width

    def set_height(self, sheet: str, top: int, bottom: int, height: float) -> None:
        page = self._edit(sheet)
        for row in range(top, bottom + 1):
            dimension = page.row_dimensions[row]
            dimension.hidden = not height
            dimension.height = height or None

    def offer(self, sheet: str, area: Area, choices: Choices | None) -> None:
        rules, cells = self._edit(sheet).data_validations, _cell_range(area)
        for rule in rules.dataValidation:
            rule.sqref = MultiCellRange({r for r in rule.sqref.ranges if r.isdisjoint(cells)})
        rules.dataValidation = [rule for rule in rules.dataValidation if rule.sqref]
        if choices:
            source = "'{}'!{}".format(choices.sheet.replace("'", "''"), area_address(choices.area))
            rules.append(DataValidation("list", source, allow_blank=True, sqref=cells.coord))

    def set_print_area(self, sheet: str, area: Area) -> None:
        self._edit(sheet).print_area = area_address(area)

    def draw_chart(self, sheet: str, chart: Chart | None) -> None:
        file_look.replace_chart(self._edit(sheet), chart)

    def show(self, sheet: str) -> None:
        self.workbook[sheet].sheet_state = "visible"
        self.workbook.active = self.workbook[sheet]
        self.workbook.views[0].firstSheet = 0
        for page in self.workbook.worksheets:
            page.sheet_view.tabSelected = page.title == sheet

    def selection(self) -> Selection | None:
        return None

    def _edit(self, sheet: str) -> Any:
        self.changed = True
        return self.workbook[sheet]


def _in_days(value: Cell | dt.timedelta) -> Cell:
    """Excel gives a length of time as a number."""
    return value / dt.timedelta(days=1) if isinstance(value, dt.timedelta) else value


def _cell_range(area: Area) -> CellRange:
    return CellRange(min_col=area.left, min_row=area.top, max_col=area.right, max_row=area.bottom)
