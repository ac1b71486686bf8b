"""Importing xlwings without what it would otherwise drag in or leave behind."""

import atexit
import importlib
import sys
from typing import Any

# xlwings imports each of these if it can, which takes longer than all the rest of a click.
_NOT_NEEDED = ("pandas", "numpy", "matplotlib", "PIL", "plotly", "polars", "xlwings.pro")


def import_xlwings() -> Any:
    held_off = [name for name in _NOT_NEEDED if name not in sys.modules]
    modules: dict[str, Any] = sys.modules
    modules.update(dict.fromkeys(held_off))  # None makes an import fail at once
    try:
        xlwings = importlib.import_module("xlwings")
    finally:
        for name in held_off:
            del modules[name]
    if windows := modules.get("xlwings._xlwindows"):
        # At exit it would force an end to every Excel that it cannot reach, saved or not.
        atexit.unregister(windows.cleanup)
    return xlwings
