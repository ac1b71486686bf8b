"""The ranges of the test engine: LibreOffice's cells, behaving as Excel's do under xlwings."""

import datetime as dt
import re
from collections import Counter
from functools import wraps

from pairingsheet.books.book import Area, area_address
from pairingsheet.books.live_cells import areas_of
from tests.support.calc_office import import_uno

CALLS = Counter()  # what would have crossed to Excel, by name
VALUES, DATES, STRINGS, FORMULAS, FORMATS, STYLES = 1, 2, 4, 16, 32, 64
DAY_ZERO = dt.datetime(1899, 12, 30)
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# Wider than any one Excel, because what is a date depends on the country.
_READ_AS_TYPED = re.compile(
    rf"[=+].+|true|false|#[a-z/0]+[!?]?|[-($€£]*[.,]?\d[\d\s.,:/-]*(e[-+]?\d+|%|\)|[ap]m?)?"
    rf"|\d+[ ./-]*{_MONTH}[ ./-]*\d*|{_MONTH}[ ./-]+\d[\d ,/-]*",
    re.IGNORECASE | re.DOTALL,
)
# Windows' numbers for errors, by what LibreOffice shows.
_ERRORS = {"#DIV/0!": -2146826281, "#N/A": -2146826246, "#NAME?": -2146826259}
_VALUE_ERROR = -2146826273


class com_error(Exception):
    """Named as pywin32 names Excel's refusals."""


class Coerced(BaseException):
    """Excel would not have kept what was written. No `except Exception` can hide this."""


def call(method):
    @wraps(method)
    def counted(*args, **kwargs):
        CALLS[method.__name__] += 1
        return method(*args, **kwargs)

    return counted


def change(method):
    """A call that a protected sheet refuses."""

    @wraps(method)
    def guarded(self, *args, **kwargs):
        if self.sheet.api.isProtected():
            raise com_error("The cell is on a protected sheet.")
        return method(self, *args, **kwargs)

    return call(guarded)


def setter(method):
    return property(fset=change(method))


def struct(name, *fields):
    return import_uno().createUnoStruct(f"com.sun.star.{name}", *fields)


def enum(name, value):
    return import_uno().Enum(f"com.sun.star.{name}", value)


def area_of(address):
    return Area(
        address.StartRow + 1, address.StartColumn + 1, address.EndRow + 1, address.EndColumn + 1
    )


def digit_width(document):
    """Excel's unit for columns, in 1/100 mm. It depends on what stands in for the book's font."""
    style = document.StyleFamilies.CellStyles.getByName("Default")
    font = struct("awt.FontDescriptor")
    font.Name, font.Height = style.CharFontName, round(style.CharHeight * 20)
    twips = document.ReferenceDevice.getFont(font).getStringWidth("0")
    return twips * 2540 / 1440


def colour_number(rgb):
    return int.from_bytes(bytes(rgb), "big")


class Range:
    max_cells_per_read = max_cells_per_write = None

    def __init__(self, sheet, area):
        self.sheet, self.area = sheet, area
        self.row, self.column = area.top, area.left
        self.shape = (area.bottom - area.top + 1, area.right - area.left + 1)
        self.api = sheet.api.getCellRangeByPosition(
            area.left - 1, area.top - 1, area.right - 1, area.bottom - 1
        )

    def __len__(self):
        return self.shape[0] * self.shape[1]

    def __call__(self, row, column=None):
        if column is None:
            row, column = (n + 1 for n in divmod(row - 1, self.shape[1]))
        return Range(self.sheet, Area(*(self.row + row - 1, self.column + column - 1) * 2))

    address = property(call(lambda self: area_address(self.area)))
    font = property(call(lambda self: Font(self)))
    borders = property(call(lambda self: Borders(self)))
    data_validation = property(call(lambda self: Validation(self)))

    def _cells_in(self, found):
        for top, left, bottom, right in map(area_of, found.RangeAddresses):
            for row in range(top, bottom + 1):
                for column in range(left, right + 1):
                    yield row - self.row, column - self.column

    def _text_cells(self):
        formats = self.sheet.book.api.NumberFormats
        groups = self.api.UniqueCellFormatRanges
        texts = (g for g in groups if formats.getByKey(g.NumberFormat).FormatString == "@")
        return {cell for group in texts for cell in self._cells_in(group)}

    def _rows(self, value):
        return value if isinstance(value, list) else [[value] * self.shape[1]] * self.shape[0]

    @property
    @call
    def raw_value(self):
        rows = [[None if v == "" else v for v in row] for row in self.api.getDataArray()]
        for r, c in self._cells_in(self.api.queryContentCells(DATES)):
            rows[r][c] = DAY_ZERO + dt.timedelta(seconds=round(rows[r][c] * 86400))
        for r, c in self._cells_in(self.api.queryFormulaCells(4)):  # those that are errors
            rows[r][c] = _ERRORS.get(self.api.getCellByPosition(c, r).String, _VALUE_ERROR)
        return rows[0][0] if len(self) == 1 else rows

    @raw_value.setter
    @change
    def raw_value(self, value):
        self._put(self._rows(value))

    def _put(self, rows):
        texts = self._text_cells()
        for r, row in enumerate(rows):
            for c, cell in enumerate(row):
                risky = isinstance(cell, str) and _READ_AS_TYPED.fullmatch(cell.strip())
                if risky and (r, c) not in texts:
                    place = f"{self.sheet.api.Name}!{area_address(self(r + 1, c + 1).area)}"
                    raise Coerced(f"{cell!r} was written to {place}, which is not Text")
        kept = [[v.removeprefix("'") if isinstance(v, str) else float(v) for v in r] for r in rows]
        self.api.setDataArray(kept)

    @setter
    def formula(self, value):
        rows, texts = self._rows(value), self._text_cells()
        formulas = {
            (r, c): cell
            for r, row in enumerate(rows)
            for c, cell in enumerate(row)
            if str(cell).startswith("=") and (r, c) not in texts
        }
        if not formulas:
            raise Coerced(f"Excel shows a formula in a Text cell as text: {self.sheet.api.Name}")
        self._put(
            [
                ["" if (r, c) in formulas else v for c, v in enumerate(row)]
                for r, row in enumerate(rows)
            ]
        )
        parser = self.sheet.book.formula_parser()
        for (r, c), text in formulas.items():
            cell = self.api.getCellByPosition(c, r)
            cell.setTokens(parser.parseFormula(text[1:], cell.CellAddress))

    @change
    def clear_contents(self):
        self.api.clearContents(VALUES | DATES | STRINGS | FORMULAS)

    @change
    def clear_formats(self):
        self.api.clearContents(FORMATS | STYLES)

    @setter
    def number_format(self, code):
        formats, usual = self.sheet.book.api.NumberFormats, struct("lang.Locale")
        key = formats.queryKey(code, usual, False)
        self.api.NumberFormat = key if key >= 0 else formats.addNew(code, usual)

    @setter
    def color(self, rgb):
        self.api.CellBackColor = -1 if rgb is None else colour_number(rgb)

    @setter
    def horizontal_alignment(self, side):
        self.api.HoriJustify = enum("table.CellHoriJustify", side.upper())

    @setter
    def wrap_text(self, wrap):
        self.api.IsTextWrapped = wrap

    @setter
    def column_width(self, characters):
        self.api.Columns.IsVisible = characters > 0
        if characters:
            self.api.Columns.Width = round(characters * digit_width(self.sheet.book.api))

    @setter
    def row_height(self, points):
        if points > 409:
            raise com_error("Unable to set the RowHeight property of the Range class")
        self.api.Rows.IsVisible = points > 0
        if points:
            self.api.Rows.Height = round(points * 2540 / 72)

    @call
    def get_special_cells(self, cell_type, value_type):
        assert cell_type == "visible"
        return [Range(self.sheet, area_of(a)) for a in self.api.queryVisibleCells().RangeAddresses]

    @call
    def find(self, text, whole, direction, order, match_case):
        """Like Excel's search in values, this does not see hidden cells."""
        assert (text, direction) == ("*", "backward")
        filled = self.api.queryVisibleCells().queryContentCells(VALUES | DATES | STRINGS | FORMULAS)
        corners = [area_of(address)[2:] for address in filled.RangeAddresses]
        last = max(corners, key=lambda at: at if order == "rows" else at[::-1], default=None)
        return last and Range(self.sheet, Area(*last * 2))


class Part:
    def __init__(self, cells):
        self.cells, self.sheet, self.api = cells, cells.sheet, cells.api


class Font(Part):
    @setter
    def size(self, points):
        self.api.CharHeight = float(points)

    @setter
    def bold(self, bold):
        self.api.CharWeight = 150.0 if bold else 100.0

    @setter
    def color(self, rgb):
        self.api.CharColor = colour_number(rgb)


class Borders(Part):
    @change
    def set(self, which, line_style, weight=None, color=None):
        line = struct("table.BorderLine")
        if line_style:
            line.Color, line.OuterLineWidth = colour_number(color), 26
        if "inside_horizontal" in which and self.cells.shape[0] == 1:
            raise com_error("A single row has no inside border.")
        top, left, bottom, right = self.cells.area
        edges = {
            "inside_horizontal": ("BottomBorder", Area(top, left, max(top, bottom - 1), right)),
            "edge_bottom": ("BottomBorder", Area(bottom, left, bottom, right)),
            "edge_right": ("RightBorder", Area(top, right, bottom, right)),
        }
        for name, area in (edges[side] for side in which):
            setattr(Range(self.sheet, area).api, name, line)


class Validation(Part):
    @property
    @call
    def type(self):
        kinds = {group.Validation.Type.value for group in self.api.UniqueCellFormatRanges}
        return "inconsistent" if len(kinds) > 1 else kinds.pop().lower().replace("any", "none")

    show_error = property(call(lambda self: self.api.Validation.ShowErrorMessage))

    @change
    def set_list(self, source, in_cell_dropdown):
        rule = self.api.getCellByPosition(0, 0).Validation
        if rule.Type.value != "LIST":
            rule.ShowErrorMessage = True  # as a new rule has it in Excel
        rule.Type = enum("sheet.ValidationType", "LIST")
        rule.setFormula1(source.api.AbsoluteName)
        self.api.Validation = rule

    @change
    def delete(self):
        self.api.setPropertyToDefault("Validation")


def range_at(sheet, address):
    [area] = areas_of(address)
    return Range(sheet, area)
