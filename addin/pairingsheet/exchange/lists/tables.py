"""Finds the headings on a page, and puts each line's cells under them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pairingsheet.event.faults import Fault, Refused
from pairingsheet.event.values import clean_text
from pairingsheet.event.wording import counted
from pairingsheet.exchange.lists.pages import Line, Page, read_pages

MOST_TITLE_LINES = 30


@dataclass(frozen=True)
class ListRow:
    place: str  # `players.csv, line 3`
    cells: dict[str, object]  # under every heading; a blank is None


@dataclass(frozen=True)
class ListTable:
    headings: list[str]
    rows: list[ListRow]
    notes: list[str] = field(default_factory=list)  # what was skipped or assumed

    def column(self, heading: str) -> list[object]:
        return [row.cells[heading] for row in self.rows if row.cells[heading] is not None]

    def renamed(self, names: dict[str, str]) -> "ListTable":
        """Only the columns in `names`, under their new headings."""
        rows = [
            ListRow(row.place, {new: row.cells[old] for old, new in names.items()})
            for row in self.rows
        ]
        return ListTable(list(names.values()), rows, self.notes)


def read_table(path: Path) -> ListTable:
    """Any table: its headings are the first line that is more than half as full as any."""
    page = read_pages(path)[0]
    filled = [sum(c is not None for c in line.cells) for line in page.lines[:MOST_TITLE_LINES]]
    return table_from(page, next(n for n, count in enumerate(filled) if 2 * count > max(filled)))


def find_table(pages: Sequence[Page], fit: Callable[[Line], int]) -> ListTable | None:
    """The table under the line that is the best `fit` for headings; 0 is no fit at all."""
    found = []
    for page in pages:
        fits = [fit(line) for line in page.lines[:MOST_TITLE_LINES]]
        if max(fits):
            # Of equals the last, since a title may say "Players", but not a repeated heading.
            best = [line.cells for n, line in zip(fits, page.lines, strict=False) if n == max(fits)]
            found.append((page, [line.cells for line in page.lines].index(best[-1])))
    if not found:
        return None
    table = table_from(*found[0])
    if len(found) > 1:
        table.notes.append(f"Only the sheet {found[0][0].title} was read, of several with a list.")
    return table


def table_from(page: Page, start: int) -> ListTable:
    top = page.lines[start]
    lines = [line for line in page.lines[start + 1 :] if not _is_decoration(line, top)]
    if page.separator == "," and top.width == 1:
        lines = [Line(line.place, [joined(line.cells)], 1) for line in lines]
    if page.separator == ",":
        _refuse_spilled(lines, top.width)
    used = {n for line in (top, *lines) for n, cell in enumerate(line.cells) if cell is not None}
    headings: dict[int, str] = {}
    for n in sorted(used):
        heading = clean_text(top.cell(n)) or f"Column {n + 1}"
        headings[n] = unused(heading, list(headings.values()))
    rows = [
        ListRow(line.place, {heading: line.cell(n) for n, heading in headings.items()})
        for line in lines
    ]
    notes = list(page.notes)
    if start:
        notes.append(f"{top.place}: Skipped {counted(start, 'line')} above these headings.")
    return ListTable(list(headings.values()), rows, notes)


def _is_decoration(line: Line, top: Line) -> bool:
    """The headings again, or a ruled line."""
    ruled = all(c is None or not str(c).strip("-=_:+ ") for c in line.cells)
    return ruled or line.cells == top.cells


def _refuse_spilled(lines: list[Line], width: int) -> None:
    problem = (
        "This line has more values than there are headings. "
        'Put quotation marks round a value with a comma in it: "Smith, Anna".'
    )
    if faults := [Fault(line.place, problem) for line in lines if len(line.cells) > width]:
        raise Refused(*faults)


def joined(cells: Sequence[object]) -> str:
    return ", ".join(clean_text(cell) for cell in cells if cell is not None)


def unused(heading: str, taken: Sequence[str]) -> str:
    lowered = {other.casefold() for other in taken}
    choices = (heading, *(f"{heading} {n}" for n in range(2, len(taken) + 2)))
    return next(choice for choice in choices if choice.casefold() not in lowered)
