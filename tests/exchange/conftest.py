import shutil
import subprocess

import pytest


@pytest.fixture(scope="session")
def convert(tmp_path_factory):
    """Return a function by which LibreOffice saves a file beside itself in another format.

    All share one profile, since making it costs more than a conversion.
    """
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('libreoffice').as_uri()}"

    def convert(path, kind, *options):
        if not shutil.which("soffice"):
            pytest.skip("LibreOffice is not installed")
        command = ["soffice", profile, "--headless", *options, "--convert-to", kind, path.name]
        subprocess.run(command, cwd=path.parent, check=True, capture_output=True, timeout=180)
        return path.with_suffix(f".{kind}")

    return convert
