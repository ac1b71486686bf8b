"""Opens a workbook file, or says plainly why it cannot be opened."""

import io
import warnings
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any
from xml.etree.ElementTree import Element

from openpyxl import Workbook
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import range_boundaries
from openpyxl.xml.constants import SHARED_STRINGS
from openpyxl.xml.functions import fromstring

from pairingsheet.books.cell_reader import MAIN, MOST_CELLS, CellReader, SheetXml, string_of
from pairingsheet.books.extensions import keep_extensions, lost_parts
from pairingsheet.books.speed import collector_paused
from pairingsheet.event.faults import Fault, Refused
from pairingsheet.exchange import packages
from pairingsheet.exchange.decoding import read_bytes

MOST_XML_PART_BYTES = 32 * 1024**2  # for the parts that are parsed whole: strings, styles

_SAVE_AS = 'Open it and save it as an "Excel Workbook (.xlsx)".'
# What zipfile, the XML parser and openpyxl raise on a part that is not as it should be.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, SyntaxError),
    *(ValueError, TypeError, LookupError, AttributeError, OverflowError),
)


@dataclass(frozen=True)
class Opened:
    workbook: Workbook
    stored: Mapping[tuple[str, int, int], object]  # an error is its text, such as "#N/A"
    losses: list[str]  # what a save would drop


def open_workbook(path: Path) -> Opened:
    data = read_bytes(path)
    package = _workbook_package(data, path.name)
    keeps_macros = path.suffix.lower() == ".xlsm"
    try:
        with warnings.catch_warnings(), collector_paused():
            warnings.simplefilter("ignore")
            reader = _Reader(data, path.name, keeps_macros)
            reader.read()
            losses = lost_parts(package, keeps_macros) + reader.losses
    except _DAMAGE as error:
        raise Refused(Fault(path.name, packages.DAMAGED)) from error
    return Opened(reader.wb, reader.stored, losses)


def _workbook_package(data: bytes, name: str) -> zipfile.ZipFile:
    problem = "This file is not an Excel workbook."
    if not data:
        problem = "This file is empty. Copy it again, or use a backup."
    elif packages.is_encrypted(data):
        problem = packages.ENCRYPTED
    elif data.startswith(packages.OLD_OFFICE_MARK):
        problem = f"This file is in an old Office format, such as .xls. {_SAVE_AS}"
    elif data.startswith(packages.ZIP_MARK):
        package = packages.open_package(data, name)
        parts = package.namelist()
        if any(part.startswith("xl/workbook") and part.endswith(".xml") for part in parts):
            _check_part_sizes(package, name)
            return package
        if "content.xml" in parts or "xl/workbook.bin" in parts:
            problem = f"This file is in another format, such as .ods or .xlsb. {_SAVE_AS}"
    raise Refused(Fault(name, problem))


def _check_part_sizes(package: zipfile.ZipFile, name: str) -> None:
    for part in package.infolist():
        streamed = part.filename.startswith(("xl/worksheets/sheet", "xl/media/"))
        if not streamed and part.file_size > MOST_XML_PART_BYTES:
            limit = f"{MOST_XML_PART_BYTES // 1024**2} MB of text or styles when unpacked"
            raise packages.too_large(name, limit)


class _FramesOnly(zipfile.ZipFile):
    """The package as openpyxl is to see it: each sheet without its cells."""

    frames: dict[Any, bytes]

    def open(self, name: Any, *args: Any, **options: Any) -> IO[bytes]:
        if name in self.frames:
            return io.BytesIO(self.frames[name])
        return super().open(name, *args, **options)


class _Reader(ExcelReader):
    def __init__(self, data: bytes, name: str, keeps_macros: bool) -> None:
        super().__init__(io.BytesIO(data), keep_vba=keeps_macros, rich_text=True)
        self.archive = self._package = _FramesOnly(io.BytesIO(data))
        self._package.frames = {}
        self._name = name
        self._strings: list[object] = []
        self.stored: dict[tuple[str, int, int], object] = {}
        self.losses: list[str] = []

    def read_strings(self) -> None:
        manifest: Any = self.package
        if part := manifest.find(SHARED_STRINGS):
            table = fromstring(self.archive.read(part.PartName[1:]))
            self._strings = [string_of(item) for item in table.iterfind(MAIN + "si")]

    def read_worksheets(self) -> None:
        sheets: dict[str, tuple[SheetXml, Element]] = {}
        cell_count = 0
        for entry, part in self.parser.find_sheets():
            if "chartsheet" in part.Type:
                continue
            with self.archive.open(part.target) as source:
                xml = SheetXml(source, self._name)
            frame = fromstring(xml.frame)
            cell_count += xml.cell_count + _spanned_cells(frame)
            if cell_count > MOST_CELLS:
                raise packages.too_large(self._name, f"{MOST_CELLS:,} cells")
            self._package.frames[part.target] = xml.frame
            sheets[entry.name] = xml, frame
        super().read_worksheets()
        for name, (xml, frame) in sheets.items():
            cells = CellReader(self.wb[name], self._strings)
            cells.read(xml)
            self.stored |= cells.stored
            self.losses += keep_extensions(self.wb[name], frame)


def _spanned_cells(frame: Element) -> int:
    """openpyxl makes an object of every cell under a merge or a link."""
    count = 0
    for span in (*frame.iter(MAIN + "mergeCell"), *frame.iter(MAIN + "hyperlink")):
        left, top, right, bottom = (edge or 1 for edge in range_boundaries(span.get("ref", "A1")))
        count += (right - left + 1) * (bottom - top + 1)
    return count
