"""Writes a sheet's XML, with a stored value beside each formula, which openpyxl cannot do."""

import datetime as dt
import io
import math
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from openpyxl.cell.cell import ERROR_CODES
from openpyxl.comments.comment_sheet import CommentRecord
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import to_excel
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.xml.functions import tostring

from pairingsheet.books.book import HEADING_ROW
from pairingsheet.books.extensions import kept_extensions

Stored = Mapping[tuple[str, int, int], object]

# What XML cannot hold is written as Excel writes it, and so is what looks like such an escape.
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f]|_(?=x(?:00[01][0-9A-Fa-f]|005[Ff])_)")
_NOT_CHARACTERS = re.compile("[\ud800-\udfff\ufffe\uffff]")
# IDs and settings are text on purpose. Unless told so, Excel puts a green triangle on each.
_TEXT_IS_MEANT = (
    '<ignoredErrors><ignoredError sqref="A1:XFD1048576" numberStoredAsText="1" '
    'twoDigitTextYear="1"/></ignoredErrors>'
)
_AFTER_IGNORED_ERRORS = re.compile(r"<(?:drawing|legacyDrawing|tableParts|extLst|/worksheet)\b")
_ERRORS = frozenset({*ERROR_CODES, "#SPILL!", "#CALC!"})


def sheet_xml(sheet: Any, stored: Stored) -> bytes:
    """Also leaves on the sheet the links, notes and relations that the package needs."""
    frame: Any = WorksheetWriter(sheet, io.BytesIO())
    frame.write_top()
    rows = _rows(sheet, stored)
    with frame.xf.send(True).element("sheetData"):
        pass
    frame.xf.send(None)
    frame.write_tail()
    sheet._rels = frame._rels
    top, tail = re.split(r"<sheetData\s*/>|<sheetData></sheetData>", frame.read().decode())
    tail = tail.replace("</worksheet>", kept_extensions(sheet) + "</worksheet>")
    if sheet.print_title_rows == f"$1:${HEADING_ROW}":  # one of ours
        tail = _AFTER_IGNORED_ERRORS.sub(_TEXT_IS_MEANT + r"\g<0>", tail, count=1)
    return f"{top}<sheetData>{rows}</sheetData>{tail}".encode()


def _rows(sheet: Any, stored: Stored) -> str:
    rows: defaultdict[int, list[str]] = defaultdict(list)
    styles: dict[bytes, str] = {b"": ""}
    for place in sorted(sheet._cells):
        cell = sheet._cells[place]
        key = b"" if cell._style is None else cell._style.tobytes()
        if (style := styles.get(key)) is None:
            style = styles[key] = f' s="{cell.style_id}"' if cell.has_style else ""
        if cell._comment is not None:
            sheet._comments.append(CommentRecord.from_cell(cell))
        if cell.hyperlink:
            sheet._hyperlinks.append(cell.hyperlink)
        content = _content(cell, stored)
        if style or content != "/>":
            row, column = place
            rows[row].append(f'<c r="{get_column_letter(column)}{row}"{style}{content}')
    formats = sheet.row_dimensions
    return "".join(
        f'<row r="{row}"{_attributes(formats.get(row, ()))}>{"".join(rows[row])}</row>'
        for row in sorted(rows.keys() | formats.keys())
    )


def _content(cell: Any, stored: Stored) -> str:
    """The rest of a cell's element, after its place and style."""
    value, kind = cell._value, cell.data_type
    if value is None:
        return "/>"
    if kind == "s":
        if isinstance(value, str):
            return _inline_string(value)
        return f' t="inlineStr">{tostring(value.to_tree()).decode()}</c>'
    formula = ""
    if kind == "f":
        text = value if isinstance(value, str) else getattr(value, "text", None) or ""
        options = "" if isinstance(value, str) else _attributes(value)
        formula = f"<f{options}>{_escaped(text.removeprefix('='))}</f>"
        value = stored.get((cell.parent.title, cell.row, cell.column))
        if value is None:
            return f">{formula}</c>"
    mark, text = _typed(value, cell)
    return f"{mark}>{formula}<v>{text}</v></c>"


def _typed(value: Any, cell: Any) -> tuple[str, str]:
    if type(value) is int:
        return "", str(value)
    if isinstance(value, bool):
        return ' t="b"', str(int(value))
    if isinstance(value, str):
        is_error = value in _ERRORS or cell.data_type == "e"
        return ' t="e"' if is_error else ' t="str"', _escaped(value)
    if isinstance(value, dt.date | dt.time | dt.timedelta):
        value = to_excel(value, cell.parent.parent.epoch)  # type: ignore[no-untyped-call]
    if not math.isfinite(value):
        return ' t="e"', "#NUM!"
    return "", repr(float(value)).removesuffix(".0")


@lru_cache(maxsize=16384)
def _inline_string(text: str) -> str:
    if not text:
        return "/>"
    space = ' xml:space="preserve"' if text != text.strip() else ""
    text = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    return f' t="inlineStr"><is><t{space}>{_escaped(text)}</t></is></c>'


def _escaped(text: str) -> str:
    if not text.isprintable():
        text = re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f]", "", _NOT_CHARACTERS.sub("\ufffd", text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _attributes(pairs: Any) -> str:
    return "".join(f' {name}="{_escaped(str(value))}"' for name, value in pairs)
