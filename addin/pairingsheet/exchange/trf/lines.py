"""A TRF file as numbered lines, and the plain values that stand in their columns."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date
from fractions import Fraction
from typing import NamedTuple, TypeVar

from pairingsheet.event.limits import MAX_ROUNDS
from pairingsheet.event.problems import Problem, Refused, Unreadable

T = TypeVar("T")

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_POINTS = re.compile(r"-?([0-9]{1,4}([.,][0-9]{0,4})?|[.,][0-9]{1,4})")


class Line(NamedTuple):
    number: int
    text: str

    @property
    def code(self) -> str:
        return self.text[:3].upper()

    @property
    def value(self) -> str:
        return self.text[3:].strip()

    def columns(self, first: int, last: int) -> str:
        """Return the text in these columns, counted from 1 with both ends included."""
        return self.text[first - 1 : last].strip()


class Records:
    """A file's lines by their record code, and the problems and notes about them so far.

    A file that is read `for_pairing` is paired at once, so nobody could act on a note first.
    """

    def __init__(self, text: str, file_name: str, *, for_pairing: bool = True) -> None:
        self.file_name = file_name
        self._for_pairing = for_pairing
        self._notes: list[tuple[int, str]] = []
        self._asked_for: set[str] = set()
        self._problems: list[tuple[int, str]] = []
        self._lines: dict[str, list[Line]] = defaultdict(list)
        for number, row in enumerate(re.split("\r\n|\r|\n", text), 1):
            if row := row.lstrip("\ufeff").replace("\xa0", " ").rstrip("\x1a \t"):
                line = Line(number, row)
                self._lines[line.code].append(line)

    def lines(self, *codes: str) -> list[Line]:
        self._asked_for.update(codes)
        return sorted(line for code in codes for line in self._lines.get(code, ()))

    def value(self, code: str) -> str:
        return next((line.value for line in self.lines(code) if line.value), "")

    def unread(self) -> list[Line]:
        """Return the lines whose code nobody has asked for."""
        codes = self._lines.keys() - self._asked_for
        return sorted(line for code in codes for line in self._lines[code])

    def each(self, read: Callable[[Line], T], *codes: str) -> Iterator[T]:
        """Read every line with one of these codes; an unreadable one becomes a problem."""
        return self._each(read, codes, self.problem)

    def each_rule(self, read: Callable[[Line], T], *codes: str) -> Iterator[T]:
        """Read lines like `each`, but report an unreadable one as an unusable rule."""
        return self._each(read, codes, self.unusable_rule)

    def _each(
        self, read: Callable[[Line], T], codes: tuple[str, ...], report: Callable[[Line, str], None]
    ) -> Iterator[T]:
        for line in self.lines(*codes):
            try:
                if line.value:
                    yield read(line)
            except Unreadable as error:
                report(line, str(error))

    def problem(self, line: Line, text: str) -> None:
        self._problems.append((line.number, text))

    def note(self, line: Line, text: str) -> None:
        self._notes.append((line.number, text))

    def unusable_rule(self, line: Line, text: str, then: str = "The line was left out.") -> None:
        """Refuse to pair without the rule, but let the event into a workbook with a note."""
        if self._for_pairing:
            self.problem(line, text)
        else:
            self.note(line, f"{text} {then}")

    @property
    def notes(self) -> list[str]:
        notes = sorted(dict.fromkeys(self._notes), key=lambda note: note[0])
        return [f"{self.file_name}, line {number}: {text}" for number, text in notes]

    def refuse_if_problems(self) -> None:
        if self._problems:
            problems = sorted(dict.fromkeys(self._problems), key=lambda problem: problem[0])
            raise Refused(*(Problem(f"{self.file_name}, line {n}", text) for n, text in problems))


def whole(text: str, what: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Unreadable(f'{what} should be a whole number, but is "{text[:20]}".')
    return int(text)


def round_number(text: str, what: str = "The round") -> int:
    if not 1 <= (number := whole(text, what)) <= MAX_ROUNDS:
        raise Unreadable(f"{what} should be from 1 to {MAX_ROUNDS}, but is {number}.")
    return number


def points(text: str, what: str) -> Fraction:
    if not _POINTS.fullmatch(text):
        raise Unreadable(f'{what} should be a number such as 1.5, but is "{text[:20]}".')
    return Fraction(text.replace(",", "."))


def iso_date(text: str) -> str | None:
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
