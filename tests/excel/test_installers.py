"""The Mac's double-click installer under bash, with a Python that only notes what it is asked."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

INSTALL = Path(__file__).parents[2] / "install"
NOTING_PYTHON = """#!/bin/bash
IFS='|'; echo "$*" >> "$HOME/asked"
if [ "$2" = venv ]; then mkdir -p "$4/bin" && cp "$0" "$4/bin/python"; fi
[ "$2" != "$FAILING" ]
"""


def run_installer(home, failing):
    if sys.platform == "win32":
        pytest.skip("needs bash")
    project = home / "My downloads"
    (project / "install").mkdir(parents=True)
    (project / "pyproject.toml").touch()
    python = home / "python3"
    python.write_text(NOTING_PYTHON)
    python.chmod(0o755)
    script = Path(shutil.copy(INSTALL / "install-mac.command", project / "install"))
    # Or it would find this computer's own Python.
    search = re.compile("for candidate in .*?; do", re.DOTALL)
    script.write_text(search.sub(f"for candidate in absent {python}; do", script.read_text()))
    env = {"HOME": str(home), "PATH": "/usr/bin:/bin", "FAILING": failing}
    run = subprocess.run([script], input="\n", env=env, capture_output=True, text=True)
    return run, (home / "asked").read_text().splitlines()[1:]


def test_it_installs_from_its_own_folder_into_a_private_environment(tmp_path):
    run, (venv, pip, addin) = run_installer(tmp_path, failing="nothing")
    assert run.returncode == 0
    assert venv == f"-m|venv|--clear|{tmp_path}/.pairingsheet/python"
    assert pip.endswith(f"|--compile|{tmp_path}/My downloads")
    assert addin == "-m|pairingsheet|install"


def test_it_stops_when_the_download_fails(tmp_path):
    run, asked = run_installer(tmp_path, failing="pip")
    assert (run.returncode, len(asked)) == (1, 2)
    assert "The download failed" in run.stdout
