"""Asking a running Excel about itself, from a Python that is started as a click starts it.

It is a process of its own because xlwings waits for a busy Excel without limit.
"""

import json
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from pairingsheet.books.live_macros import ADDIN_FILE
from pairingsheet.excel.connection import import_xlwings
from pairingsheet.excel.runtime import PYTHON_OPTIONS

_SECONDS = 180  # the first start after an installation also prepares pywin32
_SECONDS_TO_ANSWER = 30
_ANSWER = "answer: "
_AUTOMATION_DENIED = "-1743"  # errAEEventNotPermitted


class State(StrEnum):
    NO_PYTHON = "no Python"
    CLOSED = "closed"
    UNREACHABLE = "unreachable"
    DENIED = "denied"
    WITHOUT_ADDIN = "without add-in"
    READY = "ready"


@dataclass(frozen=True)
class Answer:
    state: State
    detail: str = ""  # Excel's version, or the reason for a failure
    startup_folder: str = ""


def probe_excel(python: str) -> Answer:
    """Start `python`, and return what it finds out about Excel."""
    code = "import pairingsheet.excel.dialogue, pairingsheet.excel.probe as probe; probe.main()"
    command = [python, *PYTHON_OPTIONS.split(), "-c", code]
    # Not a pipe, whose end would also wait for any program that Python starts on its way.
    with tempfile.TemporaryFile() as output:
        try:
            run = subprocess.run(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, timeout=_SECONDS
            )
        except OSError as error:
            return Answer(State.NO_PYTHON, error.strerror or "")
        except subprocess.TimeoutExpired:
            return Answer(State.NO_PYTHON, "it takes too long")
        output.seek(0)
        lines = output.read().decode(errors="replace").splitlines()
    if answers := [line.removeprefix(_ANSWER) for line in lines if line.startswith(_ANSWER)]:
        state, detail, folder = json.loads(answers[-1])
        return Answer(State(state), detail, folder)
    return Answer(State.NO_PYTHON, lines[-1] if lines else f"code {run.returncode}")


def main() -> None:
    """Print the answer as JSON. If Excel takes too long, the line printed before it stands."""
    import faulthandler

    xlwings = import_xlwings()
    if sys.platform in ("win32", "darwin") and not xlwings.engines.active:
        # xlwings hides why its back end did not load.
        __import__("xlwings._xlwindows" if sys.platform == "win32" else "xlwings._xlmac")
    _print(Answer(State.UNREACHABLE, "it is busy"))
    faulthandler.dump_traceback_later(_SECONDS_TO_ANSWER, exit=True)
    _print(ask_excel(xlwings))


def ask_excel(xlwings: Any) -> Answer:
    try:
        app = xlwings.apps.active if xlwings.engines.active else None
        if app is None and _has_excel_window():
            return Answer(State.UNREACHABLE, "it is busy, or shows no workbook")
        if app is None:
            return Answer(State.CLOSED)
        version = str(app.version)
    except Exception as error:
        state = State.DENIED if _AUTOMATION_DENIED in str(error) else State.UNREACHABLE
        return Answer(state, " ".join(str(error).split()))
    folder = ""
    with suppress(Exception):  # if Excel will not say, the usual folder serves
        folder = str(app.startup_path)
    if sys.platform == "darwin" and not Path(folder).is_dir():
        folder = ""  # xlwings reads it as a path with colons, whichever kind Excel gave
    with suppress(Exception):  # Excel has no error of its own for a macro that it lacks
        if app.macro(f"'{ADDIN_FILE}'!Encoded")("A") == "0041":
            return Answer(State.READY, version, folder)
    return Answer(State.WITHOUT_ADDIN, version, folder)


def _has_excel_window() -> bool:
    if sys.platform == "win32":
        import ctypes

        return bool(ctypes.windll.user32.FindWindowW("XLMAIN", None))
    return False


def _print(answer: Answer) -> None:
    print(_ANSWER + json.dumps([answer.state, answer.detail, answer.startup_folder]), flush=True)
