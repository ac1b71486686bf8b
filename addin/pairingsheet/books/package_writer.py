"""Packs a workbook into the bytes of an .xlsx file, with no trace of the time."""

import datetime as dt
import io
import warnings
import zipfile
from typing import Any

from openpyxl import Workbook
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.workbook.properties import CalcProperties
from openpyxl.writer.excel import ExcelWriter

from pairingsheet.books.cell_writer import Stored, sheet_xml
from pairingsheet.books.speed import collector_paused

_FIXED_TIME = dt.datetime(2000, 1, 1)
_ZIP_LEVEL = 3  # above this, packing takes much longer and saves little


def packed(workbook: Workbook, stored: Stored) -> bytes:
    workbook.calculation = workbook.calculation or CalcProperties()
    workbook.calculation.fullCalcOnLoad = True
    workbook.properties.created = workbook.properties.modified = _FIXED_TIME
    out = io.BytesIO()
    with warnings.catch_warnings(), collector_paused(), _TimelessZip(out, "w") as package:
        warnings.simplefilter("ignore")
        _Writer(workbook, package, stored).write_data()
    return out.getvalue()


class _TimelessZip(zipfile.ZipFile):
    def writestr(self, name: Any, data: Any, *_: Any, **__: Any) -> None:  # type: ignore[override]
        part = zipfile.ZipInfo(name)  # dated 1980
        part.create_system = 0
        super().writestr(part, data, zipfile.ZIP_DEFLATED, _ZIP_LEVEL)


class _Writer(ExcelWriter):
    def __init__(self, workbook: Workbook, package: zipfile.ZipFile, stored: Stored) -> None:
        super().__init__(workbook, package)
        self._package, self._stored = package, stored

    def write_worksheet(self, ws: Any) -> None:
        ws._drawing = SpreadsheetDrawing()
        ws._drawing.charts, ws._drawing.images = ws._charts, ws._images
        self._package.writestr(ws.path[1:], sheet_xml(ws, self._stored))
        self.manifest.append(ws)

    def _write_images(self) -> None:
        pictures: list[Any] = self._images  # type: ignore[attr-defined]
        for picture in pictures:
            data = picture._data()
            picture.ref = io.BytesIO(data)  # reading closed the old one
            self._package.writestr(picture.path[1:], data)
