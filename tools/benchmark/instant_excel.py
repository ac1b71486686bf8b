"""An xlwings engine that keeps values in lists and forgets all formats, so as to take no time."""

import marshal
from pathlib import Path
from types import SimpleNamespace

from pairingsheet.books.book import Area, area_address
from pairingsheet.books.live_cells import areas_of
from pairingsheet.excel.connection import import_xlwings


def open_as_caller(path):
    """The file holds each sheet's rows, by name."""
    xlwings = import_xlwings()
    engine = SimpleNamespace(name="instant", type="desktop")
    engine.prepare_xl_data_element = lambda value, options: value
    xlwings.engines.add(xlwings.Engine(impl=engine))
    book = Book(App(engine), Path(path))
    xlwings.Book(impl=book).set_mock_caller()
    return book


def _nothing(*_, **__):
    return None


class App:
    pid, selection, run = 1, None, _nothing

    def __init__(self, engine):
        self.engine, self.alerts = engine, []

    def alert(self, prompt, *_):
        self.alerts.append(prompt)
        return "ok"


class Book:
    def __init__(self, app, path):
        self.app, self.name, self.fullname = app, path.name, str(path)
        stored = marshal.loads(path.read_bytes())
        self.sheets = Sheets(Sheet(self, name, rows) for name, rows in stored.items())


class Sheets(list):
    def __call__(self, name):
        return next(sheet for sheet in self if sheet.name == name)


class Sheet:
    visible, activate = True, _nothing

    def __init__(self, book, name, rows):
        self.book, self.name, self.rows = book, name, rows
        self.page_setup = SimpleNamespace()

    def copy(self, before, after):
        self.book.sheets.append(Sheet(self.book, f"{self.name} (2)", []))

    @property
    def used_range(self):
        return Range(self, Area(1, 1, len(self.rows) or 1, max([1, *map(len, self.rows)])))

    def range(self, address, last=None):
        return Range(self, areas_of(address)[0])


class Range:
    clear_formats = _nothing

    def __init__(self, sheet, area):
        self.sheet, self.area, self.address = sheet, area, area_address(area)
        self.row, self.column = area.top, area.left
        self.shape = (area.bottom - area.top + 1, area.right - area.left + 1)
        self.font, self.borders = SimpleNamespace(), SimpleNamespace(set=_nothing)
        self.data_validation = SimpleNamespace(
            type="list", show_error=False, set_list=_nothing, delete=_nothing
        )

    def _rows(self):
        top, _, bottom, right = self.area
        rows = self.sheet.rows
        rows += ([] for _ in range(bottom - len(rows)))
        for row in rows[top - 1 : bottom]:
            row += [None] * (right - len(row))
            yield row

    @property
    def raw_value(self):
        return [row[self.area.left - 1 : self.area.right] for row in self._rows()]

    @raw_value.setter
    def raw_value(self, block):
        for row, values in zip(self._rows(), block, strict=True):
            row[self.area.left - 1 : self.area.right] = values

    def clear_contents(self):
        top, left, bottom, right = self.area
        for row in self.sheet.rows[top - 1 : bottom]:
            row[left - 1 : right] = [None] * len(row[left - 1 : right])
