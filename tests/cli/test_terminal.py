"""With somebody at a terminal, a command asks and shows its progress."""

import os
import subprocess
import sys

import pytest

from pairingsheet.cli import main

pty = pytest.importorskip("pty")


def at_a_terminal(answer, *words):
    ours, theirs = pty.openpty()
    os.write(ours, answer)
    command = [sys.executable, "-m", "pairingsheet", *words]
    status = subprocess.call(command, stdin=theirs, stdout=theirs, stderr=theirs, timeout=120)
    shown = os.read(ours, 65536).decode()
    os.close(ours)
    os.close(theirs)
    return status, shown


def test_undo_waits_for_a_yes(tmp_path):
    book = tmp_path / "e.xlsx"
    for command, *rest in (["new"], ["add", "A"], ["add", "B"], ["pair"], ["result", "1", "-/+"]):
        assert main([command, str(book), *rest]) == 0
    before = book.read_bytes()

    status, shown = at_a_terminal(b"n\n", "undo", book)
    assert (status, book.read_bytes()) == (1, before)
    assert "Take the round back? [y/N]" in shown

    status, shown = at_a_terminal(b"y\n", "undo", book)
    assert status == 0
    assert "Saving..." in shown
    assert "Taken back: round 1." in shown
