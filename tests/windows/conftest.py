"""Windows under Wine. Without Wine or micromamba these tests are skipped."""

import os
import shutil

import pytest

from tools.windows.wine import running_prefix, why_unavailable


@pytest.fixture(scope="module")
def bare_windows(tmp_path_factory):
    """A new Windows without Python, for one test file. Its user's name is not in its code page."""
    if reason := why_unavailable():
        pytest.skip(reason)
    folder = tmp_path_factory.mktemp("wine")
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    with running_prefix(folder, core=worker) as prefix:
        yield prefix
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def windows(bare_windows):
    """The same with a Python at `PYTHON_EXE`, which imports the checkout."""
    bare_windows.add_python()
    return bare_windows
