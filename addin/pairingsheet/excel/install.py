"""Putting the add-in where Excel finds it, checking it, and taking it away."""

import csv
import locale
import os
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pairingsheet.books.live import ADDIN_FILE
from pairingsheet.event.faults import Fault, Refused
from pairingsheet.excel.build import addin_bytes, build_addin
from pairingsheet.excel.connection import import_xlwings
from pairingsheet.excel.runtime import APPLESCRIPT_FILE, NAME, PYTHON_OPTIONS, launcher_applescript

_ADDIN_KEY = "ADDIN"  # where it was put, since Excel can be asked only while it runs
_AGAIN = "Close Excel and run the installer, or `pairingsheet install`."


@dataclass(frozen=True)
class _Places:
    startup: Path  # Excel opens every file in this folder
    settings: Path
    encoding: str  # in which VBA reads the settings
    interpreter_key: str
    script: Path | None = None


def install(folder: Path | None) -> list[str]:
    """With a folder, only build the add-in there."""
    if folder is not None:
        try:
            return [f"Built {build_addin(folder)}."]
        except OSError as error:
            raise _cannot("written", folder, error) from error
    places = _places()
    addin = (_startup_of_running_excel() or places.startup) / ADDIN_FILE
    files = {addin: addin_bytes(), places.settings: _settings_bytes(places, addin)}
    if places.script:
        files[places.script] = launcher_applescript()
    for path, content in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        except OSError as error:
            raise _cannot("written", path, error) from error
    return [*(f"Wrote {path}" for path in files), "Restart Excel, and look for the Tournament tab."]


def doctor() -> tuple[bool, list[str]]:
    """Whether all is well, and a line for each thing looked at."""
    try:
        places = _places()
    except Refused as refusal:
        return False, [str(refusal)]
    settings = _read_settings(places)
    faults = {"The add-in": _file_fault(_addin_path(places), addin_bytes())}
    if places.script:
        faults["The launcher script"] = _file_fault(places.script, launcher_applescript())
    if python := settings.get(places.interpreter_key):
        faults["The add-in's Python"] = _python_fault(python)
    else:
        faults["The add-in's settings"] = f"{places.settings} is missing or names no Python."
    lines = [f"{part}: {fault or 'in order.'}" for part, fault in faults.items()]
    if any(faults.values()):
        return False, [*lines, _AGAIN]
    return True, [*lines, "If Excel shows no Tournament tab, see docs/installing.md."]


def uninstall() -> list[str]:
    places = _places()
    lines = []
    for path in (_addin_path(places), places.script, places.settings):
        if path and path.exists():
            try:
                path.unlink()
            except OSError as error:
                raise _cannot("removed", path, error) from error
            lines.append(f"Removed {path}")
    return [*lines, "Your workbooks are untouched."] if lines else ["The add-in is not installed."]


def _platform() -> str:
    return sys.platform


def _places() -> _Places:
    home = Path.home()
    if _platform() == "win32":
        roaming = Path(os.environ.get("APPDATA") or home / "AppData/Roaming")
        settings = home / f".{NAME}" / f"{NAME}.conf"
        startup = roaming / "Microsoft/Excel/XLSTART"
        return _Places(startup, settings, locale.getencoding(), "INTERPRETER_WIN")
    if _platform() == "darwin":
        office = home / "Library/Group Containers/UBF8T346G9.Office"
        return _Places(
            office / "User Content.localized/Startup.localized/Excel",
            home / f"Library/Containers/com.microsoft.Excel/Data/{NAME}.conf",
            "ascii",
            "INTERPRETER_MAC",
            home / "Library/Application Scripts/com.microsoft.Excel" / APPLESCRIPT_FILE,
        )
    raise Refused(
        "The add-in is for Excel on Windows or Mac. Here the commands work on the workbook's "
        "file, and `pairingsheet install --folder DIR` builds the add-in without installing it."
    )


def _startup_of_running_excel() -> Path | None:
    with suppress(Exception):  # no Excel is running, or it will not say: the usual folder serves
        folder = Path(import_xlwings().apps.active.startup_path)
        return folder if folder.is_absolute() else None
    return None


def _settings_bytes(places: _Places, addin: Path) -> bytes:
    line = f'"{places.interpreter_key}","{sys.executable}"\r\n'
    try:
        first = line.encode(places.encoding)
    except UnicodeEncodeError:
        advice = "Excel cannot read some letters of this path. Install in a plainly named folder."
        raise Refused(Fault(sys.executable, advice)) from None
    return first + f'"{_ADDIN_KEY}","{addin}"\r\n'.encode(places.encoding, "replace")


def _read_settings(places: _Places) -> dict[str, str]:
    try:
        lines = places.settings.read_text(places.encoding, "replace").splitlines()
        return {row[0].upper(): row[1] for row in csv.reader(lines) if len(row) == 2}
    except (OSError, csv.Error):
        return {}


def _addin_path(places: _Places) -> Path:
    noted = Path(_read_settings(places).get(_ADDIN_KEY, ""))
    return noted if noted.name == ADDIN_FILE and noted.is_file() else places.startup / ADDIN_FILE


def _file_fault(path: Path, expected: bytes) -> str | None:
    try:
        same = path.read_bytes() == expected
    except OSError:
        return f"{path} is missing. It was never installed, or antivirus software removed it."
    return None if same else f"{path} is damaged, or from another version."


def _python_fault(python: str) -> str | None:
    """Start it as a click would."""
    trial = "import pairingsheet.excel.click, xlwings"
    command = [python, *PYTHON_OPTIONS.split(), "-c", trial]
    try:
        run = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=120)
    except (OSError, subprocess.TimeoutExpired):
        return f"{python} does not start. It may have been moved or removed."
    reason = run.stderr.strip().rpartition("\n")[2]
    return f"{python} cannot load pairingsheet ({reason})." if run.returncode else None


def _cannot(verb: str, path: Path, error: OSError) -> Refused:
    text = f"This could not be {verb} ({error.strerror}). If Excel is open, close it and try again."
    return Refused(Fault(str(path), text))
