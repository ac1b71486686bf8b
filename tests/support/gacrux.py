"""Tie-breaks as FIDE's checker works them out."""

import sys
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from gacrux.tiebreakchecker import tiebreakchecker


def gacrux_standings(path, codes, rounds, *, all_play_all=False):
    """By start number: the rank, and the values of the points and of each code."""
    command = ["gacrux", "-i", str(path), "-b", "utf-8"]
    command += ["-p" if all_play_all else "-s", "-n", str(rounds), "-u", "1400", "-r", "-dT"]
    command += ["-t", "PTS", *(f"{code}/V2026" for code in codes)]
    with TemporaryDirectory() as folder:
        answer = Path(folder, "answer.txt")
        with patch.object(sys, "argv", [*command, "-o", str(answer)]):
            tiebreakchecker().common_main()
        output = answer.read_text(encoding="utf-8")
    assert output.startswith("Rank"), output
    rows = [line.split("\t") for line in output.splitlines()[1:] if line]
    return {
        int(number): (int(rank), [None if v in ("-0", "None") else Fraction(v) for v in values])
        for rank, number, *values in rows
    }
