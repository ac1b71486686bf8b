"""Keeping Python's garbage collector out of a command or a click, where it only costs time."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Collect no garbage inside: cells are made by the hundred thousand, and all are in use."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def never_collected() -> Iterator[None]:
    """Pause the collector for the whole work of a process, and leave it nothing to catch up on."""
    skip_collection_at_exit()
    with collector_paused():
        yield
        gc.freeze()  # together, these two count every object as old
        gc.unfreeze()


def skip_collection_at_exit() -> None:
    """Spare Python its last search through all objects, a twentieth of a click."""
    atexit.register(gc.freeze)
