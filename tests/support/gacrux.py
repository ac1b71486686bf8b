"""Tie-breaks as FIDE's checker works them out."""

import subprocess
import sys
from fractions import Fraction


def gacrux_standings(path, codes, rounds, *, all_play_all=False):
    """By start number: the rank, and the values of the points and of each code."""
    command = [sys.executable, "-m", "gacrux.tiebreakchecker", "-i", str(path), "-b", "utf-8"]
    command += ["-p" if all_play_all else "-s", "-n", str(rounds), "-u", "1400", "-r", "-dT"]
    command += ["-t", "PTS", *(f"{code}/V2026" for code in codes)]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert output.startswith("Rank"), output
    rows = [line.split("\t") for line in output.splitlines()[1:] if line]
    return {
        int(number): (int(rank), [None if v in ("-0", "None") else Fraction(v) for v in values])
        for rank, number, *values in rows
    }
