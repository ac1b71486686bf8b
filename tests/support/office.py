"""LibreOffice, as a second program that opens our workbooks."""

import shutil
import subprocess

import pytest


def convert_in_libreoffice(files, ending, folder):
    """Open, calculate and save each file into `folder`, all in one start of the program."""
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", ending, "--outdir", folder, *files]
    subprocess.run(command, check=True, capture_output=True, timeout=600)
