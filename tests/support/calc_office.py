"""A headless LibreOffice of the tests' own, reached through UNO over a private pipe."""

import importlib
import os
import shutil
import signal
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager, suppress

DEBIAN_PACKAGES = "/usr/lib/python3/dist-packages"


def import_uno():
    """Debian's `python3-uno` lies outside any virtual environment."""
    sys.path.append(DEBIAN_PACKAGES)
    try:
        return importlib.import_module("uno")
    finally:
        sys.path.remove(DEBIAN_PACKAGES)


def why_unavailable():
    if not shutil.which("soffice"):
        return "LibreOffice is not installed"
    try:
        import_uno()
    except ImportError as error:
        return f"LibreOffice's uno module cannot be imported by this Python ({error})"
    return None


def connect(pipe, seconds=120):
    """The desktop of the LibreOffice that listens on `pipe`."""
    uno = import_uno()
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(uno.getClass("com.sun.star.connection.NoConnectException")):
            remote = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
            return remote.ServiceManager.createInstance("com.sun.star.frame.Desktop")
        time.sleep(0.1)
    raise TimeoutError("LibreOffice did not start")


@contextmanager
def running_office(profile):
    """Gives the pipe's name. Each caller has its own, so parallel runs do not meet."""
    pipe = f"pairingsheet{uuid.uuid4().hex}"
    command = ["soffice", "--headless", "--norestore", f"--accept=pipe,name={pipe};urp;"]
    process = subprocess.Popen(
        [*command, f"-env:UserInstallation={profile.as_uri()}"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        start_new_session=True,
    )
    try:
        yield pipe
    finally:
        with suppress(Exception):  # it may hang up before it answers
            connect(pipe, seconds=1).terminate()
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
