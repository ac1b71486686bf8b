"""Reads a sheet's cells in one pass, with each formula's stored value.

openpyxl gives a formula or its value but not both, and makes an object of every formatted
empty row. So plain cells are read here, and only the others go through its parser.
"""

import re
from array import array
from collections.abc import Iterator
from typing import IO, Any
from xml.etree.ElementTree import Element, fromstring

from openpyxl.cell.cell import Cell, MergedCell
from openpyxl.styles.cell_style import StyleArray
from openpyxl.utils import column_index_from_string
from openpyxl.worksheet._reader import WorkSheetParser, parse_richtext_string
from openpyxl.worksheet.dimensions import RowDimension

from pairingsheet.exchange.packages import too_large

MOST_CELLS = 2_000_000
MOST_BYTES_OUTSIDE_CELLS = 32 * 1024**2

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_VALUE, _INLINE, _TEXT, _CELL = (MAIN + tag for tag in ("v", "is", "t", "c"))
_BLOCK_BYTES = 256 * 1024
_ROOT = re.compile(rb"<((?:\w+:)?)worksheet\b[^>]*>")
_ESCAPE = re.compile("_x(00[01][0-9A-Fa-f]|005[Ff])_")
_ROW_ATTRIBUTES = frozenset({"ht", "s", "hidden", "outlineLevel", "collapsed", "thickBot"})


def string_of(item: Element) -> object:
    """The text of a shared or an inline string."""
    if len(item) == 1 and item[0].tag == _TEXT:
        text = item[0].text or ""
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text
    return parse_richtext_string(item)  # type: ignore[arg-type]


class SheetXml:
    """A sheet's XML, parted into blocks of rows and the frame around them."""

    def __init__(self, source: IO[bytes], file_name: str) -> None:
        self._source = source
        self._file_name = file_name
        self.blocks: list[bytes] = []
        self.cell_count = 0
        data = self._extended(b"")
        while not (start := re.search(rb"<(?:\w+:)?sheetData\b[^>]*?(/?)>", data)):
            data = self._extended(data)
        self.frame, rest = data[: start.end()], data[start.end() :]
        root = _ROOT.search(self.frame)
        if not root:
            raise ValueError("not a worksheet")
        self._root, self._prefix = root[0], root[1]
        if not start[1]:
            rest = self._take_rows(rest)
        self.frame += rest + source.read(MOST_BYTES_OUTSIDE_CELLS)
        self._check_size(self.frame)

    def _check_size(self, data: bytes) -> None:
        if len(data) > MOST_BYTES_OUTSIDE_CELLS:
            raise too_large(self._file_name, f"{MOST_BYTES_OUTSIDE_CELLS // 1024**2} MB in a row")

    def _extended(self, data: bytes) -> bytes:
        self._check_size(data)
        more = self._source.read(max(_BLOCK_BYTES, len(data)))
        if not more:
            raise EOFError
        return data + more

    def _take_rows(self, data: bytes) -> bytes:
        """Keep the blocks of rows, but only the first of a run with nothing but formats."""
        last, row = b"</%ssheetData>" % self._prefix, b"<%srow " % self._prefix
        content = re.compile(rb"</%s(?:v|is|f)>" % self._prefix)
        empty_run = 0
        while True:
            end = data.find(last)
            cut = end if end >= 0 else max(data.rfind(row), data.rfind(row[:-1] + b">"), 0)
            block, data = data[:cut], data[cut:]
            empty_run = 0 if content.search(block) else empty_run + 1
            if empty_run < 2 or b' r="' not in block:
                self.blocks.append(block)
                self.cell_count += block.count(b"<%sc" % self._prefix) + block.count(row)
                if self.cell_count > MOST_CELLS:
                    raise too_large(self._file_name, f"{MOST_CELLS:,} cells")
            if end >= 0:
                return data
            data = self._extended(data)

    def rows(self) -> Iterator[Element]:
        for block in self.blocks:
            yield from fromstring(b"%s%s</%sworksheet>" % (self._root, block, self._prefix))


class CellReader:
    """Fills a worksheet that openpyxl has made from the frame alone."""

    def __init__(self, sheet: Any, strings: list[Any]) -> None:
        book = sheet.parent
        self.stored: dict[tuple[str, int, int], object] = {}
        self._sheet, self._strings = sheet, strings
        self._date_styles = book._date_formats
        settings = (book.epoch, book._date_formats, book._timedelta_formats, True)
        parser: Any = WorkSheetParser
        self._formulas = parser(None, strings, False, *settings)
        self._values = parser(None, strings, True, *settings)

    def read(self, xml: SheetXml) -> None:
        row = 0
        for element in xml.rows():
            row = int(float(element.get("r", row + 1)))
            if not _ROW_ATTRIBUTES.isdisjoint(element.attrib):
                self._format_row(row, element)
            self._read_row(row, element)
        self._sheet._current_row = self._sheet.max_row if self._sheet._cells else 0

    def _format_row(self, row: int, element: Element) -> None:
        given: dict[str, Any] = {k: v for k, v in element.items() if k in _ROW_ATTRIBUTES}
        if element.get("customHeight") not in ("1", "true"):
            given.pop("ht", None)  # a fitted height, which openpyxl would fix for good
        given = {key: value for key, value in given.items() if value not in ("false", "0")}
        if "s" in given:
            given["s"] = self._sheet.parent._cell_styles[int(given["s"])]
        if given:
            self._sheet.row_dimensions[row] = RowDimension(self._sheet, index=row, **given)

    def _read_row(self, row: int, elements: Element) -> None:
        sheet = self._sheet
        cells, styles = sheet._cells, sheet.parent._cell_styles
        column = 0
        for element in elements.iter(_CELL):
            name = element.get("r")
            column = column_index_from_string(name.rstrip("0123456789")) if name else column + 1
            style = int(element.get("s") or 0)
            cell: Any = cells.get((row, column))  # there already if merged, linked or noted
            if cell is None:
                cell = cells[row, column] = Cell.__new__(Cell)
                cell.parent, cell.row, cell.column = sheet, row, column
                cell._hyperlink = cell._comment = None
            cell._style = array.__new__(StyleArray, "i", styles[style])
            if type(cell) is not MergedCell:
                cell._value, cell.data_type = self._content(element, style, row, column)

    def _content(self, element: Element, style: int, row: int, column: int) -> tuple[object, str]:
        if not len(element):
            return None, "n"
        first, kind = element[0], element.get("t", "n")
        if first.tag == _INLINE:
            return string_of(first), "s"
        if first.tag == _VALUE and (text := first.text):
            if kind == "s":
                return self._strings[int(text)], "s"
            if kind == "n" and style not in self._date_styles:
                return (int(text) if text.lstrip("-").isdecimal() else float(text)), "n"
        parsed = self._formulas.parse_cell(element)
        if parsed["data_type"] == "f":
            value = self._values.parse_cell(element)["value"]
            if value is not None or (kind == "str" and element.find(_VALUE) is not None):
                self.stored[self._sheet.title, row, column] = "" if value is None else value
        return parsed["value"], "s" if parsed["data_type"] == "str" else parsed["data_type"]
