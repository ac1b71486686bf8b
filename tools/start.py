"""Set up a fresh clone and run something: `python3 tools/start.py demo` or `... test`."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TASKS = {
    "demo": (".", ["pairingsheet", "demo"]),
    "test": (".[test]", ["pytest", "-q", "-n", "auto", "--dist", "loadfile"]),
}


def main(task: str = "", *arguments: str) -> int:
    if task not in TASKS:
        print(__doc__, file=sys.stderr)
        return 2
    package, command = TASKS[task]
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True)
    # Else each of the many Pythons that the tests start would compile the source again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    install = [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", package]
    installed, wanted = ROOT / ".venv" / f"{task}.toml", (ROOT / "pyproject.toml").read_bytes()
    if not installed.exists() or installed.read_bytes() != wanted:
        if failure := subprocess.call(install, cwd=ROOT):
            return failure
        installed.write_bytes(wanted)
    return subprocess.call([PYTHON, "-m", *command, *arguments], cwd=ROOT)


if __name__ == "__main__":
    raise SystemExit(main(*sys.argv[1:]))
