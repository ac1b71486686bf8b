"""conda-forge's Python for Windows, and the Windows wheels of our dependencies."""

import compileall
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tools.windows.cache import cached_folder

PYTHON = "3.11"
_SELDOM_IMPORTED = re.compile(r"/(tests?|[Dd]emos|pythonwin|f2py|pandas|hypothesis|lexers)/")
_HERE = Path(__file__).parent


def pins(name: str) -> dict[str, str]:
    """Return the version of each package in one of the lists beside this file."""
    return dict(re.findall(r"(?m)^([\w-]+)==?(\S+)$", (_HERE / f"{name}.txt").read_text()))


def windows_python() -> Path:
    """Return the folder of python.exe. It has the pinned packages' licences in `licences`."""
    packages = [f"{name}={version}" for name, version in pins("python").items()]

    def fill(folder: Path) -> None:
        create = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(folder)]
        source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
        subprocess.run([*create, *source, *packages], check=True, timeout=900)
        for laid_out_for_linux in ("lib", "bin"):  # and `lib` would hide `Lib`
            shutil.rmtree(folder / laid_out_for_linux, ignore_errors=True)
        for note in (folder / "conda-meta").glob("*.json"):
            package = json.loads(note.read_text())
            if package["name"] in pins("python"):
                texts = Path(package["extracted_package_dir"], "info", "licenses")
                shutil.copytree(texts, folder / "licences" / package["name"])

    return cached_folder("python", " ".join(packages), fill)


def shipped_packages() -> Path:
    """Return a site-packages folder with the pinned dependencies."""
    return _packages("shipped", "--no-deps")


def packages_for_tests() -> Path:
    """Return a site-packages folder with pytest and pandas."""
    return _packages("testing")


def _packages(name: str, *options: str) -> Path:
    requirements = _HERE / f"{name}.txt"

    def fill(folder: Path) -> None:
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", *options]
        windows = ["--only-binary=:all:", "--platform=win_amd64", f"--python-version={PYTHON}"]
        files = ["--target", str(folder), "--requirement", str(requirements)]
        subprocess.run([*install, *windows, *files], check=True, timeout=900)
        shutil.rmtree(folder / "bin", ignore_errors=True)
        # Python is several times slower to compile under Wine, and would do it in every prefix.
        compileall.compile_dir(folder, rx=_SELDOM_IMPORTED, quiet=2)

    return cached_folder(name, PYTHON + requirements.read_text(), fill)
