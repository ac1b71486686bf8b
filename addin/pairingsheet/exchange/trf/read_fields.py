"""Reading the numbers and dates that stand in a line's columns."""

import re
from datetime import date
from fractions import Fraction

from pairingsheet.event.limits import MAX_ROUNDS
from pairingsheet.event.problems import Unreadable

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_POINTS = re.compile(r"-?([0-9]{1,4}([.,][0-9]{0,4})?|[.,][0-9]{1,4})")


def read_whole(text: str, what: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Unreadable(f'{what} should be a whole number, but is "{text[:20]}".')
    return int(text)


def read_round(text: str, what: str = "The round") -> int:
    if not 1 <= (number := read_whole(text, what)) <= MAX_ROUNDS:
        raise Unreadable(f"{what} should be from 1 to {MAX_ROUNDS}, but is {number}.")
    return number


def read_points(text: str, what: str) -> Fraction:
    if not _POINTS.fullmatch(text):
        raise Unreadable(f'{what} should be a number such as 1.5, but is "{text[:20]}".')
    return Fraction(text.replace(",", "."))


def read_date(text: str) -> str | None:
    """Return the date as YYYY-MM-DD, or None if it is none or can mean two days: 08/04/2018."""
    parts = re.findall("[0-9]{1,9}|[a-z]+", text.lower())
    if len(parts) != 3:
        return None
    if named := [part for part in parts if part[:3] in _MONTHS]:
        parts.remove(named[0])
        day, year = sorted(parts, key=len)
        month = str(_MONTHS.index(named[0][:3]) + 1)
    elif len(parts[0]) == 4:
        year, month, day = parts
    else:
        day, month, year = parts
        if "." not in text and day.zfill(2) <= "12" and day != month:
            if month.zfill(2) <= "12":
                return None
            day, month = month, day
    try:
        return date(int(year), int(month), int(day)).isoformat() if len(year) == 4 else None
    except ValueError:
        return None
