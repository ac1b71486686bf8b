"""Two costs of openpyxl that a command need not pay."""

import gc
import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Cells are made by the hundred thousand, and none of them is garbage."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def import_openpyxl_without_numpy() -> None:
    """openpyxl imports numpy only to accept its number types, which we never write.

    That holds for the whole process, so this is for the command line, not for library use.
    """
    if "numpy" in sys.modules or "openpyxl" in sys.modules:
        return
    sys.modules["numpy"] = None  # type: ignore[assignment]
    try:
        with collector_paused():
            importlib.import_module("openpyxl")
    finally:
        del sys.modules["numpy"]
