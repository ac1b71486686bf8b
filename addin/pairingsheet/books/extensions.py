"""The newer features of a sheet, which openpyxl drops: what can be kept, and what is lost."""

import re
from typing import Any
from weakref import WeakKeyDictionary
from xml.etree.ElementTree import Element, register_namespace, tostring
from zipfile import ZipFile

from openpyxl.worksheet.datavalidation import DataValidation

from pairingsheet.books.cell_reader import MAIN

_X14 = "{http://schemas.microsoft.com/office/spreadsheetml/2009/9/main}"
_XM = "{http://schemas.microsoft.com/office/excel/2006/main}"

_LOST_PARTS = {
    "xl/threadedComments/": "threaded comments (their text stays, as notes)",
    "xl/embeddings/": "embedded documents",
    "xl/slicers/": "slicers",
    "xl/timelines/": "timelines",
    "xl/richData/": "pictures inside cells",
    "xl/featurePropertyBag/": "check boxes inside cells (their values stay)",
    "xl/diagrams/": "SmartArt",
    "xl/charts/chartEx": "charts of the newer kinds",
    "xl/connections": "data connections",
    "xl/model/": "the data model",
    "xl/webextensions/": "the settings of Office add-ins",
    "_xmlsignatures/": "digital signatures",
}
_LOST_WITHOUT_MACROS = {
    "xl/vbaProject": "macros",
    "xl/ctrlProps/": "buttons and other form controls",
}
_LOST_ELEMENTS = {
    "legacyDrawingHF": "pictures in the header or footer",
    "picture": "the background picture",
    "protectedRanges": "ranges that may be edited under protection",
    "customSheetViews": "custom views",
}
_SHAPE = re.compile(rb"<(?:\w+:)?(?:sp|cxnSp|grpSp)[ >]")

_kept: WeakKeyDictionary[Any, list[Element]] = WeakKeyDictionary()


def keep_extensions(sheet: Any, frame: Element) -> list[str]:
    """Hold on to what the sheet has beyond openpyxl's reach; return what cannot be held."""
    lost = [words for tag, words in _LOST_ELEMENTS.items() if frame.find(MAIN + tag) is not None]
    for extension in frame.iterfind(f"{MAIN}extLst/{MAIN}ext"):
        for validation in extension.iter(_X14 + "dataValidation"):
            sheet.add_data_validation(_ordinary_validation(validation))
        for formats in extension.iterfind(_X14 + "conditionalFormattings"):
            # A data bar is in two halves, and openpyxl drops the link between them.
            for bars in [f for f in formats if f.find(f".//{_X14}dataBar") is not None]:
                formats.remove(bars)
                lost.append("the finer settings of data bars")
        kinds = (_X14 + "sparklineGroups", _X14 + "conditionalFormattings")
        if any(feature.tag in kinds and len(feature) for feature in extension):
            _kept.setdefault(sheet, []).append(extension)
    return [f"{words} on the sheet {sheet.title}" for words in dict.fromkeys(lost)]


def _ordinary_validation(element: Element) -> DataValidation:
    """Excel saves a drop-down that points at another sheet in a form of its own."""
    given: dict[str, Any] = {k: v for k, v in element.items() if not k.startswith("{")}
    for formula in ("formula1", "formula2"):
        given[formula] = element.findtext(f"{_X14}{formula}/{_XM}f")
    return DataValidation(sqref=element.findtext(_XM + "sqref", ""), **given)


def kept_extensions(sheet: Any) -> str:
    """The XML that goes last in the sheet."""
    if sheet not in _kept:
        return ""
    register_namespace("x14", _X14.strip("{}"))
    register_namespace("xm", _XM.strip("{}"))
    extensions = Element(MAIN + "extLst")
    extensions.extend(_kept[sheet])
    for element in extensions.iter():
        element.attrib = {k: v for k, v in element.items() if "/revision" not in k}
    return tostring(extensions, encoding="unicode")


def lost_parts(package: ZipFile, keeps_macros: bool) -> list[str]:
    names = package.namelist()
    parts = _LOST_PARTS if keeps_macros else _LOST_PARTS | _LOST_WITHOUT_MACROS
    lost = [words for start, words in parts.items() if any(n.startswith(start) for n in names)]
    drawings = (name for name in names if re.fullmatch(r"xl/drawings/[^/]+\.xml", name))
    if any(_SHAPE.search(package.read(name)) for name in drawings):
        lost.append("text boxes and shapes, and perhaps the pictures and charts beside them")
    if any(re.fullmatch(r"xl/media/.*\.(wmf|emf|svg)", name) for name in names):
        lost.append("pictures in the WMF, EMF or SVG format")
    return lost
