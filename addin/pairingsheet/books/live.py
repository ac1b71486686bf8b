"""A workbook that is open in Excel.

Each call to Excel crosses processes. So each sheet is read once, and nothing is changed until
`commit`, which sends all formatting to one macro and writes the values in blocks.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from pairingsheet.books.book import (
    SPARE_SHEET,
    Area,
    Chart,
    Choices,
    Grid,
    Selection,
    Style,
    Written,
    area_address,
    column_letters,
)
from pairingsheet.books.live_cells import read_values
from pairingsheet.books.live_macros import Line, Macros
from pairingsheet.books.live_sheet import Block, LiveSheet
from pairingsheet.books.live_writing import LiveWriter, Step
from pairingsheet.books.ranges import areas_of, formula_for
from pairingsheet.event.problems import Problem, Refused

_CHANGED = (
    "This sheet was changed while the button was at work, so nothing was written. "
    "Press the button again."
)
_PADDING = 5 / 7  # in characters; a file counts it into a column's width, and Excel adds it


class LiveBook:
    """The sheets `self_changing` may change while it is at work."""

    def __init__(self, xw_book: Any, self_changing: Collection[str] = ()) -> None:
        self._book, self._self_changing = xw_book, self_changing
        self._pages = xw_book.sheets
        self.name: str = xw_book.name
        self.macros = Macros(xw_book.app, self.name)
        self.location = ""  # its folder or web address; blank if it has never been saved
        self._structure_protected = False
        self._known = self._describe()
        self._structure: list[Line] = []
        self._steps: list[Step] = []
        self._blocks: list[Block] = []
        self._in_order_read: list[LiveSheet] = []

    @property
    def _sheets(self) -> dict[str, LiveSheet]:
        self._known = self._known or self._describe()
        return self._known

    def _describe(self) -> dict[str, LiveSheet]:
        lines = self.macros.call("DescribeBook")
        if lines is None:
            return {name: LiveSheet(name, name, filtered=None) for name in self._book.sheet_names}
        self.location, self._structure_protected = lines[0][0], lines[0][1] == "1"
        return {
            name: LiveSheet(
                name, name, shown == "1", areas_of(used)[0], hides == "1", locked == "1"
            )
            for name, shown, used, hides, locked in lines[1:]
        }

    def sheet_names(self) -> list[str]:
        return list(self._sheets)

    def read(self, sheet: str) -> Grid:
        return self._read(sheet).values()

    def _read(self, name: str) -> LiveSheet:
        sheet = self._sheets[name]
        if sheet.as_read is None:
            sheet.as_read = self._values_in_excel(sheet)
            self._in_order_read.append(sheet)
        return sheet

    def _values_in_excel(self, sheet: LiveSheet) -> Grid:
        if sheet.page is None:
            sheet.page = self._pages[sheet.name_in_excel]
        return read_values(sheet.page, sheet.used, sheet.range)

    def write(self, sheet: str, top: int, left: int, rows: Sequence[Sequence[Written]]) -> None:
        if not rows or not rows[0]:
            return
        area = Area(top, left, top + len(rows) - 1, left + len(rows[0]) - 1)
        block = self._block(self._read(sheet), area)
        for row, values in enumerate(rows, top):
            block.put_row(row, enumerate(values, left))

    def _block(self, sheet: LiveSheet, area: Area) -> Block:
        """Return the newest block if the area lies in it. The order of the others must be kept."""
        if not self._blocks or not self._blocks[-1].holds(sheet, area):
            self._blocks.append(Block(sheet, area))
        return self._blocks[-1]

    def clear(self, sheet: str, area: Area) -> None:
        page = self._read(sheet)
        page.redrawn = True
        block = self._block(page, area)
        for row, values in enumerate(page.values()[area.top - 1 : area.bottom], area.top):
            cells = enumerate(values[area.left - 1 : area.right], area.left)
            block.put_row(row, [(column, None) for column, value in cells if value is not None])
        self._step("clear", sheet, area_address(area))

    def add_sheet(self, name: str) -> None:
        self._change_structure(name, "add", SPARE_SHEET)
        self._sheets[name] = LiveSheet(name, None, as_read=[])

    def rename_sheet(self, sheet: str, name: str) -> None:
        self._change_structure(sheet, "rename", name)
        self._sheets[sheet].name = name
        self._known = {each.name: each for each in self._sheets.values()}

    def set_visible(self, sheet: str, visible: bool) -> None:
        if self._sheets[sheet].visible != visible or self.macros.failures:
            self._change_structure(sheet, "visible", visible)
            self._sheets[sheet].visible = visible

    def _change_structure(self, sheet: str, kind: str, value: object) -> None:
        if self._structure_protected:
            text = (
                "The workbook's structure is protected, so this sheet cannot be added, renamed or "
                "shown. Choose Review > Protect Workbook, then press the button again."
            )
            raise Refused(Problem(sheet, text))
        self._structure.append((kind, sheet, value))

    def paint(self, sheet: str, area: Area, style: Style) -> None:
        self._paint(sheet, area_address(area), style)

    def paint_columns(self, sheet: str, left: int, right: int, style: Style) -> None:
        self._paint(sheet, _columns(left, right), style)

    def _paint(self, sheet: str, address: str, style: Style) -> None:
        self._step("paint", sheet, address, *("none" if v == "" else v for v in style))

    def set_widths(self, sheet: str, widths: Mapping[int, float]) -> None:
        for column, width in widths.items():
            in_excel = width and round(max(width - _PADDING, 0.1), 2)
            self._step("width", sheet, _columns(column, column), in_excel)

    def set_height(self, sheet: str, top: int, bottom: int, height: float) -> None:
        self._step("height", sheet, f"{top}:{bottom}", height)

    def offer(self, sheet: str, area: Area, choices: Choices | None) -> None:
        source = choices and f"={formula_for(choices.sheet, choices.area)}"
        self._step("offer", sheet, area_address(area), source)

    def set_print_area(self, sheet: str, area: Area) -> None:
        self._step("print area", sheet, area_address(area))

    def set_page_breaks(self, sheet: str, rows: Sequence[int]) -> None:
        self._step("page breaks", sheet, "A1", *rows)

    def formula_columns(self, sheet: str, area: Area) -> set[int]:
        page = self._read(sheet)
        texts = page.range(area._replace(bottom=area.bottom + 1, right=area.right + 1)).impl.formula
        return {
            column
            for row in texts[:-1]
            for column, text in enumerate(row[:-1], area.left)
            if str(text).startswith("=")
        }

    def draw_chart(self, sheet: str, chart: Chart | None) -> None:
        if chart is None:
            self._step("chart", sheet, "A1")
            return
        corner = f"{column_letters(chart.left)}{chart.top}"
        self._step("chart", sheet, corner, chart.title, chart.data_sheet, area_address(chart.data))

    def show(self, sheet: str) -> None:
        self.set_visible(sheet, True)
        self._step("show", sheet, "A1")

    def _step(self, kind: str, sheet: str, address: str, *details: object) -> None:
        self._steps.append(Step(kind, self._sheets[sheet], address, details))

    def selection(self) -> Selection | None:
        """Return the selected cells, without the rows that a filter hides."""
        lines = self.macros.call("SelectedCells")
        if not lines:
            return None
        return Selection(lines[0][0], [Area(*map(int, line)) for line in lines[1:]])

    def commit(self) -> list[str]:
        """Make all changes in Excel. Return what the organizer must know about how that went."""
        blocks = [block for block in self._blocks if block.changes()]
        if blocks:
            self._refuse_if_changed({block.sheet for block in blocks})
        writer = LiveWriter(self._pages, self.macros)
        writer.change_structure(self._structure, self._sheets.values())
        notes = writer.write(self._steps, blocks)
        self._structure, self._steps, self._blocks, self._known = [], [], [], {}
        self._in_order_read = []
        return notes

    def _refuse_if_changed(self, written: Collection[LiveSheet]) -> None:
        """Refuse if a sheet is not as it was read. On a Mac the organizer can go on typing."""
        now = self._describe()
        for sheet in (sheet for sheet in self._sheets.values() if sheet.name_in_excel):
            if (state := now.get(sheet.name_in_excel or "")) is None:
                raise Refused(Problem(sheet.name, _CHANGED))
            sheet.used, sheet.filtered = state.used, state.filtered
            if state.protected and sheet in written:
                text = "This sheet is protected. Choose Review > Unprotect Sheet, and try again."
                raise Refused(Problem(sheet.name, text))
        # The facts are read first, and so are named before a sheet whose formulas follow them.
        for sheet in self._in_order_read:
            state = now.get(sheet.name_in_excel or "")
            typed_in = state and state.visible and sheet.name not in self._self_changing
            if typed_in and sheet.as_read != self._values_in_excel(sheet):
                raise Refused(Problem(sheet.name, _CHANGED))


def _columns(left: int, right: int) -> str:
    return f"{column_letters(left)}:{column_letters(right)}"
