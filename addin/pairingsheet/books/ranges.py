"""Cells and areas as Excel and its files name them."""

import re
from functools import cache

from pairingsheet.books.book import Area, area_address, column_letters

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384

_RANGE = re.compile(r"([A-Z]{0,3})(\d*)(?::([A-Z]{0,3})(\d*))?")


@cache
def column_number(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number


@cache
def first_columns(count: int) -> list[str]:
    """Return the letters of the first `count` columns."""
    return [column_letters(column) for column in range(1, count + 1)]


def area_of(reference: str) -> Area:
    """Read B2, B2:C5, or whole columns or rows such as B:C."""
    found = _RANGE.fullmatch(reference.replace("$", "").upper())
    if not found:
        raise ValueError(f"{reference} is no range")
    left, top, right, bottom = found.groups()
    right, bottom = (left, top) if right is None else (right, bottom)
    rows = int(top or 1), int(bottom or LAST_ROW)
    return Area(rows[0], column_number(left) or 1, rows[1], column_number(right) or LAST_COLUMN)


def areas_of(address: str) -> list[Area]:
    """Read `$A$1:$B$2,$D$4`. Some languages have a semicolon between the areas."""
    return [area_of(part.strip()) for part in re.split("[,;]", address)]


def reference_to(area: Area) -> str:
    return area_address(area).replace("$", "")


def quoted(sheet: str) -> str:
    return "'{}'".format(sheet.replace("'", "''"))


def formula_for(sheet: str, area: Area) -> str:
    return f"{quoted(sheet)}!{area_address(area)}"


def overlap(one: Area, other: Area) -> bool:
    in_rows = one.top <= other.bottom and other.top <= one.bottom
    return in_rows and one.left <= other.right and other.left <= one.right
