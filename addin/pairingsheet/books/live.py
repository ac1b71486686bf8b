"""A workbook that is open in Excel, through what xlwings offers on both Windows and Mac.

Ranges are named by address, since a range given by its corners costs extra calls.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import Any

from pairingsheet.books.book import (
    SPARE_SHEET,
    Area,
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
from pairingsheet.books.live_cells import BLOCK_CELLS, areas_of, read_values
from pairingsheet.event.faults import Fault, Refused

ADDIN_FILE = "pairingsheet.xlam"
_CHART_NAME = "pairingsheet chart"
_EXCEL_ERRORS = ("com_error", "CommandError")  # each class exists on its own platform only


class LiveBook:
    """Good for one action: it remembers which sheets there are."""

    def __init__(self, xw_book: Any) -> None:
        self._book = xw_book
        self._found: dict[str, Any] | None = None

    def sheet_names(self) -> list[str]:
        return list(self._sheets())

    def read(self, sheet: str) -> Grid:
        return read_values(self._sheets()[sheet])

    def write(self, sheet: str, top: int, left: int, rows: Sequence[Sequence[Written]]) -> None:
        if not rows or not rows[0]:
            return
        right, step = left + len(rows[0]) - 1, max(BLOCK_CELLS // len(rows[0]), 1)
        with self._changing(sheet) as page:
            values = [["" if isinstance(v, Formula) else _typed(v) for v in row] for row in rows]
            for start in range(0, len(values), step):
                block = values[start : start + step]
                area = Area(top + start, left, top + start + len(block) - 1, right)
                # `value` would first ask Excel a dozen questions about the range.
                page.range(area_address(area)).raw_value = block
            for column, cells in enumerate(zip(*rows, strict=True), left):
                if at := [n for n, cell in enumerate(cells) if isinstance(cell, Formula)]:
                    run = Area(top + at[0], column, top + at[-1], column)
                    formulas = [[_typed(cell)] for cell in cells[at[0] : at[-1] + 1]]
                    page.range(area_address(run)).formula = formulas

    def add_sheet(self, name: str) -> None:
        sheets = self._sheets()
        last = list(sheets.values())[-1]
        self._found = None
        with _refusing(name, "add this sheet", "Protect Workbook"):
            if (spare := sheets.get(SPARE_SHEET)) is None:
                self._book.sheets.add(name, after=last)
                return
            spare.visible = True  # or the copy would be hidden too
            try:
                spare.copy(after=last, name=name)
            finally:
                spare.visible = False

    def rename_sheet(self, sheet: str, name: str) -> None:
        with _refusing(sheet, "rename this sheet", "Protect Workbook"):
            self._sheets()[sheet].name = name
        self._found = None

    def set_visible(self, sheet: str, visible: bool) -> None:
        page = self._sheets()[sheet]
        if bool(page.visible) != visible:  # a protected workbook refuses even a change to nothing
            with _refusing(sheet, "show or hide this sheet", "Protect Workbook"):
                page.visible = visible

    def clear(self, sheet: str, area: Area) -> None:
        with self._changing(sheet) as page:
            cells = page.range(area_address(area))
            cells.clear_contents()  # `clear` would take drop-downs and notes as well
            cells.clear_formats()

    def paint(self, sheet: str, area: Area, style: Style) -> None:
        with self._changing(sheet) as page:
            _paint(page.range(area_address(area)), style, area.bottom > area.top)

    def paint_columns(self, sheet: str, left: int, right: int, style: Style) -> None:
        with self._changing(sheet) as page:
            _paint(page.range(_columns(left, right)), style, several_rows=True)

    def set_widths(self, sheet: str, widths: Mapping[int, float]) -> None:
        # Neighbours of one width go in one call.
        runs = groupby(enumerate(sorted(widths)), lambda at: (at[1] - at[0], widths[at[1]]))
        with self._changing(sheet) as page:
            for (_, width), run in runs:
                columns = [column for _, column in run]
                page.range(_columns(columns[0], columns[-1])).column_width = width

    def set_height(self, sheet: str, top: int, bottom: int, height: float) -> None:
        with self._changing(sheet) as page:
            page.range(f"{top}:{bottom}").row_height = height

    def offer(self, sheet: str, area: Area, choices: Choices | None) -> None:
        with self._changing(sheet) as page:
            rule = page.range(area_address(area)).data_validation
            if choices is None or rule.type not in ("list", "none"):
                rule.delete()
            if choices is None:
                return
            rule.set_list(self._sheets()[choices.sheet].range(area_address(choices.area)))
            if rule.show_error and not self._allow_typing(sheet, area):
                rule.delete()  # better no drop-down than one that turns a new name away

    def set_print_area(self, sheet: str, area: Area) -> None:
        with self._changing(sheet) as page:
            page.page_setup.print_area = area_address(area)

    def draw_chart(self, sheet: str, chart: Chart | None) -> None:
        name = f"{_CHART_NAME} {sheet}"
        with self._changing(sheet) as page:
            for old in reversed(list(page.charts)):
                # A chart that a command drew in the closed file has no name of ours.
                if old.name == name or (chart and old.title == chart.title):
                    old.delete()
            if chart is not None:
                page.charts.add(
                    width=560,
                    height=320,
                    chart_type="line",
                    source=self._sheets()[chart.data_sheet].range(area_address(chart.data)),
                    plot_by="rows",
                    name=name,
                    anchor=page.range((chart.top, chart.left)),
                ).title = chart.title

    def show(self, sheet: str) -> None:
        self.set_visible(sheet, True)
        # The public `activate` also raises Excel's window: that can fail when two Excels are
        # running, and on a Mac it asks for leave to control System Events.
        self._sheets()[sheet].impl.activate()

    def selection(self) -> Selection | None:
        """Without the rows that a filter hides, which the organizer did not mean."""
        selected = self._book.app.selection
        if selected is None:
            return None
        areas = areas_of(selected.address)
        if any(area.bottom > area.top for area in areas):
            # A protected sheet will not tell which cells are visible.
            with _if_excel_will():
                parts = selected.get_special_cells("visible")
                areas = [area for part in parts for area in areas_of(part.address)] or areas
        return Selection(selected.sheet.name, areas)

    def _sheets(self) -> dict[str, Any]:
        if self._found is None:
            # Looked up by name, because a Mac knows a listed sheet only by its position.
            self._found = {name: self._book.sheets[name] for name in self._book.sheet_names}
        return self._found

    @contextmanager
    def _changing(self, sheet: str) -> Iterator[Any]:
        with _refusing(sheet, "change this sheet", "Unprotect Sheet"):
            yield self._sheets()[sheet]

    def _allow_typing(self, sheet: str, area: Area) -> bool:
        """xlwings cannot switch off a drop-down's error alert, so the add-in does it."""
        allow = self._book.app.macro(f"'{ADDIN_FILE}'!AllowTyping")
        with _if_excel_will():
            allow(self._book.name, sheet, area_address(area))
            return True
        return False


@contextmanager
def _refusing(sheet: str, change: str, command: str) -> Iterator[None]:
    # Excel's own message is in the user's language, and does not always name the cause.
    try:
        yield
    except Exception as error:
        if type(error).__name__ not in _EXCEL_ERRORS:
            raise
        advice = f"If it is protected, choose Review > {command}, then press the button again."
        raise Refused(Fault(sheet, f"Excel would not {change}. {advice}")) from error


@contextmanager
def _if_excel_will() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if type(error).__name__ not in _EXCEL_ERRORS:
            raise


def _typed(value: Written) -> str | float:
    if isinstance(value, Formula):
        return value.text
    if not isinstance(value, str):
        return "" if value is None else float(value)
    # Excel swallows a leading apostrophe, as in the name 't Hart.
    return "'" + value if value.startswith("'") else value


def _columns(left: int, right: int) -> str:
    return f"{column_letters(left)}:{column_letters(right)}"


def _paint(cells: Any, style: Style, several_rows: bool) -> None:
    plain = {
        "number_format": style.number_format,
        "horizontal_alignment": style.align,
        "wrap_text": style.wrap,
    }
    for name, setting in plain.items():
        if setting is not None:
            setattr(cells, name, setting)
    lettering = {"size": style.size, "bold": style.bold, "color": _rgb(style.colour)}
    if chosen := {name: value for name, value in lettering.items() if value is not None}:
        font = cells.font
        for name, value in chosen.items():
            setattr(font, name, value)
    if style.fill is not None:
        cells.color = _rgb(style.fill)
    under = ["edge_bottom", "inside_horizontal"] if several_rows else ["edge_bottom"]
    for sides, colour in ((under, style.rule), (["edge_right"], style.edge)):
        if colour:
            cells.borders.set(sides, line_style="continuous", weight="thin", color=_rgb(colour))
        elif colour is not None:
            cells.borders.clear(sides)


def _rgb(colour: str | None) -> tuple[int, ...] | None:
    return tuple(bytes.fromhex(colour)) if colour else None
