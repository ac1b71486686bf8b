"""The same answers from pyOpenVBA in less time, once this module is imported.

It reads a formula six times for each cell written, and builds each cell's format anew. Only
functions of immutable values are cached, so no test can see what another has done.
"""

import dataclasses
import zlib
from functools import cache, lru_cache

from pyopenvba.apps.excel import _controls, _engine_book, _formats, _styles, _validation
from pyopenvba.formula import _parse, _prefixes, _spell
from pyopenvba.interpreter import _runtime
from pyopenvba.interpreter._objects import VBAObject, method
from pyopenvba.interpreter._values import EMPTY, MISSING, error
from pyopenvba.powerquery import _opc

from tests.support.excel.objects import add_members

_typed_cache = lru_cache(maxsize=None, typed=True)


def _cache_hashes(frozen_class):
    """Work out each instance's hash once. It is kept alive, so that no other gets its `id`."""
    work_out, known = frozen_class.__hash__, {}

    def remembered(value):
        if id(value) not in known:
            known[id(value)] = work_out(value), value
        return known[id(value)][0]

    frozen_class.__hash__ = remembered


def _tokenize(source, *, spaces=False, cached=cache(_parse.tokenize)):  # noqa: B008
    return list(cached(source, spaces=spaces))


def _tell_controls(sheet, *cell, tell=_controls.cell_changed):
    if any(other.shapes_ for other in sheet.book.sheets_):
        tell(sheet, *cell)


def _overlap(one, other):
    rows = max(one.top, other.top) <= min(one.bottom, other.bottom)
    return rows and max(one.left, other.left) <= min(one.right, other.right)


@add_members(_validation.Validation)
class _(VBAObject):
    @method
    def Add(
        self, Type=MISSING, AlertStyle=MISSING, Operator=MISSING, Formula1=MISSING, Formula2=MISSING
    ):
        """Refuse cells that have a rule already, as pyOpenVBA does, but not cell by cell."""
        if Type is MISSING:
            raise error(449)
        taken = (area for rule in self.sheet.validations for area in rule.areas)
        if any(_overlap(area, own) for area in taken for own in self.target.areas):
            raise error(1004, "Application-defined or object-defined error")
        _validation.add(self.sheet, self._made(Type, AlertStyle, Operator, Formula1, Formula2))
        return EMPTY


_runtime.parse_module = cache(_runtime.parse_module)
_runtime._bare = cache(_runtime._bare)
_parse.tokenize = _prefixes.tokenize = _spell.tokenize = _tokenize
_prefixes.in_file = cache(_prefixes.in_file)
_engine_book.parse = cache(_engine_book.parse)
_styles.applying = _typed_cache(_styles.applying)
_formats.replace = _typed_cache(dataclasses.replace)
for _class in (_styles.Style, _styles.Border, _styles.Font, _styles.Side):
    _cache_hashes(_class)
_controls.cell_changed = _tell_controls
_opc.raw_compress = lambda data: zlib.compress(data, 1, wbits=-15)  # its own is in Python
