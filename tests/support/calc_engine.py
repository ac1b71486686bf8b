"""An xlwings engine over a live LibreOffice, so that the real xlwings API runs without Excel.

It offers only what both desktop back ends offer, counts calls, and fails where Excel would
change a string. It stands on xlwings' internal interface, which the exact pin keeps still.
"""

from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote, urlparse

from pairingsheet.books.book import Area
from pairingsheet.excel.connection import import_xlwings
from tests.support.calc_cells import (
    Range,
    area_of,
    call,
    change,
    com_error,
    enum,
    range_at,
    setter,
    struct,
)
from tests.support.calc_office import connect


def attach(pipe):
    """Make the LibreOffice on `pipe` xlwings' active application."""
    xlwings = import_xlwings()
    engine = SimpleNamespace(
        name=pipe,
        type="desktop",
        prepare_xl_data_element=lambda value, options: "" if value is None else value,
    )
    engine.apps = [App(engine, connect(pipe))]
    xlwings.engines.add(xlwings.Engine(impl=engine))
    xlwings.engines[pipe].activate()
    return xlwings.App(impl=engine.apps[0])


def _options(**values):
    return tuple(
        struct("beans.PropertyValue", name, 0, value, enum("beans.PropertyState", "DIRECT_VALUE"))
        for name, value in values.items()
    )


class App:
    pid, version = 1, "16.0"

    def __init__(self, engine, desktop):
        self.engine, self.api, self.books = engine, desktop, Books(self)
        self._forget()

    def start_afresh(self):
        for book in list(self.books):
            book.api.close(True)
        self._forget()

    def _forget(self):
        self.alerts, self.answers, self.statuses = [], [], []
        self.screen_updating, self.addin_loaded, self.selection = True, True, None

    status_bar = property(fset=call(lambda self, text: self.statuses.append(text)))

    @call
    def alert(self, prompt, title, buttons, mode, callback):
        assert self.screen_updating, "a message box over a frozen window"
        self.alerts.append(prompt)
        return "ok" if buttons != "yes_no" else self.answers.pop(0) if self.answers else "yes"

    @call
    def run(self, macro, args):
        """Does what the add-in's macro does."""
        if not self.addin_loaded or macro != "'pairingsheet.xlam'!AllowTyping":
            raise com_error("Cannot run the macro.")
        book, sheet, address = args
        cells = range_at(self.books(book).sheets(sheet), address).api
        rule = cells.Validation
        rule.ShowErrorMessage = False
        cells.Validation = rule


class Books:
    def __init__(self, app):
        self.app = app

    def __iter__(self):
        return (Book(self.app, document) for document in self.app.api.Components)

    def __call__(self, name):
        return {book.name.lower(): book for book in self}[name.lower()]

    def open(self, path, *_):
        url = Path(path).resolve().as_uri()
        document = self.app.api.loadComponentFromURL(url, "_blank", 0, _options(Hidden=True))
        if document is None:
            raise com_error(f"{path} could not be opened")
        return Book(self.app, document)


class Book:
    """It has no `save` or `close`: the product must never call them."""

    def __init__(self, app, document):
        self.app, self.api, self.sheets = app, document, Sheets(self)
        self.fullname = unquote(urlparse(document.URL).path)  # whatever the locale
        self.name = Path(self.fullname).name

    def formula_parser(self):
        parser = self.api.createInstance("com.sun.star.sheet.FormulaParser")
        mapper = self.api.createInstance("com.sun.star.sheet.FormulaOpCodeMapper")
        parser.CompileEnglish, parser.FormulaConvention = True, 3  # Excel's, as in an .xlsx
        parser.OpCodeMap = mapper.getAvailableMappings(5, 0x7FFFFFFF)
        return parser

    def store_copy(self, path, kind="Calc MS Excel 2007 XML"):
        self.api.storeToURL(Path(path).resolve().as_uri(), _options(FilterName=kind))

    def select(self, sheet, address):
        self.app.selection = range_at(self.sheets(sheet), address)


class Sheets:
    def __init__(self, book):
        self.book = book

    def __len__(self):
        return self.book.api.Sheets.Count

    def __iter__(self):
        return (Sheet(self.book, sheet) for sheet in self.book.api.Sheets)

    @call
    def __call__(self, name):
        return Sheet(self.book, self.book.api.Sheets.getByName(name))

    @call
    def add(self, before, after, name):
        self.book.api.Sheets.insertNewByName(name, after.index)
        return self(name)


class Sheet:
    def __init__(self, book, api):
        self.book, self.api, self.sheet = book, api, self

    index = property(lambda self: self.api.RangeAddress.Sheet + 1)
    page_setup = property(call(lambda self: PageSetup(self)))
    charts = property(call(lambda self: Charts(self)))

    @property
    @call
    def name(self):
        return self.api.Name

    @name.setter
    @call
    def name(self, name):
        self.api.Name = name

    @property
    @call
    def visible(self):
        return -1 if self.api.IsVisible else 0  # as Windows has it

    @visible.setter
    @call
    def visible(self, visible):
        self.api.IsVisible = visible

    @call
    def activate(self):
        if not self.api.IsVisible:
            raise com_error("A hidden sheet cannot be activated.")
        self.book.api.CurrentController.setActiveSheet(self.api)

    @call
    def copy(self, before, after):
        sheets, name = self.book.api.Sheets, self.api.Name
        sheets.copyByName(name, f"{name} (2)", after.index)

    @property
    @call
    def used_range(self):
        """As in Excel, cells count that have only a format, unless whole columns have it."""
        cursor = self.api.createCursor()
        cursor.gotoEndOfUsedArea(False)
        _, _, bottom, right = area_of(cursor.RangeAddress)
        below = range_at(self, f"{bottom}:1048576").api
        for block in below.CellFormatRanges:
            area = area_of(block.RangeAddress)
            column = self.api.getCellByPosition(area.left - 1, 1_000_000)
            if area.bottom > bottom and block.CellBackColor != column.CellBackColor:
                bottom, right = max(bottom, area.bottom), max(right, area.right)
        return Range(self, Area(1, 1, bottom, right))

    @call
    def range(self, first, last=None):
        if isinstance(first, str):
            return range_at(self, first)
        one, other = (
            Area(*at * 2) if isinstance(at, tuple) else at.area for at in (first, last or first)
        )
        return Range(self, Area(one.top, one.left, other.bottom, other.right))


class PageSetup:
    def __init__(self, sheet):
        self.sheet = sheet

    @setter
    def print_area(self, address):
        self.sheet.api.setPrintAreas((range_at(self.sheet, address).api.RangeAddress,))


class Charts:
    def __init__(self, sheet):
        self.sheet = sheet

    def __iter__(self):
        return (Chart(self.sheet, name) for name in self.sheet.api.Charts.ElementNames)

    def __contains__(self, name):
        return self.sheet.api.Charts.hasByName(name)

    @change
    def add(self, left, top, width, height, chart_type, source, plot_by, name, anchor, style):
        assert (chart_type, plot_by) == ("line", "rows")
        corner = anchor.impl.api.Position
        frame = struct("awt.Rectangle", corner.X, corner.Y, width * 35, height * 35)
        self.sheet.api.Charts.addNewByName(name, frame, (source.api.RangeAddress,), True, True)
        chart = Chart(self.sheet, name)
        drawn = chart.document()
        drawn.Diagram = drawn.createInstance("com.sun.star.chart.LineDiagram")
        drawn.Diagram.DataRowSource = enum("chart.ChartDataRowSource", "ROWS")
        return chart


class Chart:
    def __init__(self, sheet, name):
        self.sheet, self.name = sheet, name

    def document(self):
        return self.sheet.api.Charts.getByName(self.name).EmbeddedObject

    @property
    @call
    def title(self):
        return self.document().Title.String if self.document().HasMainTitle else None

    @title.setter
    @change
    def title(self, text):
        self.document().HasMainTitle = True
        self.document().Title.String = text

    @change
    def delete(self):
        self.sheet.api.Charts.removeByName(self.name)
