"""Ctrl+P on Rounds and on Standings, as LibreOffice lays the pages out."""

import re
import shutil
import subprocess

import pytest

from pairingsheet.systems.registry import SYSTEMS
from tests.support.events import Table
from tests.support.office import convert_in_libreoffice

pytestmark = pytest.mark.skipif(
    not (shutil.which("soffice") and shutil.which("pdftotext")),
    reason="LibreOffice or poppler-utils is not installed",
)
PRINTED = ("Rounds", "Standings")
EVENTS = [*((system, 6) for system in SYSTEMS), ("dutch", 1000), ("magic", 1000)]


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("printed")
    for system, count in EVENTS:
        rows = [{"Name": f"Anne-Marie Person{n:04}", "Rating": 2200 - n} for n in range(count)]
        table = Table(rows, system, Name="Spring Open")
        table.play_rounds(1)
        table.pair()
        for sheet in set(table.book.sheet_names()) - set(PRINTED):  # only to save time
            table.book.set_visible(sheet, False)
        table.book.save(folder / f"{system}-{count}.xlsx")
    convert_in_libreoffice(sorted(folder.glob("*.xlsx")), "pdf", folder)
    return folder


def test_only_the_newest_round_and_the_table_are_printed(printed):
    for system, count in EVENTS:
        command = ["pdftotext", "-raw", printed / f"{system}-{count}.pdf", "-"]
        pages = subprocess.check_output(command, encoding="utf-8", timeout=120).split("\f")
        for sheet in PRINTED:
            own = [text for text in pages if re.search(rf"{sheet}\s*Page \d+ of", text)]
            names = [re.findall(r"Anne-Marie Person\d{4}", text) for text in own]
            still_in = 4 if system.endswith("knockout") and sheet == "Rounds" else count
            assert all(names), f"an empty page on {sheet} of {system}"
            assert sum(map(len, names)) == len(set().union(*names)) == still_in, (system, sheet)
            assert all("Spring Open" in text and "###" not in text for text in own)
            assert count > 6 or len(own) == 1
