"""The events with known right answers, which lie beside the checkout."""

from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"

needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="../shared/data is not there")


def data_files(pattern):
    """Parameters for a test over reference files: a single skipped one without the data."""
    if not DATA.is_dir():
        return [pytest.param(None, marks=needs_data)]
    paths = sorted(DATA.glob(pattern))
    assert paths, f"no reference data matches {pattern}"
    return [pytest.param(path, id=path.name) for path in paths]
