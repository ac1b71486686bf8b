"""A Wine prefix of one's own, in which Windows programs run without a screen."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tools.windows.cache import cached_folder, link_tree
from tools.windows.downloads import packages_for_tests, shipped_packages, windows_python

CHECKOUT = Path(__file__).resolve().parents[2]
PYTHON_EXE = r"C:\Python\python.exe"
# The Ł is not in cp1252, the code page that Wine takes from this locale.
USER, _LOCALE = "Łukasz", "C.UTF-8"
# No installers for .NET and Gecko, no Linux menu entries or browser, no debugger that waits.
# Wine 8's C runtime lacks functions that numpy calls, so Python's copy comes first.
# No device drivers: Wine would ask one for the disk's serial number at every `stat`, which doubles
# the time of an import.
_LEFT_OUT = "mscoree,mshtml,winemenubuilder.exe,winebrowser.exe,winedbg.exe,winedevice.exe"
_DLL_OVERRIDES = f"{_LEFT_OUT}=;ucrtbase=n,b"


def why_unavailable() -> str | None:
    """Return the reason why Wine cannot be used here, or None."""
    if sys.platform != "linux":
        return "Wine is used on Linux only"
    missing = [name for name in ("wine", "wineserver", "micromamba") if not shutil.which(name)]
    return f"not installed: {', '.join(missing)}" if missing else None


@dataclass(frozen=True)
class Prefix:
    """One Windows machine. Its drive Z: is the Linux root."""

    folder: Path
    core: int = 0  # counted among those that we may use

    @property
    def drive_c(self) -> Path:
        return self.folder / "drive_c"

    @property
    def home(self) -> Path:
        """The user's profile, as a Linux path."""
        return self.drive_c / "users" / USER

    def windows_path(self, path: Path) -> str:
        """Return the name under which Windows programs find a Linux path."""
        path = path.absolute()
        if path.is_relative_to(self.drive_c):
            return "C:\\" + "\\".join(path.relative_to(self.drive_c).parts)
        return "Z:" + str(path).replace("/", "\\")

    def start(
        self, *command: str | Path, cwd: Path | None = None, env: Mapping[str, str] | None = None
    ) -> subprocess.Popen[str]:
        """Start a Windows program. A `Path` among its arguments becomes a Windows path.

        It gets pipes, because Python does not start under Wine with a file as its input or output.
        """
        words = [self.windows_path(word) if isinstance(word, Path) else word for word in command]
        return subprocess.Popen(
            self._on_one_core("wine", *words),
            cwd=cwd or self.drive_c,
            env=self._environment() | dict(env or {}),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )

    def run(
        self,
        *command: str | Path,
        cwd: Path | None = None,
        env: Mapping[str, str] | None = None,
        typed: str = "",
        timeout: float = 120,
    ) -> subprocess.CompletedProcess[str]:
        """Run a Windows program to its end. Past `timeout`, end all in this prefix, and raise."""
        process = self.start(*command, cwd=cwd, env=env)
        try:
            output, errors = process.communicate(typed, timeout)
        except subprocess.TimeoutExpired:
            process.kill()
            self.shut_down()
            self.boot()
            raise
        return subprocess.CompletedProcess(process.args, process.returncode, output, errors)

    def boot(self) -> None:
        """Start Wine's services, which would otherwise hold the first program's pipes open."""
        self._control("wineserver", "--persistent=600")
        self._control("wine", "wineboot")

    def shut_down(self) -> None:
        """End every program of this prefix, and of no other."""
        self._control("wineserver", "--kill", check=False)
        self._control("wineserver", "--wait", check=False)

    def add_python(self) -> None:
        """Put Python at `PYTHON_EXE`, with our dependencies and pytest. It imports the checkout."""
        python = self.drive_c / "Python"
        site = python / "Lib" / "site-packages"
        link_tree(windows_python(), python)
        link_tree(shipped_packages(), site)
        link_tree(packages_for_tests(), site)
        folders = [self.windows_path(folder) for folder in (CHECKOUT / "addin", CHECKOUT)]
        (site / "checkout.pth").write_text("\n".join(folders) + "\n")

    def _control(self, *command: str, check: bool = True) -> None:
        quiet = subprocess.DEVNULL
        streams = {"stdin": quiet, "stdout": quiet, "stderr": quiet}
        words = self._on_one_core(*command)
        subprocess.run(words, env=self._environment(), check=check, timeout=600, **streams)

    def _on_one_core(self, *command: str) -> list[str]:
        """A program and Wine's server take turns, which is a quarter faster on a single core."""
        cores = sorted(os.sched_getaffinity(0))
        return ["taskset", "--cpu-list", str(cores[self.core % len(cores)]), *command]

    def _environment(self) -> dict[str, str]:
        return {
            "PATH": os.environ["PATH"],
            "HOME": str(self.folder),  # or Documents would be a link to the real ones
            "USER": USER,
            "LC_ALL": _LOCALE,
            "WINEPREFIX": str(self.folder),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _DLL_OVERRIDES,
        }


@contextmanager
def running_prefix(folder: Path, core: int = 0) -> Iterator[Prefix]:
    """Make a new Windows 10 in `folder`, with no Python in it, and shut it down afterwards."""
    blank = _blank_prefix()
    system = Path("drive_c", "windows")
    shutil.copytree(
        blank,
        folder,
        symlinks=True,
        ignore=lambda parent, _: [system.name] if Path(parent) == blank / system.parent else [],
        dirs_exist_ok=True,
    )
    link_tree(blank / system, folder / system)
    prefix = Prefix(folder, core)
    try:
        prefix.boot()
        yield prefix
    finally:
        prefix.shut_down()


def _blank_prefix() -> Path:
    def fill(folder: Path) -> None:
        folder.mkdir()
        prefix = Prefix(folder)
        drivers = r"HKCU\Software\Wine\Drivers"
        try:
            prefix._control("wine", "winecfg", "-v", "win10")
            # Windows and message boxes without a screen. Wine reads this when it next starts.
            prefix._control("wine", "reg", "add", drivers, "/v", "Graphics", "/d", "null", "/f")
        finally:
            prefix.shut_down()
        for link in [path for path in prefix.home.rglob("*") if path.is_symlink()]:
            link.unlink()
            link.mkdir()

    version = subprocess.run(["wine", "--version"], capture_output=True, text=True, check=True)
    return cached_folder("prefix", version.stdout + USER, fill)
