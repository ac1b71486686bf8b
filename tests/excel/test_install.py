"""install, doctor and uninstall, in a made-up home folder of each platform."""

import sys
from pathlib import Path

import pytest

from pairingsheet.event.faults import Refused
from pairingsheet.excel import install as installer
from pairingsheet.excel.build import addin_bytes

FILES = {
    "win32": {
        "Roaming/Microsoft/Excel/XLSTART/pairingsheet.xlam",
        ".pairingsheet/pairingsheet.conf",
    },
    "darwin": {
        "Library/Group Containers/UBF8T346G9.Office/User Content.localized/Startup.localized"
        "/Excel/pairingsheet.xlam",
        "Library/Containers/com.microsoft.Excel/Data/pairingsheet.conf",
        "Library/Application Scripts/com.microsoft.Excel/pairingsheet.applescript",
    },
}
ADDIN = addin_bytes()


@pytest.fixture(params=FILES)
def home(request, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setenv("APPDATA", str(tmp_path / "Roaming"))
    monkeypatch.setattr(installer, "_platform", lambda: request.param)
    monkeypatch.setattr(installer, "_startup_of_running_excel", lambda: None)
    monkeypatch.setattr(installer, "addin_bytes", lambda: ADDIN)
    return tmp_path


def files_in(home):
    return {path.relative_to(home).as_posix() for path in home.rglob("*") if path.is_file()}


def complaint():
    well, lines = installer.doctor()
    assert not well
    return "\n".join(lines)


def test_install_then_doctor_then_uninstall(home):
    assert "is missing" in complaint()
    installer.install(None)
    assert files_in(home) == FILES[installer._platform()]
    key = "INTERPRETER_WIN" if installer._platform() == "win32" else "INTERPRETER_MAC"
    assert f'"{key}","{sys.executable}"\r\n'.encode() in next(home.rglob("*.conf")).read_bytes()
    assert installer.doctor()[0]
    installer.uninstall()
    assert files_in(home) == set()
    assert installer.uninstall() == ["The add-in is not installed."]


def test_doctor_names_an_old_addin_and_a_python_that_is_gone(home, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(home / "gone/python"))
    installer.install(None)
    next(home.rglob("*.xlam")).write_bytes(b"older")
    text = complaint()
    assert "from another version" in text
    assert "does not start" in text


def test_the_folder_that_excel_names_is_used_and_remembered(home, monkeypatch):
    monkeypatch.setattr(installer, "_startup_of_running_excel", lambda: home / "Elsewhere")
    installer.install(None)
    assert (home / "Elsewhere/pairingsheet.xlam").read_bytes() == ADDIN
    installer.uninstall()
    assert files_in(home) == set()


def test_an_addin_that_cannot_be_replaced_is_refused(home):
    [addin] = (name for name in FILES[installer._platform()] if name.endswith(".xlam"))
    (home / addin).mkdir(parents=True)
    with pytest.raises(Refused, match="If Excel is open, close it"):
        installer.install(None)


def test_a_path_that_vba_cannot_read_is_refused_before_anything_is_written(home, monkeypatch):
    monkeypatch.setattr(installer.locale, "getencoding", lambda: "cp1252")
    monkeypatch.setattr(sys, "executable", "/碁/python")
    with pytest.raises(Refused, match="plainly named"):
        installer.install(None)
    assert files_in(home) == set()


def test_elsewhere_the_addin_can_only_be_built(tmp_path, monkeypatch):
    monkeypatch.setattr(installer, "_platform", lambda: "linux")
    with pytest.raises(Refused, match="--folder"):
        installer.install(None)
    assert "Windows or Mac" in complaint()
    installer.install(tmp_path)
    assert files_in(tmp_path) == {"pairingsheet.xlam"}
