"""xlwings' launcher, changed so that a workbook has no say in what a click runs.

As shipped, it takes its interpreter from a sheet or a file beside the workbook, runs code from
sheets named `*.py`, imports from the workbook's folder, and hands the workbook's name to a shell.
"""

import re
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

NAME = "pairingsheet"
APPLESCRIPT_FILE = f"{NAME}.applescript"
# -P keeps the current folder off the import path, and -E ignores PYTHONPATH. xlwings' own -B is
# gone, so that bytecode is kept; so is its opening `import xlwings`, which would load pandas.
PYTHON_OPTIONS = "-P -E -W ignore"

_USER_SETTINGS_ONLY = """\
Function GetConfig(configKey As String, Optional default As String = "", \
Optional source As String = "") As Variant
    Dim configValue As String
    If Not GetConfigFromFile(GetConfigFilePath(), configKey, configValue) Then configValue = default
    GetConfig = configValue
End Function"""

# In what is replaced, … stands for any text.
_VBA_CHANGES = (
    ('PROJECT_NAME As String = "myaddin"', f'PROJECT_NAME As String = "{NAME}"'),
    ("Function GetConfig(…\nEnd Function", _USER_SETTINGS_ONLY),
    ("' Check for embedded Python code…' Call Python platform-dependent", ""),
    ('If GetConfig("SHOW CONSOLE", False) = True Then\n        ShowConsole = 1…End If', ""),
    (' -B -c ""import xlwings.utils;…); " & Python', f' {PYTHON_OPTIONS} -c """ & Python'),
    # By its bare name, Windows would look for cmd.exe in the current folder first.
    ('WScript.Run("cmd.exe /C "', 'WScript.Run(Chr(34) & Environ("ComSpec") & """ /D /C "'),
    ('"""" & ActiveWorkbook.Name & """ --from', '"""" & Encoded(ActiveWorkbook.Name) & """ --from'),
    ('"|" + ActiveWorkbook.Name', '"|" + Encoded(ActiveWorkbook.Name)'),
    ('"xlwings-" & XLWINGS_VERSION & ".applescript"', f'"{APPLESCRIPT_FILE}"'),
    ("To enable RunPython, please run…try again.", "Python did not start. Install again."),
)
_APPLESCRIPT_CHANGES = (
    (
        'to PythonInterpreter & " -B…PYTHONPATH & "\');"',
        f'to (quoted form of PythonInterpreter) & " {PYTHON_OPTIONS} -c \\""',
    ),
    ('# Allows to run…VbaHandler("TestString")\n\n', ""),
)


def xlwings_file(name: str) -> Path:
    """Found without importing xlwings, which is slow."""
    spec = find_spec("xlwings")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("xlwings")
    return Path(spec.origin).with_name(name)


def launcher_vba() -> str:
    return _changed(xlwings_file("xlwings_custom_addin.bas").read_text("cp1252"), _VBA_CHANGES)


def launcher_applescript() -> bytes:
    """What starts Python on a Mac, where Excel's sandbox may not."""
    # Latin-1 hands every byte back as it was.
    script = xlwings_file(f"xlwings-{version('xlwings')}.applescript").read_text("latin-1")
    return _changed(script, _APPLESCRIPT_CHANGES).encode("latin-1")


def _changed(source: str, changes: tuple[tuple[str, str], ...]) -> str:
    for old, new in changes:
        pattern = ".*?".join(map(re.escape, old.split("…")))
        found = list(re.finditer(pattern, source, re.DOTALL))
        if len(found) != 1:
            raise RuntimeError(f"xlwings has changed: {old!r} occurs {len(found)} times.")
        source = source[: found[0].start()] + new + source[found[0].end() :]
    return source
